package board

import (
	"maps"
	"slices"

	"github.com/c5xsim/c5xsim/cpu"
	"github.com/c5xsim/c5xsim/mem"
)

// portCursor is the number of words that the program has read from a port's source.
type portCursor struct {
	Address uint16
	Taken   uint64
}

// tap lies over I/O addresses that the wiring has an interest in, and passes each access on to
// whatever the board has there.
type tap struct {
	m      *Machine
	under  mem.Window
	source int // the index of a cursor and a stream, or noSource
	sink   PortSink
}

const noSource = -1

// rewire lays the host port, the devices and the taps over the board's own regions.
func (m *Machine) rewire() error {
	regions := slices.Concat(m.board.layout.Regions, m.devices)
	if m.board.chip.hostPort {
		regions = append(regions, mem.Region{Space: mem.Data, Start: hpicAddress, Words: 1, Device: (*hostControl)(m)})
	}
	if err := m.CPU.SetRegions(regions); err != nil {
		return err
	}
	taps := m.taps()
	if m.tapped = len(taps) > 0; !m.tapped {
		return nil
	}
	return m.CPU.SetRegions(append(regions, taps...))
}

func (m *Machine) taps() (regions []mem.Region) {
	w, view := &m.wiring, m.memory.View(mem.IO, 0, 0)
	add := func(first, last uint16, t *tap) {
		t.m, t.under = m, *view.At(first)
		regions = append(regions, mem.Region{Space: mem.IO, Start: first, Words: int(last-first) + 1, Ready: t.under.Ready, Device: t})
	}
	if w.Listener != nil {
		for _, window := range view.Windows {
			add(window.First, window.Last, &tap{source: noSource})
		}
	}
	for _, address := range slices.Sorted(maps.Keys(w.PortsOut)) {
		add(address, address, &tap{source: noSource, sink: w.PortsOut[address]})
	}
	for i := range m.inputs.ports {
		address := m.state.PortsTaken[i].Address
		add(address, address, &tap{source: i, sink: w.PortsOut[address]})
	}
	return regions
}

func (t *tap) Peek(address uint16) uint16 {
	switch {
	case t.under.HasCells():
		return t.m.memory.Cells[t.under.Origin+int(address)]
	case t.under.Device != nil:
		return t.under.Device.Peek(address)
	}
	return 0
}

func (t *tap) Read(address uint16, cycle uint64) (value uint16) {
	m := t.m
	m.catchUp(cycle)
	switch {
	case t.source != noSource:
		cursor := &m.state.PortsTaken[t.source]
		var ok bool
		if value, ok = take(m, &m.inputs.ports[t.source], cursor.Taken); !ok {
			m.stopFor(Input, nil)
			return 0
		}
		cursor.Taken++
	case t.under.Device != nil:
		value = t.under.Device.Read(address, cycle)
	case t.under.HasCells():
		value = t.Peek(address)
	default:
		m.CPU.ReportStray(cpu.Access{Space: mem.IO, Address: address}, cpu.NothingThere)
	}
	if m.wiring.Listener != nil {
		m.announce(Event{Kind: PortRead, Cycle: cycle, Address: address, Value: value})
	}
	return value
}

func (t *tap) Write(address, value uint16, cycle uint64) {
	m := t.m
	m.catchUp(cycle)
	switch {
	case t.under.Device != nil:
		t.under.Device.Write(address, value, cycle)
	case t.under.HasCells() && (!t.under.ReadOnly || m.poking):
		m.memory.Cells[t.under.Origin+int(address)] = value
	case t.sink == nil && !m.poking:
		why := cpu.NothingThere
		if t.under.ReadOnly {
			why = cpu.ReadOnly
		}
		m.CPU.ReportStray(cpu.Access{Space: mem.IO, Address: address, Write: true, Value: value}, why)
	}
	if m.poking {
		return
	}
	if t.sink != nil && m.isNewOutput() {
		if err := t.sink.Put(value, cycle); err != nil {
			m.stopFor(Faulted, err)
		}
	}
	if m.wiring.Listener != nil {
		m.announce(Event{Kind: PortWritten, Cycle: cycle, Address: address, Value: value})
	}
}
