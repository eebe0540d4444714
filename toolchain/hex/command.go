package hex

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/c5xsim/c5xsim/internal/dosfs"
	"github.com/c5xsim/c5xsim/internal/textfile"
	"github.com/c5xsim/c5xsim/toolchain/coff"
	"github.com/c5xsim/c5xsim/toolchain/diag"
)

// Command is a command line, with the files that it names read.
type Command struct {
	Options
	File    *coff.File
	MapFile string
	Quiet   bool
}

type parser struct {
	Command
	files *dosfs.FS
	open  []string // the command files being read
	read  int      // how many have been
}

// ParseCommand reads the arguments of dsphex: options, one COFF file and any command files.
// A nil fsys means the computer's own files.
func ParseCommand(fsys fs.FS, args []string) (*Command, error) {
	p := parser{files: dosfs.New(fsys)}
	next := func() (t token) {
		if len(args) > 0 {
			t, args = token{text: args[0]}, args[1:]
		}
		return t
	}
	for len(args) > 0 {
		if err := p.argument(next(), next); err != nil {
			return nil, err
		}
	}
	if p.File == nil {
		return nil, UsageError("no COFF file to convert: name a linked .out file, on the command line or in a command file")
	}
	return &p.Command, nil
}

func (p *parser) argument(t token, next func() token) error {
	if t.quoted || !strings.HasPrefix(t.text, "-") {
		return p.file(t)
	}
	name := strings.ToLower(strings.TrimLeft(t.text, "-"))
	if p.flag(name) {
		return nil
	}
	for _, option := range valueOptions {
		if !strings.HasPrefix(name, option) {
			continue
		}
		// A value may be joined on, but -oder is a slip and not the file "der".
		value := t
		value.text = strings.TrimPrefix(strings.TrimLeft(t.text, "-")[len(option):], "=")
		if value.text == "" {
			value = next()
		} else if len(option) == 1 && !strings.ContainsAny(value.text, "._0123456789") {
			break
		}
		if value.isEnd() {
			return t.errorf("-%s needs a value", option)
		}
		return p.option(option, value)
	}
	known := slices.Concat(valueOptions, []string{"image", "zero", "byte", "boot", "binary"})
	return t.errorf("unknown option %s%s", t, diag.DidYouMean(name, slices.Values(known)))
}

// formatLetters gives each Format's option, and the letter in its files' extensions.
const formatLetters = "xaimtb"

func (p *parser) flag(name string) bool {
	switch name {
	case "x", "a", "i", "m", "m2", "t", "b", "binary":
		p.Format = Format(strings.IndexByte(formatLetters, name[0]))
	case "q":
		p.Quiet = true
	case "image":
		p.Image = true
	case "zero":
		p.Zero = true
	case "byte":
		p.Bytes = true
	case "boot":
		p.Boot = true
	default:
		return false
	}
	return true
}

// valueOptions lists the options that take a value, each before any that it starts with.
var valueOptions = []string{"memwidth", "romwidth", "datawidth", "order", "fill", "bootorg", "bootpage", "eprom", "exclude", "map", "o", "e"}

func (p *parser) option(name string, value token) (err error) {
	switch name {
	case "o":
		p.Outputs = append(p.Outputs, dosfs.Slash(value.text))
	case "map":
		p.MapFile = dosfs.Slash(value.text)
	case "e":
		p.Entry = value.text
	case "exclude":
		p.Exclude = append(p.Exclude, value.text)
	case "memwidth":
		p.MemWidth, err = value.width(name)
	case "romwidth":
		p.ROMWidth, err = value.width(name)
	case "datawidth":
		if !value.is("16") {
			err = value.errorf("datawidth must be 16, the width of the chip's words, not %s", value)
		}
	case "order":
		if p.HighFirst = value.is("MS"); !value.is("MS", "LS") {
			err = value.errorf("order must be LS or MS, not %s", value)
		}
	case "fill":
		p.Fill, err = value.value(name, 0xFFFF)
	case "bootorg":
		if p.BootOrigin = nil; !value.is("SERIAL", "PARALLEL", "COMM") {
			p.BootOrigin, err = value.value("bootorg, unless it is SERIAL or PARALLEL,", MaxAddress-1)
		}
	case "bootpage":
		p.BootPage, err = value.page()
	case "eprom":
		p.EPROM, err = value.epromSize()
	}
	return err
}

