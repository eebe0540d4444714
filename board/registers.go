package board

import (
	"slices"
	"strings"

	"github.com/c5xsim/c5xsim/cpu"
	"github.com/c5xsim/c5xsim/mem"
)

// Register is a register or status field of the CPU, or a register of a peripheral. A
// cpu.Register converts to it.
type Register uint8

const firstPeripheral Register = 128

type peripheralRegister struct {
	name    string
	address uint16
	fields  string // as fieldsOf reads them
}

const (
	spcFields = "Free Soft RSRFULL XSREMPTY XRDY RRDY IN1 IN0 RRST XRST TXM MCM FSM FO DLB"
	tcrFields = "-:4 Soft Free PSC:4 TRB TSS TDDR:4"
)

// peripheralRegisters begins with those that every chip has.
var peripheralRegisters = [...]peripheralRegister{
	{"TIM", 0x24, ""}, {"PRD", 0x25, ""}, {"TCR", 0x26, tcrFields},
	{"DRR", 0x20, ""}, {"DXR", 0x21, ""}, {"SPC", 0x22, spcFields},

	{"TRCV", 0x30, ""}, {"TDXR", 0x31, ""}, {"TSPC", 0x32, spcFields + " TDM"},
	{"TCSR", 0x33, ""}, {"TRTA", 0x34, "TA:8 RA:8"}, {"TRAD", 0x35, "-:2 slot:3 last:3 address:8"},

	{"BDRR", 0x30, ""}, {"BDXR", 0x31, ""}, {"BSPC", 0x32, spcFields},
	{"SPCE", 0x33, "HALTR RH BRE HALTX XH BXE PCM FIG FE CLKP FSP CLKDV:5"},
	{"AXR", 0x34, ""}, {"BKX", 0x35, ""}, {"ARR", 0x36, ""}, {"BKR", 0x37, ""},

	{"HPIC", hpicAddress, "-:12 HINT DSPINT SMOD BOB"},
}

// Where each peripheral's registers begin in peripheralRegisters.
const (
	timerRegisters    = 0
	serialRegisters   = 3
	tdmRegisters      = 6
	bufferedRegisters = 12
	hostRegisters     = 20
)

// Registers lists the registers that every chip has, and then the status fields.
func Registers() []Register {
	var all []Register
	for _, r := range cpu.Registers() {
		all = append(all, Register(r))
	}
	fields := slices.IndexFunc(all, Register.IsField)
	for i := range tdmRegisters {
		all = slices.Insert(all, fields+i, firstPeripheral+Register(i))
	}
	return all
}

// LookupRegister finds a register or a field by name, in any letter case. It also knows the
// registers that only some chips have.
func LookupRegister(name string) (Register, bool) {
	if r, ok := cpu.LookupRegister(name); ok {
		return Register(r), true
	}
	i := slices.IndexFunc(peripheralRegisters[:], func(r peripheralRegister) bool { return strings.EqualFold(r.name, name) })
	return firstPeripheral + Register(i), i >= 0
}

// CPU returns the same register as the CPU names it, unless it is a peripheral's.
func (r Register) CPU() (cpu.Register, bool) { return cpu.Register(r), r < firstPeripheral }

func (r Register) String() string {
	if own, ok := r.CPU(); ok {
		return own.String()
	}
	return peripheralRegisters[r-firstPeripheral].name
}

// Bits is the register's width.
func (r Register) Bits() int {
	if own, ok := r.CPU(); ok {
		return own.Bits()
	}
	return 16
}

// IsField reports whether r is a part of ST0, ST1 or PMST.
func (r Register) IsField() bool {
	own, ok := r.CPU()
	return ok && own.IsField()
}

// Address returns the data address of a memory-mapped register.
func (r Register) Address() (address uint16, mapped bool) {
	if own, ok := r.CPU(); ok {
		return own.Address()
	}
	return peripheralRegisters[r-firstPeripheral].address, true
}

// Get reads a register, without side effects.
func (m *Machine) Get(r Register) uint32 {
	if own, ok := r.CPU(); ok {
		return m.CPU.Get(own)
	}
	address, _ := r.Address()
	return uint32(m.Peek(mem.Data, address))
}

// Set gives a register a value at once. A peripheral reacts as it would to the program.
func (m *Machine) Set(r Register, value uint32) {
	if own, ok := r.CPU(); ok {
		m.CPU.Set(own, value)
		m.setXF(m.CPU.XF, m.CPU.Cycles)
		return
	}
	address, _ := r.Address()
	m.Poke(mem.Data, address, uint16(value))
}
