// Package serial is the C5x's three kinds of serial port, a word at a time (SPRU056D 9-23 to 9-86).
//
// A port that makes its own frame pulses times its own words: see Next and Fire. Otherwise
// whatever is wired to it calls BeginSend, EndSend, BeginReceive and EndReceive. Single bits, and
// so the polarity of clocks and pulses, are not modelled.
package serial

import (
	"fmt"
	"strings"

	"github.com/c5xsim/c5xsim/board/internal/clock"
)

// Kind says which port a chip has.
type Kind uint8

// The kinds.
const (
	Absent Kind = iota
	Standard
	TDM
	Buffered
)

// The offsets of the registers that every kind has.
const (
	DRR = iota
	DXR
	SPC
)

// The bits of SPC.
const (
	tdmMode = 1 << iota
	dlb
	fo
	fsm
	mcm
	txm
	xrst
	rrst
	_
	_
	rrdy
	xrdy
	xsrEmpty
	rsrFull

	writable = 0xc0fe
)

// Wires is the world as a port sees it.
type Wires interface {
	// Interrupt requests the port's transmit or receive interrupt.
	Interrupt(transmit bool, now uint64)
	// Edge gives the cycle of the nth rising edge after now of an outside clock on CLKX, or clock.Never.
	Edge(now, n uint64) uint64
	// Sent hands over a word that the port framed itself.
	Sent(word Word, now uint64)
	// Lost reports a word that an overrun destroyed.
	Lost(now uint64)
	// Load and Store reach the 2K words of SARAM that a buffered port uses.
	Load(offset uint16) uint16
	Store(offset, value uint16)
	// Arbitrate takes one cycle of that SARAM, with priority over the CPU.
	Arbitrate(now uint64)
}

// Word is a word on its way out.
type Word struct {
	Value   uint16
	Fresh   bool   // false for an old DXR that a frame pulse sent again
	Written uint64 // the cycle at which it went into DXR
}

// Port is plain data.
type Port struct {
	Kind    Kind
	Control uint16 // the bits of SPC that keep what is written

	Transmit        Word // DXR; Fresh is the opposite of XRDY
	Shift           Word // XSR
	Loaded, Sending bool // XSR waits for a frame pulse; XSR is shifting
	LoadAt, SentAt  uint64

	Received, Held uint16 // DRR and RSR
	Ready, Holding bool   // RRDY; RSR has a word that DRR could not take
	Receiving      bool
	Overrun        bool
	Discarding     bool `json:",omitzero"` // the word being received began during an overrun

	Slots  Slots   `json:",omitzero"`
	Buffer Buffers `json:",omitzero"`
}

// New returns a port just after reset.
func New(kind Kind) Port {
	p := Port{Kind: kind, LoadAt: clock.Never, SentAt: clock.Never}
	if kind == Buffered {
		p.Buffer.Control = resetExtension
	}
	return p
}

// Registers is the number of addresses that the port answers at.
func (k Kind) Registers() uint16 { return [...]uint16{Standard: 3, TDM: 6, Buffered: 8}[k] }

func (p *Port) is(bits uint16) bool { return p.Control&bits != 0 }

// Peek gives the register at an offset, with no side effect.
func (p *Port) Peek(offset uint16, now uint64) uint16 {
	switch {
	case offset == DRR:
		return p.Received
	case offset == DXR:
		return p.Transmit.Value
	case offset == SPC:
		return p.status()
	case p.Kind == TDM:
		return p.peekTDM(offset, now)
	}
	return *p.Buffer.register(offset)
}

func (p *Port) status() uint16 {
	busy := p.Loaded || p.Sending || p.Transmit.Fresh && p.Kind != Buffered
	return p.writtenControl() | bit(p.Ready, rrdy) | bit(!p.Transmit.Fresh, xrdy) | bit(busy, xsrEmpty) | bit(p.Overrun, rsrFull)
}

func bit(set bool, mask uint16) uint16 {
	if set {
		return mask
	}
	return 0
}

