package loader

import (
	"cmp"
	"slices"

	"github.com/c5xsim/c5xsim/mem"
)

// index holds the tables behind an image's look-ups. It is built on first use, since most
// runs ask for nothing.
type index struct {
	byName    map[string]int32         // into symbols
	symbols   []Symbol                 // from files, then from the user
	inSegment map[*Segment][]Symbol    // by address, the best name of an address first
	loose     map[mem.Space][]Symbol   // likewise: the user's names, and labels in no segment
	pages     map[mem.Space]*pageTable // the segments that run in each page
}

const pageBits = 6

type pageTable [SpaceSize >> pageBits][]*Segment

func (im *Image) indexed() *index {
	if im == nil {
		return new(index)
	}
	im.once.Do(func() { im.index = newIndex(im) })
	return im.index
}

func newIndex(im *Image) *index {
	x := &index{
		byName:    make(map[string]int32, len(im.symbols)),
		inSegment: map[*Segment][]Symbol{},
		loose:     map[mem.Space][]Symbol{},
		pages:     map[mem.Space]*pageTable{},
		symbols:   slices.Concat(im.symbols, im.names),
	}
	for i, symbol := range x.symbols {
		if old, taken := x.byName[symbol.Name]; !taken || symbol.Kind > x.symbols[old].Kind {
			x.byName[symbol.Name] = int32(i)
		}
		switch {
		case symbol.Kind == Constant:
		case symbol.Segment != nil && symbol.Segment.Holds(symbol.Space, symbol.Address):
			x.inSegment[symbol.Segment] = append(x.inSegment[symbol.Segment], symbol)
		case symbol.Kind != Marker:
			x.loose[symbol.Space] = append(x.loose[symbol.Space], symbol)
		}
	}
	for _, symbols := range x.inSegment {
		slices.SortStableFunc(symbols, byAddress)
	}
	for _, symbols := range x.loose {
		slices.SortStableFunc(symbols, byAddress)
	}
	for _, sections := range []bool{true, false} {
		for _, segment := range im.Segments {
			if segment.Size > 0 && segment.isSection == sections {
				x.addSegment(segment)
			}
		}
	}
	return x
}

func byAddress(a, b Symbol) int {
	return cmp.Or(cmp.Compare(a.Address, b.Address), cmp.Compare(b.Kind, a.Kind))
}

func (x *index) addSegment(segment *Segment) {
	table := x.pages[segment.RunSpace]
	if table == nil {
		table = new(pageTable)
		x.pages[segment.RunSpace] = table
	}
	for page := int(segment.Run) >> pageBits; page <= (segment.runEnd()-1)>>pageBits; page++ {
		table[page] = append(table[page], segment)
	}
}

// segmentsAt lists the segments that run at an address. Callers must not change the list.
func (x *index) segmentsAt(space mem.Space, address uint16) []*Segment {
	table := x.pages[space]
	if table == nil {
		return nil
	}
	page := table[address>>pageBits]
	var found []*Segment
	for i, segment := range page {
		switch {
		case !segment.Holds(space, address):
		case found == nil:
			found = page[i : i+1 : i+1]
		case found[0].isSection && !segment.isSection:
			return found // a ROM image or an initial value lies in the section, and takes its names
		default:
			found = append(found, segment)
		}
	}
	return found
}

// lastAtOrBefore finds, in a list sorted by key, the first item with the greatest key that
// is not above the address.
func lastAtOrBefore[T any](sorted []T, address uint16, key func(*T) uint16) (*T, bool) {
	firstFrom := func(limit int) int {
		low, high := 0, len(sorted)
		for low < high {
			if middle := (low + high) / 2; int(key(&sorted[middle])) < limit {
				low = middle + 1
			} else {
				high = middle
			}
		}
		return low
	}
	after := firstFrom(int(address) + 1)
	if after == 0 {
		return nil, false
	}
	found := key(&sorted[after-1])
	if after == 1 || key(&sorted[after-2]) != found {
		return &sorted[after-1], true
	}
	return &sorted[firstFrom(int(found))], true
}
