package board

import (
	"github.com/c5xsim/c5xsim/cpu"
	"github.com/c5xsim/c5xsim/mem"
)

// The host port [9-87 to 9-104].
const (
	hpicAddress = 0x500
	hostRAM     = 0x1000 // its data address
	hostRAMMask = 0x7ff
)

// The bits of HPIC.
const (
	HostBOB    = 1 << iota // the host's byte order
	HostSMOD               // the DSP shares the RAM
	HostDSPINT             // the host writes 1 to interrupt the DSP
	HostHINT               // the DSP writes 1 to interrupt the host, which writes 1 to clear it
)

type hostState struct {
	Address                        uint16
	LowFirst, Shared, Interrupting bool
}

// hostControl is HPIC as the DSP sees it.
type hostControl Machine

func (h *hostControl) Peek(uint16) uint16 {
	return bit(h.state.Host.Shared)*HostSMOD | bit(h.state.Host.Interrupting)*HostHINT
}

func (h *hostControl) Read(address uint16, _ uint64) uint16 { return h.Peek(address) }

func (h *hostControl) Write(_, value uint16, cycle uint64) {
	m := (*Machine)(h)
	m.catchUp(cycle)
	m.state.Host.Shared = value&HostSMOD != 0
	m.CPU.SetHostOnly(!m.state.Host.Shared)
	if value&HostHINT != 0 {
		m.setHINT(true, cycle)
	}
}

func (m *Machine) setHINT(asserted bool, now uint64) {
	if asserted != m.state.Host.Interrupting {
		m.state.Host.Interrupting = asserted
		m.changePin(HINT, !asserted, now, m.board.pins.hint)
	}
}

// HostRegister is what the host's two control lines select.
type HostRegister uint8

// The host's registers.
const (
	HostControl      HostRegister = iota // HPIC
	HostDataStepping                     // the address steps after a read and before a write
	HostAddress
	HostData
)

// Host is the host's side of the host port. It moves whole words, between runs and in no time.
type Host struct{ m *Machine }

// Host returns the host port, if the chip has one.
func (m *Machine) Host() (Host, bool) { return Host{m}, m.board.chip.hostPort }

func (h Host) cell() uint16 { return hostRAM + h.m.state.Host.Address&hostRAMMask }

// Read reads a register. HPIC has the same bits in both bytes.
func (h Host) Read(register HostRegister) uint16 {
	s := &h.m.state.Host
	switch register {
	case HostControl:
		return ((*hostControl)(h.m).Peek(hpicAddress) | bit(s.LowFirst)*HostBOB) * 0x0101
	case HostAddress:
		return s.Address
	}
	value := h.m.CPU.PeekThrough(mem.OVLY, mem.Data, h.cell())
	s.Address += bit(register == HostDataStepping)
	return value
}

// Write writes a register.
func (h Host) Write(register HostRegister, value uint16) {
	m, s := h.m, &h.m.state.Host
	switch register {
	case HostControl:
		s.LowFirst = value&HostBOB != 0
		if value&HostDSPINT != 0 {
			m.request(cpu.HINT, m.CPU.Cycles)
		}
		if value&HostHINT != 0 {
			m.setHINT(false, m.CPU.Cycles)
		}
	case HostAddress:
		s.Address = value
	default:
		s.Address += bit(register == HostDataStepping)
		m.CPU.PokeThrough(mem.OVLY, mem.Data, h.cell(), value)
	}
}
