package asm

import (
	"math"

	"github.com/c5xsim/c5xsim/toolchain/coff"
)

// debugInfo gathers the symbols that the C compiler's directives, or -g, describe. They begin the
// object's table, so their indexes are final.
type debugInfo struct {
	symbols  []coff.Symbol
	values   []debugValue
	tags     map[string]int
	lastFile int // these indexes count from 1; 0 is none
	declared int // the last .sym of a function
	tag      int
	function *function
	blocks   []int
}

// debugValue is the value of a .sym or .member, which may name a later label.
type debugValue struct {
	at         place
	expression span
	index      int
}

// function is a .func that is still open.
type function struct {
	section   *section
	index     int // of its symbol
	begin     int // of its .bf
	start     int
	firstLine int
}

func debugDirectives() []directive {
	type as = assembler
	const symbol = "name, value [, type, class, size, tag, dimensions]"
	return []directive{
		{".file", `"name"`, 0, (*as).debugFile},
		{".sym", symbol, 0, (*as).debugSymbol},
		{".member", symbol, 0, (*as).debugSymbol},
		{".stag", "name [, size]", 0, debugTag(coff.ClassStructTag, coff.TypeStruct)},
		{".utag", "name [, size]", 0, debugTag(coff.ClassUnionTag, coff.TypeUnion)},
		{".etag", "name [, size]", 0, debugTag(coff.ClassEnumTag, coff.TypeEnum)},
		{".eos", "", 0, (*as).debugEndTag},
		{".func", "", 0, (*as).debugFunction},
		{".endfunc", "", 0, (*as).debugEndFunction},
		{".block", "", 0, (*as).debugBlock},
		{".endblock", "", 0, (*as).debugEndBlock},
		{".line", "number [, address]", 0, (*as).debugLine},
	}
}

func (a *assembler) addDebugSymbol(s coff.Symbol) int {
	s.Name = s.Name[:min(len(s.Name), coff.MaxNameLength)]
	a.debug.symbols = append(a.debug.symbols, s)
	if !a.settled {
		a.spend(4 * lineCost)
	}
	return len(a.debug.symbols) - 1
}

// addMarker adds a .bf, .ef, .bb or .eb.
func (a *assembler) addMarker(name string, class coff.Class, in *section, offset int, line int64) int {
	return a.addDebugSymbol(coff.Symbol{
		Name: name, Value: int32(a.runAddress(in)) + int32(offset), Section: in.number, Class: class, Aux: &coff.Aux{Line: uint16(line)},
	})
}

func (a *assembler) addFileSymbol(name string) {
	d := &a.debug
	index := a.addDebugSymbol(coff.Symbol{Name: name, Section: coff.Debug, Class: coff.ClassFile})
	if d.lastFile > 0 {
		d.symbols[d.lastFile-1].Value = int32(index)
	}
	d.lastFile = index + 1
}

func (a *assembler) debugFile(s *statement) {
	if operands, ok := a.arguments(s, 1, 1); ok {
		name, _ := unquote(operands[0].text)
		a.addFileSymbol(name)
	}
}

func (a *assembler) debugSymbol(s *statement) {
	operands, ok := a.arguments(s, 2, 10)
	if !ok {
		return
	}
	entry := coff.Symbol{
		Name:    operands[0].text,
		Section: coff.Absolute,
		Type:    coff.Type(a.optional(operands[2], 0)),
		Class:   coff.Class(a.optional(operands[3], 0)),
	}
	if entry.Class == coff.ClassFile {
		a.errorf(operands[3], "a file is named with .file")
	}
	aux := coff.Aux{Size: uint32(a.optional(operands[4], 0)), Tag: a.debug.tags[operands[5].text]}
	for i, dimension := range operands[6:] {
		aux.Dimensions[i] = uint16(a.optional(dimension, 0))
	}
	isFunction := entry.Type.Derivation() == coff.Function
	if isFunction || operands[5].text != "" || operands[6].text != "" || entry.Class == coff.ClassBitField {
		entry.Aux = &aux
	}
	if entry.Class == coff.ClassTypedef {
		entry.Section = coff.Debug
	}
	index := a.addDebugSymbol(entry)
	a.debug.values = append(a.debug.values, debugValue{a.at, operands[1], index})
	if isFunction && entry.Class != coff.ClassTypedef {
		a.debug.declared = index + 1
	}
}

func (a *assembler) resolveDebugValues() {
	for _, pending := range a.debug.values {
		a.at = pending.at
		entry := &a.debug.symbols[pending.index]
		v, named := a.evaluate(pending.expression)
		entry.Value = int32(v.n)
		if v.base != nil && v.base.section != nil {
			entry.Section = v.base.section.number
		} else if v.base != nil {
			entry.Section = coff.Undefined
		}
		// An entry for a symbol of the source takes that symbol's place in the table.
		stands := named != nil && named.index == 0 && named.kind != loadLabel && a.key(named.name) == a.key(entry.Name)
		switch {
		case stands && named.linkage != 0 && entry.IsGlobal():
			named.index, entry.Name = int32(pending.index)+1, named.entry().Name
		case entry.IsGlobal() || entry.Section == coff.Undefined:
			entry.Class = coff.ClassStatic // only .global and .def export
			if entry.Section == coff.Undefined {
				entry.Section = coff.Debug
			}
			fallthrough
		case entry.Class == coff.ClassStatic:
			if stands && named.linkage == 0 {
				named.index = int32(pending.index) + 1
			}
		}
	}
}

