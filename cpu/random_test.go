package cpu

import (
	"math/rand/v2"

	"github.com/c5xsim/c5xsim/cpu/isa"
	"github.com/c5xsim/c5xsim/mem"
)

// randomProgram is a loop of random instructions, with operands near the edges of memories, in
// its own code and among the registers.
type randomProgram struct {
	*rand.Rand
	origin, length uint16
	favourites     []*isa.Form
}

func oneOf[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

func (p *randomProgram) word() uint16 { return uint16(p.Uint32()) }

func (p *randomProgram) inCode() uint16 { return p.origin + p.word()%p.length }

func (p *randomProgram) address() uint16 {
	near := oneOf[uint16](p.Rand, 0x18, 0x70, 0x100, 0x200, 0x300, 0x380, 0x400, 0x4F0, 0x900, 0x1000, 0x3000, 0x8000, 0xFFF0, p.origin)
	return near + p.word()%48 - 16
}

func (p *randomProgram) value() uint16 {
	return oneOf(p.Rand, p.word(), p.word()%8, p.address(), p.address(), p.inCode(), 0x7FFF, 0x8000)
}

func (p *randomProgram) instruction() []uint16 {
	form := oneOf(p.Rand, p.favourites...)
	words := []uint16{form.Bits}
	for _, operand := range form.Operands {
		switch {
		case operand.Kind == isa.Target:
			words = append(words, p.inCode())
		case form.Is(isa.Repeats) && operand.InSecondWord():
			words = append(words, p.word()%40)
		case operand.InSecondWord():
			words = append(words, p.value())
		case operand.Kind == isa.Memory:
			step := oneOf(p.Rand, isa.StepNone, isa.StepUp, isa.StepDown, isa.Step(p.IntN(8))).Bits()
			words[0] |= oneOf(p.Rand, 0x60+p.word()%8, 0x60+p.word()%8, p.word()%0x2C, step, step, step, step|isa.NextARPBit|p.word()%4)
		case operand.Kind == isa.Conditions:
			words[0] |= oneOf(p.Rand, oneOf(p.Rand, isa.ConditionNames()...).Bits|isa.Unconditional, p.word()) & operand.Mask()
		default:
			words[0] |= oneOf(p.Rand, p.word(), p.word()%32) & operand.Mask()
		}
	}
	if isa.Decode(words[0]) == nil {
		return nil
	}
	return words
}

// loadRandom gives a CPU the program and state that a seed stands for.
func loadRandom(c *CPU, seed uint64) *randomProgram {
	p := &randomProgram{Rand: rand.New(rand.NewPCG(seed, 1))}
	p.origin, p.length = oneOf[uint16](p.Rand, 0x900, 0xFF0, 0x6000), 4+p.word()%60
	for range 4 + p.IntN(30) {
		if form := isa.Op(1 + p.IntN(int(isa.IDLE2))).Form(); !form.Is(isa.Transfers) || p.IntN(3) == 0 {
			p.favourites = append(p.favourites, form)
		}
	}
	p.favourites = append(p.favourites, isa.LARLong.Form(), oneOf(p.Rand, isa.RPTLong, isa.RPTB, isa.XC, isa.BCND, isa.BACC).Form())

	for r := ACC; r <= STACK7; r++ {
		c.Set(r, uint32(p.value()))
	}
	for _, r := range []Register{DP, GREG, IFR, IPTR, BRAF, oneOf(p.Rand, CBCR, PM), oneOf(p.Rand, PDWSR, CWSR)} {
		c.Set(r, 0)
	}
	for _, r := range []Register{MPMC, RAM, OVLY, oneOf(p.Rand, NDX, NDX, TRM)} {
		c.Set(r, 1)
	}
	for range 200 {
		c.Poke(mem.Data, max(p.address(), 0x60), p.value())
	}
	for vector := range uint16(0x40) {
		c.Poke(mem.Program, vector, isa.RETE.Form().Bits)
	}
	var code []uint16
	for len(code) < int(p.length) {
		code = append(code, p.instruction()...)
	}
	for i, word := range append(code, isa.NOP.Form().Bits, isa.B.Form().Bits, p.origin) {
		c.Poke(mem.Program, p.origin+uint16(i), word)
	}
	c.Set(PC, uint32(p.origin))
	return p
}
