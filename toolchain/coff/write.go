package coff

import (
	"encoding/binary"
	"fmt"
	"io"
	"math"
)

// Write writes the file to w; see [File.Bytes].
func (f *File) Write(w io.Writer) error {
	data, err := f.Bytes()
	if err != nil {
		return err
	}
	_, err = w.Write(data)
	return err
}

// Bytes encodes the file in its Version and byte order. It fails if the version cannot hold the file, except
// that COFF0 and COFF1 cut section names to eight characters.
func (f *File) Bytes() ([]byte, error) {
	w := writer{file: f, order: byteOrder(f.BigEndian), sizes: f.Version.layout(), linesOfFunction: map[int]int{}}
	w.numberSlots()
	if err := w.check(); err != nil {
		return nil, err
	}
	headers := w.sizes.header
	if f.Optional != nil {
		headers += optionalSize
	}
	w.out = make([]byte, headers+len(f.Sections)*w.sizes.section, w.estimate())
	// Each kind of table is written for all sections in turn, and its offset put in the section's header.
	for field, table := range []func(*Section){w.contents, w.relocations, w.lines} {
		for i, s := range f.Sections {
			start := len(w.out)
			if table(s); len(w.out) > start {
				w.order.PutUint32(w.out[headers+i*w.sizes.section+20+4*field:], uint32(start))
			}
		}
	}
	for i, s := range f.Sections {
		w.sectionHeader(w.out[headers+i*w.sizes.section:], s)
	}
	symbolsAt := len(w.out)
	w.symbols()
	w.fileHeader(symbolsAt)
	if len(w.out) > MaxFileSize {
		return nil, fmt.Errorf("COFF file would be larger than the limit of %d MiB", MaxFileSize>>20)
	}
	return w.out, nil
}

type writer struct {
	file  *File
	order binary.ByteOrder
	sizes layout
	out   []byte

	slots           []uint32    // of each symbol, and of the end of the table
	strings         []byte      // without the length in front
	linesOfFunction map[int]int // symbol index to the file offset of its line numbers
}

// next appends n zero bytes and returns them.
func (w *writer) next(n int) []byte {
	w.out = append(w.out, make([]byte, n)...)
	return w.out[len(w.out)-n:]
}

func (w *writer) estimate() int {
	size := w.sizes.header + optionalSize + int(w.slots[len(w.file.Symbols)])*symbolSize
	for _, s := range w.file.Sections {
		size += w.sizes.section + 2*len(s.Data) + len(s.Relocations)*w.sizes.relocation + len(s.Lines)*lineSize
	}
	return size
}

func (w *writer) check() error {
	f := w.file
	if len(f.Sections) > MaxSections {
		return fmt.Errorf("%d sections are more than the limit of %d", len(f.Sections), MaxSections)
	}
	for i := range f.Symbols {
		if name := f.Symbols[i].Name; len(name) > MaxNameLength {
			return fmt.Errorf("symbol %.32s... is longer than the limit of %d bytes", name, MaxNameLength)
		}
	}
	for _, s := range f.Sections {
		if err := w.checkSection(s); err != nil {
			return fmt.Errorf("section %.64s: %w", s.Name, err)
		}
	}
	return nil
}

func (w *writer) checkSection(s *Section) error {
	version, symbols := w.file.Version, len(w.file.Symbols)
	switch {
	case len(s.Name) > MaxNameLength:
		return fmt.Errorf("its name is longer than the limit of %d bytes", MaxNameLength)
	case s.Size > MaxSectionWords:
		return fmt.Errorf("its %d words are more than an address space", s.Size)
	case len(s.Data) != 0 && len(s.Data) != int(s.Size):
		return fmt.Errorf("its size is %d but it holds %d words", s.Size, len(s.Data))
	case version != COFF2 && max(len(s.Relocations), len(s.Lines)) > math.MaxUint16:
		return fmt.Errorf("%v holds at most %d relocations or line numbers; use COFF2", version, math.MaxUint16)
	case version != COFF2 && s.Page > math.MaxUint8:
		return fmt.Errorf("%v cannot hold page %d", version, s.Page)
	}
	for _, r := range s.Relocations {
		if r.Symbol < OwnSection || r.Symbol >= symbols {
			return fmt.Errorf("a relocation names symbol %d, which is missing", r.Symbol)
		}
		if version == COFF0 && r.Symbol != OwnSection && w.slots[r.Symbol] > math.MaxInt16 {
			return fmt.Errorf("relocations in COFF0 reach only the first %d symbols; use COFF2", math.MaxInt16+1)
		}
	}
	for _, l := range s.Lines {
		if l.Number == 0 && (l.Symbol < 0 || l.Symbol >= symbols) {
			return fmt.Errorf("a line number names symbol %d, which is missing", l.Symbol)
		}
	}
	return nil
}

