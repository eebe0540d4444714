package debugger_test

import (
	"fmt"
	"strings"
	"testing"

	. "github.com/c5xsim/c5xsim/debugger"
	"github.com/c5xsim/c5xsim/debugger/expr"
)

func backtrace(d *Debugger) string {
	var frames []string
	for _, frame := range d.Frames() {
		frames = append(frames, strings.TrimSpace(fmt.Sprintf("%s:%d %s", frame.Symbol, frame.Line, frame.Interrupt)))
	}
	return strings.Join(frames, " < ")
}

// lines makes a motion several times, and returns the line of each stop.
func lines(t *testing.T, d *Debugger, motion Motion, direction Direction, count int) string {
	t.Helper()
	var visited []int
	for range count {
		move(t, d, motion, direction, Arrived, "1")
		visited = append(visited, d.Frames()[0].Line)
	}
	return fmt.Sprint(visited)
}

func same(t *testing.T, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestSteppingByAssemblyLines(t *testing.T) {
	d := debug("calls.asm")
	d.RunTo(t.Context(), "again", false)
	same(t, lines(t, d, NextLine, Forward, 4), "[19 20 21 18]")
	same(t, lines(t, d, NextLine, Backward, 4), "[21 20 19 18]")
	same(t, lines(t, d, StepLine, Forward, 8), "[24 25 26 7 8 9 31 32]")
	same(t, lines(t, d, Finish, Forward, 2), "[27 19]")
	same(t, lines(t, d, StepLine, Backward, 2), "[28 27]")
	same(t, lines(t, d, Finish, Backward, 1), "[18]")
	d.RunTo(t.Context(), "21", false)
	same(t, lines(t, d, LeaveLoop, Forward, 1), "[22]")
	move(t, d, Continue, Forward, Halted, "data[total] == 33")
}

func TestBacktraceThroughSavedStackDelayedCallAndInterrupt(t *testing.T) {
	d := debug("calls.asm")
	must(d.Assign("IMR = 1", 0))
	must(d.Assign("INTM = 0", 0))
	must(d.Break("calls.asm:8", "PC > inner"))
	move(t, d, Continue, Forward, Triggered, "1")
	same(t, backtrace(d), "inner+1:8 < inner+1:30 < outer+1:25 < again:18")
	must(0, d.Raise("int1"))
	must(d.Break("handler", ""))
	move(t, d, Continue, Forward, Triggered, "1")
	same(t, backtrace(d), "handler:35 INT1 < inner+1:8 < inner+1:30 < outer+1:25 < again:18")
	move(t, d, Finish, Backward, Arrived, "PC == inner + 1")
}

func TestNextPassesOverAnInterrupt(t *testing.T) {
	m, image, _ := streaming(1, 1<<30)
	d := New(m, image)
	for _, direction := range []Direction{Forward, Backward} {
		d.RunTo(t.Context(), "loop", false)
		for range 300 {
			asleep := m.CPU.Asleep != 0
			if d.Resume(t.Context(), NextInstruction, direction); asleep && len(d.Frames()) > 1 {
				d.Resume(t.Context(), Finish, direction)
			}
			if len(d.Frames()) != 1 {
				t.Fatalf("it went into %s", backtrace(d))
			}
		}
	}
}

func TestABreakpointWaitsForItsOverlay(t *testing.T) {
	d := debug("overlay.asm", "overlay.cmd")
	must(d.Break("second", ""))
	move(t, d, Continue, Forward, Triggered, "PC == 0x4000 && AR4 == 1 && AR5 == 0")
	same(t, backtrace(d), "second:31 < start+13:11")
	must(d.Break("first", ""))
	move(t, d, Continue, Backward, Triggered, "PC == 0x4000 && AR4 == 0")
	same(t, backtrace(d), "first:25 < start+7:8")
}

func TestIgnoreCountsAndTemporaryBreakpoints(t *testing.T) {
	d := debug("calls.asm")
	b := must(d.Break("outer", ""))
	b.Ignore, b.Temporary = 1, true
	move(t, d, Continue, Forward, Triggered, "data[total] == 11")
	move(t, d, Continue, Forward, Halted, "PC == done")
}

func TestDebuggingC(t *testing.T) {
	d := debug("gain.asm", "gain.cmd")
	show := func(text string, frame int) string { return d.Format(must(d.Evaluate(text, frame)), expr.Format{}) }
	must(d.Break("main", "")).Temporary = true
	move(t, d, Continue, Forward, Triggered, "1")
	same(t, lines(t, d, StepLine, Forward, 3), "[15 7 8]")
	same(t, show("x", 0)+" "+show("y", 0)+" "+show("taps", 0)+" "+show("&result", 1), "-2 2 {1, -2, 3} 0x0403")
	must(d.Assign("stage.on = 1", 0))
	must(d.Assign("stage.sum = -70000", 0))
	same(t, show("stage", 0), "{gain = 4, on = 1, sum = -70000}")

	inner := d.Frames()[0]
	move(t, d, Finish, Forward, Arrived, "1")
	result, _ := d.Result(inner)
	same(t, d.Format(result, expr.Format{}), "2")
	same(t, lines(t, d, NextLine, Forward, 1), "[16]")
	expect(t, d, "result == 2")
	must(d.Watch(OnChange, "stage.gain", "", 0))
	hit := move(t, d, Continue, Backward, Triggered, "stage.gain == 0").Hits[0]
	same(t, d.DescribeHit(hit), "Watchpoint 2: stage.gain, changed at 0x001f <_main+7>\nOld value = 0\nNew value = 4")
}
