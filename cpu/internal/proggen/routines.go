package proggen

import (
	"github.com/c5xsim/c5xsim/cpu"
	"github.com/c5xsim/c5xsim/cpu/isa"
)

const delayWords = 2

// emitRoutine appends a loop that makes counterAR + 1 passes.
func (g *generator) emitRoutine() {
	entry := g.nextAddress()
	g.pointer, g.step = g.randomBelow(3), g.randomStep()
	choose(g, g.emitCountedLoop, g.emitCountedLoop, g.emitBlockRepeat, g.emitSingleRepeat)()
	if g.chance(4) {
		g.emitTransfer(choose(g, isa.RETC, isa.RETCD), g.randomCondition())
	}
	g.emitTransfer(choose(g, isa.RET, isa.RETD))
	g.routines = append(g.routines, entry)
}

// emitTransfer appends a branch, call or return, with its delay slots filled.
func (g *generator) emitTransfer(op isa.Op, values ...uint16) {
	g.emit(op, values...)
	g.fillDelaySlots(op)
}

func (g *generator) fillDelaySlots(op isa.Op) {
	switch {
	case !op.Form().Is(isa.Delayed):
	case len(g.routines) > 0 && g.chance(16):
		g.emit(isa.CALL, choose(g, g.routines...), currentAR)
	case g.chance(8):
		g.emit(isa.XC, 1, g.randomCondition())
		g.emitWords(1)
	default:
		g.emitWords(delayWords)
	}
}

func (g *generator) emitCountedLoop() {
	g.emitSelectAR(g.pointer)
	top := g.nextAddress()
	g.emitBody()
	g.emitSelectAR(counterAR)
	g.emitTransfer(choose(g, isa.BANZ, isa.BANZD), top, withNextARP(isa.StepDown, g.pointer))
}

func (g *generator) emitBlockRepeat() {
	g.emitSelectAR(g.pointer)
	g.emit(isa.LAMM, getAddress(cpu.AR7))
	g.emit(isa.SAMM, getAddress(cpu.BRCR))
	g.emit(isa.LACB)
	resolve := g.emitForward(isa.RPTB)
	g.emitBody()
	resolve(g.nextAddress() - 1)
	g.emitWords(g.IntN(2))
}

func (g *generator) emitSingleRepeat() {
	g.emitSelectAR(g.pointer)
	if g.chance(2) {
		g.emit(isa.LDPShort, 0)
		g.emit(isa.RPT, getAddress(cpu.AR7))
		g.emitRandom(choose(g, g.forms...))
	} else {
		g.emitRepeat()
	}
}

func (g *generator) emitRepeat() {
	g.emit(choose(g, isa.RPTShort, isa.RPTLong, isa.RPTZ), choose(g, g.randomBelow(4), g.randomBelow(40)))
	g.emitRandom(choose(g, g.forms...))
}

// emitBody appends a few statements, most of which are single instructions.
func (g *generator) emitBody() {
	for range 1 + g.IntN(5) {
		if g.chance(3) {
			choose(g, g.emitConditionalSkip, g.emitConditionalExecution, g.emitComputedJump, g.emitRepeat,
				g.emitAddressStep, g.emitAddressStep, g.emitPatchSite, g.emitRareStatement)()
		} else {
			g.emitRandom(choose(g, g.forms...))
		}
	}
}

func (g *generator) emitRareStatement() {
	choose(g, g.emitCall, g.emitCodePatch, g.emitMapChange, g.emitPeripheralAccess, g.emitModeChange)()
}

func (g *generator) emitConditionalSkip() {
	op := choose(g, isa.BCND, isa.BCNDD)
	resolve := g.emitForward(op, g.randomCondition())
	g.fillDelaySlots(op)
	g.emitWords(1 + g.IntN(3))
	resolve(g.nextAddress())
}

func (g *generator) emitConditionalExecution() {
	wordCount := 1 + g.IntN(2)
	g.emit(isa.XC, uint16(wordCount), g.randomCondition())
	g.emitWords(wordCount)
}

// emitComputedJump jumps to one of four consecutive words, selected by ACC.
func (g *generator) emitComputedJump() {
	g.emit(isa.ANDLong, 3, 0)
	resolve := g.emitForward(isa.ADDLong, 0)
	g.emitTransfer(choose(g, isa.BACC, isa.BACCD))
	resolve(g.nextAddress())
	for range 4 {
		g.emitWords(1)
	}
}

// emitAddressStep steps the address in BMAR, or the table address in ACC and ACCB.
func (g *generator) emitAddressStep() {
	step := choose(g, isa.ADDShort, isa.SUBShort)
	if g.chance(2) {
		g.emit(isa.LAMM, getAddress(cpu.BMAR))
		g.emit(step, 1)
		g.emit(isa.SAMM, getAddress(cpu.BMAR))
	} else {
		g.emit(isa.LACB)
		g.emit(step, 1)
		g.emit(isa.SACB)
	}
}

// emitCall calls one of the routines emitted so far.
func (g *generator) emitCall() {
	if len(g.routines) == 0 {
		return
	}
	routine := choose(g, g.routines...)
	switch g.IntN(4) {
	case 0:
		g.emitTransfer(choose(g, isa.CC, isa.CCD), routine, g.randomCondition())
	case 1:
		g.emit(isa.LACCLong, routine, 0)
		g.emitTransfer(choose(g, isa.CALA, isa.CALAD))
	default:
		g.emitTransfer(choose(g, isa.CALL, isa.CALLD), routine, currentAR)
	}
}

// emitHandler appends an interrupt handler, and returns its address.
func (g *generator) emitHandler() uint16 {
	entry := g.nextAddress()
	g.emitSelectAR(scratchAR - 1)
	g.emitWords(g.IntN(4))
	if g.chance(3) {
		g.emitPeripheralAccess()
	}
	g.emit(choose(g, isa.RETE, isa.RETE, isa.RETI))
	return entry
}
