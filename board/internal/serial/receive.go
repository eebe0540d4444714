package serial

// Listening reports whether the receiver is on and connected to its pins.
func (p *Port) Listening() bool { return p.Control&(rrst|dlb) == rrst }

// HasRoom reports whether a word that arrived now would reach DRR and request the interrupt.
func (p *Port) HasRoom() bool { return p.Listening() && !p.Ready }

// BeginReceive is a frame pulse on FSR.
func (p *Port) BeginReceive() {
	if p.Listening() {
		p.beginWord()
	}
}

// EndReceive is the last bit of the word that BeginReceive began.
func (p *Port) EndReceive(value uint16, now uint64, w Wires) {
	switch {
	case !p.Listening():
	case p.is(tdmMode):
		p.receiveSlot(value, everyAddress, now, w)
	case p.Receiving && p.Ready && p.Overrun:
		// The manual has the receiver halt [9-46], but TI's spectrum analyser for the starter kit
		// returns from RINT without reading DRR, and counts on being interrupted again.
		w.Interrupt(false, now)
		fallthrough
	default:
		p.endWord(value, now, w)
	}
}

func (p *Port) beginWord() {
	p.Receiving = p.is(rrst)
	p.Overrun = p.Overrun || p.Holding
	p.Discarding = p.Overrun // the frame pulse is ignored, even if DRR is read before the word ends [9-47]
}

func (p *Port) endWord(value uint16, now uint64, w Wires) {
	if !p.Receiving {
		return
	}
	discarded := p.Discarding
	p.Receiving, p.Discarding = false, false
	value = p.shiftIn(value)
	switch {
	case p.Buffer.receiving():
		p.store(value, now, w)
	case discarded:
		w.Lost(now)
	case !p.Ready:
		p.Held = value
		p.deliver(value, now, w)
	case p.Holding || p.Kind == Buffered:
		p.Overrun = true
		w.Lost(now)
	default:
		p.Held, p.Holding, p.Overrun = value, true, !p.is(fsm)
	}
}

func (p *Port) deliver(value uint16, now uint64, w Wires) {
	p.Received, p.Ready = value, true
	w.Interrupt(false, now)
}

// shiftIn returns RSR after the port's word length of bits has entered it. The buffered port
// extends the sign. The others keep the previous byte above a byte, which modem firmware reads.
func (p *Port) shiftIn(value uint16) uint16 {
	spare := 16 - p.Bits()
	if value <<= spare; p.Kind == Buffered {
		return uint16(int16(value) >> spare)
	}
	return p.Held<<p.Bits() | value>>spare
}

// Replace changes the word that waits in DRR.
func (p *Port) Replace(value uint16) {
	p.Received = p.shiftIn(value)
	if !p.Holding {
		p.Held = p.Received
	}
}

// HearsItself reports whether a word that the port sends will request its receive interrupt.
func (p *Port) HearsItself() bool { return p.is(rrst) && (p.is(tdmMode) || p.is(dlb) && !p.Ready) }
