package hex

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"

	"github.com/c5xsim/c5xsim/cpu/isa"
	"github.com/c5xsim/c5xsim/internal/hexfile"
	"github.com/c5xsim/c5xsim/toolchain/diag"
)

// What the boot loader in the chip's ROM expects of an EPROM (SPRU056D section 8.8).
const (
	globalStart   = 0x8000 // it sees the EPROM in global data memory, from here up
	spaceEnd      = 0x10000
	tableAlign    = 0x400 // the selection word keeps six bits of the table's address
	byteWideEPROM = 0b01  // its two low bits
)

// smallestRAM is the size of block B0. Two addresses inside one such block are both RAM or
// both not, whatever the board.
const smallestRAM = 0x200

func isEPROMSize(size int) bool { return size >= tableAlign && size <= 1<<20 && size&(size-1) == 0 }

func isBoot(p piece) bool { return p.boot }

// record is the piece as the boot loader reads it: destination, length less one, and words.
func (p piece) record() piece {
	p.words, p.boot = append([]uint16{uint16(p.load), uint16(len(p.words) - 1)}, p.words...), true
	return p
}

// makeBootTable turns the sections to boot into records, one after another.
func (c *converter) makeBootTable() error {
	if c.Boot && !slices.ContainsFunc(c.pieces, isBoot) {
		for i := range c.pieces {
			c.pieces[i].boot = c.pieces[i].address == nil
		}
	}
	index := slices.IndexFunc(c.pieces, isBoot)
	if index < 0 {
		if c.BootOrigin != nil {
			c.warnf(diag.Pos{}, "-bootorg has no effect: give -boot, or mark a section as boot in SECTIONS")
		}
		return nil
	}
	first := c.pieces[index]
	if entry, err := c.entry(); err != nil {
		return err
	} else if c.Entry != "" && entry != first.load {
		c.warnf(diag.Pos{}, "a C5x boot table has no place for the entry point 0x%04x: the chip starts at 0x%04x, the first word that it loads", entry, first.load)
	}
	address, width := c.bootOrigin(first)
	count := 0
	for i, p := range c.pieces {
		if p.boot {
			p = p.record()
			p.page, p.address = c.BootPage, new(Value(address))
			address += uint32(len(p.words) * 16 / width)
			c.pieces[i], count = p, count+1
		}
	}
	if count > 1 {
		c.warnf(diag.Pos{}, "the boot table has %d sections, and the chip's own boot loader loads only the first, %s", count, first.name)
	}
	return nil
}

// bootOrigin gives the table's address, and the width of the memory there.
func (c *converter) bootOrigin(first piece) (address uint32, width int) {
	for _, r := range c.Ranges {
		width, _ = c.widths(&r)
		switch {
		case r.Page != c.BootPage:
		case c.BootOrigin == nil:
			return r.Origin, width
		case uint32(*c.BootOrigin) >= r.Origin && uint32(*c.BootOrigin) < r.end():
			return uint32(*c.BootOrigin), width
		}
	}
	if width, _ = c.widths(&Range{}); c.BootOrigin != nil {
		return uint32(*c.BootOrigin), width
	}
	return first.load, width
}

// entry gives the address at which the program starts, or 0 if nothing says.
func (c *converter) entry() (uint32, error) {
	if c.Entry == "" {
		if c.file.Optional == nil {
			return 0, nil
		}
		return c.file.Optional.Entry, nil
	}
	if symbol := c.file.Global(c.Entry); symbol != nil {
		return uint32(symbol.Value), nil
	}
	address, err := token{text: c.Entry}.number("", spaceEnd-1)
	if err != nil {
		return 0, c.errorf("the entry point %s is neither a global symbol nor an address", c.Entry)
	}
	return address, nil
}

