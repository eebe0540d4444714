package cpu_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/c5xsim/c5xsim/cpu"
)

// formatFrames gives each frame as SITE>ENTRY<RETURN, innermost first, with "!" for an interrupt.
func formatFrames(frames []cpu.Frame) string {
	var parts []string
	for _, frame := range frames {
		parts = append(parts, fmt.Sprintf("%x>%x<%x%s", frame.Site, frame.Entry, frame.Return, map[bool]string{true: "!"}[frame.Interrupt]))
	}
	return strings.Join(parts, " ")
}

// nestCalls is code that makes count nested calls, each to the next instruction.
func nestCalls(count int) string { return strings.Repeat("CALL $+2; ", count) }

func TestCallFrames(t *testing.T) {
	pool := machinePool{}
	for _, c := range []struct {
		name, before, code string
		stepCount          int
		expected           string
	}{
		{"call", "", "CALL 10h", 1, "0>10<2"},
		{"first slot of a delayed call", "", "CALLD 10h; NOP; NOP", 2, ""},
		{"slot of a nested delayed call", "", "CALL 2; CALLD 10h; NOP; NOP", 2, "0>2<2"},
		{"after a delayed call", "", "CALLD 10h; NOP; NOP", 3, "0>10<4"},
		{"slot of a delayed branch", "", "CALL 2; BD 10h; NOP; NOP", 2, "0>2<2"},
		{"branch not taken in a slot", "", "CALLD 10h; BCND 0,NEQ", 2, "0>10<4"},
		{"slot of a delayed return", "", "CALL 2; RETD; NOP; NOP", 3, "0>2<2"},
		{"after a delayed return", "", "CALL 2; RETD; NOP; NOP", 4, ""},
		{"return through ACC", "ACC=2", "CALL 2; BACC", 2, ""},
		{"jump with no call", "ACC=0", "BACC", 1, ""},
		{"jump within a routine", "ACC=7", "CALL 2; CALL 4; BACC", 3, "2>4<4 0>2<2"},
		{"long jump over two frames", "ACC=4", nestCalls(3) + "BACC", 4, "0>2<2"},
		{"long jump over eight frames", "ACC=2", nestCalls(8) + "BACC", 9, ""},
		{"nine frames are out of reach", "ACC=2", nestCalls(9) + "BACC", 10, "10>12<12 e>10<10 c>e<e a>c<c 8>a<a 6>8<8 4>6<6 2>4<4 0>2<2"},
		{"software interrupt", "", "TRAP", 1, "0>22<1!"},
		{"handler that never returned from a call", "p@22=7a80 p@23=30 p@30=be38", "CALL 2; TRAP", 4, "0>2<2"},
		{"nested interrupts", "p@12=be51 p@13=be38 p@22=be38", "INTR 9", 4, ""},
		{"RETE with no interrupt", "", "CALL 2; RETE", 2, "0>2<2"},
	} {
		loaded := example{before: c.before, code: c.code}.parse(t)
		m := pool.loadCase(t, loaded)
		for range c.stepCount {
			m.Step()
		}
		if actual := formatFrames(m.CPU.Frames()); actual != c.expected || m.CPU.FrameCount() != len(strings.Fields(c.expected)) {
			t.Errorf("%s: %d frames %q, expected %q", c.name, m.CPU.FrameCount(), actual, c.expected)
		}
	}
}

func TestFramesKeepsTheInnermost64(t *testing.T) {
	c := example{code: nestCalls(70) + "NOP"}.parse(t)
	m := machinePool{}.loadCase(t, c)
	c.runAndCheck(t, m, "cold")
	frames := m.CPU.Frames()
	if len(frames) != 64 || m.CPU.FrameCount() != 70 || frames[0].Site != 2*69 || frames[63].Site != 2*6 {
		t.Errorf("%d frames: %s", m.CPU.FrameCount(), formatFrames(frames))
	}
}

func TestCallEntersARoutineWithoutCycles(t *testing.T) {
	m := machinePool{}.loadCase(t, example{code: "NOP; NOP; NOP"}.parse(t))
	m.CPU.StartCounting()
	m.CPU.Call(2, 0x50)
	if actual := formatFrames(m.CPU.Frames()); actual != "50>2<50" || m.CPU.PC != 2 || m.CPU.Get(cpu.STACK0) != 0x50 || m.CPU.Cycles != 0 {
		t.Errorf("frames %q, PC = %#x, STACK0 = %#x, %d cycles", actual, m.CPU.PC, m.CPU.Get(cpu.STACK0), m.CPU.Cycles)
	}
	m.Step()
	if counts := m.CPU.Counts(); len(counts) != 1 || formatFrames(counts[0].Callers) != "50>2<50" {
		t.Errorf("counts: %+v", counts)
	}
}

// A profile drops the callers of code that is too deep, and must find them again on the way back.
func TestProfileOfDeepRecursionMatchesObservedRun(t *testing.T) {
	const recursion = "l: LAR AR2,#45; CALL f,*,AR1; MAR *,AR3; BANZ l; B e; " +
		"f: POPD *+,AR2; BANZ deeper,*-,AR1; B back; deeper: CALL f; back: MAR *-; %s; e: NOP"
	for _, exit := range []string{"PSHD *; RET", "PSHD *; RETD; NOP; NOP", "LACL *; BACC", "LACL *; BACCD; XC 1,EQ; NOP"} {
		var counts [2][]cpu.Count
		for i, observer := range []func(*cpu.Step){nil, func(*cpu.Step) {}} {
			c := example{before: "AR3=3", code: fmt.Sprintf(recursion, exit)}.parse(t)
			m := machinePool{}.loadCase(t, c)
			m.CPU.StartCounting()
			m.CPU.Observe(observer)
			c.runAndCheck(t, m, "profiled")
			counts[i] = m.CPU.Counts()
		}
		if !reflect.DeepEqual(counts[0], counts[1]) {
			t.Errorf("returning by %s: the profile from traces differs from that of single steps", exit)
		}
	}
}
