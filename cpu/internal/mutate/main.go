// Command mutate measures how well the tests pin the CPU's decoders, ops and timing table.
// Run it in the repository's root:
//
//	go run ./cpu/internal/mutate [-only REGEXP]
//
// It compiles every mutant into one set of test binaries, where an environment variable selects
// the active one, and runs the tests once for each. It changes no file in the repository. The
// exit status is 1 if a mutant survives without an entry in survivors.txt, or if an entry is stale.
package main

import (
	"context"
	_ "embed"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
)

// mutatedFiles are the files of package cpu that define what an instruction does and costs.
var mutatedFiles = []string{
	"decode.go", "op.go", "accumulator.go", "auxiliary.go", "branches.go", "conditions.go", "frames.go", "interrupts.go",
	"logic.go", "moves.go", "multiplier.go", "repeat.go", "shifts.go", "stack.go", "status.go", "cost.go", timingFile,
}

const timingFile = "tariffs.go"

//go:embed survivors.txt
var explainedSurvivors string

func main() {
	only := flag.String("only", "", "run only the mutants whose description matches this regular expression")
	flag.Parse()
	log.SetFlags(0)
	filter, err := regexp.Compile(*only)
	if err == nil {
		err = runMutants(context.Background(), filter)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func runMutants(ctx context.Context, filter *regexp.Regexp) error {
	directory, err := os.MkdirTemp("", "mutate")
	if err != nil {
		return err
	}
	defer os.RemoveAll(directory)
	mutants, sources, err := instrumentPackage("./cpu", mutatedFiles)
	if err != nil {
		return err
	}
	runner, err := newRunner(ctx, directory, sources)
	if err != nil {
		return err
	}
	mutants = slices.DeleteFunc(mutants, func(m mutant) bool { return !filter.MatchString(m.description) })
	log.Printf("running %d mutants", len(mutants))

	survived := make([]bool, len(mutants))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, m := range mutants {
		group.Go(func() (err error) {
			if survived[i], err = runner.survives(ctx, m); survived[i] {
				log.Printf("%d of %d survives: %s", i+1, len(mutants), m.description)
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	var survivors []string
	for i, m := range mutants {
		if survived[i] {
			survivors = append(survivors, m.description)
		}
	}
	fmt.Printf("%d mutants, %d killed, %d survived\n", len(mutants), len(mutants)-len(survivors), len(survivors))
	return checkSurvivors(survivors, explainedSurvivors, filter)
}

// checkSurvivors compares the survivors with the lines of a list that match filter.
func checkSurvivors(survivors []string, list string, filter *regexp.Regexp) error {
	var explained []string
	var errs []error
	for line := range strings.Lines(list) {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' && filter.MatchString(line) {
			if explained = append(explained, line); !slices.Contains(survivors, line) {
				errs = append(errs, fmt.Errorf("stale entry in survivors.txt: %s", line))
			}
		}
	}
	for _, description := range survivors {
		if !slices.Contains(explained, description) {
			errs = append(errs, fmt.Errorf("unexplained survivor: %s", description))
		}
	}
	return errors.Join(errs...)
}
