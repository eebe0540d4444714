package cpu

import (
	"slices"

	"github.com/c5xsim/c5xsim/mem"
)

// fences keep runs away from the words that need the stepper's attention: code that a run was
// decoded from, watched addresses, and under Audit whatever was never written. An indirect
// operand has a range to check anyway, so narrowing that range makes them free.
type fences struct {
	code     bitset
	words    []codeWord
	writers  []*reach
	written  map[int]bool  // the granules that writers may touch
	rewrites map[int]uint8 // how often code has changed, by granule
	watches  []Watch       // those that every run keeps away from
}

type codeWord struct {
	cell    int
	value   uint16
	defined bool // executing undefined ROM is a fault
}

// reach is the range of addresses within which an operand may move.
type reach struct {
	first, last, home int // addresses; home is the one that was seen
	origin            int // the cell of an address is origin + address
	ahead             int // 1 if the next address is written, as in a data move
	op                *op // that checks the range, unless a repeat does
}

const (
	granuleShift = 6
	// Code that has been rewritten this often is checked each time that it runs instead.
	volatileRewrites = 3
	// definedReach bounds the search for unwritten words.
	definedReach = 1 << 12
)

func (f *fences) clearFences() {
	for _, word := range f.words {
		f.code.remove(word.cell)
	}
	f.words, f.writers, f.written = f.words[:0], nil, nil
}

// reachOf finds how far an operand could move from where it is and still be just a cell.
func (c *CPU) reachOf(at operand, use use, w *mem.Window) (r reach, clear bool) {
	r = reach{first: int(w.First), last: int(w.Last), home: int(at.address), origin: w.Origin}
	if use&age != 0 {
		r.ahead, r.last = 1, r.last-1
	}
	if use != read {
		base := r.origin + r.ahead
		if r.home > r.last || c.cache.code.has(base+r.home) {
			return r, false
		}
		first, last := c.cache.code.gapAround(base+r.home, base+r.first, base+r.last)
		r.first, r.last = first-base, last-base
	}
	for _, watch := range c.stops.watches {
		if watch.Space == at.space && watch.sees(use) && !r.avoid(int(watch.First)-r.ahead, int(watch.Last)) {
			return r, false
		}
	}
	return r, c.auditor == nil || use == read && c.readsUnwritten.has(int(c.now.PC)) || c.keepToDefined(&r)
}

// avoid narrows the range to leave out some addresses, unless home is one of them.
func (r *reach) avoid(first, last int) bool {
	switch {
	case last < r.home:
		r.first = max(r.first, last+1)
	case first > r.home:
		r.last = min(r.last, first-1)
	default:
		return false
	}
	return true
}

func (c *CPU) keepToDefined(r *reach) bool {
	defined := func(address int) bool {
		return c.memory.IsDefined(r.origin+address) && c.memory.IsDefined(r.origin+address+r.ahead)
	}
	first, last := r.home, r.home
	for first > max(r.first, r.home-definedReach) && defined(first-1) {
		first--
	}
	for last < min(r.last, r.home+definedReach) && defined(last+1) {
		last++
	}
	r.first, r.last = first, last
	return defined(r.home)
}

// aim makes an op check the range.
func (c *CPU) aim(r *reach) {
	if r.op != nil {
		r.op.first, r.op.span = uint32(r.first), uint32(r.last-r.first)
		r.op.cell = &c.memory.Cells[r.origin+r.first]
	}
}

// keepWriter remembers a range that a run writes, in case code turns up in it later.
func (f *fences) keepWriter(r *reach) {
	if f.written == nil {
		f.written = map[int]bool{}
	}
	f.writers = append(f.writers, r)
	base := r.origin + r.ahead
	for granule := (base + r.first) >> granuleShift; granule <= (base+r.last)>>granuleShift; granule++ {
		f.written[granule] = true
	}
}

// recordFetch makes the run that is being recorded depend on a word of code.
func (c *CPU) recordFetch(cell int) {
	f, word := &c.cache.fences, &c.memory.Cells[cell]
	if f.code.has(cell) {
		return
	}
	if f.rewrites[cell>>granuleShift] >= volatileRewrites {
		c.test(op{kind: kindWordIs, to: word, k: *word})
		return
	}
	f.code.add(cell)
	f.words = append(f.words, codeWord{cell, *word, c.memory.IsDefined(cell)})
	if !f.written[cell>>granuleShift] {
		return
	}
	for _, r := range f.writers {
		if address := cell - r.origin - r.ahead; !r.avoid(address, address) {
			c.codeChanged(cell)
			return
		}
		c.aim(r)
	}
}

func (c *CPU) wordIs(o *op) bool { return *o.to == o.k }

func (c *CPU) codeChanged(cell int) {
	f := &c.cache.fences
	if f.rewrites == nil {
		f.rewrites = map[int]uint8{}
	}
	f.rewrites[cell>>granuleShift] = min(f.rewrites[cell>>granuleShift]+1, volatileRewrites)
	c.flush()
}

// verifyCode drops the runs unless the memory still holds what they were decoded from.
func (c *CPU) verifyCode() {
	if slices.ContainsFunc(c.cache.words, func(w codeWord) bool {
		return c.memory.Cells[w.cell] != w.value || w.defined && !c.memory.IsDefined(w.cell)
	}) {
		c.flush()
	}
}
