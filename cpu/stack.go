package cpu

const stackLevels = 8

func (c *CPU) top() uint16 { return uint16(c.StackTop) }

// pushWord loses the oldest of the eight words [4-4].
func (c *CPU) pushWord(word uint16) {
	c.StackTop, c.StackBottom = c.StackTop<<16|uint64(word), c.StackBottom<<16|c.StackTop>>48
}

// drop copies the oldest word upward.
func (c *CPU) drop(_ *op) {
	c.StackTop, c.StackBottom = c.StackTop>>16|c.StackBottom<<48, c.StackBottom>>16|c.StackBottom>>48<<48
}

func (c *CPU) push(_ *op) { c.pushWord(uint16(c.ACC)) }

func (c *CPU) pushMemory(_ *op, m *uint16) { c.pushWord(*m) }

func (c *CPU) pop(o *op) {
	c.ACC = uint32(c.top())
	c.drop(o)
}

func (c *CPU) popMemory(o *op, m *uint16) {
	*m = c.top()
	c.drop(o)
}
