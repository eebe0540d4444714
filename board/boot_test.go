package board_test

import (
	"slices"
	"testing"

	"github.com/c5xsim/c5xsim/board"
	"github.com/c5xsim/c5xsim/loader"
	"github.com/c5xsim/c5xsim/mem"
)

const bootBoard = `chip = 'c50'
mpmc = 0
[[memory]]
type = 'rom'
at = ['data:0x8000']
words = 0x8000
global = true
`

// bootTable is LACL #42 and a branch to itself, for address 900h.
var bootTable = []uint16{0x900, 2, 0xb92a, 0x7980, 0x901}

func asBytes(words []uint16) (halves []uint16) {
	for _, word := range words {
		halves = append(halves, word>>8, word&0xff)
	}
	return halves
}

func booting(t *testing.T, boardText string, selection uint16, eprom []uint16) *board.Machine {
	m := newMachine(t, boardText)
	must(t, m.Load(&loader.Image{Segments: []*loader.Segment{
		loader.NewSegment("selection", mem.Data, 0xffff, []uint16{selection}),
		loader.NewSegment("table", mem.Data, 0x8400, append(eprom, 0)),
	}}))
	return m
}

func expectBooted(t *testing.T, m *board.Machine) {
	t.Helper()
	if stop := m.Run(t.Context(), board.Goal{Cycle: 1e6, Until: []uint16{0x901}}); stop.Reason != board.Until || m.CPU.ACC != 42 {
		t.Errorf("stopped for %v (%v) at 0x%04x with ACC = %d", stop.Reason, stop.Err, m.CPU.PC, m.CPU.ACC)
	}
}

// bootParallel runs a 16-bit parallel boot in which BIO falls at the first cycle and toggles at
// each later one.
func bootParallel(t *testing.T, bioCycles []uint64) (*board.Machine, *portLog) {
	m, port := booting(t, bootBoard, 0x0c, nil), &portLog{values: bootTable}
	must(t, m.Connect(board.Wiring{BIO: &toggles{cycles: bioCycles}, PortsIn: map[uint16]board.PortSource{0x50: port}}))
	return m, port
}

func TestParallelBootWaitsForBIOToRise(t *testing.T) {
	m, port := bootParallel(t, []uint64{0})
	m.Run(t.Context(), board.Goal{Cycle: 10_000})
	if len(port.values) != len(bootTable) || !m.Level(board.XF) {
		t.Errorf("with BIO low from reset, %d words were read and XF is high: %t", len(bootTable)-len(port.values), m.Level(board.XF))
	}
}

func TestParallelBootEndsWithBIOLow(t *testing.T) {
	var bioCycles []uint64
	for edge := range uint64(2*len(bootTable) + 1) {
		bioCycles = append(bioCycles, 1000*edge)
	}
	m, _ := bootParallel(t, bioCycles)
	if expectBooted(t, m); !m.Level(board.XF) || m.Level(board.BIO) {
		t.Errorf("XF is high: %t, BIO is high: %t; expected XF high and BIO low", m.Level(board.XF), m.Level(board.BIO))
	}
}

// The expected values are those that a C51's mask ROM leaves.
func TestBootLoaderFinalState(t *testing.T) {
	m := booting(t, bootBoard, 0x1286, bootTable)
	for address := range uint16(0x20) {
		m.Poke(mem.Data, 0x60+address, 0x5555)
	}
	expectBooted(t, m)
	for name, expected := range map[string]uint32{"OVM": 1, "INTM": 1, "CNF": 1, "SXM": 1, "XF": 1, "ST0": 0x2e00, "ARB": 1, "PMST": 0x10, "GREG": 0, "PDWSR": 0xffff} {
		if actual := get(m, name); actual != expected {
			t.Errorf("%s = %#x, expected %#x", name, actual, expected)
		}
	}
	b2 := words(m, mem.Data, 0x60, 0x20)
	if b2[0] != 0x1286 || b2[6] != 0x900 || !slices.Equal(b2[10:], slices.Repeat([]uint16{0x5555}, 0x16)) {
		t.Errorf("data 60h-7Fh = %04x; expected the selection word at 60h, the entry point at 66h and no change from 6Ah on", b2)
	}
}

func TestBootROMVectorsJumpThroughDataWords(t *testing.T) {
	dataWords := map[uint16]uint16{
		1: 0x60, 2: 0x61, 3: 0x62, 4: 0x68, 5: 0x64, 6: 0x65, 7: 0x66, 8: 0x67, 9: 0x63,
		12: 0x6b, 16: 0x6f, 17: 0x69, 18: 0x6a, 20: 0x70, 31: 0x7b,
	}
	for number, address := range dataWords {
		const intr, handler = 0xbe60, 0x950
		m := newMachine(t, bootBoard)
		set(m, "RAM", 1)
		set(m, "PC", 0x900)
		m.Poke(mem.Program, 0x900, intr|number)
		m.Poke(mem.Data, address, handler)
		for range 3 {
			m.Step()
		}
		if m.CPU.PC != handler {
			t.Errorf("INTR %d went to %#04x, expected the address in data %#x", number, m.CPU.PC, address)
		}
	}
}

func TestBootModes(t *testing.T) {
	for width, table := range map[string][]uint16{"bytes": asBytes(bootTable), "words": bootTable} {
		wide := uint16(0)
		if width == "words" {
			wide = 1
		}
		t.Run("EPROM "+width, func(t *testing.T) { expectBooted(t, booting(t, bootBoard, 0x85+wide, table)) })
		t.Run("serial "+width, func(t *testing.T) {
			m, in := booting(t, bootBoard, 4*wide, nil), new(samples)
			for _, word := range table {
				in.values = append(in.values, int16(word))
			}
			must(t, m.Connect(board.Wiring{In: in}))
			expectBooted(t, m)
		})
		t.Run("parallel "+width, func(t *testing.T) {
			m := booting(t, bootBoard+"[pins]\nbio = 'xf'", 8+4*wide, nil)
			must(t, m.Connect(board.Wiring{PortsIn: map[uint16]board.PortSource{0x50: &portLog{values: table}}}))
			expectBooted(t, m)
		})
	}
	t.Run("warm", func(t *testing.T) {
		m := booting(t, bootBoard, 0x08|3, nil)
		must(t, m.Load(&loader.Image{Segments: []*loader.Segment{loader.NewSegment("code", mem.Program, 0x800, []uint16{0xb92a, 0x7980, 0x901})}}))
		expectBooted(t, m)
	})
}
