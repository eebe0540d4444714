package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"reflect"
	"slices"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/c5xsim/c5xsim/board"
	"github.com/c5xsim/c5xsim/debugger"
	"github.com/c5xsim/c5xsim/debugger/repl"
	"github.com/c5xsim/c5xsim/internal/exit"
	"github.com/c5xsim/c5xsim/regress"
)

// debugTarget is what debug has open: a program with its files, or a case of a spec.
type debugTarget struct {
	flags    *debugFlags
	command  *cobra.Command
	files    []string
	debugger *debugger.Debugger
	opened
}

// opened is one loading of the target.
type opened struct {
	repl.Target
	goal    board.Goal // from the flags, or from the case
	session *session   // nil for a case
	release func()
}

func (t *debugTarget) open() (opened, error) {
	if len(t.files) == 1 && regress.IsSpec(t.files[0]) {
		return t.openCase()
	}
	if t.flags.caseName != "" || slices.ContainsFunc(t.files, regress.IsSpec) {
		return opened{}, exit.Usagef("a case is opened from one *.test.toml file, with --case NAME")
	}
	s, err := t.flags.open(t.command, t.files)
	if err != nil {
		return opened{}, err
	}
	target := repl.Target{Machine: s.Machine, Image: s.Image, Inputs: s.InputPaths(), Expect: s.expectations, Save: s.WriteSnapshot}
	return opened{target, s.goal, s, s.Discard}, nil
}

// openCase takes the machine, its wiring and its goal from a spec, so no flag may give them.
func (t *debugTarget) openCase() (opened, error) {
	if !reflect.ValueOf(t.flags.runFlags).IsZero() {
		return opened{}, exit.Usagef("a spec sets up its own machine: only --case, -x, -ex and --batch go with it")
	}
	c, err := regress.Reopen(t.files[0], t.flags.caseName)
	if err != nil {
		return opened{}, err
	}
	_ = c.Warnings.Print(t.command.ErrOrStderr()) // there is nowhere left to report a failure
	goal := board.Goal{Cycle: board.Never}
	if c.HasEnd {
		goal.Until = []uint16{c.End}
	} else if c.Cycles != 0 {
		goal.Cycle = c.Machine.CPU.Cycles + c.Cycles
	}
	save := func(w io.Writer) error { return c.Machine.Snapshot().Write(w, nil) }
	return opened{repl.Target{Machine: c.Machine, Image: c.Image, Inputs: c.Inputs, Expect: c.Expect, Save: save}, goal, nil, c.Close}, nil
}

// reload keeps the old machine if the new one cannot be made.
func (t *debugTarget) reload() (repl.Target, error) {
	if t.flags.readsStdin() {
		return repl.Target{}, errors.New("standard input cannot be read again; go back with cycle 0")
	}
	fresh, err := t.open()
	if err != nil {
		return repl.Target{}, err
	}
	t.close()
	t.opened = fresh
	return t.Target, nil
}

func (t *debugTarget) close() {
	if t.release != nil {
		t.release()
	}
}

func (t *debugTarget) begin(options repl.Options) (_ *repl.Session, err error) {
	if t.opened, err = t.open(); err != nil {
		return nil, err
	}
	t.debugger = debugger.New(t.Machine, t.Image)
	t.debugger.OnReplay(func(replaying bool) {
		if t.session != nil {
			t.session.Suspend(replaying)
		}
	})
	for _, address := range t.goal.Until {
		if _, err := t.debugger.Break(fmt.Sprintf("*%#04x", address), ""); err != nil {
			return nil, err
		}
	}
	if t.goal.Cycle != board.Never {
		if _, err := t.debugger.CatchCycle(t.goal.Cycle, ""); err != nil {
			return nil, err
		}
	}
	options.Target = t.Target
	return repl.New(t.debugger, options), nil
}

// guard clears unfinished outputs away if the process is told to end, as when its terminal closes.
func (t *debugTarget) guard() {
	ended := make(chan os.Signal, 1)
	signal.Notify(ended, syscall.SIGTERM, syscall.SIGHUP)
	signal.Ignore(syscall.SIGPIPE)
	go func() {
		<-ended
		t.close()
		os.Exit(exit.Failure)
	}()
}

// finish ends the session as run ends a run. Outputs of a machine that was interrupted, or that
// never moved, replace no earlier files.
func (t *debugTarget) finish(last debugger.Stop) error {
	stop := t.asRunStop(last)
	if t.session == nil {
		if t.flags.batch {
			return stop.Err
		}
		return nil
	}
	if !t.flags.batch {
		stop.Err = nil // it was shown, and is what the user came to look at
	}
	t.flags.quiet = len(t.flags.dump) == 0
	return t.session.finish(stop)
}

func (t *debugTarget) asRunStop(last debugger.Stop) board.Stop {
	switch history := t.debugger.History(); {
	case last.Reason == debugger.Faulted:
		return board.Stop{Reason: board.Faulted, Err: last.Err}
	case last.Reason == debugger.Halted:
		return board.Stop{Reason: board.Halt}
	case last.Reason == debugger.InputEnded:
		return board.Stop{Reason: board.Input}
	case last.Reason == debugger.Paused || history.First == history.Last:
		return board.Stop{Reason: board.Interrupted}
	case len(last.Hits) > 0 && last.Hits[0].Breakpoint.Kind == debugger.AtCycle:
		return board.Stop{Reason: board.Cycles}
	}
	return board.Stop{Reason: board.Until}
}
