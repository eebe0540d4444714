package cpu

import (
	"github.com/c5xsim/c5xsim/cpu/isa"
	"github.com/c5xsim/c5xsim/mem"
)

// Bits of the status registers [4-7 to 4-13].
const (
	pageMask = 0x01FF
	st0Modes = 0xE9FF // ARP, OVM and DP
	st1Modes = 0xF413 // ARB, CNF, SXM, XF and PM
	st0Ones  = 0x0400
	st1Ones  = 0x01AC
	st0INTM  = 0x0200
	st1CNF   = 0x1000
	st1XF    = 0x0010
	pmstIPTR = 0xF800
	pmstAVIS = 0x0080
)

func bitAt(set bool, position int) uint16 { return uint16(bit(set)) << position }

func has(word uint16, position int) bool { return word>>position&1 != 0 }

func mapBit(set bool, which mem.Map) mem.Map { return mem.Map(bit(set)) * which }

// The flags of ST0 and ST1 change with the data; the rest of each is part of the Context.
func (c *CPU) st0() uint16 { return c.modesOfST0() | c.flagsOfST0() }

func (c *CPU) st1() uint16 { return c.modesOfST1() | c.flagsOfST1() }

func (c *CPU) modesOfST0() uint16 {
	return uint16(c.ARP)<<13 | bitAt(c.OVM, 11) | st0Ones | bitAt(c.INTM, 9) | c.DP
}

func (c *CPU) modesOfST1() uint16 {
	return uint16(c.ARB)<<13 | bitAt(c.Selected&mem.CNF != 0, 12) | bitAt(c.SXM, 10) | uint16(c.PM) | st1Ones
}

func (c *CPU) flagsOfST0() uint16 { return uint16(c.Overflow>>31) << 12 }

func (c *CPU) flagsOfST1() uint16 {
	return uint16(c.TC)<<11 | uint16(c.Carry)<<9 | bitAt(c.HM, 6) | bitAt(c.XF, 4)
}

// setST0 leaves INTM alone, as LST and the return from an interrupt do.
func (c *CPU) setST0(word uint16) {
	c.ARP, c.OVM, c.DP = uint8(word>>13), has(word, 11), word&pageMask
	c.latch = word
	c.do(op{kind: kindLoadFlagsOfST0})
}

// setST1 selects a map but leaves it to the caller to put it in force.
func (c *CPU) setST1(word uint16) {
	c.ARB, c.PM, c.SXM = uint8(word>>13), uint8(word&3), has(word, 10)
	c.selectCNF(word&st1CNF != 0)
	c.latch = word
	c.do(op{kind: kindLoadFlagsOfST1})
	c.driveXF(word&st1XF != 0)
}

func (c *CPU) loadFlagsOfST0(_ *op) { c.Overflow = uint32(c.latch) >> 12 << 31 }

func (c *CPU) loadFlagsOfST1(_ *op) {
	c.TC, c.Carry, c.HM = bit(has(c.latch, 11)), bit(has(c.latch, 9)), has(c.latch, 6)
}

func (c *CPU) storeST0(o *op, m *uint16) { *m = o.k | c.flagsOfST0() }

func (c *CPU) storeST1(o *op, m *uint16) { *m = o.k | c.flagsOfST1() }

func (c *CPU) selectCNF(set bool) { c.Selected = c.Selected&^mem.CNF | mapBit(set, mem.CNF) }

// setXF is SETC XF or CLRC XF.
func (c *CPU) setXF(high bool) {
	c.test(op{kind: kindXfIsHigh})
	c.driveXF(high)
}

func (c *CPU) xfIsHigh(_ *op) bool { return c.XF }

func (c *CPU) driveXF(high bool) {
	if c.XF != high {
		c.recorder.refuse()
		c.XF = high
		c.board.SetXF(high, c.clock())
	}
}

func (c *CPU) pmst() uint16 {
	return c.Vectors | bitAt(c.Selected&mem.OVLY != 0, 5) | bitAt(c.Selected&mem.RAM != 0, 4) |
		bitAt(c.Selected&mem.MPMC != 0, 3) | bitAt(c.NDX, 2) | bitAt(c.TRM, 1) | bitAt(c.BRAF, 0)
}

// setPMST selects a map but leaves it to the caller to put it in force.
func (c *CPU) setPMST(word uint16) {
	c.Vectors = word & (pmstIPTR | pmstAVIS)
	c.Selected = c.Selected&mem.CNF |
		mapBit(has(word, 5), mem.OVLY) | mapBit(has(word, 4), mem.RAM) | mapBit(has(word, 3), mem.MPMC)
	c.NDX, c.TRM = has(word, 2), has(word, 1)
	c.setBRAF(has(word, 0))
}

func (c *CPU) setBRAF(active bool) {
	c.BRAF, c.BlockFrom, c.BlockTo = active, 0, 0
	if active {
		c.BlockFrom, c.BlockTo = c.Reg[regPASR], c.Reg[regPAER]
	}
}

// setCNF is SETC CNF or CLRC CNF.
func (c *CPU) setCNF(set bool) {
	c.selectCNF(set)
	c.writeLate(regMap, uint16(c.Selected))
}

// setINTM is SETC INTM or CLRC INTM. The next instruction runs before any interrupt [4-43].
func (c *CPU) setINTM(set bool) {
	if !set && c.INTM && c.test(op{kind: kindInterruptWaits}) {
		c.recorder.refuse()
	}
	c.INTM, c.Hold = set, max(c.Hold, 1)
}

func (c *CPU) loadPage() {
	c.readModes(pageMask)
	c.modifyAR()
	c.DP = c.latch & pageMask
}

// loadStatus is LST, which ignores a next ARP.
func (c *CPU) loadStatus(register int) {
	if register == 1 {
		c.test(op{kind: kindXfIsHigh})
	}
	c.readModes([2]uint16{st0Modes, st1Modes}[register])
	if isa.IsIndirect(c.now.Word) {
		c.applyStep(c.stepOp(isa.StepOf(c.now.Word)))
	}
	if register == 0 {
		c.setST0(c.latch)
		return
	}
	c.setST1(c.latch)
	c.ARP = c.ARB
	c.writeLate(regMap, uint16(c.Selected))
}

// readModes reads into the latch an operand of which some bits will be part of the Context.
func (c *CPU) readModes(bits uint16) {
	c.operate(op{kind: kindLoadLatch}, c.memoryOperand(), read)
	c.test(op{kind: kindLatchTargets, step: bits, k: c.latch & bits})
}

func (c *CPU) latchTargets(o *op) bool { return c.latch&o.step == o.k }

// storeStatus is SST, whose direct address is on page 0.
func (c *CPU) storeStatus(o op) {
	page := c.DP
	c.DP = 0
	c.onMemory(o, write)
	c.DP = page
}

func (c *CPU) setCarry(o *op) { c.Carry = uint8(o.k) }

func (c *CPU) setTC(o *op) { c.TC = uint8(o.k) }

func (c *CPU) setHM(o *op) { c.HM = o.k != 0 }
