package board

import (
	"context"
	"slices"

	"github.com/c5xsim/c5xsim/cpu"
)

// Goal says where a run is to end, if nothing stops it sooner.
type Goal struct {
	// Cycle ends the run at the first instruction boundary at or after it. It counts from reset,
	// so give Never for no limit.
	Cycle uint64
	// Until ends the run when one of these addresses is next to execute.
	Until []uint16
}

// Reason says why a run ended.
type Reason uint8

// The reasons.
const (
	Cycles      Reason = iota // the goal's cycle has come, or a Step is complete
	Until                     // one of the goal's addresses is next
	Halt                      // in IDLE or a branch to itself, with nothing left that could interrupt it
	Input                     // an input is used up, and the output has drained
	Interrupted               // the context was cancelled
	Faulted                   // see Stop.Err
	Breakpoint                // before the instruction there; Step gets past it
	Watchpoint                // after the instruction; see the CPU's Hits
	Entered                   // an interrupt, if the CPU's CatchInterrupts is set
)

func (r Reason) String() string {
	return [...]string{"cycles", "until", "halt", "input", "interrupted", "fault", "breakpoint", "watchpoint", "entered"}[r]
}

// Stop is the outcome of Run or Step.
type Stop struct {
	Reason Reason
	Err    error // a *Fault, or the error of a source or a sink
}

const (
	// A run looks at its context after this many cycles of work, or this many events.
	longestSlice    = 1 << 22
	eventsPerGlance = 1 << 10
	// longestNap is the most events that one Step sleeps through.
	longestNap = 1 << 20
)

// SetBreakpoint makes Run stop before the instruction at an address, or no longer.
func (m *Machine) SetBreakpoint(address uint16, set bool) {
	if set {
		m.breakpoints[address] = true
	} else {
		delete(m.breakpoints, address)
	}
	m.CPU.SetBreakpoint(address, set)
}

// Run goes on to the goal or an earlier stop. However a run is sliced, the machine passes
// through the same states.
func (m *Machine) Run(ctx context.Context, goal Goal) Stop {
	for _, address := range goal.Until {
		m.CPU.SetBreakpoint(address, true)
	}
	m.patient = len(goal.Until) > 0
	stop := m.runTo(ctx, goal.Cycle)
	if (stop.Reason == Breakpoint || stop.Reason == Cycles) && slices.Contains(goal.Until, m.CPU.PC) && m.CPU.AtBreakpoint() {
		stop.Reason = Until
	}
	for _, address := range goal.Until {
		m.CPU.SetBreakpoint(address, m.breakpoints[address])
	}
	return stop
}

func (m *Machine) runTo(ctx context.Context, limit uint64) Stop {
	c := m.CPU
	m.begin()
	for events, glanceAt := 0, c.Cycles; c.Cycles < limit && m.stop.Reason == Cycles; events++ {
		if c.Cycles >= glanceAt || events >= eventsPerGlance {
			if ctx.Err() != nil {
				return m.end(cpu.Reached, Interrupted)
			}
			events, glanceAt = 0, c.Cycles+longestSlice
		}
		switch stop := c.Run(min(limit, m.agenda.next, glanceAt)); stop {
		case cpu.Reached:
		case cpu.Waiting:
			m.sleep(limit)
		default:
			return m.end(stop, Cycles)
		}
		m.dispatchDueEvents()
	}
	return m.end(cpu.Reached, Cycles)
}

// Step executes one instruction with all its repetitions, or enters one interrupt. In IDLE it
// first sleeps until it is woken. It ignores a breakpoint at which the machine already stands.
func (m *Machine) Step() Stop {
	m.patient = false
	m.begin()
	for nap := 0; nap < longestNap && m.stop.Reason == Cycles; nap++ {
		if stop := m.CPU.Step(); stop != cpu.Waiting {
			return m.end(stop, Cycles)
		}
		m.sleep(Never)
		if m.dispatchDueEvents(); m.CPU.AtBreakpoint() {
			return m.end(cpu.Breakpoint, Cycles)
		}
	}
	return m.end(cpu.Reached, Cycles)
}

// begin takes in whatever was changed from outside since the last run.
func (m *Machine) begin() {
	m.reschedule()
	m.planBIO()
	m.dispatchDueEvents()
}

// end settles on the most urgent of what the CPU, the peripherals and the caller have to say.
func (m *Machine) end(stop cpu.Stop, otherwise Reason) Stop {
	m.dispatchDueEvents()
	m.state.Unseen = m.CPU.Cycles + 1
	asked := m.stop
	m.stop = Stop{}
	switch {
	case stop == cpu.Faulted:
		return Stop{Faulted, m.explain(m.CPU.Fault())}
	case asked.Reason == Faulted:
		return asked
	case stop == cpu.Watchpoint:
		return Stop{Reason: Watchpoint}
	case stop == cpu.Entered:
		return Stop{Reason: Entered}
	case asked.Reason != Cycles:
		return asked
	case stop == cpu.Breakpoint:
		return Stop{Reason: Breakpoint}
	}
	return Stop{Reason: otherwise}
}

// stopFor ends the run after the instruction under way. The first fault outranks all else.
func (m *Machine) stopFor(reason Reason, err error) {
	if m.stop.Reason != Faulted {
		m.stop = Stop{reason, err}
	}
	m.CPU.Shorten(0)
}

// sleep takes a waiting CPU to the next event, or stops the run if there is no point.
func (m *Machine) sleep(limit uint64) {
	c := m.CPU
	from := c.Cycles
	switch {
	case !m.hasFuture():
		if m.state.Flow.Ended {
			m.stopFor(Input, nil)
		} else {
			m.stopFor(Halt, nil)
		}
	case c.Asleep == cpu.Idle2:
		m.sleepDeeply(limit)
	default:
		c.Wait(min(limit, m.agenda.next))
	}
	m.tally.idle += c.Cycles - from
}

// sleepDeeply is IDLE2, which stops the clock of the timer and the serial ports.
func (m *Machine) sleepDeeply(limit uint64) {
	from, due := m.CPU.Cycles, &m.agenda.due
	until := min(limit, due[bioChange], due[requests])
	if m.ports[1].runsInIdle2() {
		until = min(until, due[secondPort])
	}
	if m.outsidePort().runsInIdle2() {
		until = min(until, due[farEnd])
	}
	if until == Never {
		m.stopFor(Halt, nil)
		return
	}
	m.CPU.Wait(until)
	m.state.Timer.Pause(from, m.CPU.Cycles-from)
	m.pauseSerial(m.CPU.Cycles - from)
	m.reschedule()
}

// hasFuture reports whether anything to come could wake the CPU, or has output still to give.
func (m *Machine) hasFuture() bool {
	c := m.CPU
	clocked := c.Asleep != cpu.Idle2
	switch {
	case m.agenda.earliest() == Never:
		return false
	case clocked && m.agenda.due[timerRequest] != Never && c.CanWake(cpu.TINT):
		return true
	}
	for i := range m.ports {
		if w := &m.ports[i]; (clocked || w.runsInIdle2()) && w.hasFuture() {
			return true
		}
	}
	return m.pinsCanWake()
}
