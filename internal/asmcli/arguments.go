package asmcli

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/c5xsim/c5xsim/internal/dosfs"
	"github.com/c5xsim/c5xsim/toolchain/asm"
)

// Synopsis and Help describe the command line.
const (
	Synopsis = "INPUT [OBJECT [LISTING]] [-options]"
	Help     = `Assemble TI assembly source, with the command line of TI's dspa.

Extensions default to .asm, .obj and .lst, and names to the input's. Several .asm
files are assembled in parallel, each to its own object. A source in the starter
kit's dsk5a dialect becomes a .dsk file.

Options go anywhere, in either case, and combine (-gls):
  -v50, -v2xx    the target (default -v50)
  -iDIR          search DIR for includes and macro libraries, before A_DIR
  -dNAME[=VALUE] define a constant (default 1)
  -c             ignore letter case in symbols
  -p, -pp        port C2x source; -pp also sets .TMS32025
  -l             write a listing
  -x             end the listing with a cross-reference
  -a             write only a listing, from a file of TI's absolute lister
  -s             keep all symbols in the object, not just globals
  -g             keep source line numbers in the object
  -w             warn of pipeline conflicts
  -o FILE        name the object
  -q             quiet (there is no banner to leave out)`
)

// request is a parsed command line.
type request struct {
	asm.Options
	sources         []string
	object, listing string // empty for the default
	absolute        bool
	help            bool
}

func parse(args []string) (*request, error) {
	r := new(request)
	var names []string
	for len(args) > 0 {
		arg := args[0]
		args = args[1:]
		var err error
		switch {
		case arg == "--":
			names, args = append(names, args...), nil
		case arg == "--help":
			r.help = true
		case strings.HasPrefix(arg, "--"):
			err = fmt.Errorf("unknown option %s", arg)
		case len(arg) > 1 && arg[0] == '-':
			args, err = r.options(arg[1:], args)
		default:
			names = append(names, arg)
		}
		if err != nil {
			return nil, err
		}
	}
	if r.help {
		return r, nil
	}
	return r, r.name(names)
}

// options reads the letters after a dash. An option with a value takes the rest of them, or else
// the next argument, so it returns those that are left.
func (r *request) options(letters string, args []string) ([]string, error) {
	switches := map[byte]*bool{
		'a': &r.absolute, 'c': &r.IgnoreCase, 'g': &r.LineInfo, 'h': &r.help, 'l': &r.Listing, 'p': &r.Port,
		'q': new(bool), 's': &r.AllSymbols, 'w': &r.WarnPipeline, 'x': &r.CrossReference,
	}
	for i := range len(letters) {
		letter := letters[i] | 0x20
		if on := switches[letter]; on != nil && letters[i] >= 'A' {
			*on = true
			r.PortAsC25 = r.PortAsC25 || i > 0 && strings.EqualFold(letters[i-1:i+1], "pp")
			continue
		}
		if !strings.ContainsRune("diov", rune(letter)) {
			return nil, fmt.Errorf("unknown option -%s", letters[i:])
		}
		value := letters[i+1:]
		if value == "" && len(args) > 0 {
			value, args = args[0], args[1:]
		}
		if value == "" {
			return nil, fmt.Errorf("-%c needs a value", letter)
		}
		return args, r.option(letter, value)
	}
	return args, nil
}

func (r *request) option(letter byte, value string) (err error) {
	switch letter {
	case 'd':
		r.Defines = append(r.Defines, asm.ParseDefine(value))
	case 'i':
		r.IncludeDirs = append(r.IncludeDirs, value)
	case 'o':
		r.object = value
	case 'v':
		if r.Target, err = asm.ParseTarget(value); err != nil {
			err = fmt.Errorf("-v%s: %w", value, err)
		}
	}
	return err
}

// name decides what the file names are: all sources, or a source and its outputs.
func (r *request) name(names []string) error {
	isSource := func(name string) bool { return hasExtension(name, ".asm") }
	switch {
	case len(names) == 0:
		return fmt.Errorf("no source file; the form is %s", Synopsis)
	case slices.ContainsFunc(names[1:], isSource):
		for _, name := range names {
			if r.object != "" || hasExtension(name, ".obj") || hasExtension(name, ".lst") {
				return fmt.Errorf("with several sources, each output takes its name from its source")
			}
		}
		r.sources = names
	case len(names) > 3 || len(names) > 1 && r.object != "":
		return fmt.Errorf("too many file names; the form is %s, or several .asm files", Synopsis)
	default:
		r.sources = names[:1]
		if len(names) > 1 {
			r.object = names[1]
		}
		if len(names) > 2 {
			r.listing = names[2]
		}
	}
	r.Listing = r.Listing || r.absolute || r.listing != ""
	r.DSK = hasExtension(r.object, ".dsk")
	return nil
}

func hasExtension(name, extension string) bool {
	return strings.EqualFold(path.Ext(dosfs.Slash(name)), extension)
}
