package serial

// The offsets of the buffered port's own registers.
const (
	SPCE = SPC + 1 + iota
	AXR
	BKX
	ARR
	BKR
)

// The bits of SPCE. The receiver's three lie just above the transmitter's.
const (
	clkdv = 0x001f
	fe    = 1 << 7
	bxe   = 1 << 10
	bre   = 1 << 13

	halfShift = 1 // XH and RH, from the enable bit
	haltShift = 2 // HALTX and HALTR

	resetExtension = 3
	pointerMask    = 0x07ff
)

// Buffers is the state of the autobuffering unit.
type Buffers struct {
	Control           uint16 // SPCE
	Transmit, Receive Ring
}

// Ring is a circular buffer in SARAM.
type Ring struct{ Pointer, Size uint16 }

// Autobuffering reports whether the port moves words to or from memory by itself.
func (p *Port) Autobuffering() (transmit, receive bool) {
	return p.Buffer.sending() && p.is(xrst), p.Buffer.receiving() && p.is(rrst)
}

func (b *Buffers) sending() bool   { return b.Control&bxe != 0 }
func (b *Buffers) receiving() bool { return b.Control&bre != 0 }

func (b *Buffers) register(offset uint16) *uint16 {
	return [...]*uint16{&b.Control, &b.Transmit.Pointer, &b.Transmit.Size, &b.Receive.Pointer, &b.Receive.Size}[offset-SPCE]
}

func (b *Buffers) write(offset, value uint16) {
	const halves = (bxe | bre) << halfShift
	if offset == SPCE {
		b.Control = value&^halves | b.Control&halves
	} else {
		*b.register(offset) = value & pointerMask
	}
}

// advance steps a ring's pointer, and reports whether that completed a half.
func (b *Buffers) advance(r *Ring, enable uint16) bool {
	span := uint16(1)
	for span <= r.Size&pointerMask {
		span <<= 1
	}
	// A pointer beyond the end never equals the size, so it counts up into the next buffer [9-67].
	r.Pointer = (r.Pointer + 1) & pointerMask
	index := r.Pointer & (span - 1)
	wrapped := index == r.Size
	if wrapped {
		r.Pointer -= index
	}
	if !wrapped && index != r.Size/2 {
		return false
	}
	b.Control = b.Control&^(enable<<halfShift) | bit(wrapped, enable<<halfShift)
	if b.Control&(enable<<haltShift) != 0 {
		b.Control &^= enable
	}
	return true
}

// refill loads an empty DXR from the transmit buffer.
func (p *Port) refill(now uint64, w Wires) {
	if !p.Buffer.sending() || !p.is(xrst) || p.Transmit.Fresh {
		return
	}
	p.Transmit = Word{Value: w.Load(p.Buffer.Transmit.Pointer & pointerMask), Fresh: true, Written: now}
	if p.Buffer.advance(&p.Buffer.Transmit, bxe) {
		w.Interrupt(true, now)
	}
}

// store puts a received word in the receive buffer.
func (p *Port) store(value uint16, now uint64, w Wires) {
	p.Received = value
	w.Arbitrate(now)
	w.Store(p.Buffer.Receive.Pointer&pointerMask, value)
	if p.Buffer.advance(&p.Buffer.Receive, bre) {
		w.Interrupt(false, now)
	}
}
