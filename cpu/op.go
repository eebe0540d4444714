package cpu

import (
	"unsafe"

	"github.com/c5xsim/c5xsim/mem"
)

// op is one piece of a decoded instruction. Its kind names a method of the CPU, of one of
// three shapes:
//
//	func (c *CPU) name(o *op)             acts on registers
//	func (c *CPU) name(o *op, m *uint16)  acts on the operand m as well
//	func (c *CPU) name(o *op) bool        tests something; in a run it is a guard
//
// These methods may use only the State outside Context, and the fields below.
type op struct {
	kind kind
	reg  uint8 // the register that the method names
	ar   uint8 // the register that holds the operand's address, or is stepped

	// In a run, an indirect operand lies from first to first+span, and cell is that of first.
	first, span uint32
	step        uint16 // added to ar; or, for an indexed step, the sign of INDX
	k           uint16 // a constant
	want        bool   // the outcome that a guard expects
	ring        uint8  // the CBSR of the circular buffer that ar steps through

	mask     uint32 // clears the extended sign of an operand
	scale    uint32 // 1 << the shift: a product is cheaper than a variable shift
	saturate uint32 // the sign bit if OVM is set

	cell *uint16
	to   *uint16
	exit *link // the way out of the run if a guard fails
}

// file is Reg with room for any byte as an index, which saves the run loop a check or a mask.
// Ops only ever name real registers, and the CPU is larger than this.
func (c *CPU) file() *[1<<8 + 1]uint16 { return (*[1<<8 + 1]uint16)(unsafe.Pointer(&c.Reg)) }

// kind selects a method and, in a run, its addressing mode and the ops fused after it.
type kind uint16

// use says what an instruction does with an operand.
type use uint8

const (
	read use = 1 << iota
	write
	age // the data move of DMOV: copy it to the next address

	modify = read | write
)

func (u use) countAccesses() int { return int(bit(u&read != 0) + bit(u&(write|age) != 0)) }

// operand is an address and how it was formed.
type operand struct {
	space   mem.Space
	address uint16
	via     uint8 // the register that held the address, or direct
}

const direct = 0xFF

// do performs an op that has no operand.
func (c *CPU) do(o op) {
	c.perform(&o, nil)
	c.recorder.add(&o)
}

// performOn performs an op on value. In a run it will act on cell.
func (c *CPU) performOn(o op, value, cell *uint16) {
	c.perform(&o, value)
	o.cell = cell
	c.recorder.add(&o)
}

// onConstant performs an op on an immediate operand.
func (c *CPU) onConstant(o op, value uint16) {
	c.perform(&o, &value)
	c.recorder.addConstant(&o, value)
}

// test performs a guard. An instruction must make all its tests before it changes anything
// outside Context, so that a run can be left at its start.
func (c *CPU) test(o op) bool {
	o.want = c.perform(&o, nil)
	c.recorder.addGuard(&o)
	return o.want
}

// scaled extends and shifts an operand.
func (o *op) scaled(word uint16) uint32 { return (uint32(int16(word)) & o.mask) * o.scale }

// signed makes an op whose operand is extended as SXM says, and shifted.
func (c *CPU) signed(k kind, shift uint16) op {
	o := c.unsigned(k, shift)
	o.mask |= -uint32(bit(c.SXM))
	return o
}

// unsigned makes an op whose operand is shifted but never extended.
func (c *CPU) unsigned(k kind, shift uint16) op {
	o := c.newALUOp(k)
	o.mask, o.scale = 0xFFFF, 1<<shift
	return o
}

// newALUOp makes an op that saturates as OVM says.
func (c *CPU) newALUOp(k kind) op { return op{kind: k, saturate: uint32(bit(c.OVM)) << 31} }
