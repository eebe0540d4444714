package board_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/c5xsim/c5xsim/board"
	"github.com/c5xsim/c5xsim/mem"
)

// ram is the part of a board file that gives a chip program memory.
const ram = "\n[[memory]]\nat = ['prog:0']\nwords = 0x10000\n"

func serialEcho(spc int, handler string) string {
	return vector(5, "receive") + fmt.Sprintf(`
start   SPLK  #%d,SPC
        SPLK  #%d,SPC
        SPLK  #10h,IMR
        CLRC  INTM
loop    IDLE
        B     loop
receive LAMM  DRR
%s
        SAMM  DXR
        RETE`, spc, spc|0xc0, handler)
}

func TestTheLinkCarriesEachWordOnce(t *testing.T) {
	for name, source := range map[string]string{
		"outside frames": serialEcho(0x08, ""),
		"own frames":     serialEcho(0x38, ""),
		"continuous":     serialEcho(0x00, ""),
		"slow":           serialEcho(0x08, " RPT #20000\n NOP"),
	} {
		t.Run(name, func(t *testing.T) {
			want := []int16{0, 1, -1, 3, 3, 0x7fff, 0}
			if out := filter(t, load(t, "c50", source), &samples{values: want}); !slices.Equal(out.values, want) || out.rate != 8000 {
				t.Errorf("got %v at %v Hz", out.values, out.rate)
			}
		})
	}
}

func TestTheLinkKeepsTheRateOfItsInput(t *testing.T) {
	m := load(t, "c50", serialEcho(0x08, ""))
	out := filter(t, m, &samples{values: ramp(441), rate: 44100})
	if m.CPU.Cycles/1000 != 200 || out.rate != 44100 {
		t.Errorf("%d cycles at %v Hz", m.CPU.Cycles, out.rate)
	}
}

func TestEightBitWords(t *testing.T) {
	out := filter(t, load(t, "c50", serialEcho(0x0c, "")), &samples{values: []int16{0x1234, -1}})
	if !slices.Equal(out.values, []int16{0x34, 0xff}) {
		t.Errorf("got %x", out.values)
	}
}

func TestAProgramMayThinkLongBeforeItAnswers(t *testing.T) {
	m := load(t, "c50", `
start   SPLK  #0C8h,SPC
wait    BIT   SPC,5
        BCND  wait,NTC
        LAMM  DRR
        RPT   #60000
        ADD   60h
        SAMM  DXR
done    B     done`)
	m.Poke(mem.Data, 0x60, 1)
	if out := filter(t, m, &samples{values: []int16{-60001 + 65536}}); !slices.Equal(out.values, []int16{0}) {
		t.Errorf("got %v", out.values)
	}
}

func TestOutputDrainsBeforeAHalt(t *testing.T) {
	m, out := load(t, "c50", "start SPLK #0F8h,SPC\n SPLK #1,DXR\n RPT #20\n NOP\n SPLK #2,DXR\ndone B done"), new(samples)
	must(t, m.Connect(board.Wiring{Out: out}))
	runTo(t, m, board.Halt)
	if !slices.Equal(out.values, []int16{1, 2}) || out.rate != 20e6/64 {
		t.Errorf("got %v at %v Hz", out.values, out.rate)
	}
}

func TestLoopbackOverrun(t *testing.T) {
	const send = " SPLK #%d,DXR\n RPT #99\n NOP\n"
	m := load(t, "c52", fmt.Sprintf("start SPLK #0FAh,SPC\n"+send+send+send+
		" LAMM SPC\n SACL 60h\n LAMM DRR\n SACL 61h\n LAMM DRR\n SACL 62h\ndone B done", 1, 2, 3))
	runTo(t, m, board.Halt)
	if got := words(m, mem.Data, 0x60, 3); !slices.Equal(got, []uint16{0x2cfa, 1, 2}) || len(m.Warnings()) != 1 {
		t.Errorf("got %x, with warnings %v", got, m.Warnings())
	}
}

func TestWhichChipsHaveASecondPort(t *testing.T) {
	for _, name := range []string{"c50", "c51", "c52", "c53", "c53s", "lc56", "c57s", "lc57"} {
		m := load(t, name, "start SPLK #0FAh,32h\n SPLK #1234h,31h\n RPT #199\n NOP\n LAMM 30h\ndone B done")
		runTo(t, m, board.Halt)
		if works := get(m, "ACC") == 0x1234 && get(m, "IFR") == 0xc0; works == (name == "c52") {
			t.Errorf("%s: ACC = 0x%x, IFR = 0x%x", name, get(m, "ACC"), get(m, "IFR"))
		}
	}
}

