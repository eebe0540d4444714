package asm

// declare makes the handler of .global, .def or .ref.
func declare(how linkage) func(*assembler, *statement) {
	return func(a *assembler, s *statement) {
		for _, name := range a.values(s) {
			if !isName(name.text) {
				a.badName(name)
				continue
			}
			if isLocal(name.text) {
				a.errorf(name, "the local label %s cannot be shared with other files", name.text)
				continue
			}
			declared := a.symbol(name.text)
			if how == byDef && declared.linkage&byDef == 0 {
				a.exports = append(a.exports, export{a.at, name, declared})
			}
			declared.linkage |= how
			if a.listing != nil {
				a.noteUse(declared)
			}
		}
	}
}

// export is a name in a .def, which the source must go on to define.
type export struct {
	at     place
	name   span
	symbol *symbol
}

func (a *assembler) checkExports() {
	for _, s := range a.declared {
		if s.kind == undefined && s.isImplied { // its uses needed no linker
			s.used = false
		}
		if s.kind == equate && a.followAlias(s) && s.linkage != 0 {
			a.at = place{origin: s.origin, line: s.line, order: a.at.order}
			a.errorf(span{at: -1}, "%s cannot be exported, since it stands for the external %s", s.name, s.value.base.name)
		}
	}
	for _, e := range a.exports {
		if e.symbol.kind != undefined {
			continue
		}
		a.at = e.at
		if v, found := a.implied(e.name); found && v.state == known {
			e.symbol.kind, e.symbol.value = equate, v
			if v.base != nil {
				e.symbol.section = v.base.section
			}
		} else if e.symbol.linkage == byDef {
			a.errorf(e.name, "%s is exported by .def but never defined%s", e.name.text, a.didYouMean(e.name.text, a.definedNames()))
		}
	}
}
