package link

import (
	"cmp"
	"math"
	"slices"

	"github.com/c5xsim/c5xsim/toolchain/coff"
	"github.com/c5xsim/c5xsim/toolchain/diag"
	"github.com/c5xsim/c5xsim/toolchain/link/internal/script"
)

// release is the release of TI's linker that the optional header claims, for tools that ask.
const release = 700

// makeFile turns the allocated sections and the symbols into the linked file.
func (l *linker) makeFile() {
	if len(l.outputs) > coff.MaxSections {
		l.report(diag.Errorf(diag.Pos{}, "%d output sections are more than the limit of %d", len(l.outputs), coff.MaxSections))
		return
	}
	if l.strip && l.relocatable {
		l.report(diag.Warningf(diag.Pos{}, "-s is ignored: the relocations that -r keeps need the symbols"))
		l.strip = false
	}
	l.file = &coff.File{Flags: l.fileFlags(), Optional: l.optionalHeader()}
	for i, out := range l.outputs {
		out.number = coff.SectionNumber(i + 1)
	}
	if !l.strip {
		l.file.Symbols = l.symbolTable()
	}
	words := 0
	for _, out := range l.outputs {
		if out.hasContents() {
			words += out.size
		}
		if words > coff.MaxFileSize/2 {
			l.report(out.errorAbout("%s takes the output past the limit of %d MiB", out.title(), coff.MaxFileSize>>20))
			return
		}
	}
	for _, out := range l.outputs {
		l.file.Sections = append(l.file.Sections, l.makeSection(out))
	}
	l.file.Version = l.chooseVersion()
}

func (l *linker) fileFlags() coff.FileFlags {
	flags := coff.FlagLittleEndian
	for _, o := range l.objects {
		flags |= o.file.Flags & (coff.FlagC5x | coff.FlagC2xx)
	}
	if flags&coff.FlagC5x != 0 { // it runs C2xx code too
		flags &^= coff.FlagC2xx
	}
	for flag, set := range map[coff.FileFlags]bool{
		coff.FlagExecutable:    !l.partial(),
		coff.FlagNoRelocations: !l.relocatable,
		coff.FlagNoLines:       l.strip,
		coff.FlagMergedSymbols: !l.keepDuplicateTags,
	} {
		if set {
			flags |= flag
		}
	}
	return flags
}

// chooseVersion prefers COFF1, which TI's linker writes and all the tools of its time read, unless it would
// lose something.
func (l *linker) chooseVersion() coff.Version {
	if l.version.given {
		return l.version.value
	}
	if slices.ContainsFunc(l.file.Sections, func(s *coff.Section) bool {
		return len(s.Name) > shortName || max(len(s.Relocations), len(s.Lines)) > math.MaxUint16
	}) {
		return coff.COFF2
	}
	return coff.COFF1
}

func (l *linker) optionalHeader() *coff.OptionalHeader {
	text, data, bss := l.outputNamed[textSection], l.outputNamed[dataSection], l.outputNamed[bssSection]
	h := &coff.OptionalHeader{
		Release:  release,
		TextSize: uint32(text.size), DataSize: uint32(data.size), BSSSize: uint32(bss.size),
		TextStart: uint32(text.run.word), DataStart: uint32(data.run.word),
	}
	entry := l.entrySymbol()
	switch {
	case entry != nil:
		h.Entry = uint32(uint16(entry.final.number))
	case l.partial():
	case l.entry.Text != "":
		l.report(l.entry.Pos.Warningf("the entry point is 0: there is no global symbol %s%s", l.entry.Text, l.hint(l.entry.Text)))
	default:
		if i := slices.IndexFunc(l.objects, (*object).fixed); i >= 0 && l.objects[i].file.Optional != nil {
			h.Entry = l.objects[i].file.Optional.Entry
		}
	}
	if l.model != noModel && l.entry.Text == "" && !l.partial() && !l.symbols[cEntry].defined() {
		l.report(diag.Warningf(diag.Pos{}, "nothing defines %s, which starts a C program; is the run-time library missing?", cEntry))
	}
	return h
}

