package signals

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"maps"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/c5xsim/c5xsim/board"
)

// VCD records a machine's pins, ports and interrupts as a value change dump (IEEE 1364).
// The format declares its signals first, but which ports a program uses is known only at the
// end, so the changes wait in a temporary file.
type VCD struct {
	machine   *board.Machine
	spool     *os.File
	changes   *bufio.Writer
	unit      string
	perCycle  float64 // units of time
	start     uint64
	cycle     uint64
	variables map[signal]*variable
	pulses    []*variable // high for this cycle only
}

// signal names a variable: a port's value, or a pin, or a pulse at each event.
type signal struct {
	kind    board.EventKind
	number  int
	isValue bool
}

type variable struct {
	signal
	scope, name, code string
	initial           string
}

// NewVCD starts at the machine's present cycle. Defer Discard, and call Finish at the end.
func NewVCD(m *board.Machine, withTimer bool) (*VCD, error) {
	spool, err := os.CreateTemp("", "c5xsim-*.vcd")
	if err != nil {
		return nil, err
	}
	v := &VCD{machine: m, spool: spool, changes: bufio.NewWriterSize(spool, 64<<10), variables: map[signal]*variable{},
		unit: "ns", perCycle: 1e9 / m.Board().ClockHz, start: m.CPU.Cycles, cycle: m.CPU.Cycles}
	if math.Abs(v.perCycle-math.Round(v.perCycle)) > 1e-3 {
		v.unit, v.perCycle = "ps", v.perCycle*1000
	}
	for _, pin := range []board.Pin{board.XF, board.BIO, board.BR, board.TOUT} {
		if pin != board.TOUT || withTimer {
			v.variable(board.Event{Kind: board.PinChanged, Pin: pin, Value: 1 - Level(m.Level(pin))}, false)
		}
	}
	return v, nil
}

// Level is a pin's level as events and logs give it.
func Level(high bool) uint16 {
	if high {
		return 1
	}
	return 0
}

// Add records an event.
func (v *VCD) Add(event board.Event) {
	v.advance(event.Cycle)
	if event.Kind == board.PinChanged {
		v.setBit(v.variable(event, false), event.Value)
		return
	}
	if event.Kind == board.PortRead || event.Kind == board.PortWritten {
		line := strconv.AppendUint(append(v.changes.AvailableBuffer(), 'b'), uint64(event.Value), 2)
		v.write(append(append(line, ' '), v.variable(event, true).code...))
	}
	pulse := v.variable(event, false)
	v.setBit(pulse, 1)
	v.pulses = append(v.pulses, pulse)
}

// variable finds or declares the variable that an event changes.
func (v *VCD) variable(event board.Event, isValue bool) *variable {
	key := signal{event.Kind, int(event.Address), isValue}
	switch event.Kind {
	case board.PinChanged:
		key.number = int(event.Pin)
	case board.InterruptRequested, board.InterruptTaken:
		key.number = int(event.Interrupt)
	}
	found := v.variables[key]
	if found == nil {
		found = newVariable(key, event, len(v.variables))
		v.variables[key] = found
	}
	return found
}

func newVariable(key signal, event board.Event, index int) *variable {
	n := &variable{signal: key, code: "v" + strconv.FormatInt(int64(index), 36), initial: "0"}
	switch event.Kind {
	case board.PinChanged:
		n.scope, n.name, n.initial = "pins", strings.ToUpper(event.Pin.String()), strconv.Itoa(1-int(event.Value))
	case board.InterruptRequested:
		n.scope, n.name = "interrupts", strings.ToUpper(event.Interrupt.String())+"_requested"
	case board.InterruptTaken:
		n.scope, n.name = "interrupts", strings.ToUpper(event.Interrupt.String())+"_taken"
	case board.PortRead:
		n.scope, n.name = "ports", fmt.Sprintf("port_%04X_in", event.Address)
	case board.PortWritten:
		n.scope, n.name = "ports", fmt.Sprintf("port_%04X_out", event.Address)
	}
	if key.isValue {
		n.initial = "bx "
	} else if n.scope == "ports" {
		n.name += "_strobe"
	}
	return n
}

func (v *VCD) advance(cycle uint64) {
	if cycle > v.cycle && len(v.pulses) > 0 {
		v.stamp(v.cycle + 1)
		for _, pulse := range v.pulses {
			v.setBit(pulse, 0)
		}
		v.pulses = v.pulses[:0]
	}
	if cycle > v.cycle {
		v.stamp(cycle)
	}
}

func (v *VCD) time(cycle uint64) uint64 { return uint64(math.Round(float64(cycle) * v.perCycle)) }

func (v *VCD) stamp(cycle uint64) {
	v.cycle = cycle
	v.write(strconv.AppendUint(append(v.changes.AvailableBuffer(), '#'), v.time(cycle), 10))
}

func (v *VCD) setBit(of *variable, level uint16) {
	v.write(append(append(v.changes.AvailableBuffer(), '0'+byte(level)), of.code...))
}

func (v *VCD) write(line []byte) {
	_, _ = v.changes.Write(append(line, '\n')) // Flush reports a failure
}

// Finish writes the whole dump, up to the machine's present cycle.
func (v *VCD) Finish(w io.Writer) error {
	v.advance(v.machine.CPU.Cycles)
	if err := v.changes.Flush(); err != nil {
		return err
	}
	if _, err := w.Write(v.header()); err != nil {
		return err
	}
	_, err := io.Copy(w, io.NewSectionReader(v.spool, 0, math.MaxInt64))
	return err
}

func (v *VCD) header() []byte {
	variables := slices.SortedFunc(maps.Values(v.variables), func(a, b *variable) int {
		return cmp.Or(cmp.Compare(a.scope, b.scope), cmp.Compare(a.name, b.name))
	})
	out := fmt.Appendf(nil, "$version c5xsim $end\n$comment one cycle is %.6g %s $end\n$timescale 1 %[2]s $end\n", v.perCycle, v.unit)
	for i, n := range variables {
		if i == 0 || n.scope != variables[i-1].scope {
			out = fmt.Appendf(out, "$scope module %s $end\n", n.scope)
		}
		if n.isValue {
			out = fmt.Appendf(out, "$var wire 16 %s %s [15:0] $end\n", n.code, n.name)
		} else {
			out = fmt.Appendf(out, "$var wire 1 %s %s $end\n", n.code, n.name)
		}
		if i+1 == len(variables) || n.scope != variables[i+1].scope {
			out = append(out, "$upscope $end\n"...)
		}
	}
	out = fmt.Appendf(out, "$enddefinitions $end\n#%d\n$dumpvars\n", v.time(v.start))
	for _, n := range variables {
		out = fmt.Appendf(out, "%s%s\n", n.initial, n.code)
	}
	return append(out, "$end\n"...)
}

// Discard removes the temporary file.
func (v *VCD) Discard() {
	_ = v.spool.Close() // the contents no longer matter
	_ = os.Remove(v.spool.Name())
}
