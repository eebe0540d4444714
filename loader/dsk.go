package loader

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/c5xsim/c5xsim/internal/hexfile"
	"github.com/c5xsim/c5xsim/internal/plain"
	"github.com/c5xsim/c5xsim/internal/textfile"
	"github.com/c5xsim/c5xsim/mem"
	"github.com/c5xsim/c5xsim/toolchain/diag"
)

// The tags of a .dsk file's fields.
const (
	dskEntry    = '1'
	dskAddress  = '9'
	dskProgram  = 'B'
	dskData     = 'M'
	dskChecksum = '7'
)

const dskWordsPerLine = 8

func isDSK(text string) bool {
	text = strings.TrimSpace(text)
	if !strings.HasPrefix(text, "K") || hexfile.Detect(text) == hexfile.Tagged {
		return false
	}
	title, rest := textfile.CutLine(text)
	_, _, _, err := hexfile.CutField(strings.TrimSpace(rest))
	return err == nil || strings.HasPrefix(title, "K_DSK")
}

type dskReader struct {
	gatherer
	entry    uint16
	hasEntry bool
	address  int // of the next word, or -1
}

func readDSK(name, text string) (*Image, error) {
	r := dskReader{address: -1}
	titled, last := false, 0
	for number, line := range textfile.Lines(text) {
		switch line = strings.TrimSpace(line); {
		case line == "":
		case !titled:
			titled = true
		case line == ":":
			return &Image{Segments: r.segments, Entry: r.entry, HasEntry: r.hasEntry}, nil
		default:
			if err := r.readLine(line); err != nil {
				return nil, diag.Errorf(diag.Pos{File: name, Line: number}, "%v", err)
			}
		}
		last = number
	}
	return nil, diag.Errorf(diag.Pos{File: name, Line: last}, "the file is cut short: a .dsk file ends with a line that holds only a colon")
}

func (r *dskReader) readLine(line string) error {
	var sum uint16
	for !strings.EqualFold(line, "F") {
		tag, value, rest, err := hexfile.CutField(line)
		if err != nil {
			return err
		}
		switch tag {
		case dskEntry:
			r.entry, r.hasEntry, sum = value, true, sum+value
		case dskAddress:
			r.address = int(value)
		case dskProgram:
			err, sum = r.put(mem.Program, value), sum+value
		case dskData:
			err, sum = r.put(mem.Data, value), sum+value
		case dskChecksum:
			if value != sum {
				err = fmt.Errorf("the checksum is %04X, but the line's words add up to %04X", value, sum)
			}
		default:
			err = fmt.Errorf("unknown tag %+q: a .dsk file has 1, 9, B, M, 7 and F", line[:1])
		}
		if err != nil {
			return err
		}
		line = rest
	}
	return nil
}

func (r *dskReader) put(space mem.Space, word uint16) error {
	if r.address < 0 {
		return errors.New("a word comes before any load address")
	}
	r.address++
	return r.add(space, int64(r.address-1), word)
}

// WriteDSK writes the image's words and entry point as the starter kit's assembler does. The
// title is the file's own name. The format has no place for I/O space or for symbols.
func WriteDSK(w io.Writer, title string, image *Image) error {
	text := []byte("K_DSK5A_2.00_" + plain.Text(title) + "\r\n")
	if image.HasEntry {
		text = fmt.Appendf(text, "%c%04X%c%04XF\r\n", dskEntry, image.Entry, dskChecksum, image.Entry)
	}
	for _, segment := range image.Segments {
		tag := dskProgram
		switch {
		case segment.Space == mem.Data:
			tag = dskData
		case segment.Space == mem.IO && len(segment.Words) > 0:
			return fmt.Errorf("section %s is in I/O space, which a .dsk file cannot load", segment.Name)
		}
		address := segment.Load
		for words := range slices.Chunk(segment.Words, dskWordsPerLine) {
			text = fmt.Appendf(text, "%c%04X", dskAddress, address)
			var sum uint16
			for _, word := range words {
				text, sum = fmt.Appendf(text, "%c%04X", tag, word), sum+word
			}
			text = fmt.Appendf(text, "%c%04XF\r\n", dskChecksum, sum)
			address += dskWordsPerLine
		}
	}
	_, err := w.Write(append(text, ":\r\n"...))
	return err
}
