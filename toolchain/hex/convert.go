package hex

import (
	"cmp"
	"slices"

	"github.com/c5xsim/c5xsim/internal/cinit"
	"github.com/c5xsim/c5xsim/toolchain/coff"
	"github.com/c5xsim/c5xsim/toolchain/diag"
)

// piece is words on their way to a ROM: a section, or its record in a boot table.
type piece struct {
	name    string
	page    int
	load    uint32
	words   []uint16
	address *Value // in the ROM, if it does not follow from load
	boot    bool
}

type converter struct {
	Options
	Result
	file   *coff.File
	pieces []piece
	filled int // bytes of the ranges filled so far
}

// Convert makes the ROM files for a linked file.
func Convert(file *coff.File, options Options) (*Result, error) {
	c := converter{Options: options, file: file}
	steps := []func() error{c.checkLinked, c.pickSections, c.makeBootTable, c.writeRanges}
	if c.EPROM != 0 {
		steps = []func() error{c.checkLinked, c.pickSections, c.writeEPROM}
	}
	for _, step := range steps {
		if err := step(); err != nil {
			return nil, err
		}
	}
	return &c.Result, nil
}

// at gives the place of a directive, or else the input.
func (c *converter) at(pos diag.Pos) diag.Pos { return cmp.Or(pos, diag.Pos{File: c.Input}) }

func (c *converter) errorf(format string, args ...any) error {
	return diag.Errorf(diag.Pos{File: c.Input}, format, args...)
}

func (c *converter) warnf(pos diag.Pos, format string, args ...any) {
	c.Warnings = append(c.Warnings, diag.Warningf(c.at(pos), format, args...))
}

func (c *converter) checkLinked() error {
	unresolved := func(s *coff.Section) bool { return len(s.Relocations) > 0 }
	if !c.file.Executable() && slices.ContainsFunc(c.file.Sections, unresolved) {
		return c.errorf("this is an object file, which has no addresses yet: link it first")
	}
	return nil
}

func (c *converter) pickSections() error {
	byName := map[string][]piece{}
	for _, section := range c.file.Sections {
		pieces, err := piecesOf(section)
		if err != nil {
			return c.errorf("section %s %v", section.Name, err)
		}
		byName[section.Name] = append(byName[section.Name], pieces...)
		if len(c.Sections) == 0 {
			c.pieces = append(c.pieces, pieces...)
		}
	}
	for _, choice := range c.Sections {
		pieces, known := byName[choice.Name]
		if !known { // the older tools keep eight characters of a name
			pieces, known = byName[choice.Name[:min(8, len(choice.Name))]]
		}
		switch {
		case !known:
			c.warnf(choice.Pos, "%s has no section %s", c.Input, choice.Name)
		case len(pieces) == 0:
			c.warnf(choice.Pos, "section %s has no contents to convert", choice.Name)
		case len(pieces) > 1 && choice.Address != nil:
			return diag.Errorf(c.at(choice.Pos), "section %s is loaded in several places, so it cannot take one paddr", choice.Name)
		case len(c.pieces)+len(pieces) > coff.MaxSections:
			return diag.Errorf(c.at(choice.Pos), "SECTIONS names more than %d sections", coff.MaxSections)
		}
		for _, p := range pieces {
			p.address, p.boot = choice.Address, choice.Boot
			c.pieces = append(c.pieces, p)
		}
	}
	excluded := map[string]bool{}
	for _, name := range c.Exclude {
		if _, excluded[name] = byName[name]; !excluded[name] {
			return c.errorf("there is no section %s to exclude", name)
		}
	}
	if c.pieces = slices.DeleteFunc(c.pieces, func(p piece) bool { return excluded[p.name] }); len(c.pieces) == 0 {
		return c.errorf("there is no initialized section to convert")
	}
	total := 0
	for _, p := range c.pieces {
		total += 2 * len(p.words)
	}
	return c.checkSize(total)
}

func (c *converter) checkSize(bytes int) error {
	if bytes > MaxImageBytes {
		return c.errorf("the ROMs would hold more than the limit of %d MiB", MaxImageBytes>>20)
	}
	return nil
}

func piecesOf(section *coff.Section) ([]piece, error) {
	if section.Loaded() {
		return []piece{{name: section.Name, page: int(section.Page), load: section.Load, words: section.Data}}, nil
	}
	if !cinit.IsTable(section) {
		return nil, nil
	}
	records, err := cinit.Records(section.Data)
	pieces := make([]piece, len(records))
	for i, record := range records {
		pieces[i] = piece{name: section.Name, page: dataPage, load: uint32(record.Address), words: record.Words}
	}
	return pieces, err
}

const dataPage = 1

// bytes spreads the words over two bytes each. The boot loader always wants the high one first.
func (p *piece) bytes(highFirst bool) []byte {
	bytes := make([]byte, 0, 2*len(p.words))
	for _, word := range p.words {
		if highFirst || p.boot {
			bytes = append(bytes, byte(word>>8), byte(word))
		} else {
			bytes = append(bytes, byte(word), byte(word>>8))
		}
	}
	return bytes
}
