package regress_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/c5xsim/c5xsim/regress"
)

// On timedBoard, the OUT instructions take 3 cycles each and the others take 1 or 2.
const emitterSource = `        .mmregs
        .data
table   .word   5, -6
        .text
emit    LDP     #table
        OUT     table,4
        OUT     table+1,4
        CLRC    XF
        SETC    XF
silent  RET
send    SPLK    #0F8h,SPC
        SPLK    #7,DXR
        RPT     #20
        NOP
        SPLK    #-8,DXR
        B       $
`

// createProject writes a spec with the given cases, and files, to a new working directory.
func createProject(t *testing.T, cases string, files map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	writeFile := func(name, text string) {
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	writeFile("e.asm", emitterSource)
	writeFile("e.cmd", "MEMORY { PAGE 0: P: o = 800h, l = 100h  PAGE 1: D: o = 300h, l = 100h } SECTIONS { .text: > P PAGE 0  .data: > D PAGE 1 }")
	writeFile("b.toml", timedBoard)
	writeFile("e.test.toml", "program = [\"e.asm\", \"e.cmd\"]\nboard = \"b.toml\"\n"+cases)
	for name, text := range files {
		writeFile(name, text)
	}
}

func formatCase(name string, keys ...string) string {
	return "[[case]]\nname = \"" + name + "\"\n" + strings.Join(keys, "\n") + "\n"
}

// runProject returns the report, and the problems of all cases as text.
func runProject(t *testing.T, update bool) (report *regress.Report, problems string) {
	t.Helper()
	suite, err := regress.Find("e.test.toml")
	if err == nil {
		report, err = suite.Run(t.Context(), regress.Options{Update: update})
	}
	if err != nil {
		t.Fatal(err)
	}
	if err := report.Files[0].Problems.Err(); err != nil {
		t.Fatal(err)
	}
	for _, result := range report.Files[0].Cases {
		problems += result.Explain()
	}
	return report, problems
}

func checkFileContents(t *testing.T, name, expected string) {
	t.Helper()
	if actual, err := os.ReadFile(name); err != nil || string(actual) != expected {
		t.Errorf("%s contains %q (%v), expected %q", name, actual, err, expected)
	}
}

// formatWAV returns a 16-bit mono file of two samples. rate and byteRate are little-endian.
func formatWAV(rate, byteRate, samples string) string {
	return "RIFF\x28\x00\x00\x00WAVEfmt \x10\x00\x00\x00\x01\x00\x01\x00" + rate + byteRate + "\x02\x00\x10\x00data\x04\x00\x00\x00" + samples
}

func TestUpdateWritesGoldenFilesThatPass(t *testing.T) {
	const call, send = `call = "emit"`, `set = ["PC = send"]`
	for _, c := range []struct{ name, run, key, file, old, expected string }{
		{"new memory file", call, `memory = { "data:table:2" = "FILE" }`, "new/sub/g.txt", "", "5\n-6\n"},
		{"memory", call, `memory = { "data[table]" = "FILE" }`, "g.csv", "gain\r\n0x0005\r\n0x0000\r\n", "gain\r\n0x0005\r\n0xfffa\r\n"},
		{"memory of another length", call, `memory = { "data:table:2" = "FILE" }`, "g.txt", "5\n", "5\n-6\n"},
		{"new port column", call, `port_out = { 4 = "FILE" }`, "g.txt", "", "5\n-6\n"},
		{"new port log", call, `port_out = { 4 = "FILE" }`, "g.log", "", "cycle,value\n2,5\n5,65530\n"},
		{"port log with wrong cycles", call, `port_out = { 4 = "FILE" }`, "g.csv", "cycle;value\n2;5\n99;-6\n", "cycle;value\n2;5\n5;-6\n"},
		{"new port WAV", call, `port_out = { 4 = "FILE" }`, "g.wav", "", formatWAV("\x40\x1f\x00\x00", "\x80\x3e\x00\x00", "\x05\x00\xfa\xff")},
		{"new XF log", call, `xf = "FILE"`, "g.csv", "", "cycle,value\n0,1\n8,0\n9,1\n"},
		{"XF column", call, `xf = "FILE"`, "g.txt", "1\n", "1\n0\n1\n"},
		{"new sample column", send, `out = "FILE"`, "g.txt", "", "7\n-8\n"},
		{"samples in a log", send, `out = "FILE"`, "g.log", "cycle,value\n10,7\n20,0\n", "cycle,value\n10,7\n20,-8\n"},
		// 16 bits of 4 cycles each at 20 MHz are 312,500 samples a second.
		{"new sample WAV", send, `out = "FILE"`, "g.wav", "", formatWAV("\xb4\xc4\x04\x00", "\x68\x89\x09\x00", "\x07\x00\xf8\xff")},
	} {
		t.Run(c.name, func(t *testing.T) {
			files := map[string]string{}
			if c.old != "" {
				files[c.file] = c.old
			}
			createProject(t, formatCase("a", c.run, strings.Replace(c.key, "FILE", c.file, 1)), files)
			if report, _ := runProject(t, false); report.Tally().OK() || len(report.Updated) != 0 {
				t.Fatalf("without Update: %v, Updated = %v; expected a failure and no update", report.Tally(), report.Updated)
			}
			if actual, _ := os.ReadFile(c.file); string(actual) != c.old {
				t.Fatalf("without Update, the file became %q", actual)
			}
			report, problems := runProject(t, true)
			if !report.Tally().OK() || !slices.Equal(report.Updated, []string{filepath.FromSlash(c.file)}) {
				t.Fatalf("Updated = %v, expected %s; %s", report.Updated, c.file, problems)
			}
			checkFileContents(t, c.file, c.expected)
			if report, problems := runProject(t, false); !report.Tally().OK() {
				t.Errorf("the updated file does not pass: %s", problems)
			}
		})
	}
}

func TestUpdateWritesNewXFFileAsWAVWithoutCycles(t *testing.T) {
	createProject(t, formatCase("a", `call = "emit"`, `xf = "g.wav"`), nil)
	runProject(t, true)
	if report, problems := runProject(t, false); !report.Tally().OK() {
		t.Errorf("the updated file does not pass: %s", problems)
	}
}

func TestUpdateFillsAnEmptyFile(t *testing.T) {
	createProject(t, formatCase("a", `call = "emit"`, `port_out = { 4 = "g.txt" }`), map[string]string{"g.txt": ""})
	runProject(t, true)
	checkFileContents(t, "g.txt", "5\n-6\n")
}

func TestUpdateDoesNotTouchMatchingFiles(t *testing.T) {
	createProject(t,
		formatCase("equal", `call = "emit"`, `port_out = { 4 = "equal.txt" }`, `xf = "stale.txt"`)+
			formatCase("within tolerance", `call = "emit"`, `port_out = { 4 = "near.txt" }`, "tolerance = 1"),
		map[string]string{"equal.txt": "5\n0xFFFA", "near.txt": "4\n-5\n", "stale.txt": "0\n"})
	modificationTime := time.Unix(1e9, 0)
	for _, name := range []string{"equal.txt", "near.txt"} {
		if err := os.Chtimes(name, modificationTime, modificationTime); err != nil {
			t.Fatal(err)
		}
	}
	if report, problems := runProject(t, true); !report.Tally().OK() || !slices.Equal(report.Updated, []string{"stale.txt"}) {
		t.Errorf("Updated = %v, expected only stale.txt; %s", report.Updated, problems)
	}
	for _, name := range []string{"equal.txt", "near.txt"} {
		if info, err := os.Stat(name); err != nil || !info.ModTime().Equal(modificationTime) {
			t.Errorf("%s was modified (%v)", name, err)
		}
	}
}

func TestUpdateWritesASharedFileOnce(t *testing.T) {
	const output = `port_out = { 4 = "g.txt" }`
	createProject(t, formatCase("a", `call = "emit"`, output)+formatCase("b", `call = "emit"`, output), nil)
	if report, problems := runProject(t, true); !report.Tally().OK() || !slices.Equal(report.Updated, []string{"g.txt"}) {
		t.Errorf("Updated = %v, expected g.txt once; %s", report.Updated, problems)
	}
	checkFileContents(t, "g.txt", "5\n-6\n")
}

func TestUpdateRejectsUnsafeRewrites(t *testing.T) {
	const call, output, old = `call = "emit"`, `port_out = { 4 = "g.txt" }`, "1\n2\n"
	first := formatCase("a", call, output)
	for _, c := range []struct{ name, cases, expected string }{
		{"another failure", formatCase("a", call, output, `expect = ["ACC == 9"]`), "the case fails in other ways too"},
		{"no output", formatCase("a", `call = "silent"`, output), "the program put out nothing"},
		{"also an input", formatCase("a", call, output, `port_in = { 9 = "./g.txt" }`), "it is an input too"},
		{"cases disagree", first + formatCase("b", call, output, `set = ["data[table] = 9"]`), "another case names it too"},
		{"another case passes", first + formatCase("b", call, output, `set = ["data[table] = 1, 2"]`), "another case names it too"},
	} {
		t.Run(c.name, func(t *testing.T) {
			createProject(t, c.cases, map[string]string{"g.txt": old})
			report, problems := runProject(t, true)
			if expected := "not updated, because " + c.expected; report.Tally().OK() || len(report.Updated) != 0 || !strings.Contains(problems, expected) {
				t.Errorf("Updated = %v, problems = %q; expected a failure with %q", report.Updated, problems, expected)
			}
			checkFileContents(t, "g.txt", old)
		})
	}
}