// Read is a read by the program.
func (p *Port) Read(offset uint16, now uint64, w Wires) uint16 {
	value := p.Peek(offset, now)
	if offset == DRR {
		p.Ready, p.Overrun = false, false
		if p.Holding {
			p.Holding = false
			p.deliver(p.Held, now, w)
		}
	}
	return value
}

// Write stores to the register at an offset.
func (p *Port) Write(offset, value uint16, now uint64, w Wires) {
	switch {
	case offset == DRR:
		if p.Kind != Buffered || !p.is(rrst) {
			p.Received = value
		}
	case offset == DXR:
		if !p.Buffer.sending() {
			p.Transmit = Word{Value: value, Fresh: p.is(xrst), Written: now}
		}
	case offset == SPC:
		p.writeControl(value, now, w)
	case p.Kind == TDM:
		p.writeTDM(offset, value, now)
	default:
		p.Buffer.write(offset, value)
	}
	p.refill(now, w)
	p.Retime(now, w)
}

func (p *Port) writeControl(value uint16, now uint64, w Wires) {
	control := value & writable
	if p.Kind == TDM && value&tdmMode != 0 {
		control = control&^(dlb|fo) | tdmMode
	}
	if p.hasTDMFrames() {
		p.Slots.NextControl, p.Slots.ControlFrom = control, p.Slots.findNextFrame(now)
	} else {
		p.configure(control, now, w)
	}
}

func (p *Port) configure(control uint16, now uint64, w Wires) {
	if !p.is(xrst | rrst) {
		p.Slots.restart(now)
	}
	p.Control = control
	if !p.is(rrst) {
		p.Ready, p.Holding, p.Receiving, p.Overrun, p.Discarding = false, false, false, false, false
	}
	if !p.is(xrst) {
		if p.Transmit.Fresh {
			w.Interrupt(true, now)
		}
		p.Transmit.Fresh, p.Loaded, p.Sending = false, false, false
		p.LoadAt, p.SentAt = clock.Never, clock.Never
	}
}

// Bits is the length of a word.
func (p *Port) Bits() uint64 {
	extended := p.Buffer.Control&fe != 0
	switch {
	case p.is(fo) && extended:
		return 12
	case p.is(fo):
		return 8
	case extended:
		return 10
	}
	return 16
}

// Pause stops the port's clock for some cycles, as IDLE2 does.
func (p *Port) Pause(cycles uint64) {
	clock.Delay(&p.LoadAt, cycles)
	clock.Delay(&p.SentAt, cycles)
	if p.is(tdmMode) {
		p.Slots.Origin += cycles
	}
}

// RunsInIdle2 reports whether this is a buffered port with an outside clock.
func (p *Port) RunsInIdle2() bool { return p.Kind == Buffered && !p.is(mcm) }

// IsPossible reports whether a port read from a file could be as it is at a cycle.
func (p *Port) IsPossible(now uint64) bool {
	return p.Next() >= now && p.Slots.Origin <= now && (p.Kind == Buffered || p.Buffer == Buffers{}) && (p.Kind == TDM || !p.is(tdmMode)) &&
		(p.Slots.ControlFrom == 0 || p.hasTDMFrames())
}

// Describe says in words how the port is set up.
func (p *Port) Describe() string {
	if !p.is(xrst | rrst) {
		return "in reset"
	}
	parts := []string{fmt.Sprintf("%d-bit words", p.Bits())}
	for _, part := range []struct {
		holds bool
		text  string
	}{
		{!p.is(xrst), "transmitter in reset"}, {!p.is(rrst), "receiver in reset"},
		{p.is(tdmMode), "TDM mode"}, {p.is(dlb), "loopback"},
		{p.is(mcm), "own clock"}, {!p.is(mcm), "outside clock"},
		{p.is(txm), "own frames"}, {!p.is(txm), "outside frames"},
		{p.Buffer.sending() || p.Buffer.receiving(), "autobuffering"}, {p.Overrun, "overrun"},
	} {
		if part.holds {
			parts = append(parts, part.text)
		}
	}
	return strings.Join(parts, ", ")
}
