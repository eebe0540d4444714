package hex

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"sort"

	"github.com/c5xsim/c5xsim/internal/hexfile"
	"github.com/c5xsim/c5xsim/toolchain/diag"
)

// memory is a page of ROM addresses, each of which holds width bits.
type memory struct{ page, width int }

// placed is a piece at its address in a memory.
type placed struct {
	index      int // into pieces
	start, end uint32
	bytes      []byte // in a 16-bit memory, high byte first
}

func (c *converter) widths(r *Range) (memWidth, romWidth int) {
	memWidth, romWidth = cmp.Or(r.MemWidth, c.MemWidth, 16), 8
	if c.Format == Binary {
		romWidth = 16
	}
	if romWidth = cmp.Or(r.ROMWidth, c.ROMWidth, romWidth); c.Format == Tagged {
		romWidth = 16
	}
	return memWidth, min(memWidth, romWidth)
}

// writeRanges places the pieces and writes the files of each range.
func (c *converter) writeRanges() error {
	ranges, err := c.checkedRanges()
	if err != nil {
		return err
	}
	c.mapHeading()
	layouts := map[memory][]placed{}
	byPage := c.piecesByPage()
	converted := make([]int, len(c.pieces)) // bytes
	names := newNamer(c, ranges)
	for i := range ranges {
		r := &ranges[i]
		memWidth, _ := c.widths(r)
		in := memory{r.Page, memWidth}
		if _, done := layouts[in]; !done {
			if layouts[in], err = c.place(byPage[r.Page], memWidth); err != nil {
				return err
			}
		}
		c.mapRange(r)
		var blocks []hexfile.Block
		all, step := layouts[in], uint32(memWidth/8)
		for _, p := range all[sort.Search(len(all), func(i int) bool { return all[i].end > r.Origin }):] {
			if p.start >= r.end() {
				break
			}
			start, end := max(p.start, r.Origin), min(p.end, r.end())
			blocks = append(blocks, hexfile.Block{Address: start, Bytes: p.bytes[(start-p.start)*step : (end-p.start)*step]})
			converted[p.index] += int((end - start) * step)
			c.mapLine(start, int(end-start), c.pieces[p.index].describe())
		}
		if err := c.writeRange(r, blocks, names.next(r)); err != nil {
			return err
		}
	}
	if len(c.Files) == 0 {
		return diag.Errorf(c.at(ranges[0].Pos), "no section lies in any range of ROMS; with -memwidth 8 a section's address is twice its load address")
	}
	names.finish()
	return c.checkConverted(converted)
}

func (c *converter) piecesByPage() map[int][]int {
	byPage := map[int][]int{}
	for i, p := range c.pieces {
		byPage[p.page] = append(byPage[p.page], i)
	}
	return byPage
}

func (c *converter) checkConverted(converted []int) error {
	for i, p := range c.pieces {
		switch missing := (2*len(p.words) - converted[i] + 1) / 2; {
		case missing <= 0:
		case p.boot:
			return c.errorf("the boot table does not fit: %d words of section %s lie outside every range of ROMS on page %d", missing, p.name, p.page)
		default:
			c.warnf(diag.Pos{}, "%d of the %d words of section %s lie outside every range of ROMS on page %d, and are left out", missing, len(p.words), p.name, p.page)
		}
	}
	return nil
}

// checkedRanges returns the ranges of ROMS, or without them one for each page in use.
func (c *converter) checkedRanges() ([]Range, error) {
	ranges := c.Ranges
	if len(ranges) == 0 {
		if c.Image {
			return nil, c.errorf("-image fills the ranges of ROMS, and there are none")
		}
		for _, page := range slices.Sorted(maps.Keys(c.piecesByPage())) {
			ranges = append(ranges, Range{Page: page})
		}
	}
	sorted := slices.SortedStableFunc(slices.Values(ranges), func(a, b Range) int {
		return cmp.Or(cmp.Compare(a.Page, b.Page), cmp.Compare(a.Origin, b.Origin))
	})
	for i, r := range sorted {
		memWidth, romWidth := c.widths(&r)
		switch pos := c.at(r.Pos); {
		case memWidth != 8 && memWidth != 16 || romWidth != 8 && romWidth != 16:
			return nil, diag.Errorf(pos, "a width must be 8 or 16")
		case c.Format == Tagged && memWidth != 16:
			return nil, diag.Errorf(pos, "TI-Tagged holds 16-bit words, so it does not go with a memwidth of 8")
		case c.Image && r.Length == 0:
			return nil, diag.Errorf(pos, "range %s needs a length for -image to fill", r.Name)
		case uint64(r.Origin)+uint64(r.Length) > MaxAddress:
			return nil, diag.Errorf(pos, "range %s runs past the limit of 0x%x addresses", r.Name, MaxAddress)
		case i > 0 && sorted[i-1].Page == r.Page && sorted[i-1].end() > r.Origin:
			return nil, diag.Errorf(pos, "ranges %s and %s overlap at 0x%04x", sorted[i-1].Name, r.Name, r.Origin)
		}
	}
	return ranges, nil
}

