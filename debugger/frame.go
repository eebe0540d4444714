package debugger

import (
	"slices"
	"strconv"

	"github.com/c5xsim/c5xsim/cpu"
	"github.com/c5xsim/c5xsim/loader"
	"github.com/c5xsim/c5xsim/mem"
)

// Via says how the program came into a frame.
type Via uint8

// The ways into a frame.
const (
	ViaStart Via = iota // it is the outermost
	ViaCall
	ViaInterrupt
	ViaMacro // no call at run time: the frame shares its address with the next
)

// Frame is one level of the backtrace. The CPU keeps track of calls as they are made, so frames
// are right even when the program saves the hardware stack to memory.
type Frame struct {
	// Address is PC in the first frame. In the others it is the call, or the instruction that an
	// interrupt put off.
	Address uint16
	Symbol  string // for Address, as in "fir+3", or ""
	SourceLine
	Function      *loader.Function // if it is one of C
	Via           Via
	Interrupt     string // its name, for ViaInterrupt
	Entry, Return uint16 // where the call or interrupt went, and where it will go on
	Pointer       uint16 // from which C locals count

	depth, level int // of calls, and of macros
	locals       []loader.Variable
}

// Frames returns the backtrace, innermost first. There is always one frame.
func (d *Debugger) Frames() []Frame {
	calls := d.machine.CPU.Frames()
	walk := cFrames{debugger: d, pointer: uint16(d.machine.CPU.Get(cpu.AR0 + loader.FramePointer))}
	var frames []Frame
	for depth, address, level := d.depth(), d.PC(), d.macroLevel; ; depth, level = depth-1, innermost {
		at := d.positionOf(address)
		frame := Frame{Address: address, Symbol: d.NameAt(mem.Program, address), Function: at.function, depth: depth, Via: ViaMacro}
		frame.locals, frame.Pointer = walk.enter(at)
		for frame.level = min(level, len(at.lines)-1); frame.level >= 0; frame.level-- {
			frame.SourceLine = at.lines[frame.level]
			frames = append(frames, frame)
		}
		if frame.level = 0; !at.hasLine {
			frames = append(frames, frame)
		}
		outer := &frames[len(frames)-1]
		if depth == 0 {
			outer.Via = ViaStart
			return frames
		}
		if outer.Via = ViaCall; len(calls) == 0 {
			return frames // the CPU remembers no more
		}
		call := calls[0]
		outer.Entry, outer.Return, address, calls = call.Entry, call.Return, call.Site, calls[1:]
		if call.Interrupt {
			outer.Via, outer.Interrupt = ViaInterrupt, vectorName(call.Entry)
		}
	}
}

func vectorName(vector uint16) string {
	const vectorPage, trap = 0x800, 17
	number := cpu.Interrupt(vector % vectorPage / 2)
	switch {
	case slices.Contains(cpu.Interrupts(), number):
		return number.String()
	case number == trap:
		return "TRAP"
	}
	return strconv.Itoa(int(number))
}

// depth counts the calls and interrupts that have not returned.
func (d *Debugger) depth() int { return d.machine.CPU.FrameCount() }

// callAt returns the call that was made at a depth, or the zero Frame if the CPU has forgotten it.
func (d *Debugger) callAt(depth int) cpu.Frame {
	calls := d.machine.CPU.Frames()
	if i := d.depth() - 1 - depth; i >= 0 && i < len(calls) {
		return calls[i]
	}
	return cpu.Frame{}
}

func (d *Debugger) isInterruptAt(depth int) bool {
	call := d.callAt(depth)
	return isInterrupt(call)
}

// isInterrupt tells a hardware interrupt from INTR and TRAP, which step as calls do.
func isInterrupt(call cpu.Frame) bool { return call.Interrupt && call.Site == call.Return }

// NameAt spells an address as a symbol and an offset, or returns "". Of overlays, it names the
// one that is there now.
func (d *Debugger) NameAt(space mem.Space, address uint16) string {
	return d.image.NameAt(space, address, d.machine.Peek)
}

// cFrames follows the chain of C's frame pointers outwards.
type cFrames struct {
	debugger *Debugger
	pointer  uint16
	reused   []int // auxiliary registers in which inner functions keep variables of their own
}

func (c *cFrames) enter(at position) (locals []loader.Variable, pointer uint16) {
	if at.function == nil || at.inPrologue() {
		return nil, c.pointer
	}
	locals = slices.DeleteFunc(at.function.InScope(at.address), func(v loader.Variable) bool {
		return v.Storage == loader.InRegister && slices.Contains(c.reused, v.Place)
	})
	for _, variable := range at.function.Variables {
		if variable.Storage == loader.InRegister {
			c.reused = append(c.reused, variable.Place)
		}
	}
	pointer = c.pointer
	c.pointer = c.debugger.machine.Peek(mem.Data, uint16(int(pointer)+loader.SavedFrameOffset))
	return locals, pointer
}
