package cpu

import (
	"reflect"
	"slices"
	"testing"

	"github.com/c5xsim/c5xsim/mem"
)

// stepTo is Run, one instruction at a time.
func stepTo(c *CPU, deadline uint64) Stop {
	for c.Cycles < deadline {
		if c.AtBreakpoint() {
			c.Asleep = Awake
			return Breakpoint
		}
		if !c.wantsInterrupt() && c.Sleep() == Spinning {
			return Waiting
		}
		if stop := c.Step(); stop != Reached {
			return stop
		}
	}
	return Reached
}

type twin struct {
	*CPU
	board    *loggingBoard
	findings findings
}

// The stepping twin is observed, so it also does its repeats word by word.
func TestRunningEqualsStepping(t *testing.T) {
	var decoded uint64
	for seed := range *ProgramCount {
		var twins [2]twin
		var p *randomProgram
		for i := range twins {
			c, board := newC50(t)
			twins[i], p = twin{c, board, findings{}}, loadRandom(c, seed)
			if seed%4 == 1 {
				c.StartCounting()
			}
			if seed%4 == 2 {
				c.Audit(twins[i].findings)
			}
		}
		runner, stepper := twins[0], twins[1]
		stepper.Observe(func(*Step) {})
		ran := false
		for slice := range 40 {
			deadline := runner.Cycles + oneOf[uint64](p.Rand, 1, 7, 60, 300, 1500)
			stop := runner.Run(deadline)
			if other := stepTo(stepper.CPU, deadline); stop != other || runner.Save() != stepper.Save() {
				t.Fatalf("seed %d, slice %d:\nrun  %d %+v\nstep %d %+v", seed, slice, stop, runner.Save(), other, stepper.Save())
			}
			if stop == Watchpoint && !slices.Equal(runner.Hits(), stepper.Hits()) {
				t.Fatalf("seed %d: hits %v, stepping gives %v", seed, runner.Hits(), stepper.Hits())
			}
			ran = ran || runner.cache.runs != nil
			disturb := p.disturbance(stop)
			disturb(runner.CPU)
			disturb(stepper.CPU)
		}
		compareTwins(t, seed, runner, stepper)
		decoded += uint64(bit(ran))
	}
	if decoded < *ProgramCount*3/4 {
		t.Errorf("only %d of %d programs had decoded runs", decoded, *ProgramCount)
	}
}

func compareTwins(t *testing.T, seed uint64, runner, stepper twin) {
	t.Helper()
	for what, same := range map[string]bool{
		"memory":               slices.Equal(runner.memory.Cells, stepper.memory.Cells),
		"what the board heard": slices.Equal(runner.board.log, stepper.board.log),
		"findings":             reflect.DeepEqual(runner.findings, stepper.findings),
		"counts":               reflect.DeepEqual(runner.Counts(), stepper.Counts()),
	} {
		if !same {
			t.Fatalf("seed %d: running and stepping differ in %s", seed, what)
		}
	}
}

// disturbance is what a board or a debugger might do between two runs.
func (p *randomProgram) disturbance(stop Stop) func(*CPU) {
	choice, address, place, set := p.IntN(24), p.address(), p.inCode(), p.IntN(2) == 0
	source, word := oneOf(p.Rand, INT1, TINT, RINT, NMI), oneOf(p.Rand, p.favourites...).Bits
	return func(c *CPU) {
		switch {
		case stop == Faulted || stop == Waiting && set || c.PC-p.origin > 2*p.length && set:
			c.Set(PC, uint32(p.origin))
		case stop == Waiting:
			c.Wait(c.Cycles + 20)
			c.Request(NMI)
		case stop == Breakpoint:
			c.SetBreakpoint(c.PC, set)
			c.Step()
		case choice < 4:
			c.Request(source)
		case choice == 4:
			c.SetBreakpoint(place, true)
		case choice == 5:
			c.SetWatches([]Watch{{mem.Data, address, address + 2, set, true}})
		case choice == 6:
			c.SetWatches(nil)
		case choice == 7:
			c.Poke(mem.Program, place, word)
		case choice == 8:
			c.SetBIO(set)
		case choice == 9 && c.auditor == nil:
			c.Restore(c.Save(), c.memory.Snapshot(nil))
		}
	}
}
