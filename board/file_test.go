package board_test

import (
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/c5xsim/c5xsim/board"
	"github.com/c5xsim/c5xsim/mem"
)

const everyKey = "testdata/every-key.toml"

func TestEveryKeyOfTheFirstRelease(t *testing.T) {
	d, err := board.Open(everyKey)
	must(t, err)
	m, err := board.New(d)
	must(t, err)
	if d.Name != "modem" || d.Chip != "lc57" || d.ClockHz != 28.8e6 || len(d.Files) != 2 || get(m, "DP") != 6 || m.Level(board.BIO) {
		t.Errorf("got %+v", d)
	}
	if got := words(m, mem.Program, 0, 2); !slices.Equal(got, []uint16{0x7980, 0}) {
		t.Errorf("ROM holds %x", got)
	}
	if len(d.Wires) != 3 || d.Wires[2].Out != "testdata/dac.csv" || *d.Wires[2].Port != 4 {
		t.Errorf("the wires are %+v", d.Wires)
	}
	m.Poke(mem.Data, 0xc005, 77)
	if m.Peek(mem.Program, 0xa005) != 77 || m.Peek(mem.Data, 0x8005) != 77 {
		t.Error("the mirrors differ")
	}
}

func TestWaitStatesOfAMemory(t *testing.T) {
	const source = "start LDP #100h\n LACL 0\ndone B done"
	quick := load(t, "chip = 'c52'"+ram+"[[memory]]\nat = ['data:8000h']\nwords = 1", source)
	slow := load(t, "chip = 'c52'"+ram+"[[memory]]\nat = ['data:8000h']\nwords = 1\nwait_states = 11", source)
	runTo(t, quick, board.Halt)
	if runTo(t, slow, board.Halt); slow.CPU.Cycles != quick.CPU.Cycles+11 {
		t.Errorf("%d cycles against %d", slow.CPU.Cycles, quick.CPU.Cycles)
	}
}

func TestEachChipsMemory(t *testing.T) {
	for name, want := range map[string][3]uint16{ // the last word of SARAM as data and as program, and of ROM
		"c50": {0x2bff, 0x2bff, 0x07ff}, "c51": {0x0bff, 0x23ff, 0x1fff}, "c53": {0x13ff, 0x4bff, 0x3fff}, "c53s": {0x13ff, 0x4bff, 0x3fff},
		"lc56": {0x1fff, 0x97ff, 0x7fff}, "c57s": {0x1fff, 0x97ff, 0x07ff}, "lc57": {0x1fff, 0x97ff, 0x7fff},
	} {
		m := newMachine(t, name)
		m.Poke(mem.Program, want[2], 1)
		m.Poke(mem.Program, want[2]+1, 2)
		set(m, "MPMC", 0)
		expected := []uint16{0, 2}
		if name == "c57s" {
			expected[1] = 0 // reserved
		}
		if got := words(m, mem.Program, want[2], 2); !slices.Equal(got, expected) {
			t.Errorf("%s: at the end of ROM lie %v", name, got)
		}
		set(m, "PMST", 0x30)
		m.Poke(mem.Data, want[0], 3)
		m.Poke(mem.Data, want[0]+1, 4)
		if got := words(m, mem.Program, want[1], 2); !slices.Equal(got, []uint16{3, 0}) {
			t.Errorf("%s: at the end of SARAM lie %v", name, got)
		}
	}
}

func TestBadBoardFiles(t *testing.T) {
	const chip = "chip = 'c50'\n"
	for text, want := range map[string]string{
		"":                        "has no chip",
		"chip = 'c54'":            `b.toml:1:8: error: chip is "c54"; it must be one of c50,`,
		chip + "clock = 20":       `b.toml:2:1: error: unknown key "clock"`,
		chip + "clock_mhz = nan":  "clock_mhz is NaN",
		chip + "version = 2":      "this c5xsim reads version 1",
		chip + "rom = 'gone.bin'": "gone.bin",
		chip + "[start]\nAR8 = 1": `no register "AR8"`,
		chip + "[start]\nARP = 8": "ARP is 8; it must be from 0 to 7",

		chip + "[[memory]]\nat = ['data:0xffff']\nwords = 2":                 "pass the end of the space",
		chip + "[[memory]]\nat = ['dta:0']\nwords = 2":                       `"dta:0" is not a place`,
		chip + "[[memory]]\nat = ['data:0x900', 'data:0x901']\nwords = 2":    "overlaps",
		chip + "[[memory]]\nat = ['data:0x900']\nwords = 2\nglobal = true":   "from 0x8000 up",
		chip + "[[memory]]\nat = ['prog:0']\nwords = 1\nimage = 'two.bin'":   "two.bin does not fit",
		chip + "[[interrupt]]\nname = 'int5'\nat = 1":                        "needs a name",
		chip + "[[port]]\naddress = 1":                                       "and in or out",
		chip + "[pins]\nhint_interrupt = 'int3'":                             "has no host port",
		chip + "[serial]\nmclk_mhz = 10":                                     "needs device",
		"chip = 'c52'\n[serial]\nport = 'second'":                            "only one serial port",
		chip + strings.Repeat("[[interrupt]]\nname = 'int1'\nat = 1\n", 257): "limit of 256",
	} {
		_, err := board.OpenFS(fstest.MapFS{"b.toml": {Data: []byte(text)}, "two.bin": {Data: []byte{1, 2, 3, 4}}}, "b.toml")
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60q gives %v, want %q", text, err, want)
		}
	}
}

func TestBoardFilesAsPeopleSaveThem(t *testing.T) {
	clean, _ := board.Source("dsk50")
	for _, text := range []string{
		strings.ReplaceAll(clean, "\n", "\r\n") + "\x1a", "\xef\xbb\xbf" + clean, "# \x8f\xe0\xa8\n\f\n" + strings.TrimSpace(clean),
		strings.Replace(clean, `"c50"`, `"TMS320C50"`, 1),
	} {
		snapshot, _, err := board.ReadSnapshot(strings.NewReader(string(saved(t, newMachine(t, text)))))
		must(t, err)
		must(t, newMachine(t, "dsk50").Restore(snapshot))
	}
}

func FuzzBoardFile(f *testing.F) {
	for _, name := range []string{"c50", "dsk50"} {
		text, _ := board.Source(name)
		f.Add(text)
	}
	text, err := os.ReadFile(everyKey)
	must(f, err)
	f.Add(string(text))
	rom, err := os.ReadFile("testdata/rom.bin")
	must(f, err)
	f.Fuzz(func(t *testing.T, text string) {
		d, err := board.OpenFS(fstest.MapFS{"b.toml": {Data: []byte(text)}, "rom.bin": {Data: rom}}, "b.toml")
		if err != nil {
			return
		}
		m, err := board.New(d)
		must(t, err)
		m.Run(t.Context(), board.Goal{Cycle: 2000})
		m.Peripherals()
		snapshot, _, err := board.ReadSnapshot(strings.NewReader(string(saved(t, m))))
		must(t, err)
		must(t, m.Restore(snapshot))
	})
}
