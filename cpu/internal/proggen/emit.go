package proggen

import (
	"github.com/c5xsim/c5xsim/cpu"
	"github.com/c5xsim/c5xsim/cpu/isa"
	"github.com/c5xsim/c5xsim/mem"
)

// The auxiliary registers below scratchAR are the pointers.
const (
	scratchAR = 6
	counterAR = 7
)

const firstDataRAM = 0x60

func (g *generator) nextAddress() uint16 { return g.Origin + uint16(len(g.Code)) }

// emit appends an instruction. It takes one value for each operand that is not a literal.
func (g *generator) emit(op isa.Op, values ...uint16) {
	first := len(g.Code)
	g.Code = append(g.Code, op.Form().Bits)
	for _, operand := range op.Form().Operands {
		switch {
		case operand.Kind == isa.Literal:
			continue
		case operand.InSecondWord():
			g.Code = append(g.Code, values[0])
		default:
			g.Code[first] |= operand.Encode(int(values[0]))
		}
		values = values[1:]
	}
}

// emitForward appends an instruction whose first operand is an address that is not yet known. It
// returns the function that sets the address.
func (g *generator) emitForward(op isa.Op, values ...uint16) (resolve func(target uint16)) {
	g.emit(op, append([]uint16{0}, values...)...)
	index := len(g.Code) - 1
	return func(target uint16) { g.Code[index] = target }
}

// currentAR is the indirect operand "*".
var currentAR = isa.StepNone.Bits()

func withNextARP(step isa.Step, register uint16) uint16 {
	return step.Bits() | isa.NextARPBit | register
}

func (g *generator) emitSelectAR(register uint16) {
	g.emit(isa.MAR, withNextARP(isa.StepNone, register))
}

func getAddress(register cpu.Register) uint16 {
	address, _ := register.Address()
	return address
}

// emitStore writes a constant to a memory-mapped register.
func (g *generator) emitStore(address, value uint16) {
	if g.chance(2) {
		g.emit(isa.LDPShort, 0)
		g.emit(isa.SPLK, value, address)
	} else {
		g.emit(isa.LACCLong, value, 0)
		g.emit(isa.SAMM, address)
	}
}

func (g *generator) randomIndirectOperand() uint16 {
	step := choose(g, g.step, g.step, g.step, g.step, isa.StepNone, g.randomStep())
	if g.chance(8) {
		return withNextARP(step, choose(g, g.pointer, g.randomBelow(scratchAR)))
	}
	return step.Bits()
}

func (g *generator) randomStep() isa.Step {
	return choose(g, isa.StepUp, isa.StepDown, isa.StepUp, isa.StepDown,
		choose(g, isa.StepUpIndexed, isa.StepDownIndexed, isa.StepUpReversed, isa.StepDownReversed))
}

func (g *generator) randomCondition() uint16 {
	condition := uint16(isa.Unconditional)
	for range 1 + g.IntN(2) {
		next := choose(g, isa.ConditionNames()...)
		condition = condition&^next.Group | next.Bits
	}
	return condition
}

func (g *generator) randomOperand(form *isa.Form, operand isa.Operand) uint16 {
	switch operand.Kind {
	case isa.Memory:
		if form.Is(isa.PageZero) && !g.chance(8) {
			// From BRCR up, so that most programs keep their map and their interrupts.
			return choose(g, 9+g.randomBelow(0x17), 9+g.randomBelow(0x77))
		}
		if g.chance(6) {
			return choose(g, g.randomAddress(mem.Data), firstDataRAM+g.randomBelow(4)) & isa.DirectMask
		}
		return g.randomIndirectOperand()
	case isa.Indirect:
		return g.randomIndirectOperand()
	case isa.Register:
		return g.randomBelow(counterAR)
	case isa.DataAddress:
		return g.randomAddress(mem.Data)
	case isa.ProgramAddress, isa.Coefficients:
		return g.randomAddress(mem.Program)
	case isa.Port:
		return choose(g, InputPort, OutputPort, g.randomAddress(mem.IO))
	}
	return g.randomValue()
}

// emitRandom appends an instruction of a form with random operands.
func (g *generator) emitRandom(form *isa.Form) {
	var values []uint16
	for _, operand := range form.Operands {
		if operand.Kind != isa.Literal {
			values = append(values, g.randomOperand(form, operand))
		}
	}
	g.emit(form.Op, values...)
}

// emitWords appends random instructions that fill exactly wordCount words.
func (g *generator) emitWords(wordCount int) {
	for end := len(g.Code) + wordCount; len(g.Code) < end; {
		form := choose(g, g.forms...)
		if len(g.Code)+form.Words() > end {
			form = choose(g, isa.NOP, isa.ADD, isa.SACL).Form()
		}
		g.emitRandom(form)
	}
}
