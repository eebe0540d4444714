// Package link is TI's linker: it resolves the references between COFF objects, gives their sections addresses
// and makes one linked file.
//
// It takes the command line of dsplnk, with its command files and libraries, and the common part of GNU ld's
// scripts. A link is the list of passes in [linker.link]. Nothing is written: the caller gets the file.
package link

import (
	"io/fs"

	"github.com/c5xsim/c5xsim/internal/dosfs"
	"github.com/c5xsim/c5xsim/toolchain/coff"
	"github.com/c5xsim/c5xsim/toolchain/diag"
	"github.com/c5xsim/c5xsim/toolchain/link/internal/script"
)

// Options are what a link takes from outside its command line.
type Options struct {
	// LibraryDirs are searched after those of -i; see [EnvironmentDirs].
	LibraryDirs []string
	// Assemble turns sources into objects, in the same order, with any warnings. If it is set, sources are
	// inputs too, and each stands in for the object of its name wherever a command file asks for that.
	Assemble func(paths []string) ([]*coff.File, diag.List)
}

// EnvironmentDirs returns the folders of C_DIR, or of A_DIR if that is not set.
func EnvironmentDirs(getenv func(string) string) []string {
	if list := getenv("C_DIR"); list != "" {
		return dosfs.SplitList(list)
	}
	return dosfs.SplitList(getenv("A_DIR"))
}

// Result is a finished link.
type Result struct {
	File     *coff.File
	Warnings diag.List

	linker *linker
}

// Command links as dsplnk would with these arguments. A nil fsys is the computer's own files.
// The error is a [*UsageError] for a mistake in args, and otherwise a [diag.List].
func Command(fsys fs.FS, args []string, options Options) (*Result, error) {
	l := newLinker(fsys, options)
	words := make([]script.Word, len(args))
	for i, arg := range args {
		words[i].Text = arg
	}
	l.readWords(words)
	if l.usage != nil {
		return nil, l.usage
	}
	return l.link()
}

// Files links objects, libraries and command files for use in memory. No name is taken for an option, and
// options that only take things out of the file, such as -s, are ignored.
func Files(fsys fs.FS, names []string, options Options) (*Result, error) {
	l := newLinker(fsys, options)
	l.inMemory = true
	l.noteSources(names)
	for _, name := range names {
		l.readInput(script.Word{Text: name}, plainInput)
	}
	l.strip, l.hide, l.relocatable, l.format = false, false, false, formatCOFF
	return l.link()
}

// linker is the state of one link. Each pass fills in the part below those of the passes before it.
type linker struct {
	Options
	fsys        *dosfs.FS
	inMemory    bool
	diagnostics diag.List
	reported    map[reportKey]bool
	errors      int

	settings
	commandLine
	resolution
	plan
	memory
	evaluation
	file *coff.File
}

func newLinker(fsys fs.FS, options Options) *linker {
	return &linker{
		Options:      options,
		fsys:         dosfs.New(fsys),
		reported:     map[reportKey]bool{},
		inputAt:      map[string]*input{},
		commandFiles: map[string]bool{},
	}
}

func (l *linker) link() (*Result, error) {
	passes := []func(){
		l.openNamedInSections,
		l.assembleSources,
		l.passLoneProgram,
		l.resolveSymbols,
		l.planSections,
		l.gatherPieces,
		l.defineStandardSymbols,
		l.reportUndefined,
		l.configureMemory,
		l.layOutSections,
		l.allocate,
		l.evaluateAssignments,
		l.makeFile,
	}
	for _, pass := range passes {
		if l.errors == 0 && l.file == nil {
			pass()
		}
	}
	if l.errors > 0 {
		return nil, l.diagnostics
	}
	return &Result{File: l.file, Warnings: l.diagnostics, linker: l}, nil
}

// passLoneProgram ends a build whose only input needs no link, such as a source for the starter kit.
func (l *linker) passLoneProgram() {
	if only := l.inputs[0].file; l.inMemory && len(l.inputs) == 1 && len(l.scripts) == 0 && only != nil && only.Executable() {
		l.file = only
	}
}

// maxErrors is how many errors are shown. Some of them take a search to word, so it also bounds the time.
const maxErrors = 1000

func (l *linker) gaveUp() bool { return l.errors > maxErrors }

type reportKey struct {
	pos     diag.Pos
	message string
}

func (l *linker) report(d diag.Diagnostic, notes ...diag.Diagnostic) {
	// A property is evaluated each time that it is needed, and is wrong each time.
	key := reportKey{d.Pos, d.Message}
	if l.gaveUp() || l.reported[key] {
		return
	}
	l.reported[key] = true
	d.Notes = append(d.Notes, notes...)
	if d.Severity == diag.Error {
		if l.errors++; l.gaveUp() {
			d = diag.Errorf(diag.Pos{}, "giving up after %d errors", maxErrors)
		}
	}
	l.diagnostics = append(l.diagnostics, d)
}
