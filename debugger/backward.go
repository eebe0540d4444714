package debugger

import (
	"context"
	"errors"
)

// The past is searched in windows of growing size, the nearest first.
const (
	firstWindow   = 32
	windowGrowth  = 8
	steppedWindow = 1 << 16 // the largest that is searched an instruction at a time
	runWindow     = 1 << 24 // the largest that is searched at full speed
)

func (d *Debugger) backward(ctx context.Context, motion Motion) Stop {
	switch motion {
	case Continue:
		return d.searchBack(ctx, search{fast: true})
	case StepInstruction:
		defer d.lookInside()
		return d.searchBack(ctx, search{goal: anywhere()})
	case NextInstruction:
		defer d.lookInside()
		return d.backOver(ctx, anywhere().reached, func() bool { return true })
	case LeaveLoop:
		return Stop{Reason: Refused, Err: errors.New("a loop can be left only forwards")}
	}
	return d.backLine(ctx, motion == NextLine)
}

func anywhere() goal { return goal{reached: func() bool { return true }} }

// search is a hunt for the last moment at which a goal was reached or a breakpoint set off.
type search struct {
	goal
	fast   bool // the goal can be reached only at its addresses
	silent bool // breakpoints do not count
}

// finding is a moment that ends a search.
type finding struct {
	cycle   uint64
	reached bool
	hits    []Hit
	before  bool // the hits are watchpoints, and the place to stop is one instruction earlier
}

func (d *Debugger) searchBack(ctx context.Context, s search) Stop {
	origin := d.Cycle()
	for {
		found, stop := d.findLast(ctx, s)
		if stop.Reason == StartOfHistory && d.Cycle() < origin {
			return d.atStart(s)
		}
		if stop.Reason == Arrived {
			stop = d.seek(found.cycle)
		}
		if stop.Reason == Arrived && found.before {
			stop = d.searchBack(context.Background(), search{goal: anywhere(), silent: true})
			found.reached = s.isReached()
		}
		if stop.Reason != Arrived {
			return stop
		}
		if hits := d.count(found.hits); len(hits) > 0 {
			return Stop{Reason: Triggered, Hits: hits}.by(d.PC())
		}
		if found.reached {
			return Stop{}
		}
	}
}

// atStart judges the first moment of the history, at which no move arrives.
func (d *Debugger) atStart(s search) Stop {
	d.armFor(s)
	if hits := d.count(d.hitsHere()); len(hits) > 0 {
		return Stop{Reason: Triggered, Hits: hits}
	}
	if s.isReached() {
		return Stop{}
	}
	return Stop{Reason: StartOfHistory}
}

func (d *Debugger) armFor(s search) {
	if !s.silent {
		d.arm(s.addresses...)
	}
}

// findLast returns the latest finding before the present, and leaves the machine somewhere
// near it. If there is none, the Stop says why and the machine is where the search ended.
func (d *Debugger) findLast(ctx context.Context, s search) (finding, Stop) {
	origin, span, largest := d.Cycle(), uint64(firstWindow), uint64(steppedWindow)
	if s.fast {
		span, largest = steppedWindow, runWindow
	}
	end := origin
	for end > d.history.first() && ctx.Err() == nil {
		d.disarm()
		if err := d.history.approach(end, span); err != nil {
			return finding{}, failed(err)
		}
		start := d.Cycle()
		found, err := d.scan(ctx, s, end, origin)
		switch {
		case err != nil:
			return finding{}, failed(err)
		case ctx.Err() != nil:
		case found.cycle > 0:
			return found, Stop{}
		default:
			end, span = start, min(span*windowGrowth, largest)
		}
	}
	if stop := d.seek(end); stop.Reason != Arrived {
		return finding{}, stop
	}
	if end > d.history.first() {
		return finding{}, Stop{Reason: Paused}
	}
	return finding{}, Stop{Reason: StartOfHistory}
}

