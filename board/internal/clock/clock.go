// Package clock converts between machine cycles and the ticks of a slower clock, so that a
// peripheral can work out when its next event falls instead of counting towards it.
package clock

import "math"

// Never is the cycle of an event that is not going to happen.
const Never = math.MaxUint64

// Clock is a regular train of ticks, numbered from 0.
type Clock struct {
	Count  uint64 // the number of the tick that falls at At
	At     uint64 // Never while the clock is stopped
	Period uint64 // at least 1
}

// Ticks counts the ticks up to and including a cycle, which must not precede tick Count-1.
func (c Clock) Ticks(cycle uint64) uint64 {
	switch {
	case cycle < c.At:
		return c.Count
	case cycle-c.At < c.Period:
		return c.Count + 1
	}
	return c.Count + (cycle-c.At)/c.Period + 1
}

// Cycle gives the cycle of a tick. For one before Count it gives 0, which is always overdue.
func (c Clock) Cycle(tick uint64) uint64 {
	switch {
	case tick == Never:
		return Never
	case tick < c.Count:
		return 0
	case c.At == Never:
		return Never
	}
	return c.At + (tick-c.Count)*c.Period
}

// Edge gives the nth multiple of period after now.
func Edge(now, period, n uint64) uint64 { return (now/period + n) * period }

// Delay puts off an event, unless it is at Never.
func Delay(at *uint64, cycles uint64) {
	if *at != Never {
		*at += cycles
	}
}
