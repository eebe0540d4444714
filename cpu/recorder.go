package cpu

import (
	"slices"

	"github.com/c5xsim/c5xsim/mem"
)

// recorder keeps the ops that the stepper performs.
type recorder struct {
	active bool
	ops    []op // never reallocated, since links and fences point into it
	// final says that a device has been touched: no guard may follow, and the run ends with the step.
	final   bool
	checked bool // the step's guard has been made once already, so it cannot fail
	start   int  // of the current step's ops
}

// mode is how an op in a run reaches an indirect operand, and how it steps the register.
type mode kind

const (
	unstepped mode = iota
	linear
	indexed
	ring
)

func (k kind) through(m mode) kind { return methodKinds + kind(m)*operandKinds + k }

const (
	longestRun = 48  // steps
	mostCopies = 24  // steps
	arenaOps   = 512 // in one block
	roomForRun = 96  // ops; with less than this left, a new block is begun
)

// refuse says that the current step depends on something that a run cannot check, or does
// something that a run cannot do.
func (r *recorder) refuse() { r.active = false }

func (r *recorder) add(o *op) {
	if r.active && !r.mergeStep(o) {
		r.keep(o)
	}
}

// keep appends an op, always leaving room for the one that ends the run.
func (r *recorder) keep(o *op) *op {
	if len(r.ops)+1 >= cap(r.ops) || r.final && !r.checked && o.exit != nil && o.kind != kindDevice {
		r.refuse()
		return new(op)
	}
	r.ops = append(r.ops, *o)
	return &r.ops[len(r.ops)-1]
}

func (r *recorder) addGuard(o *op) {
	if r.active {
		o.exit = new(link)
		r.keep(o)
	}
}

func (r *recorder) addConstant(o *op, value uint16) {
	if r.active {
		kept := r.keep(o)
		kept.step, kept.cell = value, &kept.step
	}
}

// mergeStep makes the step of an AR a part of the op that has just used it.
func (r *recorder) mergeStep(step *op) bool {
	if len(r.ops) == r.start {
		return false
	}
	last := &r.ops[len(r.ops)-1]
	method := last.kind - kind(0).through(unstepped)
	// A merged step comes first, which would change what SAR stores.
	if method >= operandKinds || last.ar != step.ar || last.reg == step.ar {
		return false
	}
	switch step.kind {
	case kindStep:
		last.kind = method.through(linear)
	case kindStepIndexed:
		last.kind = method.through(indexed)
	case kindStepRing:
		last.kind = method.through(ring)
	default:
		return false
	}
	last.step, last.ring = step.step, step.ring
	return true
}

// recordAccess keeps an op whose operand is a cell.
func (c *CPU) recordAccess(o op, at operand, use use, w *mem.Window) {
	r, clear := c.reachOf(at, use, w)
	switch {
	case !clear || at.via != direct && at.space == mem.IO:
		c.recorder.refuse()
		return
	case at.via == direct:
		r.first, r.last = r.home, r.home
		o.cell = &c.memory.Cells[r.origin+r.home]
		c.recorder.keep(&o)
	default:
		o.kind, o.ar, o.exit = o.kind.through(unstepped), at.via, new(link)
		r.op = c.recorder.keep(&o)
		c.aim(&r)
	}
	if use != read {
		c.cache.keepWriter(&r)
	}
}

// record takes at least one step, and keeps as many as it can as a run. It returns the point at
// which that starts, or nil. If a guard has failed at that site, failed is its point.
//
// Where it joins another run, it goes on with a copy up to the next jump back. A loop's usual path
// thus becomes one run that ends where the loop does. What leaves a copy makes no more of them.
func (c *CPU) record(failed *point) *point {
	k, r := &c.cache, &c.recorder
	if cap(k.arena) < roomForRun {
		k.arena = make([]op, 0, arenaOps)
	}
	k.watches = slices.DeleteFunc(k.watches, func(w Watch) bool { return !slices.Contains(c.stops.watches, w) })
	r.ops = k.arena
	epoch, made := k.epoch, new(run)
	at, copies := k.siteOf(&c.Context), mostCopies
	if failed != nil && failed.isCopy {
		copies = 0
	}
	for {
		p := c.recordStep(at)
		if k.epoch != epoch {
			return nil
		}
		if p == nil {
			break
		}
		switch {
		case at.point == nil:
			at.point = p
		case made.points == nil && failed != nil:
			p.isCopy = failed.isCopy
		default:
			p.isCopy = true
			copies--
		}
		made.points = append(made.points, p)
		at = k.siteOf(&c.Context)
		if at.point != nil && (copies == 0 || at.PC < p.site.PC) || r.final || len(made.points) == longestRun || !c.mayRecord() {
			break
		}
	}
	if made.points == nil {
		return nil
	}
	made.finish(r.ops, at)
	k.arena, k.runs, k.size = r.ops[len(made.ops):len(made.ops)], append(k.runs, made), k.size+len(made.ops)
	return made.points[0]
}

// mayRecord reports whether Run would go straight on with the next step.
func (c *CPU) mayRecord() bool {
	return !c.isCalledAway() && (c.unsettled() || c.Cycles < c.deadline && !c.stops.breakpoints.has(int(c.PC)) && !c.spins())
}

// isCalledAway reports whether a device has asked for something that only Run can see to.
func (c *CPU) isCalledAway() bool {
	return c.stop != Reached || c.NMI || c.enabledRequests() != c.pending
}

func (c *CPU) recordStep(at *site) *point {
	r, writers := &c.recorder, len(c.cache.writers)
	cycles, instructions := c.Cycles, c.Instructions
	r.active, r.final, r.checked, r.start = true, false, false, len(r.ops)
	if c.Link == returning {
		c.guardCallPath()
	}
	c.takeStep()
	if !r.active {
		r.ops = r.ops[:r.start]
		c.cache.writers = c.cache.writers[:min(writers, len(c.cache.writers))]
		return nil
	}
	r.active = false
	p := &point{site: at, index: r.start, each: tally{address: at.PC, cycles: c.Cycles - cycles, executions: c.Instructions - instructions}}
	if !at.unsettled() {
		c.cache.spot(at.PC).traced = true
		p.each.word, p.each.taken = c.now.Word, uint64(bit(c.now.Taken))
	}
	return p
}

func (c *CPU) takeStep() {
	if c.unsettled() {
		c.settle()
	} else {
		c.execute()
	}
}
