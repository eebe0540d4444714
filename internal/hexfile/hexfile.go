// Package hexfile reads and writes the text formats of EPROM programmers, as bytes at
// addresses. What an address counts, and how bytes make words, is its callers' business.
package hexfile

import (
	"encoding/hex"
	"errors"
	"fmt"
	"strings"

	"github.com/c5xsim/c5xsim/internal/textfile"
	"github.com/c5xsim/c5xsim/toolchain/diag"
)

// Format is a way of writing a ROM's bytes in a file.
type Format uint8

// The formats. Tektronix comes first because it is the default of TI's converter.
const (
	Tektronix Format = iota
	ASCII
	Intel
	Motorola
	Tagged
	Binary
)

// String gives the format's usual name.
func (f Format) String() string {
	return [...]string{"Extended Tektronix", "ASCII-Hex", "Intel hex", "Motorola S-record", "TI-Tagged", "binary"}[f]
}

// Block is consecutive bytes and the address of the first.
type Block struct {
	Address uint32
	Bytes   []byte
	Line    int // where Read found it
}

const hexDigits = "0123456789ABCDEF"

// Detect tells the format of a file from the way its text begins. It is lenient, so that a
// damaged record is reported as one and does not make the file Binary.
func Detect(text string) Format {
	text = strings.TrimLeft(text, " \t\r\n\f")
	if hasASCIIHexPrefix(text) {
		return ASCII
	}
	const shortestRecord = 10
	if len(text) < shortestRecord || strings.ContainsFunc(text[:shortestRecord], func(r rune) bool { return r < ' ' || r > '~' }) {
		return Binary
	}
	switch second := strings.ContainsAny(text[1:2], hexDigits); {
	case text[0] == ':' && second:
		return Intel
	case (text[0] == 'S' || text[0] == 's') && second:
		return Motorola
	case text[0] == '%' && second:
		return Tektronix
	case text[0] == 'K' && second:
		return Tagged
	}
	return Binary
}

// reader gathers the blocks of one file, a line at a time.
type reader struct {
	blocks []Block
	line   int
	base   uint32 // Intel: added to each address. ASCII-Hex and TI-Tagged: the next address
	ended  bool
	// counted: an S-record file gave its count of records, with which srec_cat ends one
	counted bool
}

func (r *reader) add(address uint32, bytes []byte) {
	if len(bytes) > 0 {
		r.blocks = append(r.blocks, Block{address, bytes, r.line})
	}
}

// Read returns the data records of a file in a text format, in the file's order.
func Read(name, text string, format Format) ([]Block, error) {
	var r reader
	read := [...]func(string) error{r.tektronix, r.ascii, r.intel, r.motorola, r.tagged}[format]
	for number, line := range textfile.Lines(text) {
		if line = strings.TrimSpace(line); line == "" {
			continue
		}
		r.line = number
		err := errors.New("text after the record that ends the file")
		if !r.ended || format == ASCII {
			err = read(line)
		}
		if err != nil {
			return nil, diag.Errorf(diag.Pos{File: name, Line: number}, "%s: %v", format, err)
		}
	}
	if !r.ended && !r.counted {
		return nil, diag.Errorf(diag.Pos{File: name, Line: r.line}, "%s: the file is cut short: it has no end record", format)
	}
	return r.blocks, nil
}

func decodeBytes(digits string) ([]byte, error) {
	bytes, err := hex.DecodeString(digits)
	var invalid hex.InvalidByteError
	switch {
	case errors.As(err, &invalid):
		return nil, fmt.Errorf("%+q is not a hexadecimal digit", []byte{byte(invalid)})
	case err != nil:
		return nil, errCutShort
	}
	return bytes, nil
}

var errCutShort = errors.New("the record is cut short")

func checksumError(written, computed uint32) error {
	return fmt.Errorf("the checksum is %02X, but the record's contents give %02X", written, computed)
}

func lengthError(written, actual int) error {
	return fmt.Errorf("the record gives its length as %d, but it is %d", written, actual)
}

func sum(bytes []byte) (total byte) {
	for _, b := range bytes {
		total += b
	}
	return total
}

func bigEndian(bytes []byte) (value uint32) {
	for _, b := range bytes {
		value = value<<8 | uint32(b)
	}
	return value
}

// writer builds one file. Lines end in CR LF, as in TI's files.
type writer struct {
	text  []byte
	upper uint32 // Intel: the high half of the last address
	next  int64  // ASCII-Hex: the address that needs no $A
}

const newline = "\r\n"

// Write returns the file for blocks in a text format. Each address holds step bytes.
func Write(format Format, blocks []Block, step int) []byte {
	var w writer
	spec := [...]struct {
		head, tail string
		size       int
		record     func(address uint32, bytes []byte, step int)
	}{
		Tektronix: {"", tektronixEnd, 32, w.tektronix},
		ASCII:     {string(startOfText) + " ", string(endOfText), 24, w.ascii},
		Intel:     {"", intelEnd, 32, w.intel},
		Motorola:  {motorolaHeader + newline, motorolaEnd, 32, w.motorola},
		Tagged:    {taggedHeader, ":", 16, w.tagged},
	}[format]
	w.text = append(w.text, spec.head...)
	for _, block := range blocks {
		for address, bytes := block.Address, block.Bytes; len(bytes) > 0; {
			size := min(len(bytes), spec.size, int(0x10000-address&0xFFFF)*step)
			spec.record(address, bytes[:size], step)
			address, bytes = address+uint32(size/step), bytes[size:]
		}
	}
	return append(append(w.text, spec.tail...), newline...)
}

func (w *writer) putBytes(bytes ...byte) {
	for _, b := range bytes {
		w.text = append(w.text, hexDigits[b>>4], hexDigits[b&0xF])
	}
}

func (w *writer) put(text string) { w.text = append(w.text, text...) }
