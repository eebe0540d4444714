package cpu

import "slices"

const (
	mostVariants      = 10
	longestRace       = 1 << 28 // cycles, so that a fare cannot overflow
	shortfall    fare = 1 << 62
)

// runDecoded goes on through runs, or records one. It reports whether the CPU has moved.
func (c *CPU) runDecoded() bool {
	if c.observer != nil || c.stops.registers != nil || !c.cache.isHot(c.PC) {
		return false
	}
	if c.cache.size > mostCached {
		c.flush()
	}
	c.pending = c.enabledRequests()
	at := c.cache.siteOf(&c.Context)
	if at.point != nil {
		c.extend(c.follow(at.point))
		return true
	}
	if !at.tries.due() || !c.mayRecord() {
		return false
	}
	c.record(nil)
	return true
}

// follow executes runs from a point until the deadline, or a link that leads nowhere yet, which
// it returns.
func (c *CPU) follow(p *point) *link {
	for {
		room, epoch := min(c.deadline-c.Cycles, longestRace), c.cache.epoch
		c.raceStart.cycles, c.raceStart.instructions = c.Cycles+room, c.Instructions
		c.budget = fareOf(room, 0) - p.rest
		p.entries++
		var way *link
		if c.budget >= 0 {
			way = c.race(&p.run.ops[p.index])
		} else {
			way = c.racePart(p, room)
		}
		c.arriveAt(way.from)
		way.from.entries--
		if c.cache.epoch != epoch {
			return &c.deadlineLink
		}
		if p = way.target; p == nil || c.Cycles >= c.deadline || c.isCalledAway() {
			return way
		}
	}
}

// arriveAt brings the State up to a point of the run that was last paid for.
func (c *CPU) arriveAt(p *point) {
	unspent := c.budget + p.rest
	if unspent < -shortfall/2 {
		unspent += shortfall
	}
	c.Context = p.site.Context
	c.Cycles = c.raceStart.cycles - uint64(unspent>>32)
	c.Instructions = c.raceStart.instructions + uint64(uint32(unspent))
}

// exhaustBudget makes the race end at its next link.
func (c *CPU) exhaustBudget() {
	if c.budget > -shortfall/2 {
		c.budget -= shortfall
	}
}

// racePart executes a run that does not fit, up to its first point at or past some cycles, by
// putting an op that leaves there.
func (c *CPU) racePart(from *point, cycles uint64) *link {
	r := from.run
	ahead := r.points[from.order:]
	stop := ahead[slices.IndexFunc(ahead, func(p *point) bool { return from.rest-p.rest > fareOf(cycles-1, 0) })]

	var kinds [longestFusion]kind
	changed := r.ops[max(stop.index+1-longestFusion, 0) : stop.index+1]
	plain := r.plain[stop.index+1-len(changed):]
	for i := range changed {
		kinds[i], changed[i].kind = changed[i].kind, plain[i]
	}
	last := &r.ops[stop.index]
	exit := last.exit
	c.deadlineLink = link{from: stop, fare: unaffordable}
	last.kind, last.exit = kindLeave, &c.deadlineLink

	c.exhaustBudget()
	way := c.race(&r.ops[from.index])

	for i := range changed {
		changed[i].kind = kinds[i]
	}
	last.exit = exit
	return way
}

// extend finds or records what a link leads to. Failing that it takes the step itself, since Run
// would only come back to the same place.
func (c *CPU) extend(way *link) {
	from := way.from
	switch {
	case way.target != nil || way == &c.deadlineLink || !c.mayRecord():
	case from.isEnd():
		switch {
		case from.site.point != nil:
		case from.site.tries.due():
			c.record(nil)
		default:
			c.takeStep()
		}
		if from.site.point != nil && from.site.point.run != nil {
			way.connect(from.site.point)
		}
	case way.spread():
	case from.depth == mostVariants:
		c.noteMiss()
		c.takeStep()
	case !way.tries.due():
		c.takeStep()
	default:
		if variant := c.record(from); variant != nil {
			variant.depth = from.depth + 1
			way.connect(variant)
		}
	}
}
