package board

import "github.com/c5xsim/c5xsim/cpu"

// Pin is one of the chip's pins.
type Pin uint8

// The pins. BR and TOUT change only in pulses of one cycle.
const (
	XF Pin = iota
	BIO
	BR
	TOUT
	HINT
)

func (p Pin) String() string { return [...]string{"XF", "BIO", "BR", "TOUT", "HINT"}[p] }

// EventKind says what an Event tells of.
type EventKind uint8

// The kinds of event.
const (
	PinChanged         EventKind = iota // Pin has the level Value
	PortRead                            // the program read Value from the port at Address
	PortWritten                         // the program wrote it
	InterruptRequested                  // the flag of Interrupt was set
	InterruptTaken                      // the CPU began to enter its handler
)

// Event is something that a logic analyser on the board would show.
type Event struct {
	Kind           EventKind
	Pin            Pin
	Interrupt      cpu.Interrupt
	Address, Value uint16
	Cycle          uint64
}

// Level reports whether a pin is high between instructions.
func (m *Machine) Level(pin Pin) bool {
	switch pin {
	case XF:
		return m.CPU.XF
	case BIO:
		return !m.CPU.BIO
	case HINT:
		return !m.state.Host.Interrupting
	}
	return pin == BR
}

// SetBIO drives the BIO pin from now on. A Device may call it.
func (m *Machine) SetBIO(high bool) { m.setBIO(high, m.CPU.Cycles) }

func (m *Machine) setBIO(high bool, now uint64) {
	if high != m.Level(BIO) {
		m.CPU.SetBIO(!high)
		m.changePin(BIO, high, now, m.board.pins.bio)
	}
}

func (m *Machine) setXF(high bool, now uint64) {
	if high != m.state.XF {
		m.state.XF = high
		m.changePin(XF, high, now, nil)
	}
	if m.board.pins.bioFollowsXF {
		m.setBIO(high, now)
	}
}

// changePin announces a new level, and raises the interrupts that a fall is wired to.
func (m *Machine) changePin(pin Pin, high bool, now uint64, wiredTo []cpu.Interrupt) {
	if m.wiring.Listener != nil {
		m.announce(Event{Kind: PinChanged, Cycle: now, Pin: pin, Value: bit(high)})
	}
	for _, interrupt := range wiredTo {
		if !high {
			m.raise(interrupt, now)
		}
	}
}

func (m *Machine) pulse(pin Pin, high bool, now uint64) {
	m.changePin(pin, high, now, nil)
	m.changePin(pin, !high, now+1, nil)
}

func (m *Machine) announce(event Event) {
	if m.isNewOutput() {
		m.wiring.Listener(event)
	}
}

// planBIO looks ahead to the pin's next change. Those that are already past only set its level.
func (m *Machine) planBIO() {
	m.agenda.due[bioChange] = Never
	for m.wiring.BIO != nil {
		change, ok := take(m, &m.inputs.bio, m.state.BIOTaken)
		if !ok || change.cycle > maxCycle {
			return
		}
		if change.cycle >= m.state.Unseen {
			m.plan(bioChange, change.cycle)
			return
		}
		m.CPU.SetBIO(!change.high)
		m.state.BIOTaken++
	}
}

func (m *Machine) fireBIO(now uint64) {
	change, _ := take(m, &m.inputs.bio, m.state.BIOTaken)
	m.state.BIOTaken++
	m.setBIO(change.high, now)
	m.planBIO()
}
