package cpu

import (
	"unsafe"

	"github.com/c5xsim/c5xsim/cpu/isa"
	"github.com/c5xsim/c5xsim/mem"
)

// memoryOperand forms the address of the instruction's direct or indirect operand.
func (c *CPU) memoryOperand() operand {
	at := operand{mem.Data, c.DP<<7 | c.now.Word&isa.DirectMask, direct}
	if isa.IsIndirect(c.now.Word) {
		at.via = c.currentAR()
		at.address = c.Reg[at.via&31]
		c.auditUse(at.via)
	}
	if c.now.Form.Is(isa.PageZero) {
		at.address &= isa.DirectMask
		if at.via != direct {
			c.recorder.refuse()
		}
	}
	c.now.Operand, c.now.Direct = at.address, at.via == direct
	return at
}

// long is the second word as an address, which advances under RPT.
func (c *CPU) long(space mem.Space) operand {
	return operand{space, c.now.Second + c.now.done, direct}
}

// block is BMAR as an address, which advances under RPT without changing BMAR.
func (c *CPU) block(space mem.Space) operand {
	c.auditUse(regBMAR)
	if c.now.done == 0 {
		c.now.base = c.Reg[regBMAR]
	}
	return operand{space, c.now.base + c.now.done, regBMAR}
}

// table is the low half of ACC as a program address.
func (c *CPU) table() operand {
	c.do(op{kind: kindAimAtTable})
	return operand{mem.Program, c.Reg[regTable] + c.now.done, regTable}
}

// onRegisters is the whole of a repeatable instruction that has no operand.
func (c *CPU) onRegisters(o op) {
	if !c.now.startsRepeat() || !c.repeatAtOnce(repeat{op: o, shape: onRegisters}, operand{}) {
		c.do(o)
	}
}

// onMemory is the whole of an instruction that acts on its direct or indirect operand.
func (c *CPU) onMemory(o op, use use) {
	if !c.now.startsRepeat() || !c.repeatAtOnce(repeat{op: o, use: use, shape: onMemory}, operand{}) {
		c.operate(o, c.memoryOperand(), use)
		c.modifyAR()
	}
}

// fromSecond is onMemory for an op that needs the word at a second address in the latch.
func (c *CPU) fromSecond(second operand, o op, use use) {
	if !c.now.startsRepeat() || !c.repeatAtOnce(repeat{op: o, use: use, shape: fromSecond}, second) {
		c.operate(op{kind: kindLoadLatch}, second, read)
		c.operate(o, c.memoryOperand(), use)
		c.modifyAR()
	}
}

// moveIn copies the word at a second address to the direct or indirect operand.
func (c *CPU) moveIn(second operand) {
	if c.recorder.active && second.space == mem.IO && c.now.left == 0 {
		// A port cannot be read twice, so a run checks the destination first.
		at := c.memoryOperand()
		if w := c.window(at.space, at.address); w.HasCells() && at.via != direct {
			c.recordAccess(op{kind: kindTouch}, at, write, w)
			c.recorder.checked = true
		}
	}
	c.fromSecond(second, op{kind: kindStoreLatch}, write)
}

func (c *CPU) touch(_ *op, m *uint16) { _ = m }

// moveOut copies the direct or indirect operand to a second address.
func (c *CPU) moveOut(second operand) {
	if !c.now.startsRepeat() || !c.repeatAtOnce(repeat{use: read, shape: toSecond}, second) {
		c.operate(op{kind: kindLoadLatch}, c.memoryOperand(), read)
		c.operate(op{kind: kindStoreLatch}, second, write)
		c.modifyAR()
	}
}

// withoutMove is what an op with a data move does where the move has no effect.
func withoutMove(k kind) kind {
	switch k {
	case kindLoadTAddMove:
		return kindLoadTAdd
	case kindTapMove:
		return kindTap
	}
	return kindLoadLatch
}

func (c *CPU) aimAtTable(_ *op) { c.Reg[regTable] = uint16(c.ACC) }

func (c *CPU) loadLatch(_ *op, m *uint16) { c.latch = *m }

func (c *CPU) storeLatch(_ *op, m *uint16) { *m = c.latch }

// moveUp is the data move. It is only performed where the next cell is the next address.
func (c *CPU) moveUp(_ *op, m *uint16) { *cellAfter(m, 1) = *m }

func cellAfter(cell *uint16, words uint32) *uint16 {
	return (*uint16)(unsafe.Add(unsafe.Pointer(cell), 2*uintptr(words)))
}
