// Package aic is the digital side of the TLC32040 analog interface circuit: its dividers, its
// primary and secondary frames, gain and loopback. The analog filters are not modelled.
//
// Time here is the count of master clock (MCLK) periods.
package aic

import (
	"fmt"
	"math"

	"github.com/c5xsim/c5xsim/board/internal/clock"
)

// ShiftDivider is the number of master clocks in a period of the shift clock.
const ShiftDivider = 4

const (
	wordTicks    = 16 * ShiftDivider
	secondaryGap = 4 * ShiftDivider
	shortest     = wordTicks + ShiftDivider

	sampleMask = ^3
)

// The bits of the control register, as they lie in a secondary word.
const (
	bandPass    = 1 << 2
	loopback    = 1 << 3
	synchronous = 1 << 5
	gainShift   = 6
)

// The low two bits of a primary word.
const (
	lengthen  = 1
	shorten   = 2
	secondary = 3
)

// Step is what happens on the serial lines at one of the codec's events.
type Step uint8

// The steps. An exchange is a word each way at once.
const (
	BeginExchange Step = iota
	EndExchange        // call Convert, and then Primary
	BeginSend          // of a word from the DSP, primary or secondary
	EndPrimary         // call Primary
	EndSecondary       // call Program
	BeginReceive       // of a word to the DSP
	EndReceive         // call Convert
)

type phase uint8

const (
	idle phase = iota
	inPrimary
	beforeSecondary
	inSecondary
)

// Channel is the timing of one direction.
type Channel struct {
	A, B   uint8
	Trim   int8   // TA′ or RA′
	Adjust int8   // what the current period gains
	Frame  uint64 // the start of the current or next primary frame
	At     uint64 // the next event
	Phase  phase
}

// Period is the number of master clocks from one sample to the next.
func (c *Channel) Period() uint64 { return max(2*uint64(c.A)*uint64(c.B), shortest) }

// rest ends the exchange that began at Frame.
func (c *Channel) rest() {
	c.Frame = max(uint64(int64(c.Frame+c.Period())+int64(c.Adjust)), c.At+ShiftDivider)
	c.At, c.Phase, c.Adjust = c.Frame, idle, 0
}

// skipTo drops the frames before a tick.
func (c *Channel) skipTo(tick uint64) {
	if c.At < tick {
		c.Frame += clock.Edge(tick-min(c.Frame, tick), c.Period(), 1)
		c.At, c.Phase, c.Adjust = c.Frame, idle, 0
	}
}

// Codec is plain data.
type Codec struct {
	Transmit, Receive Channel
	Control           uint16
	Level             int16 // at the output
}

// New returns a codec that is reset at the given tick.
func New(tick uint64) Codec {
	c := Channel{A: 9, B: 36, Trim: 1}
	c.Frame = tick + c.Period()
	c.At = c.Frame
	return Codec{Transmit: c, Receive: c, Control: 3<<gainShift | synchronous | bandPass}
}

// Synchronous reports whether the input follows the timing of the output.
func (c *Codec) Synchronous() bool { return c.Control&synchronous != 0 }

// InputPeriod is the number of master clocks from one input sample to the next.
func (c *Codec) InputPeriod() uint64 {
	if c.Synchronous() {
		return c.Transmit.Period()
	}
	return c.Receive.Period()
}

// Next gives the tick of the next event.
func (c *Codec) Next() uint64 {
	if c.Synchronous() {
		return c.Transmit.At
	}
	return min(c.Transmit.At, c.Receive.At)
}

// SkipTo drops the frames before a tick, to which nobody listened.
func (c *Codec) SkipTo(tick uint64) {
	c.Transmit.skipTo(tick)
	c.Receive.skipTo(tick)
}

// Step says what the event that Next announced is.
func (c *Codec) Step() Step {
	t, r := &c.Transmit, &c.Receive
	together := c.Synchronous()
	switch {
	case !together && r.At < t.At && r.Phase == idle:
		r.Phase, r.At = inPrimary, r.At+wordTicks
		return BeginReceive
	case !together && r.At < t.At:
		r.rest()
		return EndReceive
	case t.Phase == idle:
		t.Phase, t.At = inPrimary, t.At+wordTicks
		if together {
			return BeginExchange
		}
		return BeginSend
	case t.Phase == inPrimary && together:
		return EndExchange
	case t.Phase == inPrimary:
		return EndPrimary
	case t.Phase == beforeSecondary:
		t.Phase, t.At = inSecondary, t.At+wordTicks
		return BeginSend
	}
	return EndSecondary
}

// AsksForSecondary reports whether a primary word asks for a secondary frame.
func AsksForSecondary(word uint16) bool { return word&3 == secondary }

// Primary obeys a primary word, and returns its sample.
func (c *Codec) Primary(word uint16) int16 {
	t := &c.Transmit
	c.Level = int16(word) & sampleMask
	switch word & 3 {
	case secondary:
		t.Phase, t.At = beforeSecondary, t.At+secondaryGap
		return c.Level
	case lengthen:
		t.Adjust, c.Receive.Adjust = t.Trim, c.Receive.Trim
	case shorten:
		t.Adjust, c.Receive.Adjust = -t.Trim, -c.Receive.Trim
	}
	t.rest()
	return c.Level
}

// Convert gives the word for the DSP when the input pin is at a level.
func (c *Codec) Convert(sample int16) uint16 {
	if c.Control&loopback != 0 {
		sample = c.Level // differential at both ends, so full scale is full scale
	}
	return uint16(min(max(int32(sample)*c.Gain(), math.MinInt16), math.MaxInt16) & sampleMask)
}

// Gain is the input's: 1, 2 or 4.
func (c *Codec) Gain() int32 { return [...]int32{1, 2, 4, 1}[c.Control>>gainShift&3] }

// Program obeys a secondary word.
func (c *Codec) Program(word uint16) {
	t, r := &c.Transmit, &c.Receive
	upper, lower := uint8(word>>9&0x3f), uint8(word>>2&0x3f)
	wasSynchronous := c.Synchronous()
	switch word & 3 {
	case 0:
		t.A, r.A = upper&0x1f, lower&0x1f
	case 1:
		t.Trim, r.Trim = int8(upper<<2)>>2, int8(lower<<2)>>2
	case 2:
		t.B, r.B = upper, lower
	case 3:
		c.Control = word & 0xfc
	}
	t.rest()
	if wasSynchronous {
		r.Frame, r.At, r.Phase, r.Adjust = t.Frame, t.At, idle, 0
	}
}

// IsPossible reports whether a codec read from a file could be as it is at a tick. One that
// nobody listens to may lag.
func (c *Codec) IsPossible(tick uint64, heard bool) bool {
	const reach = 1 << 18 // beyond any period
	for _, channel := range []*Channel{&c.Transmit, &c.Receive} {
		if channel.At > tick+reach || channel.Frame > channel.At {
			return false
		}
	}
	return !heard || c.Next()+1 >= tick
}

// Describe says in words how the codec is set up.
func (c *Codec) Describe() string {
	t, r := &c.Transmit, &c.Receive
	text := fmt.Sprintf("TA=%d TB=%d RA=%d RB=%d, gain %d", t.A, t.B, r.A, r.B, c.Gain())
	if c.Synchronous() {
		text += ", synchronous"
	}
	if c.Control&loopback != 0 {
		text += ", loopback"
	}
	return text
}
