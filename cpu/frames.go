package cpu

// Frame is one call that has not returned. The CPU keeps these apart from the hardware stack,
// so they stay right when a program saves that stack to memory or overflows it.
type Frame struct {
	Site      uint16 // the call, or the instruction that an interrupt came before
	Entry     uint16 // where it went: for an interrupt, the vector
	Return    uint16
	Interrupt bool
}

const (
	callSlots = 64
	// unwindReach is how many frames one return may leave, as a longjmp does.
	unwindReach = 8
)

// Frames returns the calls that led to PC, innermost first: at most 64.
func (c *CPU) Frames() []Frame {
	depth := c.visibleDepth()
	frames := make([]Frame, min(depth, callSlots))
	for i := range frames {
		frames[i] = *c.frame(depth - 1 - uint32(i))
	}
	return frames
}

// FrameCount is the number of calls that led to PC, without the limit of Frames.
func (c *CPU) FrameCount() int { return int(c.visibleDepth()) }

// visibleDepth counts the delay words of a call or return as part of the code they follow.
func (c *CPU) visibleDepth() uint32 {
	switch {
	case c.Link == calling && c.CallDepth > 0:
		return c.CallDepth - 1
	case c.Link == returning:
		return c.CallDepth + 1
	}
	return c.CallDepth
}

func (c *CPU) frame(depth uint32) *Frame { return &c.Calls[depth%callSlots] }

// Call enters a subroutine as CALL would, in no time.
func (c *CPU) Call(entry, returnTo uint16) {
	c.now.PC = returnTo
	c.pushCall(entry, returnTo, false)
	c.redirect(entry)
	c.followCalls()
}

func (c *CPU) pushCall(entry, returnTo uint16, interrupt bool) {
	c.do(op{kind: kindCall, first: uint32(c.now.PC), step: entry, k: returnTo, want: interrupt})
	c.auditStack(1)
}

func (c *CPU) call(o *op) {
	c.pushWord(o.k)
	*c.frame(c.CallDepth) = Frame{uint16(o.first), o.step, o.k, o.want}
	c.CallDepth++
}

// unwindTo ends the calls that a computed jump to target returns from.
func (c *CPU) unwindTo(target uint16) frameMove {
	c.guardCallPath()
	returns := c.test(op{kind: kindReturnsFromTop, k: target})
	if returns {
		c.do(op{kind: kindEndCall})
	} else {
		c.do(op{kind: kindUnwind, k: target})
	}
	return frameMove(bit(returns)) * returning
}

func (c *CPU) returnsFromTop(o *op) bool {
	return c.CallDepth != 0 && c.frame(c.CallDepth-1).Return == o.k
}

func (c *CPU) endCall(_ *op) { c.CallDepth-- }

func (c *CPU) unwind(o *op) {
	left, most := uint32(2), min(c.CallDepth, unwindReach)
	for left <= most && c.frame(c.CallDepth-left).Return != o.k {
		left++
	}
	if left <= most {
		c.CallDepth -= left
	}
}

// unwindInterrupt ends the innermost interrupt, wherever its handler chose to return to.
func (c *CPU) unwindInterrupt() {
	for left := uint32(1); left <= min(c.CallDepth, callSlots); left++ {
		if c.frame(c.CallDepth - left).Interrupt {
			c.CallDepth -= left
			return
		}
	}
}
