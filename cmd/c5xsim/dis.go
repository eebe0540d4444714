package main

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/c5xsim/c5xsim/internal/dosfs"
	"github.com/c5xsim/c5xsim/internal/exit"
	"github.com/c5xsim/c5xsim/internal/outfile"
	"github.com/c5xsim/c5xsim/internal/plain"
	"github.com/c5xsim/c5xsim/loader"
	"github.com/c5xsim/c5xsim/mem"
	"github.com/c5xsim/c5xsim/toolchain/archive"
	"github.com/c5xsim/c5xsim/toolchain/coff"
	"github.com/c5xsim/c5xsim/toolchain/diag"
	"github.com/c5xsim/c5xsim/toolchain/disasm"
)

type disFlags struct {
	at, symbols, names, output, linkerFile string
	entries, vectors                       []string
	follow, all                            bool
}

func newDisCommand() *cobra.Command {
	var f disFlags
	command := &cobra.Command{
		Use:   "dis FILE",
		Short: "Disassemble a COFF file or a ROM image to source that assembles back to the same words",
		Long: `Write source that assembles back to the same words.

FILE is an object file, a linked file, a .dsk file, or a ROM image: flat words with the low
byte first, or a hex file. FILE,be takes the high byte first, and LOW,HIGH is a pair of
byte-wide ROMs.`,
		Example: "  c5xsim dis prog.out\n  c5xsim dis rom.bin --at 0x8000 --entry 0x8000 -o rom.asm --cmd rom.cmd",
		Args:    cobra.ExactArgs(1),
		RunE:    func(command *cobra.Command, args []string) error { return f.run(command, args[0]) },
	}
	flags := command.Flags()
	flags.SortFlags = false
	flags.StringVar(&f.at, "at", "", "FILE is a ROM image that starts at this program `ADDRESS` (default 0)")
	flags.BoolVar(&f.follow, "follow", false, "follow control flow from the vectors and entry points; leave the rest as data")
	flags.StringSliceVar(&f.entries, "entry", nil, "follow from this `ADDRESS` or symbol too (repeatable; implies --follow)")
	flags.StringSliceVar(&f.vectors, "vectors", nil, "follow from a table of vectors at this `ADDRESS` too (implies --follow)")
	flags.BoolVar(&f.all, "all", false, "take every section as code, even in data space")
	flags.StringVar(&f.names, "names", "", "take names from a `FILE` of lines such as \"prog 0x0843 main\", as the debugger saves them")
	flags.StringVar(&f.symbols, "symbols", "", "take names from a linked `FILE`")
	flags.StringVarP(&f.output, "output", "o", "-", "write the source to `FILE`")
	flags.StringVar(&f.linkerFile, "cmd", "", "write a linker command `FILE` that puts each section back at its address")
	for _, other := range []string{"follow", "entry", "vectors"} {
		command.MarkFlagsMutuallyExclusive("all", other)
	}
	return command
}

func (f *disFlags) run(command *cobra.Command, name string) error {
	files := dosfs.Host()
	file, warnings, err := f.open(files, name)
	if err != nil {
		return err
	}
	if err := warnings.Print(command.ErrOrStderr()); err != nil {
		return err
	}
	if file.Optional == nil && f.linkerFile+f.names+f.symbols != "" {
		return exit.Usagef("--cmd, --names and --symbols need addresses, and %s is an object file", plain.Text(name))
	}
	options, err := f.options(files, file)
	if err != nil {
		return err
	}
	program, err := disasm.New(file, options)
	if err != nil {
		return diag.Errorf(diag.Pos{File: name}, "%v", err)
	}
	return f.write(program, name, files.Inputs())
}

