package disasm

import (
	"bufio"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/c5xsim/c5xsim/toolchain/coff"
)

const (
	indent        = "        "
	commentColumn = 40
	// shortestLoop is the fewest equal words of data that are written as a .loop.
	shortestLoop = 64
)

type sourceWriter struct {
	*Program
	*bufio.Writer
	text []byte
}

// WriteSource writes source that assembles to the same words. That of a linked file does so
// before it is linked, since its labels are absolute; that of an object keeps its relocations.
func (p *Program) WriteSource(out io.Writer) error {
	w := sourceWriter{Program: p, Writer: bufio.NewWriterSize(out, 64<<10)}
	if p.linked() {
		w.directive("", ".mmregs", "")
	}
	for _, l := range p.globals {
		w.directive("", ".def", l.name)
	}
	for _, l := range p.externals {
		w.directive("", ".ref", l.name)
	}
	for _, l := range p.equates {
		value := fmt.Sprint(l.value)
		if l.value == int32(uint16(l.value)) {
			value = number(uint16(l.value))
		}
		w.directive(l.name, ".set", value)
	}
	for i, s := range p.sections {
		if len(s.Data) > 0 {
			w.writeContents(i, s)
		} else if !p.linked() && (s.Size > 0 || len(s.labels) > 0) {
			w.writeReservation(s)
		}
	}
	return w.Flush()
}

func number(value uint16) string { return string(AppendNumber(nil, value)) }

func (w *sourceWriter) directive(label, name, operands string) {
	if operands == "" {
		fmt.Fprintf(w, "%-7s %s\n", label, name)
	} else {
		fmt.Fprintf(w, "%-7s %-7s %s\n", label, name, operands)
	}
}

// isAbsolute reports whether the section's labels must not depend on where it is linked.
func (p *Program) isAbsolute(s *section) bool {
	return p.linked() && s.RunPage() == 0 && len(s.labels) > 0
}

func (w *sourceWriter) open(s *section) {
	w.WriteByte('\n')
	if w.linked() {
		fmt.Fprintf(w, "; %d words at %s on page %d", len(s.Data), number(uint16(s.Load)), s.Page)
		if s.Run != s.Load || s.Page != s.RunPage() {
			fmt.Fprintf(w, ", to run at %s on page %d", number(uint16(s.Run)), s.RunPage())
		}
		w.WriteByte('\n')
	}
	switch quoted := `"` + s.name + `"`; {
	case w.isAbsolute(s):
		w.directive("", ".asect", quoted+","+number(uint16(s.Run)))
	case s.name == ".text" || s.name == ".data":
		w.directive("", s.name, "")
	default:
		w.directive("", ".sect", quoted)
	}
	if w.linked() {
		return
	}
	if s.Flags&coff.SectionBlocked != 0 {
		w.directive("", ".sblock", `"`+s.name+`"`)
	}
	if s.Flags.Alignment() == coff.BlockWords {
		w.directive("", ".align", "")
	}
}

func (w *sourceWriter) writeContents(index int, s *section) {
	w.open(s)
	w.writeOutliers(s)
	looped := 0 // the offset up to which a .loop has covered the words
	for line := range w.Lines(index) {
		if line.offset < looped {
			continue
		}
		w.writeLabels(s, line.offset)
		if count := s.equalWords(line.offset); count >= shortestLoop {
			looped = line.offset + count - count%wordsPerLine
			w.directive("", ".loop", fmt.Sprint(count/wordsPerLine))
			w.writeLine(line)
			w.directive("", ".endloop", "")
			continue
		}
		if line.Code && len(line.Words) == 2 {
			for _, l := range s.labels[line.offset+1] {
				w.directive(l.name, ".set", "$+1")
			}
		}
		w.writeLine(line)
	}
	w.writeLabels(s, len(s.Data))
}

