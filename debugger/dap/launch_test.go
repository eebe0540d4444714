package dap

import (
	"errors"
	"reflect"
	"strings"
	"testing"

	"github.com/c5xsim/c5xsim/debugger"
)

func TestLaunchRequest(t *testing.T) {
	runWithClient(t, func(c *testClient) {
		c.sendRequest("launch", "{"+counterProgram+`, "board": "c53s", "args": ["-q"], "cwd": "d", "sourceDirs": "s", "commands": ["echo"], "stopOnEntry": true}`).
			expectFields("null")
		c.waitForEvent("initialized")
		expected := []Config{{
			Program: List{"testdata/counter.asm", "testdata/counter.cmd"}, Board: "c53s", Args: []string{"-q"}, Cwd: "d",
			SourceDirs: List{"s"}, Commands: List{"echo"}, StopOnEntry: true,
		}}
		if !reflect.DeepEqual(c.configs, expected) {
			c.t.Errorf("the launcher received %+v, expected %+v", c.configs, expected)
		}
		c.expectError("launch", "{}", "launched already")
	})
}

func TestFailedLaunchPrintsDiagnosticsAndCanBeRetried(t *testing.T) {
	runWithClient(t, func(c *testClient) {
		c.expectError("launch", `{"program": "testdata/invalid.asm"}`, "invalid.asm:1:")
		if output, _ := c.waitForEvent("output").getField("output").value.(string); !strings.Contains(output, "\ntestdata/invalid.asm:2:") {
			c.t.Errorf("the output is %q, expected a line for the second diagnostic", output)
		}
		c.startSession(counterProgram)
		c.expectStop("halt", haltLine)
	})
}

func TestConfigurationDoneRequest(t *testing.T) {
	runWithClient(t, func(c *testClient) {
		c.sendRequest("launch", "{"+counterProgram+"}")
		c.expectValue("cycles", "0")
		c.sendRequest("configurationDone", "{}").expectFields("null")
		c.expectStop("halt", haltLine)
		c.expectValue("data[total]", "3")
	})
}

func TestConfigurationDoneMayPrecedeLaunch(t *testing.T) {
	runWithClient(t, func(c *testClient) {
		c.sendRequest("configurationDone", "{}")
		c.sendRequest("launch", "{"+counterProgram+`, "stopOnEntry": true}`)
		c.expectStop("entry", startLine)
	})
}

func TestFailedLaunchCommandStopsWithItsDiagnostic(t *testing.T) {
	runWithClient(t, func(c *testClient) {
		c.startSession(counterProgram + `, "commands": ["set ACC = 7", "source testdata/invalid.gdb", "set ACC = 8"]`)
		const summary = `source testdata/invalid.gdb: testdata/invalid.gdb:1:7: error: no symbol or register "missing"`
		c.expectStop("entry", startLine).expectFields(`{"description": %q, "text": %q}`, summary, summary+"\n    1 | print missing\n      |       ^")
		c.expectValue("ACC", "7")
	})
}

func TestNoDebugIgnoresBreakpointsAndExits(t *testing.T) {
	for commands, expectedCode := range map[string]int{`[]`: 0, `["set PC = invalid"]`: 1} {
		runWithClient(t, func(c *testClient) {
			c.sendRequest("setFunctionBreakpoints", `{"breakpoints": [{"name": "bump"}]}`)
			c.startSession(counterProgram + `, "noDebug": true, "stopOnEntry": true, "commands": ` + commands)
			c.waitForEvent("exited").expectFields(`{"exitCode": %d}`, expectedCode)
			c.waitForEvent("terminated")
			c.expectFinished([]debugger.Reason{debugger.Halted, debugger.Faulted}[expectedCode])
		})
	}
}

// expectFinished checks that the only program was finished once, at reason, and released once.
func (c *testClient) expectFinished(reason debugger.Reason) {
	c.t.Helper()
	if len(c.finishStops) != 1 || c.finishStops[0].Reason != reason || c.releaseCount != 1 {
		c.t.Errorf("Finish received %+v and releaseCount = %d, expected one stop with reason %d and 1", c.finishStops, c.releaseCount, reason)
	}
}

func TestRestartRequest(t *testing.T) {
	runAtEntry(t, counterProgram, func(c *testClient) {
		c.sendRequest("setBreakpoints", c.formatBreakpoints(`{"line": %d, "hitCondition": "2"}`, addLine))
		c.sendRequest("continue", "{}")
		c.expectStop("breakpoint", addLine)

		c.sendRequest("restart", "{}").expectFields("null")
		c.waitForEvent("breakpoint").expectFields(`{"reason": "changed", "breakpoint": {"id": 1, "verified": true, "line": %d}}`, addLine)
		c.expectStop("entry", startLine)
		c.expectValue("cycles", "0")

		c.sendRequest("restart", `{"arguments": {`+counterProgram+`}}`)
		c.expectStop("breakpoint", addLine)
		c.expectValue("data[total]", "1")
		if c.releaseCount != 2 || len(c.finishStops) != 0 {
			c.t.Errorf("releaseCount = %d and Finish received %v, expected 2 and no call", c.releaseCount, c.finishStops)
		}
	})
}

func TestFailedRestartKeepsTheProgram(t *testing.T) {
	runAtEntry(t, counterProgram, func(c *testClient) {
		c.runToLocation("done")
		c.expectError("restart", `{"arguments": {"program": "missing.out"}}`, "missing.out")
		c.expectValue("data[total]", "3")
		if c.releaseCount != 0 {
			c.t.Errorf("releaseCount = %d, expected 0", c.releaseCount)
		}
	})
}

func TestRestartInvalidatesVariableReferences(t *testing.T) {
	runWithClient(t, func(c *testClient) {
		c.sendRequest("launch", "{"+counterProgram+"}")
		reference := c.findScope(1, "Data")
		c.sendRequest("restart", "{}")
		c.expectError("variables", `{"variablesReference": `+reference+`}`, "moved on")
	})
}

func TestTerminateRequest(t *testing.T) {
	runAtEntry(t, counterProgram, func(c *testClient) {
		c.sendRequest("continue", "{}")
		c.expectStop("halt", haltLine)
		c.sendRequest("terminate", "{}").expectFields("null")
		c.waitForEvent("exited").expectFields(`{"exitCode": 0}`)
		c.waitForEvent("terminated")
		c.expectError("stackTrace", "{}", "no program")
		c.sendRequest("disconnect", "{}")
		c.expectFinished(debugger.Halted)
	})
}

func TestTerminateReportsAFinishError(t *testing.T) {
	runAtEntry(t, counterProgram, func(c *testClient) {
		c.finishError = errors.New("disk full")
		c.sendRequest("terminate", "{}")
		c.waitForEvent("output").expectFields(`{"category": "console", "output": "disk full\n"}`)
		c.waitForEvent("exited").expectFields(`{"exitCode": 1}`)
	})
}

func TestDisconnectRequest(t *testing.T) {
	c := startSpinning(t)
	c.sendRequest("disconnect", "{}").expectFields("null")
	c.expectFinished(debugger.Paused)
	if err := <-c.result; err != nil {
		t.Errorf("Serve returned %v, expected nil", err)
	}
}

func TestDisconnectReportsAFinishError(t *testing.T) {
	runAtEntry(t, counterProgram, func(c *testClient) {
		c.finishError = errors.New("disk full")
		c.expectError("disconnect", "{}", "disk full")
	})
}
