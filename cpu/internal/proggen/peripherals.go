package proggen

import (
	"github.com/c5xsim/c5xsim/board"
	"github.com/c5xsim/c5xsim/cpu/isa"
)

// The I/O addresses that programs use most, for a test to connect streams to.
const (
	InputPort  = 3
	OutputPort = 4
)

// lookupAddress returns the data address of a peripheral's register.
func lookupAddress(name string) uint16 {
	register, _ := board.LookupRegister(name)
	address, _ := register.Address()
	return address
}

// serialModes are values of SPC, TSPC and BSPC: loopback, external frames, bytes and TDM.
var serialModes = []uint16{0xFA, 0xFA, 0xF8, 0xC8, 0xFE, 0xF9, 0x08}

func (g *generator) emitPeripheralSetup() {
	if g.chance(2) {
		g.emitStore(lookupAddress("PRD"), 40+g.randomBelow(600))
		g.emitStore(lookupAddress("TCR"), 0x20|g.randomBelow(2))
	}
	if g.chance(3) {
		g.emitStore(lookupAddress("SPC"), choose(g, serialModes...))
	}
	if g.chance(2) {
		// On a chip with a TDM port, the first two of these are TCSR and TRTA.
		const autobuffering = 0x2400
		g.emitStore(lookupAddress("AXR"), g.randomWord())
		g.emitStore(lookupAddress("SPCE"), autobuffering|g.randomBelow(8))
		g.emitStore(lookupAddress("ARR"), choose[uint16](g, 0, 0x7F0))
		g.emitStore(lookupAddress("BKX"), 2+g.randomBelow(14))
		g.emitStore(lookupAddress("BKR"), 2+g.randomBelow(14))
		g.emitStore(lookupAddress("BSPC"), choose(g, serialModes...))
	}
}

func (g *generator) emitPeripheralAccess() {
	switch g.IntN(8) {
	case 0, 1, 2:
		g.emit(isa.LAMM, lookupAddress(choose(g, "TIM", "DRR", "SPC", "TRCV", "TRAD", "IFR")))
	case 3, 4, 5:
		g.emit(isa.SAMM, lookupAddress(choose(g, "DXR", "TDXR", "IFR", "IMR", "TRTA")))
	case 6:
		g.emitStore(lookupAddress("TSPC"), choose(g, serialModes...))
	default:
		hpic := lookupAddress("HPIC")
		g.emit(isa.LDPShort, hpic>>7)
		g.emit(isa.XPLLong, board.HostSMOD, hpic&isa.DirectMask)
	}
}