// writeOutliers defines the labels of an object that lie outside their own section.
func (w *sourceWriter) writeOutliers(s *section) {
	for _, offset := range slices.Sorted(maps.Keys(s.labels)) {
		if offset < 0 || offset > len(s.Data) {
			for _, l := range s.labels[offset] {
				w.directive(l.name, ".set", withOffset("$", offset))
			}
		}
	}
}

func (w *sourceWriter) writeLabels(s *section, offset int) {
	for _, l := range s.labels[offset] {
		switch {
		case l.load:
			w.directive("", ".label", l.name)
		case w.linked() && s.RunPage() != 0: // an equate defines it
			fmt.Fprintf(w, "; %s:\n", l.name)
		default:
			fmt.Fprintf(w, "%s:\n", l.name)
		}
	}
}

// equalWords counts the words of plain data, from an offset on, that equal the first.
func (s *section) equalWords(offset int) int {
	end := offset
	for end < len(s.Data) && s.Data[end] == s.Data[offset] && s.roles[end] == data && s.relocations[end] == nil && (end == offset || len(s.labels[end]) == 0) {
		end++
	}
	return end - offset
}

func (w *sourceWriter) writeLine(line *Line) {
	text := append(append(w.text[:0], indent...), line.Text...)
	for text = append(text, ' '); len(text) < commentColumn; {
		text = append(text, ' ')
	}
	text = AppendHex(append(text, "; "...), line.Address)
	if line.Code {
		text = append(text, ' ')
		for _, word := range line.Words {
			text = AppendHex(append(text, ' '), word)
		}
	}
	if line.note != "" {
		text = append(append(text, "  acts as "...), line.note...)
	}
	w.text = append(text, '\n')
	w.Write(w.text)
}

// AppendHex appends a word as four hexadecimal digits.
func AppendHex(text []byte, word uint16) []byte {
	const digits = "0123456789abcdef"
	return append(text, digits[word>>12], digits[word>>8&0xF], digits[word>>4&0xF], digits[word&0xF])
}

// writeReservation writes a section of an object that has no words, such as .bss.
func (w *sourceWriter) writeReservation(s *section) {
	base := w.labelAt(place{s, 0}, "start")
	size := fmt.Sprint(s.Size)
	if s.Flags&coff.SectionBlocked != 0 {
		size += ",1"
	}
	switch {
	case s.Flags&coff.SectionBSS == 0:
		w.open(s)
		fmt.Fprintf(w, "%s:\n", base.name)
	case s.name == ".bss":
		w.WriteByte('\n')
		w.directive("", ".bss", base.name+","+size)
	default:
		w.WriteByte('\n')
		w.directive(base.name, ".usect", `"`+s.name+`",`+size)
	}
	for _, offset := range slices.Sorted(maps.Keys(s.labels)) {
		for _, l := range s.labels[offset] {
			if l != base {
				w.directive(l.name, ".set", withOffset(base.name, offset))
			}
		}
	}
}

// WriteLinkerFile writes a command file that puts the sections of WriteSource back where a
// linked file had them.
func (p *Program) WriteLinkerFile(out io.Writer) error {
	var text []byte
	if entry := p.file.Optional; entry != nil && entry.Entry != 0 {
		text = fmt.Appendf(text, "dis_entry = 0x%04x;\n-e dis_entry\n", entry.Entry)
	}
	text = append(text, "MEMORY\n{\n"...)
	var sections []byte
	pages := map[uint16]bool{}
	for _, s := range p.sections {
		if !s.Loaded() {
			if len(s.Data) > 0 {
				sections = fmt.Appendf(sections, "    %s (COPY) : { }\n", s.name)
			}
			continue
		}
		if !pages[s.Page] {
			pages[s.Page], text = true, fmt.Appendf(text, "    PAGE %d: ALL%[1]d: origin = 0, length = 0x10000\n", s.Page)
		}
		sections = fmt.Appendf(sections, "    %s : { } load = 0x%04x PAGE %d\n", s.name, s.Load, s.Page)
	}
	_, err := fmt.Fprintf(out, "%s}\nSECTIONS\n{\n%s}\n", text, sections)
	return err
}
