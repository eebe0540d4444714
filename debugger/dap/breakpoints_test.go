package dap

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
)

func TestSetBreakpointsRequest(t *testing.T) {
	runAtEntry(t, counterProgram, func(c *testClient) {
		c.sendRequest("setBreakpoints", c.formatBreakpoints(`{"line": %d}, {"line": 99}, {"line": 7, "condition": "missing"}`, addLine)).
			expectFields(`{"breakpoints": [
				{"id": 1, "verified": true, "line": %d, "instructionReference": "0x010d", "source": {"name": "counter.asm", "path": %q}},
				{"id": 2, "verified": false},
				{"id": 3, "verified": false, "message": "no symbol or register \"missing\""}]}`, addLine, c.resolveCounterPath())
		c.sendRequest("continue", "{}")
		c.expectStop("breakpoint", addLine).expectFields(`{"hitBreakpointIds": [1]}`)

		c.sendRequest("setBreakpoints", c.formatBreakpoints(`{"line": %d}, {"line": %d}`, returnLine, addLine)).
			expectFields(`{"breakpoints": [{"id": 4}, {"id": 1}]}`)
		c.sendRequest("setBreakpoints", c.formatBreakpoints("")).expectFields(`{"breakpoints": []}`)
		c.sendRequest("continue", "{}")
		c.expectStop("halt", haltLine)
	})
}

func TestBreakpointConditions(t *testing.T) {
	for condition, expectedTotal := range map[string]string{
		`"condition": "ACC == 2"`: "2", `"hitCondition": "1"`: "0", `"hitCondition": "2"`: "1", `"hitCondition": ">= 3"`: "2", `"hitCondition": ">1"`: "1",
	} {
		runAtEntry(t, counterProgram, func(c *testClient) {
			c.sendRequest("setBreakpoints", c.formatBreakpoints(`{"line": %d, %s}`, addLine, condition))
			c.sendRequest("continue", "{}")
			c.expectStop("breakpoint", addLine)
			c.expectValue("data[total]", expectedTotal)
		})
	}
}

func TestInvalidHitConditionIsNotVerified(t *testing.T) {
	runAtEntry(t, counterProgram, func(c *testClient) {
		c.sendRequest("setBreakpoints", c.formatBreakpoints(`{"line": %d, "hitCondition": "<2"}`, addLine)).
			expectFields(`{"breakpoints": [{"verified": false, "message": "a hit count is N, >=N or >N, not \"<2\""}]}`)
	})
}

func TestLogPointPrintsWithoutStopping(t *testing.T) {
	runAtEntry(t, counterProgram, func(c *testClient) {
		c.sendRequest("setBreakpoints", c.formatBreakpoints(`{"line": %d, "logMessage": "n={ACC,d} {ACC = 0} {open"}`, storeLine))
		c.sendRequest("continue", "{}")
		c.expectStop("halt", haltLine)
		for count := 1; count <= 3; count++ {
			c.waitForEvent("output").expectFields(`{"output": "n=%d <%v> {open\n"}`, count, errAssignment)
		}
	})
}

func TestBreakpointsSetBeforeLaunchAreVerifiedLater(t *testing.T) {
	runWithClient(t, func(c *testClient) {
		c.sendRequest("setBreakpoints", fmt.Sprintf(`{"source": {"path": %q}, "lines": [%d]}`, c.resolveCounterPath(), startLine)).
			expectFields(`{"breakpoints": [{"id": 1, "verified": false}]}`)
		c.startSession(counterProgram)
		c.waitForEvent("breakpoint").expectFields(`{"breakpoint": {"id": 1, "verified": true, "line": %d}}`, startLine)
		c.expectStop("breakpoint", startLine)
	})
}

