package cpu

// Stop says why Run or Step returned.
type Stop uint8

// The reasons, the more urgent later.
const (
	Reached    Stop = iota // the deadline, or for Step the next instruction
	Waiting                // in IDLE or a branch to itself, with nothing to serve; see Wait
	Breakpoint             // before the instruction there; use Step to get past it
	Entered                // a hardware interrupt, if CatchInterrupts is set
	Watchpoint             // after the instruction; see Hits
	Faulted                // see Fault
)

func (c *CPU) stopFor(reason Stop) { c.stop = max(c.stop, reason) }

// Run executes up to the first instruction boundary at or after a cycle. A repeated instruction
// is one instruction. However a run is sliced, it passes through the same states.
func (c *CPU) Run(deadline uint64) Stop {
	c.deadline = deadline
	c.clearStop()
	for c.stop == Reached && c.Cycles < c.deadline {
		wanted := c.wantsInterrupt()
		switch {
		case wanted && !c.heldOff():
			c.enterHandler()
		case c.Asleep != Awake && !c.wake():
			return Waiting
		case c.stops.breakpoints.has(int(c.PC)):
			return Breakpoint
		case !wanted && c.runDecoded():
		case !wanted && c.spins():
			return Waiting
		default:
			c.execute()
		}
		c.finishStep()
	}
	return c.stop
}

// Step executes one instruction, with all its repetitions, or enters one interrupt. It ignores
// breakpoints.
func (c *CPU) Step() Stop {
	c.clearStop()
	switch {
	case c.wantsInterrupt() && !c.heldOff():
		c.enterHandler()
	case c.Asleep != Awake && !c.wake():
		return Waiting
	default:
		c.execute()
	}
	c.finishStep()
	return c.stop
}

// Shorten brings the deadline of Run forward. Devices call it when an event falls due earlier.
func (c *CPU) Shorten(deadline uint64) { c.deadline = min(c.deadline, deadline) }

// AtBreakpoint reports whether the next thing to happen is an instruction with a breakpoint.
func (c *CPU) AtBreakpoint() bool {
	interrupted := c.wantsInterrupt() && !c.heldOff()
	return c.stops.breakpoints.has(int(c.PC)) && !interrupted && (c.Asleep == Awake || c.wakes())
}

func (c *CPU) wakes() bool { return c.NMI || c.enabledRequests() != 0 }

// wake ends an IDLE if any enabled source asks, whatever INTM says [4-50].
func (c *CPU) wake() bool {
	if c.wakes() {
		c.Asleep = Awake
	}
	return c.Asleep == Awake
}

func (c *CPU) clearStop() {
	c.stop, c.fault, c.stops.hits = Reached, nil, c.stops.hits[:0]
	if c.stops.registers != nil {
		c.noteRegisters()
	}
}

func (c *CPU) finishStep() {
	for c.unsettled() {
		c.settle()
	}
	if c.stops.registers != nil && c.noteRegisters() {
		c.stopFor(Watchpoint)
	}
}
