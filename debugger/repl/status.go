package repl

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/c5xsim/c5xsim/board"
	"github.com/c5xsim/c5xsim/cpu"
	"github.com/c5xsim/c5xsim/mem"
)

func (s *Session) infoRegisters(c call) error {
	if c.args != "" {
		return s.showRegisters(strings.Fields(strings.ReplaceAll(c.args, ",", " ")))
	}
	s.printf("PC     %s\n", s.addressText(mem.Program, s.debugger.PC()))
	_ = s.showRegisters([]string{"ACC", "ACCB", "PREG"}) // these exist
	var cells []string
	for _, register := range board.Registers() {
		if own, inCPU := register.CPU(); !register.IsField() && (!inCPU || own > cpu.PREG && (own < cpu.ST0 || own > cpu.PMST)) {
			cells = append(cells, fmt.Sprintf("%-6s 0x%04x", register, s.machine().Get(register)))
		}
	}
	for row := range slices.Chunk(cells, max(min(s.columns/16, 6), 1)) {
		s.printf("%s\n", strings.Join(row, "   "))
	}
	return s.showRegisters([]string{"ST0", "ST1", "PMST"})
}

func (s *Session) showRegisters(names []string) error {
	for _, name := range names {
		register, ok := board.LookupRegister(strings.TrimPrefix(name, "$"))
		if !ok {
			return fmt.Errorf("there is no register %.40q", name)
		}
		value := s.machine().Get(register)
		line := fmt.Sprintf("%-6s %s  %s", register, registerText(register.Bits(), value), s.meaning(register, value))
		s.printf("%s\n", strings.TrimSpace(line))
	}
	return nil
}

// meaning decodes a register's value.
func (s *Session) meaning(register board.Register, value uint32) string {
	own, _ := register.CPU()
	var fields []string
	for _, field := range cpu.Registers() {
		if field.IsField() && field.Parent() == own {
			fields = append(fields, fmt.Sprintf("%s=%d", field, s.machine().CPU.Get(field)))
		}
	}
	switch {
	case fields != nil:
		return strings.Join(fields, " ")
	case own == cpu.PC:
		return s.symbol(s.debugger.NameAt(mem.Program, uint16(value)))
	case register.Bits() == 32:
		return fmt.Sprint(int32(value))
	case own >= cpu.AR0 && own <= cpu.AR7:
		return fmt.Sprint(value, "  ", s.symbol(s.debugger.NameAt(mem.Data, uint16(value))))
	case register.Bits() < 8:
		return ""
	}
	return fmt.Sprint(value)
}

func (s *Session) infoPeripherals(c call) error {
	var known []string
	shown := false
	for _, unit := range s.machine().Peripherals() {
		if known = append(known, unit.Name); !strings.Contains(strings.ToLower(unit.Name), strings.ToLower(c.args)) {
			continue
		}
		shown = true
		s.printf("%s: %s\n", s.symbol(unit.Name), unit.Summary)
		for _, register := range unit.Registers {
			s.printf("  %-5s 0x%04x ", register.Name, register.Value)
			for _, field := range register.Fields {
				s.printf(" %s=%d", field.Name, field.Value)
			}
			if len(register.Fields) == 0 {
				s.printf(" %d", register.Value)
			}
			s.printf("\n")
		}
	}
	if !shown {
		return fmt.Errorf("no peripheral %.40q: this board has %s", c.args, strings.Join(known, ", "))
	}
	return nil
}

func (s *Session) infoInterrupts(call) error {
	core := s.machine().CPU
	answer := map[bool]string{true: "yes", false: "no"}
	s.printf("INTM=%d: maskable interrupts are %s.\n", core.Get(cpu.INTM), map[bool]string{true: "off", false: "on"}[core.INTM])
	s.table(func(row func(string, ...any)) {
		row("Source\tEnabled\tPending\tVector\tInstruction")
		for _, source := range cpu.Interrupts() {
			if source == cpu.HINT && !s.machine().Memory().Chip().HostPort {
				continue
			}
			enabled, pending := uint16(core.Get(cpu.IMR))&source.Flag() != 0, uint16(core.Get(cpu.IFR))&source.Flag() != 0
			if source == cpu.NMI {
				enabled, pending = true, core.NMI
			}
			vector := uint16(core.Get(cpu.IPTR))<<11 | 2*uint16(source)
			row("%s\t%s\t%s\t0x%04x\t%s", source, answer[enabled], answer[pending], vector, s.debugger.Disassemble(vector, 1)[0].Text)
		}
	})
	return nil
}

func (s *Session) infoMap(call) error {
	core := s.machine().CPU
	s.printf("MPMC=%d RAM=%d OVLY=%d CNF=%d\n", core.Get(cpu.MPMC), core.Get(cpu.RAM), core.Get(cpu.OVLY), core.Get(cpu.CNF))
	for _, area := range s.debugger.MemoryMap() {
		s.printf("%21s  %s\n", span(area.Space, area.Address, area.Words), area.What)
	}
	return nil
}

func (s *Session) infoProgram(call) error {
	m := s.machine()
	if reason := s.debugger.Describe(s.lastStop); reason != "" {
		s.printf("%s\n", reason)
	}
	elapsed := time.Duration(float64(m.CPU.Cycles) / m.Board().ClockHz * float64(time.Second))
	s.printf("At %s after %d cycles (%d idle) and %d instructions: %v at %g MHz.\n",
		s.addressText(mem.Program, m.CPU.PC), m.CPU.Cycles, m.IdleCycles(), m.CPU.Instructions, elapsed, m.Board().ClockHz/1e6)
	return nil
}

func (s *Session) infoRecord(call) error {
	h := s.debugger.History()
	s.printf("The history holds cycles %d to %d in %s (%d KiB). This is cycle %d.\n",
		h.First, h.Last, counted(h.Snapshots, "snapshot"), h.Bytes>>10, s.debugger.Cycle())
	return nil
}
