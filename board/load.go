package board

import (
	"fmt"

	"github.com/c5xsim/c5xsim/cpu"
	"github.com/c5xsim/c5xsim/loader"
	"github.com/c5xsim/c5xsim/mem"
)

// allGlobal is the GREG that makes the upper half of data space global.
const allGlobal = 0x80

// fillMemories puts the boot loader and the board file's images in place.
func (m *Machine) fillMemories() {
	d := m.board
	rom := m.memory.View(mem.Program, 0, 0).At(0).Origin
	if d.bootLoader {
		for _, part := range bootROM(d.chip.hostPort) {
			m.fill(rom+part.offset, part.words)
		}
	}
	for _, image := range d.images {
		if image.bank == onChipROM {
			m.fill(rom+image.offset, image.words)
		} else {
			// A bank is a slice of the cells, whose capacity reaches their end.
			m.fill(len(m.memory.Cells)-cap(m.memory.Bank(image.bank))+image.offset, image.words)
		}
	}
}

func (m *Machine) fill(cell int, words []uint16) {
	copy(m.memory.Cells[cell:], words)
	for i := range words {
		m.memory.Define(cell + i)
	}
}

// Load puts each segment at its load address, sets PC to the entry point if there is one, and
// takes the image's symbols. Words for which the board has no memory earn a Warning.
//
// Words that lie where SARAM can appear go into it as well, so a program that sets RAM or OVLY
// finds itself still there. If code and data both claim a word of SARAM, the code gets it.
func (m *Machine) Load(image *loader.Image) error {
	if image == nil {
		return nil
	}
	m.symbols = image
	for _, space := range []mem.Space{mem.Data, mem.Program} {
		for _, segment := range image.Segments {
			if segment.Space == space {
				m.loadSARAM(segment)
			}
		}
	}
	boots := !image.HasEntry
	for _, segment := range image.Segments {
		boots = m.loadSegment(segment) && boots
	}
	switch {
	case image.HasEntry:
		m.CPU.Set(cpu.PC, uint32(image.Entry))
	case boots && len(image.Segments) > 0:
		m.Reset() // a boot EPROM starts from reset, not from the board's [start] values
	}
	return m.rewire() // drops the code that the CPU has decoded
}

// eachWindow cuts a segment where the windows of a view meet.
func eachWindow(view *mem.View, address uint16, words []uint16, visit func(w *mem.Window, address uint16, words []uint16)) {
	for len(words) > 0 {
		w := view.At(address)
		n := min(len(words), int(w.Last-address)+1)
		visit(w, address, words[:n])
		address, words = address+uint16(n), words[n:]
	}
}

func (m *Machine) loadSARAM(segment *loader.Segment) {
	view := m.memory.View(segment.Space, m.CPU.CurrentMap()|mem.RAM|mem.OVLY, 0)
	eachWindow(view, segment.Load, segment.Words, func(w *mem.Window, address uint16, words []uint16) {
		if w.Kind == mem.SARAM {
			m.fill(w.Origin+int(address), words)
		}
	})
}

// loadSegment loads through the current map. Where that shows nothing, it tries the map that
// shows all the rest: SARAM, block B0 and global memory. It reports whether all went to the last.
func (m *Machine) loadSegment(segment *loader.Segment) (global bool) {
	space, bits := segment.Space, m.CPU.CurrentMap()
	current := m.memory.View(space, bits, m.CPU.GREG)
	other := m.memory.View(space, bits^mem.CNF|mem.RAM|mem.OVLY, allGlobal)
	global = true
	lost, firstLost := 0, uint16(0)
	fallBack := func(w *mem.Window, address uint16, words []uint16) {
		if global = global && w.Global; w.HasCells() {
			m.fill(w.Origin+int(address), words)
			return
		}
		if lost == 0 {
			firstLost = address
		}
		lost += len(words)
	}
	eachWindow(current, segment.Load, segment.Words, func(w *mem.Window, address uint16, words []uint16) {
		switch {
		case w.Kind == mem.Nothing || w.Kind == mem.Reserved:
			eachWindow(other, address, words, fallBack)
			return
		case w.HasCells():
			m.fill(w.Origin+int(address), words)
		default:
			for i, word := range words {
				m.Poke(space, address+uint16(i), word)
			}
		}
		global = false
	})
	if lost > 0 {
		m.warn(warningKey{NotLoaded, firstLost}, m.CPU.Cycles, func() string {
			return fmt.Sprintf("%s has no memory at %s 0x%04x: %d of the %d words of %s were not loaded",
				m.board.Name, space, firstLost, lost, len(segment.Words), segment.Name)
		})
	}
	return global
}
