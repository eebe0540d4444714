package dap

import (
	"fmt"
	"io"
	"path/filepath"
	"testing"
	"testing/synctest"

	"github.com/c5xsim/c5xsim/board"
	"github.com/c5xsim/c5xsim/cpu"
	"github.com/c5xsim/c5xsim/debugger"
	"github.com/c5xsim/c5xsim/debugger/repl"
	"github.com/c5xsim/c5xsim/internal/rig"
)

// Launch configuration members that name the test programs.
const (
	counterProgram = `"program": ["testdata/counter.asm", "testdata/counter.cmd"]`
	cProgram       = `"program": ["../testdata/gain.asm", "../testdata/gain.cmd"]`
)

// Lines of testdata/counter.asm.
const (
	startLine     = 5
	callLine      = 8
	afterCallLine = 9
	haltLine      = 12
	bumpLine      = 13
	addLine       = 14
	storeLine     = 15
	returnLine    = 16
	spinLine      = 17
	invalidLine   = 19
	handlerLine   = 24
)

// testLauncher builds programs, and records the calls of their Finish and Release functions.
// A test may access its fields between a response and the next request.
type testLauncher struct {
	configs      []Config
	finishStops  []debugger.Stop
	releaseCount int
	finishError  error
	raiseINT1    bool
}

func (l *testLauncher) launchProgram(config Config, console io.Writer) (*Program, error) {
	l.configs = append(l.configs, config)
	program, err := rig.Load(rig.Source{Files: config.Program, Board: config.Board})
	if err != nil {
		return nil, err
	}
	machine, err := program.NewMachine()
	if err == nil && l.raiseINT1 {
		err = machine.Connect(board.Wiring{Interrupts: []board.Schedule{{Interrupt: cpu.INT1, At: 10000}}})
	}
	if err != nil {
		return nil, err
	}
	d := debugger.New(machine, program.Image)
	target := repl.Target{Machine: machine, Image: program.Image, Inputs: program.Inputs}
	return &Program{
		Debugger: d, Console: repl.New(d, repl.Options{Out: console, Target: target}), Inputs: program.Inputs,
		Finish: func(last debugger.Stop) error {
			l.finishStops = append(l.finishStops, last)
			return l.finishError
		},
		Release: func() { l.releaseCount++ },
	}, nil
}

// runWithClient runs test with a fake clock, so that a loaded host cannot make a job count as
// slow. That clock stands still while the machine runs: the program must stop by itself.
func runWithClient(t *testing.T, test func(*testClient)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) { test(newTestClient(t)) })
}

// runAtEntry is runWithClient with program launched and stopped at its entry point.
func runAtEntry(t *testing.T, program string, test func(*testClient)) {
	t.Helper()
	runWithClient(t, func(c *testClient) {
		c.startSession(program + `, "stopOnEntry": true`)
		c.waitForEvent("stopped").expectFields(`{"reason": "entry"}`)
		test(c)
	})
}

// startSpinning returns a client, on the real clock, whose program is in an infinite loop.
func startSpinning(t *testing.T) *testClient {
	t.Helper()
	c := newTestClient(t)
	c.startSession(counterProgram + `, "stopOnEntry": true, "commands": "set PC = spin"`)
	c.expectStop("entry", spinLine)
	c.sendRequest("continue", "{}")
	return c
}

func (c *testClient) startSession(configMembers string) {
	c.t.Helper()
	c.sendRequest("initialize", `{"linesStartAt1": true, "columnsStartAt1": true, "supportsInvalidatedEvent": true}`)
	c.sendRequest("launch", "{"+configMembers+"}")
	c.waitForEvent("initialized")
	c.sendRequest("configurationDone", "{}")
}

func (c *testClient) resolveCounterPath() string {
	c.t.Helper()
	path, err := filepath.Abs("testdata/counter.asm")
	if err != nil {
		c.t.Fatal(err)
	}
	return path
}

// formatBreakpoints returns the arguments of setBreakpoints for counter.asm.
func (c *testClient) formatBreakpoints(format string, args ...any) string {
	return fmt.Sprintf(`{"source": {"path": %q}, "breakpoints": [%s]}`, c.resolveCounterPath(), fmt.Sprintf(format, args...))
}

// runToLocation continues to a temporary function breakpoint.
func (c *testClient) runToLocation(location string) {
	c.t.Helper()
	c.sendRequest("setFunctionBreakpoints", fmt.Sprintf(`{"breakpoints": [{"name": %q}]}`, location))
	c.sendRequest("continue", "{}")
	c.waitForEvent("stopped").expectFields(`{"reason": "function breakpoint"}`)
	c.sendRequest("setFunctionBreakpoints", `{"breakpoints": []}`)
}

func (c *testClient) findScope(frameID int, name string) (reference string) {
	c.t.Helper()
	return c.sendRequest("scopes", fmt.Sprintf(`{"frameId": %d}`, frameID)).findItem("scopes", name).getReference()
}
