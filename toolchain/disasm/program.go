package disasm

import (
	"github.com/c5xsim/c5xsim/internal/symtab"
	"github.com/c5xsim/c5xsim/mem"
	"github.com/c5xsim/c5xsim/toolchain/coff"
)

// Options say how to tell code from data, and add names.
type Options struct {
	// Follow takes as code only what control flow reaches from the vectors, the file's entry
	// point and Entries. Without it all of program memory is code, but for sections that by
	// their name hold data.
	Follow  bool
	Entries []uint16
	Vectors []uint16 // tables of vectors, besides those found at the start of a 2K page
	// All takes every section as code, whatever its name and page.
	All   bool
	Names []Name
	// Verbatim keeps names that the assembler would refuse, for a listing that is only read.
	Verbatim bool
}

// Name is a symbol that the file itself lacks.
type Name struct {
	Name    string
	Space   mem.Space
	Address uint16
}

// Program is a file that has been taken apart.
type Program struct {
	file     *coff.File
	options  Options
	sections []*section // one for each of the file's
	// owners holds, for each program address of a linked file, the section that runs there.
	owners []*section
	labels
	page int // the only data page that the code selects, or unknownPage
}

// section is a COFF section and what has been learnt of it.
type section struct {
	*coff.Section
	name        string // unique, and fit for source
	roles       []role // of each word
	labels      map[int][]*label
	relocations map[int]*coff.Relocation
	// references gives the expression that the linker will put in a word of an object file.
	references map[int]string
}

type role uint8

const (
	data role = iota
	firstWord
	secondWord
)

// overlaid stands in owners for an address that several sections share.
var overlaid = new(section)

// New takes a file apart. It does not change the file.
func New(file *coff.File, options Options) (*Program, error) {
	p := &Program{file: file, options: options}
	p.addSections()
	p.addSymbols()
	if options.Follow {
		if err := p.follow(); err != nil {
			return nil, err
		}
	} else {
		p.sweep()
	}
	p.nameReferences()
	p.page = p.onlyPage()
	return p, nil
}

// linked reports whether addresses are final. If they are not, source needs no .asect, and
// its operands come from relocations alone.
func (p *Program) linked() bool { return p.file.Optional != nil }

func (p *Program) addSections() {
	if p.linked() {
		p.owners = make([]*section, 1<<16)
	}
	names := newNameSet()
	for _, from := range p.file.Sections {
		s := &section{Section: from, name: names.add(spell(from.Name, ".")), roles: make([]role, len(from.Data)), labels: map[int][]*label{}}
		p.sections = append(p.sections, s)
		if !p.linked() {
			s.relocations = make(map[int]*coff.Relocation, len(from.Relocations))
			for i := range from.Relocations {
				s.relocations[int(from.Relocations[i].Address-from.Run)] = &from.Relocations[i]
			}
		} else if s.RunPage() == 0 {
			for offset := range s.Data {
				if owner := &p.owners[s.address(offset)]; *owner == nil {
					*owner = s
				} else {
					*owner = overlaid
				}
			}
		}
	}
}

func (s *section) address(offset int) uint16 { return uint16(int(s.Run) + offset) }

// offsetOf finds a run address among the section's words.
func (s *section) offsetOf(address uint16) (offset int, ok bool) {
	offset = int(address - uint16(s.Run))
	return offset, offset < len(s.Data)
}

// decode returns the instruction at an offset, unless the word is none or the section ends
// in the middle of it.
func (s *section) decode(offset int) (Instruction, bool) {
	if offset >= len(s.Data) {
		return Instruction{}, false
	}
	in := Decode(s.Data[offset], s.Data[min(offset+1, len(s.Data)-1)])
	return in, in.Form != nil && offset+in.Len() <= len(s.Data)
}

func (s *section) markCode(offset int, in Instruction) {
	if s.roles[offset] = firstWord; in.Len() == 2 {
		s.roles[offset+1] = secondWord
	}
}

// place is a word of a section.
type place struct {
	*section
	offset int
}

// find gives the place of a program address, as code in a section means it: its own words
// come before those of another overlay.
func (p *Program) find(from *section, address uint16) (place, bool) {
	if from != nil && from.RunPage() == 0 {
		if offset, ok := from.offsetOf(address); ok {
			return place{from, offset}, true
		}
	}
	if !p.linked() || p.owners[address] == nil || p.owners[address] == overlaid {
		return place{}, false
	}
	offset, _ := p.owners[address].offsetOf(address)
	return place{p.owners[address], offset}, true
}

// sweep decodes each section of code from its start.
func (p *Program) sweep() {
	for _, s := range p.sections {
		if !p.options.All && (s.RunPage() != 0 || s.Name == ".data" || symtab.IsCompilerTable(s.Section)) {
			continue
		}
		for offset := 0; offset < len(s.Data); offset++ {
			// A label on the second word more likely starts code after a table than patches an operand.
			if in, ok := s.decode(offset); ok && (in.Len() == 1 || len(s.labels[offset+1]) == 0) && !s.holdsAddress(offset) {
				s.markCode(offset, in)
				offset += in.Len() - 1
			}
		}
	}
}

// holdsAddress reports whether the linker fills the whole word, which no first word allows.
func (s *section) holdsAddress(offset int) bool {
	r := s.relocations[offset]
	return r != nil && r.Type == coff.RelocWord
}
