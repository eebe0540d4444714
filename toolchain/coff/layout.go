package coff

import (
	"encoding/binary"
	"errors"
	"fmt"
)

const (
	targetID      = 0x0092 // also the magic number of COFF0
	magicCOFF1    = 0x00C1
	magicCOFF2    = 0x00C2
	optionalMagic = 0x0108

	optionalSize   = 28
	lineSize       = 6
	symbolSize     = 18
	inlineName     = 8  // bytes of a symbol's or section's name that fit in its entry
	inlineFileName = 14 // bytes of a file's name that fit in an auxiliary entry
)

// layout holds the sizes in bytes that differ between the versions.
type layout struct{ header, section, relocation int }

func (v Version) layout() layout {
	switch v {
	case COFF0:
		return layout{20, 40, 10}
	case COFF1:
		return layout{22, 40, 12}
	}
	return layout{22, 48, 12}
}

// String returns the version's name, such as COFF2.
func (v Version) String() string { return fmt.Sprintf("COFF%d", uint8(v)) }

func byteOrder(bigEndian bool) binary.ByteOrder {
	if bigEndian {
		return binary.BigEndian
	}
	return binary.LittleEndian
}

// ErrNotCOFF is the error for data that does not begin like any TI object file.
var ErrNotCOFF = errors.New("not a TI COFF file")

// Is reports whether data begins like a TI COFF file, for this family of chips or another.
func Is(data []byte) bool {
	_, _, ok := readMagic(data)
	return ok
}

// readMagic returns the first word of the file, whose high byte is always 0 and so gives the byte order away.
func readMagic(data []byte) (magic uint16, bigEndian, ok bool) {
	if len(data) < 2 || (data[0] != 0 && data[1] != 0) {
		return 0, false, false
	}
	magic = uint16(data[0] | data[1])
	ok = magic == targetID || magic == magicCOFF1 || magic == magicCOFF2 || otherTarget(magic) != ""
	return magic, data[0] == 0, ok
}

// otherTarget names the TI chip family that has this target id.
func otherTarget(id uint16) string {
	switch id {
	case 0x0093:
		return "TMS320C3x/C4x"
	case 0x0095:
		return "TMS320C8x"
	case 0x0097:
		return "TMS470"
	case 0x0098:
		return "TMS320C54x"
	case 0x0099:
		return "TMS320C6000"
	case 0x009C:
		return "TMS320C55x"
	case 0x009D:
		return "TMS320C28x"
	case 0x00A0:
		return "MSP430"
	case 0x00A1:
		return "TMS320C55x+"
	}
	return ""
}

func wrongTarget(id uint16) error {
	chip := "an unknown chip"
	if name := otherTarget(id); name != "" {
		chip = "the " + name
	}
	return fmt.Errorf("COFF file is for %s (target 0x%04x), not the TMS320C5x (0x%04x)", chip, id, targetID)
}