func (w *writer) fileHeader(symbolsAt int) {
	f, h := w.file, w.out
	put16, put32 := w.order.PutUint16, w.order.PutUint32
	if f.Version == COFF0 {
		put16(h, targetID)
	} else {
		put16(h, magicCOFF1+uint16(f.Version-COFF1))
		put16(h[20:], targetID)
	}
	put16(h[2:], uint16(len(f.Sections)))
	put32(h[4:], f.Time)
	if len(w.out) > symbolsAt {
		put32(h[8:], uint32(symbolsAt))
	}
	put32(h[12:], w.slots[len(f.Symbols)])
	put16(h[18:], uint16(f.Flags))
	if o := f.Optional; o != nil {
		put16(h[16:], optionalSize)
		h = h[w.sizes.header:]
		put16(h, optionalMagic)
		put16(h[2:], o.Release)
		for i, v := range []uint32{o.TextSize, o.DataSize, o.BSSSize, o.Entry, o.TextStart, o.DataStart} {
			put32(h[4+4*i:], v)
		}
	}
}

func (w *writer) sectionHeader(h []byte, s *Section) {
	put16, put32 := w.order.PutUint16, w.order.PutUint32
	put32(h[8:], s.Run)
	put32(h[12:], s.Load)
	put32(h[16:], s.Size)
	if w.file.Version == COFF2 {
		w.name(h[:inlineName], s.Name)
		put32(h[32:], uint32(len(s.Relocations)))
		put32(h[36:], uint32(len(s.Lines)))
		put32(h[40:], uint32(s.Flags))
		put16(h[44:], uint16(s.runPage))
		put16(h[46:], s.Page)
		return
	}
	copy(h[:inlineName], s.Name)
	put16(h[32:], uint16(len(s.Relocations)))
	put16(h[34:], uint16(len(s.Lines)))
	put16(h[36:], uint16(s.Flags))
	h[38], h[39] = s.runPage, byte(s.Page)
}

func (w *writer) contents(s *Section) {
	raw, order := w.next(2*len(s.Data)), byteOrder(w.file.Flags&FlagBigEndian != 0)
	for i, word := range s.Data {
		order.PutUint16(raw[2*i:], word)
	}
}

func (w *writer) relocations(s *Section) {
	for _, r := range s.Relocations {
		slot := uint32(math.MaxUint32)
		if r.Symbol != OwnSection {
			slot = w.slots[r.Symbol]
		}
		e := w.next(w.sizes.relocation)
		w.order.PutUint32(e, r.Address)
		if w.file.Version == COFF0 {
			w.order.PutUint16(e[4:], uint16(slot))
		} else {
			w.order.PutUint32(e[4:], slot)
		}
		w.order.PutUint16(e[len(e)-4:], r.Displacement)
		w.order.PutUint16(e[len(e)-2:], uint16(r.Type))
	}
}

func (w *writer) lines(s *Section) {
	for _, l := range s.Lines {
		first := l.Address
		if l.Number == 0 {
			first = w.slots[l.Symbol]
			w.linesOfFunction[l.Symbol] = len(w.out)
		}
		e := w.next(lineSize)
		w.order.PutUint32(e, first)
		w.order.PutUint16(e[4:], l.Number)
	}
}
