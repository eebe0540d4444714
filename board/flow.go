package board

import (
	"github.com/c5xsim/c5xsim/board/internal/aic"
	"github.com/c5xsim/c5xsim/board/internal/serial"
)

// flow is how far the sample streams have come. They wait for the program to be ready, so
// that the first sample out answers the first sample in however long its start-up takes.
type flow struct {
	Reading bool   // the program has read a word since the codec was last reset or set up
	StandIn bool   // DRR holds a stand-in for the next sample
	Began   uint64 // the cycle at which the first sample was taken

	Taken, Given uint64 // samples in and out
	Ended        bool   // the input has no more
	Active       uint64 // the cycle at which it ended, or of the last new word out if that is later
	EmptyReads   uint8  // of DRR since it ended
}

// rateRun is a number of input samples that were taken at one rate.
type rateRun struct {
	Rate  float64
	First uint64
}

// The end of a run whose input is used up, if the CPU never rests.
const (
	// The reads of an empty DRR by which a program that never waits for input has sent its
	// answer to the last sample through DXR and XSR.
	maxEmptyReads = 4
	quietFrames   = 2       // the wait for another word
	patientCycles = 1 << 22 // the same if more is expected of the program
)

func (m *Machine) hasMoreInput() bool {
	return !m.state.Flow.Ended && (m.wiring.In != nil || m.board.serial.codec)
}

// holdsInput reports whether the far end keeps its word back rather than overrun the port.
// A link with no rate to keep always does.
func (m *Machine) holdsInput() bool {
	waits := !m.state.Flow.Reading || !m.board.serial.codec && m.givenRate() == 0
	return m.wiring.In != nil && waits && !m.outsidePort().port.HasRoom()
}

// noteRead comes just before the program reads DRR.
func (m *Machine) noteRead(now uint64) {
	f := &m.state.Flow
	switch {
	case m.outsidePort().port.Ready:
		if f.StandIn && m.wiring.In != nil {
			m.replaceStandIn(now)
		}
		f.Reading, f.StandIn = true, false
	case f.Ended:
		f.EmptyReads = min(f.EmptyReads+1, maxEmptyReads)
	}
}

func (m *Machine) nextSample(rate float64, now uint64) (int16, bool) {
	s := &m.state
	if s.Flow.Ended {
		return 0, false
	}
	if n := len(s.Rates); m.inputs.rate != 0 && (n == 0 || s.Rates[n-1].Rate != rate) {
		s.Rates = append(s.Rates, rateRun{rate, s.Flow.Taken})
	}
	sample, ok := take(m, &m.inputs.samples, s.Flow.Taken)
	if !ok {
		s.Flow.Ended, s.Flow.Active = true, now
		return 0, false
	}
	if s.Flow.Taken == 0 {
		s.Flow.Began = now
	}
	s.Flow.Taken++
	return sample, true
}

// codecTakes passes on the output of one sample period. The stream leaves out the words that
// set the codec up, and the repeats of the last word once the input has ended.
func (m *Machine) codecTakes(word serial.Word, sample int16, now uint64) {
	f := &m.state.Flow
	switch {
	case f.Given == 0:
		answers := m.wiring.In == nil || f.Taken > 0 && word.Written >= f.Began
		if !word.Fresh || aic.AsksForSecondary(word.Value) || sample == 0 && !answers {
			return
		}
	case f.Ended && !word.Fresh:
		return
	}
	if word.Fresh {
		f.Active = now
	}
	m.putSample(sample, m.codecRate(m.state.Codec.Transmit.Period()))
}

func (m *Machine) putSample(sample int16, rate float64) {
	m.state.Flow.Given++
	if m.wiring.Out != nil && m.isNewOutput() {
		if err := m.wiring.Out.Put(sample, rate); err != nil {
			m.stopFor(Faulted, err)
		}
	}
}

// hasDrained reports whether a program that is still busy has finished with the input.
func (m *Machine) hasDrained(now uint64) bool {
	f, p := &m.state.Flow, m.outsidePort().port
	sends, _ := p.Autobuffering()
	switch {
	case f.EmptyReads >= maxEmptyReads:
		return true
	case sends:
		return f.Given >= f.Taken+uint64(p.Buffer.Transmit.Size)
	case p.Pending() && now-f.Active < patientCycles:
		return false
	case m.patient || m.wiring.Out != nil && f.Given < f.Taken:
		return now-f.Active >= patientCycles
	}
	return float64(now-f.Active) >= quietFrames*m.samplePeriod()
}

// samplePeriod is the cycles from one input sample to the next.
func (m *Machine) samplePeriod() float64 {
	if m.board.serial.codec {
		return m.board.ClockHz / m.codecRate(m.state.Codec.InputPeriod())
	}
	return m.linkPeriod()
}
