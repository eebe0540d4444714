package coff

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
)

// Read reads a whole file from r. Its errors do not name the file; the caller should.
func Read(r io.Reader) (*File, error) {
	data, err := io.ReadAll(io.LimitReader(r, MaxFileSize+1))
	if err != nil {
		return nil, err
	}
	return Parse(data)
}

// Parse decodes a file of any version and byte order. The result does not refer to data.
//
// Every section number and symbol index in the result is valid, and every relocation lies inside its section's
// Data. Memory use is in proportion to len(data), whatever the file claims.
func Parse(data []byte) (*File, error) {
	r := reader{data: data, file: &File{}, unclaimed: uint64(len(data))}
	for _, step := range []func() error{r.header, r.symbols, r.sections} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	return r.file, nil
}

type reader struct {
	data  []byte
	order binary.ByteOrder
	file  *File
	// unclaimed counts the bytes that no table has used. It stops many tables from sharing the same bytes.
	unclaimed uint64

	sectionHeaders []byte
	symbolTable    []byte
	strings        string
	indexOfSlot    []int32 // -1 for an auxiliary entry
}

func damaged(format string, args ...any) error {
	return fmt.Errorf("damaged COFF file: "+format, args...)
}

// table returns count entries of size bytes at offset. what and name describe them for an error.
func (r *reader) table(offset, count uint32, size int, what, name string) ([]byte, error) {
	length := uint64(count) * uint64(size)
	if length == 0 {
		return nil, nil
	}
	end := uint64(offset) + length
	if end > uint64(len(r.data)) {
		return nil, fmt.Errorf("COFF file is cut short or damaged: it has %d bytes, but %s%s should end at byte %d",
			len(r.data), what, name, end)
	}
	if length > r.unclaimed {
		return nil, damaged("other tables overlap %s%s", what, name)
	}
	r.unclaimed -= length
	return r.data[offset:end], nil
}

func (r *reader) header() error {
	f := r.file
	magic, bigEndian, ok := readMagic(r.data)
	switch {
	case bytes.HasPrefix(r.data, []byte("\x7fELF")):
		return fmt.Errorf("%w: it is an ELF file", ErrNotCOFF)
	case len(r.data) == 0:
		return fmt.Errorf("%w: it is empty", ErrNotCOFF)
	case !ok:
		return ErrNotCOFF
	case len(r.data) > MaxFileSize:
		return fmt.Errorf("COFF file is larger than the limit of %d MiB", MaxFileSize>>20)
	case magic == magicCOFF1:
		f.Version = COFF1
	case magic == magicCOFF2:
		f.Version = COFF2
	case magic != targetID:
		return wrongTarget(magic)
	}
	f.BigEndian, r.order = bigEndian, byteOrder(bigEndian)

	sizes := f.Version.layout()
	h, err := r.table(0, 1, sizes.header, "the file header", "")
	if err != nil {
		return err
	}
	if f.Version != COFF0 && r.order.Uint16(h[20:]) != targetID {
		return wrongTarget(r.order.Uint16(h[20:]))
	}
	f.Time, f.Flags = r.order.Uint32(h[4:]), FileFlags(r.order.Uint16(h[18:]))

	sections, optional := uint32(r.order.Uint16(h[2:])), uint32(r.order.Uint16(h[16:]))
	if sections > MaxSections {
		return damaged("it claims %d sections", sections)
	}
	if err := r.optionalHeader(uint32(sizes.header), optional); err != nil {
		return err
	}
	r.sectionHeaders, err = r.table(uint32(sizes.header)+optional, sections, sizes.section, "the section headers", "")
	if err != nil {
		return err
	}
	f.Sections = make([]*Section, sections)
	return r.findSymbols(r.order.Uint32(h[8:]), r.order.Uint32(h[12:]))
}

func (r *reader) optionalHeader(offset, size uint32) error {
	if size == 0 {
		return nil
	}
	if size < optionalSize {
		return damaged("its optional header has %d bytes, not %d", size, optionalSize)
	}
	h, err := r.table(offset, size, 1, "the optional header", "")
	if err != nil {
		return err
	}
	r.file.Optional = &OptionalHeader{
		Release:   r.order.Uint16(h[2:]),
		TextSize:  r.order.Uint32(h[4:]),
		DataSize:  r.order.Uint32(h[8:]),
		BSSSize:   r.order.Uint32(h[12:]),
		Entry:     r.order.Uint32(h[16:]),
		TextStart: r.order.Uint32(h[20:]),
		DataStart: r.order.Uint32(h[24:]),
	}
	return nil
}

