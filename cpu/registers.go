package cpu

import "strings"

// Register is a register or a status field that users can name.
type Register uint8

// The registers, and then the fields.
const (
	PC Register = iota
	ACC
	ACCB
	PREG
	TREG0
	TREG1
	TREG2
	AR0
	AR1
	AR2
	AR3
	AR4
	AR5
	AR6
	AR7
	INDX
	ARCR
	BMAR
	DBMR
	BRCR
	PASR
	PAER
	RPTC
	CBSR1
	CBER1
	CBSR2
	CBER2
	CBCR
	ST0
	ST1
	PMST
	IMR
	IFR
	GREG
	PDWSR
	IOWSR
	CWSR
	STACK0
	STACK1
	STACK2
	STACK3
	STACK4
	STACK5
	STACK6
	STACK7

	ARP
	OV
	OVM
	INTM
	DP
	ARB
	CNF
	TC
	SXM
	C
	HM
	XF
	PM
	IPTR
	AVIS
	OVLY
	RAM
	MPMC
	NDX
	TRM
	BRAF

	registerCount
)

type registerInfo struct {
	name    string
	bits    uint8
	address uint8    // in data space, if it is not 0
	parent  Register // of a field
	low     uint8    // a field's lowest bit
}

var registerTable = [registerCount]registerInfo{
	PC: {name: "PC", bits: 16}, ACC: {name: "ACC", bits: 32}, ACCB: {name: "ACCB", bits: 32}, PREG: {name: "PREG", bits: 32},
	ST0: {name: "ST0", bits: 16}, ST1: {name: "ST1", bits: 16},

	TREG0: {"TREG0", 16, regTREG0, 0, 0}, TREG1: {"TREG1", 5, regTREG1, 0, 0}, TREG2: {"TREG2", 4, regTREG2, 0, 0},
	AR0: {"AR0", 16, regAR0, 0, 0}, AR1: {"AR1", 16, regAR0 + 1, 0, 0},
	AR2: {"AR2", 16, regAR0 + 2, 0, 0}, AR3: {"AR3", 16, regAR0 + 3, 0, 0},
	AR4: {"AR4", 16, regAR0 + 4, 0, 0}, AR5: {"AR5", 16, regAR0 + 5, 0, 0},
	AR6: {"AR6", 16, regAR0 + 6, 0, 0}, AR7: {"AR7", 16, regAR0 + 7, 0, 0},
	INDX: {"INDX", 16, regINDX, 0, 0}, ARCR: {"ARCR", 16, regARCR, 0, 0},
	BMAR: {"BMAR", 16, regBMAR, 0, 0}, DBMR: {"DBMR", 16, regDBMR, 0, 0},
	BRCR: {"BRCR", 16, regBRCR, 0, 0}, PASR: {"PASR", 16, regPASR, 0, 0},
	PAER: {"PAER", 16, regPAER, 0, 0}, RPTC: {"RPTC", 16, regRPTC, 0, 0},
	CBSR1: {"CBSR1", 16, regCBSR1, 0, 0}, CBER1: {"CBER1", 16, regCBER1, 0, 0},
	CBSR2: {"CBSR2", 16, regCBSR2, 0, 0}, CBER2: {"CBER2", 16, regCBER2, 0, 0},
	CBCR: {"CBCR", 8, regCBCR, 0, 0}, PMST: {"PMST", 16, regPMST, 0, 0},
	IMR: {"IMR", 16, regIMR, 0, 0}, IFR: {"IFR", 16, regIFR, 0, 0}, GREG: {"GREG", 8, regGREG, 0, 0},
	PDWSR: {"PDWSR", 16, regPDWSR, 0, 0}, IOWSR: {"IOWSR", 16, regIOWSR, 0, 0}, CWSR: {"CWSR", 5, regCWSR, 0, 0},

	STACK0: {name: "STACK0", bits: 16}, STACK1: {name: "STACK1", bits: 16}, STACK2: {name: "STACK2", bits: 16},
	STACK3: {name: "STACK3", bits: 16}, STACK4: {name: "STACK4", bits: 16}, STACK5: {name: "STACK5", bits: 16},
	STACK6: {name: "STACK6", bits: 16}, STACK7: {name: "STACK7", bits: 16},

	ARP: {"ARP", 3, 0, ST0, 13}, OV: {"OV", 1, 0, ST0, 12}, OVM: {"OVM", 1, 0, ST0, 11},
	INTM: {"INTM", 1, 0, ST0, 9}, DP: {"DP", 9, 0, ST0, 0},
	ARB: {"ARB", 3, 0, ST1, 13}, CNF: {"CNF", 1, 0, ST1, 12}, TC: {"TC", 1, 0, ST1, 11}, SXM: {"SXM", 1, 0, ST1, 10},
	C: {"C", 1, 0, ST1, 9}, HM: {"HM", 1, 0, ST1, 6}, XF: {"XF", 1, 0, ST1, 4}, PM: {"PM", 2, 0, ST1, 0},
	IPTR: {"IPTR", 5, 0, PMST, 11}, AVIS: {"AVIS", 1, 0, PMST, 7}, OVLY: {"OVLY", 1, 0, PMST, 5},
	RAM: {"RAM", 1, 0, PMST, 4}, MPMC: {"MPMC", 1, 0, PMST, 3}, NDX: {"NDX", 1, 0, PMST, 2},
	TRM: {"TRM", 1, 0, PMST, 1}, BRAF: {"BRAF", 1, 0, PMST, 0},
}

