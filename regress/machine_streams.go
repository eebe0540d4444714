package regress

import (
	"github.com/c5xsim/c5xsim/board"
)

// Stream gathers what a program puts out while its Machine runs.
type Stream struct {
	Words  []int16
	Cycles []uint64 // from reset, of each write to a port
}

type sampleRecorder struct{ *Stream }

func (r sampleRecorder) Put(sample int16, _ float64) error {
	r.Words = append(r.Words, sample)
	return nil
}

type portRecorder struct{ *Stream }

func (r portRecorder) Put(value uint16, cycle uint64) error {
	r.Words, r.Cycles = append(r.Words, int16(value)), append(r.Cycles, cycle)
	return nil
}

// rewire connects m.wiring. With resume, for a change that replaces neither end of the sample
// stream, the streams keep their state: a restarted codec stream would drop its leading zeros.
func (m *Machine) rewire(subject string, resume bool, err error) {
	m.t.Helper()
	m.try(subject, func(d *driver) (string, error) {
		if err != nil {
			return "", err
		}
		// The counts of a restored machine belong to other sources, so the first Connect clears them.
		resume = resume && m.connected
		m.wiring.Resume, m.connected = resume, true
		if in, ok := m.wiring.In.(sampleQueue); ok {
			in.prepareConnect(resume)
		}
		for _, source := range m.wiring.PortsIn {
			source.(*queue).prepareConnect(resume)
		}
		return "", d.machine.Connect(m.wiring)
	})
}

// Feed gives the codec or the serial port its input, in the place of any that is left.
func (m *Machine) Feed(samples ...int16) {
	m.t.Helper()
	m.wiring.In = sampleQueue{&queue{words: recast[uint16](samples)}}
	m.rewire("feed", false, nil)
}

// Capture gathers the samples that the program sends from now on.
func (m *Machine) Capture() *Stream {
	m.t.Helper()
	stream := new(Stream)
	m.wiring.Out = sampleRecorder{stream}
	m.rewire("capture", false, nil)
	return stream
}

// Filter feeds samples to the program, runs it until they are used up, and returns what it sent.
func (m *Machine) Filter(samples []int16) []int16 {
	m.t.Helper()
	m.Feed(samples...)
	out := m.Capture()
	m.Run()
	return out.Words
}

// FeedPort answers reads of an I/O port with words, in the place of any that are left.
func (m *Machine) FeedPort(port uint16, words ...int16) {
	m.t.Helper()
	source := new(queue)
	if previous, found := m.wiring.PortsIn[port].(*queue); found {
		source = previous
	}
	source.words = append(source.words[:source.usedCount], recast[uint16](words)...)
	connect[board.PortSource](&m.wiring.PortsIn, port, source)
	m.rewire("feed", true, nil)
}

// CapturePort gathers what the program writes to an I/O port from now on.
func (m *Machine) CapturePort(port uint16) *Stream {
	m.t.Helper()
	stream := new(Stream)
	connect[board.PortSink](&m.wiring.PortsOut, port, portRecorder{stream})
	m.rewire("capture", true, nil)
	return stream
}

// Interrupt raises an interrupt, as "int1@100", "int1/2000" or "int1@100/2000", at cycles that
// count from now.
func (m *Machine) Interrupt(when string) {
	if m.t.Helper(); m.driver != nil {
		m.rewire(when, true, schedule(m.driver.machine, &m.wiring, when))
	}
}
