package hexfile

import (
	"errors"
	"strings"
)

const (
	motorolaHeader = "S00600004844521B" // "HDR"
	motorolaEnd    = "S804000000FB"
)

func (r *reader) motorola(line string) error {
	if len(line) < 2 || line[0] != 'S' && line[0] != 's' || !strings.Contains("012356789", line[1:2]) {
		return errors.New("a record must start with S0 to S3 or S5 to S9")
	}
	kind := line[1] - '0'
	addressSize := [...]int{2, 2, 3, 4, 0, 2, 3, 4, 3, 2}[kind]
	record, err := decodeBytes(line[2:])
	if err != nil {
		return err
	}
	if len(record) < addressSize+2 {
		return errCutShort
	}
	last := len(record) - 1
	if int(record[0]) != last {
		return lengthError(int(record[0]), last)
	}
	if want := ^sum(record[:last]); record[last] != want {
		return checksumError(uint32(record[last]), uint32(want))
	}
	switch kind {
	case 1, 2, 3:
		r.add(bigEndian(record[1:1+addressSize]), record[1+addressSize:last])
	case 5, 6:
		r.counted = true
	case 7, 8, 9:
		r.ended = true
	}
	return nil
}

func (w *writer) motorola(address uint32, bytes []byte, _ int) {
	kind, head := "S2", []byte{byte(len(bytes) + 4), byte(address >> 16), byte(address >> 8), byte(address)}
	if address >= 1<<24 {
		kind, head = "S3", append([]byte{head[0] + 1, byte(address >> 24)}, head[1:]...)
	}
	w.put(kind)
	w.putBytes(head...)
	w.putBytes(bytes...)
	w.putBytes(^(sum(head) + sum(bytes)))
	w.put(newline)
}
