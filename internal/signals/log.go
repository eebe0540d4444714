package signals

import (
	"bufio"
	"io"
	"math"
	"strconv"

	"github.com/c5xsim/c5xsim/internal/sheet"
)

// logHeader opens a log: the writes to a port, or the changes of a pin, each with its cycle.
const logHeader = "cycle,value\n"

func isLog(table *sheet.Reader) bool {
	return len(table.Header()) == 2 && sheet.Column(table.Header(), "cycle") == 0
}

// LogWriter writes a log.
type LogWriter struct {
	w    io.Writer
	line []byte
}

// NewLogWriter writes a log's header. Writes are small, so buffer w.
func NewLogWriter(w io.Writer) (*LogWriter, error) {
	_, err := io.WriteString(w, logHeader)
	return &LogWriter{w: w}, err
}

// Put adds a line.
func (l *LogWriter) Put(value uint16, cycle uint64) error {
	l.line = append(strconv.AppendUint(l.line[:0], cycle, 10), ',')
	l.line = append(strconv.AppendUint(l.line, uint64(value), 10), '\n')
	_, err := l.w.Write(l.line)
	return err
}

// Close does nothing, as a log has no ending.
func (*LogWriter) Close() error { return nil }

// LogReader reads a log, whose header may be left out.
type LogReader struct {
	table *sheet.Reader
	line  int
	cycle uint64
}

// Next returns the next line, or io.EOF.
func (l *LogReader) Next() (cycle uint64, value uint16, err error) {
	row, err := l.table.Next()
	if err != nil {
		return 0, 0, err
	}
	if l.line = row.Line; len(row.Cells) != 2 {
		return 0, 0, l.table.Errorf(row.Line, "expected two columns, a cycle and a value, but found %d", len(row.Cells))
	}
	var cells [2]number
	for i := range cells {
		if cells[i], err = cellNumber(l.table, row, i); err != nil {
			return 0, 0, err
		}
	}
	if when := cells[0]; !when.isWhole() || when.value < float64(l.cycle) || when.value > math.MaxInt64/2 {
		return 0, 0, l.table.Errorf(row.Line, "cycle %v is not a whole number at or after cycle %d", when, l.cycle)
	}
	if value, err = cells[1].toWord(); err != nil {
		return 0, 0, l.table.Errorf(row.Line, "%v", err)
	}
	l.cycle = uint64(cells[0].value)
	return l.cycle, value, nil
}

// Open starts to read a file that may be either samples or a log. One of the results is nil.
func Open(r io.Reader, name, channel string) (*Source, *LogReader, error) {
	buffered := bufio.NewReaderSize(r, readBuffer)
	if isWAV(buffered, name) || channel != "" {
		samples, err := OpenSamples(buffered, name, channel)
		return samples, nil, err
	}
	table, err := sheet.NewReader(buffered, name)
	if err != nil {
		return nil, nil, err
	}
	if isLog(table) {
		return nil, &LogReader{table: table}, nil
	}
	column, err := newColumn(table, "")
	if err != nil {
		return nil, nil, err
	}
	return &Source{decode: column.decode}, nil, nil
}

// PinReader reads a log whose values are levels.
type PinReader struct{ log LogReader }

// NewPinReader starts to read a pin's file, which errors call name.
func NewPinReader(r io.Reader, name string) (*PinReader, error) {
	table, err := sheet.NewReader(r, name)
	return &PinReader{LogReader{table: table}}, err
}

// Next returns the next change, or io.EOF.
func (p *PinReader) Next() (cycle uint64, high bool, err error) {
	cycle, level, err := p.log.Next()
	if level > 1 {
		return 0, false, p.log.table.Errorf(p.log.line, "a pin's level is 0 or 1, not %d", level)
	}
	return cycle, level == 1, err
}

// Words gives a Source's samples as they are, for a program to read from a port.
type Words struct{ Source *Source }

// Next returns the next word, or io.EOF.
func (w Words) Next() (uint16, error) {
	sample, err := w.Source.Next(0)
	return uint16(sample), err
}
