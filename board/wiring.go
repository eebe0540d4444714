package board

import (
	"fmt"
	"maps"
	"slices"
	"sort"
)

// SampleSource gives the samples for the codec or the serial port. Like every source, it ends
// with io.EOF; any other error is a fault.
type SampleSource interface {
	// Rate is the source's own samples a second, or 0 if it has no rate.
	Rate() float64
	// Next gives the next sample of a stream at the given rate, if the source has a rate.
	Next(rate float64) (int16, error)
}

// SampleSink takes the samples that the program sends, each with the rate then set up.
type SampleSink interface {
	Put(sample int16, rate float64) error
}

// PortSource gives a word for each read of a port. A read past its end stops the run with Input.
type PortSource interface {
	Next() (uint16, error)
}

// PortSink takes each word written to a port.
type PortSink interface {
	Put(value uint16, cycle uint64) error
}

// PinSource gives the changes of a pin in the order of their cycles.
type PinSource interface {
	Next() (cycle uint64, high bool, err error)
}

// Wiring is the world outside a board. Any part may be left out.
type Wiring struct {
	In         SampleSource
	Out        SampleSink
	PortsIn    map[uint16]PortSource
	PortsOut   map[uint16]PortSink
	BIO        PinSource
	Interrupts []Schedule

	Listener func(Event)
	TOUT     bool // the listener hears of the timer's pulses too

	// Resume says that the sources begin where those of a restored machine began, so that what it
	// had taken from them is to be skipped.
	Resume bool
}

// Connect replaces the machine's wiring. It reads no source until the machine runs, but then it
// reads one change of BIO ahead.
func (m *Machine) Connect(w Wiring) error {
	for _, s := range w.Interrupts {
		if !s.isValid() {
			return fmt.Errorf("interrupt %d cannot be raised at cycle %d and every %d: the limit is cycle %d", s.Interrupt, s.At, s.Every, uint64(maxCycle))
		}
	}
	if s := &m.state; !w.Resume {
		s.Flow = flow{Reading: s.Flow.Reading, StandIn: s.Flow.StandIn}
		s.BIOTaken, s.PortsTaken, s.Rates = 0, nil, nil
	}
	if err := m.plug(w); err != nil {
		return err
	}
	m.tendLink(m.CPU.Cycles)
	outside := m.outsidePort()
	outside.port.Retime(m.CPU.Cycles, outside)
	m.reschedule()
	return nil
}

// plug makes a wiring the machine's, with each source at its start.
func (m *Machine) plug(w Wiring) error {
	m.wiring, m.inputs = w, inputs{recording: m.inputs.recording}
	m.agenda.due[bioChange] = Never
	if w.In != nil {
		m.inputs.rate = w.In.Rate()
		m.inputs.samples.pull = func(position uint64) (int16, error) { return w.In.Next(m.rateAt(position)) }
	}
	if w.BIO != nil {
		var last uint64
		m.inputs.bio.pull = func(uint64) (change pinChange, err error) {
			change.cycle, change.high, err = w.BIO.Next()
			last = max(last, change.cycle)
			return pinChange{last, change.high}, err
		}
	}
	m.plugPorts()
	m.timetable.plan(m.state.Unseen, m.board.interrupts, w.Interrupts)
	if !m.tapped && len(w.PortsIn)+len(w.PortsOut) == 0 && w.Listener == nil {
		return nil
	}
	return m.rewire()
}

// plugPorts gives each port that has a source a cursor and a stream, at the same index.
func (m *Machine) plugPorts() {
	if len(m.wiring.PortsIn) == 0 {
		return
	}
	earlier := map[uint16]uint64{}
	for _, cursor := range m.state.PortsTaken {
		earlier[cursor.Address] = cursor.Taken
	}
	m.state.PortsTaken = nil
	for _, address := range slices.Sorted(maps.Keys(m.wiring.PortsIn)) {
		source := m.wiring.PortsIn[address]
		m.state.PortsTaken = append(m.state.PortsTaken, portCursor{address, earlier[address]})
		m.inputs.ports = append(m.inputs.ports, stream[uint16]{pull: func(uint64) (uint16, error) { return source.Next() }})
	}
}

// rateAt gives the rate at which an input sample is taken, so that a source that resamples can
// be brought to the very place where it was when the machine was saved.
func (m *Machine) rateAt(position uint64) float64 {
	rates := m.state.Rates
	if n := len(rates); n > 0 && rates[n-1].First <= position {
		return rates[n-1].Rate
	}
	if after := sort.Search(len(rates), func(i int) bool { return rates[i].First > position }); after > 0 {
		return rates[after-1].Rate
	}
	return 0
}
