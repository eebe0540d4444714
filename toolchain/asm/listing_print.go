package asm

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/c5xsim/c5xsim/internal/plain"
	"github.com/c5xsim/c5xsim/toolchain/coff"
	"github.com/c5xsim/c5xsim/toolchain/diag"
)

// Columns of a listed line, counted from 0.
const (
	numberEnd    = 8
	addressStart = 9
	wordStart    = 14
	sourceStart  = 21

	headingLines = 3
)

// pager lays lines out on pages.
type pager struct {
	out    []byte
	start  int // of the line being written
	source string
	format *format
	page   int
	left   int // lines that the page still has room for
}

func (p *pager) beginLine() {
	if p.left <= 0 {
		if p.page++; p.page > 1 {
			p.out = append(p.out, '\f')
		}
		p.out = fmt.Appendf(p.out, "TMS320C5x assembler   %s\n%-*s PAGE %4d\n\n",
			plain.Text(p.source), p.format.width-10, plain.Text(p.format.title), p.page)
		p.left = max(p.format.length-headingLines, 1)
	}
	p.left--
	p.start = len(p.out)
}

func (p *pager) padTo(column int) {
	for len(p.out)-p.start < column {
		p.out = append(p.out, ' ')
	}
}

func (p *pager) endLine() {
	for len(p.out) > p.start && p.out[len(p.out)-1] == ' ' {
		p.out = p.out[:len(p.out)-1]
	}
	p.out = append(p.out, '\n')
}

func (p *pager) printf(format string, args ...any) {
	p.beginLine()
	p.out = fmt.Appendf(p.out, format, args...)
	p.endLine()
}

func (p *pager) hex(column int, word uint16) {
	const digits = "0123456789abcdef"
	p.padTo(column)
	p.out = append(p.out, digits[word>>12], digits[word>>8&15], digits[word>>4&15], digits[word&15])
}

// text ends the line with source text, in the source's own encoding but without control characters.
func (p *pager) text(text string) {
	p.padTo(sourceStart)
	start := len(p.out)
	for i := range len(text) {
		if c := text[i]; c == '\t' {
			p.padTo(len(p.out) - p.start + p.format.tab - (len(p.out)-start)%p.format.tab)
		} else if c >= ' ' && c != 0x7F {
			p.out = append(p.out, c)
		}
	}
	p.endLine()
}

// word prints one of a section's words with its address and the mark of its relocation.
func (p *pager) word(in *section, offset int32) {
	p.hex(addressStart, uint16(in.address(int(offset)).n))
	p.hex(wordStart, in.words[offset])
	i, found := slices.BinarySearchFunc(in.relocations, offset, func(r relocation, offset int32) int { return int(r.offset) - int(offset) })
	if found {
		p.out = append(p.out, mark(in.relocations[i].target.section))
	}
}

// mark tells what kind of section an address is in; nil stands for another file.
func mark(in *section) byte {
	switch {
	case in == nil:
		return '!'
	case in.flags&coff.SectionText != 0:
		return '\''
	case in.flags&coff.SectionBSS != 0:
		return '-'
	case in.start.name == ".data":
		return '"'
	}
	return '+'
}

func (p *pager) entry(e *entry) {
	if p.format = e.format; e.newPage {
		p.left = 0
		return
	}
	p.beginLine()
	if e.depth > 0 {
		p.out = strconv.AppendInt(p.out, int64(e.depth), 10)
	} else {
		if e.file > 0 {
			p.out = append(p.out, ' ', 'A'+e.file-1)
		}
		number := strconv.Itoa(int(e.line))
		p.padTo(numberEnd - len(number))
		p.out = append(p.out, number...)
	}
	switch {
	case e.hasValue:
		p.hex(wordStart, uint16(e.value))
	case e.words > 0:
		p.word(e.section, e.offset)
	case e.section != nil:
		p.hex(addressStart, uint16(e.section.address(int(e.offset)).n))
	}
	p.text(e.text)
	if e.substituted != "" {
		p.beginLine()
		p.out = append(p.out, '#')
		p.text(e.substituted)
	}
	for i := int32(1); i < e.words; i++ {
		p.beginLine()
		p.word(e.section, e.offset+i)
		p.endLine()
	}
}

// renderListing prints the listing. The findings and relocations must be in order.
func (a *assembler) renderListing(source string) []byte {
	p := &pager{source: source, format: a.listing.format}
	findings := a.findings
	printFindings := func(before int32) {
		for ; len(findings) > 0 && findings[0].order < before; findings = findings[1:] {
			f := &findings[0]
			p.printf("***** %s: %s: %s", plain.Text(f.Pos.String()), f.Severity, plain.Text(f.Message))
		}
	}
	for i := range a.listing.entries {
		e := &a.listing.entries[i]
		printFindings(e.order)
		p.entry(e)
	}
	if len(findings) > 0 {
		printFindings(findings[len(findings)-1].order + 1)
	}
	p.printf("")
	p.printf(" %s, %s", plural(a.errors, "error"), plural(a.diagnostics().Count(diag.Warning), "warning"))
	if a.CrossReference {
		p.left = 0
		a.printCrossReference(p)
	}
	return p.out
}

func (r reference) String() string {
	if r.file == 0 {
		return strconv.Itoa(int(r.line))
	}
	return string(rune('A'+r.file-1)) + strconv.Itoa(int(r.line))
}

func (a *assembler) printCrossReference(p *pager) {
	const usesStart, useWidth = 48, 7
	p.printf("%-32s %-7s %7s%*s", "LABEL", "VALUE", "DEFN", useWidth, "REF")
	p.printf("")
	symbols := slices.SortedFunc(slices.Values(a.declared), func(x, y *symbol) int { return strings.Compare(x.name, y.name) })
	for _, s := range symbols {
		if s.kind == undefined && len(s.uses) == 0 {
			continue
		}
		p.beginLine()
		p.out = fmt.Appendf(p.out, "%-32s %-7s %7s", plain.Text(s.name), listedValue(s), a.listedDefinition(s))
		slices.SortFunc(s.uses, func(x, y reference) int { return cmp.Or(cmp.Compare(x.file, y.file), cmp.Compare(x.line, y.line)) })
		for _, use := range slices.Compact(s.uses) {
			if len(p.out)-p.start+useWidth > p.format.width {
				p.endLine()
				p.beginLine()
				p.padTo(usesStart)
			}
			p.out = fmt.Appendf(p.out, "%*s", useWidth, use)
		}
		p.endLine()
	}
}

func listedValue(s *symbol) string {
	switch hasValue := s.kind != undefined || s.isImplied; {
	case !hasValue && s.linkage != 0:
		return "REF"
	case !hasValue:
		return "UNDF"
	case s.value.base != nil:
		return fmt.Sprintf("%04x%c", uint16(s.value.n), mark(s.value.base.section))
	}
	return fmt.Sprintf("%04x", uint16(s.value.n))
}

func (a *assembler) listedDefinition(s *symbol) string {
	if s.kind == undefined || s.line == 0 {
		return ""
	}
	at := &place{origin: s.origin, line: s.line}
	return reference{a.listing.letter(at), at.outermostCall().line}.String()
}
