package debugger_test

import (
	"context"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/c5xsim/c5xsim/board"
	. "github.com/c5xsim/c5xsim/debugger"
)

func TestStepsForwardAndBackRestoreTheWholeMachine(t *testing.T) {
	interrupts := map[string]int{}
	for seed := range uint64(12) {
		random := rand.New(rand.NewPCG(seed, 1))
		m, image, out := streaming(uint32(seed), 1<<30)
		d := New(m, image)
		d.GoToCycle(t.Context(), random.Uint64N(1<<(2*seed+1)))
		d.Resume(t.Context(), StepInstruction, Forward) // out of any IDLE, which one step sleeps through

		n := 1 + random.IntN(400)
		states := map[int]string{}
		var cycles []uint64
		for i := range n {
			if cycles = append(cycles, d.Cycle()); i%64 == 0 {
				states[i] = whole(m)
			}
			move(t, d, StepInstruction, Forward, Arrived, "1")
			interrupts[d.Frames()[0].Interrupt]++
		}
		end := whole(m)
		for i := n - 1; i >= 0; i-- {
			move(t, d, StepInstruction, Backward, Arrived, "1")
			if state, kept := states[i]; d.Cycle() != cycles[i] || kept && whole(m) != state {
				t.Fatalf("seed %d: back at step %d of %d, cycle %d, the machine is not as it was at cycle %d", seed, i, n, d.Cycle(), cycles[i])
			}
		}
		if d.Repeat(t.Context(), StepInstruction, Forward, uint64(n)); whole(m) != end {
			t.Fatalf("seed %d: the same %d steps led somewhere else", seed, n)
		}

		d.GoToCycle(t.Context(), d.Cycle()+5000)
		plain, _, want := streaming(uint32(seed), 1<<30)
		if plain.Run(t.Context(), board.Goal{Cycle: d.Cycle()}); whole(plain) != whole(m) || !reflect.DeepEqual(out, want) {
			t.Fatalf("seed %d: the machine or its outputs differ from those of a plain run", seed)
		}
	}
	if interrupts["TINT"] == 0 || interrupts["RINT"] == 0 {
		t.Errorf("the steps should have met both interrupts: %v", interrupts)
	}
}

func TestReverseContinueMeetsEveryStopInReverse(t *testing.T) {
	for name, set := range map[string]func(*Debugger) (*Breakpoint, error){
		"break":     func(d *Debugger) (*Breakpoint, error) { return d.Break("age", "data[word] & 1") },
		"catch":     func(d *Debugger) (*Breakpoint, error) { return d.CatchInterrupt("rint", "") },
		"watch":     func(d *Debugger) (*Breakpoint, error) { return d.Watch(OnChange, "line+4@2", "", 0) },
		"rwatch":    func(d *Debugger) (*Breakpoint, error) { return d.Watch(OnRead, "ticks", "", 0) },
		"port":      func(d *Debugger) (*Breakpoint, error) { return d.Watch(OnChange, "io[2]", "", 0) },
		"DXR":       func(d *Debugger) (*Breakpoint, error) { return d.Watch(OnChange, "DXR", "", 0) },
		"register":  func(d *Debugger) (*Breakpoint, error) { return d.Watch(OnChange, "TC", "", 0) },
		"condition": func(d *Debugger) (*Breakpoint, error) { return d.Watch(OnChange, "data[sample] < 0", "", 0) },
	} {
		t.Run(name, func(t *testing.T) {
			m, image, _ := streaming(7, 1<<30)
			d := New(m, image)
			b := must(set(d))
			var forward, backward []uint64
			for range 40 {
				move(t, d, Continue, Forward, Triggered, "1")
				forward = append(forward, d.Cycle())
			}
			d.GoToCycle(t.Context(), d.Cycle()+1)
			for d.Resume(t.Context(), Continue, Backward).Reason == Triggered {
				if b.Kind.Watches() { // it stopped before the instruction, and forwards it stops after
					before := d.Cycle()
					move(t, d, StepInstruction, Forward, Triggered, "1")
					backward = append(backward, d.Cycle())
					d.GoToCycle(t.Context(), before)
				} else {
					backward = append(backward, d.Cycle())
				}
			}
			if slices.Reverse(backward); !slices.Equal(forward, backward) || d.Cycle() != 0 {
				t.Errorf("forwards it stopped at\n%v\nand backwards at\n%v\nending at %d", forward, backward, d.Cycle())
			}
		})
	}
}