func debugTag(class coff.Class, base coff.Type) func(*assembler, *statement) {
	return func(a *assembler, s *statement) {
		operands, ok := a.arguments(s, 1, 2)
		if !ok {
			return
		}
		d, aux := &a.debug, &coff.Aux{Size: uint32(a.optional(operands[1], 0))}
		if len(d.symbols) == 0 { // index 0 means no tag, so a file symbol must come first
			a.addFileSymbol(a.at.origin.file)
		}
		if d.tags == nil {
			d.tags = map[string]int{}
		}
		index := a.addDebugSymbol(coff.Symbol{Name: operands[0].text, Section: coff.Debug, Type: base, Class: class, Aux: aux})
		d.tags[operands[0].text], d.tag = index, index+1
	}
}

func (a *assembler) debugEndTag(s *statement) {
	d := &a.debug
	if d.tag == 0 {
		unopened(".stag, .utag or .etag")(a, s)
		return
	}
	tag := d.symbols[d.tag-1].Aux
	tag.End = 1 + a.addDebugSymbol(coff.Symbol{
		Name: ".eos", Value: int32(tag.Size), Section: coff.Absolute, Class: coff.ClassEndOfStruct,
		Aux: &coff.Aux{Tag: d.tag - 1, Size: tag.Size},
	})
	d.tag = 0
}

func (a *assembler) debugFunction(s *statement) {
	d := &a.debug
	if d.declared == 0 {
		a.addAssemblyFunction(a.current, a.current.size())
	}
	d.function = a.beginFunction(a.current, a.current.size(), a.optional(s.operands, 1))
}

func (a *assembler) debugEndFunction(s *statement) {
	operands, _ := a.arguments(s, 0, 3)
	f := a.debug.function
	if f == nil {
		unopened(".func")(a, s)
		return
	}
	a.debug.symbols[f.begin].Aux.FrameSize = uint32(a.optional(operands[2], 0))
	a.endFunction(f, f.section.size(), a.optional(operands[0], 0))
	a.debug.function = nil
}

// addAssemblyFunction declares the nameless function that holds lines of assembly.
func (a *assembler) addAssemblyFunction(in *section, offset int) {
	a.debug.declared = 1 + a.addDebugSymbol(coff.Symbol{
		Name: "$ASM$", Value: int32(a.runAddress(in)) + int32(offset), Section: in.number,
		Type: coff.TypeNull.Derive(coff.Function), Class: coff.ClassStatic, Aux: &coff.Aux{},
	})
}

// beginFunction opens the function that was declared last.
func (a *assembler) beginFunction(in *section, offset int, line int64) *function {
	f := &function{section: in, index: a.debug.declared - 1, start: offset, firstLine: len(in.lines)}
	f.begin = a.addMarker(".bf", coff.ClassFunction, in, offset, line)
	in.lines = append(in.lines, coff.Line{Symbol: f.index})
	a.debug.declared = 0
	return f
}

func (a *assembler) endFunction(f *function, offset int, line int64) {
	end := 1 + a.addMarker(".ef", coff.ClassFunction, f.section, offset, line)
	whole, begin := a.debug.symbols[f.index].Aux, a.debug.symbols[f.begin].Aux
	whole.Size, whole.End = uint32(offset-f.start), end
	begin.Lines, begin.End = uint16(len(f.section.lines)-f.firstLine-1), end
}

func (a *assembler) debugBlock(s *statement) {
	index := a.addMarker(".bb", coff.ClassBlock, a.current, a.current.size(), a.optional(s.operands, 0))
	a.debug.blocks = append(a.debug.blocks, index)
}

func (a *assembler) debugEndBlock(s *statement) {
	d := &a.debug
	if len(d.blocks) == 0 {
		unopened(".block")(a, s)
		return
	}
	end := 1 + a.addMarker(".eb", coff.ClassBlock, a.current, a.current.size(), a.optional(s.operands, 0))
	d.symbols[d.blocks[len(d.blocks)-1]].Aux.End = end
	d.blocks = d.blocks[:len(d.blocks)-1]
}

func (a *assembler) debugLine(s *statement) {
	operands, ok := a.arguments(s, 1, 2)
	if !ok {
		return
	}
	number, _ := a.constantIn(operands[0], "the line number", 0, math.MaxUint16)
	in := a.current
	address := int64(a.runAddress(in)) + int64(in.size())
	if operands[1].text != "" {
		address = a.evaluateNow(operands[1]).n
	}
	if number > 0 && len(in.lines) > 0 { // the format has no place for a line outside any function
		in.lines = append(in.lines, coff.Line{Address: uint32(uint16(address)), Number: uint16(number)})
	}
}

// describeSourceLines is -g: it wraps each stretch of code that comes from one file in a function.
func (a *assembler) describeSourceLines() {
	file := ""
	for _, in := range a.sections {
		var open *function
		var last *record
		finish := func() {
			if open != nil {
				a.endFunction(open, int(last.at.offset+last.words), int64(last.at.outermostCall().line))
			}
			open = nil
		}
		for i := range in.records {
			r := &in.records[i]
			source := r.at.outermostCall()
			if !r.instruction || source.line > math.MaxUint16 {
				finish()
				continue
			}
			if source.origin.file != file {
				finish()
				file = source.origin.file
				a.addFileSymbol(file)
			}
			if open == nil {
				a.addAssemblyFunction(in, int(r.at.offset))
				open = a.beginFunction(in, int(r.at.offset), 1)
			}
			if in.lines[len(in.lines)-1].Number != uint16(source.line) {
				in.lines = append(in.lines, coff.Line{Address: a.runAddress(in) + uint32(r.at.offset), Number: uint16(source.line)})
			}
			last = r
		}
		finish()
	}
}
