package asm

import (
	"strings"

	"github.com/c5xsim/c5xsim/toolchain/coff"
)

// structure is the layout that a .struct describes.
type structure struct {
	tag     string // empty if its members are ordinary symbols
	opened  place
	start   int64 // the offset of the first member
	bits    int64 // taken so far
	packing int64 // the width of the last member's elements, if the next may share its word
	members map[string]member
}

type member struct {
	offset int64
	layout *structure // of a member made by .tag
}

func (s *structure) words() int64 { return (s.bits + wordBits - 1) / wordBits }

func (a *assembler) beginStructure(s *statement) {
	a.building = &structure{tag: s.label.text, opened: a.at, start: a.optional(s.operands, 0), members: map[string]member{}}
	if s.label.text != "" && !isName(s.label.text) {
		a.badName(s.label)
	} else if a.structures[a.key(s.label.text)] != nil {
		a.errorf(s.label, "the structure %s is already defined", s.label.text)
	}
}

func (a *assembler) endStructure(s *statement) {
	built := a.building
	a.building = nil
	if built.bits == 0 && len(built.members) == 0 {
		a.errorf(s.operation, "the structure has no members")
	}
	if built.tag != "" {
		a.structures[a.key(built.tag)] = built
	}
	if s.label.text != "" {
		a.define(s.label, equate, value{n: built.words()})
	}
	if a.listing != nil {
		a.listValue(value{n: built.words()})
	}
}

// member lays out a statement between .struct and .endstruct.
func (a *assembler) member(s *statement, op *operation) {
	name := ""
	if op != nil && op.directive != nil {
		name = op.directive.name
	}
	b, count := a.building, s.operands
	var width, packing int64
	var layout *structure
	switch name {
	case ".endstruct":
		a.endStructure(s)
		return
	case ".byte", ".word", ".int":
		width = wordBits
	case ".long", ".blong", ".float", ".bfloat":
		width = 2 * wordBits
	case ".string":
		width, packing = 8, 8
	case ".space":
		width = 1
	case ".field":
		width, packing, count = wordBits, 1, span{}
		if s.operands.text != "" {
			width, _ = a.constantIn(s.operands, "the size of a field", 1, wordBits)
		}
	case ".tag":
		if layout, count = a.taggedLayout(s); layout != nil {
			width = layout.words() * wordBits
		}
	case ".align":
		b.bits += -b.bits & (coff.BlockWords*wordBits - 1)
	case ".even":
	default:
		if s.operation.text != "" {
			a.errorf(s.operation, "%s cannot stand between .struct and .endstruct", s.operation.text)
		}
		if s.label.text == "" {
			return
		}
	}
	if packing == 0 || packing != b.packing || b.bits%wordBits+width > wordBits {
		b.bits = b.words() * wordBits
	}
	a.addMember(s.label, member{b.start + b.bits/wordBits, layout})
	elements := int64(1)
	if count.text != "" {
		elements, _ = a.constantIn(count, "the count", 0, coff.MaxSectionWords*wordBits)
	}
	if b.bits, b.packing = b.bits+width*elements, packing; b.words() > coff.MaxSectionWords {
		a.abortf(a.wholeLine(), "the structure is larger than the 64K words of an address space")
	}
}

func (a *assembler) addMember(name span, m member) {
	b := a.building
	_, taken := b.members[a.key(name.text)]
	switch {
	case name.text == "":
		return
	case b.tag == "":
		if defined := a.define(name, equate, value{n: m.offset}); defined != nil {
			defined.layout = m.layout
		}
	case !isName(name.text):
		a.badName(name)
	case taken:
		a.errorf(name, "%s already has a member %s", b.tag, name.text)
	}
	b.members[a.key(name.text)] = m
	if a.listing != nil {
		a.listValue(value{n: m.offset})
	}
}

// taggedLayout reads the operands of .tag. The layout is nil after an error.
func (a *assembler) taggedLayout(s *statement) (layout *structure, count span) {
	operands, ok := a.arguments(s, 1, 2)
	if !ok {
		return nil, span{}
	}
	if layout = a.structures[a.key(operands[0].text)]; layout == nil {
		a.errorf(operands[0], "no .struct above is called %s", operands[0].text)
	}
	return layout, operands[1]
}

func (a *assembler) tag(s *statement) {
	if !isName(s.label.text) {
		a.errorf(s.operation, ".tag needs a name, starting in column 1")
		return
	}
	a.symbol(s.label.text).layout, _ = a.taggedLayout(s)
}

// memberValue finds tag.member, which is an offset, or label.member, which is an address.
func (a *assembler) memberValue(name span) (value, bool) {
	head, path, isMember := strings.Cut(name.text, ".")
	layout := a.structures[a.key(head)]
	if !isMember {
		if layout == nil || !a.settled {
			return value{}, false
		}
		return value{n: layout.words()}, true // a tag alone is its size
	}
	owner := a.symbols[a.key(head)]
	isAddress := owner != nil && owner.layout != nil
	if isAddress {
		layout = owner.layout
	}
	var offset int64
	for step := range strings.SplitSeq(path, ".") {
		if layout == nil {
			return value{}, false
		}
		m, found := layout.members[a.key(step)]
		if !found {
			return value{}, false
		}
		offset, layout = offset+m.offset, m.layout
	}
	var v value
	if isAddress {
		v, _ = a.resolve(name.slice(0, len(head)))
	}
	v.n += offset
	return v, true
}
