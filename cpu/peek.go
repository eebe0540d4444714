package cpu

import "github.com/c5xsim/c5xsim/mem"

// CurrentMap returns the map that the status bits select, even if it is not yet in force.
func (c *CPU) CurrentMap() mem.Map { return c.Selected }

// Peek reads a word through the current map, without side effects.
func (c *CPU) Peek(space mem.Space, address uint16) uint16 {
	return c.PeekThrough(c.Selected, space, address)
}

// IsDefined reports whether a word was poked or, under Audit, written. Registers and devices
// always are.
func (c *CPU) IsDefined(space mem.Space, address uint16) bool {
	w := c.windowThrough(c.Map, space, address)
	return !w.HasCells() || c.memory.IsDefined(w.Origin+int(address))
}

// Poke writes a word through the current map, at once and even to ROM.
func (c *CPU) Poke(space mem.Space, address, value uint16) {
	c.PokeThrough(c.Selected, space, address, value)
}

func (c *CPU) windowThrough(bits mem.Map, space mem.Space, address uint16) *mem.Window {
	if space == mem.Data && address >= 0x50 && address < 0x60 {
		space = mem.IO
	}
	if bits == c.withHostMode(c.Map) {
		return c.window(space, address)
	}
	return c.memory.View(space, bits, c.GREG).At(address)
}

// PeekThrough is Peek with another map.
func (c *CPU) PeekThrough(bits mem.Map, space mem.Space, address uint16) uint16 {
	w := c.windowThrough(bits, space, address)
	switch device := c.deviceIn(w); {
	case w.HasCells():
		return c.memory.Cells[w.Origin+int(address)]
	case space == mem.Data && isCoreRegister(address):
		return c.readRegister(uint8(address))
	case device != nil:
		return device.Peek(address)
	}
	return 0
}

// PokeThrough is Poke with another map.
func (c *CPU) PokeThrough(bits mem.Map, space mem.Space, address, value uint16) {
	w := c.windowThrough(bits, space, address)
	switch device := c.deviceIn(w); {
	case w.HasCells():
		c.setCell(w.Origin+int(address), value)
		c.memory.Define(w.Origin + int(address))
	case space == mem.Data && isCoreRegister(address):
		register, _ := RegisterAt(address)
		c.Set(register, uint32(value))
	case device != nil:
		device.Write(address, value, c.Cycles)
	}
}
