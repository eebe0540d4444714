package cpu

import (
	"math/bits"

	"github.com/c5xsim/c5xsim/cpu/isa"
)

// rightShift makes an op that fills from the sign if SXM is set.
func (c *CPU) rightShift(k kind, count uint16) op {
	return op{kind: k, k: count, saturate: uint32(bit(c.SXM)) << 31}
}

// rotation makes an op that fills from C.
func rotation(k kind) op { return op{kind: k, k: 1} }

// shiftedRight fills from the sign if the op's saturate is the sign bit.
func (o *op) shiftedRight(acc uint32, count uint16) uint32 {
	return uint32((int64(acc^o.saturate) - int64(o.saturate)) >> (count & 31))
}

// fill is the bit that enters from the left: the sign, C or 0.
func (c *CPU) fill(o *op) uint32 { return c.ACC&o.saturate | uint32(c.Carry&uint8(o.k))<<31 }

func (c *CPU) shiftLeft(o *op) {
	c.ACC, c.Carry = c.ACC<<1|uint32(c.Carry&uint8(o.k)), uint8(c.ACC>>31)
}

func (c *CPU) shiftRight(o *op) { c.ACC, c.Carry = c.ACC>>1|c.fill(o), uint8(c.ACC&1) }

func (c *CPU) shiftBothLeft(o *op) {
	c.ACC, c.ACCB, c.Carry = c.ACC<<1|c.ACCB>>31, c.ACCB<<1|uint32(c.Carry&uint8(o.k)), uint8(c.ACC>>31)
}

func (c *CPU) shiftBothRight(o *op) {
	c.ACC, c.ACCB, c.Carry = c.ACC>>1|c.fill(o), c.ACCB>>1|c.ACC<<31, uint8(c.ACCB&1)
}

func (c *CPU) barrelShift(o *op) { c.ACC = o.shiftedRight(c.ACC, o.k) }

// barrelShiftByTREG is SATH or SATL: k selects their bits of TREG1.
func (c *CPU) barrelShiftByTREG(o *op) { c.ACC = o.shiftedRight(c.ACC, c.Reg[regTREG1]&o.k) }

func (c *CPU) double(_ *op) { c.ACC, c.TC = c.ACC<<1, 0 }

func (c *CPU) exchangeRegister(o *op, m *uint16) { c.file()[o.reg], *m = *m, c.file()[o.reg] }

// spareSignBits is how many times, up to step, NORM would shift.
func (c *CPU) spareSignBits(o *op) uint16 {
	return min(o.step, uint16(31-bits.Len32(c.ACC^uint32(int32(c.ACC)>>31)))) * uint16(bit(c.ACC != 0))
}

func (c *CPU) normTargets(o *op) bool { return c.spareSignBits(o) == o.k }

// normalise is NORM.
func (c *CPU) normalise() {
	in, tries := &c.now, 1
	if in.startsRepeat() && c.stepsAlike() && c.Late[0].Due == 0 && c.observer == nil {
		tries, in.left = in.Repetitions, 0
	}
	guard := op{kind: kindNormTargets, step: uint16(min(tries, 32))}
	guard.k = c.spareSignBits(&guard)
	c.test(guard)
	shifts := int(guard.k)
	if shifts > 1 {
		c.repeatOnRegisters(op{kind: kindDouble}, shifts-1)
		c.repeatOnRegisters(c.stepOp(isa.StepOf(in.Word)), shifts-1)
	}
	if shifts > 0 {
		c.do(op{kind: kindDouble})
		c.stepLate(isa.StepOf(in.Word))
	}
	if shifts < tries {
		c.do(op{kind: kindSetTC, k: 1})
		c.age(uint8(min(tries-max(shifts, 1), longestDelay)))
	}
	c.takeNextARP()
}

// stepLate steps the current AR two phases later than other instructions do [6-181].
func (c *CPU) stepLate(step isa.Step) {
	if step == isa.StepNone {
		return
	}
	ar := c.currentAR()
	c.landRegister(ar)
	staged := c.stage(ar)
	c.move(staged, &c.Reg[ar], 0xFFFF)
	c.applyStep(c.stepOp(step))
	c.performOn(op{kind: kindExchangeRegister, reg: ar}, staged, staged)
}

func (c *CPU) rightShiftByTREG(bits uint16) op {
	c.spillT()
	c.auditUse(regTREG1)
	return c.rightShift(kindBarrelShiftByTREG, bits)
}
