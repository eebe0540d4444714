package cpu_test

import (
	"slices"
	"testing"

	"github.com/c5xsim/c5xsim/board"
	"github.com/c5xsim/c5xsim/cpu"
	"github.com/c5xsim/c5xsim/cpu/isa"
)

// Traces never contain these instructions, nor the repeats of these classes, which access
// registers or ports. Their hot executions are single steps between traces.
var (
	untracedOps     = []isa.Op{isa.INTR, isa.NMI, isa.TRAP, isa.RETI, isa.RETE, isa.IDLE, isa.IDLE2}
	untracedRepeats = []isa.Class{isa.ClassIIB, isa.ClassIVB, isa.ClassXXIII, isa.ClassXXIV, isa.ClassXXV, isa.ClassXXVI, isa.ClassXXVII}
)

// caseCoverage is the instruction forms and timing rows that some cases executed.
type caseCoverage struct {
	ops  map[isa.Op]bool
	rows map[cpu.TimingRow]bool
}

func newCaseCoverage() caseCoverage { return caseCoverage{map[isa.Op]bool{}, map[cpu.TimingRow]bool{}} }

// add counts a form only if the case checks results, and a row only if it checks cycles.
func (coverage caseCoverage) add(c *conformanceCase, executed caseCoverage) {
	checksResults := c.Cycles == nil
	for op := range executed.ops {
		coverage.ops[op] = coverage.ops[op] || checksResults
	}
	for row := range executed.rows {
		coverage.rows[row] = coverage.rows[row] || !checksResults
	}
}

// checkCase runs a case cold, observed, while recording and from the recorded traces. It returns
// what the case executed, and whether the last run needed no single step.
func checkCase(t *testing.T, m *board.Machine, c *conformanceCase) (executed caseCoverage, traced bool) {
	initial := m.Snapshot()
	c.runAndCheck(t, m, "cold")

	executed = newCaseCoverage()
	requireNoError(t, m.Restore(initial))
	m.CPU.Observe(func(step *cpu.Step) {
		if step.Form != nil {
			executed.ops[step.Form.Op], executed.rows[m.CPU.FindTimingRow()] = true, true
			m.CPU.MarkHot(step.PC)
		}
	})
	c.runAndCheck(t, m, "observed")
	m.CPU.Observe(nil)

	requireNoError(t, m.Restore(initial))
	c.runAndCheck(t, m, "recording")
	requireNoError(t, m.Restore(initial))
	return executed, !m.CPU.UsesSingleStep(func() { c.runAndCheck(t, m, "hot") })
}

func TestConformance(t *testing.T) {
	pool, cold, hot := machinePool{}, newCaseCoverage(), newCaseCoverage()
	check := func(c *conformanceCase) {
		executed, traced := checkCase(t, pool.loadCase(t, c), c)
		if cold.add(c, executed); traced {
			hot.add(c, executed)
		}
	}
	for _, e := range examples {
		check(e.parse(t))
	}
	forEachStoredCase(t, check)
	for _, form := range isa.Forms() {
		switch {
		case form.Is(isa.Emulator):
		case !cold.ops[form.Op]:
			t.Errorf("no case checks the results of %s (%#04x)", form.Mnemonic, form.Bits)
		case !hot.ops[form.Op] && !slices.Contains(untracedOps, form.Op):
			t.Errorf("no case checks the results of %s (%#04x) from a trace", form.Mnemonic, form.Bits)
		}
	}
	for _, row := range cpu.MapTimingRows() {
		switch {
		case !cold.rows[row]:
			t.Errorf("no case checks the cycles of row %+v", row)
		case !hot.rows[row] && (!row.Repeated || !slices.Contains(untracedRepeats, row.Class)):
			t.Errorf("no case checks the cycles of row %+v from a trace", row)
		}
	}
}

// A trace must guard whatever differs between two examples with the same code.
func TestExamplesOnEachOthersTraces(t *testing.T) {
	pool := machinePool{}
	for i, first := range examples {
		for j := i + 1; j < len(examples) && examples[j].code == first.code; j++ {
			cases := [2]*conformanceCase{first.parse(t), examples[j].parse(t)}
			initial := [2]*board.Snapshot{pool.loadCase(t, cases[0]).Snapshot(), pool.loadCase(t, cases[1]).Snapshot()}
			for recorded := range cases {
				m := pool.loadCase(t, cases[recorded])
				checkCase(t, m, cases[recorded])
				for range 3 { // to record its own traces, to link them to the others, and to follow the links
					requireNoError(t, m.Restore(initial[1-recorded]))
					cases[1-recorded].runAndCheck(t, m, "on the traces of "+cases[recorded].Name)
				}
			}
		}
	}
}
