package cpu

import (
	"cmp"
	"maps"
	"math"
	"slices"
)

// Count is what one instruction has cost under one call stack.
type Count struct {
	Callers []Frame // innermost first; none past 32 calls deep
	Address uint16
	Word    uint16 // the instruction's first, which tells overlays apart; 0 for cycles spent between instructions
	// Cycles includes Idle: those spent in IDLE or in a branch to itself.
	Cycles, Idle, Executions, Taken uint64
}

type tally struct {
	address, word                   uint16
	cycles, idle, executions, taken uint64
}

type counter struct {
	totals map[countKey]*Count
	paths  []callPath
	known  map[callPath]uint16
}

type countKey struct{ path, address, word uint16 }

// callPath is a call stack: a frame on top of another path.
type callPath struct {
	parent uint16
	depth  uint32
	frame  Frame
}

const (
	outermost   = 0
	lostPath    = 1 // stands for every stack that is too deep, or one too many
	deepestPath = 32
)

// StartCounting begins counts for a profile or coverage, from zero. They come from how often
// runs are entered and left, so they cost little.
func (c *CPU) StartCounting() {
	c.flush()
	c.counter = &counter{totals: map[countKey]*Count{}, paths: []callPath{{}, {depth: math.MaxUint32}}, known: map[callPath]uint16{}}
	c.CallPath = lostPath
	c.followCalls()
}

// Counts returns what has been counted, in a stable order.
func (c *CPU) Counts() []Count {
	if c.counter == nil {
		return nil
	}
	c.harvest()
	var counts []Count
	for _, key := range slices.SortedFunc(maps.Keys(c.counter.totals), func(a, b countKey) int {
		return cmp.Or(cmp.Compare(a.path, b.path), cmp.Compare(a.address, b.address), cmp.Compare(a.word, b.word))
	}) {
		count := *c.counter.totals[key]
		for path := key.path; path > lostPath; path = c.counter.paths[path].parent {
			count.Callers = append(count.Callers, c.counter.paths[path].frame)
		}
		counts = append(counts, count)
	}
	return counts
}

func (k *counter) charge(c *CPU, spent tally) { k.add(c.CallPath, spent, 1) }

func (k *counter) add(path uint16, each tally, times uint64) {
	if each.cycles*times == 0 {
		return
	}
	key := countKey{path, each.address, each.word}
	total := k.totals[key]
	if total == nil {
		total = &Count{Address: each.address, Word: each.word}
		k.totals[key] = total
	}
	total.Cycles += times * each.cycles
	total.Idle += times * each.idle
	total.Executions += times * each.executions
	total.Taken += times * each.taken
}

// harvest moves into the counts what the runs have done.
func (c *CPU) harvest() {
	if c.counter == nil {
		return
	}
	for _, r := range c.cache.runs {
		for i := range r.ops {
			r.ops[i].exit.harvest()
		}
	}
	for _, r := range c.cache.runs {
		var flow int64
		for _, p := range r.points {
			flow, p.entries = flow+p.entries, 0
			c.counter.add(p.site.CallPath, p.each, uint64(flow))
		}
	}
}

func (way *link) harvest() {
	if way == nil {
		return
	}
	if way.taken != 0 {
		way.from.entries -= way.taken
		way.target.entries += way.taken
		way.taken = 0
	}
	if way.fan != nil {
		for i := range way.fan {
			way.fan[i].harvest()
		}
	}
}

// followCalls brings CallPath up to date.
func (c *CPU) followCalls() {
	k := c.counter
	if k == nil {
		return
	}
	depth := c.visibleDepth()
	if known := &k.paths[c.CallPath]; known.depth == depth && (depth == 0 || known.frame == *c.frame(depth - 1)) {
		return
	}
	c.CallPath = outermost
	for level := uint32(0); level < depth && c.CallPath != lostPath; level++ {
		c.CallPath = k.pathOf(callPath{c.CallPath, level + 1, *c.frame(level)}, depth)
	}
}

// guardCallPath precedes a step that may end calls. A known CallPath determines the next one, but
// lostPath does not, so a trace may assume only that a very deep stack stays lost.
func (c *CPU) guardCallPath() {
	if c.CallPath == lostPath && !c.test(op{kind: kindCallDepthExceeds, k: deepestPath + unwindReach}) {
		c.recorder.refuse()
	}
}

func (c *CPU) callDepthExceeds(o *op) bool { return c.CallDepth > uint32(o.k) }

func (k *counter) pathOf(path callPath, depth uint32) uint16 {
	number, known := k.known[path]
	switch {
	case depth > deepestPath || !known && len(k.paths) > math.MaxUint16:
		return lostPath
	case !known:
		number = uint16(len(k.paths))
		k.known[path], k.paths = number, append(k.paths, path)
	}
	return number
}
