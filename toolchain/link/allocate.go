package link

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/c5xsim/c5xsim/toolchain/diag"
	"github.com/c5xsim/c5xsim/toolchain/link/internal/script"
)

// claim is a request for memory: the run address of a root, or a load address that differs from the run address.
type claim struct {
	out        *output
	allocation *script.Allocation
	// loads are the sections whose contents lie here one after another; nil for a run address.
	loads []*output
}

// rank orders the claims: those with the least freedom go first.
func (c claim) rank() int {
	switch {
	case c.allocation.Address != nil && script.IsConstant(c.allocation.Address):
		return 0
	case c.allocation.Located():
		return 1
	}
	return 2
}

// allocate gives every section its run and load addresses.
func (l *linker) allocate() {
	var claims []claim
	for _, root := range l.roots {
		var loads []claim
		l.claimLoads(root, nil, false, &loads)
		claims = append(append(claims, claim{out: root, allocation: &root.Run}), loads...)
	}
	if !l.sequential {
		slices.SortStableFunc(claims, func(a, b claim) int { return a.rank() - b.rank() })
	}
	for _, c := range claims {
		if l.gaveUp() {
			return
		}
		l.grant(c)
	}
	if l.errors == 0 {
		l.checkFixedPieces()
		l.fillRanges()
	}
}

// loadAllocation returns where the section itself asks to be loaded, or nil. A member runs with its GROUP or
// UNION, so a lone allocation of its own can only be for loading.
func (out *output) loadAllocation() *script.Allocation {
	if out.Load == nil && out.parent != nil && out.Run.Located() && (out.LoadOnly || out.parent.Kind == script.Union) {
		return &out.Run
	}
	return out.Load
}

// claimLoads lists the load addresses needed by out and its members. shared is the claim of the nearest
// enclosing GROUP or UNION that has a load allocation, and overlaid says that out is inside a UNION.
func (l *linker) claimLoads(out *output, shared *claim, overlaid bool, claims *[]claim) {
	own := out.loadAllocation()
	if out.parent != nil && out.Run.Located() && own != &out.Run {
		l.report(out.Name.Pos.Warningf("%s runs where its %s does, so its own run address is ignored", out.title(), out.parent.Name.Text))
	}
	if own != nil && !out.hasContents() && out.size > 0 {
		l.report(out.Name.Pos.Warningf("%s has no contents to load, so its load address is ignored", out.title()))
	}
	if own == nil && shared == nil && overlaid && out.Kind == script.Output && out.hasContents() {
		l.report(out.Name.Pos.Warningf("%s is in a UNION and has no load address, so it is loaded in the first free memory", out.title()))
		own = new(script.Allocation)
	}
	if own != nil {
		shared = &claim{out: out, allocation: own}
	}
	if shared != nil && out.Kind == script.Output && out.hasContents() {
		shared.loads = append(shared.loads, out)
		out.loadsApart = true
	}
	for _, member := range out.members {
		l.claimLoads(member, shared, overlaid || out.Kind == script.Union, claims)
	}
	if own != nil && len(shared.loads) > 0 {
		*claims = append(*claims, *shared)
	}
}

func (l *linker) grant(c claim) {
	need := l.shapeOf(c.out, c.allocation)
	if c.loads == nil {
		c.out.runAt(l.place(c, need))
		return
	}
	// A GROUP is loaded as it runs, gaps and all, so that one loop can copy it.
	offsets, end := make([]int, len(c.loads)), 0
	for i, section := range c.loads {
		offsets[i] = max(end, section.offsetIn(c.out))
		end = offsets[i] + section.size
	}
	need.size = end
	at := l.place(c, need)
	for i, section := range c.loads {
		section.load, section.loadPlaced = address{at.page, at.word + offsets[i]}, true
	}
}

func (out *output) offsetIn(ancestor *output) (offset int) {
	for ; out != ancestor; out = out.parent {
		offset += out.offset
	}
	return offset
}

func (out *output) runAt(at address) {
	out.run, out.placed = at, true
	if !out.loadsApart {
		out.load, out.loadPlaced = at, true
	}
	for _, member := range out.members {
		member.runAt(address{at.page, at.word + member.offset})
	}
}

