package board

import (
	"github.com/c5xsim/c5xsim/board/internal/serial"
	"github.com/c5xsim/c5xsim/mem"
)

// chip is one member of the family (SPRU056D Tables 1-1, 2-1 and 8-1 to 8-12).
type chip struct {
	name       string
	memory     mem.Chip
	secondPort serial.Kind
	hostPort   bool
	bootLoader bool
}

const kiloword = 1024

var (
	c53Memory  = mem.Chip{ROMWords: 16 * kiloword, SARAMWords: 3 * kiloword, SARAMProgram: 0x4000}
	c53sMemory = mem.Chip{ROMWords: 16 * kiloword, SARAMWords: 3 * kiloword, SARAMProgram: 0x4000, PerSpaceWaits: true}
	c56Memory  = mem.Chip{ROMWords: 32 * kiloword, SARAMWords: 6 * kiloword, SARAMProgram: 0x8000, PerSpaceWaits: true}
	// TI's errata (SPRZ113A, 8-6) reserve the rest of the LC57's ROM area on the C57S.
	c57sMemory = mem.Chip{ROMWords: 2 * kiloword, ReservedProgramWords: 30 * kiloword, SARAMWords: 6 * kiloword, SARAMProgram: 0x8000, PerSpaceWaits: true}
)

var chips = [...]chip{
	{name: "c50", memory: mem.Chip{ROMWords: 2 * kiloword, SARAMWords: 9 * kiloword, SARAMProgram: 0x0800}, secondPort: serial.TDM, bootLoader: true},
	{name: "c51", memory: mem.Chip{ROMWords: 8 * kiloword, SARAMWords: kiloword, SARAMProgram: 0x2000}, secondPort: serial.TDM},
	{name: "c52", memory: mem.Chip{ROMWords: 4 * kiloword}},
	{name: "c53", memory: c53Memory, secondPort: serial.TDM},
	{name: "c53s", memory: c53sMemory, secondPort: serial.Standard},
	{name: "lc56", memory: c56Memory, secondPort: serial.Buffered},
	{name: "c57s", memory: c57sMemory, secondPort: serial.Buffered, hostPort: true, bootLoader: true},
	{name: "lc57", memory: c56Memory, secondPort: serial.Buffered, hostPort: true},
}

func chipNames() []string {
	names := make([]string, len(chips))
	for i := range chips {
		names[i] = chips[i].name
	}
	return names
}
