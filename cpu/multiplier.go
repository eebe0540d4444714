package cpu

// productShift is the most that PM shifts to the right, so that one scale serves all its modes.
const productShift = 6

// multiplying makes an op for the multiplier, whose scale is that of PM.
func (c *CPU) multiplying(k kind) op {
	return c.unsigned(k, [4]uint16{productShift, productShift + 1, productShift + 4, 0}[c.PM&3])
}

// loadingT is multiplying for an instruction that loads TREG0. While TRM = 0 it loads TREG1 and
// TREG2 too [4-8], which is put off until something looks at them.
func (c *CPU) loadingT(k kind) op {
	if c.now.sharesT = !c.TRM; c.TRM {
		c.spillT()
	}
	return c.multiplying(k)
}

// spillT makes the loads that loadingT put off.
func (c *CPU) spillT() {
	if c.SharedT {
		c.SharedT = false
		c.do(op{kind: kindShareT})
	}
}

func (c *CPU) shareT(_ *op) {
	c.Reg[regTREG1], c.Reg[regTREG2] = c.Reg[regTREG0]&31, c.Reg[regTREG0]&15
}

// product is PREG as it leaves the product shifter.
func (c *CPU) product(o *op) uint32 {
	return uint32(int64(int32(c.PREG)) * int64(o.scale) >> productShift)
}

func times(a, b uint16) uint32 { return uint32(int32(int16(a)) * int32(int16(b))) }

func (c *CPU) loadT(_ *op, m *uint16) { c.Reg[regTREG0] = *m }

func (c *CPU) loadProduct(o *op) { c.ACC = c.product(o) }

func (c *CPU) addProduct(o *op) { c.plus(o, c.product(o)) }

func (c *CPU) subtractProduct(o *op) { c.minus(o, c.product(o)) }

func (c *CPU) multiply(_ *op, m *uint16) { c.PREG = times(c.Reg[regTREG0], *m) }

func (c *CPU) multiplyUnsigned(_ *op, m *uint16) { c.PREG = uint32(c.Reg[regTREG0]) * uint32(*m) }

func (c *CPU) loadTLoad(o *op, m *uint16) {
	c.loadT(o, m)
	c.loadProduct(o)
}

func (c *CPU) loadTAdd(o *op, m *uint16) {
	c.loadT(o, m)
	c.addProduct(o)
}

func (c *CPU) loadTAddMove(o *op, m *uint16) {
	c.moveUp(o, m)
	c.loadTAdd(o, m)
}

func (c *CPU) loadTSubtract(o *op, m *uint16) {
	c.loadT(o, m)
	c.subtractProduct(o)
}

func (c *CPU) multiplyAdd(o *op, m *uint16) {
	earlier := c.product(o)
	c.multiply(o, m)
	c.plus(o, earlier)
}

func (c *CPU) multiplySubtract(o *op, m *uint16) {
	earlier := c.product(o)
	c.multiply(o, m)
	c.minus(o, earlier)
}

func (c *CPU) squareAdd(o *op, m *uint16) {
	c.loadT(o, m)
	c.multiplyAdd(o, m)
}

func (c *CPU) squareSubtract(o *op, m *uint16) {
	c.loadT(o, m)
	c.multiplySubtract(o, m)
}

// tap is MAC and MADS, whose coefficient is in the latch.
func (c *CPU) tap(o *op, m *uint16) {
	c.loadT(o, m)
	c.multiplyAdd(o, &c.latch)
}

func (c *CPU) tapMove(o *op, m *uint16) {
	c.moveUp(o, m)
	c.tap(o, m)
}

func (c *CPU) loadProductHigh(_ *op, m *uint16) { c.PREG = uint32(*m)<<16 | c.PREG&0xFFFF }

func (c *CPU) storeProductLow(o *op, m *uint16) { *m = uint16(c.product(o)) }

func (c *CPU) storeProductHigh(o *op, m *uint16) { *m = uint16(c.product(o) >> 16) }

func (c *CPU) zeroProduct(_ *op) { c.PREG = 0 }

func (c *CPU) zeroBoth(_ *op) { c.ACC, c.PREG = 0, 0 }
