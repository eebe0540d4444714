package cpu

// lateWrite is a store to a register that the next words will not see yet, because they use
// the register in an earlier phase of the pipeline [table 7-10].
type lateWrite struct {
	Register uint8
	Due      uint8  // words still to run; 0 marks an unused entry
	Value    uint16 // for a plain register, the index in Staged that holds the value
}

const (
	lateSlots    = 4
	longestDelay = 2
	regMap       = 0xFF // stands for the map bits of ST1 and PMST
)

// latency is the number of words after a store that still see the register's old value.
func latency(register uint8) uint8 {
	switch register {
	case regMap:
		return 2
	case regBMAR, regTREG1, regTREG2, regPDWSR, regIOWSR, regCWSR, regGREG:
		return 1
	}
	return 2 * bit(register >= regAR0 && register <= regCBCR)
}

// writeLate queues a write, oldest first.
func (c *CPU) writeLate(register uint8, value uint16) {
	if !isPlain(register) {
		value &= c.widthMask(register)
	}
	// The writer ages its own write like any other, so its weight is added here.
	due := latency(register) + c.now.weight
	if c.now.words == 2 && register != regMap {
		due-- // it executes in the slot of its first word [table 7-2]
	}
	if c.Late[lateSlots-1].Due != 0 {
		c.land(0)
	}
	free := 0
	for c.Late[free].Due != 0 {
		free++
	}
	c.Late[free] = lateWrite{register, due, value}
}

// stage queues a write to a plain register and returns where its value goes.
func (c *CPU) stage(register uint8) *uint16 {
	slot := uint16(0)
	for slot < lateSlots-1 && c.slotInUse(slot) {
		slot++
	}
	c.writeLate(register, slot)
	return &c.Staged[slot]
}

func (c *CPU) slotInUse(slot uint16) bool {
	for _, late := range c.Late {
		if late.Due != 0 && isPlain(late.Register) && late.Value == slot {
			return true
		}
	}
	return false
}

// lateValue returns the newest value on its way to a register.
func (c *CPU) lateValue(register uint8) (value uint16, inFlight bool) {
	for _, late := range &c.Late {
		if late.Due == 0 {
			break
		}
		if late.Register == register {
			value, inFlight = late.Value, true
			if isPlain(register) {
				value = c.Staged[value%lateSlots] & c.widthMask(register)
			}
		}
	}
	return value, inFlight
}

// age counts words as run, and lands the writes that fall due.
func (c *CPU) age(words uint8) {
	for i := 0; i < lateSlots && c.Late[i].Due != 0; {
		if c.Late[i].Due <= words {
			c.land(i)
		} else {
			c.Late[i].Due -= words
			i++
		}
	}
}

func (c *CPU) land(i int) {
	if late := c.Late[i]; isPlain(late.Register) {
		c.move(&c.Reg[late.Register], &c.Staged[late.Value%lateSlots], c.widthMask(late.Register))
	} else {
		c.setRegister(late.Register, late.Value)
	}
	c.dropLate(i)
}

func (c *CPU) landAll() { c.age(0xFF) }

// landRegister lands at once whatever is on its way to a register.
func (c *CPU) landRegister(register uint8) {
	for i := c.findLate(register); i >= 0; i = c.findLate(register) {
		c.land(i)
	}
}

// cancelLate is for a direct load, which replaces a store still in flight.
func (c *CPU) cancelLate(register uint8) {
	for i := c.findLate(register); i >= 0; i = c.findLate(register) {
		c.dropLate(i)
	}
}

func (c *CPU) findLate(register uint8) int {
	for i := 0; i < lateSlots && c.Late[i].Due != 0; i++ {
		if c.Late[i].Register == register {
			return i
		}
	}
	return -1
}

func (c *CPU) dropLate(i int) {
	copy(c.Late[i:], c.Late[i+1:])
	c.Late[lateSlots-1] = lateWrite{}
}

// move copies between two words of the State.
func (c *CPU) move(to, from *uint16, mask uint16) {
	c.performOn(op{kind: kindCopyWord, to: to, k: mask}, from, from)
}

func (c *CPU) copyWord(o *op, m *uint16) { *o.to = *m & o.k }
