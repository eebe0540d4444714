package hexfile

import (
	"fmt"
	"strconv"
	"strings"
)

const (
	startOfText = '\x02'
	endOfText   = '\x03'
)

// hasASCIIHexPrefix reports whether text begins with STX and either an address record or, in a
// file that starts at address 0, a byte with whitespace on both sides.
func hasASCIIHexPrefix(text string) bool {
	const whitespace = " \t\r\n"
	afterSTX, ok := strings.CutPrefix(text, string(startOfText))
	body := strings.TrimLeft(afterSTX, whitespace)
	startsWithByte := len(body) < len(afterSTX) && strings.IndexAny(body, whitespace) == 2 && strings.Trim(strings.ToUpper(body[:2]), hexDigits) == ""
	return ok && (strings.HasPrefix(body, "$A") || startsWithByte)
}

// ascii reads a line of ASCII-Hex. Its lines carry no addresses, so the bytes after each $A
// make one block. What follows the end mark is a comment.
func (r *reader) ascii(line string) error {
	if r.ended {
		return nil
	}
	line, _, r.ended = strings.Cut(line, string(endOfText))
	for field := range strings.FieldsFuncSeq(line, func(r rune) bool { return r <= ' ' || r == ',' }) {
		if digits, isAddress := strings.CutPrefix(field, "$A"); isAddress {
			address, err := strconv.ParseUint(digits, 16, 32)
			if err != nil {
				return fmt.Errorf("%+.20q is not an address", field)
			}
			r.blocks = append(r.blocks, Block{Address: uint32(address), Line: r.line})
			continue
		}
		bytes, err := decodeBytes(field)
		if err != nil {
			return err
		}
		if len(r.blocks) == 0 {
			r.blocks = []Block{{Line: r.line}}
		}
		last := &r.blocks[len(r.blocks)-1]
		last.Bytes = append(last.Bytes, bytes...)
	}
	return nil
}

func (w *writer) ascii(address uint32, bytes []byte, step int) {
	if int64(address) != w.next {
		w.text = fmt.Appendf(w.text, "$A%04X,%s", address, newline)
	}
	w.next = int64(address) + int64(len(bytes)/step)
	for _, b := range bytes {
		w.putBytes(b)
		w.put(" ")
	}
	w.put(newline)
}
