package trace

import (
	"fmt"

	"github.com/c5xsim/c5xsim/cpu"
	"github.com/c5xsim/c5xsim/cpu/isa"
	"github.com/c5xsim/c5xsim/mem"
)

const strayWrite = "stray-write"

// checkName is the name that ends a finding's message, and by which the manual lists it.
func checkName(finding cpu.Finding) string {
	switch finding.Kind {
	case cpu.UnwrittenRead:
		return "unwritten-read"
	case cpu.StackOverflow:
		return "stack-overflow"
	case cpu.StackUnderflow:
		return "stack-underflow"
	case cpu.BadDelaySlot:
		return "delay-slot"
	case cpu.NotRepeatable:
		return "not-repeatable"
	case cpu.StrayWrite:
		return strayWrite
	}
	return "pipeline"
}

// explain says what is wrong and how to mend it.
func (c *Checker) explain(f cpu.Finding) (problem, remedy string) {
	in := c.instructionAt(f.PC)
	mnemonic := "the instruction"
	if in.Form != nil {
		mnemonic = in.Form.Mnemonic
	}
	switch f.Kind {
	case cpu.UnwrittenRead:
		return fmt.Sprintf("%s reads %s, which was never written", mnemonic, c.describe(f.Space, f.Address)),
			"store a value there first: RAM holds anything at power-on, and .bss is not cleared"
	case cpu.StackOverflow:
		return "the hardware stack overflows: a ninth word is pushed, and the oldest is lost",
			"nest calls less deeply, or save return addresses with POPD and restore them with PSHD; an interrupt takes a level too"
	case cpu.StackUnderflow:
		return fmt.Sprintf("the hardware stack underflows: %s takes a word that was never pushed, or was lost", mnemonic),
			"enter the routine with a call, not a branch, and match each POP with a PUSH"
	case cpu.LateRegister:
		return fmt.Sprintf("%s uses the old value of %s, because the write just before it is still in the pipeline", mnemonic, f.Register),
			lateRemedy(f.Register)
	case cpu.LateMap:
		return fmt.Sprintf("%s reaches %s through the old memory map, because the change just before it is still in the pipeline", mnemonic, c.describe(f.Space, f.Address)),
			"put two words, such as NOPs, after a change of CNF, OVLY, RAM or MP/MC"
	case cpu.EarlyXC:
		return "XC tests its condition a cycle early, so it misses the change that the instruction before it makes",
			"put a one-word instruction, such as NOP, between the two"
	case cpu.BadDelaySlot:
		if in.Is(isa.Transfers | isa.Repeats) {
			return mnemonic + " is not allowed in a delay slot", "move it, and fill the two words after the delayed instruction with plain ones or NOPs"
		}
		return mnemonic + " does not fit in its delay slot", "follow a delayed instruction with two one-word instructions, or one of two words"
	case cpu.NotRepeatable:
		return mnemonic + " cannot be repeated by RPT or RPTZ", "loop over it with RPTB or BANZ instead"
	}
	return c.explainStray(f, mnemonic)
}

func lateRemedy(register cpu.Register) string {
	switch {
	case register >= cpu.AR0 && register <= cpu.AR7:
		return fmt.Sprintf("put two words, such as NOPs, between them; LAR loads %s with no delay", register)
	case register == cpu.INDX, register == cpu.ARCR, register >= cpu.CBSR1 && register <= cpu.CBCR:
		return "put two words, such as NOPs, between them"
	}
	return "put one word, such as NOP, between them"
}

func (c *Checker) explainStray(f cpu.Finding, mnemonic string) (problem, remedy string) {
	write := fmt.Sprintf("%s writes to %s", mnemonic, c.describe(f.Space, f.Address))
	switch f.Stray {
	case cpu.ReadOnly:
		return write + ", which is ROM", "the write has no effect: link what changes into RAM"
	case cpu.HostOnlyRAM:
		return write + ", which only the host can access while SMOD = 0", "set SMOD in HPIC first"
	case cpu.ReservedAddress:
		if f.Space == mem.Program {
			return write + ", which is reserved", "the C57S has no program memory at 0800h-7FFFh while MP/MC is 0"
		}
		return write + ", which is reserved", "check DP or the auxiliary register: on-chip data RAM is 60h-7Fh, 300h-4FFh and, while CNF is 0, 100h-2FFh"
	}
	return write + ", where the board has nothing", "check the address against the board's memory, and OVLY, RAM and CNF"
}

func (c *Checker) explainAstray(address uint16, isData bool) (problem, remedy string) {
	remedy = "end the code before it with a branch or a return; if a branch, a return or a vector leads here, check its target"
	if isData {
		return "the program runs into data", remedy
	}
	if segment := c.image.SegmentAt(mem.Program, address, nil); segment != nil && segment.Moves() {
		remedy = fmt.Sprintf("copy %s from its load address, 0x%04x, before running it", segment.Name, segment.Load)
	}
	return "the program runs into memory that was never loaded or written", remedy
}
