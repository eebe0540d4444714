package regress_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/c5xsim/c5xsim/regress"
)

// timedSource runs from on-chip RAM, where SPRU056D gives 4 cycles for B, CALL and RET and 1 for
// each other instruction here. One iteration of loop is 6 cycles. Cycle counts are model-derived.
const timedSource = `        .def    start
        .sect   "vectors"
        B       start
        B       onInt1
        .space  4*16
        B       onTimer
        .text
start   LACL    #0
        NOP
loop    ADD     #1
middle  NOP
        B       loop
helper  RET
halt    NOP
halted  B       halted
invalid .word   0BFFFh, 0
sleep   IDLE
        B       sleep
onInt1  OUT     60h,1
        RETE
onTimer OUT     60h,2
        RETE
copy    IN      60h,3
        OUT     60h,4
        B       copy
`

const timedLinkerCommands = `-e start
MEMORY { PAGE 0: VECTORS: o = 800h, l = 40h  CODE: o = 840h, l = 100h }
SECTIONS { vectors: > VECTORS  .text: > CODE }
`

const timedBoard = `chip = "c50"
[start]
PMST = 0x0838
PDWSR = 0
IOWSR = 0
CWSR = 0
`

// failureRecorder is a regress.T that stores the failures reported to it.
type failureRecorder struct{ errors, fatals []string }

func (*failureRecorder) Helper() {}

func (r *failureRecorder) Errorf(format string, args ...any) {
	r.errors = append(r.errors, fmt.Sprintf(format, args...))
}

func (r *failureRecorder) Fatalf(format string, args ...any) {
	r.fatals = append(r.fatals, fmt.Sprintf(format, args...))
}

func loadTimedProgram(t *testing.T) *regress.Program {
	t.Helper()
	program, err := regress.Load(regress.Source{Files: []string{"t.asm", "t.cmd"}, Board: "t.toml", FS: fstest.MapFS{
		"t.asm": {Data: []byte(timedSource)}, "t.cmd": {Data: []byte(timedLinkerCommands)}, "t.toml": {Data: []byte(timedBoard)},
	}})
	if err != nil {
		t.Fatal(err)
	}
	return program
}

func TestRunToStopsBeforeTheAddress(t *testing.T) {
	m := loadTimedProgram(t).Start(t)
	m.RunTo("start")
	m.Expect("PC == start", "cycles == 0")
	m.RunTo("loop")
	m.Expect("PC == loop", "ACC == 0", "cycles == 2")
	m.RunTo("middle + 1")
	m.Expect("PC == middle + 1", "ACC == 1", "cycles == 2")
}

func TestRepeatedRunToExecutesOneIteration(t *testing.T) {
	m := loadTimedProgram(t).Start(t)
	m.RunTo("loop")
	m.RunTo("loop")
	m.Expect("PC == loop", "ACC == 1", "cycles == 6", "instructions == 3")
	m.Call("helper")
	m.RunTo("loop")
	m.Expect("PC == loop", "ACC == 2", "cycles == 6")
	m.Reset()
	m.Set("PC = loop")
	m.RunTo("loop")
	m.Expect("cycles == 0")
}

func TestRunToSucceedsExactlyAtTheLimit(t *testing.T) {
	m := loadTimedProgram(t).Start(t)
	m.Limit = 3
	m.RunTo("middle")
	m.Expect("PC == middle", "cycles == 3")
}

func TestMaximumLimitDoesNotOverflow(t *testing.T) {
	m := loadTimedProgram(t).Start(t)
	m.Limit = math.MaxUint64
	m.RunTo("loop")
	m.RunTo("middle")
	m.Expect("PC == middle", "cycles == 1")
}

func TestRunForEndsAtAnInstructionBoundary(t *testing.T) {
	program := loadTimedProgram(t)
	for cycleCount, expected := range map[uint64][]string{
		0:    {"cycles == 0", "PC == start"},
		3:    {"cycles == 3", "PC == middle", "ACC == 1"},
		5:    {"cycles == 8", "PC == loop", "ACC == 1"}, // inside B
		6002: {"cycles == 6002", "PC == loop", "ACC == 1000"},
	} {
		m := program.Start(t)
		m.Limit = 1 // does not apply to RunFor
		m.RunFor(cycleCount)
		m.Expect(expected...)
	}
}