// scan replays up to end, and returns the last finding on the way that lies before origin.
func (d *Debugger) scan(ctx context.Context, s search, end, origin uint64) (last finding, err error) {
	d.armFor(s)
	for d.Cycle() < end && ctx.Err() == nil {
		from := d.Cycle()
		var a arrival
		if s.fast {
			a = d.runOnce(context.Background(), end)
		}
		if d.Cycle() == from {
			a = d.stepOnce()
		}
		now := d.Cycle()
		if now == from {
			return last, errors.Join(errReplayStuck, a.Err)
		}
		if len(a.behind) > 0 && now <= end {
			last = finding{cycle: now, hits: a.behind, before: true}
		}
		if reached := s.isReached(); now <= end && now < origin && (reached || len(a.here) > 0) {
			last = finding{cycle: now, hits: a.here, reached: reached}
		}
	}
	return last, nil
}

// backOut goes back to just before the call or interrupt that made more than depth calls.
func (d *Debugger) backOut(ctx context.Context, depth int) Stop {
	call := d.callAt(depth)
	start := goal{[]uint16{call.Site}, func() bool { return d.PC() == call.Site && d.depth() <= depth }}
	if isInterrupt(call) {
		// The moment before an interrupt is at no instruction, so the search is for the one after.
		start = goal{[]uint16{call.Entry}, func() bool { return d.PC() == call.Entry && d.depth() == depth+1 }}
		if start.reached() {
			return d.searchBack(ctx, search{goal: anywhere()})
		}
	}
	stop := d.searchBack(ctx, search{goal: start, fast: true})
	if stop.Reason == Arrived && d.depth() > depth {
		return d.backOut(ctx, depth)
	}
	return stop
}

// backOver goes back to the last moment of the present routine, or of its caller, at which
// accept holds. It passes over interrupts, and over a call if skipCall says so at its end.
func (d *Debugger) backOver(ctx context.Context, accept, skipCall func() bool) Stop {
	depth := d.depth()
	for {
		stop := d.searchBack(ctx, search{reached: func() bool { return d.depth() > depth || accept() }})
		if stop.Reason != Arrived || d.depth() <= depth {
			return stop
		}
		interrupted := d.isInterruptAt(depth)
		if !interrupted && !skipCall() {
			return stop
		}
		if stop = d.backOut(ctx, depth); stop.Reason != Arrived || !interrupted && accept() {
			return stop
		}
	}
}

// backLine goes back to the start of the line before, or of this one if some of it has run.
func (d *Debugger) backLine(ctx context.Context, over bool) Stop {
	from := d.position()
	level := innermost
	if over {
		level = from.level
	}
	skipCall := func() bool { return over || from.hasLine && !d.position().hasLine }
	stop := d.backOver(ctx, anywhere().reached, skipCall)
	here := d.position()
	if here.level = min(level, from.sharedCalls(here)); !over {
		here.level = innermost
	}
	if stop.Reason == Arrived && here.spansInstructions() {
		stop = d.backToStartOf(ctx, here)
	}
	d.lookAt(here.level)
	return stop
}

// backToStartOf goes back to where the program came onto the line that it is on.
func (d *Debugger) backToStartOf(ctx context.Context, line position) Stop {
	elsewhere := func() bool { return !d.position().isOnLineOf(line) }
	switch stop := d.backOver(ctx, elsewhere, func() bool { return true }); {
	case stop.Reason == StartOfHistory:
		return Stop{}
	case stop.Reason != Arrived:
		return stop
	}
	// That went one instruction too far, and any breakpoint on the way has been counted.
	d.disarm()
	stop := Stop{}
	for stop.Reason == Arrived && elsewhere() {
		stop = d.instruction(ctx)
	}
	return stop
}

// backOutOfMacro goes back to the start of the macro call at a level.
func (d *Debugger) backOutOfMacro(ctx context.Context, level int) Stop {
	line := d.position()
	line.level = level
	defer d.lookAt(level)
	return d.backToStartOf(ctx, line)
}
