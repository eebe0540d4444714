package board_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/c5xsim/c5xsim/board"
	"github.com/c5xsim/c5xsim/cpu"
	"github.com/c5xsim/c5xsim/loader"
	"github.com/c5xsim/c5xsim/mem"
)

func TestEveryRegisterAddressCanBeReadAndWritten(t *testing.T) {
	for _, name := range board.Builtin() {
		m := load(t, name, "start\n .asg 0,at\n .loop 60h\n LAMM at\n SAMM at\n .eval at+1,at\n .endloop\ndone B done")
		runTo(t, m, board.Halt)
		if m.Symbols().NameAt(mem.Program, m.CPU.PC, nil) != "done" {
			t.Errorf("%s halted at 0x%04x", name, m.CPU.PC)
		}
	}
}

func TestACallIntoEmptyROMNamesTheCaller(t *testing.T) {
	for _, name := range []string{"c50", "dsk50"} {
		m := load(t, name, "start NOP\n CALL 123h")
		set(m, "MPMC", 0)
		err := runTo(t, m, board.Faulted).Err
		if !errors.Is(err, cpu.ErrEmptyROM) || !strings.HasSuffix(err.Error(), "at 0x0123, called from 0x0a01 <start+1>") {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestAnInterruptWaitsForADelayedReturn(t *testing.T) {
	m := load(t, "c50", vector(1, "handler")+`
start   CALL  enable
back    NOP
done    B     done
enable  RETD
        CLRC  INTM
        NOP
handler POPD  60h
        PSHD  60h
        RETE`)
	set(m, "STACK0", 0x1234)
	set(m, "IMR", 1)
	set(m, "IFR", 1)
	runTo(t, m, board.Halt)
	if from := m.Peek(mem.Data, 0x60); from != 0xa02 || get(m, "STACK0") != 0x1234 || m.CPU.PC != 0xa03 {
		t.Errorf("interrupted at 0x%04x; STACK0 = 0x%04x, PC = 0x%04x", from, get(m, "STACK0"), m.CPU.PC)
	}
}

func TestXCSeesTheFlagsOfTwoInstructionsBefore(t *testing.T) {
	m := load(t, "c50", "start LACL #3\n SUB #20\n LACL #0\n XC 1,LT\n ADD #1\ndone B done")
	if runTo(t, m, board.Halt); get(m, "ACC") != 1 {
		t.Errorf("ACC = %d", get(m, "ACC"))
	}
}

func TestAProgramSurvivesSwitchingSARAMIn(t *testing.T) {
	m := load(t, "c50", " .data\n .word 77\n .text\nstart OPL #30h,PMST\n NOP\n NOP\n LDP #20h\n LACL 0\ndone B done")
	if runTo(t, m, board.Halt); get(m, "ACC") != 77 {
		t.Errorf("ACC = %d", get(m, "ACC"))
	}
}

func TestLoadingWhereTheKitHasNoMemory(t *testing.T) {
	m := newMachine(t, "dsk50")
	must(t, m.Load(&loader.Image{Segments: []*loader.Segment{
		loader.NewSegment("big", mem.Program, 0x2bff, []uint16{1, 2, 3}),
		loader.NewSegment("taps", mem.Program, 0xfe00, []uint16{4}),
	}}))
	if w := m.Warnings(); len(w) != 1 || w[0].Message != "dsk50 has no memory at prog 0x2c00: 2 of the 3 words of big were not loaded" {
		t.Errorf("warnings are %v", w)
	}
	if m.Peek(mem.Program, 0x2bff) != 1 || m.Peek(mem.Data, 0x100) != 4 {
		t.Error("what fits was not loaded")
	}
}

func TestAccessesWhereThereIsNothing(t *testing.T) {
	const source = "start LAR AR1,#9000h\n MAR *,AR1\n RPT #2\n SACL *+\ndone B done"
	const message = "write to data 0x9000, where the board has nothing, by SACL *+ at 0x0a04 <start+4>"
	m := load(t, "dsk50", source)
	runTo(t, m, board.Halt)
	if w := m.Warnings(); len(w) != 1 || w[0].Message != message || w[0].Count != 3 || w[0].PC != 0xa04 {
		t.Errorf("warnings are %v", w)
	}
	if err := runTo(t, load(t, "chip = 'c51'\nunmapped = 'fault'"+ram, source), board.Faulted).Err; err.Error() != message {
		t.Errorf("the fault is %v", err)
	}
}

func TestStops(t *testing.T) {
	m := load(t, "c50", "start NOP\n NOP\nloop NOP\n B loop")
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	m.SetBreakpoint(0xa02, true)
	for i, step := range []struct {
		ctx  context.Context
		goal board.Goal
		want string
		pc   uint16
	}{
		{t.Context(), board.Goal{}, "cycles", 0xa00},
		{t.Context(), board.Goal{Until: []uint16{0xa00}}, "until", 0xa00},
		{cancelled, board.Goal{Cycle: board.Never}, "interrupted", 0xa00},
		{t.Context(), board.Goal{Cycle: 1, Until: []uint16{0xa01}}, "until", 0xa01},
		{t.Context(), board.Goal{Cycle: board.Never, Until: []uint16{0xa02}}, "until", 0xa02},
		{t.Context(), board.Goal{Cycle: board.Never}, "breakpoint", 0xa02},
	} {
		if got := m.Run(step.ctx, step.goal).Reason; got.String() != step.want || m.CPU.PC != step.pc {
			t.Errorf("run %d stopped for %v at 0x%04x", i, got, m.CPU.PC)
		}
	}
	if stop := m.Step(); stop.Reason != board.Cycles || m.CPU.PC != 0xa03 {
		t.Errorf("the step stopped for %v at 0x%04x", stop.Reason, m.CPU.PC)
	}
}

func TestScheduledInterrupts(t *testing.T) {
	m := load(t, "c50", vector(1, "count")+"start SPLK #1,IMR\n CLRC INTM\n"+sleepLoop+"\ncount RETE")
	var taken []uint64
	must(t, m.Connect(board.Wiring{
		Interrupts: []board.Schedule{{cpu.INT1, 1e12, 0}, {cpu.INT1, 100, 0}, {cpu.INT2, 0, 1e9}},
		Listener: func(e board.Event) {
			if e.Kind == board.InterruptTaken && e.Interrupt == cpu.INT1 {
				taken = append(taken, e.Cycle)
			}
		},
	}))
	m.Raise(cpu.INT1, 5000)
	if stop := m.Run(t.Context(), board.Goal{Cycle: board.Never}); stop.Reason != board.Halt || !slices.Equal(taken, []uint64{104, 5004, 1e12 + 4}) {
		t.Errorf("stopped for %v, having entered at %v", stop.Reason, taken)
	}
}

func TestIdle2StopsTheTimerUntilAPinFalls(t *testing.T) {
	m := load(t, "c50", "start SPLK #9,IMR\n IDLE2\n LAMM TIM\ndone B done")
	must(t, m.Connect(board.Wiring{Interrupts: []board.Schedule{{cpu.INT1, 1e6, 0}}}))
	if runTo(t, m, board.Halt); m.CPU.Cycles/100 != 1e4 || get(m, "ACC") < 0xfff0 || get(m, "IFR") != 1 {
		t.Errorf("in cycle %d, TIM was 0x%x and IFR is 0x%x", m.CPU.Cycles, get(m, "ACC"), get(m, "IFR"))
	}
	m = load(t, "c50", "start SPLK #8,IMR\n IDLE2")
	if runTo(t, m, board.Halt); m.CPU.Cycles > 10 {
		t.Errorf("slept until cycle %d", m.CPU.Cycles)
	}
}

func TestPortsReadAndWriteStreams(t *testing.T) {
	m := load(t, "dsk50", "start IN 60h,4\n LACL 60h\n ADD #1\n SAMM PA5\n B start")
	out := new(portLog)
	must(t, m.Connect(board.Wiring{
		PortsIn:  map[uint16]board.PortSource{4: &portLog{values: []uint16{10, 20, 30}}},
		PortsOut: map[uint16]board.PortSink{0x55: out},
	}))
	m.Poke(mem.IO, 0x55, 99)
	runTo(t, m, board.Input)
	if !slices.Equal(out.values, []uint16{11, 21, 31}) || out.cycles[2]-out.cycles[1] != out.cycles[1]-out.cycles[0] || len(m.Warnings()) > 0 {
		t.Errorf("wrote %v at %v, with warnings %v", out.values, out.cycles, m.Warnings())
	}
}

type failingSink struct{}

var errFull = errors.New("disk full")

func (failingSink) Put(uint16, uint64) error { return errFull }

func TestAFailedWriteIsAFault(t *testing.T) {
	m := load(t, "c50", "start OUT 60h,4\n B start")
	must(t, m.Connect(board.Wiring{PortsOut: map[uint16]board.PortSink{4: failingSink{}}}))
	if err := runTo(t, m, board.Faulted).Err; !errors.Is(err, errFull) {
		t.Errorf("the fault is %v", err)
	}
}

func TestPins(t *testing.T) {
	m := load(t, "dsk50", `
start   SPLK  #99,PRD
        SPLK  #20h,TCR
high    BCND  low,BIO
        B     high
low     CLRC  XF
        RPT   #99
        NOP
done    B     done`)
	changes := map[board.Pin][]uint64{}
	must(t, m.Connect(board.Wiring{BIO: &toggles{cycles: []uint64{150, 160}}, TOUT: true, Listener: func(e board.Event) {
		if e.Kind == board.PinChanged {
			changes[e.Pin] = append(changes[e.Pin], e.Cycle)
		}
	}}))
	runTo(t, m, board.Halt)
	xf, tout := changes[board.XF], changes[board.TOUT]
	if !slices.Equal(changes[board.BIO], []uint64{150, 160}) || len(xf) != 1 || xf[0] < 150 || xf[0] > 162 || len(tout) != 4 || tout[2]-tout[0] != 100 {
		t.Errorf("the pins changed at %v", changes)
	}
	if get(m, "IFR")&2 == 0 {
		t.Error("the kit's BIO did not raise INT2")
	}
}

func TestPeripheralsAreDecoded(t *testing.T) {
	m := newMachine(t, "lc57")
	set(m, "TCR", 0x0153)
	var names []string
	for _, unit := range m.Peripherals() {
		names = append(names, unit.Name+" "+unit.Registers[0].Name)
	}
	if want := []string{"timer TIM", "serial port DRR", "buffered serial port BDRR", "host port HPIC"}; !slices.Equal(names, want) {
		t.Errorf("the units are %q", names)
	}
	want := []board.Field{{"Soft", 0}, {"Free", 0}, {"PSC", 5}, {"TRB", 0}, {"TSS", 1}, {"TDDR", 3}}
	if got := m.Peripherals()[0].Registers[2].Fields; !slices.Equal(got, want) {
		t.Errorf("TCR is %v", got)
	}
}

// TestRandomPeripheralWrites stores anything to any peripheral register at any time.
func TestRandomPeripheralWrites(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 8))
	for _, name := range append(board.Builtin(), "chip = 'lc57'\n[serial]\nport = 'second'\ndevice = 'tlc32040'"+ram) {
		m := load(t, name, "start IDLE\n LAMM DRR\n LAMM 30h\n B start")
		must(t, m.Connect(board.Wiring{In: &samples{values: ramp(100)}, Out: new(samples)}))
		for range 2000 {
			m.Poke(mem.Data, uint16(0x20+random.IntN(0x18)), uint16(random.Uint32()>>random.IntN(32)))
			set(m, "IMR", random.Uint32())
			set(m, "IFR", 0)
			limit := m.CPU.Cycles + random.Uint64N(300)
			if stop := m.Run(t.Context(), board.Goal{Cycle: limit}); stop.Reason == board.Cycles && m.CPU.Cycles < limit {
				t.Fatalf("%s stopped early", name)
			}
		}
		if _, _, err := board.ReadSnapshot(strings.NewReader(string(saved(t, m)))); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}
