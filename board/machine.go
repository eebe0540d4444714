package board

import (
	"slices"

	"github.com/c5xsim/c5xsim/board/internal/aic"
	"github.com/c5xsim/c5xsim/board/internal/clock"
	"github.com/c5xsim/c5xsim/board/internal/serial"
	"github.com/c5xsim/c5xsim/board/internal/timer"
	"github.com/c5xsim/c5xsim/cpu"
	"github.com/c5xsim/c5xsim/loader"
	"github.com/c5xsim/c5xsim/mem"
)

// Machine is a chip on a board.
type Machine struct {
	// CPU is for inspecting, watching and observing. Run it, and set breakpoints, through the Machine.
	CPU *cpu.CPU

	board   *Description
	memory  *mem.Memory
	symbols *loader.Image
	state   state
	tally   tally

	agenda    agenda
	tout      clock.Clock // the timer's output, until it is next written
	ports     [2]portWires
	timetable timetable

	wiring  Wiring
	inputs  inputs
	devices []mem.Region
	tapped  bool // the wiring has put taps on I/O space

	breakpoints map[uint16]bool
	patient     bool // the run has an address to reach
	stop        Stop // what a peripheral or a stream has asked for
	poking      bool // the access under way is a debugger's
	delivered   uint64
	warnings    warnings
	previous    *mem.Snapshot
}

// state is everything outside the CPU and the memory that decides what a machine does next.
// Field names, here and in the types below, are part of the format of saved machines.
type state struct {
	Timer       timer.Timer
	Ports       [2]serial.Port
	Codec       aic.Codec `json:",omitzero"`
	CodecOrigin uint64    // the cycle of tick 0 of the codec's own crystal
	Link        link
	Flow        flow
	Host        hostState
	XF          bool

	Raised     []Schedule   // single requests on their way, in order
	Unseen     uint64       // the first cycle whose events have not happened
	BIOTaken   uint64       // changes read from the pin's source
	PortsTaken []portCursor // by address
	Rates      []rateRun    // at which the input samples were taken
}

func (s state) clone() state {
	s.Raised, s.PortsTaken, s.Rates = slices.Clone(s.Raised), slices.Clone(s.PortsTaken), slices.Clone(s.Rates)
	return s
}

// tally is what a snapshot in memory keeps although it does not affect the program.
type tally struct {
	idle    uint64 // cycles skipped
	outputs uint64 // samples, words, events and warnings; those up to Machine.delivered have gone out
}

// New returns a machine that has been reset and given the board's [start] values.
func New(d *Description) (*Machine, error) {
	memory, err := mem.New(d.layout)
	if err != nil {
		return nil, err
	}
	m := &Machine{board: d, memory: memory, breakpoints: map[uint16]bool{}}
	for i := range m.ports {
		m.ports[i] = portWires{m: m, port: &m.state.Ports[i], index: i, outside: i == d.serial.port}
	}
	m.state.XF, m.agenda.due[bioChange] = true, Never
	m.fillMemories()
	m.CPU = cpu.New(memory, (*bus)(m))
	if d.chip.hostPort {
		if err := m.rewire(); err != nil {
			return nil, err
		}
	}
	m.CPU.SetBIO(d.pins.bioLow)
	m.timetable.plan(0, d.interrupts)
	m.Reset()
	for _, s := range d.start {
		m.Set(s.register, s.value)
	}
	return m, nil
}

// Reset does what the RS pin does. Memory, the wiring and the count of cycles stay.
func (m *Machine) Reset() {
	now, s := m.CPU.Cycles, &m.state
	m.CPU.Reset()
	m.CPU.Set(cpu.MPMC, uint32(bit(m.board.mpmc)))
	s.Timer = timer.New(now)
	s.Ports = [2]serial.Port{serial.New(serial.Standard), serial.New(m.board.chip.secondPort)}
	s.Link, s.Host = link{At: Never}, hostState{Shared: true}
	m.tout = s.Timer.Output()
	if m.board.serial.codec {
		m.resetCodec(now)
	}
	m.setXF(true, now)
	m.reschedule()
}

// Board returns the description that the machine was made from.
func (m *Machine) Board() *Description { return m.board }

// Memory returns the cells and their maps, for inspection. Change words with Poke.
func (m *Machine) Memory() *mem.Memory { return m.memory }

// SetSymbols gives the names that faults and warnings use. Load does so too.
func (m *Machine) SetSymbols(image *loader.Image) { m.symbols = image }

// Symbols returns the image last given to Load or SetSymbols, or nil.
func (m *Machine) Symbols() *loader.Image { return m.symbols }

// Peek reads a word through the current map, without side effects.
func (m *Machine) Peek(space mem.Space, address uint16) uint16 { return m.CPU.Peek(space, address) }

// Poke writes a word through the current map, at once and even to ROM. A peripheral's register
// reacts as it would to the program, but nothing goes to a port's sink.
func (m *Machine) Poke(space mem.Space, address, value uint16) {
	m.poking = true
	m.CPU.Poke(space, address, value)
	m.poking = false
}

// IdleCycles counts the cycles that were skipped in IDLE or in a branch to itself.
func (m *Machine) IdleCycles() uint64 { return m.tally.idle }

func bit(set bool) uint16 {
	if set {
		return 1
	}
	return 0
}
