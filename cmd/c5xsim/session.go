package main

import (
	"errors"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/c5xsim/c5xsim/board"
	"github.com/c5xsim/c5xsim/debugger/expr"
	"github.com/c5xsim/c5xsim/internal/exit"
	"github.com/c5xsim/c5xsim/internal/report"
	"github.com/c5xsim/c5xsim/internal/rig"
	"github.com/c5xsim/c5xsim/toolchain/diag"
)

// session is a machine under run or debug, with what its flags ask for at the end.
type session struct {
	*rig.Rig
	flags          *runFlags
	goal           board.Goal
	expectations   []*expr.Expr
	stdout, stderr io.Writer
}

// open makes the machine and starts its observers. Defer Discard, and call finish at the end.
func (f *runFlags) open(command *cobra.Command, files []string) (*session, error) {
	if f.observers.Trace == "" && f.observers.TraceCycles+f.observers.TraceRange != "" {
		return nil, exit.Usagef("--trace-cycles and --trace-range need --trace FILE")
	}
	f.machine.Files = files
	r, err := rig.Open(f.machine)
	if err != nil {
		return nil, err
	}
	s := &session{Rig: r, flags: f, stdout: command.OutOrStdout(), stderr: command.ErrOrStderr()}
	if err := s.prepare(); err != nil {
		r.Discard()
		return nil, err
	}
	return s, nil
}

// prepare finds any mistake in the flags now, rather than after a long run.
func (s *session) prepare() (err error) {
	_ = s.Warnings.Print(s.stderr) // there is nowhere left to report a failure
	if s.goal, err = s.ParseGoal(s.flags.until, s.flags.cycles); err != nil {
		return err
	}
	if _, err := s.dumps(); err != nil {
		return err
	}
	for _, text := range s.flags.expect {
		expectation, err := expr.Scope{Image: s.Image}.Parse(text)
		if err != nil {
			return rig.FlagError("expect", text, err)
		}
		s.expectations = append(s.expectations, expectation)
	}
	return s.Observe(s.flags.observers)
}

// dumps evaluates the ranges on the machine as it is, since one may start at a register.
func (s *session) dumps() (ranges []rig.Range, err error) {
	for _, text := range s.flags.dump {
		dump, err := rig.ParseRange(text, s.Image, s.Machine)
		if err != nil {
			return nil, rig.FlagError("dump", text, err)
		}
		ranges = append(ranges, dump)
	}
	return ranges, nil
}

// finish puts the outputs in place, reports, and fails if anything was not as it should be.
func (s *session) finish(stop board.Stop) error {
	notes, err := s.CommitAfter(stop.Reason)
	if err != nil {
		return err
	}
	if err := s.report(stop); err != nil {
		return err
	}
	return s.judge(stop, notes)
}

func (s *session) report(stop board.Stop) error {
	dumps, err := s.dumps()
	if err != nil {
		return err
	}
	r := report.Report{Machine: s.Machine, Image: s.Image, Stop: stop, Dumps: dumps, Profile: s.Profile()}
	if stop.Reason != board.Until {
		r.Missed = s.flags.until
	}
	w := s.stdout
	if s.WritesStdout() {
		w = s.stderr
	}
	switch {
	case s.flags.json:
		return r.WriteJSON(w)
	case s.flags.quiet:
		return nil
	}
	return r.WriteText(w)
}

// judge writes warnings, the checks' findings, a fault and failed expectations, and then the notes.
func (s *session) judge(stop board.Stop, notes diag.List) error {
	failures := s.Findings()
	if stop.Err != nil {
		failures = append(failures, s.DescribeFault(stop.Err))
	}
	for _, expectation := range s.expectations {
		if err := expectation.Check(s.Machine); errors.As(err, new(*expr.Mismatch)) {
			failures = append(failures, diag.Errorf(diag.Pos{}, "expected %v", err))
		} else if err != nil {
			failures = append(failures, diag.Errorf(diag.Pos{}, "--expect %s: %v", expectation, err))
		}
	}
	if err := slices.Concat(s.BoardWarnings(), failures, notes).Print(s.stderr); err != nil || len(failures) > 0 {
		return exit.ErrReported
	}
	return nil
}
