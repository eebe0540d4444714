package cpu

import (
	"slices"

	"github.com/c5xsim/c5xsim/mem"
)

// stops is what a debugger has asked Run to stop for.
type stops struct {
	breakpoints bitset
	watches     []Watch
	hits        []Access
	registers   []watchedRegister
}

type watchedRegister struct {
	Register
	value uint32
}

// Watch is a range of addresses whose reads or writes stop a run.
type Watch struct {
	Space       mem.Space
	First, Last uint16
	Read, Write bool
}

func (w Watch) sees(use use) bool { return w.Read && use&read != 0 || w.Write && use&(write|age) != 0 }

// Access is one read or write of an operand. For a read, Old and Value are the same.
type Access struct {
	PC         uint16
	Space      mem.Space
	Address    uint16
	Write      bool
	Old, Value uint16
}

// SetBreakpoint sets or clears a breakpoint. It costs nothing until it is reached.
func (c *CPU) SetBreakpoint(address uint16, set bool) {
	if c.stops.breakpoints == nil {
		c.stops.breakpoints = newBitset(1 << 16)
	}
	if !set {
		c.stops.breakpoints.remove(int(address))
		return
	}
	c.stops.breakpoints.add(int(address))
	if c.cache.spot(address).traced {
		c.flush()
	}
}

// SetWatches replaces the watched ranges. They cost nothing until they are touched.
func (c *CPU) SetWatches(watches []Watch) {
	c.stops.watches = slices.Clone(watches)
	if slices.ContainsFunc(watches, func(w Watch) bool { return !slices.Contains(c.cache.watches, w) }) {
		c.flush()
		c.cache.watches = slices.Clone(watches)
	}
}

// WatchRegisters makes a run stop when one of some registers changes. The CPU then steps.
func (c *CPU) WatchRegisters(registers []Register) {
	c.stops.registers = nil
	for _, register := range registers {
		c.stops.registers = append(c.stops.registers, watchedRegister{Register: register})
	}
}

// Hits returns the watched accesses that ended the last Run or Step.
func (c *CPU) Hits() []Access { return c.stops.hits }

// LastPC is the address of the instruction that Step, or a Run that ended at a watchpoint or a
// fault, executed last.
func (c *CPU) LastPC() uint16 { return c.now.PC }

// noteRegisters reports whether a watched register has changed since it was last called.
func (c *CPU) noteRegisters() (changed bool) {
	for i := range c.stops.registers {
		watched := &c.stops.registers[i]
		value := c.Get(watched.Register)
		changed = changed || value != watched.value
		watched.value = value
	}
	return changed
}

func (c *CPU) reportsAccesses() bool { return c.stops.watches != nil || c.observer != nil }

func (c *CPU) noteAccess(space mem.Space, address uint16, use use, before, value uint16) {
	if c.reportsAccesses() {
		c.showAccess(space, address, use, before, value)
	}
}

func (c *CPU) showAccess(space mem.Space, address uint16, used use, before, value uint16) {
	for _, part := range [...]use{read, write} {
		if used&part == 0 {
			continue
		}
		access := Access{c.now.PC, space, address, part == write, before, before}
		if access.Write {
			access.Value = value
		}
		if c.observer != nil {
			c.now.Accesses = append(c.now.Accesses, access)
		}
		if slices.ContainsFunc(c.stops.watches, func(w Watch) bool {
			return w.Space == space && w.First <= address && address <= w.Last && w.sees(part)
		}) {
			c.recorder.refuse()
			c.stops.hits = append(c.stops.hits, access)
			c.stopFor(Watchpoint)
		}
	}
}