// writeEPROM makes all of a byte-wide boot EPROM: the table, and the selection word at its end.
func (c *converter) writeEPROM() error {
	if !isEPROMSize(c.EPROM) || len(c.Ranges) > 0 || len(c.Outputs) > 1 || c.MemWidth == 16 || c.ROMWidth == 16 || c.Format == Tagged {
		return c.errorf("-eprom makes one byte-wide file, so it does not go with ROMS, a width of 16, TI-Tagged or a second -o")
	}
	records, err := c.epromRecords()
	if err != nil {
		return err
	}
	base := max(spaceEnd-c.EPROM, globalStart)
	origin := int(*cmp.Or(c.BootOrigin, new(Value(base))))
	if origin < base || origin >= spaceEnd || origin%tableAlign != 0 {
		return c.errorf("-bootorg 0x%04x is not a multiple of 0x%x from 0x%04x to 0xfc00, where the chip can find the table", origin, tableAlign, base)
	}
	selection := byte(origin>>8 | byteWideEPROM)
	var table []byte
	c.mapHeading()
	for _, record := range records {
		c.mapLine(uint32(origin+len(table)), 2*len(record.words), record.describe())
		table = append(table, record.bytes(true)...)
	}
	c.mapLine(spaceEnd-1, 1, fmt.Sprintf("selection word 0x%02x", selection))
	if room := spaceEnd - origin; len(table) > room || len(table) == room && table[room-1] != selection {
		return c.errorf("the boot table takes %d bytes, and the EPROM has room for %d between 0x%04x and the selection word", len(table), room-1, origin)
	}
	window := c.filler(cmp.Or(c.Fill, new(Value(0xFFFF))), 8, 0, spaceEnd-base)
	copy(window[origin-base:], table)
	window[len(window)-1] = selection
	// The chip sees 32K. Copies make a larger part work however its upper address pins are tied.
	image := hexfile.Block{Bytes: bytes.Repeat(window, c.EPROM/len(window))}

	format := cmp.Or(c.Format, Binary)
	c.addFile(File{
		Name:     cmp.Or(cmp.Or(c.Outputs...), c.defaultName(format, 0, true)),
		Data:     encode(format, []hexfile.Block{image}, 1),
		Contents: fmt.Sprintf("%dK boot EPROM, %d bytes of table at 0x%04x, selection word 0x%02x", c.EPROM>>10, len(table), origin, selection),
	})
	return nil
}

// epromRecords keeps a table that SECTIONS lays out, and otherwise makes the one record that
// the chip's boot loader can read.
func (c *converter) epromRecords() ([]piece, error) {
	if slices.ContainsFunc(c.pieces, isBoot) {
		records := make([]piece, len(c.pieces))
		for i, p := range c.pieces {
			if !p.boot {
				return nil, c.errorf("section %s is not marked boot, as the others in this EPROM are", p.name)
			}
			records[i] = p.record()
		}
		return records, nil
	}
	whole, err := c.joinProgram()
	if err == nil {
		whole, err = c.startAtEntry(whole)
	}
	return []piece{whole.record()}, err
}

func (c *converter) joinProgram() (piece, error) {
	slices.SortStableFunc(c.pieces, func(a, b piece) int { return cmp.Compare(a.load, b.load) })
	whole := piece{name: "the program", load: c.pieces[0].load}
	for i, p := range c.pieces {
		if p.page != 0 {
			return whole, c.errorf("section %s is loaded on page %d, and the boot loader fills only program memory: "+
				"link it to load on PAGE 0 and copy it at start-up, or leave it out with -exclude %[1]s", p.name, p.page)
		}
		gap := int(p.load-whole.load) - len(whole.words)
		if gap < 0 {
			return whole, c.errorf("sections %s and %s overlap at 0x%04x", c.pieces[i-1].name, p.name, p.load)
		}
		if int(p.load)+len(p.words) > spaceEnd {
			return whole, c.errorf("section %s runs past the end of program memory", p.name)
		}
		whole.words = append(append(whole.words, make([]uint16, gap)...), p.words...)
	}
	return whole, nil
}

// startAtEntry sees that the first word, to which the boot loader jumps, leads to the entry point.
func (c *converter) startAtEntry(whole piece) (piece, error) {
	entry, err := c.entry()
	if err != nil {
		return whole, err
	}
	first := isa.Decode(whole.words[0])
	branches := first != nil && (first.Op == isa.B || first.Op == isa.BD) && len(whole.words) > 1
	aligned := whole.load%smallestRAM == 0
	if entry == 0 && c.Entry == "" { // none was given: a reset vector, or else the code
		text := slices.IndexFunc(c.pieces, func(p piece) bool { return p.name == ".text" })
		if text < 0 || branches && aligned || whole.load == 0 {
			return whole, nil
		}
		entry = c.pieces[text].load
	}
	if entry == whole.load || branches && uint32(whole.words[1]) == entry {
		return whole, nil
	}
	if whole.load%smallestRAM < 2 {
		return whole, c.errorf("the boot loader starts at the first word that it loads, 0x%04x, but the entry point is 0x%04x: "+
			"link the entry point or a branch to it there, or give -e 0x%04[1]x to start there", whole.load, entry)
	}
	whole.load -= 2
	whole.name, whole.words = fmt.Sprintf("a branch to 0x%04x and the program", entry), append([]uint16{isa.B.Form().Bits, uint16(entry)}, whole.words...)
	return whole, nil
}
