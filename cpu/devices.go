package cpu

import "github.com/c5xsim/c5xsim/mem"

// deviceAccess is a read into the scratch word, or a write from it.
type deviceAccess struct {
	device        mem.Device
	address, word uint16 // word is the instruction's
	write         bool
	peripheral    bool // the device is the board, at data 20h-4Fh
}

// onDevice performs an op on anything but plain memory and the CPU's own registers.
func (c *CPU) onDevice(o op, at operand, use use, w *mem.Window) {
	device := c.deviceIn(w)
	if device == nil || at.via != direct || w.Global || c.now.left != 0 {
		c.recorder.refuse()
	}
	if w.Global {
		c.board.GlobalAccess(at.address, c.clock())
	}
	c.scratch = 0
	switch {
	case w.HasCells():
		c.scratch = c.memory.Cells[w.Origin+int(at.address)]
	case use&read == 0:
		if device != nil && c.reportsAccesses() {
			c.scratch = device.Peek(at.address)
		}
	case device != nil:
		c.accessDevice(deviceAccess{device, at.address, c.now.Word, false, w.Kind == mem.Peripherals})
	default:
		c.stray(Access{Space: at.space, Address: at.address}, w)
	}
	before := c.scratch
	c.performOn(o, &c.scratch, &c.scratch)
	switch {
	case use&write == 0:
	case device != nil:
		c.accessDevice(deviceAccess{device, at.address, c.now.Word, true, w.Kind == mem.Peripherals})
	case w.HasCells() && !w.ReadOnly:
		c.storeCell(w.Origin+int(at.address), c.scratch)
	default:
		c.stray(Access{Space: at.space, Address: at.address, Write: true, Old: before, Value: c.scratch}, w)
	}
	c.noteAccess(at.space, at.address, use, before, c.scratch)
}

func (c *CPU) accessDevice(access deviceAccess) {
	access.perform(c)
	if c.recorder.active {
		c.recorder.keep(&op{kind: kindDevice, exit: &link{device: new(access)}})
		c.recorder.final = true
	}
}

func (a *deviceAccess) perform(c *CPU) {
	if c.auditor != nil && a.peripheral {
		c.auditPeripheral(a)
	}
	if a.write {
		a.device.Write(a.address, c.scratch, c.clock())
	} else {
		c.scratch = a.device.Read(a.address, c.clock())
	}
}

// visitDevice is an access from within a run, which ends with that instruction. The device sees
// the CPU as it would under the stepper, and whatever it asks for cuts the race short.
func (c *CPU) visitDevice(way *link) {
	deadline, epoch := c.deadline, c.cache.epoch
	c.arriveAt(way.from)
	c.now.PC, c.now.Word = c.PC, way.device.word
	way.device.perform(c)
	if c.deadline != deadline || c.cache.epoch != epoch || c.isCalledAway() {
		c.exhaustBudget()
	}
}

func (c *CPU) deviceIn(w *mem.Window) mem.Device {
	if w.Kind == mem.Peripherals {
		return c.board
	}
	return w.Device
}

func (c *CPU) stray(access Access, w *mem.Window) {
	why := ReservedAddress
	switch {
	case w.ReadOnly:
		why = ReadOnly
	case w.Kind == mem.HostRAM:
		why = HostOnlyRAM
	case w.OffChip:
		why = NothingThere
	}
	c.ReportStray(access, why)
}

// ReportStray passes an access that reached no memory to the board and to the Auditor. A device
// that only forwards accesses calls it when nothing lies behind it.
func (c *CPU) ReportStray(access Access, why Stray) {
	access.PC = c.now.PC
	c.board.Stray(access, why)
	if access.Write && c.auditor != nil {
		c.report(Finding{Kind: StrayWrite, Space: access.Space, Address: access.Address, Stray: why})
	}
}