// Registers lists every register and then every field.
func Registers() []Register {
	all := make([]Register, registerCount)
	for r := range registerCount {
		all[r] = r
	}
	return all
}

// LookupRegister finds a register or field by name, in any letter case.
func LookupRegister(name string) (Register, bool) {
	for r := range registerCount {
		if known := r.String(); len(known) == len(name) && strings.EqualFold(known, name) {
			return r, true
		}
	}
	return 0, false
}

// RegisterAt returns the register at a data address.
func RegisterAt(address uint16) (Register, bool) {
	for r := range registerCount {
		if at, mapped := r.Address(); mapped && at == address {
			return r, true
		}
	}
	return 0, false
}

func (r Register) String() string { return registerTable[r].name }

// Bits is the register's width.
func (r Register) Bits() int { return int(registerTable[r].bits) }

// IsField reports whether r is a part of ST0, ST1 or PMST.
func (r Register) IsField() bool { return r >= ARP }

// Parent returns the status register that holds a field.
func (r Register) Parent() Register { return registerTable[r].parent }

// Address returns the data address of a memory-mapped register.
func (r Register) Address() (address uint16, mapped bool) {
	return uint16(registerTable[r].address), registerTable[r].address != 0
}

func (r Register) mask() uint32 { return uint32(1<<r.Bits() - 1) }

// Get reads a register. One that is being written gives its new value.
func (c *CPU) Get(r Register) uint32 {
	info := &registerTable[r]
	switch {
	case r.IsField():
		return c.Get(info.parent) >> info.low & r.mask()
	case info.address != 0:
		return uint32(c.readRegister(info.address)) & r.mask()
	case r >= STACK0:
		half, shift := c.stackWord(r)
		return uint32(uint16(*half >> shift))
	case r == PC:
		return uint32(c.PC)
	case r == ST0:
		return uint32(c.st0())
	case r == ST1:
		return uint32(c.st1())
	}
	return *c.wide(r)
}

// Set gives a register a value at once, with none of the side effects of a store. Setting PC
// abandons whatever was under way: a delayed branch, a repeat or an IDLE.
func (c *CPU) Set(r Register, value uint32) {
	info := &registerTable[r]
	value &= r.mask()
	word, selected := uint16(value), c.Selected
	switch {
	case r.IsField():
		c.Set(info.parent, c.Get(info.parent)&^(r.mask()<<info.low)|value<<info.low)
	case info.address != 0:
		c.spillT()
		c.cancelLate(info.address)
		c.setRegister(info.address, word)
	case r >= STACK0:
		half, shift := c.stackWord(r)
		*half = *half&^(0xFFFF<<shift) | uint64(word)<<shift
	case r == PC:
		c.redirect(word)
	case r == ST0:
		c.setST0(word)
		c.INTM = word&st0INTM != 0
	case r == ST1:
		c.setST1(word)
	default:
		*c.wide(r) = value
	}
	if c.Selected != selected {
		c.cancelLate(regMap)
		c.Map = c.Selected
	}
	c.Sampled = false
}

func (c *CPU) wide(r Register) *uint32 {
	return [...]*uint32{ACC: &c.ACC, ACCB: &c.ACCB, PREG: &c.PREG}[r]
}

func (c *CPU) stackWord(r Register) (half *uint64, shift int) {
	if r < STACK4 {
		return &c.StackTop, 16 * int(r-STACK0)
	}
	return &c.StackBottom, 16 * int(r-STACK4)
}
