package rig

import (
	"context"
	"errors"
	"math"
	"strconv"
	"strings"

	"github.com/c5xsim/c5xsim/board"
	"github.com/c5xsim/c5xsim/cpu"
	"github.com/c5xsim/c5xsim/toolchain/diag"
)

// progressSlice is how many cycles run between calls to a progress function.
const progressSlice = 1 << 21

// ParseGoal evaluates the values of --until and --cycles, of which either may be empty.
func (r *Rig) ParseGoal(until, cycles string) (goal board.Goal, err error) {
	if goal.Cycle = board.Never; until != "" {
		if goal.Until, err = ParseUntil(until, r.Image, r.Machine); err != nil {
			return goal, FlagError("until", until, err)
		}
	}
	if cycles != "" {
		var count uint64
		count, err = r.parseCycles(cycles)
		goal.Cycle = r.Machine.CPU.Cycles + min(count, board.Never-r.Machine.CPU.Cycles)
	}
	return goal, FlagError("cycles", cycles, err)
}

// parseCycles takes a count, or a time on the chip.
func (r *Rig) parseCycles(text string) (uint64, error) {
	for unit, perSecond := range map[string]float64{"s": 1, "ms": 1e3, "us": 1e6, "µs": 1e6} {
		number, hasUnit := strings.CutSuffix(text, unit)
		if time, err := strconv.ParseFloat(number, 64); hasUnit && err == nil && time >= 0 {
			return uint64(min(math.Round(time*r.Board.ClockHz/perSecond), math.MaxInt64/2)), nil
		}
	}
	return Count(text, r.Image, r.Machine)
}

// Run runs to the goal. Unless progress is nil, it is called now and then on the way.
func (r *Rig) Run(ctx context.Context, goal board.Goal, progress func()) board.Stop {
	for {
		slice := goal
		if slice.Cycle = min(goal.Cycle, r.nextTraceChange()); progress != nil {
			slice.Cycle = min(slice.Cycle, r.Machine.CPU.Cycles+progressSlice)
		}
		stop := r.Machine.Run(ctx, slice)
		switch {
		case stop.Reason == board.Input && ctx.Err() != nil:
			return board.Stop{Reason: board.Interrupted} // Ctrl-C also ended whatever fed the pipe
		case stop.Reason != board.Cycles || r.Machine.CPU.Cycles >= goal.Cycle:
			return stop
		case progress != nil:
			progress()
		}
	}
}

// DescribeFault gives a fault its source line. A connected file's error has a place already.
func (r *Rig) DescribeFault(fault error) diag.Diagnostic {
	var placed diag.Diagnostic
	if errors.As(fault, &placed) {
		return placed
	}
	if inProgram, ok := errors.AsType[*cpu.Fault](fault); ok {
		placed.Pos = r.sourceOf(inProgram.PC)
	}
	return diag.Errorf(placed.Pos, "%v", fault)
}

// BoardWarnings returns what the board has had to say of the run, less what Findings tells better.
func (r *Rig) BoardWarnings() (warnings diag.List) {
	for _, warning := range r.Machine.Warnings() {
		covered := r.checker != nil && r.checker.Covers(warning)
		// Programs that only send leave their receiver to overrun.
		if !covered && (warning.Kind != board.Overrun || r.wiring.In != nil) {
			warnings = append(warnings, diag.Warningf(r.sourceOf(warning.PC), "%s", warning.Message))
		}
	}
	return warnings
}

func (r *Rig) sourceOf(address uint16) diag.Pos {
	line, _ := r.Image.LineAt(address, r.Machine.Peek)
	return diag.Pos{File: line.File, Line: line.Line}
}
