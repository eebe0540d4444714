package cpu

import (
	"errors"
	"fmt"
	"math"
	"sync"

	"github.com/c5xsim/c5xsim/cpu/isa"
	"github.com/c5xsim/c5xsim/mem"
)

// instruction is the stepper's notes on the instruction under way.
type instruction struct {
	Step
	field uint16 // its constant operand
	reg   uint8  // its Register operand, as a data address
	words uint8
	// weight is how many words it counts as while a write is in flight: 1, or 2 for any
	// instruction of several words or cycles.
	weight uint8

	codeBus, clashes, wrote bus
	buses                   [2]bus
	operands                uint8
	fetchWaits, waits       int
	bufferAccesses          int // by operands, to the autobuffering unit's block

	done, left uint16 // repetitions before and after this one
	base       uint16 // BMAR when the repeat began
	elapsed    uint64 // cycles before this repetition
	next       uint16 // the address that follows it
	endsBlock  bool
	jumped     bool
	sharesT    bool
}

func (in *instruction) startsRepeat() bool { return in.left != 0 && in.done == 0 }

// formInfo is what the stepper needs of a form, worked out once.
type formInfo struct {
	words, weight   uint8
	field, register isa.Operand
}

type formTable [isa.OpCount]formInfo

var forms = sync.OnceValue(func() *formTable {
	table := new(formTable)
	for _, form := range isa.Forms() {
		info := &table[form.Op]
		info.words = uint8(form.Words())
		info.weight = uint8(min(tariffs[form.Class].once[0].fixed, 2))
		for _, operand := range form.Operands {
			switch operand.Kind {
			case isa.Shift, isa.Immediate, isa.SignedImmediate, isa.Number, isa.Count:
				info.field = operand
			case isa.Register:
				info.register = operand
			}
		}
	}
	return table
})

// The causes of the faults that the CPU raises itself.
var (
	ErrUndefined = errors.New("undefined instruction")
	ErrEmulator  = errors.New("emulator instruction")
	ErrEmptyROM  = errors.New("execution in on-chip ROM that has no image")
	ErrNoMemory  = errors.New("execution where the board has no memory")

	ErrReservedProgram = errors.New("execution in program memory that is reserved while MP/MC = 0")
	ErrHostOnly        = errors.New("execution in the host port's RAM while SMOD = 0")
)

// clock is the cycle that devices see.
func (c *CPU) clock() uint64 { return c.Cycles + c.now.elapsed }

// fetch reads one word of code.
func (c *CPU) fetch(address uint16) (uint16, *mem.Window) {
	w := c.window(mem.Program, address)
	if c.StaleFetch {
		w = c.windowThrough(c.withHostMode(c.Map^mem.CNF), mem.Program, address)
	}
	if !w.HasCells() {
		c.recorder.refuse()
		if w.Device != nil {
			return w.Device.Peek(address), w
		}
		return 0, w
	}
	cell := w.Origin + int(address)
	if c.recorder.active {
		c.recordFetch(cell)
	}
	return c.memory.Cells[cell], w
}

// begin fetches and decodes the next instruction. It fails if there is none.
func (c *CPU) begin() bool {
	word, w := c.fetch(c.PC)
	in := &c.now
	*in = instruction{PC: c.PC, Word: word, Start: c.Cycles, Repetitions: 1, Accesses: in.Accesses[:0]}
	in.Form = isa.Decode(word)
	switch {
	case w.Kind == mem.Nothing:
		c.Fail(ErrNoMemory)
	case w.Kind == mem.Reserved:
		c.Fail(ErrReservedProgram)
	case w.Kind == mem.HostRAM:
		c.Fail(ErrHostOnly)
	case w.Kind == mem.ROM && !c.memory.IsDefined(w.Origin+int(c.PC)):
		c.Fail(ErrEmptyROM)
	case in.Form == nil:
		c.Fail(fmt.Errorf("%w 0x%04x", ErrUndefined, word))
	case in.Form.Is(isa.Emulator):
		c.Fail(fmt.Errorf("%w %s (0x%04x)", ErrEmulator, in.Form.Mnemonic, word))
	default:
		info := &c.forms[in.Form.Op]
		in.words, in.weight = info.words, info.weight
		in.field = uint16(info.field.Value(word))
		in.reg = regAR0 + uint8(info.register.Value(word))
		in.codeBus, in.clashes = busOf(w), c.Wrote
		in.fetchWaits = c.waitsOf(w, mem.Program, c.PC, read)
		if in.words == 2 {
			in.Second, _ = c.fetch(c.PC + 1)
		}
		in.next = c.PC + uint16(in.words)
		in.endsBlock = c.BRAF && c.BlockTo-c.PC < uint16(in.words)
		if c.Selected != c.Map {
			c.auditMap(w, mem.Program, c.PC)
		}
		return true
	}
	c.recorder.refuse()
	return false
}

