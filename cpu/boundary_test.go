package cpu_test

import (
	"slices"
	"testing"

	"github.com/c5xsim/c5xsim/board"
	"github.com/c5xsim/c5xsim/cpu"
	"github.com/c5xsim/c5xsim/cpu/isa"
	"github.com/c5xsim/c5xsim/mem"
)

// sweepOps has one instruction for each way of accessing a data operand.
var sweepOps = []isa.Op{isa.ADD, isa.SACL, isa.XPLLong, isa.DMOV, isa.LTD, isa.MACD, isa.MADD, isa.BLDDFromBlock, isa.TBLW, isa.IN}

// sweep is a loop whose operand crosses a boundary in data space.
type sweep struct {
	op       isa.Op
	repeated bool
	boundary uint16
	step     isa.Step
	start    uint16 // the operand's address while the trace is recorded
}

const (
	sweepOrigin = 0xFE00 // in block B0, which every chip has
	sweepPasses = 5
	sweepRadius = 2*sweepPasses + 3
)

// load returns the address that ends the loop.
func (s sweep) load(m *board.Machine, bits mem.Map) (end uint16) {
	c := m.CPU
	c.DiscardTraces()
	code := []uint16{isa.NOP.Form().Bits, s.op.Form().Bits | s.step.Bits(), 0xFF00}[:1+s.op.Form().Words()]
	if s.repeated {
		code[0] = isa.RPTShort.Form().Bits | 1
	}
	end = sweepOrigin + uint16(len(code)) + 1
	c.Set(cpu.PC, sweepOrigin)
	c.Set(cpu.CNF, 1)
	for i, word := range append(code, isa.NOP.Form().Bits) {
		c.Poke(mem.Program, sweepOrigin+uint16(i), word)
		c.MarkHot(sweepOrigin + uint16(i))
	}
	for address := s.boundary - sweepRadius; address != s.boundary+sweepRadius; address++ {
		if m.Memory().View(mem.Data, bits, 0).At(address).HasCells() {
			c.PokeThrough(bits, mem.Data, address, 3*address)
		}
	}
	for register, value := range map[cpu.Register]uint16{
		cpu.OVLY: uint16(bits & mem.OVLY / mem.OVLY), cpu.ARP: 1, cpu.AR1: s.start, cpu.ACC: 0xFF00, cpu.BMAR: 0x400,
		cpu.BRCR: sweepPasses - 1, cpu.PASR: sweepOrigin, cpu.PAER: end - 1, cpu.BRAF: 1,
	} {
		c.Set(register, uint32(value))
	}
	return end
}

func listSweeps(view *mem.View) (sweeps []sweep) {
	for _, window := range view.Windows {
		for _, op := range sweepOps {
			for start := window.First - 2; start != window.First+2; start++ {
				for _, step := range []isa.Step{isa.StepUp, isa.StepDown} {
					sweeps = append(sweeps, sweep{op, false, window.First, step, start}, sweep{op, true, window.First, step, start})
				}
			}
		}
	}
	return sweeps
}

// A trace is recorded at each address around each boundary, and then used for its neighbours.
func TestTracesEqualSingleStepsAcrossEveryDataBoundary(t *testing.T) {
	boards, err := listBoards()
	requireNoError(t, err)
	for _, description := range slices.CompactFunc(slices.Clone(boards), func(a, b *board.Description) bool { return a.Name == b.Name }) {
		traced, stepped := newMachine(t, description), newMachine(t, description)
		stepped.CPU.Observe(func(*cpu.Step) {})
		for _, bits := range []mem.Map{mem.CNF, mem.CNF | mem.OVLY} {
			for _, s := range listSweeps(traced.Memory().View(mem.Data, bits, 0)) {
				for _, m := range []*board.Machine{traced, stepped} {
					m.Run(t.Context(), board.Goal{Cycle: m.CPU.Cycles + 1000, Until: []uint16{s.load(m, bits)}})
				}
				equal := traced.CPU.Save() == stepped.CPU.Save()
				for address := s.boundary - sweepRadius; address != s.boundary+sweepRadius; address++ {
					equal = equal && traced.Peek(mem.Data, address) == stepped.Peek(mem.Data, address)
				}
				if !equal {
					t.Fatalf("%s, map %04b: the trace of %s differs from single steps in %+v", description.Name, bits, s.op.Form().Mnemonic, s)
				}
			}
		}
	}
}
