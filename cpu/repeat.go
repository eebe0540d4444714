package cpu

import (
	"github.com/c5xsim/c5xsim/cpu/isa"
	"github.com/c5xsim/c5xsim/mem"
)

// repeating makes the op of RPT and RPTZ.
func (c *CPU) repeating() op {
	c.Repeating = true
	return op{kind: kindLoadRegister, reg: regRPTC}
}

// beginRepeat starts the instruction after RPT. One that leaves or repeats can only run once.
func (c *CPU) beginRepeat() {
	in, count := &c.now, c.Reg[regRPTC]
	c.Repeating = false
	c.test(op{kind: kindCountTargets, k: count})
	if !in.Form.Is(isa.Transfers|isa.Repeats) && in.Form.Op != isa.XC {
		in.left, in.Repetitions = count, int(count)+1
	} else if count != 0 {
		c.recorder.refuse()
		c.Reg[regRPTC] = 0
	}
}

func (c *CPU) countTargets(o *op) bool { return c.Reg[regRPTC] == o.k }

// nextRepetition is for a repeat that is performed word by word.
func (c *CPU) nextRepetition() {
	in := &c.now
	c.recorder.refuse()
	in.done++
	in.left--
	c.Reg[regRPTC] = in.left
	in.elapsed = uint64(int(in.done)*int(in.price().each) + in.waits)
}

// doNothing is NOP, whose repetitions only let time pass.
func (c *CPU) doNothing() { c.now.left = 0 }

// shape says which operands a repeated instruction has.
type shape uint8

const (
	onRegisters shape = iota
	onMemory
	fromSecond // the second operand is read into the latch
	toSecond   // the direct or indirect operand is copied to the second
)

// repeat is a whole repeated instruction whose operands stay among plain cells.
type repeat struct {
	op    op
	use   use
	shape shape
	count int

	step           op // of the current AR
	memory, second reach
	memoryVia      uint8
	secondVia      uint8
}

// onlyModifyAR is MAR.
func (c *CPU) onlyModifyAR() {
	if c.now.startsRepeat() && isa.IsIndirect(c.now.Word) && c.stepsAlike() &&
		c.repeatAtOnce(repeat{op: c.stepOp(isa.StepOf(c.now.Word)), shape: onRegisters}, operand{}) {
		c.takeNextARP()
	} else {
		c.modifyAR()
	}
}

// stepsAlike reports whether every repetition steps the same AR, and nothing else.
func (c *CPU) stepsAlike() bool {
	next, named := isa.NextARP(c.now.Word)
	return (!named || next == c.ARP) && (c.NDX || c.ARP != 0 || isa.StepOf(c.now.Word) == isa.StepNone)
}

// repeatAtOnce performs all the repetitions of the current instruction, or none.
func (c *CPU) repeatAtOnce(r repeat, second operand) bool {
	in := &c.now
	r.count = in.Repetitions
	if c.Late[0].Due != 0 || c.observer != nil {
		return false
	}
	waits, buses := [2]int{}, [2]bus{}
	uses := [2]use{r.use, read}
	if r.shape != onRegisters {
		if in.Form.Is(isa.PageZero) || isa.IsIndirect(in.Word) && !c.stepsAlike() || !repeatsAlike(r.op.kind) {
			return false
		}
		operands, reaches := []operand{c.memoryOperand(), second}, [2]*reach{&r.memory, &r.second}
		r.memoryVia, r.secondVia, r.step = operands[0].via, second.via, op{kind: kindNothing}
		if r.memoryVia != direct {
			r.step = c.stepOp(isa.StepOf(in.Word))
		}
		switch r.shape {
		case onMemory:
			operands = operands[:1]
		case toSecond:
			uses[1] = write
		}
		for i, at := range operands {
			w := c.window(at.space, at.address)
			buses[i], waits[i] = busOf(w), c.waitsOf(w, at.space, at.address, uses[i])
			if !c.prepareOperand(&r, reaches[i], at, uses[i], w) {
				return false
			}
		}
	}
	if !c.performRepeat(&r) {
		return false
	}
	for _, i := range [...][]int{onMemory: {0}, fromSecond: {1, 0}, toSecond: {0, 1}}[r.shape] {
		in.touch(buses[i], uses[i], waits[i], r.count)
	}
	if r.shape != onRegisters && r.memoryVia != direct {
		c.takeNextARP()
	}
	in.left = 0
	if c.recorder.active {
		c.recordRepeat(r, uses)
	}
	return true
}

// repeatsAlike is false for ops that see the AR which they step, or the ARB that they change.
func repeatsAlike(k kind) bool { return k != kindStoreRegister && k != kindStoreST1 }

func (c *CPU) prepareOperand(r *repeat, to *reach, at operand, use use, w *mem.Window) (plain bool) {
	if !w.HasCells() || w.Global || w.ReadOnly && use != read || at.space == mem.IO {
		return false
	}
	if use&age != 0 && !isOnChipRAM(w) {
		r.op.kind, use = withoutMove(r.op.kind), read
	}
	*to, plain = c.reachOf(at, use, w)
	return plain
}

// repeatOnRegisters performs an op some number of times.
func (c *CPU) repeatOnRegisters(o op, count int) {
	r := repeat{op: o, shape: onRegisters, count: count}
	c.performRepeat(&r)
	if c.recorder.active {
		c.recordRepeat(r, [2]use{read, read})
	}
}

func (c *CPU) recordRepeat(r repeat, uses [2]use) {
	c.recorder.keep(&op{kind: kindRepeat, exit: &link{repeat: &r}})
	if r.shape != onRegisters && uses[0] != read {
		c.cache.keepWriter(&r.memory)
	}
	if uses[1] != read {
		c.cache.keepWriter(&r.second)
	}
}
