package disasm

import (
	"iter"

	"github.com/c5xsim/c5xsim/cpu/isa"
	"github.com/c5xsim/c5xsim/internal/mmregs"
	"github.com/c5xsim/c5xsim/mem"
	"github.com/c5xsim/c5xsim/toolchain/coff"
)

// Line is one statement: an instruction, or words of data.
type Line struct {
	Address uint16 // the run address
	Words   []uint16
	Labels  []string
	Text    []byte // valid until the next line
	Code    bool

	offset int
	note   string // for a comment
}

const (
	wordsPerLine = 8
	unknownPage  = -1
)

// Lines yields the statements of the file's section with this index.
func (p *Program) Lines(index int) iter.Seq[*Line] {
	return func(yield func(*Line) bool) {
		s := p.sections[index]
		l := lister{Program: p, section: s, page: p.page}
		l.names = Names{Address: l.address, Direct: l.direct, Constant: l.constant}
		for offset := 0; offset < len(s.Data); offset += len(l.Words) {
			l.Line = Line{Address: s.address(offset), Labels: l.Labels[:0], Text: l.Text[:0], offset: offset}
			for _, label := range s.labels[offset] {
				l.Labels, l.page = append(l.Labels, label.name), p.page
			}
			if in, _ := s.decode(offset); s.roles[offset] == firstWord {
				l.instruction(in)
			} else {
				l.data()
			}
			if !yield(&l.Line) {
				return
			}
		}
	}
}

// HasCode reports whether the file's section with this index holds any instruction.
func (p *Program) HasCode(index int) bool {
	for _, role := range p.sections[index].roles {
		if role != data {
			return true
		}
	}
	return false
}

// lister spells the lines of one section.
type lister struct {
	*Program
	Line
	section *section
	names   Names
	in      Instruction
	page    int // what DP holds, as far as straight-line code shows
}

func (l *lister) instruction(in Instruction) {
	s := l.section
	l.in, l.Words, l.Code = in, s.Data[l.offset:][:in.Len()], true
	names, exact := l.names, in.Exact()
	if reference := s.references[l.offset]; reference != "" {
		_, direct := in.Direct()
		switch kind := s.relocations[l.offset].Type; {
		case direct && kind == coff.RelocPartLS7:
		case in.shortMnemonic() != "" && kind != coff.RelocPartLS7 && in.isOp(isa.LDPShort) == (kind == coff.RelocPartMS9):
			names.short = reference
		default:
			exact = false
		}
	}
	if exact || l.options.Verbatim {
		l.Text = in.Append(l.Text, names)
	} else {
		l.note = in.Text(names)
		l.appendWords()
	}
	switch {
	case in.isOp(isa.LDPShort):
		l.page = in.Form.Operands[0].Value(in.First)
	case in.isOp(isa.LDP, isa.LST0):
		l.page = unknownPage
	case in.Is(isa.Calls) || in.leaves():
		l.page = l.Program.page
	}
}

// onlyPage returns the data page if the program's code selects just one, which then holds
// wherever control comes from.
func (p *Program) onlyPage() int {
	page := unknownPage
	for _, s := range p.sections {
		for offset, role := range s.roles {
			if role != firstWord {
				continue
			}
			switch in, _ := s.decode(offset); in.Form.Op {
			case isa.LDP:
				return unknownPage
			case isa.LDPShort:
				selected := in.Form.Operands[0].Value(in.First)
				if page != unknownPage && page != selected {
					return unknownPage
				}
				page = selected
			}
		}
	}
	return page
}

func (l *lister) data() {
	s, end := l.section, l.offset+1
	for end < min(len(s.Data), l.offset+wordsPerLine) && s.roles[end] == data && len(s.labels[end]) == 0 {
		end++
	}
	l.Words = s.Data[l.offset:end]
	l.appendWords()
}

func (l *lister) appendWords() {
	l.Text = append(l.Text, ".word   "...)
	for i, word := range l.Words {
		if i > 0 {
			l.Text = append(l.Text, ',')
		}
		l.Text = appendNamed(l.Text, l.wholeWord(l.offset+i), word)
	}
}

// wholeWord gives the expression with which the linker fills all of a word, or "".
func (l *lister) wholeWord(offset int) string {
	if !l.section.holdsAddress(offset) {
		return ""
	}
	return l.section.references[offset]
}

func (l *lister) address(space mem.Space, address uint16) string {
	if !l.linked() {
		return l.wholeWord(l.offset + 1)
	}
	if l.in.isOp(isa.RPTB) {
		if name := l.nameAt(space, address+1); name != "" {
			return name + "-1"
		}
	}
	return l.nameAt(space, address)
}

func (l *lister) nameAt(space mem.Space, address uint16) string {
	if at, ok := l.find(l.section, address); ok && space == mem.Program && len(at.labels[at.offset]) > 0 {
		return at.labels[at.offset][0].name
	}
	if label := l.byAddress[spaceAddress{space, address}]; label != nil {
		return label.name
	}
	if space == mem.Data {
		return mmregs.Name(address)
	}
	return ""
}

func (l *lister) direct(offset uint16, pageZero bool) string {
	switch {
	case !l.linked():
		if r := l.section.relocations[l.offset]; r != nil && r.Type == coff.RelocPartLS7 {
			return l.section.references[l.offset]
		}
		return ""
	case pageZero:
		return l.nameAt(mem.Data, offset)
	case l.page != unknownPage:
		return l.nameAt(mem.Data, uint16(l.page)<<7|offset)
	}
	return ""
}

// constant names an immediate only where it is surely an address: in an object file, or on
// its way to a branch through the accumulator.
func (l *lister) constant(value uint16) string {
	if !l.linked() {
		return l.wholeWord(l.offset + 1)
	}
	if next, _ := l.section.decode(l.offset + 2); next.isOp(isa.BACC, isa.BACCD, isa.CALA, isa.CALAD) && l.in.First == l.in.Form.Bits && value > 0xFF {
		return l.nameAt(mem.Program, value)
	}
	return ""
}
