package repl_test

import (
	"context"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode"

	"github.com/c5xsim/c5xsim/debugger/repl"
	"github.com/c5xsim/c5xsim/internal/rig"
)

// typeAnything holds that no commands panic, hang once cancelled, or put control characters on the screen.
func typeAnything(t *testing.T, program *rig.Program, script string) {
	var out strings.Builder
	session := open(t, program, &out)
	for line := range strings.Lines(script) {
		if leavesTheFolder(line) {
			continue
		}
		ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
		session.Complete(line[:len(line)/2])
		_ = session.Execute(ctx, line)
		cancel()
	}
	if i := strings.IndexFunc(out.String(), func(r rune) bool { return unicode.IsControl(r) && r != '\n' && r != '\t' }); i >= 0 {
		t.Fatalf("it printed %.20q", out.String()[i:])
	}
}

// TestEveryCommandTakesAwkwardArguments reaches the commands that a fuzzer is slow to spell.
func TestEveryCommandTakesAwkwardArguments(t *testing.T) {
	var page strings.Builder
	if err := repl.WriteReference(&page); err != nil {
		t.Fatal(err)
	}
	names := regexp.MustCompile("(?m)^\\| `([a-z][-a-z ]*)").FindAllStringSubmatch(page.String(), -1)
	if len(names) < 50 {
		t.Fatalf("the reference page names only %d commands", len(names))
	}
	inCopy(t)
	program := load(t, "calls.asm", "flat.cmd")
	for _, name := range names {
		t.Run(name[1], func(t *testing.T) {
			var script strings.Builder
			for _, arguments := range []string{"", ",", ",,", ":", "*", `"`, `""`, "(", "+", "-", "@", "=", "if", "0", "-1", "0:", "1,", "1 if", "0 0", "data", "total@0", "start:", "\x1b"} {
				script.WriteString(name[1] + " " + arguments + "\nend\n")
			}
			typeAnything(t, program, script.String())
		})
	}
}

func FuzzCommands(f *testing.F) {
	paths, _ := filepath.Glob("testdata/*.txt")
	for i, path := range paths {
		text, _ := os.ReadFile(path)
		var commands []string
		for line := range strings.Lines(string(text)) {
			if command, typed := strings.CutPrefix(line, "(c5x) "); typed {
				commands = append(commands, command)
			}
		}
		for chunk := range slices.Chunk(commands, 6) {
			f.Add(uint8(i), strings.Join(chunk, ""))
		}
	}
	programs := [][]string{{"calls.asm", "flat.cmd"}, {"gain.asm", "gain.cmd"}, {"overlay.asm", "overlay.cmd"}, {"stream.asm", "flat.cmd"}}
	f.Fuzz(func(t *testing.T, program uint8, script string) {
		inCopy(t)
		typeAnything(t, load(t, programs[int(program)%len(programs)]...), script)
	})
}

// leavesTheFolder keeps the fuzzer to its own files: a slash may only start a format, straight
// after a command that takes no path.
func leavesTheFolder(line string) bool {
	for _, start := range []string{"x/", "p/", "print/", "display/", "disassemble/", "plot/", "spectrum/"} {
		line = strings.TrimPrefix(line, start)
	}
	return strings.Contains(line, "/") || strings.Contains(line, "$arg") || strings.Contains(strings.ReplaceAll(line, `\n"`, ""), `\`)
}
