package board

import (
	"container/heap"
	"slices"
	"sort"
	"strings"

	"github.com/c5xsim/c5xsim/cpu"
)

// Schedule raises an interrupt at a cycle and, unless Every is 0, at that interval ever after.
// For INT1 to INT4 and NMI these are the cycles at which the pin falls.
type Schedule struct {
	Interrupt cpu.Interrupt
	At, Every uint64
}

// pinLatency is the cycles that the chip takes to synchronise and recognise a pin [4-43].
const pinLatency = 4

// ifrAddress is where the CPU keeps IFR.
const ifrAddress = 6

// ParseInterrupt finds a source by its name in any letter case, such as "int1" or "RINT".
func ParseInterrupt(name string) (cpu.Interrupt, bool) {
	switch name = strings.ToUpper(name); name {
	case "BRNT":
		return cpu.TRNT, true
	case "BXNT":
		return cpu.TXNT, true
	}
	for _, interrupt := range cpu.Interrupts() {
		if interrupt.String() == name {
			return interrupt, true
		}
	}
	return 0, false
}

func (s Schedule) isValid() bool {
	return slices.Contains(cpu.Interrupts(), s.Interrupt) && s.At <= maxCycle && s.Every <= maxCycle
}

func latency(interrupt cpu.Interrupt) uint64 {
	switch interrupt {
	case cpu.INT1, cpu.INT2, cpu.INT3, cpu.INT4, cpu.NMI:
		return pinLatency
	}
	return 0
}

// Raise raises an interrupt once: at a cycle, or now if that has passed. A Device may call it.
func (m *Machine) Raise(interrupt cpu.Interrupt, cycle uint64) {
	if (Schedule{Interrupt: interrupt, At: cycle}).isValid() {
		m.raise(interrupt, max(cycle, m.CPU.Cycles))
	}
}

func (m *Machine) raise(interrupt cpu.Interrupt, cycle uint64) {
	at, raised := cycle+latency(interrupt), m.state.Raised
	place := sort.Search(len(raised), func(i int) bool { return raised[i].At > at })
	m.state.Raised = slices.Insert(raised, place, Schedule{Interrupt: interrupt, At: at})
	m.planRequests()
}

func (m *Machine) isLatched(interrupt cpu.Interrupt) bool {
	return m.CPU.Reg[ifrAddress]&interrupt.Flag() != 0
}

// request latches an interrupt's flag.
func (m *Machine) request(interrupt cpu.Interrupt, now uint64) {
	if m.wiring.Listener != nil && !m.isLatched(interrupt) {
		m.announce(Event{Kind: InterruptRequested, Cycle: now, Interrupt: interrupt})
	}
	m.CPU.Request(interrupt)
	if m.CPU.CanWake(interrupt) {
		m.CPU.Shorten(now) // the request may come from an access in the middle of a run
	}
}

func (m *Machine) planRequests() {
	next := m.timetable.next()
	if raised := m.state.Raised; len(raised) > 0 {
		next = min(next, raised[0].At)
	}
	m.plan(requests, next)
}

func (m *Machine) fireRequest(now uint64) {
	if raised := m.state.Raised; len(raised) > 0 && raised[0].At == now {
		m.request(raised[0].Interrupt, now)
		m.state.Raised = raised[1:]
	} else {
		m.request(m.timetable.take(), now)
	}
	m.planRequests()
}

// pinsCanWake reports whether a request still to come from outside would end the CPU's wait.
func (m *Machine) pinsCanWake() bool {
	for _, raised := range m.state.Raised {
		if m.CPU.CanWake(raised.Interrupt) {
			return true
		}
	}
	for interrupt, left := range m.timetable.left {
		if left > 0 && m.CPU.CanWake(cpu.Interrupt(interrupt)) {
			return true
		}
	}
	return m.agenda.due[bioChange] != Never && slices.ContainsFunc(m.board.pins.bio, m.CPU.CanWake)
}

// timetable is the board file's and the wiring's schedules, each at its next request.
type timetable struct {
	queue scheduleHeap
	left  [cpu.NMI + 1]int // schedules in the queue, by source
}

// plan fills the timetable with the requests from a cycle on.
func (t *timetable) plan(from uint64, lists ...[]Schedule) {
	*t = timetable{queue: t.queue[:0]}
	for _, s := range slices.Concat(lists...) {
		if s.At += latency(s.Interrupt); s.At < from && s.Every != 0 {
			s.At += (from - s.At + s.Every - 1) / s.Every * s.Every
		}
		if s.At >= from {
			t.queue = append(t.queue, s)
			t.left[s.Interrupt]++
		}
	}
	heap.Init(&t.queue)
}

func (t *timetable) next() uint64 {
	if len(t.queue) == 0 {
		return Never
	}
	return t.queue[0].At
}

func (t *timetable) take() cpu.Interrupt {
	first := t.queue[0]
	if t.queue[0].At += first.Every; first.Every != 0 && first.At <= maxCycle {
		heap.Fix(&t.queue, 0)
	} else {
		heap.Pop(&t.queue)
		t.left[first.Interrupt]--
	}
	return first.Interrupt
}

type scheduleHeap []Schedule

func (h scheduleHeap) Len() int      { return len(h) }
func (h scheduleHeap) Swap(i, j int) { h[i], h[j] = h[j], h[i] }
func (h *scheduleHeap) Push(s any)   { *h = append(*h, s.(Schedule)) }

func (h scheduleHeap) Less(i, j int) bool {
	return h[i].At < h[j].At || h[i].At == h[j].At && h[i].Interrupt < h[j].Interrupt
}

func (h *scheduleHeap) Pop() any {
	*h = (*h)[:len(*h)-1]
	return nil
}
