package proggen

import (
	"github.com/c5xsim/c5xsim/board"
	"github.com/c5xsim/c5xsim/cpu"
	"github.com/c5xsim/c5xsim/mem"
)

const (
	vectorWords = 0x40
	mapCount    = 16 // the combinations of mem.Map bits
)

// Program is code, initial data and the addresses that a test may want to watch.
type Program struct {
	Origin, Entry uint16
	Code          []uint16
	// Boundaries holds the window edges that the operands cross, by address space.
	Boundaries [3][]uint16

	vectorBase uint16
	vectors    [vectorWords]uint16
	pmst       uint16
	patches    []patch
	data       []dataWord
}

// patch is a word of code that remains a valid instruction when it is XORed with mask.
type patch struct{ address, mask uint16 }

type dataWord struct {
	bits           mem.Map
	space          mem.Space
	address, value uint16
}

// LoadData fills the memory around the boundaries.
func (p *Program) LoadData(m *board.Machine) {
	for _, word := range p.data {
		m.CPU.PokeThrough(word.bits, word.space, word.address, word.value)
	}
}

// Restart writes the code into each memory that can appear at its addresses, and jumps to the
// entry point. Off-chip copies have the patches applied, so a change of map is an overlay.
func (p *Program) Restart(m *board.Machine) {
	for _, bits := range []mem.Map{mem.MPMC, mem.RAM | mem.CNF} {
		for i, word := range p.vectors {
			m.CPU.PokeThrough(bits, mem.Program, p.vectorBase+uint16(i), word)
		}
		for i, word := range p.Code {
			m.CPU.PokeThrough(bits, mem.Program, p.Origin+uint16(i), word)
		}
		if bits == mem.MPMC {
			for _, patch := range p.patches {
				m.CPU.PokeThrough(bits, mem.Program, patch.address, p.Code[patch.address-p.Origin]^patch.mask)
			}
		}
	}
	m.CPU.Set(cpu.PMST, uint32(p.pmst))
	m.CPU.Set(cpu.PC, uint32(p.Entry))
}

// Contains reports whether a program address is in the code or in the vector table.
func (p *Program) Contains(address uint16) bool {
	return int(address-p.Origin) < len(p.Code) || address-p.vectorBase < vectorWords
}
