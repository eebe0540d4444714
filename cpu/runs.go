package cpu

import (
	"math"
	"slices"
)

// run is the ops of some consecutive steps. It can be entered and left between any two.
type run struct {
	ops    []op
	plain  []kind   // of each op, before fusing
	points []*point // one before each step, and one at the end
}

// point is the place in a run before one step.
type point struct {
	site   *site
	run    *run
	order  int   // in the run's points
	index  int   // of the next op
	rest   fare  // from here to the end of the run
	each   tally // what the step adds to the counts
	isCopy bool  // its site has another point for the same step
	depth  int   // how many variants come before this one

	entries int64 // less the exits, without those that links have counted
}

// fare packs cycles and instructions so that one subtraction charges both: from a budget it
// takes cycles out of the high half, and adds instructions to the low half.
type fare int64

func fareOf(cycles, instructions uint64) fare { return fare(cycles<<32 - instructions) }

const unaffordable = math.MaxInt64

// link is a way out of a run. A run is paid for on entry, up to its end; so the fare of a link
// is the rest of the run that it joins, less the rest of the one that it leaves.
type link struct {
	fare   fare
	to     *op
	taken  int64
	fan    *[fanWays]link // takes its place, by the target of a computed jump
	device *deviceAccess  // what its op performs, if that is an access to a device
	repeat *repeat        // what its op performs, if that is a repeat

	from, target *point
	index        int // of its op
	tries        backoff
}

const fanWays = 61 // a prime, since the entries of a jump table lie evenly apart

// fusion is a sequence of ops that the run loop executes with one dispatch.
type fusion struct {
	kind  kind
	parts []kind
}

// finish ends a run at a site.
func (r *run) finish(ops []op, end *site) {
	r.points = append(r.points, &point{site: end, index: len(ops)})
	r.ops = append(ops, op{kind: kindLeave, exit: new(link)})
	next, rest := len(r.ops), fare(0)
	for order, p := range slices.Backward(r.points) {
		rest += fareOf(p.each.cycles, p.each.executions)
		p.run, p.order, p.rest = r, order, rest
		for i := p.index; i < next; i++ {
			if way := r.ops[i].exit; way != nil {
				way.from, way.index, way.fare = p, i, unaffordable
			}
		}
		next = p.index
	}
	r.fuse()
}

// fuse picks for each op the fusion that gets from there to the end in the fewest dispatches.
// The ops that a fusion covers keep kinds of their own, so the run can still start at any.
func (r *run) fuse() {
	r.plain = make([]kind, len(r.ops))
	dispatches := make([]int, len(r.ops)+1)
	for i := len(r.ops) - 1; i >= 0; i-- {
		r.plain[i], dispatches[i] = r.ops[i].kind, dispatches[i+1]+1
		for _, f := range fusions[r.plain[i]] {
			end := i + len(f.parts)
			if end <= len(r.ops) && dispatches[end] < dispatches[i] && slices.Equal(f.parts, r.plain[i:end]) {
				r.ops[i].kind, dispatches[i] = f.kind, dispatches[end]+1
			}
		}
	}
}

func (p *point) isEnd() bool { return p.order == len(p.run.points)-1 }

// connect makes a link lead to a point with the same Context.
func (way *link) connect(target *point) {
	way.target, way.fare = target, target.rest-way.from.rest
	index := target.index
	// The other side of a branch need not test again.
	failed, first := *way.op(), target.run.ops[index]
	failed.kind, failed.exit, failed.want = way.from.run.plain[way.index], nil, !failed.want
	first.kind, first.exit = target.run.plain[index], nil
	if failed == first && !way.from.isEnd() {
		index++
	}
	way.to = &target.run.ops[index]
}

func (way *link) op() *op { return &way.from.run.ops[way.index] }

// spread gives a computed jump a link for each of many targets, the first time that it fails.
func (way *link) spread() bool {
	kind := way.from.run.plain[way.index]
	if !kind.hasTargets() || way.op().exit != way || way.from.depth > 0 {
		return false
	}
	fan := new([fanWays]link)
	for i := range fan {
		fan[i] = *way
	}
	way.fan = fan
	return true
}
