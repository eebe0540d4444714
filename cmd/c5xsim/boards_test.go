package main

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/c5xsim/c5xsim/board"
)

// boardProbe gives a report that depends on the chip, the clock, the start state and the wait states.
const boardProbe = `
        .mmregs
        LAMM    PMST
        SACB
        LDP     #100h
        LACL    0
        B       $
`

func writeTextFile(t *testing.T, directory, name, text string) {
	t.Helper()
	if err := os.WriteFile(filepath.Join(directory, name), []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

// captureStdout runs c5xsim in directory, and fails the test unless the exit status is 0.
func captureStdout(t *testing.T, directory string, args ...string) string {
	t.Helper()
	var stderr bytes.Buffer
	command := exec.CommandContext(t.Context(), "c5xsim", args...)
	command.Dir, command.Stderr = directory, &stderr
	stdout, err := command.Output()
	if err != nil {
		t.Fatalf("c5xsim %s: %v\n%s", strings.Join(args, " "), err, &stderr)
	}
	return string(stdout)
}

func runBoardProbe(t *testing.T, directory, boardName string) (report map[string]any) {
	t.Helper()
	writeTextFile(t, directory, "probe.asm", boardProbe)
	text := captureStdout(t, directory, "run", "--json", "--board", boardName, "probe.asm")
	if err := json.Unmarshal([]byte(text), &report); err != nil || report["stop"] != "halt" {
		t.Fatalf("expected a report with stop = halt, actual %s (%v)", text, err)
	}
	return report
}

// checkBoardRoundTrip saves what boards prints for boardName, and compares that file with the original.
func checkBoardRoundTrip(t *testing.T, directory, boardName, expectedText string) {
	t.Helper()
	printed := captureStdout(t, directory, "boards", boardName)
	if printed != expectedText {
		t.Errorf("boards %s printed %q, expected %q", boardName, printed, expectedText)
	}
	// A board without a name key is named after its file.
	copyDirectory, copyName := t.TempDir(), strings.TrimSuffix(boardName, ".toml")+".toml"
	writeTextFile(t, copyDirectory, copyName, printed)
	if reprinted := captureStdout(t, copyDirectory, "boards", copyName); reprinted != printed {
		t.Errorf("boards %s printed %q, expected %q", copyName, reprinted, printed)
	}
	expected, actual := runBoardProbe(t, directory, boardName), runBoardProbe(t, copyDirectory, copyName)
	if !reflect.DeepEqual(actual, expected) {
		t.Errorf("the report for the copy is %v, expected %v", actual, expected)
	}
}

func TestBuiltinBoardsRoundTrip(t *testing.T) {
	for _, name := range board.Builtin() {
		t.Run(name, func(t *testing.T) {
			source, _ := board.Source(name)
			checkBoardRoundTrip(t, t.TempDir(), name, source)
		})
	}
}

func TestBoardFileWithCRLFAndTabsRoundTrips(t *testing.T) {
	const text = "# a\tcomment\nchip\t=\t\"c50\"\nname = \"a\tb\"\nclock_mhz = 25\n\n[start]\n\tPMST = 0x0038\n\n" +
		"[[memory]]\n\tat = [\"prog:0\", \"data:0x8000\"]\n\twords = 0x8000\n"
	directory := t.TempDir()
	writeTextFile(t, directory, "custom.toml", strings.ReplaceAll(text, "\n", "\r\n"))
	checkBoardRoundTrip(t, directory, "custom.toml", text)
}

// TOML forbids C0 controls but permits these: CSI and the right-to-left override.
func TestBoardFileControlCharactersAreEscaped(t *testing.T) {
	directory := t.TempDir()
	const hardware = "\nchip = \"c50\"\n[start]\nPMST = 0x0038\n"
	writeTextFile(t, directory, "custom.toml", "name = \"a\u202eb\" # \u009b2J"+hardware)
	checkBoardRoundTrip(t, directory, "custom.toml", `name = "a\u202eb" # \u009b2J`+hardware)
}

func TestBoardsListsEachBuiltinBoard(t *testing.T) {
	var actual []string
	for line := range strings.Lines(captureStdout(t, t.TempDir(), "boards")) {
		name, summary, _ := strings.Cut(line, " ")
		if actual = append(actual, name); !strings.Contains(summary, "TMS320") {
			t.Errorf("the summary of %s is %q, expected the chip's name in it", name, summary)
		}
	}
	if !reflect.DeepEqual(actual, board.Builtin()) {
		t.Errorf("listed %v, expected %v", actual, board.Builtin())
	}
}
