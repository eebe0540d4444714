package debugger_test

import (
	"bytes"
	"io"
	"os"
	"testing"

	"github.com/c5xsim/c5xsim/board"
	"github.com/c5xsim/c5xsim/debugger"
	"github.com/c5xsim/c5xsim/loader"
	"github.com/c5xsim/c5xsim/toolchain"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// load builds files of testdata into a bare C50, with every section in order from address 0.
func load(names ...string) (*board.Machine, *loader.Image) {
	if len(names) == 1 {
		names = append(names, "flat.cmd")
	}
	image := must(loader.FromCOFF(must(toolchain.Build(os.DirFS("testdata"), names, toolchain.Options{})).File))
	m := must(board.New(must(board.Open("c50"))))
	return must(m, m.Load(image)), image
}

func debug(names ...string) *debugger.Debugger { return debugger.New(load(names...)) }

// noise is a source that cannot be rewound.
type noise struct {
	state uint32
	left  int
}

func (n *noise) Next() (uint16, error) {
	if n.left--; n.left < 0 {
		return 0, io.EOF
	}
	n.state = n.state*1664525 + 1013904223
	return uint16(n.state >> 16), nil
}

type samples struct{ noise }

func (*samples) Rate() float64 { return 0 }
func (s *samples) Next(float64) (int16, error) {
	word, err := s.noise.Next()
	return int16(word), err
}

type sampleLog []int16

func (l *sampleLog) Put(sample int16, _ float64) error { *l = append(*l, sample); return nil }

type portLog [][2]uint64

func (l *portLog) Put(value uint16, cycle uint64) error {
	*l = append(*l, [2]uint64{cycle, uint64(value)})
	return nil
}

type outputs struct {
	samples sampleLog
	port    portLog
}

// streaming wires stream.asm to inputs of a length.
func streaming(seed uint32, length int) (*board.Machine, *loader.Image, *outputs) {
	m, image := load("stream.asm")
	out := new(outputs)
	return must(m, m.Connect(board.Wiring{
		In: &samples{noise{seed, length}}, Out: &out.samples,
		PortsIn:  map[uint16]board.PortSource{1: &noise{^seed, 1 << 30}},
		PortsOut: map[uint16]board.PortSink{2: &out.port},
	})), image, out
}

// whole returns everything that a saved machine holds.
func whole(m *board.Machine) string {
	var saved bytes.Buffer
	return must(&saved, m.Snapshot().Write(&saved, nil)).String()
}

func expect(t *testing.T, d *debugger.Debugger, condition string) {
	t.Helper()
	if err := must(d.Scope(0).Parse(condition)).Check(d.Machine()); err != nil {
		t.Fatalf("at %s: %v", d.Frames()[0].Symbol, err)
	}
}

// move makes a motion that must end for a reason, and with a condition holding.
func move(t *testing.T, d *debugger.Debugger, motion debugger.Motion, direction debugger.Direction, reason debugger.Reason, condition string) debugger.Stop {
	t.Helper()
	stop := d.Resume(t.Context(), motion, direction)
	if stop.Reason != reason {
		t.Fatalf("stopped at %s for reason %d, not %d: %s", d.Frames()[0].Symbol, stop.Reason, reason, d.Describe(stop))
	}
	expect(t, d, condition)
	return stop
}
