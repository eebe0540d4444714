package board

import (
	"github.com/c5xsim/c5xsim/board/internal/timer"
	"github.com/c5xsim/c5xsim/cpu"
)

// bus is a Machine as its CPU sees it.
type bus Machine

// The data addresses at which the serial ports' registers begin.
const (
	firstPortBase  = 0x20
	secondPortBase = 0x30
)

func isTimer(address uint16) bool { return address >= timer.TIM && address <= timer.TCR }

// portAt finds the serial port that has a register at an address, and the register's offset.
func (m *Machine) portAt(address uint16) (*portWires, uint16) {
	w, offset := &m.ports[0], address-firstPortBase
	if address >= secondPortBase {
		w, offset = &m.ports[1], address-secondPortBase
	}
	if offset >= w.port.Kind.Registers() {
		return nil, 0
	}
	return w, offset
}

// Peek gives a peripheral's register. Addresses that the chip does not use read as 0.
func (b *bus) Peek(address uint16) uint16 {
	m := (*Machine)(b)
	if w, offset := m.portAt(address); w != nil {
		return w.port.Peek(offset, m.CPU.Cycles)
	} else if isTimer(address) {
		return m.state.Timer.Read(address, m.CPU.Cycles)
	}
	return 0
}

func (b *bus) Read(address uint16, cycle uint64) uint16 {
	m := (*Machine)(b)
	m.catchUp(cycle)
	if w, offset := m.portAt(address); w != nil {
		return w.read(offset, cycle)
	} else if isTimer(address) {
		return m.state.Timer.Read(address, cycle)
	}
	return 0
}

func (b *bus) Write(address, value uint16, cycle uint64) {
	m := (*Machine)(b)
	m.catchUp(cycle)
	if w, offset := m.portAt(address); w != nil {
		w.write(offset, value, cycle)
	} else if isTimer(address) {
		m.writeTimer(address, value, cycle)
	}
}

func (m *Machine) writeTimer(address, value uint16, cycle uint64) {
	if m.poking {
		m.state.Timer.Force(address, value, cycle)
	} else {
		m.state.Timer.Write(address, value, cycle)
	}
	m.tout = m.state.Timer.Output()
	m.planTimer(cycle)
	if m.board.TimerClocksCodec() {
		w := m.outsidePort()
		w.port.Retime(cycle, w)
		m.planSerial()
	}
}

func (b *bus) SetXF(high bool, cycle uint64) {
	if m := (*Machine)(b); high != m.state.XF {
		m.catchUp(cycle)
		m.setXF(high, cycle)
	}
}

func (b *bus) DispatchEvents(cycle uint64) { (*Machine)(b).catchUp(cycle) }

func (b *bus) GlobalAccess(_ uint16, cycle uint64) {
	m := (*Machine)(b)
	m.catchUp(cycle)
	m.pulse(BR, false, cycle)
	if m.board.serial.resetByBR {
		m.resetCodec(cycle)
		m.planSerial()
	}
}

func (b *bus) Stray(access cpu.Access, why cpu.Stray) { (*Machine)(b).stray(access, why) }

func (b *bus) Acknowledge(flags uint16, taken bool, cycle uint64) {
	m := (*Machine)(b)
	if flags&cpu.TINT.Flag() != 0 {
		m.planTimerRequest(cycle)
	}
	if taken && m.wiring.Listener != nil {
		m.announce(Event{Kind: InterruptTaken, Cycle: cycle, Interrupt: m.CPU.LastInterrupt()})
	}
}