// usualPage is the page of an allocation that names none: data memory for variables, if there is any.
func (l *linker) usualPage(c claim) int {
	out := c.out
	switch {
	case c.allocation.HasPage:
		return c.allocation.Page
	case c.loads == nil && out.Load != nil && out.Load.HasPage && out.initialized:
		return out.Load.Page
	case out.initialized || len(l.page(dataPage).ranges) == 0:
		return programPage
	case out.size == 0 && !out.unnamed && out.Name.Text != bssSection:
		return programPage
	case c.allocation.Address != nil && l.hasMemory:
		word, _ := l.constant(c.allocation.Address, "an address", 0, spaceSize-1)
		if _, outside := l.page(dataPage).unconfigured(word, 1); outside {
			return programPage
		}
	}
	return dataPage
}

// place finds and takes the memory for a claim. After an error the address is only good for going on.
func (l *linker) place(c claim, need shape) address {
	a, at := c.allocation, address{page: l.usualPage(c)}
	var within *memoryRange
	if a.Range.Text != "" {
		if within = l.namedRange(a, at.page); within == nil {
			return at
		}
		at.page = within.Page
	}
	p := l.page(at.page)
	var ok bool
	switch {
	case a.Address != nil:
		at.word, ok = l.constant(a.Address, "the address of "+c.out.title(), 0, spaceSize-1)
		ok = ok && l.checkBound(c, need, at, within)
	case a.Located() || !l.sequential:
		if l.partial() && !l.hasMemory {
			return at // the final link chooses
		}
		at.word, ok = l.firstFit(c, need, at.page, within)
	case c.out.unnamed || c.loads != nil:
		if at.word, ok = p.fit(need, p.lastEnd, spaceSize); !ok || l.hasMemory {
			at.word, ok = l.firstFit(c, need, at.page, nil)
		}
	default:
		at.word, ok = l.followCounter(c, need, at.page)
	}
	if ok && c.out.takesMemory() && need.size > 0 {
		p.take(at.word, need.size)
		p.occupants = append(p.occupants, occupant{c.out, at.word, need.size})
		p.lastEnd = at.word + need.size
	}
	return at
}

// followCounter puts a section where the location counter stands, as GNU ld does.
func (l *linker) followCounter(c claim, need shape, pageNumber int) (word int, ok bool) {
	const endOfRegisters = 0x60
	counter, ok := l.counterValue(c.out.follows, c.out.Name.Pos)
	word = need.next(int(counter.number))
	if ok && pageNumber == dataPage && word < endOfRegisters && need.size > 0 && c.out.follows.moved == nil {
		l.report(c.out.Name.Pos.Warningf("%s lands on the chip's registers at data address 0x%04x; put '. = address;' before it", c.title(), word))
	}
	return word, ok && l.checkBound(c, need, address{pageNumber, word}, nil)
}

func (c claim) title() string {
	if c.loads != nil {
		return "the load image of " + c.out.title()
	}
	return c.out.title()
}

// errorAbout makes an error at a section's entry in the command file, or else at the first object that fills it.
func (out *output) errorAbout(format string, args ...any) diag.Diagnostic {
	d := out.Name.Pos.Errorf(format, args...)
	if i := slices.IndexFunc(out.pieces, func(p *piece) bool { return p.size() > 0 }); i >= 0 && d.Pos.File == "" {
		d.Pos.File = out.pieces[i].object.name()
	}
	return d
}

func (l *linker) firstFit(c claim, need shape, pageNumber int, within *memoryRange) (word int, ok bool) {
	p := l.page(pageNumber)
	switch {
	case need.size == 0 && within != nil:
		return within.origin, true
	case need.size == 0 && (c.out.unnamed || len(p.ranges) == 0):
		return 0, true
	case within != nil:
		word, ok = p.fit(need, within.origin, within.end())
	default:
		word, ok = p.fitAnywhere(need, c.allocation.Attributes)
	}
	switch {
	case ok:
		return word, true
	case c.out.takesMemory() && need.size > 0:
		l.reportNoRoom(c, need, pageNumber, within)
	}
	return 0, false
}

