package regress

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/c5xsim/c5xsim/board"
	"github.com/c5xsim/c5xsim/cpu"
	"github.com/c5xsim/c5xsim/debugger/expr"
	"github.com/c5xsim/c5xsim/internal/rig"
	"github.com/c5xsim/c5xsim/loader"
	"github.com/c5xsim/c5xsim/regress/internal/spec"
)

// driver takes a machine to goals. Specs and the Go API are both built on it.
type driver struct {
	*Program
	machine *board.Machine
	scope   expr.Scope

	// Expressions count cycles and instructions from here.
	originCycles, originInstructions uint64
	arrived                          bool // the last run ended at an address it was to reach
}

func newDriver(program *Program) (*driver, error) {
	machine, err := program.loaded.NewMachine()
	if err != nil {
		return nil, err
	}
	d := &driver{Program: program, machine: machine}
	d.scope = expr.Scope{Image: program.Image(), Origin: func(*board.Machine) (uint64, uint64) {
		return d.originCycles, d.originInstructions
	}}
	d.markOrigin()
	return d, nil
}

// reset puts the machine back as it was loaded.
func (d *driver) reset() error {
	err := d.machine.Restore(d.fresh)
	d.arrived = false
	d.markOrigin()
	return err
}

func (d *driver) markOrigin() {
	d.originCycles, d.originInstructions = d.machine.CPU.Cycles, d.machine.CPU.Instructions
}

func (d *driver) cycles() uint64 { return d.machine.CPU.Cycles - d.originCycles }

// target is a goal whose operand has been evaluated.
type target struct {
	goal    spec.Goal
	text    string
	address uint16          // of the routine, or to stop at
	overlay *loader.Segment // that must be at the address
	cycles  uint64
	caller  uint16 // PC before a call
}

// aim evaluates a goal's operand and, for a call, enters the routine.
func (d *driver) aim(goal spec.Goal, operand string) (t target, err error) {
	t = target{goal: goal, text: strings.TrimSpace(operand)}
	switch goal {
	case spec.ForCycles:
		t.cycles, err = rig.Count(operand, d.Image(), d.machine)
	case spec.Call, spec.Until:
		t.address, err = d.codeAddress(operand)
		if symbol, ok := d.Image().Lookup(t.text); ok && symbol.Segment != nil && symbol.Segment.Moves() {
			t.overlay = symbol.Segment
		}
	}
	if goal == spec.Call && err == nil {
		t.caller = d.machine.CPU.PC
		d.machine.CPU.Call(t.address, d.returnTo)
	}
	return t, err
}

func (d *driver) codeAddress(text string) (uint16, error) {
	address, err := d.scope.ParseAddress(text)
	if err != nil {
		return 0, err
	}
	return address.Address(d.machine)
}

// ending is how a run came out.
type ending struct {
	board.Stop
	target
	limit uint64
}

// pursue runs to a target, or for limit cycles.
func (d *driver) pursue(ctx context.Context, t target, limit uint64) ending {
	c := d.machine.CPU
	goal := board.Goal{Cycle: addCycles(c.Cycles, limit)}
	switch t.goal {
	case spec.ForCycles:
		goal.Cycle = addCycles(c.Cycles, t.cycles)
	case spec.Until:
		goal.Until = []uint16{t.address}
	case spec.Call:
		// A routine without a RET slides through empty memory, and meets the second address first.
		goal.Until = []uint16{d.returnTo, d.returnTo - 1}
	}
	stop := d.runPast(ctx, goal, t.goal == spec.Until && d.arrived && c.PC == t.address)
	for t.goal == spec.Until && stop.Reason == board.Until && !d.isResident(t) {
		stop = d.runPast(ctx, goal, true)
	}
	// A call that returns restores PC, so it leaves arrived unchanged.
	d.arrived = stop.Reason == board.Until && (t.goal == spec.Until || d.arrived && c.PC == d.returnTo)
	if t.goal == spec.Call && stop.Reason == board.Until {
		if c.PC == d.returnTo {
			c.Set(cpu.PC, uint32(t.caller))
		} else {
			stop.Reason = board.Breakpoint
		}
	}
	return ending{stop, t, limit}
}

