package cpu

// The parallel logic unit works on memory without touching ACC. Its other operand is the
// constant k ORed with the bits of DBMR that mask selects, so one method serves both forms.

func withDBMR(k kind) op { return op{kind: k, mask: 0xFFFF} }

func (c *CPU) withLong(k kind) op { return op{kind: k, k: c.now.Second} }

func (c *CPU) pattern(o *op) uint16 { return c.Reg[regDBMR]&uint16(o.mask) | o.k }

func (c *CPU) storeTested(m *uint16, result uint16) { *m, c.TC = result, bit(result == 0) }

func (c *CPU) andMemory(o *op, m *uint16) { c.storeTested(m, *m&c.pattern(o)) }

func (c *CPU) orMemory(o *op, m *uint16) { c.storeTested(m, *m|c.pattern(o)) }

func (c *CPU) xorMemory(o *op, m *uint16) { c.storeTested(m, *m^c.pattern(o)) }

func (c *CPU) compareMemory(o *op, m *uint16) { c.TC = bit(*m == c.pattern(o)) }

func (c *CPU) storeConstant(o *op, m *uint16) { *m = o.k }

func (c *CPU) testBit(o *op, m *uint16) { c.TC = bit(*m&o.k != 0) }

func (c *CPU) testBitByTREG(_ *op, m *uint16) { c.TC = uint8(*m << (c.Reg[regTREG2] & 15) >> 15) }

func (c *CPU) bitByTREG() op {
	c.spillT()
	c.auditUse(regTREG2)
	return op{kind: kindTestBitByTREG}
}
