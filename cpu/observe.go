package cpu

import "github.com/c5xsim/c5xsim/cpu/isa"

// Step describes an instruction that has been executed, or the entry of an interrupt. It is
// valid only during the call that it is passed to.
type Step struct {
	PC, Word, Second uint16
	Form             *isa.Form // nil for the entry of an interrupt
	Interrupt        Interrupt
	Start, Cycles    uint64
	Repetitions      int
	Taken            bool // a conditional instruction's conditions held, or it always leaves
	Direct           bool // it has a direct operand
	Operand          uint16
	Accesses         []Access // kept only for Observe
}

type observers struct {
	observer func(*Step)
	auditor  Auditor
	counter  *counter
	// readsUnwritten holds the instructions that have been reported for it, and need no more fences.
	readsUnwritten bitset
}

// SuspendObservers stops or resumes observing, auditing and counting, as a replay needs.
func (c *CPU) SuspendObservers(suspend bool) {
	from, to := &c.suspended, &c.observers
	if suspend {
		from, to = to, from
	}
	if from.observer == nil && from.auditor == nil && from.counter == nil {
		return
	}
	c.flush()
	*to, *from = *from, observers{}
	c.resumeObservers()
}

// resumeObservers is for a state that the observers did not see come about.
func (c *CPU) resumeObservers() {
	if c.auditor != nil {
		c.Audit(c.auditor)
	}
	c.CallPath = outermost
	c.followCalls()
}

// Observe has a function called after every instruction, or, given nil, no longer. The CPU
// then steps, which is many times slower than running.
func (c *CPU) Observe(observer func(*Step)) { c.observer = observer }

func (c *CPU) observe() {
	in := &c.now
	if c.counter != nil {
		spent := tally{address: in.PC, word: in.Word, cycles: in.Cycles, executions: uint64(in.Repetitions), taken: uint64(bit(in.Taken))}
		if in.Form == nil { // an entry is charged to the handler
			c.followCalls()
			spent = tally{address: c.PC, cycles: in.Cycles}
		}
		c.counter.charge(c, spent)
		c.followCalls()
	}
	if c.auditor != nil && in.Form != nil {
		c.auditor.Inspect(&in.Step)
	}
	if c.observer != nil {
		c.observer(&in.Step)
	}
}
