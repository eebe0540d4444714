package board

import (
	"errors"
	"fmt"
	"slices"

	"github.com/c5xsim/c5xsim/cpu"
	"github.com/c5xsim/c5xsim/mem"
	"github.com/c5xsim/c5xsim/toolchain/disasm"
)

// WarningKind says what went wrong without stopping the machine.
type WarningKind uint8

// The kinds of warning.
const (
	Unmapped  WarningKind = iota // an access off the chip, where the board has nothing
	Reserved                     // an access on the chip, where it has nothing
	ReadOnly                     // a write to ROM
	Overrun                      // a serial port lost a word
	NotLoaded                    // part of an image lies where there is no memory
)

// Warning tells of the first time that one instruction, or one port, went wrong in one way.
type Warning struct {
	Kind    WarningKind
	PC      uint16
	Cycle   uint64
	Count   uint64 // how often it has happened
	Message string
}

// MaxWarnings is the most warnings of each kind that a machine keeps.
const MaxWarnings = 100

type warningKey struct {
	kind  WarningKind
	which uint16
}

type warnings struct {
	list   []Warning
	index  map[warningKey]int
	ofKind [NotLoaded + 1]int
}

// Warnings returns what has gone wrong so far, in order.
func (m *Machine) Warnings() []Warning { return slices.Clone(m.warnings.list) }

func (m *Machine) warn(key warningKey, cycle uint64, message func() string) {
	w := &m.warnings
	if !m.isNewOutput() {
		return
	}
	if i, seen := w.index[key]; seen {
		w.list[i].Count++
		return
	}
	if w.ofKind[key.kind] == MaxWarnings {
		return
	}
	if w.index == nil {
		w.index = map[warningKey]int{}
	}
	pc := m.CPU.PC
	if key.kind < Overrun {
		pc = key.which
	}
	w.ofKind[key.kind]++
	w.index[key] = len(w.list)
	w.list = append(w.list, Warning{Kind: key.kind, PC: pc, Cycle: cycle, Count: 1, Message: message()})
}

func (m *Machine) stray(access cpu.Access, why cpu.Stray) {
	kind, there := Unmapped, "where the board has nothing"
	switch why {
	case cpu.ReservedAddress:
		kind, there = Reserved, "which is reserved"
	case cpu.HostOnlyRAM:
		kind, there = Reserved, "which only the host can access while SMOD = 0"
	case cpu.ReadOnly:
		kind, there = ReadOnly, "which is ROM"
	}
	describe := func() string {
		verb := "read of"
		if access.Write {
			verb = "write to"
		}
		instruction := disasm.Decode(m.Peek(mem.Program, access.PC), m.Peek(mem.Program, access.PC+1))
		return fmt.Sprintf("%s %s %s, %s, by %s", verb, access.Space, m.place(access.Space, access.Address), there, instruction)
	}
	if kind == Unmapped && m.board.strict {
		m.CPU.Fail(errors.New(describe()))
		return
	}
	m.warn(warningKey{kind, access.PC}, m.CPU.Cycles, func() string {
		return describe() + " at " + m.place(mem.Program, access.PC)
	})
}

func (m *Machine) overrun(port int, now uint64) {
	m.warn(warningKey{Overrun, uint16(port)}, now, func() string {
		return fmt.Sprintf("%s overrun at cycle %d: a word arrived before the program had read the earlier ones, and was lost",
			m.portName(port), now)
	})
}

// place spells an address with its symbol, if it has one.
func (m *Machine) place(space mem.Space, address uint16) string {
	if name := m.symbols.NameAt(space, address, m.Peek); name != "" {
		return fmt.Sprintf("0x%04x <%s>", address, name)
	}
	return fmt.Sprintf("0x%04x", address)
}

// Fault is the CPU's fault, told with the program's symbols and the call that led to it.
type Fault struct {
	*cpu.Fault
	message string
}

func (f *Fault) Error() string { return f.message }

// Unwrap returns the CPU's fault.
func (f *Fault) Unwrap() error { return f.Fault }

func (m *Machine) explain(fault *cpu.Fault) error {
	message := fmt.Sprintf("%v at %s", fault.Cause, m.place(mem.Program, fault.PC))
	if frames := m.CPU.Frames(); len(frames) > 0 {
		how := ", called from "
		if frames[0].Interrupt {
			how = ", in an interrupt taken at "
		}
		message += how + m.place(mem.Program, frames[0].Site)
	}
	return &Fault{fault, message}
}
