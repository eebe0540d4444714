// Package toolchain builds a program in memory: it assembles sources and links them with objects, libraries and
// command files. The packages below it are the tools themselves.
package toolchain

import (
	"io/fs"
	"strings"

	"github.com/c5xsim/c5xsim/internal/dosfs"
	"github.com/c5xsim/c5xsim/toolchain/asm"
	"github.com/c5xsim/c5xsim/toolchain/coff"
	"github.com/c5xsim/c5xsim/toolchain/diag"
	"github.com/c5xsim/c5xsim/toolchain/link"
)

// Options adjust a build. The zero value suits most.
type Options struct {
	Defines     []string // NAME or NAME=VALUE, as the assembler's -d takes them
	IncludeDirs []string // for included files and macro libraries
	LibraryDirs []string // for the libraries that command files name
}

// EnvironmentOptions returns the options that A_DIR and C_DIR ask for. Pass os.Getenv.
func EnvironmentOptions(getenv func(string) string) Options {
	return Options{IncludeDirs: dosfs.SplitList(getenv("A_DIR")), LibraryDirs: link.EnvironmentDirs(getenv)}
}

// Result is a built program.
type Result struct {
	// File has every symbol, and a [coff.Statement] for every source line that made words.
	File     *coff.File
	Warnings diag.List
}

// Build makes a program of any set of sources, objects, libraries and command files. It writes nothing.
// A nil fsys is the computer's own files. The error is a [diag.List].
//
// Where a command file names x.obj, a source x.asm among names stands in for it, as does an x.asm beside an x.obj
// that does not exist. Without a command file the linker's default allocation applies.
func Build(fsys fs.FS, names []string, options Options) (*Result, error) {
	files := dosfs.New(fsys)
	linked, err := link.Files(files, names, link.Options{
		LibraryDirs: options.LibraryDirs,
		Assemble:    func(paths []string) ([]*coff.File, diag.List) { return assemble(files, paths, options) },
	})
	if err != nil {
		return nil, err
	}
	return &Result{File: linked.File, Warnings: linked.Warnings}, nil
}

func assemble(fsys fs.FS, paths []string, options Options) (objects []*coff.File, diagnostics diag.List) {
	settings := asm.Options{FS: fsys, IncludeDirs: options.IncludeDirs, AllSymbols: true, Statements: true}
	for _, define := range options.Defines {
		name, value, _ := strings.Cut(define, "=")
		settings.Defines = append(settings.Defines, asm.Define{Name: name, Value: value})
	}
	results, _ := asm.Files(paths, settings) // the error only repeats the diagnostics
	for _, result := range results {
		objects, diagnostics = append(objects, result.Object), append(diagnostics, result.Diagnostics...)
	}
	return objects, diagnostics
}
