package board_test

import (
	"bytes"
	"compress/gzip"
	"io"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/c5xsim/c5xsim/board"
	"github.com/c5xsim/c5xsim/cpu"
	"github.com/c5xsim/c5xsim/mem"
)

// busyKit uses every kind of input and output, and often has a register write in flight.
var busyKit = kitProgram(synchronous, `
        SPLK  #0FAh,TSPC
loop    IN    60h,1
        LACL  60h
        SAMM  AR2
        LAMM  TIM
        XC    1,BIO
        CMPL
        SAMM  TDXR
        LAMM  TRCV
        ADD   IFR
        SACL  61h
        SPLK  #3,IFR
        BANZD next,*
        CLRC  XF
        SETC  XF
next    RPT   #2
        OUT   61h,2
        BIT   60h,12
        BCND  loop,TC
        IDLE
        B     loop`, echo)

// world is the far side of a busyKit.
type world struct {
	out    samples
	port   portLog
	events []board.Event
}

func (w *world) connect(t testing.TB, m *board.Machine, resume bool) {
	in, pin := new(portLog), new(toggles)
	for i := range uint64(2000) {
		in.values, pin.cycles = append(in.values, uint16(i*i)), append(pin.cycles, 97*i+i%7)
	}
	must(t, m.Connect(board.Wiring{
		In: &samples{values: ramp(40), rate: 8000}, Out: &w.out, BIO: pin, Resume: resume,
		PortsIn: map[uint16]board.PortSource{1: in}, PortsOut: map[uint16]board.PortSink{2: &w.port},
		Interrupts: []board.Schedule{{cpu.INT1, 0, 333}},
		Listener:   func(e board.Event) { w.events = append(w.events, e) },
	}))
}

func (w *world) equals(other *world) bool {
	return slices.Equal(w.out.values, other.out.values) && slices.Equal(w.port.values, other.port.values) &&
		slices.Equal(w.port.cycles, other.port.cycles) && slices.Equal(w.events, other.events)
}

// wholeRun gives the outputs and the last state of a busyKit that nothing disturbs.
func wholeRun(t *testing.T) (*world, []byte) {
	m, w := load(t, "dsk50", busyKit), new(world)
	w.connect(t, m, false)
	runTo(t, m, board.Input)
	if len(w.out.values) != 40 || len(w.port.values) == 0 {
		t.Fatalf("the program gave %d samples and %d words", len(w.out.values), len(w.port.values))
	}
	return w, saved(t, m)
}

// advance runs or steps a random way on, and reports whether the input lasts.
func advance(t *testing.T, m *board.Machine, random *rand.Rand) bool {
	if random.IntN(2) == 0 {
		return m.Step().Reason == board.Cycles
	}
	return m.Run(t.Context(), board.Goal{Cycle: m.CPU.Cycles + random.Uint64N(1<<random.IntN(13))}).Reason == board.Cycles
}

func TestARestoredMachineContinuesExactly(t *testing.T) {
	want, wantState := wholeRun(t)
	for seed := range uint64(3) {
		random := rand.New(rand.NewPCG(seed, 0))
		m, got := load(t, "dsk50", busyKit), new(world)
		got.connect(t, m, false)
		for advance(t, m, random) {
			if random.IntN(8) == 0 {
				snapshot, _, err := board.ReadSnapshot(bytes.NewReader(saved(t, m)))
				must(t, err)
				m, err = board.New(snapshot.Board())
				must(t, err)
				must(t, m.Restore(snapshot))
				got.connect(t, m, true)
			}
		}
		if !got.equals(want) || !bytes.Equal(saved(t, m), wantState) {
			t.Errorf("seed %d: the outputs agree: %v\ngot  %.3000s\nwant %.3000s", seed, got.equals(want), unpacked(t, saved(t, m)), unpacked(t, wantState))
		}
	}
}

func TestRewindingReplaysInputsAndRepeatsNoOutput(t *testing.T) {
	want, wantState := wholeRun(t)
	for seed := range uint64(5) {
		random := rand.New(rand.NewPCG(seed, 1))
		m, got := load(t, "dsk50", busyKit), new(world)
		got.connect(t, m, false)
		m.Record()
		history := []*board.Snapshot{m.Snapshot()}
		for advance(t, m, random) {
			switch random.IntN(20) {
			case 0:
				must(t, m.Rewind(history[random.IntN(len(history))]))
			case 1, 2:
				if m.CPU.Cycles > history[len(history)-1].Cycle() {
					history = append(history[max(len(history)-3, 0):], m.Snapshot())
					m.Trim(history[0])
				}
			}
		}
		if !got.equals(want) || !bytes.Equal(saved(t, m), wantState) {
			t.Errorf("seed %d: the outputs agree: %v; ended in cycle %d", seed, got.equals(want), m.CPU.Cycles)
		}
		if size := m.JournalSize(); size == 0 || size > 8000 {
			t.Errorf("seed %d: the journal has %d bytes", seed, size)
		}
	}
}

func TestDivergingGivesNewOutputs(t *testing.T) {
	m, out := load(t, "c50", "start IN 60h,1\n ADD 60h\n SACL 60h\n OUT 60h,1\n B start"), new(portLog)
	must(t, m.Connect(board.Wiring{
		PortsIn:  map[uint16]board.PortSource{1: &portLog{values: []uint16{1, 2}}},
		PortsOut: map[uint16]board.PortSink{1: out},
	}))
	m.Record()
	start := m.Snapshot()
	runTo(t, m, board.Input)
	must(t, m.Rewind(start))
	set(m, "ACC", 100)
	m.Diverge()
	if runTo(t, m, board.Input); !slices.Equal(out.values, []uint16{1, 3, 101, 103}) {
		t.Errorf("wrote %v", out.values)
	}
}

