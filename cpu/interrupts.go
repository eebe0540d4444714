package cpu

import (
	"math/bits"

	"github.com/c5xsim/c5xsim/mem"
)

// Interrupt is a hardware source. Its value is its number for INTR, which is half its vector.
type Interrupt uint8

// The sources [4-37].
const (
	INT1 Interrupt = iota + 1
	INT2
	INT3
	TINT
	RINT
	XINT
	TRNT
	TXNT
	INT4
	HINT Interrupt = 12
	NMI  Interrupt = 18

	trapNumber = 17
)

const entryCycles = 4 // those of the INTR that the CPU inserts

var interruptNames = [NMI + 1]string{
	INT1: "INT1", INT2: "INT2", INT3: "INT3", TINT: "TINT", RINT: "RINT", XINT: "XINT",
	TRNT: "TRNT", TXNT: "TXNT", INT4: "INT4", HINT: "HINT", NMI: "NMI",
}

// Interrupts lists every source.
func Interrupts() []Interrupt {
	return []Interrupt{INT1, INT2, INT3, TINT, RINT, XINT, TRNT, TXNT, INT4, HINT, NMI}
}

func (i Interrupt) String() string { return interruptNames[i] }

// Flag is the source's bit in IFR and IMR, or 0 for NMI.
func (i Interrupt) Flag() uint16 { return 1 << (i - 1) }

// Request latches a request.
func (c *CPU) Request(i Interrupt) {
	c.Reg[regIFR] |= i.Flag()
	c.NMI = c.NMI || i == NMI
}

// LastInterrupt is the source whose handler was just entered, when Run or Step says Entered.
func (c *CPU) LastInterrupt() Interrupt { return c.now.Interrupt }

func (c *CPU) enabledRequests() uint16 { return c.Reg[regIFR] & c.Reg[regIMR] }

func (c *CPU) interruptWaits(_ *op) bool { return c.enabledRequests() != 0 }

// wantsInterrupt reports whether only a hold-off could keep the CPU from a handler.
func (c *CPU) wantsInterrupt() bool { return c.NMI || !c.INTM && c.enabledRequests() != 0 }

// heldOff reports whether the next instruction must run before any interrupt [4-34, 4-43].
func (c *CPU) heldOff() bool {
	if c.Asleep != Awake {
		return c.Delay != 0
	}
	return c.Hold != 0 || c.Delay != 0 || c.Repeating || c.BRAF && c.PC == c.BlockTo && !c.AfterSlow
}

// enterHandler takes the most urgent request.
func (c *CPU) enterHandler() {
	source := NMI
	if !c.NMI {
		source = Interrupt(bits.TrailingZeros16(c.enabledRequests()) + 1)
	}
	c.NMI = false
	c.Reg[regIFR] &^= source.Flag()
	c.now.Step = Step{PC: c.PC, Interrupt: source, Start: c.Cycles, Cycles: entryCycles, Accesses: c.now.Accesses[:0]}
	c.board.Acknowledge(source.Flag(), true, c.Cycles)
	c.landAll()
	vector := c.vector(uint16(source))
	c.pushCall(vector, c.PC, true)
	c.disableAndSave(source != NMI)
	c.redirect(vector)
	c.Cycles += entryCycles
	if c.observer != nil || c.counter != nil {
		c.observe()
	}
	if c.CatchInterrupts {
		c.stopFor(Entered)
	}
}

func (c *CPU) vector(number uint16) uint16 { return c.Vectors&pmstIPTR | 2*number }

// trap is the part that INTR, NMI and TRAP share.
func (c *CPU) trap(number uint16) {
	c.recorder.refuse()
	c.landAll()
	c.pushCall(c.vector(number), c.now.next, true)
	c.jump(c.vector(number), calling)
}

func (c *CPU) disableAndSave(save bool) {
	c.INTM = true
	if save {
		c.spillT()
		c.Shadow = Shadow{
			c.ACC, c.ACCB, c.PREG, [3]uint16(c.Reg[regTREG0:]),
			c.Reg[regINDX], c.Reg[regARCR], c.pmst(), c.st0(), c.st1(),
		}
	}
}

// returnFromHandler is RETI and RETE. INTM and XF are not part of the saved context.
func (c *CPU) returnFromHandler(enable bool) {
	c.recorder.refuse()
	c.landAll()
	s := &c.Shadow
	c.ACC, c.ACCB, c.PREG, c.Reg[regINDX], c.Reg[regARCR] = s.ACC, s.ACCB, s.PREG, s.INDX, s.ARCR
	*(*[3]uint16)(c.Reg[regTREG0:]), c.SharedT = s.TREG, false
	c.setPMST(s.PMST)
	c.setST0(s.ST0)
	c.setST1(s.ST1&^st1XF | bitAt(c.XF, 4))
	c.INTM = c.INTM && !enable
	c.StaleFetch = (c.Map^c.Selected)&mem.CNF != 0 // CNF comes back too late for one fetch [7-25]
	c.Map = c.Selected
	c.jump(c.top(), returning)
	c.drop(nil)
	c.auditStack(-1)
	c.unwindInterrupt()
}
