package link

import (
	"cmp"
	"fmt"
	"path"

	"github.com/c5xsim/c5xsim/toolchain/coff"
	"github.com/c5xsim/c5xsim/toolchain/link/internal/script"
)

// tableWriter builds the output's symbol table: each object's local symbols behind a file symbol, then the globals.
type tableWriter struct {
	*linker
	table    []coff.Symbol
	lastFile int
	tags     map[string]int // a structure's whole description to its place in table
	stays    map[string]bool
}

func (l *linker) symbolTable() []coff.Symbol {
	w := tableWriter{linker: l, tags: map[string]int{}, stays: map[string]bool{}}
	for _, name := range l.keptGlobal {
		w.stays[name.Text] = true
	}
	count := len(l.symbolOrder) + len(l.objects)
	for _, o := range l.objects {
		for _, s := range o.globals {
			if s == nil {
				count++
			}
		}
	}
	w.table = make([]coff.Symbol, 0, count)
	if len(l.objects) == 0 {
		w.addFile("")
	}
	for _, o := range l.objects {
		w.addLocals(o)
	}
	w.table[w.lastFile].Value = int32(len(w.table))
	for _, s := range l.symbolOrder {
		if s.outputIndex == 0 && (s.defined() || l.relocatable && s.used) {
			w.addGlobal(s)
		}
	}
	for _, o := range l.objects {
		for i, s := range o.globals {
			if s != nil {
				o.outputIndex[i] = s.outputIndex
			}
		}
	}
	return w.table
}

func (w *tableWriter) addFile(name string) {
	if len(w.table) > 0 {
		w.table[w.lastFile].Value = int32(len(w.table))
	}
	w.lastFile = len(w.table)
	w.table = append(w.table, coff.Symbol{Name: name, Section: coff.Debug, Class: coff.ClassFile})
}

func (w *tableWriter) addLocals(o *object) {
	entries := o.file.Symbols
	if len(entries) == 0 || entries[0].Class != coff.ClassFile {
		w.addFile(path.Base(cmp.Or(o.member, o.input.path)))
	}
	first := len(w.table)
	o.outputIndex = make([]int, len(entries))
	next := make([]int, len(entries)+1) // the first symbol written from each entry on
	for i := 0; i < len(entries); i++ {
		entry, s := &entries[i], o.globals[i]
		next[i], o.outputIndex[i] = len(w.table), len(w.table)
		switch {
		case entry.Class == coff.ClassFile:
			w.addFile(entry.Name)
		case s != nil:
			// A function stays in front of the symbols that describe its body.
			if s.object == o && s.index == i && entry.Aux != nil && entry.Type.Derivation() == coff.Function {
				w.addGlobal(s)
			}
		default:
			if earlier, length := w.sameTag(o, i); length > 0 {
				for j := range length {
					next[i+j], o.outputIndex[i+j] = len(w.table), earlier+j
				}
				i += length - 1
				continue
			}
			w.table = append(w.table, o.moved(entry))
		}
	}
	next[len(entries)] = len(w.table)
	for i := first; i < len(w.table); i++ {
		if s := &w.table[i]; s.Aux != nil && s.Aux.Tag|s.Aux.End != 0 {
			s.Aux = o.movedAux(s.Aux, next)
		}
	}
}

func (o *object) moved(entry *coff.Symbol) coff.Symbol {
	s := *entry
	if s.Section > 0 {
		s.Value += o.localShift(entry)
		s.Section = o.pieces[s.Section-1].output.number
	}
	return s
}

// movedAux returns a copy of an auxiliary entry that refers to the output's symbols.
func (o *object) movedAux(aux *coff.Aux, next []int) *coff.Aux {
	moved := *aux
	moved.Tag, moved.End = 0, 0
	if aux.Tag > 0 && aux.Tag < len(o.outputIndex) {
		moved.Tag = o.outputIndex[aux.Tag]
	}
	if aux.End > 0 && aux.End < len(next) {
		moved.End = next[aux.End]
	}
	return &moved
}

// sameTag finds an earlier copy of the structure, union or enumeration that begins at the object's entry start,
// as every C file that includes a header has one. It returns the copy's index and its number of symbols, or zeros.
func (w *tableWriter) sameTag(o *object, start int) (index, length int) {
	entries := o.file.Symbols
	if w.keepDuplicateTags || !entries[start].Class.IsTag() {
		return 0, 0
	}
	var description []byte
	for i := start; i < len(entries); i++ {
		e, aux := &entries[i], coff.Aux{}
		if e.Aux != nil {
			aux = *e.Aux
		}
		if e.Section > 0 || o.globals[i] != nil || e.Class == coff.ClassFile || i > start && e.Class.IsTag() || aux.Tag > start {
			break // it is not only members, or points to a type that is still to come
		}
		tag := -1
		if aux.Tag < start {
			tag = o.outputIndex[aux.Tag] * min(aux.Tag, 1)
		}
		description = fmt.Appendln(description, len(e.Name), e.Name, e.Value, e.Type, e.Class, tag, aux.Size, aux.Dimensions)
		if e.Class != coff.ClassEndOfStruct {
			continue
		}
		if earlier, found := w.tags[string(description)]; found {
			return earlier, i + 1 - start
		}
		w.tags[string(description)] = len(w.table)
		break
	}
	return 0, 0
}

func (w *tableWriter) addGlobal(s *symbol) {
	entry := coff.Symbol{Name: s.name, Class: coff.ClassGlobal}
	if s.object != nil {
		entry = s.object.file.Symbols[s.index]
		if entry.Aux != nil && entry.Type.Derivation() != coff.Function { // addLocals moves that of a function
			entry.Aux = s.object.movedAux(entry.Aux, nil)
		}
	}
	if s.defined() {
		entry.Value, entry.Section = s.final.number, coff.Absolute
	}
	if out := s.final.section; out != nil {
		if out.Kind != script.Output { // the counter after a GROUP or UNION
			out = out.lastSection()
		}
		if out != nil {
			entry.Section = out.number
		}
	}
	if w.hide && s.object != nil && !w.stays[s.name] {
		if entry.IsLoadLabel() {
			entry.Class = coff.ClassLoadLabel
		} else {
			entry.Class = coff.ClassStatic
		}
	}
	s.outputIndex = len(w.table)
	w.table = append(w.table, entry)
}

// lastSection returns the last output section inside a GROUP or UNION, or nil.
func (out *output) lastSection() *output {
	for out.Kind != script.Output {
		if len(out.members) == 0 {
			return nil
		}
		out = out.members[len(out.members)-1]
	}
	return out
}
