package coff

import "fmt"

// Relocation marks a word that depends on where a symbol ends up. The word already holds the value that the
// target has in this file (0 if it is undefined) plus any constant.
type Relocation struct {
	Address uint32 // the section's run address plus the word's offset
	// Symbol is the target: an index into File.Symbols, or OwnSection. A load label (see Symbol.IsLoadLabel)
	// moves with its section's load address, anything else with the run address.
	Symbol int
	// Displacement is the whole 16-bit value, for the types whose word holds only a part of it.
	Displacement uint16
	Type         RelocationType
}

// OwnSection, as the target of a relocation, is the section that holds the relocation.
const OwnSection = -1

// RelocationType says which bits of the word hold the value.
type RelocationType uint16

// The relocation types.
const (
	RelocNone    RelocationType = 0x0000
	RelocByte    RelocationType = 0x000F // the low 8 bits: LARK
	RelocWord    RelocationType = 0x0010 // the whole word
	RelocPartLS7 RelocationType = 0x0028 // the offset in a data page: direct addressing
	RelocPartMS9 RelocationType = 0x0029 // the data page: LDP
	Reloc13      RelocationType = 0x002A // the low 13 bits: MPYK
)

// String returns TI's name for the type.
func (t RelocationType) String() string {
	switch t {
	case RelocNone:
		return "ABS"
	case RelocByte:
		return "RELBYTE"
	case RelocWord:
		return "RELWORD"
	case RelocPartLS7:
		return "PARTLS7"
	case RelocPartMS9:
		return "PARTMS9"
	case Reloc13:
		return "REL13"
	}
	return fmt.Sprintf("0x%04x", uint16(t))
}
