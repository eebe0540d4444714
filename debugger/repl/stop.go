package repl

import (
	"fmt"
	"strings"

	"github.com/c5xsim/c5xsim/cpu"
	"github.com/c5xsim/c5xsim/debugger"
	"github.com/c5xsim/c5xsim/internal/plain"
	"github.com/c5xsim/c5xsim/mem"
)

// registerState is the CPU as the user last saw it.
type registerState struct {
	cycle  uint64
	values []uint32 // by cpu.Register
}

func (s *Session) registers() registerState {
	state := registerState{cycle: s.debugger.Cycle()}
	for _, register := range cpu.Registers() {
		state.values = append(state.values, s.machine().CPU.Get(register))
	}
	return state
}

// report shows a stop, and queues the commands of its breakpoints.
func (s *Session) report(stop debugger.Stop) {
	silent := len(stop.Hits) > 0
	for _, hit := range stop.Hits {
		commands := hit.Breakpoint.Commands
		if len(commands) > 0 && commands[0] == "silent" && hit.Err == nil {
			commands = commands[1:]
		} else {
			silent = false
		}
		if hit.Err == nil {
			s.due = append(s.due, commands...)
		}
	}
	if silent {
		return
	}
	heading := ""
	for _, hit := range stop.Hits {
		if hit.Err != nil {
			s.printf("%s\n", s.alarm(fmt.Sprintf("%s: %v", hit.Breakpoint.Title(), hit.Err)))
		}
		if hit.Breakpoint.Kind == debugger.AtCode && heading == "" {
			heading = hit.Breakpoint.Title()
		} else {
			s.printf("%s\n", s.debugger.DescribeHit(hit))
		}
	}
	switch stop.Reason {
	case debugger.Arrived, debugger.Triggered:
	case debugger.Faulted:
		s.printf("%s\n", s.alarm(s.debugger.Describe(stop)))
	default:
		s.printf("%s\n", s.debugger.Describe(stop))
	}
	s.showPosition(heading)
}

// showPosition shows the place, the source line, the next instruction, what has changed since
// the last time, and the displays.
func (s *Session) showPosition(heading string) {
	frame := s.debugger.Frames()[0]
	if heading != "" {
		heading += ", "
	}
	s.printf("%s%s\n", heading, s.describeFrame(0, frame))
	s.showSourceLine(frame.SourceLine)
	s.showInstructions(s.debugger.Disassemble(s.debugger.PC(), 1), false, false)
	s.showChanges()
	for _, d := range s.displays {
		s.showDisplay(d)
	}
}

func (s *Session) showChanges() {
	before, now := s.seen, s.registers()
	s.seen = now
	items := []string{fmt.Sprintf("cycle %d", now.cycle)}
	if now.cycle != before.cycle {
		items[0] += fmt.Sprintf(" (%+d)", int64(now.cycle-before.cycle))
	}
	for _, register := range cpu.Registers() {
		if value := now.values[register]; value != before.values[register] && isNews(register) {
			items = append(items, register.String()+"="+registerText(register.Bits(), value))
		}
	}
	s.wrap("   ", "  ", items, func(i int) string {
		if i == 0 {
			return s.faint(items[i])
		}
		return s.changed(items[i])
	})
}

// isNews leaves out the registers whose changes show elsewhere, or merely follow from a push.
func isNews(register cpu.Register) bool {
	switch register {
	case cpu.PC, cpu.ST0, cpu.ST1, cpu.PMST:
		return false
	}
	return register <= cpu.STACK0 || register > cpu.STACK7
}

func registerText(bits int, value uint32) string {
	if bits < 8 {
		return fmt.Sprint(value)
	}
	return fmt.Sprintf("0x%0*x", (bits+3)/4, value)
}

// describeFrame gives "fir+3 at fir.asm:12", or for C "scale (x=3) at main.c:7".
func (s *Session) describeFrame(index int, frame debugger.Frame) string {
	text := s.symbol(frame.Symbol)
	switch {
	case frame.Function != nil:
		var arguments []string
		for _, v := range s.debugger.Locals(index) {
			if v.Argument {
				arguments = append(arguments, plain.Text(v.Name)+"="+s.debugger.Format(v, noFormat))
			}
		}
		text = s.symbol(plain.Text(frame.Function.Name)) + " (" + strings.Join(arguments, ", ") + ")"
	case frame.Symbol == "":
		text = s.address(fmt.Sprintf("0x%04x", frame.Address))
	}
	if frame.Line > 0 {
		text += " at " + s.fileLine(frame.SourceLine)
	}
	return text
}

func (s *Session) fileLine(at debugger.SourceLine) string {
	return fmt.Sprintf("%s:%d", s.file(plain.Text(at.File)), at.Line)
}

// addressText gives "0x0812 <fir+3>".
func (s *Session) addressText(space mem.Space, address uint16) string {
	return s.named(address, s.debugger.NameAt(space, address))
}

func (s *Session) named(address uint16, name string) string {
	text := s.address(fmt.Sprintf("0x%04x", address))
	if name != "" {
		text += " <" + s.symbol(name) + ">"
	}
	return text
}
