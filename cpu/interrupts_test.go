package cpu_test

import (
	"testing"

	"github.com/c5xsim/c5xsim/board"
	"github.com/c5xsim/c5xsim/cpu"
)

// The expected values are those of tables 4-14 and 8-7 of SPRU056D.
func TestEachSourceEntersItsVectorOnce(t *testing.T) {
	vectors := map[string]uint16{
		"INT1": 0x02, "INT2": 0x04, "INT3": 0x06, "TINT": 0x08, "RINT": 0x0A, "XINT": 0x0C,
		"TRNT": 0x0E, "TXNT": 0x10, "INT4": 0x12, "HINT": 0x18, "NMI": 0x24,
	}
	pool := machinePool{}
	for name, vector := range vectors {
		c := example{before: "IPTR=2 IMR=ffff INTM=0 ACC=5", code: "NOP"}.parse(t)
		c.Chip = "lc57"
		m := pool.loadCase(t, c)
		source, found := board.ParseInterrupt(name)
		m.CPU.Request(source)
		m.CPU.Request(source) // the flag is a latch
		m.Step()
		savesContext := m.CPU.Shadow.ACC == 5
		if !found || m.CPU.PC != 0x1000+vector || m.CPU.Cycles != 4 || m.CPU.Get(cpu.IFR) != 0 || savesContext == (name == "NMI") {
			t.Errorf("%s: PC = %#x after %d cycles, IFR = %#x, context saved: %t", name, m.CPU.PC, m.CPU.Cycles, m.CPU.Get(cpu.IFR), savesContext)
		}
		if m.Step(); m.CPU.FrameCount() != 1 {
			t.Errorf("%s was entered %d times", name, m.CPU.FrameCount())
		}
	}
}

func TestObserverSeesInterruptEntry(t *testing.T) {
	m := machinePool{}.loadCase(t, example{before: "IMR=1 IFR=1 INTM=0", code: "NOP"}.parse(t))
	var observed cpu.Interrupt
	m.CPU.Observe(func(step *cpu.Step) { observed = step.Interrupt })
	if m.Step(); observed != cpu.INT1 {
		t.Errorf("observed interrupt %d, expected INT1", observed)
	}
}
