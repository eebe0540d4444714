package cpu_test

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/c5xsim/c5xsim/board"
	"github.com/c5xsim/c5xsim/cpu"
	"github.com/c5xsim/c5xsim/cpu/internal/proggen"
	"github.com/c5xsim/c5xsim/cpu/isa"
	"github.com/c5xsim/c5xsim/debugger"
)

// execution is one way of running a program, with everything that it has observed.
type execution struct {
	t       *testing.T
	name    string
	seed    uint64
	random  *rand.Rand
	program *proggen.Program
	machine *board.Machine
	// advance runs to the first instruction boundary at or after a cycle, or to a fault.
	advance func(cycle uint64) error

	spare    *board.Machine
	debugger *debugger.Debugger

	outputs outputLog
	events  []board.Event
	checker recordingChecker
	traps   traps
	stops   []trapStop
}

// traps is the breakpoints and watchpoints in force.
type traps struct {
	breakpoints []uint16
	watches     []cpu.Watch
}

// trapStop is a watched access, or a breakpoint at access.PC.
type trapStop struct {
	instructionCount uint64
	access           cpu.Access
}

// recordingChecker keeps what the CPU guarantees to report whether or not it uses traces.
type recordingChecker struct {
	Findings     map[cpu.Finding]bool
	Instructions map[[3]uint16]bool
	Accesses     []cpu.Access
}

func (r *recordingChecker) Inspect(step *cpu.Step) {
	if step.Form.Op == isa.B && step.Second == step.PC {
		return // a run skips over a branch to itself
	}
	key := [3]uint16{step.PC, step.Word}
	if step.Direct {
		key[2] = step.Operand
	}
	r.Instructions[key] = true
}

func (r *recordingChecker) InspectPeripheral(access cpu.Access) {
	r.Accesses = append(r.Accesses, access)
}

func (r *recordingChecker) Report(finding cpu.Finding) {
	r.Findings[cpu.Finding{Kind: finding.Kind, PC: finding.PC}] = true
}

func (e *execution) startChecker() {
	e.checker = recordingChecker{Findings: map[cpu.Finding]bool{}, Instructions: map[[3]uint16]bool{}}
	e.machine.CPU.Audit(&e.checker)
}

func (e *execution) connect(listen bool) {
	wiring := newWiring(e.seed, &e.outputs)
	if listen {
		wiring.Listener = func(event board.Event) { e.events = append(e.events, event) }
	}
	wiring.Resume = e.machine.CPU.Cycles > 0
	requireNoError(e.t, e.machine.Connect(wiring))
}

// edit changes the machine between two segments.
func (e *execution) edit(change func(*board.Machine)) {
	if e.debugger == nil {
		change(e.machine)
		return
	}
	requireNoError(e.t, e.debugger.Edit(func(m *board.Machine) error {
		change(m)
		return nil
	}))
}

func (e *execution) runMachine(cycle uint64) board.Stop {
	return e.machine.Run(e.t.Context(), board.Goal{Cycle: cycle})
}

func (e *execution) run(cycle uint64) error {
	stop := e.runMachine(cycle)
	if stop.Reason != board.Cycles && stop.Reason != board.Faulted {
		e.t.Fatalf("seed %d, %s: unexpected stop reason %v", e.seed, e.name, stop.Reason)
	}
	return stop.Err
}

// step executes one instruction, or one cycle of IDLE.
func (e *execution) step() error {
	if e.machine.CPU.Asleep != cpu.Awake {
		return e.run(e.machine.CPU.Cycles + 1)
	}
	return e.machine.Step().Err
}

// repeatUntil calls move until the machine reaches a cycle or faults.
func (e *execution) repeatUntil(cycle uint64, move func() error) (fault error) {
	for fault == nil && e.machine.CPU.Cycles < cycle {
		fault = move()
	}
	return fault
}

func (e *execution) stepUntil(cycle uint64) error { return e.repeatUntil(cycle, e.step) }

