package board

import (
	"cmp"

	"github.com/c5xsim/c5xsim/board/internal/serial"
)

// linkDivider is the cycles in a period of the link's bit clock.
const linkDivider = serial.StandardDivider

// link is the far end of a serial port that has no codec. While a stream is connected it
// supplies the bit clock, and a frame pulse for each sample period.
type link struct {
	At     uint64 // its next event
	InWord bool
	First  uint64 // the cycle of the first word that the port sent
}

func (m *Machine) isLinked() bool { return m.wiring.In != nil || m.wiring.Out != nil }

// givenRate is the link's frames a second, or 0 if neither the input nor the board says.
func (m *Machine) givenRate() float64 { return cmp.Or(m.inputs.rate, m.board.serial.rateHz) }

func (m *Machine) linkRate() float64 { return cmp.Or(m.givenRate(), defaultRateHz) }

// linkPeriod is the cycles from one frame to the next.
func (m *Machine) linkPeriod() float64 {
	const shortest = 17 * linkDivider
	return max(m.board.ClockHz/m.linkRate(), shortest)
}

func (m *Machine) nextFrame(now uint64) uint64 {
	period := m.linkPeriod()
	return max(uint64((float64(uint64(float64(now)/period))+1)*period), now+1)
}

// tendLink starts or stops the frames as the port and the wiring need them.
func (m *Machine) tendLink(now uint64) {
	l := &m.state.Link
	switch {
	case m.board.serial.codec:
	case !m.isLinked() || !m.outsidePort().isFramed() && !m.state.Flow.Ended:
		l.At, l.InWord = Never, false
	case l.At == Never || l.At <= now:
		l.At, l.InWord = m.nextFrame(now), false
	}
}

func (m *Machine) fireLink(w *portWires, now uint64) {
	l, p := &m.state.Link, w.port
	if l.InWord = !l.InWord; l.InWord {
		l.At = now + p.Bits()*linkDivider
		p.BeginSend(now, w)
		if m.hasMoreInput() && !m.holdsInput() {
			p.BeginReceive()
		}
		return
	}
	l.At = m.nextFrame(now)
	m.linkTakes(p.EndSend(now, w), now, false)
	if p.Listening() && p.Receiving && m.hasMoreInput() {
		if sample, ok := m.nextSample(m.linkRate(), now); ok {
			p.EndReceive(uint16(sample), now, w)
		}
	}
}

// linkTakes passes on each word that the program wrote, once.
func (m *Machine) linkTakes(word serial.Word, now uint64, ownFrame bool) {
	if !word.Fresh {
		return
	}
	rate, given := m.linkRate(), m.state.Flow.Given
	if given == 0 {
		m.state.Link.First = now
	} else if ownFrame && m.wiring.In == nil {
		rate = m.board.ClockHz * float64(given) / float64(now-m.state.Link.First)
	}
	m.state.Flow.Active = now
	m.putSample(int16(word.Value), rate)
}