func TestAnEditInThePastStartsANewFuture(t *testing.T) {
	d := debug("calls.asm")
	must(d.Break("done", ""))
	move(t, d, Continue, Forward, Triggered, "data[total] == 33")
	again := must(d.Break("again", ""))
	move(t, d, Continue, Backward, Triggered, "data[total] == 22")
	must(d.Assign("data[total] = 100", 0))
	move(t, d, Continue, Forward, Triggered, "data[total] == 111")
	move(t, d, Continue, Backward, Triggered, "data[total] == 100")
	move(t, d, Continue, Backward, Triggered, "data[total] == 11")
	d.Delete(again)
	move(t, d, Continue, Forward, Triggered, "data[total] == 111")
}

func TestAnEditDuringIdleIsReplayed(t *testing.T) {
	m, image, _ := streaming(3, 1<<30)
	d := New(m, image)
	for m.CPU.Asleep == 0 {
		d.Resume(t.Context(), StepInstruction, Forward)
	}
	asleep := d.Cycle()
	d.GoToCycle(t.Context(), asleep+2)
	must(d.Assign("data[0x3f0] = 9", 0))
	d.GoToCycle(t.Context(), asleep+2000)
	want := whole(m)
	for d.GoToCycle(t.Context(), asleep); d.Cycle() < d.History().Last; {
		d.Resume(t.Context(), StepInstruction, Forward)
	}
	plain := d.Cycle()
	if d.GoToCycle(t.Context(), asleep+2000); whole(m) != want {
		t.Errorf("stepping up to cycle %d missed the edit", plain)
	}
}

func TestGoingBackFromAFault(t *testing.T) {
	d := debug("calls.asm")
	must(d.Assign("prog[leave] = 0xBEFF", 0))
	move(t, d, Continue, Forward, Faulted, "PC == leave")
	must(d.Watch(OnChange, "total", "", 0))
	move(t, d, Continue, Backward, Triggered, "PC == leave - 1 && data[total] == 0")
	move(t, d, Continue, Backward, StartOfHistory, "cycles == 0")
}

func TestTheHistoryStaysBounded(t *testing.T) {
	d := debug("calls.asm")
	must(d.Assemble(must(d.Resolve("done"))[0].Address, "b again"))
	for i := range 2 * MaxSnapshots {
		must(d.Assign("ACCB += 1", 0))
		d.GoToCycle(t.Context(), uint64(i+1)*100)
	}
	h := d.History()
	if h.Snapshots > MaxSnapshots || h.First == 0 {
		t.Fatalf("the history is %+v", h)
	}
	if move(t, d, Continue, Backward, StartOfHistory, "ACCB > 0"); d.Cycle() != h.First {
		t.Errorf("it went back to cycle %d, not %d", d.Cycle(), h.First)
	}
}

func TestCancellingPausesBothWays(t *testing.T) {
	m, image, _ := streaming(1, 1<<30)
	d := New(m, image)
	d.GoToCycle(t.Context(), 100_000)
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for _, direction := range []Direction{Forward, Backward} {
		if before, stop := d.Cycle(), d.Resume(cancelled, Continue, direction); stop.Reason != Paused || d.Cycle() != before {
			t.Errorf("%+v at cycle %d", stop, d.Cycle())
		}
	}
}

func TestTheEndOfInputCanBeReachedTwice(t *testing.T) {
	m, image, out := streaming(5, 20)
	d := New(m, image)
	move(t, d, Continue, Forward, InputEnded, "1")
	end, sent := d.Cycle(), slices.Clone(out.samples)
	move(t, d, Continue, Backward, StartOfHistory, "cycles == 0")
	if move(t, d, Continue, Forward, InputEnded, "1"); d.Cycle() != end || len(sent) != 20 || !slices.Equal(sent, out.samples) {
		t.Errorf("it ended at %d with %v, and then at %d with %v", end, sent, d.Cycle(), out.samples)
	}
}
