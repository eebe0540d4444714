package mem

import (
	"slices"
	"sort"
)

// Map is the setting of the control bits that change the memory map.
type Map uint8

// The map bits.
const (
	MPMC Map = 1 << iota // on-chip ROM is off
	RAM                  // SARAM is in program space
	OVLY                 // SARAM is in data space
	CNF                  // B0 is in program space, not data space

	HostOnly // HPIC's SMOD is 0, so the CPU cannot access the host port's SARAM block
)

// Kind says what answers in a window.
type Kind uint8

// The kinds of window. Those from DARAM on have cells.
const (
	Nothing     Kind = iota // off the chip, where the board has nothing
	Reserved                // on the chip, where it has nothing
	HostRAM                 // the host port's SARAM block, in host-only mode
	Registers               // data 00h-1Fh
	Peripherals             // data 20h-4Fh
	Ports                   // data 50h-5Fh, which are I/O addresses
	Attached                // a Device
	DARAM
	SARAM
	ROM
	External
)

// Window is a range of addresses that behave alike: consecutive cells, on one bus, with the
// same wait states.
type Window struct {
	First, Last uint16
	Kind        Kind
	Block       uint8 // which SARAM block
	OffChip     bool
	ReadOnly    bool
	Global      bool
	Ready       int
	Origin      int // the cell of an address is Origin + address
	Device      Device
}

// HasCells reports whether the window shows RAM or ROM.
func (w *Window) HasCells() bool { return w.Kind >= DARAM }

// View is one address space under one map.
type View struct {
	Windows []Window // in address order, without gaps
	pages   [spaceWords >> viewPageShift]uint16
}

const (
	viewPageShift = 7
	saramData     = 0x800
	saramBlock    = 0x800
	hostBlock     = 1
	b0Data        = 0x100
	b0Program     = 0xFE00
	waitBlock     = 0x4000
)

// At returns the window that holds an address.
func (v *View) At(address uint16) *Window {
	i := v.pages[address>>viewPageShift]
	for v.Windows[i].Last < address {
		i++
	}
	return &v.Windows[i]
}

type viewKey struct {
	space Space
	bits  Map
	greg  uint8
}

// View returns a space as the map bits and GREG show it.
func (m *Memory) View(space Space, bits Map, greg uint8) *View {
	key := viewKey{space: space}
	switch space {
	case Program:
		key.bits = bits &^ OVLY
	case Data:
		key.bits, key.greg = bits&(OVLY|CNF|HostOnly), greg
	}
	view := m.views[key]
	if view == nil {
		view = m.build(key)
		m.views[key] = view
	}
	return view
}

func (m *Memory) build(key viewKey) *View {
	view := &View{Windows: []Window{{Last: spaceWords - 1, OffChip: true}}}
	m.paintBoard(view, key)
	switch key.space {
	case Program:
		m.paintProgram(view, key.bits)
	case Data:
		m.paintData(view, key.bits)
	}
	window := 0
	for page := range view.pages {
		for int(view.Windows[window].Last) < page<<viewPageShift {
			window++
		}
		view.pages[page] = uint16(window)
	}
	return view
}

func (m *Memory) paintBoard(view *View, key viewKey) {
	// An address is global if it has every bit that GREG has [8-20].
	isGlobal := func(page int) bool { return key.greg >= 0x80 && uint8(page)&key.greg == key.greg }
	for first := 0; first < spaceWords; {
		global, end := isGlobal(first>>8), first+0x100
		for end%waitBlock != 0 && isGlobal(end>>8) == global {
			end += 0x100
		}
		view.paint(first, end, Window{OffChip: true, Global: global})
		for _, r := range m.layout.Regions {
			if r.Space == key.space && (global || !r.Global) {
				window := m.windowOf(r)
				window.Global = global
				view.paint(max(first, int(r.Start)), min(end, int(r.Start)+r.Words), window)
			}
		}
		first = end
	}
}

func (m *Memory) windowOf(r Region) Window {
	if r.Device != nil {
		return Window{Kind: Attached, OffChip: true, Ready: r.Ready, Device: r.Device}
	}
	origin := m.banks[r.Bank] + r.Offset - int(r.Start)
	return Window{Kind: External, OffChip: true, ReadOnly: r.ReadOnly, Ready: r.Ready, Origin: origin}
}

func (m *Memory) paintProgram(view *View, bits Map) {
	chip := m.layout.Chip
	if bits&MPMC == 0 {
		view.paint(0, chip.ROMWords, Window{Kind: ROM, ReadOnly: true, Origin: m.romCell})
		view.paint(chip.ROMWords, chip.ROMWords+chip.ReservedProgramWords, Window{Kind: Reserved})
	}
	if bits&RAM != 0 {
		m.paintSARAM(view, int(chip.SARAMProgram), bits)
	}
	if bits&CNF != 0 {
		view.paint(b0Program, spaceWords, Window{Kind: DARAM, Origin: b0Data - b0Program})
	}
}

func (m *Memory) paintData(view *View, bits Map) {
	view.paint(0, saramData, Window{Kind: Reserved})
	for _, r := range m.layout.Regions {
		if r.Space == Data && r.Device != nil {
			view.paint(int(r.Start), min(int(r.Start)+r.Words, saramData), Window{Kind: Attached, Device: r.Device})
		}
	}
	view.paint(0x00, 0x20, Window{Kind: Registers})
	view.paint(0x20, 0x50, Window{Kind: Peripherals})
	view.paint(0x50, 0x60, Window{Kind: Ports})
	view.paint(0x60, 0x80, Window{Kind: DARAM})
	if bits&CNF == 0 {
		view.paint(b0Data, 0x500, Window{Kind: DARAM})
	} else {
		view.paint(0x300, 0x500, Window{Kind: DARAM})
	}
	if bits&OVLY != 0 {
		m.paintSARAM(view, saramData, bits)
	}
}

func (m *Memory) paintSARAM(view *View, start int, bits Map) {
	words := m.layout.Chip.SARAMWords
	for offset := 0; offset < words; offset += saramBlock {
		window := Window{Kind: SARAM, Block: uint8(offset / saramBlock), Origin: saramData - start}
		if window.Block == hostBlock && bits&HostOnly != 0 {
			window = Window{Kind: HostRAM}
		}
		view.paint(start+offset, start+min(offset+saramBlock, words), window)
	}
}

// paint lays a window over the addresses from first up to end.
func (v *View) paint(first, end int, window Window) {
	if first >= end {
		return
	}
	holding := func(address int) int {
		return sort.Search(len(v.Windows), func(i int) bool { return int(v.Windows[i].Last) >= address })
	}
	low, high := holding(first), holding(end-1)
	window.First, window.Last = uint16(first), uint16(end-1)
	pieces := make([]Window, 0, 3)
	if before := v.Windows[low]; before.First < window.First {
		before.Last = window.First - 1
		pieces = append(pieces, before)
	}
	pieces = append(pieces, window)
	if after := v.Windows[high]; after.Last > window.Last {
		after.First = window.Last + 1
		pieces = append(pieces, after)
	}
	v.Windows = slices.Replace(v.Windows, low, high+1, pieces...)
}
