package regress

import (
	"context"
	"fmt"
	"regexp"
	"strings"

	"github.com/c5xsim/c5xsim/board"
	"github.com/c5xsim/c5xsim/debugger/expr"
	"github.com/c5xsim/c5xsim/internal/dosfs"
	"github.com/c5xsim/c5xsim/internal/plain"
	"github.com/c5xsim/c5xsim/internal/shell"
	"github.com/c5xsim/c5xsim/loader"
	"github.com/c5xsim/c5xsim/regress/internal/spec"
	"github.com/c5xsim/c5xsim/toolchain/diag"
)

// Opened is a case for a debugger to take over: set up, wired, and at its first instruction.
type Opened struct {
	Name     string
	Machine  *board.Machine
	Image    *loader.Image
	Inputs   []string // every file that was read
	Warnings diag.List

	End    uint16 // where the case stops, if HasEnd: its until, or where its call returns to
	HasEnd bool
	Cycles uint64       // if not 0, the case runs for this many cycles instead
	Expect []*expr.Expr // in which cycles count from the first instruction

	trial *trial
}

// Close closes the files that feed the machine.
func (o *Opened) Close() { o.trial.close() }

// Reopen prepares one case of a spec exactly as a run of the suite does. The name is the case's,
// or else a regular expression that matches only it. If the setup is what fails, the machine is
// left where that stopped, with a warning.
func Reopen(path, name string) (*Opened, error) {
	s := &Suite{files: dosfs.Host()}
	file := readSpec(s.files, path)
	if file.File == nil {
		return nil, file.problems
	}
	c, err := pick(file.File, name)
	if err != nil {
		return nil, err
	}
	s.specs, file.chosen = []*specFile{file}, []*spec.Case{c}
	s.build()
	warnings := file.buildProblems()
	if err := warnings.Err(); err != nil {
		return nil, err
	}
	t := &trial{Case: c, file: file.File, files: s.files, result: new(Result), update: true}
	if t.driver, err = newDriver(file.program.Program); err != nil {
		return nil, err
	}
	end, err := t.prepare(context.Background())
	if err != nil {
		t.close()
		return nil, err
	}
	for _, problem := range t.result.Problems {
		warnings = append(warnings, diag.Warningf(problem.Pos, "%s", problem.Message))
	}
	o := &Opened{
		Name: c.Title, Machine: t.machine, Image: t.Image(), Inputs: s.Inputs(), Warnings: warnings,
		End: end.address, HasEnd: end.goal == spec.Call || end.goal == spec.Until, Cycles: end.cycles, Expect: t.expectations, trial: t,
	}
	if end.goal == spec.Call {
		o.End = t.returnTo
	}
	return o, nil
}

func pick(file *spec.File, name string) (*spec.Case, error) {
	const mostShown = 10
	pattern, patternErr := regexp.Compile(name)
	var all, matching []*spec.Case
	for i := range file.Cases {
		c := &file.Cases[i]
		if c.Title == name || plain.Text(c.Title) == name {
			return c, nil
		}
		if all = append(all, c); patternErr == nil && pattern.MatchString(c.Title) {
			matching = append(matching, c)
		}
	}
	if len(matching) == 1 {
		return matching[0], nil
	}
	problem := fmt.Sprintf("choose one of %d cases with --case", len(matching))
	if matching == nil {
		problem, matching = fmt.Sprintf("there is no case %q; there are", name), all
	}
	var names []string
	for _, c := range matching[:min(len(matching), mostShown)] {
		names = append(names, shell.Word(c.Title))
	}
	if len(matching) > mostShown {
		names = append(names, "...")
	}
	return nil, diag.Errorf(diag.Pos{File: file.Path}, "%s: %s", problem, strings.Join(names, ", "))
}
