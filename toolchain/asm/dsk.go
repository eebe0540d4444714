package asm

import (
	"fmt"
	"math"
	"slices"

	"github.com/c5xsim/c5xsim/toolchain/coff"
)

// The pages of the two spaces, and where the starter kit's assembler starts in each.
const (
	programPage = 0
	dataPage    = 1

	kitProgramStart = 0x0A00
	kitDataStart    = 0x1000
)

// kit is the state of a source in the dialect of dsk5a, the starter kit's assembler.
type kit struct {
	sections [2]*section // the latest of each page
	entry    *fixup
	start    uint16
	computed map[string]bool // operands that were taken for arithmetic
}

// inKit reports whether the source is known to be in the kit's dialect. If it was not, it is now,
// and is read again.
func (a *assembler) inKit() bool {
	if !a.dsk {
		a.dsk, a.again, a.leaving = true, true, exitAbort
		return false
	}
	return true
}

// needsLinker guards a directive that has no meaning in the kit's dialect.
func needsLinker(run func(*assembler, *statement)) func(*assembler, *statement) {
	return func(a *assembler, s *statement) {
		if a.dsk {
			a.errorf(s.operation, "%s needs the linker, so it cannot share a source with the starter kit's .ps, .ds or .entry", s.operation.text)
			return
		}
		run(a, s)
	}
}

func (a *assembler) openKitSections() {
	a.kit.computed = map[string]bool{}
	a.current = a.addKitSection(programPage, kitProgramStart)
	a.addKitSection(dataPage, kitDataStart)
}

func (a *assembler) addKitSection(page uint16, address int64) *section {
	s := a.addSection(fmt.Sprintf(".%cs%04x", "pd"[page], address), [...]coff.SectionFlags{coff.SectionText, coff.SectionData}[page])
	s.absolute, s.origin, s.page = true, address, page
	a.kit.sections[page] = s
	return s
}

// kitSpace makes the handler of .ps or .ds.
func kitSpace(page uint16) func(*assembler, *statement) {
	return func(a *assembler, s *statement) {
		if !a.inKit() {
			return
		}
		if s.operands.text != "" {
			address, _ := a.constantIn(s.operands, "the address", 0, math.MaxUint16)
			a.addKitSection(page, address)
		}
		a.enter(a.kit.sections[page], s)
	}
}

func (a *assembler) entry(s *statement) {
	if !a.inKit() {
		return
	}
	a.kit.entry = &fixup{at: a.at, expression: s.operands}
	if s.operands.text == "" {
		a.kit.entry.expression.text = "$"
	}
}

func (a *assembler) resolveEntry() {
	if entry := a.kit.entry; entry != nil {
		a.at = entry.at
		address, _ := a.constantIn(entry.expression, "the entry point", 0, math.MaxUint16)
		a.kit.start = uint16(address)
	}
}

// kitSymbol returns the symbol that a whole operand names: in this dialect N/2 may be one name.
func (a *assembler) kitSymbol(text string) *symbol {
	if text == "" || isName(text) {
		return nil
	}
	s := a.symbols[a.key(text)]
	if s == nil || s.kind == undefined {
		if !a.settled {
			a.kit.computed[text] = true
		}
		return nil
	}
	if a.listing != nil {
		a.noteUse(s)
	}
	return s
}

// noteKitName has the source read again if a name with operators was taken for arithmetic above its definition.
func (a *assembler) noteKitName(name string) {
	if !isName(name) && !a.oddNames[name] {
		a.oddNames[name] = true
		a.again = a.again || a.kit.computed[name] && a.readings < maxReadings
	}
}

// isKitAddress reports whether the operand of LDP # is an address, whose page is meant.
func (a *assembler) isKitAddress(o *operand) bool {
	return o.named != nil && (o.named.kind == label || o.value.n >= coff.MaxSectionWords/coff.BlockWords)
}

// fixedPoint makes the handler of .qN or .lqN, whose values have N bits of fraction.
func fixedPoint(words, fraction int) func(*assembler, *statement) {
	return func(a *assembler, s *statement) {
		limit := math.Ldexp(1, words*wordBits-1)
		for _, o := range a.values(s) {
			x := math.Trunc(math.Ldexp(a.real(o, 64), fraction))
			if x < -limit || x > limit {
				a.warnf(o, "%s is outside the range of %s, and is saturated", o.text, s.operation.text)
			}
			a.emitWords(uint64(int64(max(min(x, limit-1), -limit))), words)
		}
	}
}

func (a *assembler) double(s *statement) {
	for _, o := range a.values(s) {
		a.emitWords(math.Float64bits(a.real(o, 64)), 4)
	}
}

// blockedFloat is .bfloat, which the two dialects understand differently.
func (a *assembler) blockedFloat(s *statement) {
	if a.dsk {
		a.defineLabel(s.label)
		scaled(2, 1)(a, s)
	} else {
		pairs(true, (*assembler).putFloat)(a, s)
	}
}

// scaled makes the handler of a format with a two's complement mantissa, from 1 up to 2 in size, and a power of two.
func scaled(mantissaWords, exponentWords int) func(*assembler, *statement) {
	return func(a *assembler, s *statement) {
		for _, o := range a.values(s) {
			fraction, exponent := math.Frexp(a.real(o, 64))
			if fraction != 0 {
				exponent--
			}
			a.emitWords(uint64(int64(math.Ldexp(fraction, mantissaWords*wordBits-1))), mantissaWords)
			a.emitWords(uint64(exponent), exponentWords)
		}
	}
}

// emitWords adds the words of a number, lowest first.
func (a *assembler) emitWords(bits uint64, count int) {
	for i := range count {
		a.emit(uint16(bits >> (i * wordBits)))
	}
}

// kitStart is the entry point: that of .entry, or else the first word of the program.
func (a *assembler) kitStart() uint16 {
	if a.kit.entry == nil {
		for _, s := range a.sections {
			if s.page == programPage && s.size() > 0 {
				return uint16(s.origin)
			}
		}
	}
	return a.kit.start
}

// dropEmptySections removes the places that were opened but hold neither words nor labels.
func (a *assembler) dropEmptySections() {
	a.sections = slices.DeleteFunc(a.sections, func(s *section) bool { return s.size() == 0 && s.labelled < 0 && len(a.debug.symbols) == 0 })
	for i, s := range a.sections {
		s.number = coff.SectionNumber(i + 1)
	}
}
