package link

import (
	"github.com/c5xsim/c5xsim/toolchain/coff"
)

// The sections that the linker treats specially.
const (
	textSection  = ".text"
	dataSection  = ".data"
	bssSection   = ".bss"
	cinitSection = ".cinit"
	stackSection = ".stack"
	heapSection  = ".sysmem"
)

// defaultRuntimeSize is the size of C's stack and of its heap, in words.
const defaultRuntimeSize = 1024

// bounds are the symbols for the start and the end of the three standard sections.
var bounds = [...]struct{ section, end string }{{textSection, "etext"}, {dataSection, "edata"}, {bssSection, "end"}}

// standardSymbol is the definition of a symbol that the linker makes: a constant, or one end of a section.
type standardSymbol struct {
	section  *output
	end      bool
	load     bool
	constant int32
}

// madeByLinker reports whether an earlier link defined the symbol, in which case this link defines it anew.
func madeByLinker(file *coff.File, s *coff.Symbol) bool {
	if file.Optional == nil {
		return false
	}
	switch s.Name {
	case "cinit", "pinit", "__STACK_SIZE", "__SYSMEM_SIZE", "__MEMORY_SIZE":
		return file.Executable()
	}
	section := file.SectionOf(s)
	for _, b := range bounds {
		atEnd := section != nil && section.Name == b.section && uint32(s.Value) == section.Run+section.Size
		if s.Name == b.section || s.Name == b.end && atEnd {
			first := file.Global(b.section) // a linker defines the two together
			return first != nil && first.Section != coff.Undefined
		}
	}
	return false
}

// defineStandardSymbols adds the linker's own symbols. A program's definition of the same name stands.
func (l *linker) defineStandardSymbols() {
	l.provideSymbols()
	if l.partial() {
		return
	}
	for _, b := range bounds {
		l.defineStandard(b.section, standardSymbol{section: l.outputNamed[b.section]})
		l.defineStandard(b.end, standardSymbol{section: l.outputNamed[b.section], end: true})
	}
	if l.model != noModel {
		table := standardSymbol{constant: -1}
		if cinit := l.prepareCinit(); cinit != nil && l.model == romModel {
			table = standardSymbol{section: cinit, load: true}
		}
		l.defineStandard("cinit", table)
		l.defineStandard("pinit", standardSymbol{constant: -1})
	}
	l.sizeRuntimeSection(stackSection, l.stack, l.model != noModel, "__STACK_SIZE")
	l.sizeRuntimeSection(heapSection, l.heap, false, "__SYSMEM_SIZE", "__MEMORY_SIZE")
}

func (l *linker) defineStandard(name string, definition standardSymbol) {
	if s := l.symbol(name); s.object == nil && !s.assigned {
		s.standard = &definition
	}
}

// prepareCinit returns the section of initial values, which gets a closing zero, or nil if there is none.
func (l *linker) prepareCinit() *output {
	cinit := l.holderOf(cinitSection)
	if cinit == nil {
		return nil
	}
	cinit.terminated = true
	if l.model == ramModel {
		cinit.flags |= coff.SectionCopy
	}
	return cinit
}

// sizeRuntimeSection gives the stack or the heap its size, and defines the symbols that tell it. A program that
// is not in C, and has reserved some words there itself, keeps those unless an option says otherwise.
func (l *linker) sizeRuntimeSection(name string, option optional[int32], alwaysTold bool, symbols ...string) {
	section := l.holderOf(name)
	if section == nil && option.given {
		section = l.outputNamed[name]
	}
	size := int32(defaultRuntimeSize)
	switch {
	case option.given:
		size = option.value
	case l.model == noModel && section != nil && section.inputWords() > 0:
		size = int32(min(section.inputWords(), spaceSize))
	}
	if section != nil {
		section.leastSize = int(size)
	}
	for _, symbol := range symbols {
		if section != nil || option.given || alwaysTold || l.symbols[symbol] != nil {
			l.defineStandard(symbol, standardSymbol{constant: size})
		}
	}
}

// holderOf returns the output section that took the first input section called name, or nil.
func (l *linker) holderOf(name string) *output {
	for _, o := range l.objects {
		for i := range o.pieces {
			if p := &o.pieces[i]; p.section.Name == name && !o.fixed() {
				return p.output
			}
		}
	}
	return nil
}

// provideSymbols puts into effect each PROVIDE whose symbol is wanted and defined nowhere else.
func (l *linker) provideSymbols() {
	for _, a := range l.assignments {
		if s := l.symbols[a.Target.Text]; a.Provide && s != nil && !s.defined() {
			s.assigned, s.assignments = true, []*assignment{a}
		}
	}
}
