package debugger

import (
	"context"
	"slices"

	"github.com/c5xsim/c5xsim/board"
	"github.com/c5xsim/c5xsim/cpu"
)

func (d *Debugger) forward(ctx context.Context, motion Motion) Stop {
	switch motion {
	case Continue:
		return d.runTo(ctx, goal{}, board.Never)
	case StepInstruction:
		defer d.lookInside()
		d.arm()
		return d.instruction(ctx)
	case NextInstruction:
		defer d.lookInside()
		d.arm()
		return d.instructionOver(ctx, func() bool { return true })
	case LeaveLoop:
		return d.leaveLoop(ctx)
	}
	d.arm()
	return d.stepLine(ctx, motion == NextLine)
}

// runTo runs at full speed, by at least one instruction, to a goal or a cycle.
func (d *Debugger) runTo(ctx context.Context, g goal, cycle uint64) Stop {
	d.arm(g.addresses...)
	for {
		if ctx.Err() != nil {
			return Stop{Reason: Paused}
		}
		stop, ends := d.outcome(d.runOnce(ctx, cycle))
		if ends || g.isReached() || d.Cycle() >= cycle {
			return d.withCulprit(stop)
		}
	}
}

func (d *Debugger) startTowards(ctx context.Context, g goal) Stop {
	d.arm()
	if hits := d.count(d.hitsHere()); len(hits) > 0 {
		return Stop{Reason: Triggered, Hits: hits}
	}
	return d.runTo(ctx, g, board.Never)
}

// withCulprit finds the instruction that set watchpoints off, which may have been a branch.
func (d *Debugger) withCulprit(stop Stop) Stop {
	if !slices.ContainsFunc(stop.Hits, func(h Hit) bool { return h.Breakpoint.Kind.Watches() }) {
		return stop
	}
	return stop.by(d.machine.CPU.LastPC())
}

func (s Stop) by(address uint16) Stop {
	for i := range s.Hits {
		s.Hits[i].By = address
	}
	return s
}

func (d *Debugger) instruction(ctx context.Context) Stop {
	if ctx.Err() != nil {
		return Stop{Reason: Paused}
	}
	address := d.PC()
	stop, _ := d.outcome(d.stepOnce())
	return stop.by(address)
}

// instructionOver executes one instruction of the present routine. It runs through interrupts,
// and through a call if skipCall says so once the call is made.
func (d *Debugger) instructionOver(ctx context.Context, skipCall func() bool) Stop {
	for {
		depth, asleep := d.depth(), d.isAsleep()
		stop := d.instruction(ctx)
		if stop.Reason != Arrived || d.depth() <= depth {
			return stop
		}
		interrupted := d.isInterruptAt(depth)
		if interrupted && asleep || !interrupted && !skipCall() {
			return stop
		}
		if stop = d.runOut(ctx, depth); stop.Reason != Arrived || !interrupted {
			return stop
		}
	}
}

// returnGoal also waits where the outer calls return, since one return may leave several.
func (d *Debugger) returnGoal(depth int) goal {
	g := goal{reached: func() bool { return d.depth() <= depth }}
	calls := d.machine.CPU.Frames()
	for _, call := range calls[min(max(d.depth()-1-depth, 0), len(calls)):] {
		g.addresses = append(g.addresses, call.Return)
	}
	return g
}

func (d *Debugger) isSpinning() bool { return d.machine.CPU.Sleep() == cpu.Spinning }
func (d *Debugger) isAsleep() bool   { return d.machine.CPU.Sleep() != cpu.Awake }

// runOut runs until only depth calls are left.
func (d *Debugger) runOut(ctx context.Context, depth int) Stop {
	return d.runTo(ctx, d.returnGoal(depth), board.Never)
}

// stepLine goes to the start of another line. Over calls and macros, it keeps to the level at
// which the user is looking.
func (d *Debugger) stepLine(ctx context.Context, over bool) Stop {
	from := d.position()
	if !over {
		from.level = innermost
	}
	skipCall := func() bool { return over || from.hasLine && !d.position().hasLine }
	for {
		if stop := d.instructionOver(ctx, skipCall); stop.Reason != Arrived {
			return stop
		}
		here := d.position()
		if !from.hasLine || !here.hasLine || here.beginsStepFrom(from) || d.isSpinning() {
			d.lookAt(min(from.level, from.sharedCalls(here)+from.stepsIn()))
			return Stop{}
		}
		if here.depth != from.depth && !here.inPrologue() {
			from = here // in the middle of the caller's line, which now has to end
		}
	}
}

// stepOutOfMacro runs to the end of the macro call at a level.
func (d *Debugger) stepOutOfMacro(ctx context.Context, level int) Stop {
	d.lookAt(level)
	d.arm()
	return d.stepLine(ctx, true)
}

// leaveLoop steps until the program is past the line where it is, or has returned.
func (d *Debugger) leaveLoop(ctx context.Context) Stop {
	start, depth := d.PC(), d.depth()
	d.arm()
	for {
		if stop := d.stepLine(ctx, true); stop.Reason != Arrived || d.PC() > start || d.depth() != depth || d.isSpinning() {
			return stop
		}
	}
}
