package board

import (
	"errors"
	"io"
	"slices"
	"unsafe"
)

// inputs is the wiring's sources, each behind a stream. The machine's state says how far it has
// read in each, so going back in time needs only the values kept here.
type inputs struct {
	samples   stream[int16]
	rate      float64 // of the samples' source
	bio       stream[pinChange]
	ports     []stream[uint16] // in the order of state.PortsTaken
	recording bool
}

type pinChange struct {
	cycle uint64
	high  bool
}

// stream lets a source be read by position.
type stream[T any] struct {
	pull  func(position uint64) (T, error)
	first uint64 // the position of kept[0]
	kept  []T    // all that is recorded, or else just the last value
	end   error  // why there is nothing after those
}

var errNotRecorded = errors.New("the machine went back to input that was not recorded")

// take gives a stream's value at a position. An error other than the end is a fault.
func take[T any](m *Machine, s *stream[T], position uint64) (value T, ok bool) {
	for position >= s.first+uint64(len(s.kept)) && s.end == nil {
		if !m.inputs.recording {
			s.first, s.kept = s.first+uint64(len(s.kept)), s.kept[:0]
		}
		if value, s.end = s.pull(s.first + uint64(len(s.kept))); s.end == nil {
			s.kept = append(s.kept, value)
		}
	}
	switch {
	case position < s.first:
		m.stopFor(Faulted, errNotRecorded)
	case position-s.first < uint64(len(s.kept)):
		return s.kept[position-s.first], true
	case !errors.Is(s.end, io.EOF):
		m.stopFor(Faulted, s.end)
	}
	return value, false
}

func (s *stream[T]) forgetBefore(position uint64) {
	if position > s.first {
		spent := min(position-s.first, uint64(len(s.kept)))
		s.first, s.kept = s.first+spent, slices.Delete(s.kept, 0, int(spent))
	}
}

func (s *stream[T]) size() int {
	var value T
	return len(s.kept) * int(unsafe.Sizeof(value))
}

// Record starts a journal of the inputs, so that Rewind can go back to any later Snapshot.
func (m *Machine) Record() { m.inputs.recording = true }

// JournalSize is the bytes of input that the journal holds.
func (m *Machine) JournalSize() int {
	size := m.inputs.samples.size() + m.inputs.bio.size()
	for i := range m.inputs.ports {
		size += m.inputs.ports[i].size()
	}
	return size
}

// Trim drops the input that only snapshots older than this one need.
func (m *Machine) Trim(oldest *Snapshot) {
	s := &oldest.state
	m.inputs.samples.forgetBefore(s.Flow.Taken)
	m.inputs.bio.forgetBefore(s.BIOTaken)
	for i := range min(len(m.inputs.ports), len(s.PortsTaken)) {
		m.inputs.ports[i].forgetBefore(s.PortsTaken[i].Taken)
	}
}

// Diverge says that the machine has been changed after a Rewind, so that its outputs from here
// on are new ones. The inputs still replay.
func (m *Machine) Diverge() { m.delivered = m.tally.outputs }

// isNewOutput counts an output, and reports whether this is the first time through it.
func (m *Machine) isNewOutput() bool {
	if m.tally.outputs++; m.tally.outputs <= m.delivered {
		return false
	}
	m.delivered = m.tally.outputs
	return true
}
