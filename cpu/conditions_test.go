package cpu_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/c5xsim/c5xsim/board"
	"github.com/c5xsim/c5xsim/cpu"
)

type conditionInputs struct {
	acc                         int32
	carry, overflow, tc, bioLow bool
}

// evaluate is table 4-8 of SPRU056D.
func (in conditionInputs) evaluate(names []string) bool {
	truth := map[string]bool{
		"UNC": true, "EQ": in.acc == 0, "NEQ": in.acc != 0, "LT": in.acc < 0, "LEQ": in.acc <= 0, "GT": in.acc > 0, "GEQ": in.acc >= 0,
		"C": in.carry, "NC": !in.carry, "OV": in.overflow, "NOV": !in.overflow, "TC": in.tc, "NTC": !in.tc, "BIO": in.bioLow,
	}
	return !slices.ContainsFunc(names, func(name string) bool { return !truth[name] })
}

func (in conditionInputs) load(m *board.Machine) {
	m.CPU.Set(cpu.ACC, uint32(in.acc))
	for register, set := range map[cpu.Register]bool{cpu.C: in.carry, cpu.OV: in.overflow, cpu.TC: in.tc} {
		m.CPU.Set(register, map[bool]uint32{true: 1}[set])
	}
	m.SetBIO(!in.bioLow)
}

func listConditionInputs() (all []conditionInputs) {
	for _, acc := range []int32{0, 1, -1, math.MaxInt32, math.MinInt32} {
		for bits := range 16 {
			all = append(all, conditionInputs{acc, bits&1 != 0, bits&2 != 0, bits&4 != 0, bits&8 != 0})
		}
	}
	return all
}

// listConditions returns every combination of at most one name from each group.
func listConditions() [][]string {
	all := [][]string{nil}
	for _, group := range []string{"EQ NEQ LT LEQ GT GEQ", "C NC", "OV NOV", "TC NTC BIO"} {
		for _, names := range all {
			for name := range strings.FieldsSeq(group) {
				all = append(all, append(slices.Clip(names), name))
			}
		}
	}
	all[0] = []string{"UNC"}
	return all
}

// The first inputs run cold; the rest run on the traces that earlier inputs recorded.
func TestEveryConditionWithEveryInput(t *testing.T) {
	pool := machinePool{}
	for _, names := range listConditions() {
		list := strings.Join(names, ",")
		// Each executes ADRK if the condition holds. XC tests the flags from before ZAP.
		for _, code := range []string{"BCND l," + list + "; SBRK 1; l: ADRK 1", "ZAP; XC 1," + list + "; ADRK 1"} {
			c := example{code: code}.parse(t)
			m := pool.loadCase(t, c)
			for _, in := range listConditionInputs() {
				m.CPU.Set(cpu.PC, 0)
				m.CPU.Set(cpu.AR1, 0)
				in.load(m)
				m.Run(t.Context(), board.Goal{Cycle: m.CPU.Cycles + 100, Until: []uint16{uint16(c.Until)}})
				if actual, expected := m.CPU.Get(cpu.AR1) == 1, in.evaluate(names); actual != expected {
					t.Fatalf("%s with %+v: condition is %t, expected %t", code, in, actual, expected)
				}
			}
		}
	}
}
