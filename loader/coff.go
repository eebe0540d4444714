package loader

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/c5xsim/c5xsim/internal/cinit"
	"github.com/c5xsim/c5xsim/internal/plain"
	"github.com/c5xsim/c5xsim/internal/symtab"
	"github.com/c5xsim/c5xsim/mem"
	"github.com/c5xsim/c5xsim/toolchain/coff"
	"github.com/c5xsim/c5xsim/toolchain/diag"
)

// coffReader turns one COFF file into an Image.
type coffReader struct {
	file  *coff.File
	image *Image
	// segments holds the segment of each section, or nil for one that takes no memory.
	segments []*Segment
	absolute []*Segment // the pieces that .asect made, by run address
}

// FromCOFF makes the image of a linked file, with whose sections it shares its words. In the
// image of an object file every section lies at address 0.
func FromCOFF(file *coff.File) (*Image, error) {
	r, err := readCOFF(file)
	if err != nil {
		return nil, err
	}
	return r.image, nil
}

// SectionLines returns the source lines of each section of a file, linked or not, by address.
func SectionLines(file *coff.File) ([][]Line, error) {
	r, err := readCOFF(file)
	if err != nil {
		return nil, err
	}
	lines := make([][]Line, len(r.segments))
	for i, segment := range r.segments {
		if segment != nil {
			lines[i] = segment.lines
		}
	}
	return lines, nil
}

func readCOFF(file *coff.File) (*coffReader, error) {
	r := &coffReader{file: file, image: new(Image), segments: make([]*Segment, len(file.Sections))}
	for i, section := range file.Sections {
		if err := r.addSection(i, section); err != nil {
			return nil, fmt.Errorf("section %s %w", plain.Text(section.Name), err)
		}
	}
	functions := r.readC()
	for i, section := range file.Sections {
		if r.segments[i] != nil {
			r.addLines(r.segments[i], section, functions)
		}
	}
	slices.SortStableFunc(r.absolute, func(a, b *Segment) int { return cmp.Compare(a.Run, b.Run) })
	r.addSymbols()
	r.findEntry()
	return r, nil
}

func (r *coffReader) addSection(index int, section *coff.Section) error {
	switch {
	case cinit.IsTable(section):
		return r.addInitializers(section.Data)
	case section.Flags&(coff.SectionDummy|coff.SectionCopy) != 0:
		return nil
	case section.Page > uint16(mem.IO):
		if section.Loaded() {
			r.image.Warnings = append(r.image.Warnings, diag.Warningf(diag.Pos{},
				"section %s is not loaded: it is on page %d, and the chip has pages 0 to 2", plain.Text(section.Name), section.Page))
		}
		return nil
	}
	start := int64(max(section.Load, section.Run))
	size := min(int64(section.Size), SpaceSize-start)
	if section.Loaded() && size < int64(section.Size) {
		return fmt.Errorf("does not fit in the 64K-word space: it has %d words at 0x%04x", section.Size, start)
	}
	if size < 0 {
		return nil
	}
	segment := NewSegment(plain.Text(section.Name), mem.Space(section.Page), uint16(section.Load), nil)
	segment.Run, segment.RunSpace = uint16(section.Run), mem.Space(min(section.RunPage(), uint16(mem.IO)))
	segment.Size, segment.isSection = int(size), true
	if section.Loaded() {
		segment.Words = section.Data
	}
	if segment.RunSpace != mem.Program || symtab.IsCompilerTable(section) {
		segment.content = Data
	}
	r.segments[index] = segment
	if size > 0 {
		r.image.Segments = append(r.image.Segments, segment)
	}
	return nil
}

// addInitializers does the copying that the linker's -cr leaves to the loader.
func (r *coffReader) addInitializers(table []uint16) error {
	records, err := cinit.Records(table)
	for _, record := range records {
		r.image.Segments = append(r.image.Segments, NewSegment(".cinit", mem.Data, record.Address, record.Words))
	}
	return err
}

// findEntry takes the file's entry point. The linker writes 0 when it found none, and then the
// program starts with its code unless it has a reset vector.
func (r *coffReader) findEntry() {
	im := r.image
	if r.file.Optional == nil {
		return
	}
	im.Entry, im.HasEntry = uint16(r.file.Optional.Entry), true
	if im.Entry != 0 || im.Loads(mem.Program, 0) {
		return
	}
	for _, segment := range im.Segments {
		if segment.Space == mem.Program && segment.Words != nil && (!im.entryGuessed || segment.Name == ".text") {
			im.Entry, im.entryGuessed = segment.Load, true
		}
	}
}

func (r *coffReader) addSymbols() {
	symbols := make([]Symbol, 0, len(r.file.Symbols)+len(r.segments))
	for i := range r.file.Symbols {
		if symbol, ok := r.symbol(&r.file.Symbols[i]); ok {
			symbols = append(symbols, symbol)
		}
	}
	for _, s := range r.segments {
		if s != nil && s.Size > 0 {
			symbols = append(symbols, Symbol{Name: s.Name, Kind: Marker, Space: s.RunSpace, Address: s.Run, Value: int32(s.Run), Segment: s})
		}
	}
	r.image.symbols = symbols
}

func (r *coffReader) symbol(s *coff.Symbol) (Symbol, bool) {
	if !symtab.IsName(s) {
		return Symbol{}, false
	}
	symbol := Symbol{Name: plain.Text(s.Name), Kind: Local, Address: uint16(s.Value), Value: int32(uint16(s.Value))}
	if s.IsGlobal() {
		symbol.Kind = Global
	}
	section := r.file.SectionOf(s)
	if section == nil {
		piece, ok := lastAtOrBefore(r.absolute, symbol.Address, func(s **Segment) uint16 { return (*s).Run })
		switch {
		case ok && (*piece).Holds(mem.Program, symbol.Address) && s.Class != coff.ClassStatic:
			symbol.Segment = *piece
		case s.Class != coff.ClassLabel:
			symbol.Kind, symbol.Value = Constant, s.Value
		}
		return symbol, true
	}
	symbol.Space = mem.Space(min(section.Page, uint16(mem.IO)))
	if symbol.Segment = r.segments[s.Section-1]; symbol.Segment != nil && !s.IsLoadLabel() {
		symbol.Space = symbol.Segment.RunSpace
	}
	if symtab.IsBound(s, section) {
		symbol.Kind = Marker
	}
	return symbol, symbol.Kind != Marker || s.Name != section.Name || section.Size == 0 // a segment gives its own name
}
