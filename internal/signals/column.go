package signals

import (
	"errors"
	"io"
	"math"
	"strconv"

	"github.com/c5xsim/c5xsim/internal/sheet"
)

// lookAhead is how many of 0, 1 and -1 may open a file before it is taken to hold words.
const lookAhead = 1 << 16

// column is one column of a text file. It holds either 16-bit words or fractions of full scale,
// as its first number other than 0, 1 and -1 shows.
type column struct {
	table       *sheet.Reader
	index       int
	width       int // the most cells that a row may have; 0 for any number
	ahead       []number
	isFractions bool
}

func openColumn(r io.Reader, name, choice string) (*column, error) {
	table, err := sheet.NewReader(r, name)
	if err != nil {
		return nil, err
	}
	return newColumn(table, choice)
}

func newColumn(table *sheet.Reader, choice string) (*column, error) {
	c := &column{table: table}
	switch header := table.Header(); {
	case choice != "":
		if c.index = sheet.Column(header, choice); c.index < 0 {
			number, err := strconv.Atoi(choice)
			if err != nil || number < 1 {
				return nil, table.Errorf(0, "there is no column %q", choice)
			}
			c.index = number - 1
		}
		c.width = len(header)
	case isLog(table):
		c.index, c.width = 1, 2
	default:
		c.width = 1
	}
	return c, c.chooseScale()
}

func (c *column) chooseScale() error {
	for len(c.ahead) < lookAhead {
		next, err := c.read()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return err
		}
		c.ahead = append(c.ahead, next)
		if next.notation == word || !next.isWhole() || math.Abs(next.value) > 1 {
			c.isFractions = !next.isWhole()
			return nil
		}
		c.isFractions = c.isFractions || next.notation == decimal
	}
	if len(c.ahead) == 0 {
		return c.table.Errorf(0, "the file holds no numbers")
	}
	return nil
}

func (c *column) read() (number, error) {
	row, err := c.table.Next()
	if err != nil {
		return number{}, err
	}
	if c.width > 0 && len(row.Cells) > c.width {
		return number{}, c.table.Errorf(row.Line, "the row has %d columns, not %d; choose one with --channel, and write fractions with a point (0.5, not 0,5)",
			len(row.Cells), c.width)
	}
	return cellNumber(c.table, row, c.index)
}

func cellNumber(table *sheet.Reader, row sheet.Row, index int) (number, error) {
	if index >= len(row.Cells) || row.Cells[index] == "" {
		return number{}, table.Errorf(row.Line, "column %d is empty", index+1)
	}
	parsed, err := parseNumber(row.Cells[index])
	if err != nil {
		return number{}, table.Errorf(row.Line, "%v", err)
	}
	parsed.line = row.Line
	return parsed, nil
}

// Next returns the next word, or io.EOF.
func (c *column) Next() (value uint16, err error) {
	var next number
	if len(c.ahead) > 0 {
		next, c.ahead = c.ahead[0], c.ahead[1:]
	} else if next, err = c.read(); err != nil {
		return 0, err
	}
	isFraction := next.notation != word && math.Abs(next.value) <= 1
	switch {
	case c.isFractions && isFraction:
		return uint16(saturate(fromFraction(next.value))), nil
	case c.isFractions, !next.isWhole():
		return 0, c.table.Errorf(next.line, "%v does not fit: a file holds either whole numbers from -32768 to 65535 or fractions from -1 to 1", next)
	}
	if value, err = next.toWord(); err != nil {
		return 0, c.table.Errorf(next.line, "%v", err)
	}
	return value, nil
}

func (c *column) decode(samples []float32) ([]float32, error) {
	for range blockSize {
		value, err := c.Next()
		if err != nil {
			return samples, err
		}
		samples = append(samples, float32(int16(value)))
	}
	return samples, nil
}