func TestTDMSendsInItsSlotAndFiltersByAddress(t *testing.T) {
	for addresses, heard := range map[int]bool{0x0404: true, 0x0403: false} {
		m := load(t, "c50", fmt.Sprintf(`
start   SPLK  #20h,TCSR
        SPLK  #%d,TRTA
        SPLK  #0F9h,TSPC
        SPLK  #0ABCDh,TDXR
        SPLK  #40h,IMR
        IDLE
done    B     done`, addresses))
		runTo(t, m, board.Halt)
		if got := get(m, "TRCV") == 0xabcd; got != heard {
			t.Errorf("TRTA = 0x%04x: TRCV = 0x%04x", addresses, get(m, "TRCV"))
		}
		if trad := get(m, "TRAD") & 0x7ff; heard && (trad != 6<<8|4 || m.CPU.Cycles/64 != 6) {
			t.Errorf("TRAD = 0x%04x in cycle %d", trad, m.CPU.Cycles)
		}
	}
}

func TestTSPCChangeWaitsForTheNextFrame(t *testing.T) {
	// Slot 5 of the first frame ends near cycle 390, and the second frame starts near cycle 520.
	for _, c := range []struct {
		name, before, after string
		delayCycles         int
		expectedTRCV        uint32
	}{
		{"reset in the frame of the word", "0F9h", "039h", 0, 0xabcd},
		{"reset in the frame before", "0F9h", "039h", 520, 0},
		{"enable in the frame of the word", "079h", "0F9h", 0, 0},
		{"enable in the frame before", "079h", "0F9h", 520, 0xabcd},
	} {
		m := load(t, "c50", fmt.Sprintf(`
start   SPLK  #20h,TCSR
        SPLK  #0101h,TRTA
        SPLK  #%s,TSPC
        SPLK  #%s,TSPC
        LAMM  TSPC
        RPT   #%d
        NOP
        SPLK  #0ABCDh,TDXR
        RPT   #999
        NOP
done    B     done`, c.before, c.after, c.delayCycles))
		runTo(t, m, board.Halt)
		if readBack := fmt.Sprintf("%03Xh", get(m, "ACC")&0xff); get(m, "TRCV") != c.expectedTRCV || readBack != c.after {
			t.Errorf("%s: TRCV = %#x, expected %#x; TSPC read back as %s", c.name, get(m, "TRCV"), c.expectedTRCV, readBack)
		}
	}
}

func TestAutobuffering(t *testing.T) {
	m := load(t, "chip = 'lc56'\n[serial]\nport = 'second'"+ram, `
start   OPL   #20h,PMST
        SPLK  #100h,36h
        SPLK  #8,37h
        SPLK  #2003h,33h
        SPLK  #088h,32h
        SPLK  #40h,IMR
        IDLE
        LAMM  33h
        SACL  60h
        SPLK  #40h,IFR
        IDLE
        LAMM  33h
        SACL  61h
done    B     done`)
	must(t, m.Connect(board.Wiring{In: &samples{values: ramp(10)}}))
	runTo(t, m, board.Input)
	if got := words(m, mem.Data, 0x900, 9); !slices.Equal(got, []uint16{36, 40, 12, 16, 20, 24, 28, 32, 0}) {
		t.Errorf("the buffer holds %v", got)
	}
	if got := words(m, mem.Data, 0x60, 2); !slices.Equal(got, []uint16{0x2003, 0x6003}) {
		t.Errorf("SPCE was %x at the halves", got)
	}
}

func TestAutobufferedTransmitHaltsAtTheHalf(t *testing.T) {
	m := load(t, "chip = 'c57s'\n[serial]\nport = 'second'"+ram, `
start   SPLK  #0,34h
        SPLK  #8,35h
        SPLK  #1403h,33h
        SPLK  #078h,32h
done    B     done`)
	set(m, "OVLY", 1)
	for i := range uint16(8) {
		m.Poke(mem.Data, 0x800+i, 10+i)
	}
	out := new(samples)
	must(t, m.Connect(board.Wiring{Out: out}))
	runTo(t, m, board.Halt)
	if !slices.Equal(out.values, []int16{10, 11, 12, 13}) {
		t.Errorf("sent %v", out.values)
	}
}

func TestHostPort(t *testing.T) {
	m := load(t, "lc57", vector(12, "asked")+`
start   OPL   #20h,PMST
        SPLK  #800h,IMR
        CLRC  INTM
wait    B     wait
asked   LDP   #20h
        LACL  0
        ADD   1
        SACL  2
        LDP   #10
        OPL   #8,0
        RETE`)
	host, _ := m.Host()
	host.Write(board.HostAddress, 0xffff)
	host.Write(board.HostDataStepping, 30)
	host.Write(board.HostDataStepping, 12)
	host.Write(board.HostControl, board.HostDSPINT)
	runTo(t, m, board.Halt)
	if m.Level(board.HINT) || host.Read(board.HostControl) != 0x0a0a {
		t.Errorf("HPIC is 0x%04x", host.Read(board.HostControl))
	}
	host.Read(board.HostDataStepping)
	host.Write(board.HostControl, board.HostHINT)
	if sum := host.Read(board.HostData); sum != 42 || !m.Level(board.HINT) {
		t.Errorf("the host read %d", sum)
	}
	if _, ok := newMachine(t, "lc56").Host(); ok {
		t.Error("the LC56 has a host port")
	}
}
