package rig

import (
	"io"
	"io/fs"
	"slices"

	"github.com/c5xsim/c5xsim/board"
	"github.com/c5xsim/c5xsim/debugger/expr"
	"github.com/c5xsim/c5xsim/debugger/trace"
	"github.com/c5xsim/c5xsim/internal/outfile"
	"github.com/c5xsim/c5xsim/toolchain/diag"
)

// Options is all that run and debug have in common.
type Options struct {
	Source
	Wiring
	Set []string // TARGET=VALUE[,VALUE…], applied in order after loading
}

// Rig is a machine with its program loaded and its files connected.
type Rig struct {
	*Program
	Machine *board.Machine

	wiring  board.Wiring
	inputs  []input
	outputs []*output

	fsys      fs.FS
	tracer    *trace.Tracer
	checker   *trace.Checker
	profiling bool
	profile   *trace.Profile
}

// output is a file being written. It replaces nothing until Commit.
type output struct {
	path     string
	file     *outfile.File
	finish   func() error // completes the format; may be nil
	discard  func()       // may be nil
	isResult bool         // it holds what the program put out, rather than a record of the run
}

// Open makes the machine that the options describe. Defer Discard, and call Commit at the end.
func Open(options Options) (*Rig, error) {
	program, err := Load(options.Source)
	if err != nil {
		return nil, err
	}
	r := &Rig{Program: program, fsys: options.FS}
	if r.Machine, err = program.NewMachine(); err != nil {
		return nil, err
	}
	for _, text := range options.Set {
		assignment, err := expr.Scope{Image: r.Image}.ParseAssignment(text)
		if err == nil {
			err = assignment.Apply(r.Machine)
		}
		if err != nil {
			return nil, FlagError("set", text, err)
		}
	}
	// Only a board file that the user names may open files, and not one kept in a snapshot.
	var wires []board.Wire
	if options.Board != "" {
		wires = r.Board.Wires
	}
	if err := r.connect(options.Wiring, wires); err != nil {
		r.Discard()
		return nil, err
	}
	return r, nil
}

// Rewire changes what is connected to the machine. It must come before the machine runs.
func (r *Rig) Rewire(change func(*board.Wiring)) error {
	change(&r.wiring)
	return r.Machine.Connect(r.wiring)
}

// Create starts one more output, which Commit completes by calling finish, if that is not nil.
func (r *Rig) Create(path string, finish func(io.Writer) error) (io.Writer, error) {
	out, err := r.create(path)
	if err != nil {
		return nil, err
	}
	if finish != nil {
		out.finish = func() error { return finish(out.file) }
	}
	return out.file, nil
}

func (r *Rig) create(path string) (*output, error) {
	if err := outfile.Check(append(r.outputPaths(), path), r.InputPaths()); err != nil {
		return nil, err
	}
	file, err := outfile.Create(path)
	if err != nil {
		return nil, err
	}
	out := &output{path: path, file: file}
	r.outputs = append(r.outputs, out)
	return out, nil
}

func (r *Rig) outputPaths() (paths []string) {
	for _, out := range r.outputs {
		paths = append(paths, out.path)
	}
	return paths
}

// InputPaths lists the program's files and the connected ones: all that no output may replace.
func (r *Rig) InputPaths() []string {
	paths := slices.Clone(r.Inputs)
	for _, in := range r.inputs {
		paths = append(paths, in.path)
	}
	return paths
}

// WritesStdout reports whether an output goes to standard output.
func (r *Rig) WritesStdout() bool {
	return slices.ContainsFunc(r.outputPaths(), func(path string) bool { return path == "-" || path == "/dev/stdout" })
}

// Commit completes the outputs and puts them in place.
func (r *Rig) Commit() error {
	_, err := r.CommitAfter(board.Halt)
	return err
}

// CommitAfter is Commit for a run that stopped for the given reason. What Ctrl-C or a fault cut
// short replaces no earlier file, and the notes say where it went instead. Records of a run that
// faulted, such as its trace, are complete.
func (r *Rig) CommitAfter(reason board.Reason) (notes diag.List, err error) {
	var files []*outfile.File
	for _, out := range r.outputs {
		files = append(files, out.file)
		if out.finish != nil {
			if err := out.finish(); err != nil {
				return nil, err
			}
		}
		if reason == board.Interrupted || reason == board.Faulted && out.isResult {
			partial, err := out.file.Aside(append(r.InputPaths(), r.outputPaths()...)...)
			if err != nil {
				return nil, err
			}
			if partial != "" {
				notes = append(notes, diag.Notef(diag.Pos{File: out.path}, "left as it was; the output of this unfinished run is in %s", partial))
			}
		}
	}
	return notes, outfile.CommitAll(files...)
}

// Discard closes the files, and drops the outputs unless they have been committed.
func (r *Rig) Discard() {
	for _, out := range r.outputs {
		out.file.Discard()
		if out.discard != nil {
			out.discard()
		}
	}
	for _, in := range r.inputs {
		in.close()
	}
	r.outputs, r.inputs = nil, nil
}
