package main

import (
	"context"
	"encoding/json/v2"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"time"
)

// differentialTests compare traces with single steps instead of with expected values.
const differentialTests = "EqualsStepping|EqualSingleSteps|IdenticallyInEveryMode"

// stage is one run of a package's tests.
type stage struct {
	directory    string
	arguments    []string
	differential bool

	binary  string
	timeout time.Duration
}

// runner holds the stages in the order of their cost.
type runner struct{ stages []stage }

// newRunner builds the test binaries from the instrumented sources, and runs each without a mutant.
func newRunner(ctx context.Context, outputDirectory string, sources map[string]string) (*runner, error) {
	overlay, err := writeOverlay(outputDirectory, sources)
	if err != nil {
		return nil, err
	}
	r := &runner{[]stage{
		{directory: "cpu", arguments: []string{"-test.skip", differentialTests}},
		{directory: "debugger/trace"},
		{directory: "board"},
		{directory: "debugger"},
		{directory: "cpu", arguments: []string{"-test.run", differentialTests}, differential: true},
	}}
	for i := range r.stages {
		s := &r.stages[i]
		s.binary = filepath.Join(outputDirectory, filepath.Base(s.directory)+".test")
		build := exec.CommandContext(ctx, "go", "test", "-c", "-vet=off", "-overlay", overlay, "-o", s.binary, "./"+s.directory)
		if output, err := build.CombinedOutput(); err != nil {
			return nil, fmt.Errorf("building the tests of %s: %w\n%s", s.directory, err, output)
		}
		start := time.Now()
		if output, err := s.newCommand(ctx, 0).CombinedOutput(); err != nil {
			return nil, fmt.Errorf("the tests of %s fail without a mutant: %w\n%s", s.directory, err, output)
		}
		s.timeout = 5*time.Since(start) + 5*time.Second
	}
	return r, nil
}

// writeOverlay writes the sources and the file that go build's -overlay flag takes.
func writeOverlay(directory string, sources map[string]string) (path string, err error) {
	overlay := struct{ Replace map[string]string }{map[string]string{}}
	for original, text := range sources {
		overlay.Replace[original] = filepath.Join(directory, filepath.Base(original))
		err = errors.Join(err, os.WriteFile(overlay.Replace[original], []byte(text), 0o666))
	}
	text, marshalErr := json.Marshal(overlay)
	path = filepath.Join(directory, "overlay.json")
	return path, errors.Join(err, marshalErr, os.WriteFile(path, text, 0o666))
}

func (s *stage) newCommand(ctx context.Context, mutantID int) *exec.Cmd {
	command := exec.CommandContext(ctx, s.binary, append([]string{"-test.failfast"}, s.arguments...)...)
	command.Dir = s.directory
	command.Env = append(os.Environ(), fmt.Sprintf("%s=%d", mutantVariable, mutantID), "GOMAXPROCS=1", "GOGC=400")
	return command
}

// survives reports whether every stage passes. A timeout counts as a failure.
func (r *runner) survives(ctx context.Context, m mutant) (bool, error) {
	for _, s := range r.stages {
		// The generated dispatch loop keeps the original op, so a difference from it proves nothing.
		if s.differential && m.inOp {
			continue
		}
		stageContext, cancel := context.WithTimeout(ctx, s.timeout)
		err := s.newCommand(stageContext, m.id).Run()
		cancel()
		if _, failed := errors.AsType[*exec.ExitError](err); failed {
			return false, nil
		} else if err != nil {
			return false, err
		}
	}
	return true, nil
}
