package docs

import (
	"context"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/c5xsim/c5xsim/internal/checkout"
)

// Each step's output ends with statusMark, its exit status and endMark.
const statusMark, endMark = "\x01", "\x02"

// TestPages runs every page. For one: go test ./docs -run Pages/testing.md
func TestPages(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("the pages' commands need a POSIX shell")
	}
	bin := t.TempDir()
	if output, err := exec.Command("go", "build", "-pgo=off", "-o", bin, "../cmd/...").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	project := checkout.Files(t, "..")
	for _, name := range slices.Sorted(maps.Keys(project)) {
		if path.Ext(name) != ".md" {
			continue
		}
		if steps := parsePage(string(project[name].Data)); len(steps) > 0 {
			t.Run(strings.TrimPrefix(name, "docs/"), func(t *testing.T) {
				t.Parallel()
				checkPage(t, name, steps, runPage(t, project, bin, steps))
			})
		}
	}
}

func runPage(t *testing.T, project fs.FS, bin string, steps []*step) string {
	dir := t.TempDir()
	if err := os.CopyFS(dir, project); err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	defer cancel()
	shell := exec.CommandContext(ctx, "sh", "-c", script(steps))
	shell.Dir, shell.WaitDelay = dir, time.Second
	shell.Env = append(os.Environ(), "PATH="+bin+string(filepath.ListSeparator)+os.Getenv("PATH"),
		"GOBIN="+t.TempDir(), "NO_COLOR=1", "A_DIR=", "C_DIR=", "COLUMNS=")
	output, _ := shell.CombinedOutput() // each command reports its own status
	return string(output)
}

// script keeps the folder, the variables and $? from one command to the next.
func script(steps []*step) string {
	quote := func(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" }
	var text strings.Builder
	for _, s := range steps {
		command := "eval " + quote(s.command)
		switch {
		case s.file != "":
			command = fmt.Sprintf("mkdir -p %s && printf %%s %s >%s", quote(path.Dir(s.file)), quote(s.contents), quote(s.file))
		case s.typed != nil:
			command = fmt.Sprintf("printf %%s %s | %s", quote(strings.Join(s.typed, "\n")+"\n"), command)
		}
		fmt.Fprintf(&text, "%s\nlast=$?; printf '%s%%d%s' $last; (exit $last)\n", command, statusMark, endMark)
	}
	return text.String()
}

func checkPage(t *testing.T, page string, steps []*step, transcript string) {
	for _, s := range steps {
		result, rest, ended := strings.Cut(transcript, endMark)
		printed, status, _ := strings.Cut(result, statusMark)
		transcript = rest
		place := fmt.Sprintf("%s:%d: $ %s%s", page, s.line, s.command, s.file)
		switch {
		case !ended:
			t.Fatalf("%s\ndid not finish; it printed:\n%s", place, printed)
		case status != "0" && !s.showsOutput():
			t.Errorf("%s\nexit status %s; it printed:\n%s", place, status, printed)
		case !s.matches(printed):
			t.Errorf("%s\nit printed:\n%s\nthe page shows:\n%s", place, printed, strings.Join(s.output, "\n"))
		}
	}
}