// chooseSliceEnd returns a cycle that is at most limit, and less than 2^maxBits cycles ahead.
func (e *execution) chooseSliceEnd(limit uint64, maxBits int) uint64 {
	return min(limit, e.machine.CPU.Cycles+1+e.random.Uint64N(1<<e.random.IntN(maxBits+1)))
}

func (e *execution) runInSlices(cycle uint64) error {
	return e.repeatUntil(cycle, func() error {
		if e.random.IntN(4) == 0 {
			return e.step()
		}
		return e.run(e.chooseSliceEnd(cycle, 9))
	})
}

// runWithFreshTraces keeps discarding the traces, so that they are recorded at many different
// operand addresses and then reused at others.
func (e *execution) runWithFreshTraces(cycle uint64) error {
	return e.repeatUntil(cycle, func() error {
		e.machine.CPU.DiscardTraces()
		for i := range e.program.Code {
			e.machine.CPU.MarkHot(e.program.Origin + uint16(i))
		}
		return e.run(min(cycle, e.machine.CPU.Cycles+1+e.random.Uint64N(1500)))
	})
}

// runWithRestores alternates between two machines, each of which keeps its stale traces.
func (e *execution) runWithRestores(cycle uint64) error {
	return e.repeatUntil(cycle, func() error {
		snapshot := e.machine.Snapshot()
		if e.random.IntN(256) == 0 {
			var file bytes.Buffer
			requireNoError(e.t, snapshot.Write(&file, nil))
			var err error
			snapshot, _, err = board.ReadSnapshot(&file)
			requireNoError(e.t, err)
		}
		e.machine, e.spare = e.spare, e.machine
		requireNoError(e.t, e.machine.Restore(snapshot))
		e.connect(false)
		return e.run(min(cycle, e.machine.CPU.Cycles+1+e.random.Uint64N(4000)))
	})
}

// runWithReplay goes forward, back to an earlier cycle, and forward again.
func (e *execution) runWithReplay(cycle uint64) error {
	start := e.debugger.Cycle()
	e.debugger.GoToCycle(e.t.Context(), cycle)
	e.debugger.GoToCycle(e.t.Context(), start+e.random.Uint64N(cycle-start))
	e.debugger.Resume(e.t.Context(), debugger.StepInstruction, debugger.Backward)
	return e.debugger.GoToCycle(e.t.Context(), cycle).Err
}

// runWithTraps logs each stop at a breakpoint or a watchpoint, and resumes.
func (e *execution) runWithTraps(cycle uint64) error {
	m := e.machine
	m.CPU.SetWatches(e.traps.watches)
	for _, address := range e.traps.breakpoints {
		m.SetBreakpoint(address, true)
		defer m.SetBreakpoint(address, false)
	}
	return e.repeatUntil(cycle, func() error {
		stop := e.runMachine(cycle)
		if stop.Reason == board.Breakpoint {
			hit := trapStop{m.CPU.Instructions, cpu.Access{PC: m.CPU.PC}}
			if stop = m.Step(); stop.Err == nil {
				e.stops = append(e.stops, hit)
			}
		}
		if stop.Reason == board.Watchpoint {
			for _, access := range m.CPU.Hits() {
				e.stops = append(e.stops, trapStop{m.CPU.Instructions, access})
			}
		}
		return stop.Err
	})
}

// predictStops derives from an observed step the stops that runWithTraps must log.
func (e *execution) predictStops(step *cpu.Step) {
	count := e.machine.CPU.Instructions
	if step.Form != nil && slices.Contains(e.traps.breakpoints, step.PC) {
		e.stops = append(e.stops, trapStop{count - uint64(step.Repetitions), cpu.Access{PC: step.PC}})
	}
	for _, access := range step.Accesses {
		if slices.ContainsFunc(e.traps.watches, func(w cpu.Watch) bool {
			return w.Space == access.Space && w.First <= access.Address && access.Address <= w.Last &&
				(w.Write && access.Write || w.Read && !access.Write)
		}) {
			e.stops = append(e.stops, trapStop{count, access})
		}
	}
}
