package cpu_test

import (
	"errors"
	"testing"

	"github.com/c5xsim/c5xsim/board"
	"github.com/c5xsim/c5xsim/cpu"
	"github.com/c5xsim/c5xsim/mem"
)

// The word 0 is an instruction, so only its defined bit distinguishes it from empty ROM.
func TestTraceIsDiscardedWhenRestoreUndefinesItsROM(t *testing.T) {
	c := example{before: "MPMC=0", code: "NOP"}.parse(t)
	c.Chip = "c51"
	m := machinePool{}.loadCase(t, c)
	withoutWord := m.Snapshot()
	m.Poke(mem.Program, 1, 0)
	m.CPU.MarkHot(0)
	goal := board.Goal{Cycle: 100, Until: []uint16{2}}
	if stop := m.Run(t.Context(), goal); stop.Reason != board.Until {
		t.Fatalf("stop reason %v (%v) with the word defined", stop.Reason, stop.Err)
	}
	requireNoError(t, m.Restore(withoutWord))
	if stop := m.Run(t.Context(), goal); !errors.Is(stop.Err, cpu.ErrEmptyROM) {
		t.Errorf("stop reason %v (%v), expected a fault in empty ROM", stop.Reason, stop.Err)
	}
}
