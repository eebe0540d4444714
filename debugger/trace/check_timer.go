package trace

import (
	"github.com/c5xsim/c5xsim/cpu"
	"github.com/c5xsim/c5xsim/cpu/isa"
)

// The timer's registers are at timAddress to tcrAddress.
const (
	timAddress = 0x24
	tcrAddress = 0x26
	tssBit     = 0x10
)

// timerStop is a write that set TSS while the timer was running.
type timerStop struct {
	pc                      uint16
	cycle, instructionCount uint64
}

// InspectPeripheral checks that the timer is stopped by two successive writes (SPRZ113A, 9-10).
// Reading TCR between them is allowed, since OPL does so.
func (a auditor) InspectPeripheral(access cpu.Access) {
	if access.Address < timAddress || access.Address > tcrAddress || access.Address == tcrAddress && !access.Write {
		return
	}
	setsTSS := access.Address == tcrAddress && access.Value&tssBit != 0
	if a.timerStop != nil && !setsTSS {
		a.addSingleTimerStop()
	}
	a.timerStop = nil
	if setsTSS && access.Old&tssBit == 0 {
		a.timerStop = &timerStop{access.PC, a.machine.CPU.Cycles, a.machine.CPU.Instructions}
	}
}

// checkFinalTimerStop reports a missing second write, unless the run may have ended just before it.
func (c *Checker) checkFinalTimerStop() {
	if c.timerStop == nil {
		return
	}
	state := c.machine.CPU
	if state.Instructions > c.timerStop.instructionCount+1 || !c.instructionAt(state.PC).Is(isa.Writes) {
		c.addSingleTimerStop()
	}
}

func (c *Checker) addSingleTimerStop() {
	c.addAt("timer-stop", c.timerStop.pc, c.timerStop.cycle, func() (string, string) {
		return "TSS is written only once, which does not stop the timer of a real chip reliably",
			"write TCR with TSS = 1 twice in succession, as TI's errata (SPRZ113A) require"
	})
}
