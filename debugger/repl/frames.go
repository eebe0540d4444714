package repl

import (
	"errors"
	"fmt"
	"strings"

	"github.com/c5xsim/c5xsim/cpu"
	"github.com/c5xsim/c5xsim/debugger"
	"github.com/c5xsim/c5xsim/internal/plain"
	"github.com/c5xsim/c5xsim/mem"
)

func (s *Session) selected() debugger.Frame {
	frames := s.debugger.Frames()
	return frames[min(s.frame, len(frames)-1)]
}

func (s *Session) backtrace(c call) error {
	rest, full := strings.CutPrefix(c.args, "full")
	frames := s.debugger.Frames()
	limit, err := s.count(strings.TrimSpace(rest), uint64(len(frames)))
	if err != nil {
		return err
	}
	for i, frame := range frames[:min(limit, uint64(len(frames)))] {
		s.showFrame(i, frame)
		if full {
			s.showLocals(i, "        ", func(v debugger.Variable) bool { return !v.Argument })
		}
	}
	if frames[len(frames)-1].Via != debugger.ViaStart || limit < uint64(len(frames)) {
		s.printf("(More frames lie beyond.)\n")
	}
	return nil
}

func (s *Session) showFrame(index int, frame debugger.Frame) {
	place := s.describeFrame(index, frame)
	if frame.Symbol != "" || frame.Function != nil {
		place = s.named(frame.Address, "") + " in " + place
	}
	switch frame.Via {
	case debugger.ViaMacro:
		place += " (macro)"
	case debugger.ViaInterrupt:
		place += " (interrupt " + frame.Interrupt + ")"
	}
	s.printf("#%-2d %s\n", index, place)
}

func (s *Session) selectFrame(c call) error {
	index, err := s.count(c.args, uint64(s.frame))
	if err != nil {
		return err
	}
	if frames := len(s.debugger.Frames()); index >= uint64(frames) {
		return fmt.Errorf("there is no frame %d: the outermost is %d", index, frames-1)
	}
	s.goToFrame(int(index))
	return nil
}

func (s *Session) goToFrame(index int) {
	s.frame, s.listed = index, listing{}
	frame := s.selected()
	s.showFrame(index, frame)
	s.showSourceLine(frame.SourceLine)
}

func climbing(sign int) func(*Session, call) error {
	return func(s *Session, c call) error {
		count, err := s.count(c.args, 1)
		if err != nil {
			return err
		}
		outermost := len(s.debugger.Frames()) - 1
		index := min(max(s.frame+sign*int(min(count, uint64(outermost))), 0), outermost)
		switch {
		case index != s.frame || count == 0:
			s.goToFrame(index)
			return nil
		case sign > 0:
			return errors.New("this is the outermost frame")
		}
		return errors.New("this is the innermost frame")
	}
}

func (s *Session) infoFrame(call) error {
	frame := s.selected()
	s.showFrame(s.frame, frame)
	if frame.Via == debugger.ViaCall || frame.Via == debugger.ViaInterrupt {
		s.printf("    entered at %s, returns to %s\n", s.addressText(mem.Program, frame.Entry), s.addressText(mem.Program, frame.Return))
	}
	if frame.Function != nil {
		s.printf("    arguments and locals count from data %s\n", s.addressText(mem.Data, frame.Pointer))
	}
	return nil
}

func (s *Session) infoStack(c call) error {
	for register := cpu.STACK0; register <= cpu.STACK7; register++ {
		s.printf("%s  %s\n", register, s.addressText(mem.Program, uint16(s.machine().CPU.Get(register))))
	}
	return s.backtrace(c)
}

func listingLocals(arguments bool) func(*Session, call) error {
	return func(s *Session, _ call) error {
		if s.selected().Function == nil {
			return errors.New("this is not in a C function that was compiled with -g")
		}
		switch shown := s.showLocals(s.frame, "", func(v debugger.Variable) bool { return v.Argument == arguments }); {
		case shown:
		case arguments:
			s.printf("No arguments.\n")
		default:
			s.printf("No locals.\n")
		}
		return nil
	}
}

func (s *Session) showLocals(frame int, indent string, wanted func(debugger.Variable) bool) (shown bool) {
	for _, v := range s.debugger.Locals(frame) {
		if wanted(v) {
			s.printf("%s%s = %s\n", indent, plain.Text(v.Name), s.debugger.Format(v, noFormat))
			shown = true
		}
	}
	return shown
}
