// Package spec reads *.test.toml files into plain data. It refuses whatever can be seen to be
// wrong without the program: expressions stay text here, each with its place.
package spec

import (
	"path/filepath"

	"github.com/c5xsim/c5xsim/internal/dosfs"
	"github.com/c5xsim/c5xsim/internal/tomlfile"
	"github.com/c5xsim/c5xsim/toolchain/diag"
)

const (
	// Format is the newest value of the key "format" that this package reads.
	Format = 1
	// DefaultLimit is the number of cycles after which a case that has not ended fails.
	DefaultLimit = 100_000_000
	// MaxCases is the most cases in one file, counting each row.
	MaxCases = 2_000_000
	// MaxErrors is how many errors are reported about one file.
	MaxErrors = 20
)

// File is one spec.
type File struct {
	Path string
	// What to load, with paths that lead from the current folder.
	Program, Load, Symbols, Defines, IncludeDirs []string
	Board, Restore                               string

	Cases  []Case   // each row of a table is one
	Tables []string // the files that rows came from

	document *tomlfile.Document
}

// Text is a string of the spec with its place.
type Text struct {
	Value  string
	Offset int
}

// Goal says how a run is meant to end.
type Goal uint8

// The goals.
const (
	ToEnd     Goal = iota // until the program halts or its input is used up
	Call                  // until a subroutine returns
	Until                 // until an address is next
	ForCycles             // for a number of cycles
	Assign                // no run: a step of the setup that is an assignment
)

// Step is a goal with its operand: an address, a count or an assignment.
type Step struct {
	Goal Goal
	Text
}

// Plan is a [[case]] as it is written. Its texts may name columns of its rows, as in {x}.
type Plan struct {
	Name  Text
	Setup []Step
	Set   []Text
	Run   Step
	Limit uint64

	Inputs     []Series
	Channel    Text
	Interrupts []Text

	Expect    []Text
	Results   []Series
	Tolerance int
	Stop      Text
	Fault     *Text // what the fault's message must contain
	Check     bool
}

// Kind says what a Series belongs to.
type Kind uint8

// The kinds of series.
const (
	Samples Kind = iota
	Port
	Pin
	Memory
)

// Series is words that go in or should come out: those of a file, or else a list of expressions.
type Series struct {
	Kind   Kind
	Target Text // a port's address, or SPACE[ADDRESS]
	File   Text
	Words  []Text
}

// Case is a Plan, or one row of it.
type Case struct {
	*Plan
	Title  string
	Row    diag.Pos // where its row stands, if it has one
	values row
}

// Resolve turns a name in the spec into a path from the current folder.
func (f *File) Resolve(name string) string {
	if name = filepath.FromSlash(dosfs.Slash(name)); filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(filepath.Dir(f.Path), name)
}

// At returns the place of an offset.
func (f *File) At(offset int) diag.Pos { return f.document.At(offset) }

// Errorf makes a diagnostic that shows the line in which the offset lies.
func (f *File) Errorf(offset int, format string, args ...any) diag.Diagnostic {
	return f.document.Errorf(offset, format, args...)
}

// Key returns the offset of a key at the top of the file, or 0.
func (f *File) Key(key string) int {
	if value := f.document.Root.Field(key); value != nil {
		return value.Offset
	}
	return 0
}