// place lays out the pieces of one page, by address.
func (c *converter) place(indices []int, width int) ([]placed, error) {
	perWord := uint64(16 / width)
	layout := make([]placed, 0, len(indices))
	for _, i := range indices {
		p := &c.pieces[i]
		start := uint64(p.load) * perWord
		if p.address != nil {
			start = uint64(*p.address)
		}
		end := start + uint64(len(p.words))*perWord
		if end > MaxAddress {
			return nil, c.errorf("section %s runs past the limit of 0x%x addresses", p.name, MaxAddress)
		}
		layout = append(layout, placed{i, uint32(start), uint32(end), p.bytes(c.HighFirst || width == 16)})
	}
	slices.SortStableFunc(layout, func(a, b placed) int { return cmp.Compare(a.start, b.start) })
	for i := 1; i < len(layout); i++ {
		if a, b := layout[i-1], layout[i]; a.end > b.start {
			return nil, c.errorf("sections %s and %s overlap at ROM address 0x%04x", c.pieces[a.index].name, c.pieces[b.index].name, b.start)
		}
	}
	return layout, nil
}

// writeRange slices the blocks of a range into one file for each name.
func (c *converter) writeRange(r *Range, blocks []hexfile.Block, names []string) (err error) {
	if len(blocks) == 0 && !c.Image {
		return nil
	}
	memWidth, romWidth := c.widths(r)
	start, end := r.Origin, r.end()
	if !c.Image {
		last := blocks[len(blocks)-1]
		end = last.Address + uint32(len(last.Bytes)*8/memWidth)
		if r.Name == "" || c.Format != Binary && !c.Zero {
			start = blocks[0].Address
		}
	}
	if c.Image || c.Format == Binary {
		if blocks, err = c.fillGaps(r, blocks, start, end); err != nil {
			return err
		}
	}
	base, scale, step := uint32(0), uint32(1), romWidth/8
	if c.Zero {
		base = start
	}
	if c.Bytes && c.Format != Tagged {
		scale, step = uint32(step), 1
	}
	if c.Format == Tagged && end-base > spaceEnd {
		return c.errorf("TI-Tagged has 16-bit addresses, and the ROM reaches 0x%x", end-base-1)
	}
	for lane, name := range names {
		slice := make([]hexfile.Block, len(blocks))
		for i, block := range blocks {
			slice[i] = hexfile.Block{Address: (block.Address - base) * scale, Bytes: c.lane(block.Bytes, lane, memWidth, romWidth)}
		}
		c.addFile(File{
			Name: name, Data: encode(c.Format, slice, step),
			Contents: fmt.Sprintf("%s, bits %d-%d of 0x%04x-0x%04x on page %d", c.Format, (lane+1)*romWidth-1, lane*romWidth, start, end-1, r.Page),
		})
	}
	return nil
}

// lane picks the bytes that one file holds.
func (c *converter) lane(bytes []byte, lane, memWidth, romWidth int) []byte {
	if memWidth == 8 || romWidth == 16 && (c.Format != Binary || c.HighFirst) {
		return bytes
	}
	picked := make([]byte, 0, len(bytes)*romWidth/memWidth)
	for word := range slices.Chunk(bytes, 2) {
		if picked = append(picked, word[1-lane]); romWidth == 16 {
			picked = append(picked, word[0])
		}
	}
	return picked
}

func (c *converter) fillGaps(r *Range, blocks []hexfile.Block, start, end uint32) ([]hexfile.Block, error) {
	width, _ := c.widths(r)
	size := int(end-start) * width / 8
	c.filled += size
	if err := c.checkSize(c.filled); err != nil {
		return nil, err
	}
	image := c.filler(cmp.Or(r.Fill, c.Fill, new(Value)), width, start, size)
	for _, block := range blocks {
		copy(image[int(block.Address-start)*width/8:], block.Bytes)
	}
	return []hexfile.Block{{Address: start, Bytes: image}}, nil
}

// filler returns size bytes of a fill word, as they lie from an address on.
func (c *converter) filler(fill *Value, width int, address uint32, size int) []byte {
	word := piece{words: []uint16{uint16(*fill)}}
	pattern := word.bytes(c.HighFirst || width == 16)
	if width == 8 && address%2 != 0 {
		slices.Reverse(pattern)
	}
	return slices.Repeat(pattern, (size+1)/2)[:size]
}

// encode writes a file. A binary one is a single block.
func encode(format Format, blocks []hexfile.Block, step int) []byte {
	if format == Binary {
		return blocks[0].Bytes
	}
	return hexfile.Write(format, blocks, step)
}
