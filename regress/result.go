package regress

import (
	"strings"
	"time"

	"github.com/c5xsim/c5xsim/internal/plain"
	"github.com/c5xsim/c5xsim/internal/shell"
	"github.com/c5xsim/c5xsim/toolchain/diag"
)

// Status is how a case came out.
type Status uint8

// The statuses.
const (
	Passed Status = iota
	Failed        // the program did not do what the case expects
	Broken        // the case could not be run, as when it names an unknown symbol
)

// String gives the word that reports use.
func (s Status) String() string { return [...]string{"pass", "fail", "error"}[s] }

// Result is the outcome of one case.
type Result struct {
	Name     string
	Pos      diag.Pos // of the name in the spec
	Row      diag.Pos // of the case's row, if it has one
	Status   Status
	Problems diag.List // why it failed or is broken; a case that passed may have warnings
	Stopped  string    // why and where the machine stopped, if the case failed
	Cycles   uint64
	Elapsed  time.Duration

	references []referenceUse
}

// DebugCommand returns the command line that reopens the case in the debugger.
func (r *Result) DebugCommand() string {
	return "c5xsim debug " + shell.Word(r.Pos.File) + " --case " + shell.Word(r.Name)
}

// FileResult is the outcome of one spec.
type FileResult struct {
	Path string
	// Problems are warnings from the build, and the errors of a spec that could not be read or
	// whose program could not be built. Such a spec has no Cases.
	Problems diag.List
	Cases    []Result
}

// IsBroken reports whether no case of the spec could be run.
func (f *FileResult) IsBroken() bool { return f.Problems.Count(diag.Error) > 0 }

// Tally counts outcomes. A broken spec counts as one error.
type Tally struct {
	Passed, Failed, Errors int
	Elapsed                time.Duration // the sum over the cases
}

// Tally counts the spec's outcomes.
func (f *FileResult) Tally() (t Tally) {
	t.add(f)
	return t
}

func (t *Tally) add(f *FileResult) {
	if f.IsBroken() {
		t.Errors++
	}
	counts := [...]*int{Passed: &t.Passed, Failed: &t.Failed, Broken: &t.Errors}
	for i := range f.Cases {
		*counts[f.Cases[i].Status]++
		t.Elapsed += f.Cases[i].Elapsed
	}
}

// Total is the number of outcomes.
func (t Tally) Total() int { return t.Passed + t.Failed + t.Errors }

// OK reports whether everything passed.
func (t Tally) OK() bool { return t.Failed+t.Errors == 0 }

// Report is the outcome of a suite, in the order of its files and their cases.
type Report struct {
	Files   []*FileResult
	Updated []string // the reference files that were written
}

// Tally counts all the outcomes.
func (r *Report) Tally() (t Tally) {
	for _, file := range r.Files {
		t.add(file)
	}
	return t
}

// Explain tells why a case did not pass, a line for each fact.
func (r *Result) Explain() string {
	var lines []string
	for _, problem := range r.Problems {
		lines = append(lines, oneLine(problem))
		for _, note := range problem.Notes {
			lines = append(lines, "  "+oneLine(note))
		}
	}
	if r.Row.File != "" {
		lines = append(lines, plain.Text(r.Row.String())+": in this row")
	}
	if r.Status == Failed {
		lines = append(lines, "stopped: "+plain.Text(r.Stopped), "reopen:  "+r.DebugCommand())
	}
	return strings.Join(lines, "\n")
}

func oneLine(problem diag.Diagnostic) string {
	text := problem.Message
	if problem.Severity == diag.Warning {
		text = "warning: " + text
	}
	if problem.Pos.File != "" {
		text = problem.Pos.String() + ": " + text
	}
	return plain.Text(text)
}
