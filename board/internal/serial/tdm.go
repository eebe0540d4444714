package serial

import "github.com/c5xsim/c5xsim/board/internal/clock"

// The offsets of the TDM port's own registers.
const (
	TCSR = SPC + 1 + iota
	TRTA
	TRAD
)

const (
	slotsInFrame = 8
	slotCycles   = 16 * StandardDivider
	everyAddress = 0xff
)

// Slots is the state of TDM mode. Slots are numbered from Origin on, eight to a frame.
type Slots struct {
	Origin    uint64
	Selected  uint16 // TCSR
	Previous  uint16 // what holds instead, before slot From
	From      uint64
	Addresses uint16 // TRTA
	Last      uint16 // the low 11 bits of TRAD

	// Like TCSR, the receive address and TSPC change at the start of a frame [9-78, 9-81].
	PreviousAddress uint16 `json:",omitzero"` // the receive address before slot AddressFrom
	AddressFrom     uint64 `json:",omitzero"`
	NextControl     uint16 `json:",omitzero"` // TSPC from slot ControlFrom on, unless that is 0
	ControlFrom     uint64 `json:",omitzero"`
}

func (s *Slots) restart(now uint64) { s.Origin, s.From, s.AddressFrom = now, 0, 0 }

func (s *Slots) at(now uint64) uint64 { return (max(now, s.Origin) - s.Origin) / slotCycles }

func (s *Slots) selection(slot uint64) uint16 {
	if slot < s.From {
		return s.Previous
	}
	return s.Selected
}

// findNextFrame returns the first slot of the frame after the one that contains a cycle.
func (s *Slots) findNextFrame(now uint64) uint64 { return clock.Edge(s.at(now), slotsInFrame, 1) }

func (s *Slots) getReceiveAddress(slot uint64) uint16 {
	if slot < s.AddressFrom {
		return s.PreviousAddress
	}
	return s.Addresses & everyAddress
}

// hasTDMFrames reports whether the port is in TDM mode and out of reset.
func (p *Port) hasTDMFrames() bool { return p.is(tdmMode) && p.is(xrst|rrst) }

// NextControlCycle returns the cycle at which a written TSPC takes effect, or clock.Never.
func (p *Port) NextControlCycle() uint64 {
	if p.Slots.ControlFrom == 0 {
		return clock.Never
	}
	return p.Slots.Origin + p.Slots.ControlFrom*slotCycles
}

// writtenControl is the control register as the program reads it back.
func (p *Port) writtenControl() uint16 {
	if p.Slots.ControlFrom != 0 {
		return p.Slots.NextControl
	}
	return p.Control
}

func (p *Port) applyNextControl(now uint64, w Wires) {
	control := p.Slots.NextControl
	p.Slots.NextControl, p.Slots.ControlFrom, p.LoadAt = 0, 0, clock.Never
	p.configure(control, now, w)
	p.Retime(now, w)
}

func (p *Port) peekTDM(offset uint16, now uint64) uint16 {
	switch {
	case offset == TCSR:
		return p.Slots.Selected
	case offset == TRTA:
		return p.Slots.Addresses
	case p.hasTDMFrames():
		return uint16(p.Slots.at(now)%slotsInFrame)<<11 | p.Slots.Last
	}
	return p.Slots.Last
}

func (p *Port) writeTDM(offset, value uint16, now uint64) {
	s := &p.Slots
	switch offset {
	case TCSR:
		s.Previous, s.Selected, s.From = s.selection(s.at(now)), value&0xff, s.findNextFrame(now)
	case TRTA:
		s.PreviousAddress, s.Addresses, s.AddressFrom = s.getReceiveAddress(s.at(now)), value, s.findNextFrame(now)
	}
}

// nextOwnSlot gives the first cycle from now on that begins a slot in which this chip sends.
func (p *Port) nextOwnSlot(now uint64, w Wires) uint64 {
	if p.edge(now, 1, w) == clock.Never {
		return clock.Never
	}
	first := p.Slots.at(now + slotCycles - 1)
	for slot := first; slot <= first+2*slotsInFrame; slot++ {
		if p.Slots.selection(slot)>>(slot%slotsInFrame)&1 != 0 {
			return p.Slots.Origin + slot*slotCycles
		}
	}
	return clock.Never
}

// receiveSlot is the end of a slot. The bus is one wire, so a chip also hears its own words.
func (p *Port) receiveSlot(value, address uint16, now uint64, w Wires) {
	if !p.is(rrst) {
		return
	}
	s := &p.Slots
	s.Last = s.Last&^everyAddress | address
	if address&s.getReceiveAddress(s.at(now-1)) != 0 {
		s.Last = uint16(s.at(now)%slotsInFrame)<<8 | address
		p.deliver(value, now, w)
	}
}
