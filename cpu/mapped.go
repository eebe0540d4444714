package cpu

import "github.com/c5xsim/c5xsim/mem"

// isCoreRegister reports whether the CPU, not the board, answers at a data address below 50h.
func isCoreRegister(address uint16) bool {
	return address >= regIMR && address <= regBMAR || address >= regPDWSR && address <= regCWSR
}

// isPlain reports whether a register is simply its element of Reg.
func isPlain(register uint8) bool {
	return register >= regRPTC && register <= regBMAR && register != regCBCR || register == regIMR || register == regIFR
}

func (c *CPU) widthMask(register uint8) uint16 {
	switch register {
	case regTREG1, regCWSR:
		return 0x1F
	case regTREG2:
		return 0xF
	case regIMR, regIFR:
		if c.memory.Chip().HostPort {
			return 0x9FF
		}
		return 0x1FF
	case regPDWSR:
		if c.memory.Chip().PerSpaceWaits {
			return 0x1FF
		}
	}
	return 0xFFFF
}

// readRegister reads a register at its data address.
func (c *CPU) readRegister(register uint8) uint16 {
	value, inFlight := c.lateValue(register)
	if !inFlight {
		value = c.inForce(register)
	}
	if register == regGREG {
		return value | 0xFF00
	}
	return value
}

// inForce is the value that instructions act on, whatever is on its way to the register.
func (c *CPU) inForce(register uint8) uint16 {
	switch register {
	case regTREG1, regTREG2:
		if c.SharedT {
			return c.Reg[regTREG0] & c.widthMask(register)
		}
	case regGREG:
		return uint16(c.GREG)
	case regPMST:
		return c.pmst()
	case regCBCR:
		return uint16(c.CBCR)
	case regPDWSR:
		return c.Waits.PDWSR
	case regIOWSR:
		return c.Waits.IOWSR
	case regCWSR:
		return c.Waits.CWSR
	}
	return c.Reg[register&31]
}

// setRegister puts a value in force.
func (c *CPU) setRegister(register uint8, value uint16) {
	value &= c.widthMask(register)
	switch register {
	case regMap:
		c.Map = mem.Map(value)
	case regGREG:
		c.GREG = uint8(value)
	case regPMST:
		c.setPMST(value)
	case regCBCR:
		c.CBCR = uint8(value)
	case regPDWSR:
		c.Waits.PDWSR = value
	case regIOWSR:
		c.Waits.IOWSR = value
	case regCWSR:
		c.Waits.CWSR = value
	case regPASR, regPAER:
		c.Reg[register] = value
		c.setBRAF(c.BRAF)
	default:
		c.Reg[register&31] = value
	}
}

// onRegister performs an op whose operand is a memory-mapped register.
func (c *CPU) onRegister(o op, at operand, use use) {
	register := uint8(at.address)
	if register >= regTREG0 && register <= regTREG2 {
		c.spillT()
	}
	_, inFlight := c.lateValue(register)
	late := latency(register) != 0
	if at.via != direct || inFlight && use&read != 0 {
		c.recorder.refuse()
	}
	before := c.readRegister(register)
	value := before
	switch {
	case !isPlain(register):
		value = c.onModes(o, before, use)
		if use&write != 0 {
			c.writeRegister(register, value)
		}
	case use&write == 0:
		c.performOn(o, &value, &c.Reg[register&31])
	case late && isPlain(register):
		slot := c.stage(register)
		if use&read != 0 {
			c.move(slot, &c.Reg[register], 0xFFFF)
			*slot = before
		}
		c.performOn(o, slot, slot)
		value = *slot
	default:
		c.performOn(o, &value, &c.Reg[register&31])
		c.writeRegister(register, value)
	}
	c.noteAccess(mem.Data, at.address, use, before, value)
}

// onModes performs an op on the value of a register that is part of the Context. A run must check
// what is stored, and can do so only if the op may be performed again.
func (c *CPU) onModes(o op, before uint16, use use) uint16 {
	c.scratch = before
	if use&read != 0 {
		c.onConstant(op{kind: kindCopyWord, to: &c.scratch, k: 0xFFFF}, before)
	}
	c.performOn(o, &c.scratch, &c.scratch)
	if use&write != 0 {
		if o.kind == kindPopMemory || use == modify && o.mask != 0 {
			c.recorder.refuse()
		}
		c.test(op{kind: kindWordIs, to: &c.scratch, k: c.scratch})
	}
	return c.scratch
}

// writeRegister is a program's store to a register whose value is not staged.
func (c *CPU) writeRegister(register uint8, value uint16) {
	opensBlock := register == regPMST && !c.BRAF && value&1 != 0
	movesBlock := c.BRAF && (register == regPASR || register == regPAER)
	if opensBlock || movesBlock || register == regIMR || register == regIFR || register == regRPTC {
		c.recorder.refuse()
	}
	switch {
	case latency(register) != 0:
		c.writeLate(register, value)
	case register == regIFR:
		cleared := c.Reg[regIFR] & value
		c.Reg[regIFR] &^= value
		c.board.Acknowledge(cleared, false, c.clock())
	case register == regRPTC: // only RPT and RPTZ load it [4-22]
	default:
		selected := c.Selected
		c.setRegister(register, value)
		if c.Selected != selected {
			c.writeLate(regMap, uint16(c.Selected))
		}
	}
}
