package debugger

import (
	"context"
	"slices"

	"github.com/c5xsim/c5xsim/board"
	"github.com/c5xsim/c5xsim/cpu"
)

// traps is what the machine has been told to stop for. It is set only during Resume.
type traps struct {
	armed     bool
	code      map[uint16][]codeTrap
	watches   []cpu.Watch
	registers []cpu.Register
	watching  []*Breakpoint
	catching  []*Breakpoint
	// A watched expression such as data[AR1]+1 reads other words as the run goes on.
	expressions bool
}

type codeTrap struct {
	*Breakpoint
	site int
}

// arm sets the user's breakpoints in the machine, and others at some addresses.
func (d *Debugger) arm(addresses ...uint16) {
	d.disarm()
	t := &d.traps
	t.armed, t.code = true, map[uint16][]codeTrap{}
	for _, address := range addresses {
		t.code[address] = nil
	}
	for _, b := range d.breakpoints {
		switch {
		case b.Disabled:
		case b.Kind == AtCode:
			for i, site := range b.Sites {
				t.code[site.Address] = append(t.code[site.Address], codeTrap{b, i})
			}
		case b.Kind.Watches():
			t.watching = append(t.watching, b)
			t.expressions = t.expressions || b.watched != nil
		default:
			t.catching = append(t.catching, b)
			d.machine.CPU.CatchInterrupts = d.machine.CPU.CatchInterrupts || b.Kind == OnInterrupt
		}
	}
	for address := range t.code {
		d.machine.SetBreakpoint(address, true)
	}
	d.armWatches()
}

func (d *Debugger) armWatches() {
	var watches []cpu.Watch
	var registers []cpu.Register
	for _, b := range d.traps.watching {
		watches, registers = d.demands(b, watches, registers)
	}
	d.setWatches(watches, registers)
}

func (d *Debugger) setWatches(watches []cpu.Watch, registers []cpu.Register) {
	if !slices.Equal(watches, d.traps.watches) {
		d.machine.CPU.SetWatches(watches)
	}
	if !slices.Equal(registers, d.traps.registers) {
		d.machine.CPU.WatchRegisters(registers)
	}
	d.traps.watches, d.traps.registers = watches, registers
}

func (d *Debugger) disarm() {
	if !d.traps.armed {
		return
	}
	for address := range d.traps.code {
		d.machine.SetBreakpoint(address, false)
	}
	d.setWatches(nil, nil)
	d.machine.CPU.CatchInterrupts = false
	d.traps = traps{}
}

// arrival is what one move of the machine came to.
type arrival struct {
	board.Stop
	behind []Hit // watchpoints that the last instruction set off
	here   []Hit // breakpoints and catchpoints at the new position
}

// stepOnce executes one instruction.
func (d *Debugger) stepOnce() arrival {
	from := d.Cycle()
	return d.arrive(from, d.history.step())
}

// runOnce runs until something may have happened, at most to a cycle.
func (d *Debugger) runOnce(ctx context.Context, limit uint64) arrival {
	// Each arrival looks for breakpoints, so one under PC has been dealt with.
	if d.machine.CPU.AtBreakpoint() {
		return d.stepOnce()
	}
	from := d.Cycle()
	for _, b := range d.traps.catching {
		if b.Kind == AtCycle && b.cycle > from {
			limit = min(limit, b.cycle)
		}
	}
	return d.arrive(from, d.history.run(ctx, limit))
}

// arrive finds the breakpoints that a move from a cycle has set off, and whose conditions hold.
func (d *Debugger) arrive(from uint64, stop board.Stop) arrival {
	a := arrival{Stop: stop}
	if d.Cycle() == from {
		return a
	}
	touched := stop.Reason == board.Watchpoint
	for _, b := range d.traps.watching {
		if !touched {
			break
		}
		if hit, ok := d.touched(b, d.machine.CPU.Hits()); ok {
			a.behind = d.ifConditionHolds(a.behind, hit, 0)
		}
	}
	redone, err := d.history.redoEdit(from)
	if err != nil {
		return arrival{Reason: board.Faulted, Err: err}
	}
	if d.traps.expressions && (touched || redone) {
		d.armWatches()
	}
	a.here = d.hitsHere()
	for _, b := range d.traps.catching {
		if d.catches(b, from, stop) {
			a.here = d.ifConditionHolds(a.here, Hit{Breakpoint: b, Interrupt: d.machine.CPU.LastInterrupt()}, 0)
		}
	}
	return a
}

func (d *Debugger) hitsHere() (hits []Hit) {
	if !d.machine.CPU.AtBreakpoint() {
		return nil
	}
	for _, trap := range d.traps.code[d.PC()] {
		if d.isAt(trap.Sites[trap.site]) {
			hits = d.ifConditionHolds(hits, Hit{Breakpoint: trap.Breakpoint, Site: trap.Sites[trap.site]}, trap.site)
		}
	}
	return hits
}

// isAt reports whether PC is at a site, and not in another overlay at the same address.
func (d *Debugger) isAt(site Site) bool {
	return d.PC() == site.Address && d.image.IsResident(site.segment, site.Address, d.machine.Peek)
}

func (d *Debugger) catches(b *Breakpoint, from uint64, stop board.Stop) bool {
	if b.Kind == AtCycle {
		return from < b.cycle && b.cycle <= d.Cycle()
	}
	return stop.Reason == board.Entered && (b.Spec == "" || d.machine.CPU.LastInterrupt() == b.interrupt)
}

// ifConditionHolds adds a hit to a list. A condition that cannot be evaluated stops the machine.
func (d *Debugger) ifConditionHolds(hits []Hit, hit Hit, site int) []Hit {
	if conditions := hit.Breakpoint.conditions; conditions != nil {
		holds, err := conditions[site].Holds(d.machine)
		if err != nil {
			hit.Err = err
		} else if !holds {
			return hits
		}
	}
	return append(hits, hit)
}

// count books hits, and returns those that stop the machine.
func (d *Debugger) count(hits []Hit) []Hit {
	return slices.DeleteFunc(hits, func(hit Hit) bool {
		b := hit.Breakpoint
		b.Hits++
		if b.Ignore > 0 && hit.Err == nil {
			b.Ignore--
			return true
		}
		if b.Instead != nil && hit.Err == nil {
			b.Instead()
			return true
		}
		if b.Temporary {
			d.Delete(b)
		}
		return false
	})
}
