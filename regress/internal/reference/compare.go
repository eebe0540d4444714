// Package reference compares the words that a program puts out with the expected ones, as both
// stream past, and rewrites a reference file to hold new ones.
package reference

import (
	"errors"
	"fmt"
	"io"

	"github.com/c5xsim/c5xsim/internal/signals"
)

// Reader gives expected words until io.EOF. Their cycles mean something only if it is timed.
type Reader struct {
	next  func() (cycle uint64, value uint16, err error)
	Timed bool
}

// List returns a reader of some words.
func List(words []uint16) Reader {
	return Reader{next: func() (_ uint64, value uint16, _ error) {
		if len(words) == 0 {
			return 0, 0, io.EOF
		}
		value, words = words[0], words[1:]
		return 0, value, nil
	}}
}

// Open starts to read a WAV, a column of numbers, or a log of cycles and values.
func Open(r io.Reader, name string) (Reader, error) {
	samples, log, err := signals.Open(r, name, "")
	switch {
	case err != nil:
		return Reader{}, err
	case log != nil:
		return Reader{log.Next, true}, nil
	}
	return Reader{next: func() (uint64, uint16, error) {
		sample, err := samples.Next(0)
		return 0, uint16(sample), err
	}}, nil
}

// Words reads what is left, but stops once it has more than most words.
func (r Reader) Words(most int) (words []uint16, err error) {
	for len(words) <= most {
		_, value, err := r.next()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, err
		}
		words = append(words, value)
	}
	return words, nil
}

// Recording is everything that a program put out on one stream.
type Recording struct {
	Words  []uint16
	Cycles []uint64 // of each word, if the reference is timed
	Rate   float64  // of samples; 0 if unknown
}

// Comparison holds one stream of output to a Reader.
type Comparison struct {
	Want      Reader
	Tolerance int
	Unit      string           // what one item is called, as "sample"
	Label     func(int) string // names an item; if nil, they are numbered from 0
	Recording *Recording       // if not nil, it keeps the output

	count, expected, differing, worst int
	first                             string
	end                               error // why Want has no more
}

// Put takes the next word of output.
func (c *Comparison) Put(value uint16, cycle uint64) {
	if c.Recording != nil {
		if c.Recording.Words = append(c.Recording.Words, value); c.Want.Timed {
			c.Recording.Cycles = append(c.Recording.Cycles, cycle)
		}
	}
	index := c.count
	c.count++
	wantCycle, want, ok := c.read()
	if !ok {
		if c.first == "" {
			c.first = fmt.Sprintf("%s is %s, where nothing more is expected", c.label(index), spell(value))
		}
		return
	}
	distance := max(int(int16(value))-int(int16(want)), int(int16(want))-int(int16(value)))
	mistimed := c.Want.Timed && cycle != wantCycle
	if distance <= c.Tolerance && !mistimed {
		return
	}
	c.differing, c.worst = c.differing+1, max(c.worst, distance)
	switch {
	case c.first != "":
	case distance <= c.Tolerance:
		c.first = fmt.Sprintf("%s came at cycle %d, not %d", c.label(index), cycle, wantCycle)
	case c.Tolerance > 0:
		c.first = fmt.Sprintf("%s is %s, not within %d of %s", c.label(index), spell(value), c.Tolerance, spell(want))
	default:
		c.first = fmt.Sprintf("%s is %s, not %s", c.label(index), spell(value), spell(want))
	}
}

func (c *Comparison) read() (cycle uint64, value uint16, ok bool) {
	if c.end == nil {
		cycle, value, c.end = c.Want.next()
	}
	if c.end == nil {
		c.expected++
	}
	return cycle, value, c.end == nil
}

// Finish says how the output differs from what is expected, or returns "". An error means that
// the reference cannot be read.
func (c *Comparison) Finish() (difference string, err error) {
	for _, want, more := c.read(); more; _, want, more = c.read() {
		if c.first == "" {
			c.first = fmt.Sprintf("%s is missing: it should be %s", c.label(c.count), spell(want))
		}
	}
	if !errors.Is(c.end, io.EOF) {
		return "", c.end
	}
	if difference = c.first; c.differing > 1 {
		difference += fmt.Sprintf("; %d of %d differ", c.differing, min(c.count, c.expected))
		if c.worst > 0 {
			difference += fmt.Sprintf(", by up to %d", c.worst)
		}
	}
	if c.count != c.expected {
		difference += fmt.Sprintf("; the length is %d, not %d", c.count, c.expected)
	}
	return difference, nil
}

func (c *Comparison) label(index int) string {
	if c.Label != nil {
		return c.Label(index)
	}
	return fmt.Sprintf("%s %d", c.Unit, index)
}

func spell(word uint16) string { return fmt.Sprintf("0x%04x (%d)", word, int16(word)) }
