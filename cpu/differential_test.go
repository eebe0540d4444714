package cpu_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/c5xsim/c5xsim/board"
	"github.com/c5xsim/c5xsim/cpu"
	"github.com/c5xsim/c5xsim/cpu/internal/proggen"
	"github.com/c5xsim/c5xsim/debugger"
	"github.com/c5xsim/c5xsim/mem"
)

var firstSeed = flag.Uint64("seed", 0, "the seed of the first structured program")

const (
	segmentCount  = 6
	segmentCycles = 4000
)

func TestStructuredProgramsRunIdenticallyInEveryMode(t *testing.T) {
	var started, traced atomic.Uint64
	t.Run("worker", func(t *testing.T) {
		for worker := range runtime.GOMAXPROCS(0) {
			t.Run(fmt.Sprint(worker), func(t *testing.T) {
				t.Parallel()
				for count := started.Add(1); count <= *cpu.ProgramCount; count = started.Add(1) {
					if newComparison(t, *firstSeed+count-1).check() {
						traced.Add(1)
					}
				}
			})
		}
	})
	t.Logf("%d of %d programs ended with traces in the cache", traced.Load(), *cpu.ProgramCount)
	if !t.Failed() && traced.Load() < *cpu.ProgramCount*9/10 {
		t.Error("too few programs become hot")
	}
}

// comparison runs one program in every mode, in lockstep with a single-stepped reference that
// has every observer attached.
type comparison struct {
	t       *testing.T
	random  *rand.Rand
	program *proggen.Program

	reference, plain, sliced, restored, replayed, checked, profiled, listened, trapped *execution
	all                                                                                []*execution
}

func newComparison(t *testing.T, seed uint64) *comparison {
	boards, err := listBoards()
	requireNoError(t, err)
	description := boards[seed%uint64(len(boards))]
	c := &comparison{t: t, random: rand.New(rand.NewPCG(seed, 2))}
	add := func(name string, advance func(*execution, uint64) error, listen bool) *execution {
		e := &execution{t: t, name: name, seed: seed, random: c.random, machine: newMachine(t, description)}
		e.advance = func(cycle uint64) error { return advance(e, cycle) }
		if c.program == nil {
			c.program = proggen.Generate(seed, e.machine.Memory())
		}
		e.program = c.program
		c.program.LoadData(e.machine)
		c.program.Restart(e.machine)
		e.connect(listen)
		c.all = append(c.all, e)
		return e
	}
	c.reference = add("single step", (*execution).stepUntil, true)
	c.plain = add("run", (*execution).run, false)
	c.sliced = add("slices", (*execution).runInSlices, false)
	add("fresh traces", (*execution).runWithFreshTraces, false)
	c.restored = add("save and restore", (*execution).runWithRestores, false)
	c.replayed = add("reverse replay", (*execution).runWithReplay, false)
	c.checked = add("checker", (*execution).run, false)
	c.profiled = add("profiler", (*execution).run, false)
	c.listened = add("pin listener", (*execution).run, true)
	c.trapped = add("breakpoints and watchpoints", (*execution).runWithTraps, false)

	c.reference.machine.CPU.Observe(c.reference.predictStops)
	c.reference.startChecker()
	c.reference.machine.CPU.StartCounting()
	c.restored.spare = newMachine(t, description)
	c.replayed.debugger = debugger.New(c.replayed.machine, nil)
	c.checked.startChecker()
	c.profiled.machine.CPU.StartCounting()
	return c
}

// check fails the test on the first difference. It reports whether the program became hot.
func (c *comparison) check() (traced bool) {
	var checkpoints []*board.Snapshot
	for range segmentCount {
		c.reference.traps = c.chooseTraps()
		c.trapped.traps = c.reference.traps
		end := c.reference.machine.CPU.Cycles + segmentCycles
		fault := c.reference.advance(end)
		for _, e := range c.all[1:] {
			c.requireEqual(e, "fault", fmt.Sprint(e.advance(end)), fmt.Sprint(fault))
			c.compareMachines(e)
		}
		c.requireEqual(c.checked, "stack depth", c.checked.machine.CPU.Depth, c.reference.machine.CPU.Depth)
		traced = traced || c.plain.machine.CPU.CountTracedInstructions() > 0
		if fault != nil || !c.program.Contains(c.reference.machine.CPU.PC) {
			for _, e := range c.all {
				e.edit(c.program.Restart)
			}
		}
		checkpoints = append(checkpoints, c.reference.machine.Snapshot())
	}
	c.compareObservations()
	c.reference.machine.CPU.SuspendObservers(true)
	for _, checkpoint := range slices.Backward(checkpoints) {
		if checkpoint.Cycle() < c.replayed.debugger.Cycle() {
			requireNoError(c.t, c.reference.machine.Restore(checkpoint))
			c.replayed.debugger.GoToCycle(c.t.Context(), checkpoint.Cycle())
			c.compareMachines(c.replayed)
		}
	}
	return traced
}

