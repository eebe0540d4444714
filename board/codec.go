package board

import (
	"math"

	"github.com/c5xsim/c5xsim/board/internal/aic"
	"github.com/c5xsim/c5xsim/board/internal/clock"
)

// crystalCycles is the period of the codec's own crystal.
func (m *Machine) crystalCycles() float64 { return m.board.ClockHz / m.board.serial.masterHz }

// masterCycle gives the cycle of a tick of the codec's master clock.
func (m *Machine) masterCycle(tick uint64) uint64 {
	if m.board.serial.masterHz == 0 {
		return m.tout.Cycle(tick)
	}
	return m.state.CodecOrigin + uint64(math.Ceil(float64(tick)*m.crystalCycles()))
}

// masterTicks gives the number of the first tick after a cycle.
func (m *Machine) masterTicks(now uint64) uint64 {
	if m.board.serial.masterHz == 0 {
		return m.tout.Ticks(now)
	}
	return uint64(float64(now-m.state.CodecOrigin)/m.crystalCycles()) + 1
}

// codecRate turns a number of master clocks into samples a second.
func (m *Machine) codecRate(ticks uint64) float64 {
	if hz := m.board.serial.masterHz; hz != 0 {
		return hz / float64(ticks)
	}
	return m.board.ClockHz / float64(ticks*m.tout.Period)
}

// codecEdge gives the cycle of the nth edge after now of the codec's shift clock.
func (m *Machine) codecEdge(now, n uint64) uint64 {
	return m.masterCycle(clock.Edge(m.masterTicks(now), aic.ShiftDivider, n))
}

func (m *Machine) resetCodec(now uint64) {
	m.state.Codec = aic.New(m.masterTicks(now))
	m.state.Flow.Reading = false
}

// fireCodec handles the codec's next event.
func (m *Machine) fireCodec(w *portWires, now uint64) {
	codec := &m.state.Codec
	switch step := codec.Step(); step {
	case aic.BeginExchange:
		w.port.BeginSend(now, w)
		m.beginSample(w)
	case aic.BeginSend:
		w.port.BeginSend(now, w)
	case aic.BeginReceive:
		m.beginSample(w)
	case aic.EndReceive:
		m.endSample(w, now)
	case aic.EndSecondary:
		codec.Program(w.port.EndSend(now, w).Value)
		m.state.Flow.Reading = false
	default:
		if step == aic.EndExchange {
			m.endSample(w, now)
		}
		word := w.port.EndSend(now, w)
		m.codecTakes(word, codec.Primary(word.Value), now)
	}
}

func (m *Machine) beginSample(w *portWires) {
	if !m.holdsInput() {
		w.port.BeginReceive()
	}
}

// endSample sends the DSP a sample. Until the program reads, that is only a stand-in for the
// first of the input, whose rate and gain the program may yet change.
func (m *Machine) endSample(w *portWires, now uint64) {
	f := &m.state.Flow
	if !w.port.Listening() || !w.port.Receiving {
		return
	}
	var sample int16
	if _, stores := w.port.Autobuffering(); stores {
		f.Reading = true
	}
	if f.StandIn = m.wiring.In != nil && !f.Reading; m.wiring.In != nil && f.Reading {
		var ok bool
		if sample, ok = m.nextSample(m.codecRate(m.state.Codec.InputPeriod()), now); !ok {
			return
		}
	}
	w.port.EndReceive(m.state.Codec.Convert(sample), now, w)
}

// replaceStandIn puts the sample in DRR as the program is about to read it.
func (m *Machine) replaceStandIn(now uint64) {
	if sample, ok := m.nextSample(m.codecRate(m.state.Codec.InputPeriod()), now); ok {
		m.outsidePort().port.Replace(m.state.Codec.Convert(sample))
	}
}
