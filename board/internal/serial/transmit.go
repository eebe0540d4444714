package serial

import "github.com/c5xsim/c5xsim/board/internal/clock"

// StandardDivider is the number of cycles in a period of the chip's own CLKX.
const StandardDivider = 4

// TakesFrames reports whether the transmitter is on and follows frame pulses from outside.
func (p *Port) TakesFrames() bool { return p.Control&(xrst|txm|tdmMode) == xrst }

// Pending reports whether a word that the program wrote has yet to leave.
func (p *Port) Pending() bool {
	return p.Transmit.Fresh || (p.Loaded || p.Sending) && p.Shift.Fresh
}

// Next gives the cycle of the port's own next event.
func (p *Port) Next() uint64 { return min(p.LoadAt, p.SentAt, p.NextControlCycle()) }

// Fire handles the event that Next announced.
func (p *Port) Fire(now uint64, w Wires) {
	switch p.Next() {
	case p.SentAt:
		p.finishOwnWord(now, w)
	case p.NextControlCycle():
		p.applyNextControl(now, w)
	default:
		p.startWord(now, w)
	}
}

func (p *Port) startWord(now uint64, w Wires) {
	p.LoadAt = clock.Never
	if !p.Transmit.Fresh {
		return
	}
	p.load(now, w)
	switch {
	case p.is(tdmMode):
		p.startOwnWord(now + slotCycles)
	case p.is(txm) && p.is(mcm):
		// The receiver samples half a clock after the transmitter drives.
		p.startOwnWord(p.edge(now, p.Bits(), w) + p.divider()/2)
	case p.is(txm):
		p.startOwnWord(p.edge(now, p.Bits(), w))
	}
}

// Retime schedules the move from DXR to XSR. Call it too when an outside clock changes its pace.
func (p *Port) Retime(now uint64, w Wires) {
	switch {
	case p.Sending && p.SentAt == clock.Never && p.is(txm):
		p.SentAt = p.edge(now, p.Bits(), w)
	case !p.Transmit.Fresh || p.Sending:
	case p.is(tdmMode):
		p.LoadAt = p.nextOwnSlot(now, w)
	case p.Loaded:
	case p.Kind != Buffered || p.is(txm):
		p.LoadAt = min(p.LoadAt, p.edge(now, 2, w))
	}
}

func (p *Port) divider() uint64 {
	if p.Kind == Buffered {
		return uint64(p.Buffer.Control&clkdv) + 1
	}
	return StandardDivider
}

func (p *Port) edge(now, n uint64, w Wires) uint64 {
	if p.is(mcm) {
		return clock.Edge(now, p.divider(), n)
	}
	return w.Edge(now, n)
}

// load moves DXR to XSR.
func (p *Port) load(now uint64, w Wires) {
	p.Shift, p.Loaded = p.Transmit, true
	p.Transmit.Fresh, p.LoadAt = false, clock.Never
	if p.Buffer.sending() {
		w.Arbitrate(now)
		p.refill(now, w)
	} else {
		w.Interrupt(true, now)
	}
}

func (p *Port) startOwnWord(end uint64) {
	p.startShifting()
	p.SentAt = end
}

func (p *Port) startShifting() {
	p.Loaded, p.Sending = false, true
	if p.is(dlb) {
		p.beginWord()
	}
}

func (p *Port) finishOwnWord(now uint64, w Wires) {
	p.SentAt = clock.Never
	w.Sent(p.stopShifting(now, w), now)
	switch {
	case p.is(tdmMode):
		p.receiveSlot(p.Shift.Value, p.Slots.Addresses>>8, now, w)
		p.Retime(now, w)
	case p.Transmit.Fresh && p.is(txm):
		// A word written in time follows with no gap.
		p.load(now, w)
		if p.is(mcm) {
			p.startOwnWord(now + p.Bits()*p.divider())
		} else {
			p.startOwnWord(w.Edge(now, p.Bits()))
		}
	default:
		p.Retime(now, w)
	}
}

func (p *Port) stopShifting(now uint64, w Wires) Word {
	word := p.Shift
	word.Value &= 1<<p.Bits() - 1
	p.Sending = false
	if p.is(dlb) {
		p.endWord(word.Value, now, w)
	}
	return word
}

// BeginSend is a frame pulse on FSX from outside. A word under way is abandoned.
func (p *Port) BeginSend(now uint64, w Wires) {
	switch {
	case !p.TakesFrames():
		return
	case p.Loaded:
	case p.Transmit.Fresh:
		p.load(now, w)
	default:
		p.Shift = p.Transmit
	}
	p.startShifting()
}

// EndSend is the last bit of the word that BeginSend began. If the port sent none, it gives zero.
func (p *Port) EndSend(now uint64, w Wires) Word {
	if !p.Sending || !p.TakesFrames() {
		return Word{}
	}
	word := p.stopShifting(now, w)
	if p.Transmit.Fresh && p.Kind != Buffered {
		p.load(now, w)
	}
	return word
}
