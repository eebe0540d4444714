package dap

import "testing"

func TestContinueRequest(t *testing.T) {
	runAtEntry(t, counterProgram, func(c *testClient) {
		c.sendRequest("continue", `{"threadId": 1}`).expectFields(`{"allThreadsContinued": true}`)
		c.expectStop("halt", haltLine)
		c.expectValue("data[total]", "3")
	})
}

func TestFaultStopsAsAnException(t *testing.T) {
	runWithClient(t, func(c *testClient) {
		c.startSession(counterProgram + `, "commands": "set PC = invalid"`)
		const text = "Fault: undefined instruction 0xbfff at 0x0113 <invalid>"
		c.waitForEvent("stopped").expectFields(`{"reason": "exception", "text": %q}`, text)
		c.waitForEvent("output").expectFields(`{"output": %q}`, text+"\n")
	})
}

func TestReverseContinueRequest(t *testing.T) {
	runAtEntry(t, counterProgram, func(c *testClient) {
		c.runToLocation("done")
		c.sendRequest("setBreakpoints", c.formatBreakpoints(`{"line": %d}`, addLine))
		c.sendRequest("reverseContinue", `{"threadId": 1}`).expectFields("null")
		c.expectStop("breakpoint", addLine)
		c.expectValue("data[total]", "2")
		c.sendRequest("setBreakpoints", c.formatBreakpoints(""))
		c.sendRequest("reverseContinue", `{"threadId": 1}`)
		c.expectStop("entry", startLine).expectFields(`{"text": "No more reverse-execution history."}`)
	})
}

func TestNextRequest(t *testing.T) {
	for _, granularity := range []string{"line", "instruction"} {
		runAtEntry(t, counterProgram, func(c *testClient) {
			c.runToLocation("again")
			c.sendRequest("next", `{"granularity": "`+granularity+`"}`).expectFields("null")
			c.expectStop("step", afterCallLine)
			c.expectValue("data[total]", "1")
		})
	}
}

func TestStepInRequest(t *testing.T) {
	runAtEntry(t, counterProgram, func(c *testClient) {
		c.runToLocation("again")
		c.sendRequest("stepIn", `{"threadId": 1}`).expectFields("null")
		c.expectStop("step", bumpLine)
	})
}

func TestStepOutRequest(t *testing.T) {
	runAtEntry(t, counterProgram, func(c *testClient) {
		c.runToLocation("bump")
		c.sendRequest("stepOut", `{"threadId": 1}`).expectFields("null")
		c.expectStop("step", afterCallLine)
		c.sendRequest("stepOut", `{"threadId": 1}`)
		if c.expectStop("step", afterCallLine).getField("text").value == nil {
			c.t.Error("expected a text that explains why the outermost frame cannot be left")
		}
	})
}

func TestStepBackRequest(t *testing.T) {
	for granularity, expectedLine := range map[string]int{"line": callLine, "instruction": returnLine} {
		runAtEntry(t, counterProgram, func(c *testClient) {
			c.runToLocation("counter.asm:9")
			c.sendRequest("stepBack", `{"granularity": "`+granularity+`"}`).expectFields("null")
			c.expectStop("step", expectedLine)
		})
	}
}

// Line 14 of gain.c is three instructions.
func TestGranularitySelectsLinesOrInstructions(t *testing.T) {
	for _, command := range []string{"next", "stepIn"} {
		for granularity, expectedLine := range map[string]int{"instruction": 14, "statement": 15} {
			runAtEntry(t, cProgram, func(c *testClient) {
				c.runToLocation("gain.c:14")
				c.sendRequest(command, `{"granularity": "`+granularity+`"}`)
				c.expectStop("step", expectedLine)
			})
		}
	}
}

func TestPauseRequest(t *testing.T) {
	c := startSpinning(t)
	c.expectError("next", "{}", "pause it first")
	c.sendRequest("pause", `{"threadId": 1}`).expectFields("null")
	c.waitForEvent("stopped").expectFields(`{"reason": "pause", "text": null}`)
	c.expectValue("PC == spin || PC == spin + 1", "1")
	c.sendRequest("next", "{}")
	c.waitForEvent("stopped").expectFields(`{"reason": "step"}`)
}

func TestRunContinuesAfterARequestThatNeedsTheMachine(t *testing.T) {
	c := startSpinning(t)
	c.expectValue("data[total]", "0")
	c.expectError("continue", "{}", "pause it first")
	c.sendRequest("setFunctionBreakpoints", `{"breakpoints": [{"name": "spin"}]}`)
	c.expectStop("function breakpoint", spinLine)
}