// entrySymbol returns the symbol at which the program starts, or nil.
func (l *linker) entrySymbol() *symbol {
	names := []string{cEntry, "_main"}
	if l.entry.Text != "" {
		names = []string{l.entry.Text}
	}
	for _, name := range names {
		if s := l.symbols[name]; s != nil && s.defined() {
			return s
		}
	}
	return nil
}

func (l *linker) makeSection(out *output) *coff.Section {
	s := &coff.Section{
		Name: out.Name.Text, Size: uint32(out.size), Flags: l.sectionFlags(out),
		Run: uint32(out.run.word), Load: uint32(out.load.word), Page: uint16(out.load.page),
	}
	s.SetRunPage(uint16(out.run.page))
	if !out.hasContents() {
		return s
	}
	s.Data = make([]uint16, out.size)
	for h := range out.holes {
		for i := range h.size {
			s.Data[h.offset+i] = h.fill
		}
	}
	for _, p := range out.pieces {
		words := s.Data[p.offset:]
		copy(words, p.section.Data)
		for _, r := range p.section.Relocations {
			if r = l.relocate(p, words, r); l.relocatable {
				if r.Symbol != coff.OwnSection {
					r.Symbol = p.object.outputIndex[r.Symbol]
				}
				s.Relocations = append(s.Relocations, r)
			}
		}
		if !l.strip {
			s.Lines = p.appendLines(s.Lines)
		}
		s.Statements = l.appendStatements(s.Statements, p)
	}
	return s
}

// hole is a part of an initialized section for which no object has words.
type hole struct {
	offset, size int
	fill         uint16
	piece        *piece // the uninitialized piece that lies there, if any
}

func (out *output) holes(yield func(hole) bool) {
	end := 0
	for _, p := range out.pieces {
		if p.offset > end && !yield(hole{end, p.offset - end, out.fill, nil}) {
			return
		}
		end = max(end, p.offset+p.size())
		fill := cmp.Or(p.fill, given(out.fill))
		if len(p.section.Data) == 0 && p.size() > 0 && !yield(hole{p.offset, p.size(), fill.value, p}) {
			return
		}
	}
	if out.terminated && !yield(hole{end, 1, 0, nil}) {
		return
	}
	if out.terminated {
		end++
	}
	if out.size > end {
		yield(hole{end, out.size - end, out.fill, nil})
	}
}

func (l *linker) sectionFlags(out *output) coff.SectionFlags {
	var kinds coff.SectionFlags
	for _, p := range out.pieces {
		if p.size() > 0 || out.size == 0 {
			kinds |= p.section.Flags & (coff.SectionText | coff.SectionData | coff.SectionBSS)
		}
	}
	switch {
	case out.size > 0 && !out.initialized:
		kinds = coff.SectionBSS
	case kinds&coff.SectionText != 0:
		kinds = coff.SectionText
	case out.initialized || kinds&coff.SectionData != 0:
		kinds = coff.SectionData
	}
	need := l.shapeOf(out, &script.Allocation{Align: out.Run.Align})
	if need.block > 0 {
		kinds |= coff.SectionBlocked
	}
	return (kinds | out.flags).WithAlignment(uint32(need.align))
}

func (p *piece) appendLines(lines []coff.Line) []coff.Line {
	for _, line := range p.section.Lines {
		if line.Number == 0 {
			line.Symbol = p.object.outputIndex[line.Symbol]
		} else {
			line.Address += uint32(p.runShift())
		}
		lines = append(lines, line)
	}
	return lines
}

func (l *linker) appendStatements(statements []coff.Statement, p *piece) []coff.Statement {
	first := len(statements)
	statements = append(statements, p.section.Statements...)
	for i := first; i < len(statements); i++ {
		st := &statements[i]
		st.Offset += uint32(p.offset)
		if d := &st.Direct; d.Relocatable {
			d.Address += uint16(p.shift(int(d.Target)))
			if d.Relocatable = l.relocatable; d.Relocatable && d.Target != coff.OwnSection {
				d.Target = int32(p.object.outputIndex[d.Target])
			}
		}
	}
	return statements
}
