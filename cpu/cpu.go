package cpu

import (
	"fmt"

	"github.com/c5xsim/c5xsim/mem"
)

// Board is what surrounds the CPU. Its Device part answers for the peripheral registers at data
// 20h-4Fh, but for the wait-state registers. Cycles are those at which an instruction, or one
// repetition of it, starts.
type Board interface {
	mem.Device
	SetXF(high bool, cycle uint64)
	// DispatchEvents precedes each repeated I/O access. A device does the same on its own, so
	// results do not depend on whether a port is RAM or is being recorded.
	DispatchEvents(cycle uint64)
	// GlobalAccess tells that BR goes low.
	GlobalAccess(address uint16, cycle uint64)
	// Stray tells of an access that reached no memory. The board may call Fail.
	Stray(access Access, why Stray)
	// Acknowledge tells that flags were cleared in IFR: by the program, or, if taken, on
	// entering their handler. Entering the NMI handler clears none.
	Acknowledge(flags uint16, taken bool, cycle uint64)
}

// Stray says why an access reached no memory.
type Stray uint8

// The kinds of stray access.
const (
	NothingThere Stray = iota
	ReservedAddress
	ReadOnly
	HostOnlyRAM
)

// CPU is a C5x core. It is not safe for concurrent use.
type CPU struct {
	State
	latch uint16 // carries the second operand between the ops of one instruction

	scratch uint16 // stands for an operand that is no cell
	caller  *op    // the op of a run that has called out of the run loop
	budget  fare   // what the runs may still spend

	// CatchInterrupts makes Run stop on entering a hardware interrupt.
	CatchInterrupts bool

	memory          *mem.Memory
	board           Board
	views           views
	forms           *formTable
	hasBufferedPort bool
	now             instruction
	deadline        uint64
	raceStart       struct{ cycles, instructions uint64 } // with the whole budget counted as spent
	pending         uint16                                // the requests that were waiting, masked by INTM, when the runs were entered
	stop            Stop
	fault           *Fault

	cache        cache
	recorder     recorder
	stretches    []stretch
	deadlineLink link
	stops        stops
	observers
	suspended observers
}

// New returns a CPU just after reset, in microprocessor mode.
func New(memory *mem.Memory, board Board) *CPU {
	c := &CPU{memory: memory, board: board, forms: forms(), hasBufferedPort: memory.Chip().BufferedPort}
	c.cache.code = newBitset(len(memory.Cells))
	c.Selected = mem.MPMC
	c.Reset()
	return c
}

// Reset does what the RS pin does [4-45]. It leaves the counts of cycles and instructions,
// the registers that reset does not define, and MP/MC, which the board sets from its pin.
func (c *CPU) Reset() {
	c.landAll()
	c.spillT()
	mode := c.Selected & mem.MPMC
	c.Context = Context{
		DP: c.DP, ARP: c.ARP, ARB: c.ARB, OVM: c.OVM, SXM: true, INTM: true, Selected: mode, Map: mode,
		Waits: mem.WaitRegisters{PDWSR: 0xFFFF, IOWSR: 0xFFFF, CWSR: 0xF},
	}
	if c.memory.Chip().PerSpaceWaits {
		c.Waits.PDWSR = 0x1FF
	}
	c.Overflow, c.Carry, c.HM, c.XF = 0, 1, true, true
	c.Reg[regIFR], c.Reg[regRPTC] = 0, 0
	c.NMI, c.Asleep, c.CallDepth = false, Awake, 0
}

// SetBIO sets the level of the BIO pin.
func (c *CPU) SetBIO(low bool) { c.BIO = low }

// Save returns the state. Equal machines give equal states.
func (c *CPU) Save() State {
	s := c.State
	s.Overflow &= signBit
	s.Reg[regTREG1], s.Reg[regTREG2], s.SharedT = c.inForce(regTREG1), c.inForce(regTREG2), false
	s.Reg[regTable], s.CallPath, s.Depth = 0, 0, 0
	if !s.Sampled {
		s.Sample = 0
	}
	for slot := range s.Staged {
		if !c.slotInUse(uint16(slot)) {
			s.Staged[slot] = 0
		}
	}
	return s
}

// Restore returns to a saved state and, unless it is nil, to a snapshot of the memory.
// Decoded runs that still match the code stay in use.
func (c *CPU) Restore(state State, snapshot *mem.Snapshot) {
	c.State, c.fault = state, nil
	c.keepInRange()
	if snapshot != nil {
		c.memory.Restore(snapshot)
		c.verifyCode()
	}
	c.resumeObservers()
}

// keepInRange makes a state from a damaged file safe to run.
func (c *CPU) keepInRange() {
	c.ARP, c.ARB, c.PM, c.DP = c.ARP&7, c.ARB&7, c.PM&3, c.DP&0x1FF
	c.Carry, c.TC = c.Carry&1, c.TC&1
	c.Skip, c.Delay = min(c.Skip, 2), min(c.Delay, delayWords)
	c.Asleep = min(c.Asleep, Idle2)
	for _, late := range c.Late {
		if late.Due > longestDelay || late.Due != 0 && latency(late.Register) == 0 {
			c.Late = [lateSlots]lateWrite{}
		}
	}
}

// SetRegions rewires the board's memories and devices.
func (c *CPU) SetRegions(regions []mem.Region) error {
	c.flush()
	c.views = views{}
	return c.memory.SetRegions(regions)
}

// Fault is why a program cannot go on.
type Fault struct {
	PC, Word uint16 // the instruction's address and first word
	Cause    error
}

func (f *Fault) Error() string { return fmt.Sprintf("%v at 0x%04x", f.Cause, f.PC) }

// Unwrap returns the cause.
func (f *Fault) Unwrap() error { return f.Cause }

// Fault returns the fault that ended the last Run or Step, or nil.
func (c *CPU) Fault() *Fault { return c.fault }

// Fail ends the run with a fault once the current instruction is over. Devices call it.
func (c *CPU) Fail(cause error) {
	if c.fault == nil {
		c.fault = &Fault{PC: c.now.PC, Word: c.now.Word, Cause: cause}
	}
	c.stop = Faulted
}
