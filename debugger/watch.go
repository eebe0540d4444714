package debugger

import (
	"fmt"
	"slices"
	"strings"

	"github.com/c5xsim/c5xsim/cpu"
	"github.com/c5xsim/c5xsim/debugger/expr"
	"github.com/c5xsim/c5xsim/loader"
	"github.com/c5xsim/c5xsim/mem"
)

// activation is one call of a C function. The zero activation stands for the whole run.
type activation struct {
	depth int
	call  cpu.Frame
}

// Watch sets a watchpoint of kind OnChange, OnWrite, OnRead or OnAccess. The target is memory,
// in any form that ParseRange takes, whose address is worked out now. OnChange also takes a
// register, or any expression over registers and memory. C variables are those of a frame.
func (d *Debugger) Watch(kind Kind, target, condition string, frame int) (*Breakpoint, error) {
	b := &Breakpoint{Kind: kind, Spec: strings.TrimSpace(target)}
	b.resolve = func(d *Debugger) error { return d.resolveWatch(b, frame) }
	if _, err := d.add(b, condition); err != nil {
		return nil, err
	}
	if _, err := parseRange(d.Scope(frame), nil, mem.Data, b.Spec); err != nil && b.Range.Words > 0 && b.owner.depth == 0 {
		b.pinned = true // as data[AR1] is, to the word that it means now
	}
	return b, nil
}

func (d *Debugger) resolveWatch(b *Breakpoint, frame int) error {
	if b.pinned {
		return nil
	}
	b.Range, b.watched, b.owner = Range{}, nil, d.ownerOf(b.Spec, frame)
	e, err := d.Scope(frame).Parse(b.Spec)
	if err != nil || e.IsConstant() {
		b.Range, err = d.ParseRange(b.Spec, frame)
		return err
	}
	at, isPlace, err := e.Place(d.machine)
	if err != nil {
		return err
	}
	// A C scalar is watched by value, which also keeps the other bit fields of its word quiet.
	byValue := b.Kind == OnChange && e.Type() != nil && e.Type().Kind != loader.Array && e.Type().Kind != loader.Struct
	if r, inMemory := asMemory(at); isPlace && inMemory && !byValue {
		b.Range = r
		return nil
	}
	switch {
	case b.Kind != OnChange:
		return fmt.Errorf("a %s needs memory or a port; to stop when %s changes, use watch", b.Kind, b.Spec)
	case len(e.Reads(d.machine)) == 0:
		return fmt.Errorf("%s depends on no register or memory; to stop at a time, use catch cycle", b.Spec)
	}
	b.watched = e
	return nil
}

// ownerOf returns the call of a frame if the target makes sense only there.
func (d *Debugger) ownerOf(target string, frame int) activation {
	scope := d.Scope(frame)
	if len(scope.Locals) == 0 {
		return activation{}
	}
	scope.Locals = nil
	if _, err := parseRange(scope, d.machine, mem.Data, target); err == nil {
		return activation{}
	}
	depth := d.Frames()[frame].depth
	call := d.callAt(depth - 1)
	return activation{depth, call}
}

func (d *Debugger) isActive(a activation) bool {
	call := d.callAt(a.depth - 1)
	return call == a.call
}

// asMemory gives the words of a place, unless it is in the CPU.
func asMemory(at expr.Place) (Range, bool) {
	if !at.InRegister {
		return Range{at.Space, at.Address, min(at.Words, loader.SpaceSize-int(at.Address))}, true
	}
	_, inCPU := at.Register.CPU()
	address, _ := at.Register.Address()
	return Range{mem.Data, address, 1}, !inCPU
}

// demands adds what the CPU must watch for a watchpoint, and notes the value of its expression.
func (d *Debugger) demands(b *Breakpoint, watches []cpu.Watch, registers []cpu.Register) ([]cpu.Watch, []cpu.Register) {
	if b.watched == nil {
		return append(watches, b.Range.watch(b.Kind >= OnRead, b.Kind != OnRead)), registers
	}
	b.value, _ = b.watched.Eval(d.machine)
	for _, at := range b.watched.Reads(d.machine) {
		if r, inMemory := asMemory(at); inMemory {
			watches = append(watches, r.watch(false, true))
		} else {
			register, _ := at.Register.CPU()
			registers = append(registers, register)
		}
	}
	return watches, registers
}

func (r Range) watch(read, write bool) cpu.Watch {
	last := min(int(r.Address)+r.Words, loader.SpaceSize) - 1
	return cpu.Watch{Space: r.Space, First: r.Address, Last: uint16(last), Read: read, Write: write}
}

// touched reports whether the step just made sets a watchpoint off.
func (d *Debugger) touched(b *Breakpoint, accesses []cpu.Access) (Hit, bool) {
	if b.watched != nil {
		hit := Hit{Breakpoint: b, Write: true, Old: b.value}
		hit.New, hit.Err = b.watched.Eval(d.machine)
		b.value = hit.New
		return hit, hit.New != hit.Old && d.isActive(b.owner)
	}
	// Of a repeated instruction's accesses, the last is the one whose result stands.
	for _, access := range slices.Backward(accesses) {
		if b.Range.Holds(access.Space, access.Address) && b.Kind.covers(access) {
			hit := Hit{Breakpoint: b, Write: access.Write, Old: expr.Word(access.Old), New: expr.Word(access.Value)}
			hit.Word = Range{access.Space, access.Address, 1}
			return hit, d.isActive(b.owner)
		}
	}
	return Hit{}, false
}

func (k Kind) covers(access cpu.Access) bool {
	switch k {
	case OnChange:
		return access.Write && (access.Old != access.Value || isDevice(access))
	case OnWrite:
		return access.Write
	case OnRead:
		return !access.Write
	}
	return true
}

// isDevice reports whether an access goes to a port or an on-chip peripheral, where writing the
// same value again still does something.
func isDevice(access cpu.Access) bool {
	const firstPeripheral, endOfPorts = 0x20, 0x60
	return access.Space == mem.IO || access.Space == mem.Data && firstPeripheral <= access.Address && access.Address < endOfPorts
}
