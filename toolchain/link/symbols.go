package link

import (
	"github.com/c5xsim/c5xsim/toolchain/coff"
	"github.com/c5xsim/c5xsim/toolchain/link/internal/script"
)

// resolution is the objects that take part, and the global symbols that tie them together.
type resolution struct {
	objects     []*object
	symbols     map[string]*symbol
	symbolOrder []*symbol // as first met
	offers      map[string][]offer
}

// object is a file or a library's member that is being linked.
type object struct {
	input   *input
	member  string
	file    *coff.File
	number  int       // its place in link order
	pieces  []piece   // one for each section
	globals []*symbol // for each entry of its symbol table; nil for a local one

	outputIndex []int // where each entry is in the output's symbol table
}

func (o *object) name() string {
	if o.member == "" {
		return o.input.path
	}
	return o.input.path + "(" + o.member + ")"
}

// fixed reports whether the object was linked already and has lost its relocations, so that it cannot move.
func (o *object) fixed() bool {
	return o.file.Executable() && o.file.Flags&coff.FlagNoRelocations != 0
}

// symbol is a global symbol. Assignments take precedence over an object's definition.
type symbol struct {
	name   string
	object *object // that defines it, or nil
	index  int     // in that object's symbol table

	assignments []*assignment // in order
	assigned    bool          // a command file defines it
	used        bool          // an object or an expression refers to it
	standard    *standardSymbol

	final       value
	outputIndex int // 0 until it is in the output's symbol table, which begins with a file symbol
}

func (s *symbol) defined() bool {
	return s.object != nil || s.assigned || s.standard != nil || len(s.assignments) > 0
}

// symbol returns the symbol called name. A new one is asked of the libraries met so far.
func (l *linker) symbol(name string) *symbol {
	s := l.symbols[name]
	if s == nil {
		s = &symbol{name: name}
		l.symbols[name] = s
		l.symbolOrder = append(l.symbolOrder, s)
		for _, offer := range l.offers[name] {
			offer.request(s)
		}
	}
	return s
}

const cEntry = "_c_int0"

func (l *linker) resolveSymbols() {
	l.symbols, l.offers = make(map[string]*symbol, l.estimateGlobals()), map[string][]offer{}
	l.enterCommandSymbols()
	var libraries []*library
	for i, in := range l.inputs {
		switch {
		case in.library != nil:
			libraries = append(libraries, in.library)
			l.search(in.library)
		case in.position == i:
			l.addObject(&object{input: in, file: in.file})
		}
	}
	// In memory the files are a set, with no order for the user to get right.
	for again := l.rereadLibraries || l.inMemory; again; {
		again = false
		for _, lib := range libraries {
			again = l.search(lib) || again
		}
	}
}

func (l *linker) estimateGlobals() (count int) {
	for _, in := range l.inputAt {
		if in.file == nil {
			continue
		}
		for i := range in.file.Symbols {
			if s := &in.file.Symbols[i]; s.IsGlobal() && s.Section != coff.Undefined {
				count++
			}
		}
	}
	return count
}

// enterCommandSymbols enters what options and assignments want or define, before any library is searched.
func (l *linker) enterCommandSymbols() {
	for _, name := range l.wanted {
		l.symbol(name.Text).used = true
	}
	if l.entry.Text != "" {
		l.symbol(l.entry.Text)
	} else if l.model != noModel {
		l.symbol(cEntry)
	}
	for _, file := range l.scripts {
		for command := range script.Walk(file.Commands) {
			a, isAssignment := command.(*script.Assignment)
			if !isAssignment {
				continue
			}
			for _, use := range a.Uses {
				l.symbol(use).used = true
			}
			if a.Target.Text != script.Counter && !a.Compound && !a.Provide {
				l.symbol(a.Target.Text).assigned = true
			}
		}
	}
}

func (l *linker) addObject(o *object) {
	o.number = len(l.objects)
	l.objects, o.input.objects = append(l.objects, o), append(o.input.objects, o)
	o.pieces = make([]piece, len(o.file.Sections))
	for i, section := range o.file.Sections {
		o.pieces[i] = piece{object: o, section: section, number: i}
	}
	o.globals = make([]*symbol, len(o.file.Symbols))
	for i := range o.file.Symbols {
		entry := &o.file.Symbols[i]
		if !entry.IsGlobal() || entry.Section == coff.Debug {
			continue
		}
		s := l.symbol(entry.Name)
		o.globals[i] = s
		switch {
		case entry.Section == coff.Undefined:
			s.used = true
		case madeByLinker(o.file, entry):
			s.used = s.used || !o.fixed()
		case s.object != nil:
			l.reportDuplicate(s, o, i)
		default:
			s.object, s.index = o, i
		}
	}
}