// write streams the source, which is many times the size of the file that it comes from.
func (f *disFlags) write(program *disasm.Program, name string, inputs []string) error {
	if err := outfile.Check([]string{f.output, f.linkerFile}, inputs); err != nil {
		return err
	}
	source, err := outfile.Create(f.output)
	if err != nil {
		return err
	}
	defer source.Discard()
	fmt.Fprintf(source, "; %s, disassembled by c5xsim\n", plain.Text(path.Base(dosfs.Slash(name))))
	if err := program.WriteSource(source); err != nil {
		return err
	}
	if f.linkerFile == "" {
		return source.Commit()
	}
	linkerFile, err := outfile.Create(f.linkerFile)
	if err != nil {
		return err
	}
	defer linkerFile.Discard()
	if err := program.WriteLinkerFile(linkerFile); err != nil {
		return err
	}
	return outfile.CommitAll(source, linkerFile)
}

// open reads a program or a ROM image. Any words can be a ROM image, so a file counts as a
// damaged program, and is refused, if its name or its first bytes say that it is one.
func (f *disFlags) open(files *dosfs.FS, name string) (*coff.File, diag.List, error) {
	var rom loader.ROM
	var image *loader.Image
	data, err := files.ReadFile(name)
	extension := strings.ToLower(path.Ext(name))
	isROM := f.at != "" || slices.Contains([]string{".bin", ".rom"}, extension)
	switch {
	case err == nil && archive.Is(data):
		return nil, nil, diag.Errorf(diag.Pos{File: name}, "this is a library: take a member out with c5xsim ar, or list its code with c5xsim dump -d")
	case err != nil || !loader.IsProgram(data) && (isROM || !coff.Is(data) && !slices.Contains([]string{".out", ".obj", ".dsk"}, extension)):
		if f.at != "" {
			if rom.Address, err = loader.ParseAddress(f.at); err != nil {
				return nil, nil, exit.Usagef("--at: %v", err)
			}
		}
		image, err = rom.Open(files, name)
	case f.at != "":
		return nil, nil, exit.Usagef("--at is for ROM images, and %s has its own addresses", plain.Text(name))
	default:
		if file, err := coff.Parse(data); err == nil {
			return file, nil, nil
		}
		image, err = loader.Read(name, data)
	}
	if err != nil {
		return nil, nil, err
	}
	return image.COFF(), image.Warnings, nil
}

func (f *disFlags) options(files *dosfs.FS, file *coff.File) (options disasm.Options, err error) {
	known := new(loader.Image)
	if f.symbols != "" {
		if known, err = loader.Open(files, f.symbols); err != nil {
			return options, err
		}
	}
	if f.names != "" {
		data, err := files.ReadFile(f.names)
		if err == nil {
			err = known.ReadNames(f.names, data)
		}
		if err != nil {
			return options, err
		}
	}
	for _, symbol := range known.Symbols() {
		if symbol.Kind >= loader.Local {
			options.Names = append(options.Names, disasm.Name{Name: symbol.Name, Space: symbol.Space, Address: symbol.Address})
		}
	}
	options.All, options.Follow = f.all, f.follow || len(f.entries)+len(f.vectors) > 0
	if !options.Follow {
		return options, nil
	}
	own, _ := loader.FromCOFF(file) // a file that cannot be loaded can still be read
	known = loader.Merge(own, known)
	if options.Entries, err = lookUpAddresses("entry", f.entries, known); err != nil {
		return options, err
	}
	if own != nil && own.HasEntry && own.Loads(mem.Program, own.Entry) && (len(options.Entries) == 0 || len(file.Symbols) > 0) {
		options.Entries = append(options.Entries, own.Entry)
	}
	options.Vectors, err = lookUpAddresses("vectors", f.vectors, known)
	return options, err
}

func lookUpAddresses(flag string, texts []string, known *loader.Image) ([]uint16, error) {
	addresses := make([]uint16, len(texts))
	for i, text := range texts {
		symbol, found := known.Lookup(text)
		if addresses[i] = symbol.Address; found {
			continue
		}
		var err error
		if addresses[i], err = loader.ParseAddress(text); err != nil {
			return nil, exit.Usagef("--%s: %v, nor a symbol", flag, err)
		}
	}
	return addresses, nil
}