func TestClonesAreSeparate(t *testing.T) {
	m := load(t, "c50", "start SPLK #5,60h\ndone B done")
	clone, err := m.Clone()
	must(t, err)
	if runTo(t, clone, board.Halt); clone.Peek(mem.Data, 0x60) != 5 || m.Peek(mem.Data, 0x60) != 0 || m.CPU.Cycles != 0 {
		t.Error("running the clone changed the original, or nothing")
	}
	if err := newMachine(t, "c51").Restore(m.Snapshot()); err == nil {
		t.Error("a C50's snapshot was restored on a C51")
	}
}

const storedSample = "testdata/version1.c5xsave"

// TestFormatOneStillOpens finishes a busyKit that the first release saved in cycle 30,000.
func TestFormatOneStillOpens(t *testing.T) {
	data, err := os.ReadFile(storedSample)
	must(t, err)
	snapshot, labels, err := board.ReadSnapshot(bytes.NewReader(data))
	must(t, err)
	m, w := newMachine(t, "dsk50"), new(world)
	must(t, m.Restore(snapshot))
	w.connect(t, m, true)
	runTo(t, m, board.Input)
	if n := len(w.out.values); n < 25 || !slices.Equal(w.out.values, ramp(40)[40-n:]) || labels["in"] != "a ramp" {
		t.Errorf("went on with %v; the labels are %v", w.out.values, labels)
	}
}

const heading = "c5xsim machine 1\n"

func unpacked(t testing.TB, file []byte) []byte {
	r, err := gzip.NewReader(bytes.NewReader(file[len(heading):]))
	must(t, err)
	text, err := io.ReadAll(r)
	must(t, err)
	return text
}

func packed(text []byte) []byte {
	file := bytes.NewBufferString(heading)
	w, _ := gzip.NewWriterLevel(file, gzip.NoCompression)
	_, _ = w.Write(text)
	_ = w.Close()
	return file.Bytes()
}

func TestDamagedSnapshotsAreRefused(t *testing.T) {
	file, err := os.ReadFile(storedSample)
	must(t, err)
	for size := range file {
		if _, _, err := board.ReadSnapshot(bytes.NewReader(file[:size])); err == nil {
			t.Fatalf("the first %d bytes were accepted", size)
		}
	}
	change := func(old, with string) []byte {
		return packed(bytes.Replace(unpacked(t, file), []byte(old), []byte(with), 1))
	}
	for want, data := range map[string][]byte{
		"not a machine":   []byte("MZ"),
		"format 2":        []byte("c5xsim machine 2\n"),
		"no run could":    change(`"Cycles":`, `"Cycles":99999999`),
		"not its board's": change(`"Memory":"`, `"Memory":"AAAA`),
		"unknown key":     change(`chip =`, `chop =`),
	} {
		if _, _, err := board.ReadSnapshot(bytes.NewReader(data)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// FuzzSnapshot changes the numbers in a saved machine, which changing its bytes would seldom reach.
func FuzzSnapshot(f *testing.F) {
	file, err := os.ReadFile(storedSample)
	must(f, err)
	texts := [][]byte{unpacked(f, file)}
	for _, name := range []string{"c50", "chip = 'lc57'\n[serial]\nport = 'second'" + ram} {
		m := load(f, name, "start SPLK #2403h,33h\n SPLK #0F9h,32h\n SPLK #1,31h\n"+strings.Replace(serialEcho(8, ""), "start", "", 1))
		new(world).connect(f, m, false)
		m.Run(f.Context(), board.Goal{Cycle: 9000})
		texts = append(texts, unpacked(f, saved(f, m)))
	}
	f.Add(uint8(0), uint16(300), uint64(1<<40), uint16(20), uint64(7), "")
	f.Add(uint8(2), uint16(9), uint64(0), uint16(90), uint64(1<<63), "{")
	f.Fuzz(func(t *testing.T, which uint8, place1 uint16, value1 uint64, place2 uint16, value2 uint64, prefix string) {
		text := withValue(withValue(texts[int(which)%len(texts)], place1, value1), place2, value2)
		snapshot, _, err := board.ReadSnapshot(bytes.NewReader(packed(append([]byte(prefix), text...))))
		if err != nil {
			return
		}
		m, err := board.New(snapshot.Board())
		must(t, err)
		must(t, m.Restore(snapshot))
		new(world).connect(t, m, true)
		m.Run(t.Context(), board.Goal{Cycle: m.CPU.Cycles + 5000})
		m.Step()
		m.Peripherals()
	})
}

// withValue replaces one number, or one true or false, that follows a key in some JSON.
func withValue(text []byte, place uint16, value uint64) []byte {
	spans := jsonScalar.FindAllSubmatchIndex(text[:bytes.Index(text, []byte(`"Memory"`))], -1)
	span := spans[int(place)%len(spans)]
	with := strconv.FormatUint(value, 10)
	if text[span[2]] > '9' {
		with = strconv.FormatBool(value&1 != 0)
	}
	return slices.Concat(text[:span[2]], []byte(with), text[span[3]:])
}

var jsonScalar = regexp.MustCompile(`":(\d+|true|false)`)
