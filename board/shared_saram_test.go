package board_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/c5xsim/c5xsim/board"
	"github.com/c5xsim/c5xsim/cpu"
	"github.com/c5xsim/c5xsim/mem"
)

// measureAutobufferedLoop runs a source on an LC56 whose buffered port sends a word from the first
// SARAM block every 64 cycles, and returns the cycles that it takes with and without that port.
func measureAutobufferedLoop(t *testing.T, source string) (busy, idle uint64) {
	measure := func(spce uint32) uint64 {
		m := load(t, "lc56", source+"\ndone B done")
		for _, setting := range []struct {
			name  string
			value uint32
		}{{"OVLY", 1}, {"RAM", 1}, {"ARP", 1}, {"BKX", 16}, {"SPCE", spce}, {"BSPC", 0x78}} {
			set(m, setting.name, setting.value)
		}
		done, _ := m.Symbols().Lookup("done")
		if stop := m.Run(t.Context(), board.Goal{Cycle: 1e6, Until: []uint16{done.Address}}); stop.Reason != board.Until {
			t.Fatalf("stop reason %v (%v)", stop.Reason, stop.Err)
		}
		return m.CPU.Cycles
	}
	return measure(0x0403), measure(0x0003)
}

func TestAutobufferingStallsCPUAccessesToItsBlock(t *testing.T) {
	// The unit reads at cycles 8, 74, 138 and so on. Each loop has 640 instructions.
	const blockRepeat = "start LAR AR1,#%#x\n SPLK #159,BRCR\n RPTB done-1\n LACC *\n LACC *\n LACC *\n LACC *"
	for name, c := range map[string]struct {
		source     string
		stallCount uint64
	}{
		"repeat in the block":        {"start LAR AR1,#900h\n RPT #639\n LACC *+", 11},
		"repeat in the next block":   {"start LAR AR1,#1000h\n RPT #639\n LACC *+", 0},
		"loop in the block":          {fmt.Sprintf(blockRepeat, 0xfff), 11},
		"loop in DARAM":              {fmt.Sprintf(blockRepeat, 0x300), 0},
		"two accesses in two cycles": {"start LAR AR1,#900h\n RPT #639\n XPL *+", 21},
		"one access in two cycles":   {"start LAR AR1,#900h\n RPT #639\n BLDD *+,#0A000h", 11},
		"no operand":                 {"start RPT #639\n NOP", 0},
	} {
		if busy, idle := measureAutobufferedLoop(t, c.source); busy != idle+c.stallCount {
			t.Errorf("%s: %d cycles with autobuffering and %d without, expected %d stalls", name, busy, idle, c.stallCount)
		}
	}
}

func TestAutobufferingStallsFetchesFromItsBlock(t *testing.T) {
	// The block is at program 8000h-87FFh. The source writes 640 NOPs and a RET, and calls them.
	for address, stalls := range map[int]bool{0x8100: true, 0x8900: false} {
		source := fmt.Sprintf("start LACC #%#x\n SPLK #8B00h,60h\n RPT #639\n TBLW 60h\n ADD #640\n SPLK #0EF00h,60h\n TBLW 60h\n LACC #%#[1]x", address)
		withoutCall, withoutCallIdle := measureAutobufferedLoop(t, source)
		busy, idle := measureAutobufferedLoop(t, source+"\n CALA")
		if stallCount := busy - idle - (withoutCall - withoutCallIdle); stalls && (stallCount < 10 || stallCount > 11) || !stalls && stallCount != 0 {
			t.Errorf("640 NOPs at %#x: %d stalls", address, stallCount)
		}
	}
}

const enterHostOnlyMode = "start OPL #30h,PMST\n LDP #10\n SPLK #0,0\n LDP #20h\n"

func TestHostOnlyModeClosesTheHostBlockToTheCPU(t *testing.T) {
	m := load(t, "lc57", enterHostOnlyMode+" LACL 0\n SPLK #1,1\n LDP #1Fh\n SPLK #2,7Fh\ndone B done")
	host, _ := m.Host()
	host.Write(board.HostData, 0x1234)
	runTo(t, m, board.Halt)
	if actual := words(m, mem.Data, 0xfff, 3); get(m, "ACC") != 0 || actual[0] != 2 || actual[1] != 0x1234 || actual[2] != 0 {
		t.Errorf("ACC = %#x and data 0FFFh-1001h = %x, expected 0 and [2 1234 0]", get(m, "ACC"), actual)
	}
	if warnings := m.Warnings(); len(warnings) != 2 || !strings.Contains(warnings[0].Message, "SMOD = 0") {
		t.Errorf("warnings: %v", warnings)
	}
}

func TestFetchFromClosedMemoryIsAFault(t *testing.T) {
	m := load(t, "lc57", enterHostOnlyMode+" B 8800h")
	if stop := runTo(t, m, board.Faulted); !errors.Is(stop.Err, cpu.ErrHostOnly) {
		t.Errorf("host-only RAM: %v", stop.Err)
	}
	m = newMachine(t, "c57s")
	set(m, "MPMC", 0)
	set(m, "PC", 0x7fff)
	if stop := runTo(t, m, board.Faulted); !errors.Is(stop.Err, cpu.ErrReservedProgram) {
		t.Errorf("reserved program memory: %v", stop.Err)
	}
}
