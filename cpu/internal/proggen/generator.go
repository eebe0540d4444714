package proggen

import (
	"math/rand/v2"
	"slices"

	"github.com/c5xsim/c5xsim/cpu"
	"github.com/c5xsim/c5xsim/cpu/isa"
	"github.com/c5xsim/c5xsim/mem"
)

// maxCodeWords is above the size of any generated program.
const maxCodeWords = 0x400

// Bits of PMST.
const (
	pmstTRM  = 0x02
	pmstNDX  = 0x04
	pmstMPMC = 0x08
	pmstRAM  = 0x10
	pmstOVLY = 0x20
)

type generator struct {
	*rand.Rand
	Program
	memory *mem.Memory

	forms       []*isa.Form // the straight-line instructions that this program uses
	routines    []uint16
	pointer     uint16   // the auxiliary register that the current loop steps
	step        isa.Step // how it steps
	nmiRestarts bool
}

// Generate returns the program for a seed, on a board with the given memory.
func Generate(seed uint64, memory *mem.Memory) *Program {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 0)), memory: memory}
	g.chooseLayout()
	g.chooseForms()
	g.nmiRestarts = g.chance(3)
	for range 1 + g.IntN(4) {
		g.emitRoutine()
	}
	handlers := []uint16{g.emitHandler(), g.emitHandler()}
	g.emitMain()
	for number := range uint16(vectorWords / 2) {
		g.vectors[2*number], g.vectors[2*number+1] = isa.B.Form().Bits, choose(g, handlers...)
	}
	if g.nmiRestarts {
		g.vectors[2*cpu.NMI+1] = g.Entry
	} else {
		g.vectors[2*cpu.NMI] = isa.RET.Form().Bits
	}
	return &g.Program
}

func choose[T any](g *generator, choices ...T) T { return choices[g.IntN(len(choices))] }

// chance is true once in n calls, on average.
func (g *generator) chance(n int) bool { return g.IntN(n) == 0 }

func (g *generator) randomWord() uint16 { return uint16(g.Uint32()) }

func (g *generator) randomBelow(limit uint16) uint16 { return uint16(g.IntN(int(limit))) }

func (g *generator) randomValue() uint16 {
	return choose(g, g.randomWord(), g.randomWord(), g.randomBelow(8), -g.randomBelow(8), 0x7FFF, 0x8000)
}

// randomAddress returns an address at or near a boundary.
func (g *generator) randomAddress(space mem.Space) uint16 {
	return g.randomAddressNear(choose(g, g.Boundaries[space]...))
}

func (g *generator) randomAddressNear(boundary uint16) uint16 {
	return boundary + choose(g, 0, 0xFFFF, 0xFFFF, g.randomBelow(8)-4, g.randomBelow(48)-24)
}

// listBoundaries returns the first address of every window that a space has under any map.
func (g *generator) listBoundaries(space mem.Space) (addresses []uint16) {
	for bits := range mem.Map(mapCount) {
		for _, greg := range []uint8{0, globalGREG} {
			for _, window := range g.memory.View(space, bits, greg).Windows {
				addresses = append(addresses, window.First)
			}
		}
	}
	slices.Sort(addresses)
	return slices.Compact(addresses)
}

// chooseLayout places the code across or near a boundary, and selects the operands' boundaries.
func (g *generator) chooseLayout() {
	programBoundaries := g.listBoundaries(mem.Program)
	for placed := false; !placed; {
		g.Origin = choose(g, programBoundaries...) + choose(g, 0x100, 0x200, -g.randomBelow(0x80))
		g.vectorBase = g.randomWord() &^ 0x7FF
		bits := choose(g, mem.MPMC, mem.MPMC, 0) | mem.RAM
		g.pmst = g.vectorBase | pmstRAM | choose[uint16](g, pmstOVLY, pmstOVLY, 0) | choose[uint16](g, pmstNDX|pmstTRM, pmstNDX, pmstTRM, 0)
		if bits&mem.MPMC != 0 {
			g.pmst |= pmstMPMC
		}
		placed = g.hasMemory(bits, g.Origin, maxCodeWords) && g.hasMemory(bits, g.vectorBase, vectorWords) &&
			g.vectorBase+vectorWords-g.Origin >= maxCodeWords+vectorWords
	}
	for space := range mem.Space(len(g.Boundaries)) {
		all := g.listBoundaries(space)
		for range 1 + g.IntN(3) {
			boundary := choose(g, all...)
			if space == mem.Data && g.chance(3) {
				boundary = choose[uint16](g, 0x80, 0x500, 0x800+uint16(g.memory.Chip().SARAMWords)) // where on-chip RAM ends
			}
			g.Boundaries[space] = append(g.Boundaries[space], boundary)
			g.fillAround(space, boundary)
		}
	}
}

func (g *generator) hasMemory(bits mem.Map, first uint16, wordCount int) bool {
	view := g.memory.View(mem.Program, bits, 0)
	for i := range wordCount {
		if !view.At(first + uint16(i)).HasCells() {
			return false
		}
	}
	return true
}

// fillAround leaves some words unwritten, which makes further boundaries for the checker.
func (g *generator) fillAround(space mem.Space, boundary uint16) {
	radius := choose[uint16](g, 8, 64, 64)
	for _, bits := range []mem.Map{mem.MPMC, mem.RAM | mem.OVLY | mem.CNF} {
		for address := boundary - radius; address != boundary+radius; address++ {
			if g.memory.View(space, bits, 0).At(address).HasCells() {
				g.data = append(g.data, dataWord{bits, space, address, g.randomValue()})
			}
		}
	}
}

// chooseForms selects a few forms, so that they recur in many combinations.
func (g *generator) chooseForms() {
	g.forms = []*isa.Form{choose(g, isa.DMOV, isa.LTD, isa.MACD, isa.MADD, isa.MAC, isa.SACL, isa.BLDDToBlock, isa.TBLR, isa.IN, isa.OUT).Form()}
	for count := 2 + g.IntN(10); len(g.forms) < count; {
		form := isa.Op(1 + g.IntN(int(isa.IDLE)-1)).Form()
		if !form.Is(isa.Transfers|isa.Repeats) && form.Op != isa.XC && form.Op != isa.RPTB {
			g.forms = append(g.forms, form)
		}
	}
}