func (c *comparison) chooseTraps() (chosen traps) {
	for range c.random.IntN(3) {
		chosen.breakpoints = append(chosen.breakpoints, c.program.Origin+uint16(c.random.IntN(len(c.program.Code))))
	}
	for range c.random.IntN(3) {
		space := []mem.Space{mem.Data, mem.Data, mem.Program, mem.IO}[c.random.IntN(4)]
		boundaries, kind := c.program.Boundaries[space], c.random.IntN(3)
		first := boundaries[c.random.IntN(len(boundaries))] + uint16(c.random.IntN(16)-8)
		last := max(first, first+uint16(c.random.IntN(3)))
		chosen.watches = append(chosen.watches, cpu.Watch{Space: space, First: first, Last: last, Read: kind != 0, Write: kind != 1})
	}
	return chosen
}

func (c *comparison) compareMachines(e *execution) {
	actual, expected := e.machine, c.reference.machine
	c.requireEqual(e, "CPU", actual.CPU.Save(), expected.CPU.Save())
	for address := uint16(0x20); address < 0x38; address++ {
		if value := actual.Peek(mem.Data, address); value != expected.Peek(mem.Data, address) {
			c.requireEqual(e, fmt.Sprintf("data[%#x]", address), value, expected.Peek(mem.Data, address))
		}
	}
	if !haveEqualWords(actual.Memory().Cells, expected.Memory().Cells) {
		c.requireEqual(e, "memory", actual.Memory().Cells, expected.Memory().Cells)
	}
}

// haveEqualWords is slices.Equal on arrays, which Go compares many times faster than elements.
func haveEqualWords(a, b []uint16) bool {
	const chunkWords = 1024
	for ; len(a) >= chunkWords; a, b = a[chunkWords:], b[chunkWords:] {
		if *(*[chunkWords]uint16)(a) != *(*[chunkWords]uint16)(b) {
			return false
		}
	}
	return slices.Equal(a, b)
}

func (c *comparison) compareObservations() {
	for _, e := range c.all[1:] {
		c.requireEqual(e, "outputs", e.outputs, c.reference.outputs)
	}
	for _, e := range []*execution{c.plain, c.sliced, c.listened} {
		c.requireEqual(e, "warnings", e.machine.Warnings(), c.reference.machine.Warnings())
	}
	c.requireEqual(c.checked, "checker", c.checked.checker, c.reference.checker)
	c.requireEqual(c.profiled, "counts", listCounts(c.profiled.machine), listCounts(c.reference.machine))
	c.requireEqual(c.listened, "events", c.listened.events, c.reference.events)
	c.requireEqual(c.trapped, "stops", c.trapped.stops, c.reference.stops)
}

// listCounts omits Idle, since single steps execute a branch to itself that a run skips.
func listCounts(m *board.Machine) []cpu.Count {
	counts := m.CPU.Counts()
	for i := range counts {
		counts[i].Idle = 0
	}
	return counts
}

func (c *comparison) requireEqual(e *execution, name string, actual, expected any) {
	if !reflect.DeepEqual(actual, expected) {
		differences := listDifferences(name, reflect.ValueOf(actual), reflect.ValueOf(expected))
		c.t.Fatalf("-seed %d on %s, mode %q, by cycle %d:\n%s", e.seed, e.machine.Board().Name, e.name,
			c.reference.machine.CPU.Cycles, strings.Join(differences[:min(len(differences), 8)], "\n"))
	}
}

// listDifferences describes each leaf at which two values of one type differ.
func listDifferences(path string, actual, expected reflect.Value) (lines []string) {
	switch actual.Kind() {
	case reflect.Struct:
		for i := range actual.NumField() {
			lines = append(lines, listDifferences(path+"."+actual.Type().Field(i).Name, actual.Field(i), expected.Field(i))...)
		}
	case reflect.Array, reflect.Slice:
		for i := range min(actual.Len(), expected.Len()) {
			lines = append(lines, listDifferences(fmt.Sprintf("%s[%#x]", path, i), actual.Index(i), expected.Index(i))...)
		}
		lines = append(lines, listDifferences("len("+path+")", reflect.ValueOf(actual.Len()), reflect.ValueOf(expected.Len()))...)
	case reflect.Map:
		for _, key := range append(actual.MapKeys(), expected.MapKeys()...) {
			if found := actual.MapIndex(key).IsValid(); found != expected.MapIndex(key).IsValid() {
				lines = append(lines, fmt.Sprintf("%s has %#v: %t, expected %t", path, key, found, !found))
			}
		}
	default:
		if !actual.Equal(expected) {
			lines = append(lines, fmt.Sprintf("%s = %#v, expected %#v", path, actual, expected))
		}
	}
	return lines
}
