package cpu

import (
	"github.com/c5xsim/c5xsim/cpu/isa"
	"github.com/c5xsim/c5xsim/mem"
)

// Sleep says what kind of wait the CPU is in, if any.
func (c *CPU) Sleep() Sleep {
	if c.Asleep == Awake && c.spins() {
		return Spinning
	}
	return c.Asleep
}

// CanWake reports whether a request from a source would end the wait.
func (c *CPU) CanWake(source Interrupt) bool {
	enabled := c.Reg[regIMR]&source.Flag() != 0
	return source == NMI || enabled && (c.Asleep != Awake || !c.INTM)
}

// Wait lets time pass after Run or Step has said Waiting. A branch to itself is executed a
// whole number of times, so it may end a little later than asked.
func (c *CPU) Wait(until uint64) {
	if until <= c.Cycles {
		return
	}
	waited := tally{address: c.PC - 1, cycles: until - c.Cycles}
	c.BufferCycles = 0
	if c.Asleep == Awake {
		const cycles, fetches = 4, 4 // those of B
		w := c.window(mem.Program, c.PC)
		if c.hasBufferedPort {
			c.setBufferCycles(busOf(w), fetches, 0, cycles)
		}
		each := uint64(cycles + fetches*c.waitsOf(w, mem.Program, c.PC, read))
		turns := (waited.cycles-1)/each + 1
		waited = tally{address: c.PC, cycles: turns * each, executions: turns, taken: turns}
	}
	waited.word = c.PeekThrough(c.Map, mem.Program, waited.address)
	c.Cycles += waited.cycles
	c.Instructions += waited.executions
	if c.counter != nil {
		waited.idle = waited.cycles
		c.counter.charge(c, waited)
	}
}

func (c *CPU) idle(depth Sleep) {
	c.recorder.refuse()
	c.Asleep = depth
}

// spins reports whether the next instruction is a branch to itself that changes nothing.
func (c *CPU) spins() bool {
	w := c.window(mem.Program, c.PC)
	if !w.HasCells() || c.PC == w.Last {
		return false
	}
	words := c.memory.Cells[w.Origin+int(c.PC):][:2]
	if words[1] != c.PC || words[0]&0xFFF0 != isa.B.Form().Bits {
		return false
	}
	next, named := isa.NextARP(words[0])
	settled := c.Late[0].Due == 0 && c.Delay|c.Hold == 0 && c.Wrote == dualAccess &&
		!c.Repeating && !c.Sampled && !c.StaleFetch && !c.AfterSlow
	return settled && (!named || c.ARP == next && c.ARB == next) && (!c.BRAF || c.BlockTo-c.PC > 1)
}
