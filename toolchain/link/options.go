package link

import (
	"fmt"
	"math"
	"strings"

	"github.com/c5xsim/c5xsim/toolchain/coff"
	"github.com/c5xsim/c5xsim/toolchain/link/internal/script"
)

// UsageError is a mistake in the arguments themselves, as opposed to one in a file that they name.
type UsageError struct{ message string }

func (e *UsageError) Error() string { return e.message }

// settings are what the options say.
type settings struct {
	absolute, relocatable bool // -a, -r
	strip, hide           bool // -s, -h
	keepDuplicateTags     bool // -b
	warnOfUnnamed         bool // -w
	rereadLibraries       bool // -x
	model                 model
	format                format
	version               optional[coff.Version]
	fill                  optional[int32]
	stack, heap           optional[int32]

	entry, outputName, mapName, symbolsName script.Word

	searchDirs []string      // -i
	wanted     []script.Word // -u
	keptGlobal []script.Word // -g
}

// partial reports whether the output is to be linked again and so may leave symbols undefined.
func (s *settings) partial() bool { return s.relocatable && !s.absolute }

// optional is a setting that may not have been given.
type optional[T any] struct {
	value T
	given bool
}

func given[T any](value T) optional[T] { return optional[T]{value, true} }

// model is how a C program's variables get their first values.
type model uint8

const (
	noModel  model = iota
	romModel       // -c: the program copies them from .cinit
	ramModel       // -cr: the loader does
)

type format uint8

const (
	formatUnsaid format = iota
	formatCOFF
	formatBinary
)

// valueOptions are the options that take a value, in an order that puts each before any that begins it.
var valueOptions = [...]struct{ name, what string }{
	{"--oformat", "coff or binary"},
	{"--symbols", "a file name"},
	{"-stack", "a size in words"},
	{"-heap", "a size in words"},
	{"-e", "a symbol"},
	{"-f", "a fill value"},
	{"-g", "a symbol"},
	{"-i", "a folder"},
	{"-l", "a library"},
	{"-m", "a file name"},
	{"-o", "a file name"},
	{"-t", "a script"},
	{"-u", "a symbol"},
	{"-v", "a COFF version"},
}

// readWords obeys the words of the command line or of a command file.
func (l *linker) readWords(words []script.Word) {
	for len(words) > 0 && l.usage == nil && !l.gaveUp() {
		if strings.HasPrefix(words[0].Text, "-") {
			words = l.readOption(words[0], words[1:])
			continue
		}
		l.readInput(words[0], plainInput)
		words = words[1:]
	}
}

// readOption obeys one option and returns the words that it left.
func (l *linker) readOption(word script.Word, rest []script.Word) []script.Word {
	for _, option := range valueOptions {
		if len(word.Text) < len(option.name) || !strings.EqualFold(word.Text[:len(option.name)], option.name) {
			continue
		}
		value := script.Word{Pos: word.Pos, Text: strings.TrimPrefix(word.Text[len(option.name):], "=")}
		if value.Text == "" && len(rest) > 0 && !isOption(rest[0].Text) {
			value, rest = rest[0], rest[1:]
		}
		if value.Text == "" {
			l.misuse(word, "option %s needs %s", word.Text, option.what)
		} else {
			l.setValue(option.name, value)
		}
		return rest
	}
	if !l.setSwitches(strings.ToLower(word.Text[1:])) {
		l.misuse(word, "unknown option %s", word.Text)
	}
	return rest
}

// isOption tells the next option from a value, which may be "-" or a negative number.
func isOption(text string) bool {
	return len(text) > 1 && text[0] == '-' && (text[1] < '0' || text[1] > '9')
}

// setSwitches obeys options that take no value, which may be run together as in -ar.
func (l *linker) setSwitches(letters string) (known bool) {
	switches := map[byte]*bool{
		'a': &l.absolute, 'r': &l.relocatable, 's': &l.strip, 'h': &l.hide,
		'b': &l.keepDuplicateTags, 'w': &l.warnOfUnnamed, 'x': &l.rereadLibraries,
	}
	for i := 0; i < len(letters); i++ {
		switch letter := letters[i]; {
		case strings.HasPrefix(letters[i:], "cr"):
			l.model = ramModel
			i++
		case letter == 'c':
			l.model = romModel
		case letter == 'q' || letter == 'z': // there is no banner; -z is how the compiler's shell starts a link
		case switches[letter] != nil:
			*switches[letter] = true
		default:
			return false
		}
	}
	return letters != ""
}

func (l *linker) setValue(option string, value script.Word) {
	switch option {
	case "--oformat":
		l.setFormat(value)
	case "--symbols":
		override(&l.symbolsName, value)
	case "-stack":
		l.stack = l.number(option, value, 0, spaceSize)
	case "-heap":
		l.heap = l.number(option, value, 0, spaceSize)
	case "-e":
		override(&l.entry, value)
	case "-f":
		l.fill = l.number(option, value, math.MinInt16, math.MaxUint16)
	case "-g":
		l.keptGlobal = append(l.keptGlobal, value)
	case "-i":
		l.addSearchDir(value)
	case "-l":
		l.readInput(value, libraryInput)
	case "-m":
		override(&l.mapName, value)
	case "-o":
		override(&l.outputName, value)
	case "-t":
		l.readInput(value, scriptInput)
	case "-u":
		l.wanted = append(l.wanted, value)
	case "-v":
		l.version = given(coff.Version(l.number(option, value, 0, int32(coff.COFF2)).value))
	}
}

func onCommandLine(word script.Word) bool { return word.Pos == script.Pos{} }

// override replaces a setting, except that a command file yields to the command line.
func override(setting *script.Word, value script.Word) {
	if setting.Text == "" || onCommandLine(value) || !onCommandLine(*setting) {
		*setting = value
	}
}

func (l *linker) setFormat(name script.Word) {
	chosen := formatCOFF
	switch lower := strings.ToLower(name.Text); {
	case lower == "binary":
		chosen = formatBinary
	case !strings.HasPrefix(lower, "coff"):
		l.misuse(name, "unknown output format %s; the formats are coff and binary", name.Text)
	}
	if l.format == formatUnsaid || onCommandLine(name) {
		l.format = chosen
	}
}

func (l *linker) number(option string, word script.Word, least, most int32) optional[int32] {
	digits, negative := strings.CutPrefix(word.Text, "-")
	n, err := script.ParseNumber(digits)
	if negative {
		n = -n
	}
	if err != nil {
		l.misuse(word, "option %s: %v", option, err)
	} else if n < least || n > most || n < 0 && !negative {
		l.misuse(word, "option %s: %s is not from %d to %d", option, word.Text, least, most)
	}
	return given(n)
}

// misuse reports a bad option, which is wrong usage on the command line and an error in a command file.
func (l *linker) misuse(word script.Word, format string, args ...any) {
	if onCommandLine(word) {
		l.usage = &UsageError{fmt.Sprintf(format, args...)}
		return
	}
	l.report(word.Pos.Errorf(format, args...))
}
