package regress_test

import (
	"slices"
	"testing"
	"testing/fstest"

	"github.com/c5xsim/c5xsim/regress"
)

// startSleeping returns a machine in IDLE with INT1 and TINT enabled, at cycle 1.
func startSleeping(t *testing.T) *regress.Machine {
	t.Helper()
	m := loadTimedProgram(t).Start(t)
	m.Set("TCR = 0x10", "IMR = 9", "INTM = 0", "PC = sleep") // TCR: the timer is stopped
	m.RunFor(1)
	return m
}

// From a request to the handler is 4 cycles for the entry and 4 for the vector's branch. A pin
// needs 4 more to be synchronized (SPRU056D section 4.8).
const (
	internalLatency = 8
	pinLatency      = 12
)

func TestInterruptCountsFromTheCurrentCycle(t *testing.T) {
	for _, c := range []struct {
		schedule, handler string
		expectedCycles    int64
	}{
		{"int1@100", "onInt1", 100 + pinLatency},
		{"INT1@0", "onInt1", pinLatency},
		{"int1/70", "onInt1", 70 + pinLatency},
		{"tint@100", "onTimer", 100 + internalLatency},
		{"tint@0", "onTimer", internalLatency},
		{"tint@0/50", "onTimer", internalLatency},
	} {
		t.Run(c.schedule, func(t *testing.T) {
			m := startSleeping(t)
			m.Interrupt(c.schedule)
			m.RunTo(c.handler)
			if actual := m.Value("cycles"); actual != c.expectedCycles {
				t.Errorf("reached %s after %d cycles, expected %d", c.handler, actual, c.expectedCycles)
			}
		})
	}
}

// subtractFirst returns each cycle as an offset from the first.
func subtractFirst(cycles []uint64) (offsets []uint64) {
	for _, cycle := range cycles {
		offsets = append(offsets, cycle-cycles[0])
	}
	return offsets
}

func TestInterruptSchedules(t *testing.T) {
	for _, c := range []struct {
		schedule        string
		port            uint16
		expectedOffsets []uint64
	}{
		{"int1@100", 1, []uint64{0}},
		{"int1@100,250,900", 1, []uint64{0, 150, 800}},
		{"int1/300", 1, []uint64{0, 300, 600}},
		{"int1@50/300", 1, []uint64{0, 300, 600, 900}},
		{"tint@0/400", 2, []uint64{0, 400, 800}},
	} {
		t.Run(c.schedule, func(t *testing.T) {
			m := startSleeping(t)
			m.Interrupt(c.schedule)
			output := m.CapturePort(c.port)
			m.RunFor(1000)
			if actual := subtractFirst(output.Cycles); !slices.Equal(actual, c.expectedOffsets) {
				t.Errorf("the handler ran at offsets %v, expected %v", actual, c.expectedOffsets)
			}
		})
	}
}

func TestInterruptKeepsEarlierSchedulesWithoutRepeatingThem(t *testing.T) {
	m := startSleeping(t)
	output := m.CapturePort(1)
	m.Interrupt("int1@100,500")
	m.RunFor(200)
	m.Interrupt("int1@100")
	m.Run()
	if actual, expected := subtractFirst(output.Cycles), []uint64{0, 200, 400}; !slices.Equal(actual, expected) {
		t.Errorf("the handler ran at offsets %v, expected %v", actual, expected)
	}
}

func TestInterruptAtCycleZeroIsRaisedOnce(t *testing.T) {
	m := loadTimedProgram(t).Start(t)
	m.Set("TCR = 0x10", "IMR = 9", "INTM = 0", "PC = sleep")
	output := m.CapturePort(2)
	m.Interrupt("tint@0")
	m.Run()
	if len(output.Cycles) != 1 {
		t.Errorf("the handler ran at cycles %v, expected once", output.Cycles)
	}
}

func TestMaskedInterruptOnlySetsItsFlag(t *testing.T) {
	m := loadTimedProgram(t).Start(t)
	m.Set("IMR = 0", "INTM = 0")
	m.Interrupt("int2@10")
	m.RunFor(8)
	m.Expect("IFR == 0")
	m.RunFor(54)
	m.Expect("IFR == 2", "ACC == 10", "PC == loop")
}

func TestResetRemovesInterrupts(t *testing.T) {
	m := loadTimedProgram(t).Start(t)
	m.Interrupt("int1/10")
	m.Interrupt("int2@0")
	m.Reset()
	m.Interrupt("int3@10")
	m.RunFor(100)
	m.Expect("IFR == 4")
}

func TestInterruptKeepsUnreadPortInput(t *testing.T) {
	m := loadTimedProgram(t).Start(t)
	m.Set("PC = copy")
	m.FeedPort(3, 1, 2, 3)
	output := m.CapturePort(4)
	m.RunTo("copy + 2")
	m.Interrupt("int1@5")
	m.RunTo("copy + 2")
	m.Capture()
	m.Interrupt("int1@5")
	m.Run()
	if expected := []int16{1, 2, 3}; !slices.Equal(output.Words, expected) {
		t.Errorf("port 4 received %v, expected %v", output.Words, expected)
	}
}

func TestInterruptAndFeedPortDoNotDisturbSampleStreams(t *testing.T) {
	const echoSource = `        .mmregs
        SPLK    #08h,SPC
        SPLK    #0C8h,SPC
poll    BIT     SPC,5
        BCND    poll,NTC
        LAMM    DRR
        SAMM    DXR
        B       poll
`
	for name, serialTable := range map[string]string{"serial link": "", "codec": "[serial]\ndevice = \"tlc32040\"\nmclk_mhz = 5.184\n"} {
		t.Run(name, func(t *testing.T) {
			program, err := regress.Load(regress.Source{Files: []string{"echo.asm"}, Board: "b.toml", FS: fstest.MapFS{
				"echo.asm": {Data: []byte(echoSource)}, "b.toml": {Data: []byte(timedBoard + serialTable)},
			}})
			if err != nil {
				t.Fatal(err)
			}
			input := []int16{400, 0, 0, 800, 0, -1200, 0, 0}
			expected := program.Start(t).Filter(input)
			if len(expected) < len(input) {
				t.Fatalf("the output without interrupts is %v, expected %d samples", expected, len(input))
			}
			m := program.Start(t)
			m.Feed(input...)
			output := m.Capture()
			for range 15 {
				m.RunFor(1000)
				m.Interrupt("int3@10") // masked
				m.FeedPort(1, 5)
			}
			m.Run()
			if !slices.Equal(output.Words, expected) {
				t.Errorf("the output is %v, expected %v", output.Words, expected)
			}
		})
	}
}

func TestReconnectingWithoutAReadKeepsThePortPosition(t *testing.T) {
	program, err := regress.Load(regress.Source{Files: []string{"in.asm"}, FS: fstest.MapFS{
		"in.asm": {Data: []byte("read IN 60h,1\nnext B read\n")},
	}})
	if err != nil {
		t.Fatal(err)
	}
	m := program.Start(t)
	m.FeedPort(1, 10, 20, 30)
	m.RunTo("next")
	m.Interrupt("int3@10")
	m.Capture()
	m.RunTo("next")
	m.Expect("data[0x60] == 20")
	m.Interrupt("int3@10")
	m.FeedPort(1, 40)
	m.RunTo("next")
	m.Expect("data[0x60] == 40")
}
