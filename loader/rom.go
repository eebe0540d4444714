package loader

import (
	"cmp"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/c5xsim/c5xsim/internal/dosfs"
	"github.com/c5xsim/c5xsim/internal/hexfile"
	"github.com/c5xsim/c5xsim/internal/plain"
	"github.com/c5xsim/c5xsim/internal/textfile"
	"github.com/c5xsim/c5xsim/mem"
	"github.com/c5xsim/c5xsim/toolchain/diag"
)

// Layout says how the bytes of a ROM image make words.
type Layout uint8

// The layouts.
const (
	// Usual is LowFirst, except in a hex file whose addresses count words, which is how TI's
	// converter writes HighFirst.
	Usual     Layout = iota
	LowFirst         // "le"
	HighFirst        // "be"
	ByteWide         // "bytes": each byte is the low half of a word, as a boot EPROM is wired
)

// ParseLayout reads "le", "be" or "bytes".
func ParseLayout(name string) (Layout, bool) {
	index := slices.Index([]string{"le", "be", "bytes"}, strings.ToLower(name))
	return Layout(index + 1), index >= 0
}

// ROM says where and how to load a ROM image.
type ROM struct {
	Space mem.Space
	// Address is where a flat image starts. A hex file's addresses count from it, unless none
	// of them is below it, when they stand as they are.
	Address uint16
	Layout  Layout
}

// Open reads a flat or hex ROM image. The spec is FILE, or FILE,LAYOUT, or LOW,HIGH for a pair
// of byte-wide ROMs; a file whose own name holds a comma is found first.
func (rom ROM) Open(fsys fs.FS, spec string) (*Image, error) {
	files := dosfs.New(fsys)
	name, second := spec, ""
	if _, err := files.Find(spec); err != nil && strings.Contains(spec, ",") {
		comma := strings.LastIndex(spec, ",")
		name, second = spec[:comma], spec[comma+1:]
	}
	if layout, ok := ParseLayout(second); ok {
		rom.Layout, second = layout, ""
	}
	open := func(name string) (*Image, error) {
		data, err := files.ReadFile(name)
		if err != nil {
			return nil, err
		}
		return rom.Read(name, data)
	}
	if second == "" {
		return open(name)
	}
	rom.Layout = ByteWide
	low, lowErr := open(name)
	high, highErr := open(second)
	if err := cmp.Or(lowErr, highErr); err != nil { // callers report one line
		return nil, err
	}
	if !joinHalves(low, high) {
		return nil, fileError(second, "it does not cover the same addresses as %s, which holds the low bytes", name)
	}
	return low, nil
}

func joinHalves(low, high *Image) bool {
	if !slices.EqualFunc(low.Segments, high.Segments, func(a, b *Segment) bool { return a.Load == b.Load && a.Size == b.Size }) {
		return false
	}
	for i, segment := range high.Segments {
		for j, word := range segment.Words {
			low.Segments[i].Words[j] |= word << 8
		}
	}
	return true
}

// Read decodes a ROM image: flat bytes, or any format that the hex converter writes.
func (rom ROM) Read(name string, data []byte) (*Image, error) {
	if IsProgram(data) {
		return nil, fileError(name, "this is a program with its own addresses, not a ROM image: give it as the file to run")
	}
	text, _ := textfile.Decode(data) // what is not text is flat
	format := hexfile.Detect(text)
	blocks, unit := []hexfile.Block{{Bytes: data}}, countsBytes
	if format != hexfile.Binary {
		var err error
		if blocks, err = hexfile.Read(name, text, format); err != nil {
			return nil, err
		}
		blocks = slices.DeleteFunc(blocks, func(b hexfile.Block) bool { return len(b.Bytes) == 0 })
		slices.SortStableFunc(blocks, func(a, b hexfile.Block) int { return cmp.Compare(a.Address, b.Address) })
		if unit = addressUnit(blocks); format == hexfile.Tagged {
			unit = countsWords
		}
	}
	if len(blocks) == 0 || len(data) == 0 {
		return nil, fileError(name, "the ROM image is empty")
	}
	image := new(Image)
	if unit == countsEither && rom.Layout == Usual {
		image.Warnings = diag.List{diag.Warningf(diag.Pos{File: name},
			"too few records to tell how bytes make words: taking word addresses and the high byte first, as dsphex -romwidth 16 writes; "+
				"add ,be to the name to confirm this, ,le for byte addresses and the low byte first, or ,bytes for a byte-wide ROM")}
	}
	var err error
	image.Segments, err = rom.place(name, blocks, unit)
	if err != nil {
		return nil, err
	}
	return image, nil
}

// unit is what the addresses of a hex file count.
type unit uint8

const (
	countsEither unit = iota
	countsBytes
	countsWords
)

// addressUnit judges by the steps between sorted records: no format says what it counts.
func addressUnit(blocks []hexfile.Block) unit {
	found := countsEither
	for i, block := range blocks {
		size := uint32(len(block.Bytes))
		if size%2 != 0 {
			return countsBytes
		}
		if i+1 < len(blocks) {
			switch step := blocks[i+1].Address - block.Address; {
			case step >= size/2 && step < size:
				return countsWords
			case step == size:
				found = countsBytes
			}
		}
	}
	return found
}

func (rom ROM) place(name string, blocks []hexfile.Block, unit unit) ([]*Segment, error) {
	if unit == countsEither && rom.Layout == LowFirst || rom.Layout == ByteWide && unit != countsWords {
		unit = countsBytes
	}
	bytesPerWord, bytesPerAddress := int64(2), int64(1)
	if unit != countsBytes {
		bytesPerAddress = 2
	}
	if rom.Layout == ByteWide {
		if bytesPerWord = 1; unit == countsWords {
			return nil, fileError(name, "its records hold 16-bit words, so it is not a byte-wide ROM")
		}
	}
	highFirst := rom.Layout == HighFirst || rom.Layout == Usual && unit != countsBytes
	base := int64(rom.Address)
	if int64(blocks[0].Address)*bytesPerAddress/bytesPerWord >= base {
		base = 0
	}

	var g gatherer
	var word uint16
	next, pos := int64(0), diag.Pos{File: name}
	for _, block := range blocks {
		at := int64(block.Address) * bytesPerAddress
		switch pos.Line = block.Line; {
		case at < next:
			return nil, diag.Errorf(pos, "address 0x%04x is given twice", block.Address)
		case at != next && (at%bytesPerWord != 0 || next%bytesPerWord != 0):
			return nil, diag.Errorf(pos, halfWord)
		}
		for _, b := range block.Bytes {
			switch {
			case bytesPerWord == 1:
				word = uint16(b)
			case highFirst:
				word = word<<8 | uint16(b)
			default:
				word = word>>8 | uint16(b)<<8
			}
			if at++; at%bytesPerWord == 0 {
				if err := g.add(rom.Space, base+at/bytesPerWord-1, word); err != nil {
					return nil, diag.Errorf(pos, "%v", err)
				}
			}
		}
		next = at
	}
	if next%bytesPerWord != 0 {
		return nil, diag.Errorf(pos, halfWord)
	}
	return g.segments, nil
}

const halfWord = "an odd byte is left over, which is half a word; for a byte-wide ROM add ,bytes to the name, or give a pair as LOW,HIGH"

func fileError(name, format string, args ...any) error {
	return diag.Errorf(diag.Pos{File: name}, "%s", plain.Text(fmt.Sprintf(format, args...)))
}
