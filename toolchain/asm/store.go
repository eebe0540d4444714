package asm

import (
	"math"
	"strings"

	"github.com/c5xsim/c5xsim/cpu/isa"
	"github.com/c5xsim/c5xsim/toolchain/coff"
)

// slot is the bits of a word that an expression fills, and the rules for its value.
type slot struct {
	rule       rule
	kind       isa.Kind
	low, width uint8
}

type rule uint8

const (
	wholeWord rule = iota
	twoWords       // low word first
	dataBits       // signed or unsigned; cut with a warning
	cutToFit       // in the operand's range; cut with a warning
	mustFit        // in the operand's range
	direct         // an address, of which the offset in its page is kept
	page           // a page number, or a relocatable address whose page is meant
)

func slotOf(r rule, o isa.Operand) slot { return slot{r, o.Kind, o.Low, o.Width} }

func bitsSlot(low, width int) slot { return slot{dataBits, isa.Immediate, uint8(low), uint8(width)} }

func (s slot) operand() isa.Operand { return isa.Operand{Kind: s.kind, Low: s.low, Width: s.width} }

func (s slot) bounds() (least, greatest int64) {
	switch s.rule {
	case wholeWord, direct:
		return math.MinInt16, math.MaxUint16
	case twoWords:
		return math.MinInt32, math.MaxUint32
	case dataBits:
		return -1 << (s.width - 1), 1<<s.width - 1
	}
	low, high := s.operand().Range()
	return int64(low), int64(high)
}

func (s slot) holds(n int64) bool {
	least, greatest := s.bounds()
	return least <= n && n <= greatest
}

func (s slot) relocation() coff.RelocationType {
	switch {
	case s.rule == wholeWord || s.rule == twoWords || s.rule == dataBits && s.width == 16:
		return coff.RelocWord
	case s.rule == direct:
		return coff.RelocPartLS7
	case s.rule == page:
		return coff.RelocPartMS9
	case s.kind == isa.SignedImmediate:
		return coff.Reloc13
	case s.kind == isa.Immediate && s.low == 0 && s.width == 8:
		return coff.RelocByte
	}
	return coff.RelocNone
}

// what names the slot in a message.
func (s slot) what() string {
	switch {
	case s.rule == page:
		return "the page number"
	case s.kind == isa.Shift:
		return "the shift"
	case s.kind == isa.Register:
		return "the number of an auxiliary register"
	}
	return "the value"
}

type relocation struct {
	target       *symbol
	offset       uint16
	displacement uint16
	kind         coff.RelocationType
}

// target is a slot in a word of the current statement's section.
type target struct {
	slot
	offset int32
	record int32 // the index that the statement's record has in its section
	guess  int32 // the number of the guess that the value will fit; 0 if it was none
}

// fixup is an expression that must wait for the end of the source.
type fixup struct {
	at         place
	expression span
	only       *symbol // if the expression is nothing but its name
	target
}

// operand is an expression that is evaluated at most once.
type operand struct {
	span
	shape     shape
	evaluated bool
	guess     int32
	value     value
	named     *symbol
}

func (a *assembler) valueOf(o *operand) value {
	if !o.evaluated {
		o.value, o.named = a.evaluate(o.span)
		o.evaluated = true
	}
	return o.value
}

// store puts an operand into a word of the current section, now or when the source ends.
func (a *assembler) store(o *operand, offset int, into slot) {
	t := target{slot: into, offset: int32(offset), record: int32(len(a.current.records)), guess: o.guess}
	if a.valueOf(o).state == pending {
		a.postpone(o, t)
	} else {
		a.put(o, t)
	}
}

// postpone keeps fixups in batches, so that a long source never has to copy them.
func (a *assembler) postpone(o *operand, t target) {
	f := fixup{at: a.at, expression: o.span, target: t}
	if o.named != nil && o.named.name == o.text {
		f.only = o.named
	}
	if n := len(a.fixups); n == 0 || len(a.fixups[n-1]) == cap(a.fixups[n-1]) {
		a.fixups = append(a.fixups, make([]fixup, 0, 16<<min(n, 6)))
	}
	batch := &a.fixups[len(a.fixups)-1]
	*batch = append(*batch, f)
	a.spend(2 * lineCost)
}

func (a *assembler) applyFixups() {
	for _, batch := range a.fixups {
		for i := 0; i < len(batch) && a.leaving != exitAbort; i++ {
			a.applyFixup(&batch[i])
		}
	}
}

func (a *assembler) applyFixup(f *fixup) {
	a.at = f.at
	o := operand{span: f.expression}
	if f.only != nil && f.only.kind == label {
		o.value, o.named, o.evaluated = f.only.value, f.only, true
	}
	if v := a.valueOf(&o); f.guess > 0 && v.state == known && !f.holds(v.n) && (f.kind != isa.Shift || v.n == highShift) {
		a.tooLong[int(f.guess)], a.again = true, true
		return
	}
	a.put(&o, f.target)
}

func (a *assembler) put(o *operand, t target) {
	v, in := o.value, a.at.section
	if v.state != known {
		return
	}
	if v.base != nil && !a.relocate(o, t) {
		return
	}
	if t.rule == page && (v.base != nil || a.dsk && a.isKitAddress(o)) {
		v.n = int64(uint16(v.n) / coff.BlockWords)
	}
	if !t.holds(v.n) {
		a.outOfRange(o, t.slot, v.n)
	}
	switch word := &in.words[t.offset]; t.rule {
	case wholeWord:
		*word = uint16(v.n)
	case twoWords:
		*word, in.words[t.offset+1] = uint16(v.n), uint16(v.n>>16)
	case direct:
		*word |= uint16(v.n) & isa.DirectMask
		if a.keepsRecords() && o.named != nil {
			in.accesses = append(in.accesses, access{t.record, o.named, v})
		}
	default:
		*word |= t.operand().Encode(int(v.n))
	}
}

func (a *assembler) relocate(o *operand, t target) bool {
	r := relocation{target: o.value.base, offset: uint16(t.offset), kind: t.relocation()}
	switch r.kind {
	case coff.RelocNone:
		a.errorf(o.span, "%s must be a constant, but depends on where the linker puts %s", o.text, r.target.name)
		return false
	case coff.RelocPartLS7, coff.RelocPartMS9, coff.RelocByte, coff.Reloc13:
		r.displacement = uint16(o.value.n)
	}
	a.at.section.relocations = append(a.at.section.relocations, r)
	return true
}

func (a *assembler) outOfRange(o *operand, s slot, n int64) {
	least, greatest := s.bounds()
	if s.rule == mustFit {
		a.errorf(o.span, "%s must be from %d to %d, not %d", s.what(), least, greatest, n)
	} else if isMask := n < 0 && ^n <= greatest && strings.Contains(o.text, "~"); s.rule != direct && !isMask {
		a.warnf(o.span, "%s %d is not from %d to %d, and is cut to fit", s.what(), n, least, greatest)
	}
}

// record ties a statement to the words that it made.
type record struct {
	at          place
	words       int32
	instruction bool
	labelled    bool
}

// access is the symbol in the direct operand of a recorded instruction.
type access struct {
	record  int32
	symbol  *symbol
	address value
}

func (a *assembler) keepsRecords() bool { return a.Statements || a.LineInfo || a.WarnPipeline }

func (a *assembler) record(instruction bool) {
	in := a.current
	words := int32(len(in.words)) - a.at.offset
	if a.listing != nil {
		a.listWords(int(words))
	}
	if words > 0 && a.keepsRecords() {
		in.records = append(in.records, record{a.at, words, instruction, in.labelled == int(a.at.offset)})
	}
}
