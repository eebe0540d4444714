package proggen

import (
	"github.com/c5xsim/c5xsim/cpu"
	"github.com/c5xsim/c5xsim/cpu/isa"
	"github.com/c5xsim/c5xsim/mem"
)

// copyBuffer is in block B1, which every map has.
const copyBuffer = 0x400

// emitPatchSite appends an instruction that the program may rewrite.
func (g *generator) emitPatchSite() {
	switch g.IntN(3) {
	case 0:
		g.emit(isa.XORLong, g.randomWord(), 0)
		g.patches = append(g.patches, patch{g.nextAddress() - 1, g.randomWord()})
	case 1:
		g.emit(isa.ADDShort, g.randomWord())
		g.patches = append(g.patches, patch{g.nextAddress() - 1, isa.ADDShort.Form().Bits ^ isa.SUBShort.Form().Bits})
	default: // a patch to XC also changes what the instruction before it must sample
		g.emit(isa.NOP)
		g.patches = append(g.patches, patch{g.nextAddress() - 1, isa.NOP.Form().Bits ^ (isa.XC.Form().Bits | g.randomCondition())})
		g.emitWords(1)
	}
}

// emitCodePatch toggles a patch site, through program space or through data space.
func (g *generator) emitCodePatch() {
	if len(g.patches) == 0 || g.chance(3) {
		g.emitPatchSite()
	}
	site := choose(g, g.patches...)
	g.emitSelectAR(scratchAR)
	if alias, found := g.findDataAlias(site.address); found && g.chance(2) {
		g.emit(isa.LARLong, scratchAR, alias)
		g.emit(isa.XPLLong, site.mask, withNextARP(isa.StepNone, g.pointer))
		return
	}
	g.emit(isa.LARLong, scratchAR, copyBuffer)
	g.emit(isa.LACCLong, site.address, 0)
	g.emit(isa.TBLR, currentAR)
	g.emit(isa.XPLLong, site.mask, currentAR)
	g.emit(isa.TBLW, withNextARP(isa.StepNone, g.pointer))
}

// findDataAlias returns a data address that can select the word at a program address.
func (g *generator) findDataAlias(address uint16) (alias uint16, found bool) {
	const bits = mem.MPMC | mem.RAM | mem.OVLY
	cell := g.memory.View(mem.Program, bits, 0).At(address).Origin + int(address)
	for _, window := range g.memory.View(mem.Data, bits, 0).Windows {
		if alias := cell - window.Origin; window.HasCells() && alias >= int(window.First) && alias <= int(window.Last) {
			return uint16(alias), true
		}
	}
	return 0, false
}

// overlayWords is the length of an overlay, including its RET.
const overlayWords = 6

// emitOverlays appends a run area and two overlays for it, and returns the three addresses.
func (g *generator) emitOverlays() (addresses [3]uint16) {
	for i := range addresses {
		addresses[i] = g.nextAddress()
		g.emitWords(overlayWords - 1)
		g.emit(isa.RET)
	}
	return addresses
}

// emitOverlayCall copies an overlay to the run area, and calls it from a loop.
func (g *generator) emitOverlayCall(addresses [3]uint16) {
	g.emitStore(getAddress(cpu.BMAR), addresses[0])
	g.emitSelectAR(scratchAR)
	g.emit(isa.LARLong, scratchAR, copyBuffer)
	g.emit(isa.RPTShort, overlayWords-1)
	g.emit(isa.BLPDFromLong, choose(g, addresses[1:]...), isa.StepUp.Bits())
	g.emit(isa.LARLong, scratchAR, copyBuffer)
	g.emit(isa.RPTShort, overlayWords-1)
	g.emit(isa.BLDP, isa.StepUp.Bits())
	g.emit(isa.LARShort, counterAR, g.randomBelow(12))
	top := g.nextAddress()
	g.emit(isa.CALL, addresses[0], withNextARP(isa.StepNone, g.pointer))
	g.emitSelectAR(counterAR)
	g.emit(isa.BANZ, top, isa.StepDown.Bits())
}
