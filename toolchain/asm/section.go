package asm

import (
	"math/bits"
	"slices"

	"github.com/c5xsim/c5xsim/cpu/isa"
	"github.com/c5xsim/c5xsim/toolchain/coff"
)

type section struct {
	start  symbol // its name, and the base of its addresses
	number coff.SectionNumber
	flags  coff.SectionFlags
	page   uint16

	absolute bool // its labels count from origin, wherever it is put
	origin   int64

	words     []uint16
	reserved  int // the size of an uninitialized section
	fieldBits int // taken by .field in the last word; 0 if no more may be added
	labelled  int // the offset of the last label

	relocations []relocation
	records     []record
	accesses    []access
	lines       []coff.Line
}

func (s *section) size() int { return len(s.words) + s.reserved }

func (s *section) address(offset int) value {
	if s.absolute {
		return value{n: s.origin + int64(offset)}
	}
	return value{n: int64(offset), base: &s.start}
}

func (a *assembler) openStandardSections() {
	if a.dsk {
		a.openKitSections()
		return
	}
	a.current = a.addSection(".text", coff.SectionText)
	a.addSection(".data", coff.SectionData)
	a.addSection(".bss", coff.SectionBSS)
}

func (a *assembler) addSection(name string, flags coff.SectionFlags) *section {
	s := &section{flags: flags, number: coff.SectionNumber(len(a.sections) + 1), labelled: -1}
	s.start = symbol{name: name, kind: sectionStart, section: s}
	s.origin, s.absolute = a.linkedAt[name]
	if len(a.sections) == coff.MaxSections {
		a.abortf(a.wholeLine(), "a source can have at most %d sections", coff.MaxSections)
	}
	a.sections, a.sectionNamed[name] = append(a.sections, s), s
	return s
}

// namedSection finds or adds the section that an operand names. It returns nil after an error.
func (a *assembler) namedSection(operand span, flags coff.SectionFlags) (s *section, isNew bool) {
	name, quoted := unquote(operand.text)
	if name == "" || !quoted && !isName(name) || len(name) > coff.MaxNameLength {
		a.errorf(operand, "expected a section name in double quotes")
		return nil, false
	}
	if s = a.sectionNamed[name]; s == nil {
		return a.addSection(name, flags), true
	}
	if s.flags&coff.SectionBSS != flags&coff.SectionBSS {
		a.errorf(operand, "section %s cannot be both initialized (.sect) and uninitialized (.usect)", name)
		return nil, false
	}
	return s, false
}

// enter makes a section the current one. A label on the directive belongs to the new section.
func (a *assembler) enter(entered *section, s *statement) {
	a.current = entered
	a.newBlock(s)
	a.defineLabel(s.label)
	if a.listing != nil {
		a.listAddress(entered, entered.size())
	}
}

func (a *assembler) textSection(s *statement) {
	if a.dsk {
		a.enter(a.kit.sections[programPage], s)
	} else {
		a.enter(a.sectionNamed[".text"], s)
	}
}

func (a *assembler) dataSection(s *statement) {
	if a.dsk {
		a.enter(a.kit.sections[dataPage], s)
	} else {
		a.enter(a.sectionNamed[".data"], s)
	}
}

func (a *assembler) initializedSection(s *statement) {
	if operands, ok := a.arguments(s, 1, 1); ok {
		if named, _ := a.namedSection(operands[0], coff.SectionData); named != nil {
			a.enter(named, s)
		}
	}
}

func (a *assembler) absoluteSection(s *statement) {
	operands, ok := a.arguments(s, 1, 2)
	if !ok {
		return
	}
	named, isNew := a.namedSection(operands[0], coff.SectionData)
	isNew = isNew || named != nil && !named.absolute && named.size() == 0 && named.labelled < 0
	switch address := operands[1]; {
	case named == nil:
		return
	case isNew && address.text == "":
		a.errorf(address, "the first .asect of a section needs its address")
	case isNew:
		named.origin, _ = a.constantIn(address, "the address", 0, 0xFFFF)
		named.absolute = true
	case !named.absolute:
		a.errorf(operands[0], "section %s was not begun with .asect", named.start.name)
	case address.text != "":
		a.errorf(address, "section %s already has an address; leave it out to go on", named.start.name)
	}
	a.enter(named, s)
}

func (a *assembler) reserveInBSS(s *statement) {
	if operands, ok := a.arguments(s, 1, 4); ok && !a.dsk {
		a.reserve(a.sectionNamed[".bss"], operands[0], operands[1:])
	}
}

func (a *assembler) reserveInSection(s *statement) {
	if operands, ok := a.arguments(s, 2, 4); ok {
		if named, _ := a.namedSection(operands[0], coff.SectionBSS); named != nil {
			a.reserve(named, s.label, operands[1:])
		}
	}
}

// reserve sets aside uninitialized words. Its operands are the size, and the flags for blocking
// and for an even address.
func (a *assembler) reserve(in *section, name span, operands []span) {
	size := int64(1)
	if operands[0].text != "" {
		size, _ = a.constantIn(operands[0], "the size", 0, coff.MaxSectionWords)
	}
	start := in.reserved
	if a.optional(operands[2], 0) != 0 {
		start += start & 1
		in.flags = in.flags.WithAlignment(max(in.flags.Alignment(), 2))
	}
	if a.optional(operands[1], 0) != 0 {
		in.flags |= coff.SectionBlocked
		if start%coff.BlockWords+int(size) > coff.BlockWords {
			start += -start & (coff.BlockWords - 1)
		}
	}
	a.defineLabelAt(name, in, start)
	if a.fits(in, start+int(size)) {
		in.reserved = start + int(size)
	}
}

func (a *assembler) blockSections(s *statement) {
	for _, operand := range a.list(s.operands) {
		name, _ := unquote(operand.text)
		a.blocked[name] = true
	}
}

func (a *assembler) fits(s *section, size int) bool {
	if size+int(s.origin) <= coff.MaxSectionWords {
		return true
	}
	a.abortf(a.wholeLine(), "section %s runs past the 64K words of an address space", s.start.name)
	return false
}

// emit adds a word to the current section and returns its offset.
func (a *assembler) emit(word uint16) int {
	s := a.current
	s.words, s.fieldBits = append(s.words, word), 0
	a.grew(1)
	return len(s.words) - 1
}

func (a *assembler) fill(count int, word uint16) {
	if s := a.current; a.fits(s, len(s.words)+count) {
		s.words, s.fieldBits = slices.Grow(s.words, count), 0
		for range count {
			s.words = append(s.words, word)
		}
		a.grew(count)
	}
}

func (a *assembler) grew(count int) {
	if a.totalWords += count; a.fits(a.current, len(a.current.words)) && a.totalWords > maxTotalWords {
		a.abortf(a.wholeLine(), "the sections hold more than %d words in all", maxTotalWords)
	}
}

// align pads with NOPs to a page boundary, or to the power of two that it is given.
func (a *assembler) align(s *statement) {
	boundary := a.optional(s.operands, coff.BlockWords)
	if boundary > 1<<15 || bits.OnesCount64(uint64(boundary)) != 1 || boundary < 0 {
		a.errorf(s.operands, "the alignment must be a power of two, up to 32768")
		return
	}
	in := a.current
	in.flags = in.flags.WithAlignment(max(in.flags.Alignment(), uint32(boundary)))
	a.fill(int(-in.address(in.size()).n&(boundary-1)), isa.NOP.Form().Bits)
	a.defineLabel(s.label)
}

func (a *assembler) even(*statement) { a.current.fieldBits = 0 }
