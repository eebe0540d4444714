package reference

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/c5xsim/c5xsim/internal/sheet"
	"github.com/c5xsim/c5xsim/internal/textfile"
)

// entry is one row of a text reference.
type entry struct {
	sheet.Row
	cycle uint64
	value uint16
}

func (e entry) cell() string { return e.Cells[len(e.Cells)-1] }

func readEntries(name string, data []byte) (entries []entry, err error) {
	table, err := sheet.NewReader(bytes.NewReader(data), name)
	if err != nil {
		return nil, err
	}
	values, err := Open(bytes.NewReader(data), name)
	for err == nil {
		var next entry
		if next.Row, err = table.Next(); err == nil {
			next.cycle, next.value, err = values.next()
			entries = append(entries, next)
		}
	}
	if !errors.Is(err, io.EOF) {
		return nil, err
	}
	return entries, nil
}

func rewriteText(name string, old []byte, recording *Recording) ([]byte, error) {
	file, err := parseGoldenText(name, old)
	if err != nil {
		return nil, err
	}
	// The first rows decide between integers and fractions, so a change there can alter the
	// meaning of unchanged rows. The second attempt formats those too.
	for _, formatAll := range []bool{false, true} {
		data, err := file.encoding.NewEncoder().Bytes([]byte(file.formatRows(recording, formatAll)))
		if err != nil {
			return nil, err
		}
		entries, err := readEntries(name, data)
		if err == nil && slices.EqualFunc(entries, recording.Words, func(e entry, word uint16) bool { return e.value == word }) {
			return data, nil
		}
	}
	return nil, fmt.Errorf("%s: cannot store the output in this file's layout; delete the file and update again", name)
}

// goldenText is a text reference, split so that every byte outside the changed cells is kept.
type goldenText struct {
	encoding       encoding.Encoding
	prefix, suffix string // the byte-order mark; Ctrl-Z and padding
	lines          []textLine
	entries        []entry
	template       entry // the row whose separators appended rows copy
	layout         layout
}

type textLine struct{ text, ending string }

func parseGoldenText(name string, data []byte) (*goldenText, error) {
	entries, err := readEntries(name, data)
	if err != nil {
		return nil, err
	}
	file := &goldenText{encoding: detectEncoding(data), entries: entries, layout: layoutOf(entries)}
	decoded, err := file.encoding.NewDecoder().String(string(data))
	if err != nil {
		return nil, err
	}
	text, hasMark := strings.CutPrefix(decoded, "\uFEFF")
	if hasMark {
		file.prefix = "\uFEFF"
	}
	body, _, _ := strings.Cut(text, "\x1a")
	body = strings.TrimRight(body, "\x00")
	file.suffix = text[len(body):]
	for body != "" {
		line, rest := textfile.CutLine(body)
		file.lines, body = append(file.lines, textLine{line, body[len(line) : len(body)-len(rest)]}), rest
	}
	if len(entries) > 0 {
		file.template = entries[len(entries)-1]
		return file, nil
	}
	file.template.Row, err = file.findHeader(name, data)
	return file, err
}

func detectEncoding(data []byte) encoding.Encoding {
	switch {
	case bytes.HasPrefix(data, []byte{0xFF, 0xFE}):
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case bytes.HasPrefix(data, []byte{0xFE, 0xFF}):
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	return encoding.Nop
}

// findHeader returns the header of a log without entries, which is its only example of a row.
func (g *goldenText) findHeader(name string, data []byte) (sheet.Row, error) {
	table, err := sheet.NewReader(bytes.NewReader(data), name)
	if err != nil {
		return sheet.Row{}, err
	}
	for i, line := range slices.Backward(g.lines) {
		if !strings.HasPrefix(strings.TrimSpace(line.text), "#") && findCells(line.text, table.Header()) != nil {
			return sheet.Row{Line: i + 1, Cells: table.Header()}, nil
		}
	}
	return sheet.Row{}, table.Errorf(0, "the file has neither rows nor a header")
}

func (g *goldenText) formatRows(recording *Recording, formatAll bool) string {
	var out strings.Builder
	out.WriteString(g.prefix)
	index := 0
	for i, line := range g.lines {
		if index < len(g.entries) && g.entries[index].Line == i+1 {
			if index++; index > len(recording.Words) {
				continue
			}
			line.text = g.formatRow(g.entries[index-1], recording, index-1, formatAll)
		}
		out.WriteString(line.text + line.ending)
	}
	newline := cmp.Or(g.lines[0].ending, "\n")
	if index < len(recording.Words) && g.lines[len(g.lines)-1].ending == "" {
		out.WriteString(newline)
	}
	for ; index < len(recording.Words); index++ {
		out.WriteString(g.formatRow(g.template, recording, index, true) + newline)
	}
	return out.String() + g.suffix
}

// formatRow returns the line of e with item index of recording in its cells. Unless formatAll is
// set, a cell that already has the right value is kept.
func (g *goldenText) formatRow(e entry, recording *Recording, index int, formatAll bool) string {
	line := g.lines[e.Line-1].text
	spans := findCells(line, e.Cells)
	if spans == nil {
		return line // rewriteText rejects the result if the row had to change
	}
	if span, word := spans[len(spans)-1], recording.Words[index]; formatAll || word != e.value {
		line = line[:span.start] + g.layout.formatWord(word, line[span.start:span.end]) + line[span.end:]
	}
	cycle := e.cycle // a log may be the reference of untimed output
	if recording.Cycles != nil {
		cycle = recording.Cycles[index]
	}
	if len(spans) > 1 && (formatAll || cycle != e.cycle) {
		line = line[:spans[0].start] + strconv.FormatUint(cycle, 10) + line[spans[0].end:]
	}
	return line
}

type cellSpan struct{ start, end int }

// findCells returns the byte range of each cell in line, or nil if one is missing.
func findCells(line string, cells []string) (spans []cellSpan) {
	line = strings.ReplaceAll(line, ",", ".") // sheet.Reader converts decimal commas
	offset := 0
	for _, cell := range cells {
		index := strings.Index(line[offset:], strings.ReplaceAll(cell, ",", "."))
		if index < 0 {
			return nil
		}
		spans = append(spans, cellSpan{offset + index, offset + index + len(cell)})
		offset += index + len(cell)
	}
	return spans
}