func TestBreakpointInAnotherFileOfTheSameNameIsNotVerified(t *testing.T) {
	path := filepath.Join(t.TempDir(), "counter.asm")
	if err := os.WriteFile(path, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	runAtEntry(t, counterProgram, func(c *testClient) {
		c.sendRequest("setBreakpoints", fmt.Sprintf(`{"source": {"path": %q}, "breakpoints": [{"line": %d}]}`, path, addLine)).
			expectFields(`{"breakpoints": [{"verified": false, "message": "the program was built from another file of this name"}]}`)
	})
}

func TestSetFunctionBreakpointsRequest(t *testing.T) {
	runAtEntry(t, counterProgram, func(c *testClient) {
		c.sendRequest("setFunctionBreakpoints", `{"breakpoints": [{"name": "missing"}, {"name": "bump", "condition": "data[total] > 0", "hitCondition": "2"}]}`).
			expectFields(`{"breakpoints": [{"verified": false}, {"id": 2, "verified": true, "line": %d, "instructionReference": "0x010c"}]}`, bumpLine)
		c.sendRequest("continue", "{}")
		c.expectStop("function breakpoint", bumpLine).expectFields(`{"hitBreakpointIds": [2]}`)
		c.expectValue("data[total]", "2")
	})
}

func TestSetInstructionBreakpointsRequest(t *testing.T) {
	runAtEntry(t, counterProgram, func(c *testClient) {
		c.sendRequest("setInstructionBreakpoints", `{"breakpoints": [
			{"instructionReference": "0x010e", "condition": "ACC == 3"}, {"instructionReference": "done"}, {"instructionReference": "missing"}]}`).
			expectFields(`{"breakpoints": [{"verified": true, "line": %d}, {"verified": true, "instructionReference": "0x010a"}, {"verified": false}]}`, storeLine)
		c.sendRequest("continue", "{}")
		c.expectStop("instruction breakpoint", storeLine)
		c.expectValue("data[total]", "2")
	})
}

func TestSetExceptionBreakpointsRequest(t *testing.T) {
	for filters, expectedReason := range map[string]string{`["interrupts"]`: "interrupt", `[]`: "halt"} {
		runWithClient(t, func(c *testClient) {
			c.raiseINT1 = true
			c.sendRequest("launch", "{"+counterProgram+`, "commands": ["set IMR = 1", "set PC = sleep"]}`)
			c.sendRequest("setExceptionBreakpoints", `{"filters": ["interrupts"]}`).expectFields(`{"breakpoints": [{"verified": true}]}`)
			c.sendRequest("setExceptionBreakpoints", `{"filters": `+filters+`}`)
			c.sendRequest("configurationDone", "{}")
			c.expectStop(expectedReason, handlerLine)
			c.sendRequest("stackTrace", `{"levels": 1}`).expectFields(`{"stackFrames": [{"name": "handler [interrupt INT1]"}]}`)
		})
	}
}

func TestSetDataBreakpointsRequest(t *testing.T) {
	// A stop follows the access. SPLK on line 6 is the first write, and LACC in bump the first read.
	for access, expectedLines := range map[string][]int{"write": {7, returnLine}, "read": {addLine, addLine}, "readWrite": {7, addLine}} {
		runAtEntry(t, counterProgram, func(c *testClient) {
			c.sendRequest("setDataBreakpoints", `{"breakpoints": [{"dataId": "data[total]", "accessType": "`+access+`"}, {"dataId": "missing"}]}`).
				expectFields(`{"breakpoints": [{"id": 1, "verified": true}, {"verified": false}]}`)
			for _, line := range expectedLines {
				c.sendRequest("continue", "{}")
				c.expectStop("data breakpoint", line).expectFields(`{"hitBreakpointIds": [1]}`)
			}
		})
	}
}

func TestDataBreakpointOnARegisterStopsAtAChange(t *testing.T) {
	runAtEntry(t, counterProgram, func(c *testClient) {
		c.sendRequest("setDataBreakpoints", `{"breakpoints": [{"dataId": "ACC"}]}`)
		c.sendRequest("continue", "{}")
		c.expectStop("data breakpoint", storeLine)
	})
}

func TestDataBreakpointInfoRequest(t *testing.T) {
	runAtEntry(t, counterProgram, func(c *testClient) {
		c.sendRequest("dataBreakpointInfo", `{"name": "data[total]"}`).
			expectFields(`{"dataId": "data[total]", "description": "data[total]", "accessTypes": ["write", "read", "readWrite"], "canPersist": true}`)
		c.sendRequest("dataBreakpointInfo", `{"name": "buffer", "variablesReference": `+c.findScope(1, "Data")+`}`).
			expectFields(`{"dataId": "data[0x0301]", "description": "buffer"}`)
		c.sendRequest("dataBreakpointInfo", `{"name": "ACC"}`).expectFields(`{"dataId": "ACC", "accessTypes": ["write"]}`)
		c.sendRequest("dataBreakpointInfo", `{"name": "missing", "frameId": 99}`).expectFields(`{"dataId": null, "accessTypes": null}`)
		c.sendRequest("dataBreakpointInfo", `{"name": "x", "variablesReference": 99}`).
			expectFields(`{"dataId": null, "description": "the program has moved on since these variables were listed"}`)
	})
}

func TestDataBreakpointOnALocalOfTheCaller(t *testing.T) {
	runAtEntry(t, cProgram, func(c *testClient) {
		c.runToLocation("gain.c:8")
		c.sendRequest("dataBreakpointInfo", `{"name": "result", "frameId": 2}`).expectFields(`{"dataId": "result in frame 1", "canPersist": null}`)
		c.sendRequest("setDataBreakpoints", `{"breakpoints": [{"dataId": "result in frame 1"}]}`)
		c.sendRequest("continue", "{}")
		c.expectStop("data breakpoint", 16)
		c.expectValue("result", "2")
	})
}
