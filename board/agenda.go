package board

import (
	"github.com/c5xsim/c5xsim/board/internal/clock"
	"github.com/c5xsim/c5xsim/cpu"
)

// Never is a cycle that no run reaches.
const Never = clock.Never

// source is something that has events. Of two in one cycle, the lower source's goes first.
type source uint8

const (
	firstPort source = iota
	secondPort
	farEnd // the codec, or the link that stands in for one
	timerRequest
	bioChange
	requests
	timerPin
	sourceCount
)

// agenda holds the cycle of each source's next event. All of it follows from the machine's
// state, so a snapshot leaves it out. There are too few sources for a heap to pay.
type agenda struct {
	due  [sourceCount]uint64
	next uint64 // no event comes earlier
}

func (a *agenda) earliest() uint64 {
	d := &a.due
	return min(d[firstPort], d[secondPort], d[farEnd], d[timerRequest], d[bioChange], d[requests], d[timerPin])
}

// plan sets the cycle of a source's next event, which may cut short the CPU's run.
func (m *Machine) plan(s source, cycle uint64) {
	m.agenda.due[s] = cycle
	if cycle < m.agenda.next {
		m.agenda.next = cycle
		m.CPU.Shorten(cycle)
	}
}

// reschedule works the whole agenda out afresh, between instructions.
func (m *Machine) reschedule() {
	m.tout = m.state.Timer.Output()
	m.planTimer(m.CPU.Cycles)
	m.planSerial()
	m.planRequests()
	m.agenda.next = m.agenda.earliest()
}

// catchUp lets every event up to and including a cycle happen, each at its own cycle.
func (m *Machine) catchUp(cycle uint64) {
	if m.agenda.next <= cycle {
		m.fireUpTo(cycle)
	}
}

// dispatchDueEvents is catchUp between instructions, where an event may stall the CPU.
func (m *Machine) dispatchDueEvents() {
	for m.agenda.next <= m.CPU.Cycles {
		m.fireUpTo(m.CPU.Cycles)
	}
}

func (m *Machine) fireUpTo(cycle uint64) {
	for {
		now := m.agenda.earliest()
		if m.agenda.next = now; now > cycle {
			return
		}
		switch due := &m.agenda.due; now {
		case due[firstPort]:
			m.ports[0].fire(now)
		case due[secondPort]:
			m.ports[1].fire(now)
		case due[farEnd]:
			m.fireFarEnd(now)
		case due[timerRequest]:
			m.request(cpu.TINT, now)
			due[timerRequest] = Never
		case due[bioChange]:
			m.fireBIO(now)
		case due[requests]:
			m.fireRequest(now)
		default:
			m.pulse(TOUT, true, now)
			due[timerPin] = now + m.tout.Period
		}
	}
}

// planTimer schedules the first pulse after a cycle. While TINT is latched further pulses change
// nothing, so a timer that only clocks a codec has no events at all.
func (m *Machine) planTimer(now uint64) {
	m.planTimerRequest(now)
	m.agenda.due[timerPin] = Never
	if m.wiring.TOUT && m.wiring.Listener != nil {
		m.plan(timerPin, m.nextPulse(now))
	}
}

func (m *Machine) planTimerRequest(now uint64) {
	m.agenda.due[timerRequest] = Never
	if !m.isLatched(cpu.TINT) {
		m.plan(timerRequest, m.nextPulse(now))
	}
}

func (m *Machine) nextPulse(now uint64) uint64 { return m.tout.Cycle(m.tout.Ticks(now)) }
