package cpu

import (
	"github.com/c5xsim/c5xsim/cpu/isa"
	"github.com/c5xsim/c5xsim/mem"
)

// Auditor hears of what is probably a bug in the program.
type Auditor interface {
	// Inspect sees each instruction at least once for each DP that it runs with.
	Inspect(*Step)
	// InspectPeripheral sees every access to the registers at data 20h-4Fh, just before it is made.
	InspectPeripheral(Access)
	// Report is called at least once for each place, and often more.
	Report(Finding)
}

// Finding is one suspicious act of the instruction at PC.
type Finding struct {
	Kind     FindingKind
	PC       uint16
	Space    mem.Space
	Address  uint16
	Register Register
	Stray    Stray
}

// FindingKind says what happened, and which other fields of a Finding are set.
type FindingKind uint8

// The kinds of finding.
const (
	UnwrittenRead  FindingKind = iota // Space, Address
	StackOverflow                     // a ninth word was pushed
	StackUnderflow                    // more was popped than pushed
	LateRegister                      // Register was used before a different value reached it
	LateMap                           // Space, Address went through the map from before a change
	EarlyXC                           // XC would have gone the other way a cycle later
	BadDelaySlot                      // a transfer of control, or two words where one is left
	NotRepeatable                     // under RPT
	StrayWrite                        // Space, Address, Stray
)

// Audit starts the checks. Words count as written if they were poked, or if the CPU has already
// run, which leaves no record. The stack counts as holding the calls under way.
func (c *CPU) Audit(auditor Auditor) {
	c.flush()
	c.auditor, c.readsUnwritten = auditor, newBitset(1<<16)
	if c.Instructions != 0 {
		c.memory.DefineRAM()
	}
	c.Depth = uint8(min(c.CallDepth, stackLevels))
}

func (c *CPU) report(finding Finding) {
	finding.PC = c.now.PC
	c.auditor.Report(finding)
}

func (c *CPU) auditRead(at operand, w *mem.Window) {
	if at.space != mem.IO && !c.memory.IsDefined(w.Origin+int(at.address)) {
		c.readsUnwritten.add(int(c.now.PC))
		c.report(Finding{Kind: UnwrittenRead, Space: at.space, Address: at.address})
	}
}

func (c *CPU) auditPeripheral(a *deviceAccess) {
	access := Access{PC: c.now.PC, Space: mem.Data, Address: a.address, Write: a.write, Old: a.device.Peek(a.address)}
	if access.Value = access.Old; a.write {
		access.Value = c.scratch
	}
	c.auditor.InspectPeripheral(access)
}

// auditUse is told of a register that the instruction acts on.
func (c *CPU) auditUse(register uint8) {
	if c.auditor != nil {
		c.auditLate(register)
	}
}

func (c *CPU) auditLate(register uint8) {
	value, inFlight := c.lateValue(register)
	if !inFlight {
		return
	}
	c.recorder.refuse()
	if named, _ := RegisterAt(uint16(register)); value != c.inForce(register) {
		c.report(Finding{Kind: LateRegister, Register: named})
	}
}

// auditStep checks the registers that the step of an AR depends on.
func (c *CPU) auditStep(step *op) {
	if c.auditor == nil {
		return
	}
	if c.now.Form.Op != isa.NORM {
		c.auditLate(step.ar)
	}
	if step.kind != kindStep {
		c.auditLate(regINDX)
	}
	if coming, inFlight := c.lateValue(regCBCR); inFlight && ringOf(uint8(coming), c.ARP) != step.ring {
		c.auditLate(regCBCR)
	}
	if step.ring != 0 {
		c.auditLate(step.ring)
		c.auditLate(step.ring + 1)
	}
}

// auditMap is told of an access while a change of map is on its way.
func (c *CPU) auditMap(w *mem.Window, space mem.Space, address uint16) {
	if c.auditor == nil {
		return
	}
	c.recorder.refuse()
	coming := c.windowThrough(c.withHostMode(c.Selected), space, address)
	if coming.Kind == w.Kind && coming.Origin == w.Origin || space == mem.IO {
		return
	}
	if space != mem.Program || c.PeekThrough(c.Map, space, address) != c.Peek(space, address) {
		c.report(Finding{Kind: LateMap, Space: space, Address: address})
	}
}

// auditPlace checks that the instruction may stand where it does.
func (c *CPU) auditPlace() {
	in := &c.now
	if c.Delay != 0 && (in.words > c.Delay || in.Form.Is(isa.Transfers)) {
		c.report(Finding{Kind: BadDelaySlot})
	}
	if c.Repeating && in.Form.Is(isa.Once) {
		c.report(Finding{Kind: NotRepeatable})
	}
}

// auditStackRepeated is auditStack for each repetition that the decoder has just performed: one,
// or all of them at once.
func (c *CPU) auditStackRepeated(change int) {
	for range min(c.now.Repetitions-int(c.now.done)-int(c.now.left), stackLevels+1) {
		c.auditStack(change)
	}
}

// auditStack is told of a push, as 1, or a pop, as -1.
func (c *CPU) auditStack(change int) {
	if c.auditor == nil {
		return
	}
	switch depth := int(c.Depth) + change; {
	case depth > stackLevels:
		c.report(Finding{Kind: StackOverflow})
	case depth < 0:
		c.report(Finding{Kind: StackUnderflow})
	default:
		c.Depth = uint8(depth)
	}
}
