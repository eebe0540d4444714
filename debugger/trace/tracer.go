package trace

import (
	"io"
	"math"
	"strconv"

	"github.com/c5xsim/c5xsim/board"
	"github.com/c5xsim/c5xsim/cpu"
	"github.com/c5xsim/c5xsim/loader"
	"github.com/c5xsim/c5xsim/mem"
	"github.com/c5xsim/c5xsim/toolchain/disasm"
)

// Span is the numbers from First up to, but not including, End.
type Span struct{ First, End uint64 }

// Everything is the Span that leaves nothing out.
var Everything = Span{End: math.MaxUint64}

func (s Span) holds(n uint64) bool { return n >= s.First && n < s.End }

// The widths of a trace's columns, and how many accesses a line lists before it counts the rest.
const (
	cycleWidth  = 10
	symbolWidth = 18
	textWidth   = 26
	shownWrites = 4
)

// Tracer writes a line for each instruction: its cycle, address, symbol and text, and what it changed.
type Tracer struct {
	machine           *board.Machine
	image             *loader.Image
	w                 io.Writer
	cycles, addresses Span
	registers         []followed
	spelt             map[uint16]*spelling
	line              []byte
}

// followed is a register and its value before the current instruction.
type followed struct {
	register cpu.Register
	value    uint32
}

// spelling keeps the middle of a line, which is the same each time round a loop.
type spelling struct {
	words   [2]uint16
	operand uint16
	text    []byte
}

// NewTracer traces the instructions that start within both spans, once Start has been called.
// A failed write ends the run with a fault. Writes are small, so buffer w.
func NewTracer(m *board.Machine, image *loader.Image, w io.Writer, cycles, addresses Span) *Tracer {
	t := &Tracer{machine: m, image: image, w: w, cycles: cycles, addresses: addresses, spelt: map[uint16]*spelling{}}
	for _, register := range cpu.Registers() {
		switch {
		case register == cpu.PC, register == cpu.ST0, register == cpu.ST1, register == cpu.PMST: // shown by their fields
		case register > cpu.STACK0 && register <= cpu.STACK7: // they only follow the top
		default:
			t.registers = append(t.registers, followed{register: register})
		}
	}
	return t
}

// Start takes the registers as they are now, and observes every instruction from here on.
func (t *Tracer) Start() {
	t.line = t.appendChanges(t.line[:0])
	t.machine.CPU.Observe(t.observe)
}

// Follow lets the machine run at full speed outside the span of cycles. It returns the cycle by
// which to call it again.
func (t *Tracer) Follow() (next uint64) {
	now := t.machine.CPU.Cycles
	if t.cycles.holds(now) {
		t.Start()
		return t.cycles.End
	}
	if t.machine.CPU.Observe(nil); now < t.cycles.First {
		return t.cycles.First
	}
	return math.MaxUint64
}

func (t *Tracer) observe(step *cpu.Step) {
	if !t.addresses.holds(uint64(step.PC)) || !t.cycles.holds(step.Start) {
		t.line = t.appendChanges(t.line[:0])
		return
	}
	line := appendRight(t.line[:0], step.Start, cycleWidth)
	line = append(line, t.spell(step)...)
	if step.Repetitions > 1 {
		line = strconv.AppendInt(append(line, " x"...), int64(step.Repetitions), 10)
	}
	line = t.appendAccesses(t.appendChanges(line), step.Accesses)
	for line[len(line)-1] == ' ' {
		line = line[:len(line)-1]
	}
	t.line = append(line, '\n')
	if _, err := t.w.Write(t.line); err != nil {
		t.machine.CPU.Fail(err)
	}
}

func (t *Tracer) spell(step *cpu.Step) []byte {
	if step.Form == nil {
		return t.columns(step.PC, "<interrupt "+step.Interrupt.String()+">")
	}
	now := spelling{words: [2]uint16{step.Word, step.Second}}
	if step.Direct {
		now.operand = step.Operand
	}
	if kept := t.spelt[step.PC]; kept != nil && kept.words == now.words && kept.operand == now.operand {
		return kept.text
	}
	now.text = t.columns(step.PC, disasm.Decode(step.Word, step.Second).Text(disasm.Names{
		Address: t.name,
		Direct:  func(uint16, bool) string { return t.name(mem.Data, step.Operand) },
	}))
	t.spelt[step.PC] = new(now)
	return now.text
}

func (t *Tracer) name(space mem.Space, address uint16) string {
	if register, ok := cpu.RegisterAt(address); ok && space == mem.Data {
		return register.String()
	}
	return t.image.NameAt(space, address, t.machine.Peek)
}

func (t *Tracer) columns(address uint16, text string) []byte {
	line := appendHex([]byte("  "), uint32(address), 4)
	line = appendLeft(append(line, "  "...), t.name(mem.Program, address), symbolWidth)
	return appendLeft(append(line, ' '), text, textWidth)
}

// appendChanges lists the registers that have changed since it was last called.
func (t *Tracer) appendChanges(line []byte) []byte {
	for i := range t.registers {
		r := &t.registers[i]
		if value := t.machine.CPU.Get(r.register); value != r.value {
			r.value = value
			line = append(append(append(line, ' '), r.register.String()...), '=')
			line = appendHex(line, value, (r.register.Bits()+3)/4)
		}
	}
	return line
}

// appendAccesses lists the writes to memory and the reads of ports.
func (t *Tracer) appendAccesses(line []byte, accesses []cpu.Access) []byte {
	listed := 0
	for _, access := range accesses {
		if !access.Write && access.Space != mem.IO || access.Space == mem.Data && isRegister(access.Address) {
			continue
		}
		if listed++; listed > shownWrites {
			continue
		}
		line = append(append(append(line, ' '), access.Space.String()...), '[')
		line = append(appendHex(line, uint32(access.Address), 4), ']')
		if access.Write {
			line = append(line, '=')
		} else {
			line = append(line, "->"...)
		}
		line = appendHex(line, uint32(access.Value), 4)
	}
	if listed > shownWrites {
		line = append(strconv.AppendInt(append(line, " and "...), int64(listed-shownWrites), 10), " more"...)
	}
	return line
}

func isRegister(address uint16) bool {
	if address >= firstPort {
		return false
	}
	_, ok := cpu.RegisterAt(address)
	return ok
}

func appendHex(line []byte, value uint32, digits int) []byte {
	for shift := 4 * (digits - 1); shift >= 0; shift -= 4 {
		line = append(line, "0123456789abcdef"[value>>shift&15])
	}
	return line
}

func appendLeft(line []byte, text string, width int) []byte {
	return appendBlanks(append(line, text...), width-len(text))
}

func appendRight(line []byte, number uint64, width int) []byte {
	var buffer [20]byte
	digits := strconv.AppendUint(buffer[:0], number, 10)
	return append(appendBlanks(line, width-len(digits)), digits...)
}

func appendBlanks(line []byte, count int) []byte {
	for range count {
		line = append(line, ' ')
	}
	return line
}
