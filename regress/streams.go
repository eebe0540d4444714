package regress

import (
	"cmp"
	"io"

	"github.com/c5xsim/c5xsim/board"
	"github.com/c5xsim/c5xsim/internal/rig"
	"github.com/c5xsim/c5xsim/regress/internal/reference"
)

// queue is words that wait to be read, from a port or as samples without a rate.
type queue struct {
	words     []uint16
	readCount int // since the last Connect
	usedCount int // the words that the program has read; a resumed board skips them lazily
}

func (q *queue) Next() (word uint16, err error) {
	if q.readCount == len(q.words) {
		return 0, io.EOF
	}
	q.readCount++
	q.usedCount = max(q.usedCount, q.readCount)
	return q.words[q.readCount-1], nil
}

// prepareConnect positions the queue for board.Machine.Connect. With Wiring.Resume the board
// skips the words that it has read, so they must remain; otherwise they are discarded.
func (q *queue) prepareConnect(resume bool) {
	if !resume {
		q.words, q.usedCount = q.words[q.usedCount:], 0
	}
	q.readCount = 0
}

type sampleQueue struct{ *queue }

func (sampleQueue) Rate() float64 { return 0 }

func (q sampleQueue) Next(float64) (int16, error) {
	word, err := q.queue.Next()
	return int16(word), err
}

// sampleCheck compares the samples that a program sends.
type sampleCheck struct{ *reference.Comparison }

func (c sampleCheck) Put(sample int16, rate float64) error {
	if c.Comparison.Put(uint16(sample), 0); c.Recording != nil {
		c.Recording.Rate = cmp.Or(rate, c.Recording.Rate)
	}
	return nil
}

// portCheck compares the words that a program writes, with cycles that count from an origin.
type portCheck struct {
	*reference.Comparison
	origin uint64
}

func (c portCheck) Put(value uint16, cycle uint64) error {
	c.Comparison.Put(value, cycle-c.origin)
	return nil
}

// latePin is a pin's source whose cycles count from an origin.
type latePin struct {
	board.PinSource
	origin uint64
}

func (p latePin) Next() (cycle uint64, high bool, err error) {
	cycle, high, err = p.PinSource.Next()
	return cycle + p.origin, high, err
}

// schedule adds interrupts to a wiring, at cycles that count from the machine's current cycle.
func schedule(machine *board.Machine, wiring *board.Wiring, text string) error {
	schedules, err := rig.ParseSchedule(text)
	for _, s := range schedules {
		// Connect skips the current cycle once a run has dispatched its events; Raise does not.
		if s.At == 0 {
			machine.Raise(s.Interrupt, machine.CPU.Cycles)
			if s.At = s.Every; s.Every == 0 {
				continue
			}
		}
		s.At += machine.CPU.Cycles
		wiring.Interrupts = append(wiring.Interrupts, s)
	}
	return err
}

// connect sets an entry of a map of ports, making the map if need be.
func connect[T any](ports *map[uint16]T, address uint16, end T) {
	if *ports == nil {
		*ports = map[uint16]T{}
	}
	(*ports)[address] = end
}
