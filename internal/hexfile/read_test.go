package hexfile_test

import (
	"maps"
	"strings"
	"testing"

	"github.com/c5xsim/c5xsim/internal/hexfile"
)

// mapBytes returns the bytes by byte address, so that record boundaries do not matter.
func mapBytes(blocks []hexfile.Block, step int) map[int]byte {
	bytes := map[int]byte{}
	for _, block := range blocks {
		for i, value := range block.Bytes {
			bytes[int(block.Address)*step+i] = value
		}
	}
	return bytes
}

func TestDetectAndRead(t *testing.T) {
	for _, c := range writeCases {
		if actual := hexfile.Detect(c.expected); actual != c.format {
			t.Errorf("%s: Detect = %v, expected %v", c.name, actual, c.format)
		}
		blocks, err := hexfile.Read("f", c.expected, c.format)
		if err != nil || !maps.Equal(mapBytes(blocks, c.step), mapBytes(c.blocks, c.step)) {
			t.Errorf("%s: Read = %v, %v; expected %v", c.name, blocks, err, c.blocks)
		}
	}
}

func TestDetectDistinguishesBinaryFromText(t *testing.T) {
	for text, expected := range map[string]hexfile.Format{
		"":                     hexfile.Binary,
		"\x02":                 hexfile.Binary,
		"\x02 12\x80\x79":      hexfile.Binary,
		"\x0212 ":              hexfile.Binary,
		":1\x00\x00\x00234567": hexfile.Binary,
		"Some other text":      hexfile.Binary,
		"\x02 \r\nAA 08 \x03":  hexfile.ASCII,
	} {
		if actual := hexfile.Detect(text); actual != expected {
			t.Errorf("Detect(%q) = %v, expected %v", text, actual, expected)
		}
	}
}

func TestReadAcceptsRecordTypesThatWriteOmits(t *testing.T) {
	for _, c := range []struct {
		format  hexfile.Format
		text    string
		address int
	}{
		{hexfile.Intel, joinLines(":020000021000EC", ":01000100AB53", ":0400000500000000F7", ":00000001FF"), 0x10001},
		{hexfile.Motorola, joinLines("S1040010AB40", "S9030000FC"), 0x10},
		{hexfile.Motorola, joinLines("S1040010AB40", "S5030001FB"), 0x10},
	} {
		blocks, err := hexfile.Read("f", c.text, c.format)
		if expected := map[int]byte{c.address: 0xAB}; err != nil || !maps.Equal(mapBytes(blocks, 1), expected) {
			t.Errorf("Read(%q) = %v, %v; expected %v", c.text, blocks, err, expected)
		}
	}
}

func TestReadRejectsMalformedRecords(t *testing.T) {
	for _, c := range []struct {
		format         hexfile.Format
		text, expected string
	}{
		{hexfile.Intel, ":01000100AB54", "f:1: error: Intel hex: the checksum is 54, but the record's contents give 53"},
		{hexfile.Intel, ":02000100AB53", "length as 2, but it is 1"},
		{hexfile.Intel, ":01000100AG53", `"G" is not a hexadecimal digit`},
		{hexfile.Intel, ":00000006FA", "unknown record type 06"},
		{hexfile.Intel, ":01000100AB53", "no end record"},
		{hexfile.Intel, ":00000001FF\n:01000100AB53", "f:2: error: Intel hex: text after"},
		{hexfile.Motorola, "S1040010AB41", "the checksum is 41, but the record's contents give 40"},
		{hexfile.Motorola, "S1050010AB40", "length as 5, but it is 4"},
		{hexfile.Motorola, "S4040010AB40", "must start with S0"},
		{hexfile.Tektronix, "%0E81F800000000", "the checksum is 1F, but the record's contents give 1E"},
		{hexfile.Tektronix, "%0F81E800000000", "length as 15, but it is 14"},
		{hexfile.Tagged, "90000B123470000F", "the checksum is 00, but the record's contents give FDC4"},
		{hexfile.Tagged, "Z0000F", `unknown tag "Z"`},
		{hexfile.Tagged, "90000B12", "cut short"},
		{hexfile.ASCII, "\x02 $AXY,\n\x03", `"$AXY" is not an address`},
		{hexfile.ASCII, "\x02 12 34", "no end record"},
	} {
		if _, err := hexfile.Read("f", c.text, c.format); err == nil || !strings.Contains(err.Error(), c.expected) {
			t.Errorf("Read(%q) = %v, expected an error with %q", c.text, err, c.expected)
		}
	}
}
