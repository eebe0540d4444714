package asm

import "math"

// TI's absolute lister writes a source that gives the linked address of each global and section,
// and then copies the original. Assembling that makes a listing with final addresses.

func (a *assembler) setLinkedSymbol(s *statement) {
	n, _ := a.constant(s.operands)
	a.define(s.label, linked, value{n: n})
}

func (a *assembler) setLinkedSection(s *statement) {
	operands, ok := a.arguments(s, 2, 2)
	if !ok {
		return
	}
	name, _ := unquote(operands[0].text)
	address, _ := a.constantIn(operands[1], "the address", 0, math.MaxUint16)
	a.linkedAt[name] = address
	if named := a.sectionNamed[name]; named != nil && named.size() > 0 {
		a.errorf(operands[0], ".setsect must come before the contents of %s", name)
	} else if named != nil {
		named.origin, named.absolute = address, true
	}
}
