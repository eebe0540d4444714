package link

import (
	"cmp"
	"math"
	"slices"

	"github.com/c5xsim/c5xsim/toolchain/coff"
	"github.com/c5xsim/c5xsim/toolchain/diag"
	"github.com/c5xsim/c5xsim/toolchain/link/internal/script"
)

// layOutSections finds the size of every output section and the offset of everything in it.
func (l *linker) layOutSections() {
	for _, out := range l.roots {
		l.layOut(out)
	}
}

func (l *linker) layOut(out *output) {
	if out.Kind == script.Output {
		l.layOutSteps(out)
	} else {
		l.layOutMembers(out)
	}
	out.laidOut = true
	if out.size > spaceSize {
		l.report(out.Name.Pos.Errorf("%s has %s, and an address space has %d", out.title(), wordCount(out.size), spaceSize))
		out.size = 0
	}
}

func (l *linker) layOutSteps(out *output) {
	for _, step := range out.steps {
		if step.assignment != nil {
			l.passAssignment(out, step.assignment)
			continue
		}
		if step.input != nil && step.input.Fill != nil {
			fill := given(l.fillValue(step.input.Fill))
			for _, p := range step.pieces {
				p.fill = fill
			}
		}
		out.addPieces(step.pieces)
	}
	if out.terminated {
		out.size++
	}
	if out.size > out.leastSize && out.leastSize > 0 {
		l.report(diag.Warningf(diag.Pos{}, "%s holds %s, more than the %d asked for", out.title(), wordCount(out.size), out.leastSize))
	}
	out.size = max(out.size, out.leastSize)

	out.fill = uint16(l.fill.value)
	for from := out; from != nil; from = from.parent {
		if from.Fill != nil {
			out.fill, out.initialized = l.fillValue(from.Fill), true
			break
		}
	}
	out.initialized = (out.initialized || out.terminated) && out.size > 0
	slices.SortStableFunc(out.pieces, func(a, b *piece) int { return cmp.Compare(a.offset, b.offset) })
}

func (l *linker) fillValue(e script.Expr) uint16 {
	fill, _ := l.constant(e, "a fill value", math.MinInt16, math.MaxUint16)
	return uint16(fill)
}

func (p *piece) shape() shape {
	s := shape{size: p.size(), align: int(p.section.Flags.Alignment())}
	if p.section.Flags&coff.SectionBlocked != 0 && s.size > 0 {
		s.block = coff.BlockWords
	}
	return s
}

// addPieces puts pieces one after another. If any is blocked it packs them as TI's linker does: variables go
// largest first, and each piece takes the first gap that holds it.
func (out *output) addPieces(pieces []*piece) {
	packed := slices.ContainsFunc(pieces, func(p *piece) bool { return p.shape().block > 0 })
	if packed && !slices.ContainsFunc(pieces, func(p *piece) bool { return len(p.section.Data) > 0 }) {
		slices.SortStableFunc(pieces, func(a, b *piece) int { return cmp.Compare(b.size(), a.size()) })
	}
	var filled space
	start := out.size
	for _, p := range pieces {
		need := p.shape()
		p.offset = out.size
		if need.size > 0 {
			p.offset = need.next(out.size)
			out.align, out.block = max(out.align, need.align), max(out.block, need.block)
		}
		if packed && need.size > 0 && p.offset <= spaceSize {
			p.offset, _ = filled.fit(need, start, 2*spaceSize)
			filled.take(p.offset, need.size)
		}
		p.laidOut = true
		out.size = max(out.size, p.offset+need.size)
		out.initialized = out.initialized || len(p.section.Data) > 0 || p.fill.given && need.size > 0
	}
	out.pieces = append(out.pieces, pieces...)
}

// passAssignment notes where an assignment stands in its section, and obeys it if it moves the counter.
func (l *linker) passAssignment(out *output, a *assignment) {
	a.at.offset, a.at.reached = out.size, true
	if !a.movesCounter() {
		return
	}
	v, ok := l.assignedValue(a)
	switch {
	case !ok:
	case int(v.number) < out.size:
		l.report(a.Target.Pos.Errorf("the location counter cannot move back, to 0x%x: %s already has %s", v.number, out.title(), wordCount(out.size)))
	default:
		out.size = int(v.number)
	}
}

// layOutMembers puts the members of a GROUP in a row, and those of a UNION on top of each other.
func (l *linker) layOutMembers(out *output) {
	for _, member := range out.members {
		l.layOut(member)
		need := l.shapeOf(member, &member.Run)
		if member.loadAllocation() == &member.Run {
			need = l.shapeOf(member, new(script.Allocation))
		}
		if out.Kind == script.Group {
			member.offset = need.next(out.size)
		}
		if member.takesMemory() || !out.takesMemory() {
			out.size = max(out.size, member.offset+member.size)
		}
		out.align, out.block = max(out.align, need.align), max(out.block, need.block)
		out.initialized = out.initialized || member.initialized
	}
}

// shapeOf combines what a section's contents need with what one of its allocations asks for.
func (l *linker) shapeOf(out *output, a *script.Allocation) shape {
	need := shape{size: out.size, align: 1}
	if a != out.Load { // the contents care only about where they run
		need.align, need.block = out.align, out.block
	}
	if a.Align != nil {
		need.align = max(need.align, l.powerOfTwo(a.Align, "an alignment"))
	}
	if a.Block != nil {
		block := l.powerOfTwo(a.Block, "a block size")
		if smaller := min(block, need.block); smaller > 0 && out.size > smaller {
			need.align, need.block = max(need.align, smaller), max(block, need.block)
		} else {
			need.block = cmp.Or(smaller, block)
		}
	}
	return need
}

func (l *linker) powerOfTwo(e script.Expr, what string) int {
	n, ok := l.constant(e, what, 1, spaceSize)
	if ok && n&(n-1) != 0 {
		l.report(e.Position().Errorf("%s must be a power of two, not %d", what, n))
		return 1
	}
	return n
}
