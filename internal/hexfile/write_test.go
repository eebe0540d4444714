package hexfile_test

import (
	"testing"

	"github.com/c5xsim/c5xsim/internal/hexfile"
)

func joinLines(lines ...string) (text string) {
	for _, line := range lines {
		text += line + "\r\n"
	}
	return text
}

// makeBlock returns size bytes that count up from 0.
func makeBlock(address uint32, size int) hexfile.Block {
	block := hexfile.Block{Address: address}
	for i := range size {
		block.Bytes = append(block.Bytes, byte(i))
	}
	return block
}

type writeCase struct {
	name     string
	format   hexfile.Format
	step     int
	blocks   []hexfile.Block
	expected string
}

// The expected files are model-derived from SPRU018D section 11.11, with checksums computed apart
// from this package. S-records are S2 and S8, as dsphex writes them; the manual's figure has S1.
var writeCases = []writeCase{
	{"Intel, two records", hexfile.Intel, 1, []hexfile.Block{makeBlock(0x100, 33)}, joinLines(
		":20010000000102030405060708090A0B0C0D0E0F101112131415161718191A1B1C1D1E1FEF",
		":0101200020BE",
		":00000001FF",
	)},
	{"Intel, word addresses", hexfile.Intel, 2, []hexfile.Block{makeBlock(0x100, 34)}, joinLines(
		":20010000000102030405060708090A0B0C0D0E0F101112131415161718191A1B1C1D1E1FEF",
		":020110002021AC",
		":00000001FF",
	)},
	{"Intel, across 64K", hexfile.Intel, 1, []hexfile.Block{makeBlock(0xFFFE, 4), makeBlock(0x123456, 1)}, joinLines(
		":02FFFE00000100",
		":020000040001F9",
		":020000000203F9",
		":020000040012E8",
		":013456000075",
		":00000001FF",
	)},
	{"Intel, words across 64K", hexfile.Intel, 2, []hexfile.Block{makeBlock(0xFFFF, 4)}, joinLines(":02FFFF000001FF", ":020000040001F9", ":020000000203F9", ":00000001FF")},
	{"Motorola, two records", hexfile.Motorola, 1, []hexfile.Block{makeBlock(0x123456, 33)}, joinLines(
		"S00600004844521B",
		"S224123456000102030405060708090A0B0C0D0E0F101112131415161718191A1B1C1D1E1F4F",
		"S205123476201E",
		"S804000000FB",
	)},
	{"Motorola, 32-bit address", hexfile.Motorola, 1, []hexfile.Block{makeBlock(0x1000002, 2)}, joinLines("S00600004844521B", "S307010000020001F4", "S804000000FB")},
	{"Tektronix, two records", hexfile.Tektronix, 1, []hexfile.Block{makeBlock(0x12345678, 33)}, joinLines(
		"%4E644812345678000102030405060708090A0B0C0D0E0F101112131415161718191A1B1C1D1E1F",
		"%1063781234569820",
		"%0E81E800000000",
	)},
	{"TI-Tagged, two records", hexfile.Tagged, 2, []hexfile.Block{makeBlock(0xABC0, 18)}, joinLines("K000COFFTOTI9ABC0B0001B0203B0405B0607B0809B0A0BB0C0DB0E0F7F2AFF", "9ABC8B10117FD8DF", ":")},
	{"ASCII-Hex, two lines", hexfile.ASCII, 1, []hexfile.Block{makeBlock(0x100, 25)},
		joinLines("\x02 $A0100,", "00 01 02 03 04 05 06 07 08 09 0A 0B 0C 0D 0E 0F 10 11 12 13 14 15 16 17 ", "18 ", "\x03")},
	{"ASCII-Hex, an address only at a discontinuity", hexfile.ASCII, 2, []hexfile.Block{makeBlock(0x10, 4), makeBlock(0x12, 2), makeBlock(0x14, 2)},
		joinLines("\x02 $A0010,", "00 01 02 03 ", "00 01 ", "$A0014,", "00 01 ", "\x03")},
	{"ASCII-Hex, no address at 0", hexfile.ASCII, 1, []hexfile.Block{makeBlock(0, 2), makeBlock(8, 1)},
		joinLines("\x02 00 01 ", "$A0008,", "00 ", "\x03")},
}

func TestWrite(t *testing.T) {
	for _, c := range writeCases {
		if actual := string(hexfile.Write(c.format, c.blocks, c.step)); actual != c.expected {
			t.Errorf("%s:\nactual   %q\nexpected %q", c.name, actual, c.expected)
		}
	}
}
