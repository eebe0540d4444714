package link

import (
	"math"

	"github.com/c5xsim/c5xsim/toolchain/coff"
	"github.com/c5xsim/c5xsim/toolchain/diag"
)

// runShift is how far the piece's run address has moved from where its object had it.
func (p *piece) runShift() int32 { return int32(p.output.run.word+p.offset) - int32(p.section.Run) }

func (p *piece) loadShift() int32 { return int32(p.output.load.word+p.offset) - int32(p.section.Load) }

// shift is how far the target of a relocation in the piece has moved.
func (p *piece) shift(target int) int32 {
	if target == coff.OwnSection {
		return p.runShift()
	}
	o := p.object
	entry := &o.file.Symbols[target]
	switch s := o.globals[target]; {
	case s == nil:
		return o.localShift(entry)
	case entry.Section == coff.Undefined:
		return s.final.number
	case !s.defined(): // an earlier link's own symbol, which the final link will define again
		return -entry.Value
	default:
		return s.final.number - entry.Value
	}
}

func (o *object) localShift(entry *coff.Symbol) int32 {
	switch {
	case entry.Section <= 0:
		return 0
	case entry.IsLoadLabel():
		return o.pieces[entry.Section-1].loadShift()
	}
	return o.pieces[entry.Section-1].runShift()
}

// relocate patches words, which are the piece's place in its output section, and returns r as the output keeps it.
func (l *linker) relocate(p *piece, words []uint16, r coff.Relocation) coff.Relocation {
	word, shift := &words[r.Address-p.section.Run], p.shift(r.Symbol)
	whole := r.Displacement + uint16(shift)
	switch r.Type {
	case coff.RelocNone:
	case coff.RelocWord:
		// Addresses wrap, and TI's own sources count on that; only a constant can be too wide.
		if (shift < math.MinInt16 || shift > math.MaxUint16) && p.targetIsAbsolute(r.Symbol) {
			l.reportOverflow(p, r, diag.Error, shift, "16 bits")
		}
		*word, whole = *word+uint16(shift), r.Displacement
	case coff.RelocPartLS7:
		*word = *word&^0x7F | whole&0x7F
	case coff.RelocPartMS9:
		*word = *word&^0x1FF | whole>>7
	case coff.RelocByte:
		whole = addend(r, *word&0xFF, 0xFF) + uint16(shift)
		if whole > 0xFF || shift > math.MaxUint16 {
			l.reportOverflow(p, r, diag.Error, int32(whole), "8 bits")
		}
		*word = *word&^0xFF | whole&0xFF
	case coff.Reloc13:
		whole = addend(r, uint16(int16(*word<<3)>>3), 0x1FFF) + uint16(shift)
		if whole > 0x1FFF && whole < 0xF000 || shift > math.MaxUint16 {
			l.reportOverflow(p, r, diag.Error, int32(whole), "13 bits")
		} else if whole&0xF000 == 0x1000 {
			l.reportOverflow(p, r, diag.Warning, int32(whole), "13 bits with a sign, so the chip reads it as negative")
		}
		*word = *word&^0x1FFF | whole&0x1FFF
	default:
		pos, where := p.place(r.Address - p.section.Run)
		l.report(diag.Errorf(pos, "relocation type %v against %s at %s is not supported", r.Type, p.targetName(r.Symbol), where))
	}
	r.Address, r.Displacement = r.Address+uint32(p.runShift()), whole
	return r
}

// addend is the value that a short field stands for. The displacement has all its bits, if the assembler set it.
func addend(r coff.Relocation, field, mask uint16) uint16 {
	if r.Displacement&mask == field&mask {
		return r.Displacement
	}
	return field
}

func (p *piece) targetIsAbsolute(target int) bool {
	return target != coff.OwnSection && p.object.globals[target] != nil && p.object.globals[target].final.section == nil
}

func (p *piece) targetName(target int) string {
	if target == coff.OwnSection {
		return p.section.Name
	}
	return p.object.file.Symbols[target].Name
}

func (l *linker) reportOverflow(p *piece, r coff.Relocation, severity diag.Severity, value int32, field string) {
	if l.partial() || l.gaveUp() { // the final link gives other addresses
		return
	}
	name := p.targetName(r.Symbol)
	if label := l.labelAt(p, r.Symbol, value); label != "" {
		name = label + " in " + name
	}
	pos, where := p.place(r.Address - p.section.Run)
	d := diag.Errorf(pos, "relocation %v against %s at %s overflows: %#x does not fit in %s", r.Type, name, where, value, field)
	d.Severity = severity
	l.report(d)
}

// labelAt names the label that a relocation against a whole section means, if the object has one there.
func (l *linker) labelAt(p *piece, target int, address int32) string {
	o, section := p.object, p.section
	if target != coff.OwnSection {
		if !o.file.Symbols[target].IsSection() {
			return ""
		}
		section = o.file.SectionOf(&o.file.Symbols[target])
	}
	if len(l.diagnostics) > maxErrors { // warnings have no limit, and this is a search
		return ""
	}
	for i := range o.file.Symbols {
		if s := &o.file.Symbols[i]; o.file.SectionOf(s) == section && !s.IsSection() && s.Value+o.localShift(s) == address {
			return s.Name
		}
	}
	return ""
}
