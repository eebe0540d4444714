package board_test

import (
	"bytes"
	"fmt"
	"io"
	"testing"
	"testing/fstest"

	"github.com/c5xsim/c5xsim/board"
	"github.com/c5xsim/c5xsim/loader"
	"github.com/c5xsim/c5xsim/mem"
	"github.com/c5xsim/c5xsim/toolchain"
)

// open takes a built-in board's name, or the text of a board file.
func open(t testing.TB, nameOrText string) *board.Description {
	t.Helper()
	name := "test.toml"
	if _, builtin := board.Source(nameOrText); builtin {
		name = nameOrText
	}
	d, err := board.OpenFS(fstest.MapFS{"test.toml": {Data: []byte(nameOrText)}}, name)
	must(t, err)
	return d
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newMachine(t testing.TB, boardName string) *board.Machine {
	t.Helper()
	m, err := board.New(open(t, boardName))
	must(t, err)
	return m
}

// load gives a machine that is about to run a source from its label "start". The section
// "vectors" lies at IPTR = 1, as on the kit, and there are no wait states.
func load(t testing.TB, boardName, source string) *board.Machine {
	t.Helper()
	m := newMachine(t, boardName)
	must(t, m.Load(build(t, source)))
	set(m, "IPTR", 1)
	set(m, "PDWSR", 0)
	set(m, "IOWSR", 0)
	return m
}

func build(t testing.TB, source string) *loader.Image {
	t.Helper()
	image, err := buildImage(source)
	must(t, err)
	return image
}

func buildImage(source string) (*loader.Image, error) {
	const commands = `-e start
MEMORY { PAGE 0: V: origin = 800h, length = 40h  P: origin = 0a00h, length = 500h
         PAGE 1: D: origin = 1000h, length = 400h }
SECTIONS { vectors: {} > V PAGE 0  .text: {} > P PAGE 0  .data: {} > D PAGE 1 }`
	built, err := toolchain.Build(fstest.MapFS{
		"test.asm": {Data: []byte(" .mmregs\n .def start\n" + source + "\n")},
		"test.cmd": {Data: []byte(commands)},
	}, []string{"test.asm", "test.cmd"}, toolchain.Options{})
	if err != nil {
		return nil, err
	}
	return loader.FromCOFF(built.File)
}

// vector is source that sends the interrupt of a number to a label, and goes on in .text.
func vector(number int, label string) string {
	return fmt.Sprintf(" .sect \"vectors\"\n .space %d*32\n B %s\n .text\n", number, label)
}

func register(name string) board.Register {
	r, ok := board.LookupRegister(name)
	if !ok {
		panic("no register " + name)
	}
	return r
}

func set(m *board.Machine, name string, value uint32) { m.Set(register(name), value) }
func get(m *board.Machine, name string) uint32        { return m.Get(register(name)) }

func words(m *board.Machine, space mem.Space, first uint16, count int) []uint16 {
	all := make([]uint16, count)
	for i := range all {
		all[i] = m.Peek(space, first+uint16(i))
	}
	return all
}

// runTo runs until the machine stops for a reason, which must come within 50 million cycles.
func runTo(t testing.TB, m *board.Machine, reason board.Reason) board.Stop {
	t.Helper()
	stop := m.Run(t.Context(), board.Goal{Cycle: m.CPU.Cycles + 50e6})
	if stop.Reason != reason {
		t.Fatalf("stopped for %v (%v) at 0x%04x in cycle %d, want %v", stop.Reason, stop.Err, m.CPU.PC, m.CPU.Cycles, reason)
	}
	return stop
}

func saved(t testing.TB, m *board.Machine) []byte {
	t.Helper()
	var file bytes.Buffer
	must(t, m.Snapshot().Write(&file, nil))
	return file.Bytes()
}

// samples is a source and a sink.
type samples struct {
	values []int16
	rate   float64
	asked  []float64
}

func (s *samples) Rate() float64 { return s.rate }

func (s *samples) Next(rate float64) (int16, error) {
	s.asked = append(s.asked, rate)
	return shift(&s.values)
}

func (s *samples) Put(sample int16, rate float64) error {
	s.values, s.rate = append(s.values, sample), rate
	return nil
}

// ramp is samples that all differ and that pass through a 14-bit codec unchanged.
func ramp(count int) []int16 {
	values := make([]int16, count)
	for i := range values {
		values[i] = int16(4*i + 4)
	}
	return values
}

// portLog is a source and a sink for a port.
type portLog struct {
	values []uint16
	cycles []uint64
}

func (p *portLog) Next() (uint16, error) { return shift(&p.values) }

func (p *portLog) Put(value uint16, cycle uint64) error {
	p.values, p.cycles = append(p.values, value), append(p.cycles, cycle)
	return nil
}

// toggles is a pin that falls at its first cycle, and changes at each later one.
type toggles struct {
	cycles []uint64
	low    bool
}

func (p *toggles) Next() (uint64, bool, error) {
	cycle, err := shift(&p.cycles)
	p.low = !p.low
	return cycle, !p.low, err
}

func shift[T any](values *[]T) (first T, err error) {
	if len(*values) == 0 {
		return first, io.EOF
	}
	first, *values = (*values)[0], (*values)[1:]
	return first, nil
}

// kitProgram starts the kit's codec at 11,574 Hz with a control word, and then runs a main
// loop with a handler for RINT.
func kitProgram(control int, mainLoop, handler string) string {
	return vector(5, "receive") + fmt.Sprintf(`
start   SPLK  #1,PRD
        SPLK  #20h,TCR
        SPLK  #08h,SPC
        SPLK  #0C8h,SPC
        SPLK  #80h,GREG
        LAR   AR0,#0FFFFh
        MAR   *,AR0
        RPT   #499
        LACC  *
        SPLK  #0,GREG
        SPLK  #20h,IMR
        LACC  #(24<<9)+(24<<2)
        CALL  setting
        LACC  #(18<<9)+(18<<2)+2
        CALL  setting
        LACC  #%d
        CALL  setting
        SPLK  #10h,IMR
        CLRC  INTM
%s
setting SPLK  #0,DXR
        CALL  sent
        SPLK  #3,DXR
        CALL  sent
        SACL  DXR
        CALL  sent
        SPLK  #0,DXR
sent    IDLE
        SPLK  #20h,IFR
        RET
receive
%s
        RETE`, control|3, mainLoop, handler)
}

// Parts of a kitProgram.
const (
	synchronous = 0x20
	sleepLoop   = "loop IDLE\n B loop"
	busyLoop    = "loop ADD #1\n B loop"
	echo        = " LAMM DRR\n AND #0FFFCh\n SAMM DXR"
)
