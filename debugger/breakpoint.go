package debugger

import (
	"fmt"
	"slices"
	"strings"

	"github.com/c5xsim/c5xsim/board"
	"github.com/c5xsim/c5xsim/cpu"
	"github.com/c5xsim/c5xsim/debugger/expr"
)

// Kind says what sets a Breakpoint off.
type Kind uint8

// The kinds of breakpoint.
const (
	AtCode      Kind = iota
	OnChange         // of memory, a register or an expression; any write to a port is a change
	OnWrite          // even of the value that was there
	OnRead           // of memory or a port
	OnAccess         // a read or a write
	OnInterrupt      // when one is entered
	AtCycle
)

// String gives the name by which gdb's users know the kind.
func (k Kind) String() string {
	return [...]string{"breakpoint", "watchpoint", "write watchpoint", "read watchpoint", "access watchpoint", "catchpoint", "catchpoint"}[k]
}

// Watches reports whether the kind is one of the watchpoints.
func (k Kind) Watches() bool { return OnChange <= k && k <= OnAccess }

// Breakpoint is a breakpoint, a watchpoint or a catchpoint. Its first group of fields is for
// reading; the second may be set whenever the machine is stopped.
type Breakpoint struct {
	ID    int
	Kind  Kind
	Spec  string // what was asked for
	Sites []Site // of AtCode
	Range Range  // of a watchpoint on memory; else it has no words

	Disabled  bool
	Temporary bool     // deleted when it stops the machine
	Ignore    int      // how many more hits to pass over
	Hits      int      // how often it has been reached with its condition true
	Commands  []string // for a front end to run at each stop
	Instead   func()   // if not nil, is called in place of stopping

	resolve    func(*Debugger) error
	condition  string
	conditions []*expr.Expr // one for each site, since each has its own C variables
	watched    *expr.Expr   // of a watchpoint that has no Range
	value      expr.Value   // of watched, when last seen
	owner      activation   // of the C local that is watched
	pinned     bool         // Spec would mean another Range at another time
	interrupt  cpu.Interrupt
	cycle      uint64
}

// Condition returns the text of the condition, or "".
func (b *Breakpoint) Condition() string { return b.condition }

// Target returns what to ask for to get the same breakpoint in another session.
func (b *Breakpoint) Target() string {
	if b.pinned {
		return b.Range.String()
	}
	return b.Spec
}

// Breakpoints lists the breakpoints of every kind, by ID.
func (d *Debugger) Breakpoints() []*Breakpoint { return slices.Clone(d.breakpoints) }

// Breakpoint returns the breakpoint with an ID, or nil.
func (d *Debugger) Breakpoint(id int) *Breakpoint {
	if i := slices.IndexFunc(d.breakpoints, func(b *Breakpoint) bool { return b.ID == id }); i >= 0 {
		return d.breakpoints[i]
	}
	return nil
}

// Delete removes a breakpoint.
func (d *Debugger) Delete(b *Breakpoint) {
	d.breakpoints = slices.DeleteFunc(d.breakpoints, func(other *Breakpoint) bool { return other == b })
}

func (d *Debugger) add(b *Breakpoint, condition string) (*Breakpoint, error) {
	if err := b.resolve(d); err != nil {
		return nil, err
	}
	if err := d.SetCondition(b, condition); err != nil {
		return nil, err
	}
	d.lastID++
	b.ID = d.lastID
	d.breakpoints = append(d.breakpoints, b)
	return b, nil
}

// Break sets a breakpoint at a location, in any form that Resolve takes. Here and for the other
// kinds, the condition may be "".
func (d *Debugger) Break(location, condition string) (*Breakpoint, error) {
	b := &Breakpoint{Kind: AtCode, Spec: d.absolute(location)}
	b.resolve = func(d *Debugger) (err error) {
		b.Sites, err = d.Resolve(b.Spec)
		return err
	}
	return d.add(b, condition)
}

// CatchInterrupt stops the machine as it enters an interrupt such as "tint", or any for "".
func (d *Debugger) CatchInterrupt(name, condition string) (*Breakpoint, error) {
	b := &Breakpoint{Kind: OnInterrupt, Spec: strings.ToLower(name)}
	b.resolve = func(*Debugger) (err error) {
		if name != "" {
			b.interrupt, err = parseInterrupt(name)
		}
		return err
	}
	return d.add(b, condition)
}

func parseInterrupt(name string) (cpu.Interrupt, error) {
	source, known := board.ParseInterrupt(name)
	if !known {
		return 0, fmt.Errorf("no interrupt %.40q: use int1 to int4, nmi, tint, rint, xint, trnt or txnt", name)
	}
	return source, nil
}

// CatchCycle stops the machine at the first instruction boundary at or after a cycle.
func (d *Debugger) CatchCycle(cycle uint64, condition string) (*Breakpoint, error) {
	b := &Breakpoint{Kind: AtCycle, Spec: fmt.Sprint(cycle), cycle: cycle, resolve: func(*Debugger) error { return nil }}
	return d.add(b, condition)
}

// SetCondition makes a breakpoint stop only when an expression holds; "" removes the condition.
func (d *Debugger) SetCondition(b *Breakpoint, condition string) error {
	var parsed []*expr.Expr
	for i := 0; condition != "" && i < max(len(b.Sites), 1); i++ {
		scope := d.Scope(0)
		if b.Kind == AtCode {
			scope = d.scopeAt(b.Sites[i])
		}
		e, err := scope.Parse(condition)
		if err != nil {
			return err
		}
		parsed = append(parsed, e)
	}
	b.condition, b.conditions = condition, parsed
	return nil
}
