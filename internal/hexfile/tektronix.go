package hexfile

import (
	"errors"
	"strconv"
	"strings"
)

const tektronixEnd = "%0E81E800000000"

// The record is %, two digits of length, one of type, two of checksum, one that counts the
// digits of the address, the address and the data.
const tektronixHead = 7

func (r *reader) tektronix(line string) error {
	if line[0] != '%' {
		return errors.New("a record must start with %")
	}
	if len(line) < tektronixHead {
		return errCutShort
	}
	head, err := decodeBytes(line[1:3] + line[4:6] + "0" + line[6:7])
	if err != nil {
		return err
	}
	if int(head[0]) != len(line)-1 {
		return lengthError(int(head[0]), len(line)-1)
	}
	if line[3] == '3' { // symbols
		return nil
	}
	if want := digitSum(line[1:4]) + digitSum(line[6:]); head[1] != want {
		return checksumError(uint32(head[1]), uint32(want))
	}
	dataAt := min(tektronixHead+int(head[2]), len(line))
	address, err := strconv.ParseUint(line[tektronixHead:dataAt], 16, 32)
	if err != nil {
		return errors.New("the address is not a 32-bit hexadecimal number")
	}
	data, err := decodeBytes(line[dataAt:])
	switch line[3] {
	case '6':
		r.add(uint32(address), data)
	case '8':
		r.ended = true
	default:
		return errors.New("the record's type is not 3, 6 or 8")
	}
	return err
}

func digitSum(digits string) (total byte) {
	for _, digit := range strings.ToUpper(digits) {
		total += byte(strings.IndexRune(hexDigits, digit))
	}
	return total
}

func (w *writer) tektronix(address uint32, bytes []byte, _ int) {
	start := len(w.text)
	w.put("%")
	w.putBytes(byte(tektronixHead - 1 + 8 + 2*len(bytes)))
	w.put("6008")
	w.putBytes(byte(address>>24), byte(address>>16), byte(address>>8), byte(address))
	w.putBytes(bytes...)
	checksum := digitSum(string(w.text[start+1:]))
	w.text[start+4], w.text[start+5] = hexDigits[checksum>>4], hexDigits[checksum&0xF]
	w.put(newline)
}
