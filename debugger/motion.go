package debugger

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/c5xsim/c5xsim/board"
	"github.com/c5xsim/c5xsim/cpu"
)

// Motion is a way of moving through the program. Any motion ends early at a breakpoint.
type Motion uint8

// The motions. All but StepInstruction pass over an interrupt that falls within them, unless it
// wakes the chip from IDLE. Where there are no source lines, a line is one instruction.
const (
	Continue        Motion = iota
	StepInstruction        // one instruction with all its repetitions, or the entry to an interrupt
	NextInstruction        // the same, but over calls
	StepLine               // to another source line, into calls and macros
	NextLine               // the same, but over them
	LeaveLoop              // NextLine, until it gets past the present line; forwards only
	Finish                 // to the caller: after the call, or going backwards before it
)

// Direction is the way that time runs.
type Direction bool

// The directions.
const (
	Forward  Direction = false
	Backward Direction = true
)

// Resume makes one motion. Cancelling ctx pauses it.
func (d *Debugger) Resume(ctx context.Context, motion Motion, direction Direction) Stop {
	if motion == Finish {
		return d.FinishFrame(ctx, 0, direction)
	}
	return d.moving(func() Stop {
		if direction == Backward {
			return d.backward(ctx, motion)
		}
		return d.forward(ctx, motion)
	})
}

// Repeat makes a motion several times, unless something stops the machine first.
func (d *Debugger) Repeat(ctx context.Context, motion Motion, direction Direction, count uint64) (stop Stop) {
	for ; count > 0 && stop.Reason == Arrived; count-- {
		stop = d.Resume(ctx, motion, direction)
	}
	return stop
}

// Start is Continue, except that a breakpoint at PC counts.
func (d *Debugger) Start(ctx context.Context) Stop {
	return d.moving(func() Stop { return d.startTowards(ctx, goal{}) })
}

// Jump starts from a location.
func (d *Debugger) Jump(ctx context.Context, location string) Stop {
	if err := d.enter(location, func(address uint16) { d.machine.CPU.Set(cpu.PC, uint32(address)) }); err != nil {
		return Stop{Reason: Refused, Err: err}
	}
	return d.Start(ctx)
}

// Call runs a subroutine as if it had been called from just before PC.
func (d *Debugger) Call(ctx context.Context, location string) Stop {
	depth := d.depth()
	if d.machine.CPU.Delay != 0 || d.machine.CPU.Repeating || d.machine.CPU.Skip != 0 {
		return Stop{Reason: Refused, Err: errors.New("a call here would cut into a delayed branch, RPT or XC: step past it first")}
	}
	if err := d.enter(location, func(address uint16) { d.machine.CPU.Call(address, d.PC()) }); err != nil {
		return Stop{Reason: Refused, Err: err}
	}
	return d.moving(func() Stop {
		defer d.lookAtStart()
		return d.startTowards(ctx, d.returnGoal(depth))
	})
}

// enter sends the machine to a location; for a C function, to its very first instruction.
func (d *Debugger) enter(location string, goTo func(address uint16)) error {
	sites, err := d.Resolve(location)
	if err != nil {
		return err
	}
	address := sites[0].Address
	if symbol, ok := d.image.Lookup(location); ok {
		address = symbol.Address
	}
	return d.Edit(func(*board.Machine) error {
		goTo(address)
		return nil
	})
}

// FinishFrame leaves one of the Frames, and all those inside it.
func (d *Debugger) FinishFrame(ctx context.Context, index int, direction Direction) Stop {
	frames := d.Frames()
	if index < 0 || index+1 >= len(frames) {
		return Stop{Reason: Refused, Err: ErrOutermost}
	}
	frame, caller := frames[index], frames[index+1]
	return d.moving(func() Stop {
		leaveCall, leaveMacro := d.runOut, d.stepOutOfMacro
		if direction == Backward {
			leaveCall, leaveMacro = d.backOut, d.backOutOfMacro
		}
		if d.depth() > caller.depth {
			if stop := leaveCall(ctx, caller.depth); stop.Reason != Arrived || frame.Via != ViaMacro {
				d.lookAt(caller.level)
				return stop
			}
		}
		return leaveMacro(ctx, caller.level)
	})
}

// RunTo continues to a location. With withinFrame it also stops when the present call returns,
// as gdb's until and advance do.
func (d *Debugger) RunTo(ctx context.Context, location string, withinFrame bool) Stop {
	sites, err := d.Resolve(location)
	if err != nil {
		return Stop{Reason: Refused, Err: err}
	}
	return d.moving(func() Stop {
		goal := d.goalAt(sites, d.isAt)
		if depth := d.depth(); withinFrame && depth > 0 {
			goal = goal.or(d.returnGoal(depth - 1))
		}
		stop := d.runTo(ctx, goal, board.Never)
		d.lookAtStart()
		return stop
	})
}

// GoToCycle goes to the first instruction boundary at or after a cycle. Going back it passes
// over breakpoints.
func (d *Debugger) GoToCycle(ctx context.Context, cycle uint64) Stop {
	if first := d.history.first(); cycle < first {
		return Stop{Reason: Refused, Err: fmt.Errorf("the history starts at cycle %d", first)}
	}
	return d.moving(func() Stop {
		defer d.lookAtStart()
		if cycle > d.Cycle() {
			return d.runTo(ctx, goal{}, cycle)
		}
		return d.seek(cycle)
	})
}

// moving does what comes before and after any motion.
func (d *Debugger) moving(move func() Stop) Stop {
	d.history.settle()
	stop := move()
	d.disarm()
	if stop.Reason != Arrived {
		d.lookAtStart()
	}
	if i := slices.IndexFunc(stop.Hits, func(h Hit) bool { return h.Site.Line > 0 }); i >= 0 {
		d.lookAtLine(stop.Hits[i].Site)
	}
	return stop
}

func (d *Debugger) seek(cycle uint64) Stop {
	d.disarm()
	if err := d.history.seek(cycle); err != nil {
		return failed(err)
	}
	return Stop{}
}

// goal is where a motion at full speed ends: at one of some addresses, if reached agrees.
type goal struct {
	addresses []uint16
	reached   func() bool
}

func (g goal) isReached() bool { return g.reached != nil && g.reached() }

func (g goal) or(other goal) goal {
	return goal{slices.Concat(g.addresses, other.addresses), func() bool { return g.reached() || other.reached() }}
}

func (d *Debugger) goalAt(sites []Site, isAt func(Site) bool) goal {
	g := goal{reached: func() bool { return d.machine.CPU.AtBreakpoint() && slices.ContainsFunc(sites, isAt) }}
	for _, site := range sites {
		g.addresses = append(g.addresses, site.Address)
	}
	return g
}
