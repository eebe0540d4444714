package cpu

import "github.com/c5xsim/c5xsim/cpu/isa"

// frameMove says what a transfer of control does to the call stack.
type frameMove uint8

const (
	staying frameMove = iota
	calling
	returning
)

const delayWords = 2

// jump leaves for an address, now or after the delay words.
func (c *CPU) jump(target uint16, how frameMove) {
	in := &c.now
	in.Taken, in.jumped = true, true
	if in.Form.Is(isa.Delayed) {
		c.Target, c.Delay, c.Link = target, delayWords, how
	} else {
		in.next, c.Target, c.Delay, c.Link = target, 0, 0, staying
	}
}

// transfer completes a branch or call whose outcome is known.
func (c *CPU) transfer(taken bool, target uint16) {
	in := &c.now
	switch {
	case !taken && in.Form.Is(isa.Delayed):
		c.Hold = delayWords
	case !taken:
	case in.Form.Is(isa.Calls):
		c.pushCall(target, c.returnAddress(), false)
		c.jump(target, calling)
	default:
		c.jump(target, staying)
	}
}

// returnAddress is what a call pushes: past its delay words, or PASR if they end a block that
// goes round again.
func (c *CPU) returnAddress() uint16 {
	in := &c.now
	if !in.Form.Is(isa.Delayed) {
		return in.next
	}
	if c.BRAF && c.BlockTo-in.next < delayWords {
		c.recorder.refuse()
		if c.Reg[regBRCR] != 0 {
			return c.BlockFrom
		}
	}
	return in.next + delayWords
}

// finishDelayEarly is for a transfer of control that fills the last delay slot. PC already holds
// the delayed branch's target, so a call there returns to that target; modem firmware relies on it.
func (c *CPU) finishDelayEarly() {
	c.now.next, c.Target, c.Delay, c.Link = c.Target, 0, 0, staying
}

// branch is B, CALL and their delayed forms.
func (c *CPU) branch() {
	c.modifyAR()
	c.transfer(true, c.now.Second)
}

// branchOnAR is BANZ and BANZD.
func (c *CPU) branchOnAR() {
	c.auditUse(c.currentAR())
	taken := !c.test(op{kind: kindRegisterIs, reg: c.currentAR()})
	c.modifyAR()
	c.transfer(taken, c.now.Second)
}

// branchIf is BCND, CC and their delayed forms.
func (c *CPU) branchIf() {
	taken := c.conditionsHold()
	c.consumeOverflow()
	c.transfer(taken, c.now.Second)
}

// branchToACC is BACC, CALA and their delayed forms. Compiled code returns with BACC.
func (c *CPU) branchToACC() {
	target := uint16(c.ACC)
	c.test(op{kind: kindAccTargets, k: target})
	if c.now.Form.Is(isa.Calls) {
		c.transfer(true, target)
	} else {
		c.jump(target, c.unwindTo(target))
	}
}

func (c *CPU) returnAlways() {
	target := c.top()
	c.test(op{kind: kindStackTargets, k: target})
	c.jump(target, c.unwindTo(target))
	c.do(op{kind: kindDrop})
	c.auditStack(-1)
}

func (c *CPU) returnIf() {
	if c.conditionsHold() {
		c.returnAlways()
	} else {
		c.transfer(false, 0)
	}
	c.consumeOverflow()
}

func (c *CPU) registerIs(o *op) bool { return c.file()[o.reg] == o.k }

func (c *CPU) accTargets(o *op) bool { return uint16(c.ACC) == o.k }

func (c *CPU) stackTargets(o *op) bool { return c.top() == o.k }

// repeatBlock is RPTB.
func (c *CPU) repeatBlock() {
	c.do(op{kind: kindOpenBlock, step: c.now.next, k: c.now.Second})
	c.setBRAF(true)
}

func (c *CPU) openBlock(o *op) { c.Reg[regPASR], c.Reg[regPAER] = o.step, o.k }

// endPass counts one pass of the repeat block and reports whether another follows.
func (c *CPU) endPass() bool {
	again := !c.test(op{kind: kindRegisterIs, reg: regBRCR})
	c.do(op{kind: kindStep, ar: regBRCR, step: minusOne})
	if !again {
		c.setBRAF(false)
	} else if !c.BRAF {
		c.recorder.refuse() // PASR is not in the Context
	}
	return again
}

// endPassEarly is for a block that ends in a transfer of control. The jump back is decided as
// the last word is fetched, so a call there returns to the top [example 4-10].
func (c *CPU) endPassEarly() {
	c.recorder.refuse()
	c.now.endsBlock = false
	if c.endPass() {
		c.now.next = c.BlockFrom
	}
}
