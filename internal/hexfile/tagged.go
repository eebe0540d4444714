package hexfile

import (
	"bytes"
	"errors"
	"fmt"
	"strconv"
	"unicode"
)

// taggedHeader is K, the length of this field, and a program name.
const taggedHeader = "K000COFFTOTI"

// FieldSize is the length of a field in TI-Tagged and .dsk files: a tag and four digits.
const FieldSize = 5

// CutField takes the first field of a TI-Tagged or .dsk line.
func CutField(line string) (tag byte, value uint16, rest string, err error) {
	if len(line) < FieldSize {
		return 0, 0, "", errCutShort
	}
	number, err := strconv.ParseUint(line[1:FieldSize], 16, 16)
	if err != nil {
		return 0, 0, "", fmt.Errorf("%+q is not a tag and four hexadecimal digits", line[:FieldSize])
	}
	return byte(unicode.ToUpper(rune(line[0]))), uint16(number), line[FieldSize:], nil
}

func (r *reader) tagged(line string) error {
	if line == ":" {
		r.ended = true
		return nil
	}
	for rest := line; rest != "F"; {
		tag, value, after, err := CutField(rest)
		if err != nil {
			return err
		}
		switch tag {
		case 'K':
			after = rest[min(max(int(value), FieldSize), len(rest)):]
		case '9':
			r.base = uint32(value)
		case 'B':
			r.add(r.base, []byte{byte(value >> 8), byte(value)})
			r.base++
		case '7':
			if want := taggedChecksum([]byte(line[:len(line)-len(rest)+1])); value != want {
				return checksumError(uint32(value), uint32(want))
			}
		case '8': // a checksum to ignore
		default:
			return errors.New("unknown tag " + strconv.QuoteToASCII(rest[:1]))
		}
		rest = after
	}
	return nil
}

func taggedChecksum(text []byte) (checksum uint16) {
	for _, c := range text {
		checksum -= uint16(c)
	}
	return checksum
}

func (w *writer) tagged(address uint32, data []byte, _ int) {
	start := bytes.LastIndexByte(w.text, '\n') + 1
	w.put("9")
	w.putBytes(byte(address>>8), byte(address))
	for ; len(data) > 1; data = data[2:] {
		w.put("B")
		w.putBytes(data[:2]...)
	}
	w.put("7")
	w.text = fmt.Appendf(w.text, "%04XF%s", taggedChecksum(w.text[start:]), newline)
}
