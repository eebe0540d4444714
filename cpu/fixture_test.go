package cpu

import (
	"fmt"
	"testing"

	"github.com/c5xsim/c5xsim/mem"
)

var c50 = mem.Chip{ROMWords: 0x800, SARAMWords: 0x2400, SARAMProgram: 0x800}

// raisingRegister makes a request when it is written, and now and then when it is read.
const raisingRegister = 0x21

// loggingBoard has plain peripheral registers, and logs all that it is told.
type loggingBoard struct {
	registers [0x80]uint16
	log       []string
	cpu       *CPU
}

func (b *loggingBoard) Peek(address uint16) uint16 { return b.registers[address] }

func (b *loggingBoard) Read(address uint16, cycle uint64) uint16 {
	b.log = append(b.log, fmt.Sprintf("%d: read %#x", cycle, address))
	if address == raisingRegister && cycle%16 == 0 {
		b.cpu.Request(RINT)
	}
	return b.registers[address]
}

func (b *loggingBoard) Write(address, value uint16, cycle uint64) {
	b.log = append(b.log, fmt.Sprintf("%d: write %#x to %#x", cycle, value, address))
	b.registers[address] = value
	if address == raisingRegister {
		b.cpu.Request(TINT)
	}
}

func (b *loggingBoard) SetXF(high bool, cycle uint64) {
	b.log = append(b.log, fmt.Sprintf("%d: XF %t", cycle, high))
}

func (b *loggingBoard) DispatchEvents(uint64) {}

func (b *loggingBoard) GlobalAccess(address uint16, cycle uint64) {
	b.log = append(b.log, fmt.Sprintf("%d: global %#x", cycle, address))
}

func (b *loggingBoard) Stray(access Access, why Stray) {
	b.log = append(b.log, fmt.Sprintf("stray %d at %#x", why, access.Address))
}

func (b *loggingBoard) Acknowledge(flags uint16, taken bool, cycle uint64) {
	b.log = append(b.log, fmt.Sprintf("%d: acknowledge %#x %t", cycle, flags, taken))
}

func newC50(t testing.TB) (*CPU, *loggingBoard) {
	t.Helper()
	board, layout := new(loggingBoard), mem.Bare(c50)
	layout.Regions = append(layout.Regions, mem.Region{Space: mem.IO, Words: len(board.registers), Device: board})
	memory, err := mem.New(layout)
	if err != nil {
		t.Fatal(err)
	}
	board.cpu = New(memory, board)
	return board.cpu, board
}

// findings is an Auditor that keeps each kind of finding once for each place.
type findings map[placedKind]bool

type placedKind struct {
	kind FindingKind
	pc   uint16
}

func (f findings) Inspect(*Step) {}

func (f findings) InspectPeripheral(Access) {}

func (f findings) Report(finding Finding) { f[placedKind{finding.Kind, finding.PC}] = true }
