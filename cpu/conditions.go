package cpu

import "github.com/c5xsim/c5xsim/cpu/isa"

// The flags that conditions test. The low four lie as in an instruction's ZLVC fields.
const (
	flagC = 1 << iota
	flagOV
	flagNegative
	flagZero
	flagTC
	flagBIO
)

func (c *CPU) flags() uint8 {
	return c.Carry | uint8(c.Overflow>>31)<<1 | uint8(c.ACC>>31)<<2 | bit(c.ACC == 0)<<3 | c.TC<<4
}

// holds evaluates the Conditions operand of a word.
func holds(word uint16, flags uint8) bool {
	tested, state := uint8(word)&15, uint8(word)>>4
	if (flags^state)&tested&(flagC|flagOV) != 0 {
		return false
	}
	zero, negative := flags&flagZero != 0, flags&flagNegative != 0
	zeroHolds := tested&flagZero != 0 && zero == (state&flagZero != 0)
	signHolds := tested&flagNegative != 0 && !zero && negative == (state&flagNegative != 0)
	if tested&(flagZero|flagNegative) != 0 && !zeroHolds && !signHolds {
		return false
	}
	return [4]bool{flags&flagBIO != 0, flags&flagTC != 0, flags&flagTC == 0, true}[word>>8&3]
}

// condition makes the cheapest guard that evaluates the instruction's conditions.
func (c *CPU) condition() op {
	within := func(least, greatest int32) op {
		return op{kind: kindAccWithin, mask: uint32(least), scale: uint32(greatest - least)}
	}
	const most = 1<<31 - 1
	switch c.now.Word & 0x3FF {
	case 0x388: // EQ
		return within(0, 0)
	case 0x308: // NEQ, by wrapping round
		return within(1, -1)
	case 0x344: // LT
		return within(-most-1, -1)
	case 0x3CC: // LEQ
		return within(-most-1, 0)
	case 0x304: // GT
		return within(1, most)
	case 0x38C: // GEQ
		return within(0, most)
	case 0x100, 0x200: // TC, NTC
		return op{kind: kindTcIs, k: c.now.Word >> 8 & 1}
	case 0x311, 0x301: // C, NC
		return op{kind: kindCarryIs, k: c.now.Word >> 4 & 1}
	}
	return c.truthTable(kindFlagsHold)
}

// truthTable makes a guard with a bit for each value of the flags, for BIO high and for BIO low.
// Only a run needs more than the bit for the flags as they are.
func (c *CPU) truthTable(k kind) op {
	o := op{kind: k}
	first, last := uint8(0), uint8(flagBIO-1)
	if !c.recorder.active {
		first = c.flags()
		if k == kindSampleHolds {
			first = c.Sample
		}
		first &= flagBIO - 1
		last = first
	}
	for flags := first; flags <= last; flags++ {
		o.mask |= uint32(bit(holds(c.now.Word, flags))) << flags
		o.scale |= uint32(bit(holds(c.now.Word, flags|flagBIO))) << flags
	}
	return o
}

func (c *CPU) lookUp(o *op, flags uint8) bool {
	return (uint64(o.scale)<<32|uint64(o.mask))>>((flags|bit(c.BIO)<<5)&63)&1 != 0
}

func (c *CPU) accWithin(o *op) bool { return c.ACC-o.mask <= o.scale }

func (c *CPU) tcIs(o *op) bool { return c.TC == uint8(o.k) }

func (c *CPU) carryIs(o *op) bool { return c.Carry == uint8(o.k) }

func (c *CPU) flagsHold(o *op) bool { return c.lookUp(o, c.flags()) }

func (c *CPU) sampleHolds(o *op) bool { return c.lookUp(o, c.Sample) }

func (c *CPU) sample(_ *op) { c.Sample = c.flags() }

func (c *CPU) clearOverflow(_ *op) { c.Overflow = 0 }

func (c *CPU) conditionsHold() bool { return c.test(c.condition()) }

// consumeOverflow clears OV if the instruction tested it, whatever the outcome [4-11].
func (c *CPU) consumeOverflow() {
	if c.now.Word&flagOV != 0 {
		c.do(op{kind: kindClearOverflow})
	}
}

// sampleForXC keeps the flags from before a single-cycle instruction if XC may come next,
// since XC tests them a cycle early [6-278].
func (c *CPU) sampleForXC() bool {
	in := &c.now
	if op := in.Form.Op; op == isa.NOP || op == isa.MAR || op == isa.XC {
		return false
	}
	next := in.next
	if c.Delay == 1 {
		next = c.Target
	}
	if !c.isXC(next) && (!in.endsBlock || !c.isXC(c.BlockFrom)) {
		return false
	}
	c.do(op{kind: kindSample})
	return true
}

func (c *CPU) isXC(address uint16) bool {
	word, _ := c.fetch(address)
	form := isa.Decode(word)
	return form != nil && form.Op == isa.XC
}

// executeConditionally is XC.
func (c *CPU) executeConditionally() {
	if c.Sampled {
		c.now.Taken = c.test(c.truthTable(kindSampleHolds))
		if c.auditor != nil && c.conditionsHold() != c.now.Taken {
			c.report(Finding{Kind: EarlyXC})
		}
	} else {
		c.now.Taken = c.conditionsHold()
	}
	c.consumeOverflow()
	c.Hold = 2
	if !c.now.Taken {
		c.Skip = uint8(c.now.field)
	}
}
