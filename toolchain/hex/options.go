// Package hex converts a linked file to the files that an EPROM programmer takes, as TI's
// dsphex does.
//
// ParseCommand reads dsphex's command line and command files into Options. Convert then works
// in steps: it picks the sections, gathers those to boot into a table, places each at its
// address in a range of ROM, and slices every range into files as wide as one chip.
package hex

import (
	"github.com/c5xsim/c5xsim/internal/hexfile"
	"github.com/c5xsim/c5xsim/toolchain/diag"
)

// Format is a way of writing a ROM's bytes in a file.
type Format = hexfile.Format

// The formats.
const (
	Tektronix = hexfile.Tektronix
	ASCII     = hexfile.ASCII
	Intel     = hexfile.Intel
	Motorola  = hexfile.Motorola
	Tagged    = hexfile.Tagged
	Binary    = hexfile.Binary
)

// Limits, far above real use.
const (
	MaxAddress    = 1 << 24  // the first ROM address that is refused
	MaxImageBytes = 64 << 20 // of all the ranges that are filled
	MaxRanges     = 4096
	MaxNesting    = 16   // of command files
	MaxFiles      = 1024 // command files read in all
)

// Options say what to convert and how. The zero value gives dsphex's defaults.
type Options struct {
	Input   string   // names the file in messages, and the outputs that have no name
	Outputs []string // low bits first, range after range
	Format  Format

	// MemWidth is the bits at one address, 8 or 16; 0 means 16. ROMWidth is the bits in one
	// file; 0 means 8, but all of them for Tagged and Binary.
	MemWidth, ROMWidth int
	// HighFirst puts the high byte of a word first in byte-wide memory and in a Binary file.
	HighFirst bool

	Image bool   // fill whole ranges
	Fill  *Value // a 16-bit word; nil means 0, but 0xFFFF in an EPROM
	Zero  bool   // number each file from 0
	Bytes bool   // number bytes, not words

	Boot       bool   // make a boot table of the sections
	BootOrigin *Value // where the table lies; nil means the first range, or else the first section
	BootPage   int
	Entry      string // a symbol or an address; "" means the file's entry point

	// EPROM, if not 0, is the size in bytes of a byte-wide boot EPROM to make in one file.
	EPROM int

	Ranges   []Range  // from ROMS
	Sections []Choice // from SECTIONS; none means all
	Exclude  []string // sections to leave out
}

// Value is a number that may be absent.
type Value uint32

// Range is a stretch of ROM that gets files of its own. Its addresses count memory words.
type Range struct {
	Name               string
	Page               int
	Origin             uint32
	Length             uint32 // 0 means to the end of memory
	MemWidth, ROMWidth int    // 0 means as in Options
	Fill               *Value
	Files              []string
	Pos                diag.Pos
}

func (r *Range) end() uint32 {
	if r.Length == 0 {
		return MaxAddress
	}
	return r.Origin + r.Length
}

// Choice names a section to convert.
type Choice struct {
	Name    string
	Address *Value // in the ROM; nil means the section's load address
	Boot    bool
	Pos     diag.Pos
}

// Result is what a conversion makes.
type Result struct {
	Files    []File
	Map      []byte // says what lies where
	Warnings diag.List
}

// File is one output.
type File struct {
	Name string
	Data []byte
	// Contents says in a line which bits of which addresses the file holds.
	Contents string
}