func (t token) value(what string, most uint32) (*Value, error) {
	number, err := t.number(what, most)
	return new(Value(number)), err
}

func (t token) page() (int, error) {
	number, err := t.number("a page", 0xFF)
	return int(number), err
}

func (t token) width(what string) (int, error) {
	if bits, _ := t.number(what, 16); bits == 8 || bits == 16 {
		return int(bits), nil
	}
	return 0, t.errorf("%s must be 8 or 16, not %s", what, t)
}

// epromSize reads a size in bytes: 32K, 0x8000, or the part number 27C256, which counts kilobits.
func (t token) epromSize() (int, error) {
	text := strings.ToUpper(t.text)
	number, _ := t.number("", MaxAddress)
	size := int(number)
	if kilobytes, ok := strings.CutSuffix(text, "K"); ok {
		size, _ = strconv.Atoi(kilobytes)
		size = min(size, MaxAddress) << 10
	} else if kilobits, ok := strings.CutPrefix(text, "27C"); ok && !strings.HasPrefix(kilobits, "0") {
		size, _ = strconv.Atoi(kilobits)
		size = min(size, MaxAddress) << 7
	}
	if !isEPROMSize(size) {
		return 0, t.errorf("eprom must be a power of two from 1K to 1024K bytes, such as 32K or 27C256, not %s", t)
	}
	return size, nil
}

// file reads a COFF file or a command file. A name in a command file is also sought beside it.
func (p *parser) file(t token) error {
	folders := []string{"."}
	if len(p.open) > 0 {
		folders = append(folders, path.Dir(t.pos.File))
	}
	name, err := p.files.Find(t.text, folders...)
	if err != nil {
		if found, again := p.files.Find(dosfs.WithExtension(t.text, ".out"), folders...); again == nil {
			name, err = found, nil
		}
	}
	var data []byte
	if err == nil {
		data, err = p.files.ReadFile(name)
	}
	if err != nil && len(p.open) > 0 {
		return t.errorf("%v", err)
	} else if err != nil {
		return err
	}
	file, err := coff.Parse(data)
	if errors.Is(err, coff.ErrNotCOFF) && !strings.EqualFold(path.Ext(name), ".out") {
		return p.commandFile(t, name, data)
	}
	if err != nil {
		return diag.Errorf(diag.Pos{File: name}, "%v", err)
	}
	if p.File != nil {
		return t.errorf("%s is a second COFF file: only one can be converted at a time", t)
	}
	// Outputs lie beside the input, and are spelt as the user spelt it.
	p.File, p.Input = file, path.Join(path.Dir(name), dosfs.WithExtension(path.Base(dosfs.Slash(t.text)), path.Ext(name)))
	return nil
}

func (p *parser) commandFile(t token, name string, data []byte) error {
	text, err := textfile.Decode(data)
	p.read++
	switch {
	case err != nil:
		return diag.Errorf(diag.Pos{File: name}, "neither a TI COFF file nor a command file: %v", err)
	case slices.Contains(p.open, name):
		return t.errorf("command file %s names itself", t)
	case len(p.open) == MaxNesting:
		return t.errorf("command files are nested more than %d deep", MaxNesting)
	case p.read > MaxFiles:
		return t.errorf("more than %d command files are named", MaxFiles)
	}
	p.open = append(p.open, name)
	defer func() { p.open = p.open[:len(p.open)-1] }()

	s := &scanner{later: text, pos: diag.Pos{File: name}}
	next := func() token { return s.next(endsArgument) }
	for t := next(); !t.isEnd() && err == nil; t = next() {
		switch {
		case t.is("ROMS"):
			err = s.block(t, func() error { return p.romRange(s) })
		case t.is("SECTIONS"):
			err = s.block(t, func() error { return p.choice(s) })
		case t.is("MEMORY"):
			err = t.errorf("MEMORY belongs in a linker's command file; the converter's has ROMS")
		default:
			err = p.argument(t, next)
		}
	}
	if s.unclosed != nil && err == nil {
		return s.unclosed.errorf("this comment is never closed")
	}
	return err
}
