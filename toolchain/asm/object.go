package asm

import (
	"path"
	"slices"

	"github.com/c5xsim/c5xsim/internal/dosfs"
	"github.com/c5xsim/c5xsim/toolchain/coff"
)

// object builds the file that an error-free source describes.
func (a *assembler) object(source string) *coff.File {
	file := &coff.File{Version: coff.COFF2, Flags: coff.FlagLittleEndian | coff.FlagC5x}
	if a.Target == C2xx {
		file.Flags = coff.FlagLittleEndian | coff.FlagC2xx
	}
	if a.dsk {
		file.Flags |= coff.FlagExecutable | coff.FlagNoRelocations
		file.Optional = &coff.OptionalHeader{Entry: uint32(a.kitStart())}
		a.dropEmptySections()
	}
	if a.LineInfo && len(a.debug.symbols) == 0 {
		a.describeSourceLines()
	}
	if len(a.debug.symbols) == 0 {
		a.addFileSymbol(path.Base(dosfs.Slash(source)))
	}
	file.Symbols = a.symbolTable()
	for _, s := range a.sections {
		file.Sections = append(file.Sections, a.objectSection(s))
	}
	return file
}

// symbolTable lists debug symbols, sections, local symbols and globals, in that order.
func (a *assembler) symbolTable() []coff.Symbol {
	table := a.debug.symbols
	add := func(s *symbol, entry coff.Symbol) {
		table = append(table, entry)
		s.index = int32(len(table))
	}
	for _, s := range a.sections {
		add(&s.start, coff.Symbol{
			Name: s.start.name, Value: int32(a.runAddress(s)), Section: s.number, Class: coff.ClassStatic,
			Aux: &coff.Aux{Size: uint32(s.size()), Relocations: uint16(len(s.relocations)), Lines: uint16(len(s.lines))},
		})
	}
	for _, s := range a.declared {
		external := s.kind == undefined || s.value.base != nil && s.section == nil
		if s.index == 0 && s.linkage == 0 && !external && (s.kind == loadLabel || a.AllSymbols || a.dsk) {
			add(s, s.entry())
		}
	}
	if last := a.debug.lastFile; last > 0 {
		table[last-1].Value = int32(len(table))
	}
	for _, s := range a.declared {
		if s.index == 0 && s.linkage != 0 && (s.kind != undefined || s.used && !a.dsk) {
			add(s, s.entry())
		}
	}
	return table
}

func (s *symbol) entry() coff.Symbol {
	e := coff.Symbol{Name: s.name[:min(len(s.name), coff.MaxNameLength)], Value: int32(s.value.n), Section: coff.Absolute}
	if s.section != nil {
		e.Section = s.section.number
	} else if s.kind == undefined {
		e.Section = coff.Undefined
	}
	loads := s.value.base != nil && s.value.base.kind == loadLabel
	switch {
	case s.linkage != 0 && loads:
		e.Class = coff.ClassGlobalLoadLabel
	case s.linkage != 0:
		e.Class = coff.ClassGlobal
	case loads:
		e.Class = coff.ClassLoadLabel
	case s.kind == label:
		e.Class = coff.ClassLabel
	default:
		e.Class = coff.ClassStatic
	}
	if s.linkage != 0 { // other files must agree on the name, so only what counts is kept
		e.Name = e.Name[:min(len(e.Name), significant)]
	}
	return e
}

// runAddress is the address that a section's header gives. Only the linker places an .asect.
func (a *assembler) runAddress(s *section) uint32 {
	if a.dsk {
		return uint32(s.origin)
	}
	return 0
}

func (a *assembler) objectSection(s *section) *coff.Section {
	out := &coff.Section{
		Name: s.start.name, Run: a.runAddress(s), Load: a.runAddress(s), Size: uint32(s.size()),
		Flags: s.flags, Page: s.page, Data: s.words, Lines: s.lines,
	}
	if a.blocked[out.Name] && s.flags&coff.SectionBSS == 0 {
		out.Flags |= coff.SectionBlocked
	}
	out.Relocations = slices.Grow(out.Relocations, len(s.relocations))
	for _, r := range s.relocations {
		out.Relocations = append(out.Relocations, coff.Relocation{
			Address: uint32(r.offset), Symbol: s.indexOf(r.target), Displacement: r.displacement, Type: r.kind,
		})
	}
	if a.Statements {
		out.Statements = a.statements(s)
	}
	return out
}

// indexOf returns how a relocation in the section names its target.
func (s *section) indexOf(target *symbol) int {
	if target == &s.start {
		return coff.OwnSection
	}
	return int(target.index) - 1
}

func (a *assembler) statements(s *section) []coff.Statement {
	list := make([]coff.Statement, len(s.records))
	for i := range s.records {
		r, out := &s.records[i], &list[i]
		out.Offset, out.Words, out.Instruction = uint32(r.at.offset), uint32(r.words), r.instruction
		out.Source = r.at.position()
		if r.at.origin.macro != nil {
			out.Call = r.at.outermostCall().position()
		}
		if s.absolute && !a.dsk {
			out.Absolute, out.RunsAt = true, uint16(s.address(int(r.at.offset)).n)
		}
	}
	for _, access := range s.accesses {
		direct := &list[access.record].Direct
		direct.Symbol, direct.Address = access.symbol.name, uint16(access.address.n)
		if base := access.address.base; base != nil {
			direct.Relocatable, direct.Target = true, int32(s.indexOf(base))
		}
	}
	return list
}

func (p *place) position() coff.Position {
	return coff.Position{File: p.origin.file, Line: int(p.line)}
}