func TestRunForCountsFromTheCurrentCycle(t *testing.T) {
	m := loadTimedProgram(t).Start(t)
	m.RunFor(8)
	m.RunFor(12)
	m.Expect("cycles == 12", "ACC == 3")
	if actual := m.Board().CPU.Cycles; actual != 20 {
		t.Errorf("CPU.Cycles = %d, expected 20", actual)
	}
}

func TestRunForEndsEarlyAtAHalt(t *testing.T) {
	program := loadTimedProgram(t)
	for _, cycleCount := range []uint64{1000, 1 << 31, 1 << 32, 1 << 40, math.MaxInt64, math.MaxUint64} {
		m := program.Start(t)
		m.RunTo("loop")
		m.Set("PC = halt")
		m.RunFor(cycleCount)
		m.Expect("PC == halted", "cycles == 1")
	}
}

func TestRunForEndsEarlyAtEndOfInput(t *testing.T) {
	m := loadTimedProgram(t).Start(t)
	m.Set("PC = copy")
	m.FeedPort(3, 7, -8)
	output := m.CapturePort(4)
	m.RunFor(1000)
	m.Expect("PC == copy + 2", "cycles == 20") // two iterations of 9 cycles, and the IN that finds no word
	if expected := []int16{7, -8}; !slices.Equal(output.Words, expected) {
		t.Errorf("port 4 received %v, expected %v", output.Words, expected)
	}
}

func TestRunFailuresAreFatal(t *testing.T) {
	program := loadTimedProgram(t)
	for _, c := range []struct {
		name     string
		run      func(*regress.Machine)
		expected string
	}{
		{"RunTo an undefined symbol", func(m *regress.Machine) { m.RunTo("missing") },
			`run to missing: no symbol or register "missing"`},
		{"RunTo past the limit", func(m *regress.Machine) { m.Limit = 2; m.RunTo("middle") },
			"run to middle: the program has not reached middle after 2 cycles, which is the limit\nstopped: at 0x0842 loop (t.asm:10) after 2 cycles"},
		{"RunTo after a halt", func(m *regress.Machine) { m.Set("PC = halt"); m.RunTo("loop") },
			"run to loop: the program halted and never reached loop\nstopped: halted at 0x0848 halted (t.asm:15) after 1 cycle"},
		{"RunTo after the end of input", func(m *regress.Machine) { m.Set("PC = copy"); m.FeedPort(3); m.RunTo("loop") },
			"run to loop: the input ran out before the program reached loop\nstopped: out of input at 0x0857"},
		{"RunTo after a fault", func(m *regress.Machine) { m.Set("PC = invalid"); m.RunTo("loop") },
			"run to loop: fault: undefined instruction 0xbfff at 0x084a"},
		{"RunFor into a fault", func(m *regress.Machine) { m.Set("PC = invalid"); m.RunFor(10) },
			"run: fault: undefined instruction 0xbfff at 0x084a"},
		{"Interrupt without a cycle", func(m *regress.Machine) { m.Interrupt("int1") },
			"int1: expected NAME@CYCLE"},
		{"Interrupt with an unknown name", func(m *regress.Machine) { m.Interrupt("int9@1") },
			`int9@1: there is no interrupt "int9"`},
		{"Interrupt with period 0", func(m *regress.Machine) { m.Interrupt("int1/0") },
			"int1/0: the period must be at least one cycle"},
		{"Interrupt at a negative cycle", func(m *regress.Machine) { m.Interrupt("int1@-1") },
			"int1@-1: -1 is not a count"},
	} {
		t.Run(c.name, func(t *testing.T) {
			recorder := new(failureRecorder)
			m := program.Start(recorder)
			c.run(m)
			// After a fatal error, each method must return without another report.
			m.RunTo("missing")
			m.RunFor(1)
			m.Interrupt("invalid")
			if len(recorder.errors) != 0 || len(recorder.fatals) != 1 || !strings.HasPrefix(recorder.fatals[0], c.expected) {
				t.Fatalf("Fatalf received %q and Errorf %q, expected only Fatalf with %q", recorder.fatals, recorder.errors, c.expected)
			}
			if err := m.Err(); err == nil || err.Error() != recorder.fatals[0] {
				t.Errorf("Err() = %v, expected %q", err, recorder.fatals[0])
			}
		})
	}
}
