package repl

import (
	"context"
	"errors"
	"math"
	"strings"

	"github.com/c5xsim/c5xsim/debugger"
	"github.com/c5xsim/c5xsim/internal/plain"
)

// move makes a motion and reports where it ends.
func (s *Session) move(motion func() debugger.Stop) error {
	if err := s.out.Flush(); err != nil {
		return err
	}
	stop := motion()
	if stop.Reason == debugger.Refused {
		return stop.Err
	}
	s.moves++
	s.lastStop, s.frame, s.listed = stop, 0, listing{}
	s.report(stop)
	if stop.Reason == debugger.Paused && s.nesting > 0 {
		return errInterrupted
	}
	return nil
}

func (s *Session) resume(ctx context.Context, motion debugger.Motion, direction debugger.Direction) error {
	return s.move(func() debugger.Stop { return s.debugger.Resume(ctx, motion, direction) })
}

func stepping(motion debugger.Motion, direction debugger.Direction) func(*Session, call) error {
	return func(s *Session, c call) error {
		count, err := s.count(c.args, 1)
		if err != nil {
			return err
		}
		return s.move(func() debugger.Stop { return s.debugger.Repeat(c.ctx, motion, direction, count) })
	}
}

func continuing(direction debugger.Direction) func(*Session, call) error {
	return func(s *Session, c call) error {
		count, err := s.count(c.args, 1)
		if err != nil {
			return err
		}
		if count > 1 && len(s.lastStop.Hits) == 0 {
			return errors.New("no breakpoint stopped the machine, so there is none to pass; to run N cycles, use cycle +N")
		}
		for _, hit := range s.lastStop.Hits {
			if count > 1 {
				hit.Breakpoint.Ignore = int(min(count-1, math.MaxInt32))
			}
		}
		return s.resume(c.ctx, debugger.Continue, direction)
	}
}

func finishing(direction debugger.Direction) func(*Session, call) error {
	return func(s *Session, c call) error {
		frame := s.selected()
		if err := s.move(func() debugger.Stop { return s.debugger.FinishFrame(c.ctx, s.frame, direction) }); err != nil {
			return err
		}
		if result, ok := s.debugger.Result(frame); ok && direction == debugger.Forward && s.lastStop.Reason == debugger.Arrived {
			s.printf("Value returned is $%d = %s\n", s.remember(result.Value), s.debugger.Format(result, noFormat))
		}
		return nil
	}
}

func (s *Session) until(c call) error {
	if c.args == "" {
		return s.resume(c.ctx, debugger.LeaveLoop, debugger.Forward)
	}
	return s.move(func() debugger.Stop { return s.debugger.RunTo(c.ctx, c.args, true) })
}

func (s *Session) goToCycle(c call) error {
	if c.args == "" {
		return s.infoProgram(c)
	}
	cycle, err := s.count(strings.TrimLeft(c.args, "+-"), 0)
	if err != nil {
		return err
	}
	switch now := s.debugger.Cycle(); c.args[0] {
	case '+':
		cycle += now
	case '-':
		cycle = now - min(cycle, now-s.debugger.History().First)
	}
	return s.move(func() debugger.Stop { return s.debugger.GoToCycle(c.ctx, cycle) })
}

func (s *Session) jump(c call) error {
	return s.move(func() debugger.Stop { return s.debugger.Jump(c.ctx, c.args) })
}

func (s *Session) callRoutine(c call) error {
	return s.move(func() debugger.Stop { return s.debugger.Call(c.ctx, strings.TrimSuffix(c.args, "()")) })
}

func (s *Session) raise(c call) error { return s.debugger.Raise(c.args) }

func (s *Session) runAgain(c call) error {
	if err := s.rewind(c.ctx); err != nil {
		return err
	}
	return s.move(func() debugger.Stop { return s.debugger.Start(c.ctx) })
}

func (s *Session) start(c call) error {
	if err := s.rewind(c.ctx); err != nil {
		return err
	}
	if sites, err := s.debugger.Resolve("main"); err != nil || sites[0].Address == s.debugger.PC() {
		s.showPosition("Stopped")
		return nil
	}
	return s.move(func() debugger.Stop { return s.debugger.RunTo(c.ctx, "main", false) })
}

func (s *Session) restart(c call) error {
	err := s.reload(c.ctx)
	if err == nil {
		s.showPosition("Restarted")
	}
	return err
}

// rewind keeps a machine that has not moved, and so whatever the user has set in it.
func (s *Session) rewind(ctx context.Context) error {
	if s.debugger.History().Last == s.startCycle {
		return nil
	}
	return s.reload(ctx)
}

func (s *Session) reload(ctx context.Context) error {
	if s.options.Reload == nil {
		stop := s.debugger.GoToCycle(ctx, s.startCycle)
		s.adopt(s.options.Target)
		return stop.Err
	}
	target, err := s.options.Reload()
	if err != nil {
		return err
	}
	for _, lost := range s.debugger.Restart(target.Machine, target.Image) {
		s.printf("Deleted %s %d: %s is no longer in the program.\n", lost.Kind, lost.ID, plain.Text(lost.Spec))
	}
	s.adopt(target)
	return nil
}
