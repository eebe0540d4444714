// Package sheet reads a table of numbers as editors and spreadsheets save it: with any usual
// separator, title rows, a header, quotes and empty rows. Where a file could mean two things it
// is an error. Tables are streamed.
package sheet

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/c5xsim/c5xsim/internal/textfile"
	"github.com/c5xsim/c5xsim/toolchain/diag"
)

const (
	// MaxLineLength is the most bytes in one row.
	MaxLineLength = 1 << 20
	// headLines is how many lines decide the separator, and may hold titles and the header.
	headLines = 32
)

// Row is one row that holds something. Its cells are trimmed, and empty ones at the end dropped.
type Row struct {
	Line  int
	Cells []string
}

type line struct {
	number int
	text   string
}

// Reader reads the rows of one table.
type Reader struct {
	name      string
	scanner   *bufio.Scanner
	lines     int    // read so far
	head      []line // read ahead, and not yet returned
	separator separator
	header    []string
	margin    int // empty columns to the left of the table
}

// NewReader reads up to the first row of numbers. Errors call the file name.
func NewReader(r io.Reader, name string) (*Reader, error) {
	table, err := readHead(r, name)
	if err == nil {
		table.skipTitles()
	}
	return table, err
}

// NewNamedReader is NewReader for a table whose rows may hold words. Its header is the first row
// with the given heading, in any letter case; a table without one is read as NewReader would.
func NewNamedReader(r io.Reader, name, heading string) (*Reader, error) {
	table, err := readHead(r, name)
	if err != nil {
		return nil, err
	}
	for i, next := range table.head {
		if cells, _ := table.separator.split(next.text); Column(cells, heading) >= 0 {
			table.margin = leftMargin(cells)
			table.header, table.head = cells[table.margin:], table.head[i+1:]
			return table, nil
		}
	}
	table.skipTitles()
	return table, nil
}

// Column returns the index of a heading, in any letter case, or -1.
func Column(header []string, heading string) int {
	return slices.IndexFunc(header, func(cell string) bool { return strings.EqualFold(cell, heading) })
}

func readHead(r io.Reader, name string) (*Reader, error) {
	table := &Reader{name: name, scanner: bufio.NewScanner(textfile.NewReader(r))}
	table.scanner.Buffer(make([]byte, 0, 16<<10), MaxLineLength)
	table.scanner.Split(scanLine)
	for len(table.head) < headLines {
		next, err := table.readLine()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, err
		}
		table.head = append(table.head, next)
	}
	table.separator, table.head = findSeparator(table.head)
	return table, nil
}

// Header returns the names of the columns, or nil if the table has none.
func (r *Reader) Header() []string { return r.header }

// Next returns the next row, or io.EOF. A decimal comma becomes a point.
func (r *Reader) Next() (Row, error) {
	for {
		next, err := r.nextLine()
		if err != nil {
			return Row{}, err
		}
		cells, err := r.separator.split(next.text)
		if err != nil {
			return Row{}, r.Errorf(next.number, "%v", err)
		}
		if len(cells) == 0 {
			continue
		}
		cells = cells[min(r.margin, leftMargin(cells)):]
		for i, cell := range cells {
			if cells[i], err = withDecimalPoint(cell); err != nil {
				return Row{}, r.Errorf(next.number, "%v", err)
			}
		}
		return Row{next.number, cells}, nil
	}
}

// Errorf returns an error about a line of the table, or with line 0 about all of it.
func (r *Reader) Errorf(line int, format string, args ...any) error {
	return diag.Errorf(diag.Pos{File: r.name, Line: line}, format, args...)
}

func (r *Reader) nextLine() (line, error) {
	if len(r.head) == 0 {
		return r.readLine()
	}
	next := r.head[0]
	r.head = r.head[1:]
	return next, nil
}

// readLine skips blank lines and comments. A comment needs its space, as #N/A is a broken cell.
func (r *Reader) readLine() (line, error) {
	for r.scanner.Scan() {
		r.lines++
		text := strings.TrimRight(r.scanner.Text(), "\x00")
		if strings.IndexByte(text, 0) >= 0 {
			return line{}, r.Errorf(0, "%v", textfile.ErrNotText)
		}
		if trimmed := strings.TrimSpace(text); trimmed != "" && trimmed != "#" && !strings.HasPrefix(trimmed, "# ") {
			return line{r.lines, text}, nil
		}
	}
	switch err := r.scanner.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return line{}, r.Errorf(r.lines+1, "the line is longer than %d bytes", MaxLineLength)
	case err != nil:
		return line{}, r.Errorf(0, "%v", err)
	}
	return line{}, io.EOF
}

// skipTitles drops the lines up to the last row of words that comes before the numbers.
func (r *Reader) skipTitles() {
	body := 0
	for i, next := range r.head {
		cells, _ := r.separator.split(next.text)
		numbers, words := countKinds(cells)
		if numbers > 0 && words == 0 {
			break
		}
		// Blanks also part the words of a title, so there "Run 3" is not a row.
		if words > 0 && (numbers == 0 || r.separator == blanks) {
			r.header, body = cells, i+1
		}
	}
	r.head = r.head[body:]
	r.fitHeader()
}

// fitHeader finds the table's left edge, and drops a header that is only a title.
func (r *Reader) fitHeader() {
	width := 0
	r.margin = MaxLineLength
	for _, next := range r.head {
		if cells, _ := r.separator.split(next.text); len(cells) > 0 {
			r.margin, width = min(r.margin, leftMargin(cells)), max(width, len(cells))
		}
	}
	isSentence := r.separator == blanks && width > 0 && len(r.header) != width
	if isSentence || len(r.header) == 0 || len(r.header) == 1 && width > 1 {
		r.header = nil
		return
	}
	r.margin = min(r.margin, leftMargin(r.header))
	r.header = r.header[r.margin:]
}

func leftMargin(cells []string) int {
	return slices.IndexFunc(cells, func(cell string) bool { return cell != "" })
}

func countKinds(cells []string) (numbers, words int) {
	for _, cell := range cells {
		if looksLikeNumber(cell) {
			numbers++
		} else if cell != "" {
			words++
		}
	}
	return numbers, words
}

// scanLine ends a line at LF, CR LF or a lone CR.
func scanLine(data []byte, atEOF bool) (advance int, token []byte, err error) {
	end := bytes.IndexAny(data, "\r\n")
	switch {
	case end < 0 && atEOF && len(data) > 0:
		return len(data), data, nil
	case end < 0, data[end] == '\r' && end+1 == len(data) && !atEOF:
		return 0, nil, nil
	case bytes.HasPrefix(data[end:], []byte("\r\n")):
		return end + 2, data[:end], nil
	}
	return end + 1, data[:end], nil
}
