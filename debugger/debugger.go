package debugger

import (
	"github.com/c5xsim/c5xsim/board"
	"github.com/c5xsim/c5xsim/debugger/expr"
	"github.com/c5xsim/c5xsim/loader"
)

// Debugger controls one machine. Change that machine only through Assign and Edit, so that the
// history stays true.
type Debugger struct {
	machine *board.Machine
	image   *loader.Image
	history *history

	breakpoints []*Breakpoint
	lastID      int
	traps       traps

	// macroLevel is how many macro calls deep the user is looking at the current instruction.
	macroLevel int
	variables  map[string]*expr.Value
}

// New takes over a machine that is loaded and connected. The history starts here. The image
// may be nil.
func New(machine *board.Machine, image *loader.Image) *Debugger {
	d := &Debugger{variables: map[string]*expr.Value{}}
	d.Restart(machine, image)
	return d
}

// Restart moves to another machine and program, as after a rebuild, with a new history. It looks
// each breakpoint up again, and deletes and returns those that no longer make sense.
func (d *Debugger) Restart(machine *board.Machine, image *loader.Image) (lost []*Breakpoint) {
	if image == nil {
		image = new(loader.Image)
	}
	d.disarm()
	for _, symbol := range d.image.Symbols() {
		if _, known := image.Lookup(symbol.Name); symbol.Kind == loader.UserName && !known {
			image.AddName(symbol.Name, symbol.Space, symbol.Address)
		}
	}
	d.machine, d.image, d.history = machine, image, newHistory(machine)
	d.lookAtStart()
	for _, b := range d.Breakpoints() {
		b.Hits = 0
		if b.resolve(d) != nil || d.SetCondition(b, b.condition) != nil {
			d.Delete(b)
			lost = append(lost, b)
		}
	}
	return lost
}

// Machine returns the machine, for reading.
func (d *Debugger) Machine() *board.Machine { return d.machine }

// Image returns the program's symbols and source lines. It is never nil.
func (d *Debugger) Image() *loader.Image { return d.image }

// PC returns the address of the next instruction.
func (d *Debugger) PC() uint16 { return d.machine.CPU.PC }

// Cycle returns the present moment.
func (d *Debugger) Cycle() uint64 { return d.machine.CPU.Cycles }

// Edit lets change alter the machine. Done in the past, that starts a new future. A change that
// fails must leave the machine as it was.
func (d *Debugger) Edit(change func(*board.Machine) error) error {
	before := d.PC()
	if err := change(d.machine); err != nil {
		return err
	}
	d.history.noteEdit()
	if d.PC() != before {
		d.lookAtStart()
	}
	return nil
}

// Raise requests an interrupt by a name such as "int1".
func (d *Debugger) Raise(name string) error {
	source, err := parseInterrupt(name)
	if err != nil {
		return err
	}
	return d.Edit(func(m *board.Machine) error {
		m.CPU.Request(source)
		return nil
	})
}

// History says how far back and forth the debugger can go.
type History struct {
	First, Last uint64 // cycles; past Last the machine meets its inputs and outputs anew
	Snapshots   int
	Bytes       int
}

// History describes the recorded run.
func (d *Debugger) History() History { return d.history.describe() }

// OnReplay has notify called with true before the machine repeats anything that it has done
// already, and with false before it does something new, so that observers can skip repeats.
func (d *Debugger) OnReplay(notify func(replaying bool)) { d.history.notify = notify }
