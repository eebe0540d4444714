package board_test

import (
	"math"
	"slices"
	"testing"

	"github.com/c5xsim/c5xsim/board"
	"github.com/c5xsim/c5xsim/mem"
)

const kitRate = 10e6 / (2 * 24 * 18)

func filter(t *testing.T, m *board.Machine, in *samples) *samples {
	t.Helper()
	out := new(samples)
	must(t, m.Connect(board.Wiring{In: in, Out: out}))
	runTo(t, m, board.Input)
	return out
}

func TestEachSampleOutAnswersTheSameSampleIn(t *testing.T) {
	polling := " SETC INTM\nloop BIT SPC,5\n BCND loop,NTC\n" + echo + "\n B loop"
	for name, source := range map[string]string{
		"sleeping":      kitProgram(synchronous, sleepLoop, echo),
		"spinning":      kitProgram(synchronous, "loop B loop", echo),
		"busy":          kitProgram(synchronous, busyLoop, echo),
		"polling":       kitProgram(synchronous, polling, ""),
		"slow to start": kitProgram(synchronous, " SETC INTM\n RPT #60000\n NOP\n CLRC INTM\n"+sleepLoop, echo),
		"asynchronous":  kitProgram(0, sleepLoop, echo),
	} {
		t.Run(name, func(t *testing.T) {
			m, want := load(t, "dsk50", source), append([]int16{0, 0}, ramp(200)...)
			in := &samples{values: want, rate: 8000}
			out := filter(t, m, in)
			if !slices.Equal(out.values, want) {
				t.Errorf("got %v", out.values)
			}
			if math.Abs(out.rate-kitRate) > 1e-6 || math.Abs(in.asked[0]-kitRate) > 1e-6 {
				t.Errorf("rates are %v in and %v out, want %v", in.asked[0], out.rate, kitRate)
			}
			if limit := uint64(60000 + 230*1728); m.CPU.Cycles > limit || len(m.Warnings()) > 0 {
				t.Errorf("took %d cycles, with warnings %v", m.CPU.Cycles, m.Warnings())
			}
		})
	}
}

func TestGainSaturatesAndLowBitsAreCut(t *testing.T) {
	const timesFour = 0x80
	m := load(t, "dsk50", kitProgram(synchronous|timesFour, sleepLoop, echo))
	out := filter(t, m, &samples{values: []int16{101, -101, 9000, -9000}})
	if want := []int16{404, -404, 32764, -32768}; !slices.Equal(out.values, want) {
		t.Errorf("got %v, want %v", out.values, want)
	}
}

func TestLoopbackGoesThroughTheGain(t *testing.T) {
	const loopback, timesTwo = 0x08, 0x40
	m := load(t, "dsk50", kitProgram(synchronous|loopback|timesTwo, sleepLoop, " LAMM DRR\n SACL 60h\n SPLK #0B000h,DXR"))
	m.Run(t.Context(), board.Goal{Cycle: 100000})
	if got := m.Peek(mem.Data, 0x60); got != 0x8000 { // as TI documents for the self-test of its kit
		t.Errorf("read back 0x%04x", got)
	}
}

func TestASlowHandlerOverrunsAndTheCodecRepeats(t *testing.T) {
	m := load(t, "dsk50", kitProgram(synchronous, sleepLoop, echo+"\n RPT #6000\n NOP"))
	out := filter(t, m, &samples{values: ramp(100)})
	if distinct := len(slices.Compact(slices.Clone(out.values))); len(out.values) < 95 || distinct > 40 {
		t.Errorf("%d samples, of which %d differ", len(out.values), distinct)
	}
	if w := m.Warnings(); len(w) != 1 || w[0].Kind != board.Overrun || w[0].Count < 50 {
		t.Errorf("warnings are %v", w)
	}
}

func TestAProgramThatWorksOnXINTEnds(t *testing.T) {
	loop := " SETC INTM\n SPLK #20h,IMR\nloop\n" + echo + "\n CALL sent\n B loop"
	out := filter(t, load(t, "dsk50", kitProgram(synchronous, loop, "")), &samples{values: ramp(50)})
	if got := slices.Compact(out.values); !slices.Equal(got, ramp(50)) {
		t.Errorf("got %v", out.values)
	}
}

func TestACodecWithItsOwnCrystal(t *testing.T) {
	const text = "chip = 'c50'\n[start]\nPMST = 0x830\n[serial]\ndevice = 'tlc32040'\nmclk_mhz = 10.368"
	m := load(t, text, kitProgram(synchronous, sleepLoop, echo))
	out := filter(t, m, &samples{values: ramp(1200)})
	if seconds := float64(m.CPU.Cycles) / 20e6; out.rate != 12000 || math.Abs(seconds-0.1) > 0.002 || !slices.Equal(out.values, ramp(1200)) {
		t.Errorf("%d samples at %v Hz in %v s", len(out.values), out.rate, seconds)
	}
}

func TestBRResetsTheCodec(t *testing.T) {
	m := load(t, "dsk50", kitProgram(synchronous, " SPLK #80h,GREG\n NOP\n NOP\n LACC *\n"+sleepLoop, echo))
	if out := filter(t, m, &samples{values: ramp(5)}); math.Round(out.rate) != 15432 {
		t.Errorf("the rate is %v", out.rate)
	}
}

func TestACodecWithNoClockHalts(t *testing.T) {
	runTo(t, load(t, "dsk50", kitProgram(synchronous, " SPLK #10h,TCR\n"+sleepLoop, echo)), board.Halt)
}

func TestAHandlerThatLeavesDRRUnreadIsInterruptedAgain(t *testing.T) {
	m := load(t, "dsk50", kitProgram(synchronous, sleepLoop, " LACL 60h\n ADD #1\n SACL 60h"))
	m.Run(t.Context(), board.Goal{Cycle: 100 * 1728})
	if entries := m.Peek(mem.Data, 0x60); entries < 85 {
		t.Errorf("%d interrupts in 100 sample periods", entries)
	}
}
