package cpu

import (
	"math"

	"github.com/c5xsim/c5xsim/mem"
)

// On the LC56, C57S and LC57, two SARAM blocks have a second master: the autobuffering unit (ABU)
// of the buffered serial port shares the first, and the host port can take over the second.

const bufferBus = saramBus

// setBufferCycles records how many of an instruction's cycles accessed the ABU's block.
func (c *CPU) setBufferCycles(codeBus bus, fetchCount, operandCount int, cycles uint64) {
	if codeBus == bufferBus {
		operandCount += fetchCount
	}
	c.BufferCycles = uint16(min(uint64(operandCount), cycles, math.MaxUint16))
}

// YieldBuffer gives the ABU its block at a cycle, and stalls the CPU for one cycle if it was
// accessing that block too [9-63]. The board calls it after the instruction that spans the cycle,
// or during a later repetition of it. Accesses are taken to fill an instruction's last cycles.
func (c *CPU) YieldBuffer(cycle uint64) {
	if in := &c.now; in.elapsed != 0 {
		if c.clock()-cycle < uint64(in.bufferAccesses/int(in.done)) {
			in.waits++
		}
		return
	}
	if c.Cycles-cycle < uint64(c.BufferCycles) {
		c.Cycles++
		c.BufferCycles = max(c.BufferCycles, c.BufferCycles+1)
		if c.counter != nil {
			c.counter.charge(c, tally{address: c.PC, cycles: 1})
		}
	}
}

// SetHostOnly selects whether the host port's block is closed to the CPU [9-102]. A trace cannot
// change its Context through a device, so the instruction that calls this is never recorded.
func (c *CPU) SetHostOnly(hostOnly bool) {
	c.recorder.refuse()
	c.HostOnly = hostOnly
}

// withHostMode gives the map that the program's accesses use. A debugger still sees the block.
func (c *CPU) withHostMode(bits mem.Map) mem.Map { return bits | mapBit(c.HostOnly, mem.HostOnly) }