func (l *linker) reportNoRoom(c claim, need shape, pageNumber int, within *memoryRange) {
	p, attributes := l.page(pageNumber), c.allocation.Attributes
	ranges := []*memoryRange{within}
	if within == nil {
		ranges = slices.DeleteFunc(slices.Clone(p.ranges), func(r *memoryRange) bool { return r.Attributes&attributes != attributes })
	}
	where := fmt.Sprintf("page %d", pageNumber)
	if attributes != 0 {
		where += fmt.Sprintf(" with attributes (%v)", attributes)
	}
	needs := wordCount(need.size)
	if need.align > 1 {
		needs += fmt.Sprintf(" aligned to %d", need.align)
	}
	if need.block > 0 {
		needs += fmt.Sprintf(" blocked by %d", need.block)
	}
	switch len(ranges) {
	case 0:
		l.report(c.out.errorAbout("%s needs %s, but MEMORY has no range on %s", c.title(), needs, where))
		return
	case 1:
		where = ranges[0].String()
	default:
		names := make([]string, min(len(ranges), 16))
		for i := range names {
			names[i] = ranges[i].Name.Text
		}
		where = fmt.Sprintf("any range on %s (%s)", where, strings.Join(names, ", "))
	}
	l.report(c.out.errorAbout("%s does not fit in %s: it needs %s, and %s", c.title(), where, needs, p.largestGap(ranges)))
}

// checkBound reports whether a claim can have the address that it is tied to.
func (l *linker) checkBound(c claim, need shape, at address, within *memoryRange) bool {
	if !c.out.takesMemory() && at.word >= 0 && at.word+need.size <= spaceSize || need.size == 0 {
		return true
	}
	p := l.page(at.page)
	fail := func(format string, args ...any) bool {
		l.report(c.out.errorAbout("%s does not fit at %s on page %d: %s", c.title(), span(at.word, need.size), at.page, fmt.Sprintf(format, args...)))
		return false
	}
	if at.word < 0 || at.word+need.size > spaceSize {
		return fail("it needs %s, and the address space ends at 0xffff", wordCount(need.size))
	}
	if within != nil && (at.word < within.origin || at.word+need.size > within.end()) {
		return fail("that is not inside %v", within)
	}
	if word, found := p.unconfigured(at.word, need.size); found && l.hasMemory {
		for _, r := range p.ranges {
			if r.end() == word && word > at.word {
				return fail("it needs %s, but %v ends after %d and %s", wordCount(need.size), r, word-at.word, p.largestGap([]*memoryRange{r}))
			}
		}
		return fail("no range of MEMORY holds 0x%04x", word)
	}
	if word := p.scan(at.word, at.word+need.size, true); word < at.word+need.size {
		other := p.occupants[slices.IndexFunc(p.occupants, func(o occupant) bool { return o.start <= word && word < o.start+o.size })]
		return fail("it overlaps %s at %s", other.out.title(), span(other.start, other.size))
	}
	if need.next(at.word) != at.word {
		l.report(c.out.Name.Pos.Warningf("%s is bound to 0x%04x, which breaks its alignment or blocking; 0x%04x would not", c.title(), at.word, need.next(at.word)))
	}
	return true
}

// checkFixedPieces refuses to move code whose relocations are gone.
func (l *linker) checkFixedPieces() {
	for _, o := range l.objects {
		for i := range o.pieces {
			if p := &o.pieces[i]; o.fixed() && p.size() > 0 && p.runShift() != 0 {
				l.report(diag.Errorf(diag.Pos{File: o.name()}, "section %s cannot move from 0x%04x to 0x%04x: the file was linked without -r",
					p.section.Name, p.section.Run, p.output.run.word+p.offset))
			}
		}
	}
}

// fillRanges makes a section of each gap in the ranges that have a fill value.
func (l *linker) fillRanges() {
	count := 0
	for _, number := range slices.Sorted(maps.Keys(l.pages)) {
		p := l.pages[number]
		for _, r := range p.ranges {
			if r.Fill == nil || l.partial() {
				continue
			}
			r.fill = l.fillValue(r.Fill)
			for start, size := range p.gaps(r.origin, r.end()) {
				out := l.addUnnamed(&script.Section{Name: script.Word{Text: fmt.Sprintf("$fill%03d", count)}})
				out.size, out.fill, out.initialized, out.laidOut = size, r.fill, true, true
				out.runAt(address{number, start})
				p.take(start, size)
				count++
			}
		}
	}
}
