package hexfile

import (
	"errors"
	"fmt"
)

// The types of Intel record.
const (
	intelData = iota
	intelEndOfFile
	intelSegment
	intelSegmentStart
	intelLinear
	intelLinearStart
)

const intelEnd = ":00000001FF"

func (r *reader) intel(line string) error {
	if line[0] != ':' {
		return errors.New("a record must start with a colon")
	}
	record, err := decodeBytes(line[1:])
	if err != nil {
		return err
	}
	if len(record) < 5 {
		return errCutShort
	}
	last := len(record) - 1
	data := record[4:last]
	if int(record[0]) != len(data) {
		return lengthError(int(record[0]), len(data))
	}
	if want := -sum(record[:last]); record[last] != want {
		return checksumError(uint32(record[last]), uint32(want))
	}
	switch kind := record[3]; kind {
	case intelData:
		r.add(r.base+bigEndian(record[1:3]), data)
	case intelEndOfFile:
		r.ended = true
	case intelSegment:
		r.base = bigEndian(data) << 4
	case intelLinear:
		r.base = bigEndian(data) << 16
	case intelSegmentStart, intelLinearStart:
	default:
		return fmt.Errorf("unknown record type %02X", kind)
	}
	return nil
}

func (w *writer) intel(address uint32, bytes []byte, _ int) {
	if upper := address >> 16; upper != w.upper {
		w.upper = upper
		w.intelRecord(intelLinear, 0, []byte{byte(upper >> 8), byte(upper)})
	}
	w.intelRecord(intelData, uint16(address), bytes)
}

func (w *writer) intelRecord(kind byte, address uint16, data []byte) {
	head := []byte{byte(len(data)), byte(address >> 8), byte(address), kind}
	w.put(":")
	w.putBytes(head...)
	w.putBytes(data...)
	w.putBytes(-sum(head) - sum(data))
	w.put(newline)
}
