package cpu

import (
	"github.com/c5xsim/c5xsim/cpu/isa"
	"github.com/c5xsim/c5xsim/mem"
)

// bus names what an access competes for: nothing, one SARAM block, or the pins.
type bus uint8

const (
	dualAccess  bus = 0 // DARAM, ROM and registers
	saramBus    bus = 1
	externalBus bus = 0xFF
)

func busOf(w *mem.Window) bus {
	switch {
	case w.OffChip:
		return externalBus
	case w.Kind == mem.SARAM:
		return saramBus + bus(w.Block)
	}
	return dualAccess
}

// views caches the three spaces under the map in force.
type views struct {
	spaces [3]*mem.View
	bits   mem.Map
	greg   uint8
}

func (c *CPU) window(space mem.Space, address uint16) *mem.Window {
	if bits := c.withHostMode(c.Map); c.views.bits != bits || c.views.greg != c.GREG {
		c.views = views{bits: bits, greg: c.GREG}
	}
	view := c.views.spaces[space]
	if view == nil {
		view = c.memory.View(space, c.views.bits, c.GREG)
		c.views.spaces[space] = view
	}
	return view.At(address)
}

// waitsOf is the wait states of one use of an address. A write hides the first of the
// generator's in its second cycle [6-26].
func (c *CPU) waitsOf(w *mem.Window, space mem.Space, address uint16, use use) int {
	if use&age != 0 && c.now.Form.Class != isa.ClassV {
		use = read // off the chip DMOV and LTD wait for a write that they do not make; MACD does not
	}
	switch {
	case w.Kind == mem.Peripherals:
		return int(bit(use&read != 0) + bit(use&write != 0)) // the peripheral bus [6-8]
	case !w.OffChip:
		return 0
	}
	generated := c.memory.Waits(c.Waits, space, address)
	waits := use.countAccesses() * (generated + w.Ready)
	if use&(write|age) != 0 && generated > 0 {
		waits--
	}
	return waits
}

// operate performs an op on an operand, wherever it lies.
func (c *CPU) operate(o op, at operand, use use) {
	w := c.window(at.space, at.address)
	if w.Kind == mem.Ports {
		at.space, w = mem.IO, c.window(mem.IO, at.address)
	}
	if at.space == mem.IO && c.now.done != 0 {
		c.board.DispatchEvents(c.clock())
	}
	c.now.touch(busOf(w), use, c.waitsOf(w, at.space, at.address, use), 1)
	if c.Selected != c.Map {
		c.auditMap(w, at.space, at.address)
	}
	if use&age != 0 && !movesData(w, at.address) {
		// The move may still reach another window: the next SARAM block.
		defer c.moveAcross(w, at.address)
		o.kind, use = withoutMove(o.kind), read
		if isOnChipRAM(w) {
			// The rest of the window does move data, so a trace may use this op at one address only.
			lastWord := *w
			lastWord.First, w = w.Last, &lastWord
		}
	}
	switch {
	case w.HasCells() && !w.Global && (use == read || !w.ReadOnly):
		c.onCell(o, at, use, w)
	case w.Kind != mem.Attached && at.space == mem.Data && isCoreRegister(at.address):
		c.onRegister(o, at, use)
	default:
		c.onDevice(o, at, use, w)
	}
}

func isOnChipRAM(w *mem.Window) bool { return w.Kind == mem.DARAM || w.Kind == mem.SARAM }

// movesData reports whether a data move from an address stays in its window [6-104].
func movesData(w *mem.Window, address uint16) bool { return isOnChipRAM(w) && address != w.Last }

func (c *CPU) moveAcross(from *mem.Window, address uint16) {
	if to := c.window(mem.Data, address+1); isOnChipRAM(from) && isOnChipRAM(to) {
		c.recorder.refuse()
		c.writeCell(mem.Data, address+1, to, c.memory.Cells[from.Origin+int(address)])
	}
}

func (c *CPU) onCell(o op, at operand, use use, w *mem.Window) {
	cell := w.Origin + int(at.address)
	before := c.memory.Cells[cell]
	words := [2]uint16{before}
	c.perform(&o, &words[0])
	if c.recorder.active {
		c.recordAccess(o, at, use, w)
	}
	if use&read != 0 {
		c.noteAccess(at.space, at.address, read, before, before)
		if c.auditor != nil {
			c.auditRead(at, w)
		}
	}
	switch {
	case use&write != 0:
		c.writeCell(at.space, at.address, w, words[0])
	case use&age != 0:
		c.writeCell(at.space, at.address+1, w, words[1])
	}
}

func (c *CPU) writeCell(space mem.Space, address uint16, w *mem.Window, value uint16) {
	cell := w.Origin + int(address)
	c.noteAccess(space, address, write, c.memory.Cells[cell], value)
	c.storeCell(cell, value)
}

// storeCell is setCell for a store by the program, which the checker counts as initialization.
func (c *CPU) storeCell(cell int, value uint16) {
	c.setCell(cell, value)
	if c.auditor != nil {
		c.memory.Define(cell)
	}
}

func (c *CPU) setCell(cell int, value uint16) {
	if c.cache.code.has(cell) && c.memory.Cells[cell] != value {
		c.codeChanged(cell)
	}
	c.memory.Cells[cell] = value
}
