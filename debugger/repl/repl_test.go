package repl_test

import (
	"bytes"
	"flag"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/c5xsim/c5xsim/debugger"
	"github.com/c5xsim/c5xsim/debugger/repl"
	"github.com/c5xsim/c5xsim/internal/rig"
)

var update = flag.Bool("update", false, "rewrite the reference page and the transcripts")

func compare(t *testing.T, path, got string) {
	t.Helper()
	if *update {
		if err := os.WriteFile(path, []byte(got), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if want, _ := os.ReadFile(path); strings.ReplaceAll(string(want), "\r\n", "\n") != got {
		t.Errorf("%s is stale; run the test with -update and read the difference. It should now be:\n%s", path, got)
	}
}

func TestReferencePageIsCurrent(t *testing.T) {
	var page strings.Builder
	if err := repl.WriteReference(&page); err != nil {
		t.Fatal(err)
	}
	compare(t, "../../docs/debugger-commands.md", page.String())
}

// inCopy goes to a folder that holds a copy of the debugger's test programs.
func inCopy(t testing.TB) {
	folder := t.TempDir()
	if err := os.CopyFS(folder, os.DirFS("../testdata")); err != nil {
		t.Fatal(err)
	}
	t.Chdir(folder)
}

func load(t testing.TB, files ...string) *rig.Program {
	program, err := rig.Load(rig.Source{Files: files})
	if err != nil {
		t.Fatal(err)
	}
	return program
}

func open(t testing.TB, program *rig.Program, out io.Writer) *repl.Session {
	m, err := program.NewMachine()
	if err != nil {
		t.Fatal(err)
	}
	return repl.New(debugger.New(m, program.Image), repl.Options{Out: out, Target: repl.Target{Inputs: program.Inputs}})
}

// TestTranscripts types the commands of each file in testdata, whose first line names the program.
func TestTranscripts(t *testing.T) {
	const prompt = "(c5x)"
	paths, _ := filepath.Glob("testdata/*.txt")
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			path, _ := filepath.Abs(path)
			text, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			inCopy(t)
			lines := strings.Split(strings.ReplaceAll(string(text), "\r\n", "\n"), "\n")
			got := bytes.NewBufferString(lines[0] + "\n")
			session := open(t, load(t, strings.Fields(lines[0])...), got)
			for _, line := range lines {
				if command, typed := strings.CutPrefix(line, prompt); typed {
					got.WriteString(line + "\n")
					if err := session.Execute(t.Context(), command); err != nil {
						got.WriteString("error: " + err.Error() + "\n")
					}
				}
			}
			compare(t, path, got.String())
		})
	}
}

func TestCompletion(t *testing.T) {
	inCopy(t)
	session := open(t, load(t, "gain.asm", "gain.cmd"), io.Discard)
	for typed, want := range map[string][]string{
		"reverse-s":       {"reverse-step ", "reverse-stepi "},
		"i sec":           {"sections "},
		"b sc":            {"scale"},
		"b ga":            {"gain.asm:", "gain.c:"},
		"p data[_t":       {"_taps"},
		"x/4x $acc":       {"acc", "accb"},
		"catch inter ti":  {"tint"},
		"source overlay.": {"overlay.asm", "overlay.cmd"},
		"help fini":       {"finish "},
		"nonsense a":      nil,
	} {
		if _, got := session.Complete(typed); !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", typed, got, want)
		}
	}
}

func TestEndlessScriptsEnd(t *testing.T) {
	inCopy(t)
	session := open(t, load(t, "calls.asm"), io.Discard)
	for script, want := range map[string]string{
		"source endless.gdb\n":                "nest more than 100 deep",
		"define f1\nf1\nend\nf1\n":            "nest more than 100 deep",
		"define f2\nf2 $arg0$arg0\nend\nf2 x": "longer than",
		strings.Repeat("if 1\n", 50_000):      "nest more than 100 deep",
		"while 1\n":                           `endless.gdb:1:1: error: "while" has no end`,
	} {
		if err := os.WriteFile("endless.gdb", []byte(script), 0o600); err != nil {
			t.Fatal(err)
		}
		if err := session.RunFile(t.Context(), "endless.gdb"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.30q: got %.200v, want %q", script, err, want)
		}
	}
}
