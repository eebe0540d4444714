package link

import (
	"fmt"
	"slices"
	"sort"

	"github.com/c5xsim/c5xsim/toolchain/coff"
	"github.com/c5xsim/c5xsim/toolchain/diag"
)

// place names a word of an input section: by its source line if that is known, and always as section+offset.
func (p *piece) place(offset uint32) (diag.Pos, string) {
	pos := diag.Pos{File: p.object.name()}
	statements := p.section.Statements
	i := sort.Search(len(statements), func(i int) bool { return statements[i].Offset+statements[i].Words > offset })
	if i < len(statements) && statements[i].Offset <= offset {
		pos = diag.Pos{File: statements[i].Source.File, Line: statements[i].Source.Line}
	}
	return pos, fmt.Sprintf("%s+0x%x", p.section.Name, offset)
}

// definition names the place where an entry of the object's symbol table is defined.
func (o *object) definition(index int) (diag.Pos, string) {
	entry := &o.file.Symbols[index]
	if entry.Section <= 0 {
		return diag.Pos{File: o.name()}, fmt.Sprintf("as the constant 0x%x", uint32(entry.Value))
	}
	p := &o.pieces[entry.Section-1]
	pos, where := p.place(uint32(entry.Value) - p.section.Run)
	return pos, "at " + where
}

func (l *linker) reportDuplicate(s *symbol, o *object, index int) {
	firstPos, first := s.object.definition(s.index)
	pos, where := o.definition(index)
	l.report(diag.Errorf(pos, "symbol %s is defined twice: here %s, and in %s", s.name, where, s.object.name()),
		diag.Notef(firstPos, "first defined %s", first))
}

// reportUndefined names every use of each symbol that nothing defines.
func (l *linker) reportUndefined() {
	if l.partial() || !slices.ContainsFunc(l.symbolOrder, func(s *symbol) bool { return s.used && !s.defined() }) {
		return
	}
	uses := l.undefinedUses()
	const maxHints = 20 // each is a search of every symbol
	for _, s := range l.symbolOrder {
		places := uses[s]
		if len(places) == 0 {
			continue
		}
		d := diag.Errorf(places[0].Pos, "undefined symbol %s, %s", s.name, places[0].Message)
		if l.errors < maxHints {
			d.Message += l.hint(s.name)
		}
		l.report(d, places[1:]...)
	}
	for _, name := range l.wanted {
		if s := l.symbols[name.Text]; !s.defined() && len(uses[s]) == 0 {
			l.report(name.Pos.Errorf("undefined symbol %s, which -u asks for%s", s.name, l.hint(s.name)))
		}
	}
}

func (l *linker) undefinedUses() map[*symbol][]diag.Diagnostic {
	uses := map[*symbol][]diag.Diagnostic{}
	for _, o := range l.objects {
		for i := range o.pieces {
			p := &o.pieces[i]
			for _, r := range p.section.Relocations {
				if r.Symbol == coff.OwnSection {
					continue
				}
				if s := o.globals[r.Symbol]; s != nil && !s.defined() {
					pos, where := p.place(r.Address - p.section.Run)
					uses[s] = append(uses[s], diag.Notef(pos, "used at %s", where))
				}
			}
		}
	}
	return uses
}

// hint ends the message about an undefined symbol with the likeliest cause, if there is one.
func (l *linker) hint(name string) string {
	if offers := l.offers[name]; len(offers) > 0 && !offers[0].library.taken[offers[0].member] {
		return fmt.Sprintf("; %s defines it but comes too early: name it last, or add -x", offers[0].library.input.path)
	}
	if l.model == noModel && (name == "cinit" || name == "pinit") {
		return "; a C program is linked with -c or -cr"
	}
	for _, o := range l.objects {
		for i := range o.file.Symbols {
			if s := &o.file.Symbols[i]; s.Name == name && s.Section > 0 && !s.IsGlobal() {
				return fmt.Sprintf("; %s defines it but does not export it with .def or .global", o.name())
			}
		}
	}
	return diag.DidYouMean(name, func(yield func(string) bool) {
		for _, s := range l.symbolOrder {
			if s.defined() && !yield(s.name) {
				return
			}
		}
	})
}
