package proggen

import (
	"github.com/c5xsim/c5xsim/cpu"
	"github.com/c5xsim/c5xsim/cpu/isa"
	"github.com/c5xsim/c5xsim/mem"
)

// globalGREG makes the data addresses from E000h up global.
const globalGREG = 0xE0

func (g *generator) emitMain() {
	overlays := g.emitOverlays()
	g.Entry = g.nextAddress()
	g.emitStore(getAddress(cpu.PDWSR), choose(g, 0, 0, g.randomWord()&0x5555, g.randomWord()))
	g.emitStore(getAddress(cpu.IOWSR), g.randomWord())
	g.emitStore(getAddress(cpu.IMR), g.randomWord()|cpu.INT1.Flag())
	g.emitPeripheralSetup()
	top := g.nextAddress()
	g.emit(choose(g, isa.ClearINTM, isa.ClearINTM, isa.SetINTM))
	for range 2 + g.IntN(4) {
		if g.chance(2) {
			choose(g, g.emitMapChange, g.emitMapChange, g.emitModeChange, g.emitCodePatch, g.emitPeripheralAccess, g.emitWait,
				func() { g.emitOverlayCall(overlays) })()
		}
		g.emitCheckedCall()
	}
	if g.nmiRestarts && g.chance(4) {
		top = g.nextAddress()
	}
	g.emit(isa.B, top, currentAR)
}

// emitCheckedCall calls a routine with its pointers at one boundary. It renews the data there
// before, and adds it to a checksum after, so that a wrong word leaves a lasting difference.
func (g *generator) emitCheckedCall() {
	const radius, checksum = 6, copyBuffer - 1
	boundary := choose(g, g.Boundaries[mem.Data]...)
	emitScan := func(op isa.Op, values ...uint16) {
		g.emit(isa.LARLong, scratchAR, boundary-radius)
		g.emit(isa.RPTShort, 2*radius-1)
		g.emit(op, values...)
	}
	if boundary > firstDataRAM {
		g.emitSelectAR(scratchAR)
		emitScan(isa.BLPDFromLong, g.Origin+g.randomBelow(32), isa.StepUp.Bits())
	}
	g.emitPointerSetup(boundary)
	g.emitCall()
	g.emitSelectAR(scratchAR)
	emitScan(isa.ADD, isa.StepUp.Bits(), 0)
	g.emit(isa.LARLong, scratchAR, checksum)
	g.emit(isa.ADD, currentAR, 0)
	g.emit(isa.SACL, currentAR, 0)
}

// emitPointerSetup points the registers that the routines use at the boundaries.
func (g *generator) emitPointerSetup(boundary uint16) {
	if g.chance(3) {
		g.emitCircularBuffer()
	}
	if g.chance(2) {
		g.emitStore(getAddress(cpu.BMAR), g.randomAddress(choose(g, mem.Data, mem.Program)))
	}
	if g.chance(3) {
		g.emitStore(getAddress(cpu.INDX), choose[uint16](g, 1, 2, 3, 8, 16, 0xFFFF, 0))
	}
	for _, register := range []uint16{0, 1, 2, scratchAR - 1} {
		g.emit(isa.LARLong, register, g.randomAddressNear(boundary))
	}
	g.emit(isa.LARShort, counterAR, choose(g, g.randomBelow(8), g.randomBelow(24)))
	g.emit(isa.LDPShort, g.randomAddress(mem.Data)>>7)
	g.emit(isa.LACCLong, g.randomAddress(mem.Program), 0)
	g.emit(isa.SACB)
}

func (g *generator) emitCircularBuffer() {
	index := g.randomBelow(2)
	start := getAddress(cpu.CBSR1) + 2*index
	g.emitStore(start, g.randomAddress(mem.Data))
	g.emitStore(start+1, g.randomAddress(mem.Data))
	g.emitStore(getAddress(cpu.CBCR), (choose[uint16](g, 8, 8, 0)|g.randomBelow(3))<<(4*index))
}

func (g *generator) emitMapChange() {
	switch g.IntN(6) {
	case 0, 1:
		g.emit(choose(g, isa.SetCNF, isa.ClearCNF))
	case 2:
		g.emitStore(getAddress(cpu.GREG), choose[uint16](g, 0, globalGREG))
	case 3:
		g.emitStore(getAddress(choose(g, cpu.PDWSR, cpu.CWSR)), g.randomWord())
	default:
		g.emit(isa.LDPShort, 0)
		g.emit(isa.XPLLong, choose[uint16](g, pmstOVLY, pmstOVLY, pmstRAM, pmstMPMC), getAddress(cpu.PMST))
	}
}

func (g *generator) emitModeChange() {
	switch g.IntN(4) {
	case 0:
		g.emit(isa.SPM, g.randomBelow(4))
	case 1:
		g.emit(isa.LDPShort, 0)
		g.emit(isa.XPLLong, choose[uint16](g, pmstNDX, pmstTRM), getAddress(cpu.PMST))
	default:
		g.emit(choose(g, isa.SetOVM, isa.ClearOVM, isa.SetSXM, isa.ClearSXM, isa.SetXF, isa.ClearXF, isa.SetINTM, isa.ClearINTM))
	}
}

func (g *generator) emitWait() {
	if g.chance(3) {
		g.emit(isa.INTR, 1+g.randomBelow(9))
	} else {
		g.emit(choose(g, isa.IDLE, isa.IDLE, isa.IDLE2))
	}
}
