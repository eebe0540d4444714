package asm

import (
	"errors"
	"os"
	"runtime"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/c5xsim/c5xsim/internal/dosfs"
	"github.com/c5xsim/c5xsim/internal/textfile"
	"github.com/c5xsim/c5xsim/toolchain/diag"
)

// File assembles a source file. The result is never nil. If the source has errors, the error is
// the result's Diagnostics.
func File(name string, options Options) (*Result, error) {
	files := dosfs.New(options.FS)
	options.FS = files
	found, err := files.Find(name)
	text := ""
	if err == nil {
		text, err = textfile.Read(files, found)
	}
	if err != nil {
		problems := diag.List{diag.Errorf(diag.Pos{File: name}, "%v", dosfs.Cause(err))}
		return &Result{Diagnostics: problems}, problems
	}
	return Source(found, text, options)
}

// Files assembles independent sources in parallel, and returns their results in order. If any has
// errors, the error holds the diagnostics of all.
func Files(names []string, options Options) ([]*Result, error) {
	options.FS = dosfs.New(options.FS)
	results := make([]*Result, len(names))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, name := range names {
		group.Go(func() (err error) {
			results[i], err = File(name, options)
			return err
		})
	}
	if group.Wait() == nil {
		return results, nil
	}
	var all diag.List
	for _, result := range results {
		all = append(all, result.Diagnostics...)
	}
	return results, all
}

// Source is File for text that is already in memory. Includes are looked for beside name.
func Source(name, text string, options Options) (*Result, error) {
	learnt := newLessons(options.FS)
	learnt.dsk = options.DSK
	for {
		a := newAssembler(options, learnt)
		a.assemble(name, text)
		if !a.again {
			result := a.result(name)
			return result, result.Diagnostics.Err()
		}
		learnt.readings++
	}
}

// Instruction assembles one instruction, without a label, to run at an address. Names are given to
// lookup, which may be nil; those of .mmregs are known too. Here a warning counts as an error.
func Instruction(text string, address uint16, lookup func(name string) (uint16, bool)) ([]uint16, error) {
	a := newAssembler(Options{}, newLessons(nil))
	a.mmregs, a.outside, a.settled = true, lookup, true
	a.current.absolute, a.current.origin = true, int64(address)
	a.at = place{origin: &origin{}, text: " " + text, section: a.current}
	s := splitLine(a.at.text)
	if op := findOperation(s.operation.text); s.label.text != "" || strings.ContainsAny(text, "\r\n") {
		return nil, errors.New("expected one instruction, without a label")
	} else if op == nil || op.mnemonic == nil {
		a.unknownOperation(&s)
	} else {
		a.instruction(op.mnemonic, &s)
	}
	if len(a.findings) > 0 {
		return nil, errors.New(a.findings[0].Message)
	}
	return a.current.words, nil
}

// EnvironmentDirs returns the folders that A_DIR names, which belong at the end of IncludeDirs.
func EnvironmentDirs() []string { return dosfs.SplitList(os.Getenv("A_DIR")) }