// execute performs the next instruction, with all its repetitions.
func (c *CPU) execute() {
	if !c.begin() {
		return
	}
	in := &c.now
	if c.auditor != nil {
		c.auditPlace()
	}
	if c.Repeating {
		c.beginRepeat()
	}
	c.Hold -= min(c.Hold, in.words)
	c.StaleFetch = false
	if in.endsBlock && in.Form.Is(isa.Transfers) {
		c.endPassEarly()
	}
	if c.Delay != 0 && c.Delay <= in.words && in.Form.Is(isa.Transfers) {
		c.finishDelayEarly()
	}
	delayed := c.Delay != 0
	sampled := in.weight == 1 && in.Repetitions == 1 && c.sampleForXC()
	for {
		decoders[in.Form.Op](c)
		c.SharedT = c.SharedT || in.sharesT
		if c.Late[0].Due != 0 {
			c.age(in.weight)
		}
		if in.left == 0 {
			break
		}
		c.nextRepetition()
	}
	if in.Repetitions > 1 {
		c.onConstant(op{kind: kindLoadRegister, reg: regRPTC}, 0)
	}
	c.Sampled, c.Wrote = sampled, in.wrote
	in.Cycles, in.elapsed = uint64(in.cost()), 0
	c.Cycles += in.Cycles
	if c.hasBufferedPort {
		c.setBufferCycles(in.codeBus, in.countFetches(), in.bufferAccesses, in.Cycles)
	}
	c.Instructions += uint64(in.Repetitions)
	c.advance(delayed && !in.jumped)
	c.AfterSlow = c.BRAF && c.PC == c.BlockTo && in.words == 1 && in.weight == 2
	if c.observer != nil || c.auditor != nil || c.counter != nil {
		c.observe()
	}
}

// advance moves PC past the words just run.
func (c *CPU) advance(inDelay bool) {
	in := &c.now
	c.PC, c.PassEnded = in.next, in.endsBlock
	if inDelay {
		c.Delay -= min(c.Delay, in.words)
		if c.Delay == 0 {
			if c.PassEnded {
				c.endPassEarly()
			}
			c.PC, c.Target, c.Link, c.PassEnded = c.Target, 0, staying, false
		}
	}
}

// unsettled reports whether the CPU is between instructions but not yet at the next one.
func (x *Context) unsettled() bool { return x.PassEnded || x.Skip != 0 }

// settle takes one step towards the next instruction. These steps are apart from execute so
// that each can have guards of its own in a run.
func (c *CPU) settle() {
	if c.PassEnded {
		c.PassEnded = false
		if c.endPass() {
			c.PC = c.Reg[regPASR]
		}
		return
	}
	// A cancelled word costs what a NOP would.
	in := &c.now
	in.words, in.next, in.endsBlock = 1, c.PC+1, c.BRAF && c.BlockTo == c.PC
	w := c.window(mem.Program, c.PC)
	cycles := uint64(1 + c.waitsOf(w, mem.Program, c.PC, read))
	c.Cycles += cycles
	if c.hasBufferedPort {
		c.setBufferCycles(busOf(w), 1+int(c.BufferCycles), 0, math.MaxUint16)
	}
	if c.counter != nil {
		c.counter.charge(c, tally{address: c.PC, cycles: cycles})
	}
	c.Skip--
	c.Hold -= min(c.Hold, 1)
	c.age(1)
	c.advance(c.Delay != 0)
	c.followCalls()
}

// redirect abandons whatever is under way and goes to an address.
func (c *CPU) redirect(address uint16) {
	c.landAll()
	c.PC, c.Target, c.Link, c.Delay, c.Skip, c.Hold = address, 0, staying, 0, 0, 0
	c.Repeating, c.PassEnded, c.AfterSlow, c.Sampled, c.StaleFetch = false, false, false, false, false
	c.Wrote, c.Asleep, c.BufferCycles = dualAccess, Awake, 0
}
