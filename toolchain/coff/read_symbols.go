package coff

import (
	"bytes"
	"fmt"
	"strings"
)

// findSymbols locates the symbol table and the string table behind it.
func (r *reader) findSymbols(offset, slots uint32) (err error) {
	if r.symbolTable, err = r.table(offset, slots, symbolSize, "the symbol table", ""); err != nil {
		return err
	}
	// The string table is absent when no name needs it, and files that came over a modem end in padding,
	// so what follows the symbols is judged only when a name refers to it.
	end := uint64(offset) + uint64(len(r.symbolTable))
	if offset != 0 && end+4 <= uint64(len(r.data)) {
		rest := r.data[end:]
		r.strings = string(rest[:min(uint64(r.order.Uint32(rest)), uint64(len(rest)))])
	}
	return nil
}

// name decodes a field that holds either a name or, after four zero bytes, an offset into the string table.
func (r *reader) name(field []byte) (string, error) {
	offset := r.order.Uint32(field[4:])
	if r.order.Uint32(field) != 0 || offset == 0 {
		name, _, _ := bytes.Cut(field, []byte{0})
		return string(name), nil
	}
	if offset >= 4 && uint64(offset) < uint64(len(r.strings)) {
		rest := r.strings[offset:]
		if name, _, ok := strings.Cut(rest[:min(len(rest), MaxNameLength+1)], "\x00"); ok {
			return name, nil
		}
		if len(rest) > MaxNameLength {
			return "", damaged("a name is longer than the limit of %d bytes", MaxNameLength)
		}
	}
	return "", fmt.Errorf("COFF file is cut short or damaged: the name at offset %d is not inside the string table", offset)
}

func (r *reader) symbols() error {
	r.indexOfSlot = make([]int32, len(r.symbolTable)/symbolSize)
	count, auxiliaries := int32(0), 0
	for slot := range r.indexOfSlot {
		if auxiliaries > 0 {
			r.indexOfSlot[slot] = -1
			auxiliaries--
			continue
		}
		r.indexOfSlot[slot] = count
		count++
		auxiliaries = int(r.symbolTable[slot*symbolSize+17])
	}
	if auxiliaries > 0 {
		return damaged("the last symbol's auxiliary entry is missing")
	}
	if count == 0 {
		return nil
	}
	r.file.Symbols = make([]Symbol, count)
	for slot, index := range r.indexOfSlot {
		if index < 0 {
			continue
		}
		if err := r.symbol(&r.file.Symbols[index], r.symbolTable[slot*symbolSize:]); err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) symbol(s *Symbol, e []byte) (err error) {
	if s.Name, err = r.name(e[:inlineName]); err != nil {
		return err
	}
	s.Value = int32(r.order.Uint32(e[8:]))
	s.Section = SectionNumber(r.order.Uint16(e[12:]))
	s.Type, s.Class = Type(r.order.Uint16(e[14:])), Class(e[16])
	if int(s.Section) > len(r.file.Sections) || s.Section < Debug {
		return damaged("symbol %s names section %d, which is missing", s.Name, s.Section)
	}
	hasAux := e[17] > 0
	switch {
	case s.Class == ClassFile:
		s.Value = int32(r.debugIndex(uint32(s.Value)))
		if hasAux {
			s.Name, err = r.name(e[symbolSize:][:inlineFileName])
		}
	case hasAux:
		s.Aux = r.aux(s.auxKind(), e[symbolSize:])
	}
	return err
}

func (r *reader) aux(kind auxKind, e []byte) *Aux {
	u16, u32 := r.order.Uint16, r.order.Uint32
	switch kind {
	case auxSection:
		return &Aux{Size: u32(e), Relocations: u16(e[4:]), Lines: u16(e[6:])}
	case auxBlock:
		return &Aux{Line: u16(e[4:]), Lines: u16(e[6:]), FrameSize: u32(e[8:]), End: r.debugEnd(u32(e[12:]))}
	case auxFunction, auxTag:
		return &Aux{Tag: r.debugIndex(u32(e)), Size: u32(e[4:]), End: r.debugEnd(u32(e[12:]))}
	}
	dimensions := [4]uint16{u16(e[8:]), u16(e[10:]), u16(e[12:]), u16(e[14:])}
	return &Aux{Tag: r.debugIndex(u32(e)), Size: u32(e[4:]), Dimensions: dimensions}
}

// symbolIndex turns the file's count of slots into an index into File.Symbols.
func (r *reader) symbolIndex(slot uint32) (int, bool) {
	if uint64(slot) >= uint64(len(r.indexOfSlot)) || r.indexOfSlot[slot] < 0 {
		return 0, false
	}
	return int(r.indexOfSlot[slot]), true
}

// debugIndex is symbolIndex for debug information, where a bad reference is dropped: the program still runs.
func (r *reader) debugIndex(slot uint32) int {
	index, _ := r.symbolIndex(slot)
	return index
}

// debugEnd is debugIndex for a reference that may point just past the table.
func (r *reader) debugEnd(slot uint32) int {
	if uint64(slot) == uint64(len(r.indexOfSlot)) {
		return len(r.file.Symbols)
	}
	return r.debugIndex(slot)
}
