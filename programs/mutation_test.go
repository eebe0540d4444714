package programs

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/c5xsim/c5xsim/regress"
)

var mutate = flag.Bool("mutate", false, "break every instruction of the programs, rather than one in twenty")

// instruction matches a line of code: its label, its mnemonic and its operands.
var instruction = regexp.MustCompile(`^(\w*:?\s+)([A-Z]+)\b[ \t]*([^;\s]*)`)

// mutants gives the ways of breaking a line: without its instruction, and with a NOP instead.
func mutants(line string) []string {
	parts := instruction.FindStringSubmatch(line)
	switch {
	case parts == nil:
		return nil
	case parts[2] == "NOP":
		return []string{parts[1]}
	}
	return []string{parts[1], parts[1] + "NOP"}
}

func TestBreakingAnInstructionFailsItsSpec(t *testing.T) {
	sources, err := filepath.Glob("*/*.asm")
	if err != nil || len(sources) < 11 {
		t.Fatalf("found %v (%v)", sources, err)
	}
	for _, source := range sources {
		t.Run(filepath.Dir(source), func(t *testing.T) {
			t.Parallel()
			t.Log(breakEach(t, source))
		})
	}
}

func breakEach(t *testing.T, source string) (summary string) {
	dir := t.TempDir()
	text, err := os.ReadFile(source)
	if err == nil {
		err = os.CopyFS(dir, os.DirFS(filepath.Dir(source)))
	}
	if err != nil {
		t.Fatal(err)
	}
	lines, outcomes := strings.Split(string(text), "\n"), map[string]int{}
	for i, line := range lines {
		if mutants(line) != nil {
			outcomes["instructions"]++
		}
		if !*mutate && outcomes["instructions"]%20 != 5 {
			continue
		}
		for _, mutant := range mutants(line) {
			broken := slices.Concat(lines[:i], []string{mutant}, lines[i+1:])
			outcome := judge(t, filepath.Join(dir, filepath.Base(source)), strings.Join(broken, "\n"))
			if outcomes[outcome]++; outcome == "survived" {
				t.Errorf("%s:%d: the specs pass with %q for %q", source, i+1, strings.TrimSpace(mutant), strings.TrimSpace(line))
			}
		}
	}
	for _, outcome := range slices.Sorted(maps.Keys(outcomes)) {
		summary += fmt.Sprintf("%s: %d; ", outcome, outcomes[outcome])
	}
	return summary
}

// judge writes a source and runs the specs beside it.
func judge(t *testing.T, path, text string) (outcome string) {
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	suite, err := regress.Find(filepath.Dir(path))
	if err != nil {
		t.Fatal(err)
	}
	report, err := suite.Run(t.Context(), regress.Options{Jobs: 1})
	switch {
	case err != nil:
		t.Fatal(err)
	case report.Tally().Failed > 0:
		return "failed a case"
	case report.Tally().Errors > 0:
		return "did not build"
	}
	return "survived"
}