func (r *reader) sections() error {
	size := r.file.Version.layout().section
	for i := range r.file.Sections {
		s, err := r.section(r.sectionHeaders[i*size:])
		if err != nil {
			return err
		}
		r.file.Sections[i] = s
	}
	return nil
}

func (r *reader) section(h []byte) (*Section, error) {
	name, err := r.name(h[:inlineName])
	if err != nil {
		return nil, err
	}
	s := &Section{Name: name, Run: r.order.Uint32(h[8:]), Load: r.order.Uint32(h[12:]), Size: r.order.Uint32(h[16:])}
	var relocations, lines uint32
	if r.file.Version == COFF2 {
		relocations, lines = r.order.Uint32(h[32:]), r.order.Uint32(h[36:])
		s.Flags, s.Page = SectionFlags(r.order.Uint32(h[40:])), r.order.Uint16(h[46:])
		s.runPage = uint8(r.order.Uint16(h[44:]))
	} else {
		relocations, lines = uint32(r.order.Uint16(h[32:])), uint32(r.order.Uint16(h[34:]))
		s.Flags, s.Page = SectionFlags(r.order.Uint16(h[36:])), uint16(h[39])
		s.runPage = h[38]
	}
	if s.Size > MaxSectionWords {
		return nil, damaged("section %s claims %d words, and an address space has %d", name, s.Size, MaxSectionWords)
	}
	if err := r.contents(s, r.order.Uint32(h[20:])); err != nil {
		return nil, err
	}
	if err := r.relocations(s, r.order.Uint32(h[24:]), relocations); err != nil {
		return nil, err
	}
	return s, r.lines(s, r.order.Uint32(h[28:]), lines)
}

func (r *reader) contents(s *Section, offset uint32) error {
	if offset == 0 || s.Size == 0 || s.Flags&SectionBSS != 0 {
		return nil
	}
	raw, err := r.table(offset, s.Size, 2, "the contents of section ", s.Name)
	if err != nil {
		return err
	}
	s.Data = make([]uint16, s.Size)
	_, err = binary.Decode(raw, byteOrder(r.file.Flags&FlagBigEndian != 0), s.Data)
	return err
}

func (r *reader) relocations(s *Section, offset, count uint32) error {
	size := r.file.Version.layout().relocation
	raw, err := r.table(offset, count, size, "the relocations of section ", s.Name)
	if raw == nil {
		return err
	}
	s.Relocations = make([]Relocation, count)
	for i := range s.Relocations {
		e := raw[i*size:][:size]
		slot := r.order.Uint32(e[4:])
		own := slot == 0xFFFFFFFF
		if r.file.Version == COFF0 {
			slot = uint32(r.order.Uint16(e[4:]))
			own = slot == 0xFFFF
		}
		rel := Relocation{
			Address:      r.order.Uint32(e),
			Symbol:       OwnSection,
			Displacement: r.order.Uint16(e[size-4:]),
			Type:         RelocationType(r.order.Uint16(e[size-2:])),
		}
		if rel.Address-s.Run >= uint32(len(s.Data)) {
			return damaged("a relocation at 0x%x is outside the contents of section %s", rel.Address, s.Name)
		}
		if !own {
			var ok bool
			if rel.Symbol, ok = r.symbolIndex(slot); !ok {
				return damaged("a relocation in section %s names symbol %d, which is missing", s.Name, slot)
			}
		}
		s.Relocations[i] = rel
	}
	return nil
}

func (r *reader) lines(s *Section, offset, count uint32) error {
	raw, err := r.table(offset, count, lineSize, "the line numbers of section ", s.Name)
	if raw == nil {
		return err
	}
	s.Lines = make([]Line, count)
	for i := range s.Lines {
		first, number := r.order.Uint32(raw[i*lineSize:]), r.order.Uint16(raw[i*lineSize+4:])
		if number != 0 {
			s.Lines[i] = Line{Address: first, Number: number}
			continue
		}
		function, ok := r.symbolIndex(first)
		if !ok {
			return damaged("a line number in section %s names symbol %d, which is missing", s.Name, first)
		}
		s.Lines[i].Symbol = function
	}
	return nil
}
