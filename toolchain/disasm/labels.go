package disasm

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/c5xsim/c5xsim/cpu/isa"
	"github.com/c5xsim/c5xsim/internal/mmregs"
	"github.com/c5xsim/c5xsim/internal/plain"
	"github.com/c5xsim/c5xsim/internal/symtab"
	"github.com/c5xsim/c5xsim/mem"
	"github.com/c5xsim/c5xsim/toolchain/coff"
)

type label struct {
	name   string
	value  int32
	global bool
	load   bool // made by .label
}

type spaceAddress struct {
	space   mem.Space
	address uint16
}

// labels is every name that the source defines or refers to.
type labels struct {
	names     nameSet
	bySymbol  map[int]*label // by index in the file
	equates   []*label       // those that mark no word of code
	byAddress map[spaceAddress]*label
	externals []*label
	globals   []*label
}

// maxName is the most characters of a symbol that TI's assembler tells apart.
const maxName = 32

// nameSet hands out names that differ from each other.
type nameSet struct {
	taken map[string]bool
	next  map[string]int
}

func newNameSet() nameSet { return nameSet{map[string]bool{}, map[string]int{}} }

func (n nameSet) add(name string) string {
	unique, stem := name[:min(len(name), maxName)], name[:min(len(name), maxName-8)]
	for n.taken[unique] {
		n.next[stem]++
		unique = stem + "_" + strconv.Itoa(n.next[stem]+1)
	}
	n.taken[unique] = true
	return unique
}

// spell replaces each character that the assembler would not take in a name.
func spell(name, alsoAllowed string) string {
	spelt := []byte(name)
	for i, c := range spelt {
		if letter := c|0x20 >= 'a' && c|0x20 <= 'z'; !letter && (c < '0' || c > '9') && c != '$' && strings.IndexByte(alsoAllowed, c) < 0 {
			spelt[i] = '_'
		}
	}
	if name == "" || name[0] == '$' || name[0] >= '0' && name[0] <= '9' {
		return "_" + string(spelt)
	}
	return string(spelt)
}

// reserve keeps the names that mean something to the assembler from being labels.
func (n nameSet) reserve() {
	take := func(name string) { n.taken[name], n.taken[strings.ToLower(name)] = true, true }
	for name := range mmregs.All {
		take(name)
	}
	for _, condition := range isa.ConditionNames() {
		take(condition.Name)
	}
}

func (p *Program) newLabel(name string, value int32) *label {
	if p.options.Verbatim {
		return &label{name: plain.Text(name), value: value}
	}
	return &label{name: p.names.add(spell(name, "")), value: value}
}

func (p *Program) addSymbols() {
	p.labels = labels{names: newNameSet(), bySymbol: map[int]*label{}, byAddress: map[spaceAddress]*label{}}
	// An object's globals must keep their names to link, so it gives up the registers' instead.
	if p.linked() {
		p.names.reserve()
	}
	for _, name := range p.options.Names {
		at, _ := p.find(nil, name.Address)
		if name.Space != mem.Program {
			at = place{}
		}
		p.define(p.newLabel(name.Name, int32(name.Address)), at, name.Space)
	}
	for _, globals := range []bool{true, false} {
		for i := range p.file.Symbols {
			if p.file.Symbols[i].IsGlobal() == globals {
				p.addSymbol(i, &p.file.Symbols[i])
			}
		}
	}
}

func (p *Program) addSymbol(index int, symbol *coff.Symbol) {
	undefined := symbol.IsGlobal() && symbol.Section == coff.Undefined
	from := p.file.SectionOf(symbol)
	if !undefined && !symtab.IsName(symbol) || from != nil && p.linked() && symtab.IsBound(symbol, from) {
		return
	}
	if p.linked() && from == nil && !symbol.IsGlobal() && symbol.Class != coff.ClassLabel {
		return // a constant, which no operand can be traced to
	}
	l := p.newLabel(symbol.Name, symbol.Value)
	p.bySymbol[index], l.global, l.load = l, symbol.IsGlobal(), symbol.IsLoadLabel() && !p.linked()
	if undefined {
		p.externals = append(p.externals, l)
		return
	}
	if l.global {
		p.globals = append(p.globals, l)
	}
	switch at, found := p.find(nil, uint16(symbol.Value)); {
	case from != nil && symbol.IsLoadLabel() && p.linked():
		p.define(l, place{}, mem.Space(from.Page))
	case from != nil:
		p.define(l, place{p.sections[symbol.Section-1], int(symbol.Value) - int(from.Run)}, mem.Space(from.RunPage()))
	case found && symbol.Class == coff.ClassLabel: // of an .asect
		p.define(l, at, mem.Program)
	default:
		p.equates = append(p.equates, l)
	}
}

// define puts a label on a word. In a linked file only code has labels in place; the rest
// become equates, so that they keep their values wherever the source is linked.
func (p *Program) define(l *label, at place, space mem.Space) {
	inside := at.section != nil && at.offset >= 0 && at.offset < len(at.Data)
	if at.section != nil && (inside || !p.linked()) {
		at.labels[at.offset] = append(at.labels[at.offset], l)
	}
	if p.linked() && (!inside || space != mem.Program) || at.section == nil {
		p.equates = append(p.equates, l)
		if key := (spaceAddress{space, uint16(l.value)}); p.byAddress[key] == nil {
			p.byAddress[key] = l
		}
	}
}

// labelAt returns the first label of a place, which it makes if there is none.
func (p *Program) labelAt(at place, prefix string) *label {
	for _, l := range at.labels[at.offset] {
		if !l.load {
			return l
		}
	}
	l := p.newLabel(fmt.Sprintf("%s_%04X", prefix, at.address(at.offset)), int32(at.address(at.offset)))
	at.labels[at.offset] = append(at.labels[at.offset], l)
	return l
}

// target gives the value that a relocation's word stands for, and its place if the file has it.
func (p *Program) target(s *section, r *coff.Relocation) (value uint16, at place) {
	switch value = s.Data[r.Address-s.Run]; r.Type {
	case coff.RelocPartLS7, coff.RelocPartMS9:
		value = r.Displacement
	case coff.RelocByte:
		value &= 0xFF
	case coff.Reloc13:
		value = uint16(int16(value<<3) >> 3)
	}
	if at.section = s; r.Symbol != coff.OwnSection {
		number := p.file.Symbols[r.Symbol].Section
		if number <= 0 {
			return value, place{}
		}
		at.section = p.sections[number-1]
	}
	at.offset = int(value - uint16(at.Run))
	return value, at
}

// nameReferences finds an expression for each word that the linker has yet to fill.
func (p *Program) nameReferences() {
	for _, s := range p.sections {
		if len(s.relocations) == 0 {
			continue
		}
		s.references = make(map[int]string, len(s.relocations))
		for i := range s.Relocations {
			r := &s.Relocations[i]
			value, at := p.target(s, r)
			l := p.bySymbol[r.Symbol]
			if l == nil && at.section != nil {
				if at.offset > int(at.Size) || at.offset == int(at.Size) && len(at.Data) == 0 {
					at.offset = 0
				}
				l = p.labelAt(at, strings.TrimLeft(at.name, "."))
			}
			if l != nil && r.Type != coff.RelocNone {
				s.references[int(r.Address-s.Run)] = withOffset(l.name, int(int16(value-uint16(l.value))))
			}
		}
	}
}

func withOffset(name string, offset int) string {
	if offset == 0 {
		return name
	}
	return fmt.Sprintf("%s%+d", name, offset)
}
