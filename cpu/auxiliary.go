package cpu

import (
	"math/bits"

	"github.com/c5xsim/c5xsim/cpu/isa"
)

const minusOne = 0xFFFF

func (c *CPU) currentAR() uint8 { return regAR0 + c.ARP }

// stepOp decodes the step of the current AR. Its kind is kindNothing if there is none.
func (c *CPU) stepOp(step isa.Step) op {
	switch step {
	case isa.StepUp:
		return c.stepping(kindStep, 1)
	case isa.StepDown:
		return c.stepping(kindStep, minusOne)
	case isa.StepUpIndexed:
		return c.stepping(kindStepIndexed, 1)
	case isa.StepDownIndexed:
		return c.stepping(kindStepIndexed, minusOne)
	case isa.StepUpReversed:
		return c.stepping(kindStepReversed, 1)
	case isa.StepDownReversed:
		return c.stepping(kindStepReversed, minusOne)
	}
	return op{kind: kindNothing}
}

// stepping makes an op that steps the current AR, through a circular buffer if CBCR gives it one.
func (c *CPU) stepping(k kind, amount uint16) op {
	o := op{kind: k, ar: c.currentAR(), step: amount, ring: ringOf(c.CBCR, c.ARP)}
	if c.Late[0].Due != 0 {
		c.auditStep(&o)
	}
	switch {
	case o.ring == 0:
	case k == kindStep:
		o.kind = kindStepRing
	case k == kindStepIndexed:
		o.kind = kindStepIndexedRing
	default:
		o.kind = kindStepReversedRing
	}
	return o
}

// ringOf returns the CBSR of the circular buffer that CBCR gives an AR, or 0.
func ringOf(cbcr, ar uint8) uint8 {
	switch enabled := 8 | ar; enabled {
	case cbcr & 15:
		return regCBSR1
	case cbcr >> 4:
		return regCBSR2
	}
	return 0
}

func (c *CPU) applyStep(step op) {
	if step.kind != kindNothing {
		c.do(step)
		c.followAR0(step.ar)
	}
}

// followAR0 keeps INDX and ARCR equal to AR0 while NDX = 0, as a C2x program expects [4-8].
func (c *CPU) followAR0(changed uint8) {
	if changed == regAR0 && !c.NDX {
		c.do(op{kind: kindCopyIndex})
	}
}

func (c *CPU) takeNextARP() {
	if next, named := isa.NextARP(c.now.Word); named {
		c.ARB, c.ARP = c.ARP, next
	}
}

// modifyAR does what an indirect operand does after its access.
func (c *CPU) modifyAR() {
	if isa.IsIndirect(c.now.Word) {
		c.applyStep(c.stepOp(isa.StepOf(c.now.Word)))
		c.takeNextARP()
	}
}

// loadAR is LAR from memory. Loading the current AR overrides its step [6-124].
func (c *CPU) loadAR(register uint8) {
	at := c.memoryOperand()
	c.operate(op{kind: kindLoadRegister, reg: register}, at, read)
	if at.via == register {
		c.takeNextARP()
	} else {
		c.modifyAR()
	}
	c.finishLoadAR(register)
}

func (c *CPU) loadARConstant(register uint8, value uint16) {
	c.onConstant(op{kind: kindLoadRegister, reg: register}, value)
	c.finishLoadAR(register)
}

// finishLoadAR replaces any pending store to the registers that LAR loads. For INDX and ARCR
// that was measured on a C51.
func (c *CPU) finishLoadAR(register uint8) {
	c.cancelLate(register)
	if register == regAR0 && !c.NDX {
		c.cancelLate(regINDX)
		c.cancelLate(regARCR)
	}
	c.followAR0(register)
}

// storeAR is SAR, which stores the current AR before its step [6-227].
func (c *CPU) storeAR() {
	c.auditUse(c.now.reg)
	c.onMemory(op{kind: kindStoreRegister, reg: c.now.reg}, write)
}

// comparing makes the op of CMPR, whose k has a bit for each of below, equal and above.
func (c *CPU) comparing(mode uint16) op {
	c.auditUse(c.currentAR())
	c.auditUse(regARCR)
	return op{kind: kindCompareAR, reg: c.currentAR(), k: [4]uint16{0b010, 0b001, 0b100, 0b101}[mode&3]}
}

func (c *CPU) compareAR(o *op) {
	order := bit(c.file()[o.reg] >= c.Reg[regARCR]) + bit(c.file()[o.reg] > c.Reg[regARCR])
	c.TC = uint8(o.k>>(order&3)) & 1
}

func (c *CPU) loadRegister(o *op, m *uint16) { c.file()[o.reg] = *m }

func (c *CPU) storeRegister(o *op, m *uint16) { *m = c.file()[o.reg] }

func (c *CPU) copyIndex(_ *op) { c.Reg[regINDX], c.Reg[regARCR] = c.Reg[regAR0], c.Reg[regAR0] }

func (c *CPU) nothing(_ *op) {}

func (c *CPU) indexed(o *op) uint16 { return c.file()[o.ar] + c.Reg[regINDX]*o.step }

// reversed adds or subtracts INDX with the carry running from high bits to low.
func (c *CPU) reversed(o *op) uint16 {
	return mirror(mirror(c.file()[o.ar]) + mirror(c.Reg[regINDX])*o.step)
}

// mirror is bits.Reverse16, which the compiler would not inline into the run loop.
func mirror(word uint16) uint16 {
	return uint16(bits.Reverse8(uint8(word)))<<8 | uint16(bits.Reverse8(uint8(word>>8)))
}

// stepRound wraps an AR that equals CBER, whichever way and however far it is stepped [5-21].
func (c *CPU) stepRound(o *op, stepped uint16) {
	if start := c.file()[o.ring]; c.file()[o.ar] == c.file()[int(o.ring)+1] {
		stepped = start
	}
	c.file()[o.ar] = stepped
}

func (c *CPU) step(o *op) { c.file()[o.ar] += o.step }

func (c *CPU) stepIndexed(o *op) { c.file()[o.ar] = c.indexed(o) }

func (c *CPU) stepReversed(o *op) { c.file()[o.ar] = c.reversed(o) }

func (c *CPU) stepRing(o *op) { c.stepRound(o, c.file()[o.ar]+o.step) }

func (c *CPU) stepIndexedRing(o *op) { c.stepRound(o, c.indexed(o)) }

func (c *CPU) stepReversedRing(o *op) { c.stepRound(o, c.reversed(o)) }
