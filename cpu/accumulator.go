package cpu

// deliver puts a result in ACC. The sign bit of overflow says whether it overflowed. It must be
// the last thing that an op does, since the run loop saturates out of line.
func (c *CPU) deliver(o *op, result, overflow uint32) {
	c.Overflow |= overflow
	c.ACC = result
	if overflow&o.saturate != 0 {
		c.saturate()
	}
}

func (c *CPU) saturate() { c.ACC = uint32(int32(c.ACC)>>31) ^ signBit }

func (c *CPU) deliverSum(o *op, addend, sum uint32) { c.deliver(o, sum, (c.ACC^sum)&(addend^sum)) }

func (c *CPU) deliverDifference(o *op, subtrahend, difference uint32) {
	c.deliver(o, difference, (c.ACC^subtrahend)&(c.ACC^difference))
}

func (c *CPU) plus(o *op, addend uint32) {
	c.Carry = bit(c.ACC+addend < addend)
	c.deliverSum(o, addend, c.ACC+addend)
}

func (c *CPU) minus(o *op, subtrahend uint32) {
	c.Carry = bit(c.ACC >= subtrahend)
	c.deliverDifference(o, subtrahend, c.ACC-subtrahend)
}

func (c *CPU) plusCarry(o *op, addend uint32, carryIn uint8) {
	wide := uint64(c.ACC) + uint64(addend) + uint64(carryIn)
	c.Carry = uint8(wide >> 32)
	c.deliverSum(o, addend, uint32(wide))
}

func (c *CPU) minusBorrow(o *op, subtrahend uint32, borrowIn uint8) {
	wide := uint64(c.ACC) - uint64(subtrahend) - uint64(borrowIn)
	c.Carry = uint8(^wide >> 63)
	c.deliverDifference(o, subtrahend, uint32(wide))
}

func (c *CPU) load(o *op, m *uint16) { c.ACC = o.scaled(*m) }

func (c *CPU) loadShifted(o *op, m *uint16) { c.ACC = o.scaled(*m) << (c.Reg[regTREG1] & 15) }

func (c *CPU) loadRounded(_ *op, m *uint16) { c.ACC = uint32(*m)<<16 | 0x8000 }

// store takes bits 31-16 of the shifted ACC; SACL shifts by 16 more than SACH.
func (c *CPU) store(o *op, m *uint16) { *m = uint16(c.ACC * o.scale >> 16) }

func (c *CPU) add(o *op, m *uint16) { c.plus(o, o.scaled(*m)) }

// addHigh can set C but not clear it, so that a carry from the low half survives [4-14].
func (c *CPU) addHigh(o *op, m *uint16) {
	high := uint32(*m) << 16
	c.Carry |= bit(c.ACC+high < high)
	c.deliverSum(o, high, c.ACC+high)
}

func (c *CPU) addCarry(o *op, m *uint16) { c.plusCarry(o, uint32(*m), c.Carry) }

func (c *CPU) addShifted(o *op, m *uint16) { c.plus(o, o.scaled(*m)<<(c.Reg[regTREG1]&15)) }

func (c *CPU) subtract(o *op, m *uint16) { c.minus(o, o.scaled(*m)) }

// subtractHigh can clear C but not set it.
func (c *CPU) subtractHigh(o *op, m *uint16) {
	high := uint32(*m) << 16
	c.Carry &= bit(c.ACC >= high)
	c.deliverDifference(o, high, c.ACC-high)
}

func (c *CPU) subtractBorrow(o *op, m *uint16) { c.minusBorrow(o, uint32(*m), c.Carry^1) }

func (c *CPU) subtractShifted(o *op, m *uint16) { c.minus(o, o.scaled(*m)<<(c.Reg[regTREG1]&15)) }

// divide is SUBC, which never saturates.
func (c *CPU) divide(o *op, m *uint16) {
	dividend := c.ACC
	c.minus(o, uint32(*m)<<15)
	fits := ^c.ACC >> 31
	c.ACC = (dividend^(dividend^c.ACC)&-fits)<<1 | fits
}

func (c *CPU) and(o *op, m *uint16) { c.ACC &= uint32(*m) * o.scale }

func (c *CPU) or(o *op, m *uint16) { c.ACC |= uint32(*m) * o.scale }

func (c *CPU) xor(o *op, m *uint16) { c.ACC ^= uint32(*m) * o.scale }

func (c *CPU) complement(_ *op) { c.ACC = ^c.ACC }

func (c *CPU) negate(o *op) {
	c.Carry = bit(c.ACC == 0)
	c.deliver(o, -c.ACC, c.ACC&-c.ACC)
}

func (c *CPU) absolute(o *op) {
	sign := uint32(int32(c.ACC) >> 31)
	c.Carry = 0
	c.deliver(o, (c.ACC^sign)-sign, (c.ACC^sign)-sign)
}

func (c *CPU) loadBuffer(_ *op) { c.ACC = c.ACCB }

func (c *CPU) storeBuffer(_ *op) { c.ACCB = c.ACC }

func (c *CPU) exchangeBuffer(_ *op) { c.ACC, c.ACCB = c.ACCB, c.ACC }

// The constant k is 1 in the forms that use the carry, and 0 in those that do not.
func (c *CPU) addBuffer(o *op) { c.plusCarry(o, c.ACCB, c.Carry&uint8(o.k)) }

func (c *CPU) subtractBuffer(o *op) { c.minusBorrow(o, c.ACCB, ^c.Carry&uint8(o.k)) }

func (c *CPU) andBuffer(_ *op) { c.ACC &= c.ACCB }

func (c *CPU) orBuffer(_ *op) { c.ACC |= c.ACCB }

func (c *CPU) xorBuffer(_ *op) { c.ACC ^= c.ACCB }

func (c *CPU) keepGreater(_ *op) {
	c.Carry = bit(int32(c.ACC) >= int32(c.ACCB))
	c.ACC = uint32(max(int32(c.ACC), int32(c.ACCB)))
	c.ACCB = c.ACC
}

func (c *CPU) keepLesser(_ *op) {
	c.Carry = bit(int32(c.ACC) < int32(c.ACCB))
	c.ACC = uint32(min(int32(c.ACC), int32(c.ACCB)))
	c.ACCB = c.ACC
}

func (c *CPU) withCarry(k kind) op {
	o := c.newALUOp(k)
	o.k = 1
	return o
}

func (c *CPU) shiftedByTREG(k kind) op {
	c.spillT()
	c.auditUse(regTREG1)
	return c.signed(k, 0)
}
