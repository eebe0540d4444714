// Package arcli is the archiver as a command: "c5xsim ar".
//
// A command does all that it is asked or nothing, so a library never ends up half changed.
package arcli

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"path"
	"strings"
	"time"

	"github.com/c5xsim/c5xsim/internal/dosfs"
	"github.com/c5xsim/c5xsim/internal/exit"
	"github.com/c5xsim/c5xsim/internal/plain"
	"github.com/c5xsim/c5xsim/toolchain/archive"
	"github.com/c5xsim/c5xsim/toolchain/diag"
)

// Help describes the arguments.
const Help = `Keep objects, sources or macros in a library, with the command line of TI's dspar.

LIBRARY ends in .lib and each FILE in .obj unless they have another extension.

Commands, of which there is one:
  a   add the files, even if members have their names
  r   replace the members, or add them; with no files, refresh every member
  d   delete the members
  t   list the members
  x   extract the members into this folder; with no files, all of them

Options:
  e   add no extension to the files' names
  s   list the global symbols that the library defines
  v   say what is done; with t, show sizes and dates
  q   accepted; there is no banner`

// job is one run of the command.
type job struct {
	command                      rune
	exactNames, symbols, verbose bool
	names                        []string

	files   *dosfs.FS
	path    string
	library *archive.Archive
	byName  map[string][]int // the members' places, by name in lower case

	report   strings.Builder // shown only if the command succeeds
	warnings diag.List
}

// Run obeys the command line args.
func Run(args []string, stdout, stderr io.Writer) error {
	j := &job{files: dosfs.Host()}
	if err := j.parse(args); err != nil {
		return exit.Usage(err)
	}
	if err := j.open(); err != nil {
		return err
	}
	do := map[rune]func() error{'a': j.add, 'r': j.replace, 'd': j.delete, 't': j.list, 'x': j.extract}[j.command]
	if err := do(); err != nil {
		return err
	}
	if j.symbols {
		j.listSymbols()
	}
	_, err := io.WriteString(stdout, j.report.String())
	return errors.Join(err, j.warnings.Print(stderr))
}

func (j *job) parse(args []string) error {
	for i, arg := range args {
		if i > 0 && !strings.HasPrefix(arg, "-") {
			j.names = append(j.names, arg)
			continue
		}
		for _, letter := range strings.ToLower(strings.TrimPrefix(arg, "-")) {
			if !j.setLetter(letter) {
				return fmt.Errorf("%s is not one command (a, d, r, t or x) with options (e, q, s, v)", arg)
			}
		}
	}
	switch {
	case j.command == 0 && !j.symbols:
		return errors.New("no command: give a, d, r, t or x, and then the library")
	case len(j.names) == 0:
		return errors.New("no library is named")
	case j.command == 0:
		j.command = 't'
	}
	j.path, j.names = j.names[0], j.names[1:]
	if len(j.names) == 0 && (j.command == 'a' || j.command == 'd') {
		return fmt.Errorf("command %c needs files after the library", j.command)
	}
	return nil
}

func (j *job) setLetter(letter rune) (valid bool) {
	switch {
	case letter == 'e':
		j.exactNames = true
	case letter == 's':
		j.symbols = true
	case letter == 'v':
		j.verbose = true
	case letter == 'q':
	case strings.ContainsRune("adrtx", letter) && j.command == 0:
		j.command = letter
	default:
		return false
	}
	return true
}

func (j *job) open() error {
	j.path, j.library = dosfs.WithExtension(dosfs.Slash(j.path), ".lib"), &archive.Archive{}
	found, err := j.files.Find(j.path)
	if errors.Is(err, fs.ErrNotExist) && (j.command == 'a' || j.command == 'r') && len(j.names) > 0 {
		j.byName = map[string][]int{}
		return nil
	}
	if err != nil {
		return err
	}
	j.path = found
	data, err := dosfs.Host().ReadFile(found) // not through j.files, whose inputs are never written
	if err != nil {
		return err
	}
	if j.library, err = archive.Parse(data); err != nil {
		return j.errorf("%v", err)
	}
	j.byName = make(map[string][]int, len(j.library.Members))
	for i := range j.library.Members {
		j.index(i)
	}
	return nil
}

func (j *job) errorf(format string, args ...any) error {
	return diag.List{diag.Errorf(diag.Pos{File: j.path}, format, args...)}
}

func (j *job) warnf(format string, args ...any) {
	j.warnings = append(j.warnings, diag.Warningf(diag.Pos{File: j.path}, format, args...))
}

func (j *job) tell(verb, member string) {
	if j.verbose {
		fmt.Fprintf(&j.report, "%s %s\n", verb, plain.Text(member))
	}
}

func baseName(name string) string { return path.Base(dosfs.Slash(name)) }

func (j *job) index(place int) {
	key := strings.ToLower(baseName(j.library.Members[place].Name))
	j.byName[key] = append(j.byName[key], place)
}

// find returns the place of the first member called name; one spelt the same beats another letter case.
func (j *job) find(name string) (place int, found bool) {
	places := j.byName[strings.ToLower(baseName(name))]
	for _, place := range places {
		if j.library.Members[place].Name == baseName(name) {
			return place, true
		}
	}
	if len(places) == 0 {
		return 0, false
	}
	return places[0], true
}

func (j *job) withExtension(name string) string {
	if j.exactNames {
		return name
	}
	return dosfs.WithExtension(name, ".obj")
}

// selected returns the places of the members that the command line names, or of all if it names none.
func (j *job) selected() (places []int, err error) {
	if len(j.names) == 0 {
		for i := range j.library.Members {
			places = append(places, i)
		}
	}
	for _, name := range j.names {
		place, found := j.find(j.withExtension(name))
		if !found {
			return nil, j.errorf("there is no member called %s%s", j.withExtension(name), j.suggest(name))
		}
		places = append(places, place)
	}
	return places, nil
}

func (j *job) suggest(name string) string {
	if _, found := j.find(name); found {
		return "; option e takes a name without an extension"
	}
	return diag.DidYouMean(j.withExtension(name), maps.Keys(j.byName))
}

func (j *job) list() error {
	places, err := j.selected()
	for _, place := range places {
		m := &j.library.Members[place]
		if j.verbose {
			fmt.Fprintf(&j.report, "%8d  %s  ", len(m.Data), time.Unix(m.Time, 0).UTC().Format(time.DateTime))
		}
		fmt.Fprintln(&j.report, plain.Text(m.Name))
	}
	return err
}

func (j *job) listSymbols() {
	for i := range j.library.Members {
		m := &j.library.Members[i]
		for _, symbol := range m.Symbols {
			fmt.Fprintf(&j.report, "%s in %s\n", plain.Text(symbol), plain.Text(m.Name))
		}
	}
}
