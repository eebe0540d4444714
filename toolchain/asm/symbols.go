package asm

import (
	"iter"
	"strings"
)

type symbol struct {
	name    string
	value   value
	section *section // that holds it; nil for a constant or an external
	kind    symbolKind
	linkage linkage

	used      bool
	isImplied bool  // it has no definition, but has been given value; see implied
	register  uint8 // 1 more than the number of the auxiliary register that it was .set to
	index     int32 // in the object's table, from 1

	origin *origin // where it is defined or, until then, declared
	line   int32
	uses   []reference // kept only for a listing
	layout *structure  // given by .tag
}

type symbolKind uint8

const (
	undefined symbolKind = iota
	label
	loadLabel
	equate
	linked // by .setsym, which outranks the definition
	sectionStart
)

// linkage is a set of the directives that have declared a symbol.
type linkage uint8

const (
	byGlobal linkage = 1 << iota
	byRef
	byDef
)

// localLabels are the labels $0 to $9 and name? of one block.
type localLabels struct {
	labels map[string]*symbol
}

func isLocal(name string) bool {
	return len(name) == 2 && name[0] == '$' && isDigit(name[1]) || name[len(name)-1] == '?'
}

func (a *assembler) newBlock(*statement) { a.at.locals = nil }

// key returns what counts of a name.
func (a *assembler) key(name string) string {
	if a.IgnoreCase {
		name = strings.ToUpper(name)
	}
	// The number that ends a macro's unique label must not be cut off.
	if len(name) > significant && name[len(name)-1] != '$' && !strings.Contains(name, ".") {
		return name[:significant]
	}
	return name
}

// symbol returns the entry for a name, which it makes if need be.
func (a *assembler) symbol(name string) *symbol {
	table, local := a.symbols, isLocal(name)
	if local {
		if a.at.locals == nil {
			a.at.locals = &localLabels{labels: map[string]*symbol{}}
		}
		table = a.at.locals.labels
	}
	key := a.key(name)
	s := table[key]
	if s == nil {
		if len(a.spare) == 0 {
			a.spare = make([]symbol, min(16+len(a.declared), 1024))
		}
		s, a.spare = &a.spare[0], a.spare[1:]
		s.name, table[key] = name, s
		if a.IgnoreCase {
			s.name = strings.ToUpper(name)
		}
		if !local {
			a.declared = append(a.declared, s)
		}
		a.spend(4 * lineCost)
	}
	return s
}

// resolve returns the value of a name in an expression.
func (a *assembler) resolve(name span) (value, *symbol) {
	s := a.symbol(name.text)
	s.used = true
	if a.listing != nil {
		a.noteUse(s)
	}
	if s.kind != undefined {
		if s.value.base != nil && a.followAlias(s) && !a.settled {
			return value{state: pending}, s
		}
		return s.value, s
	}
	if v, found := a.implied(name); found {
		s.value, s.isImplied = v, true
		return v, s
	}
	switch {
	case !a.settled:
		return value{state: pending}, s
	case s.linkage&(byGlobal|byRef) != 0 && !a.dsk:
		return value{base: s}, s
	}
	if v, found := a.fallback(name.text); found {
		s.value, s.isImplied = v, true
		return v, nil
	}
	a.undefinedSymbol(name)
	return value{state: faulty}, nil
}

// followAlias brings up to date a symbol that was .set to one that had only been declared. It
// reports whether that one is still undefined.
func (a *assembler) followAlias(s *symbol) (external bool) {
	for base := s.value.base; base != nil && base.kind != sectionStart && base.kind != loadLabel; base = s.value.base {
		if base.kind == undefined || a.leaving == exitAbort {
			return true
		}
		s.value, s.section = value{s.value.n + base.value.n, base.value.base, base.value.state}, base.section
		a.spend(1)
	}
	return false
}

// implied finds the names that have a value without a definition of their own.
func (a *assembler) implied(name span) (value, bool) {
	if a.outside != nil {
		if n, found := a.outside(name.text); found {
			return value{n: int64(n)}, true
		}
	}
	if a.mmregs {
		if address, found := a.registerOfTarget(name.text); found {
			return value{n: address}, true
		}
	}
	if name.text[0] == '.' {
		return a.dotName(name.text)
	}
	if len(a.structures) > 0 {
		return a.memberValue(name)
	}
	return value{}, false
}

func (a *assembler) isDefined(name string) bool {
	if !isName(name) {
		return false
	}
	if a.symbol(name).kind != undefined {
		return true
	}
	v, found := a.implied(span{text: name})
	return found && v.state == known
}

// define gives a name its value. It returns nil if it cannot.
func (a *assembler) define(name span, kind symbolKind, v value) *symbol {
	if !isName(name.text) && (!a.dsk || name.text == "" || isDigit(name.text[0])) {
		a.badName(name)
		return nil
	}
	s := a.symbol(name.text)
	if s.kind == linked || s.kind == equate && kind == equate && (s.value == v || v.state == faulty) {
		return nil // real sources repeat a .set, and TI's assembler lets them
	}
	if v.base == s {
		a.errorf(name, "%s is defined in terms of itself", name.text)
		return nil
	}
	if s.kind != undefined {
		a.redefined(name, s)
		return nil
	}
	if a.mmregs {
		if address, found := a.registerOfTarget(name.text); found && v != (value{n: address}) {
			a.errorf(name, "%s is already defined by .mmregs, as %Xh", name.text, address)
			return nil
		}
	}
	s.kind, s.value, s.origin, s.line = kind, v, a.at.origin, a.at.line
	if a.dsk {
		a.noteKitName(name.text)
	}
	if v.base != nil {
		s.section = v.base.section
	}
	return s
}

func (a *assembler) defineLabel(name span) { a.defineLabelAt(name, a.current, a.current.size()) }

func (a *assembler) defineLabelAt(name span, in *section, offset int) {
	if name.text == "" {
		return
	}
	if s := a.define(name, label, in.address(offset)); s != nil && a.dsk {
		s.section = in
	}
	in.labelled = offset
	if a.listing != nil {
		a.listAddress(in, offset)
	}
}

func (a *assembler) set(s *statement) {
	if s.label.text == "" {
		a.errorf(s.operation, "%s needs a name, starting in column 1", s.operation.text)
	} else if operands, ok := a.arguments(s, 1, 1); ok {
		a.setSymbol(s.label, operands[0])
	}
}

func (a *assembler) setSymbol(name, expression span) {
	v := a.evaluateNow(expression)
	defined := a.define(name, equate, v)
	if defined == nil {
		return
	}
	if number, isRegister := a.registerNamed(expression.text); isRegister {
		defined.register, a.registerAliases = uint8(number)+1, true
	}
	if a.listing != nil {
		a.listValue(v)
	}
}

func (a *assembler) defineLoadLabel(s *statement) {
	if operands, ok := a.arguments(s, 1, 1); ok {
		if defined := a.define(operands[0], loadLabel, value{n: int64(a.current.size())}); defined != nil {
			defined.value.base, defined.section = defined, a.current
		}
	}
}

func (a *assembler) definedNames() iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, s := range a.declared {
			if (s.kind != undefined || s.linkage&(byGlobal|byRef) != 0) && !yield(s.name) {
				return
			}
		}
	}
}