// addCycles returns cycle + count, saturated at board.Never.
func addCycles(cycle, count uint64) uint64 { return cycle + min(count, board.Never-cycle) }

// runPast runs to the goal, if need be stepping off the address at which it would stop at once.
func (d *driver) runPast(ctx context.Context, goal board.Goal, step bool) board.Stop {
	if step {
		if stop := d.machine.Step(); stop.Reason != board.Cycles {
			return stop
		}
	}
	return d.machine.Run(ctx, goal)
}

func (d *driver) isResident(t target) bool {
	return t.overlay == nil || d.Image().IsResident(t.overlay, t.address, d.machine.Peek)
}

// reached reports whether the run ended as it was meant to.
func (e ending) reached() bool {
	switch e.Reason {
	case board.Until:
		return true
	case board.Cycles:
		return e.goal == spec.ForCycles
	case board.Halt, board.Input:
		return e.goal == spec.ForCycles || e.goal == spec.ToEnd
	}
	return false
}

// miss says why a run that has not reached its end has not.
func (e ending) miss() string {
	missed := "ended"
	switch e.goal {
	case spec.Call:
		missed = "returned from " + e.text
	case spec.Until:
		missed = "reached " + e.text
	}
	switch e.Reason {
	case board.Faulted:
		return "fault: " + e.Err.Error()
	case board.Cycles:
		return fmt.Sprintf("the program has not %s after %s, which is the limit", missed, counted(e.limit, "cycle"))
	case board.Halt:
		return "the program halted and never " + missed
	case board.Input:
		return "the input ran out before the program " + missed
	case board.Breakpoint:
		return "the program ran to the end of memory and never " + missed
	}
	return "the run was interrupted"
}

// unlikeFault says how the ending differs from a fault whose message has some text, or returns "".
func (e ending) unlikeFault(text string) string {
	switch {
	case e.Reason != board.Faulted:
		return "expected a fault, but there was none"
	case !strings.Contains(strings.ToLower(e.Err.Error()), strings.ToLower(text)):
		return fmt.Sprintf("expected a fault that says %q, but it says: %v", text, e.Err)
	}
	return ""
}

// where says why and where the machine has stopped.
func (d *driver) where(e ending) string {
	after := " after " + counted(d.cycles(), "cycle")
	if e.goal == spec.Call && e.Reason == board.Until {
		return "returned from " + rig.Place(d.Image(), d.machine, e.address) + after
	}
	how := map[board.Reason]string{board.Halt: "halted ", board.Input: "out of input ", board.Faulted: "faulted "}[e.Reason]
	return how + "at " + rig.Place(d.Image(), d.machine, d.machine.CPU.PC) + after
}

func (d *driver) assign(text string) error {
	assignment, err := d.scope.ParseAssignment(text)
	if err != nil {
		return err
	}
	return assignment.Apply(d.machine)
}

// parseExpectation refuses what would hold by accident, such as an address on its own.
func (d *driver) parseExpectation(text string) (*expr.Expr, error) {
	if expr.IsAssignment(text) {
		return nil, fmt.Errorf("%.80q is an assignment; to compare, write ==", text)
	}
	e, err := d.scope.Parse(text)
	if err != nil || !e.IsConstant() || strings.ContainsAny(text, "=<>") {
		return e, err
	}
	if _, isRegister := board.LookupRegister(strings.TrimSpace(text)); isRegister {
		return e, nil
	}
	return nil, fmt.Errorf("%.80q does not depend on the machine; a symbol is an address, and the word there is data[SYMBOL]", text)
}

// unmet words an expectation that is false or cannot be evaluated on this machine, or returns "".
func (d *driver) unmet(e *expr.Expr) string {
	err := e.Check(d.machine)
	if err == nil {
		return ""
	}
	if errors.As(err, new(*expr.Mismatch)) {
		return fmt.Sprintf("expected %v", err)
	}
	return fmt.Sprintf("expected %s: %v", e, err)
}
