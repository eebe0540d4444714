package dap

import (
	"strings"
	"testing"
)

func TestThreadsRequest(t *testing.T) {
	runWithClient(t, func(c *testClient) {
		c.sendRequest("threads", "{}").expectFields(`{"threads": [{"id": 1, "name": "TMS320C5x"}]}`)
	})
}

func TestStackTraceRequest(t *testing.T) {
	runAtEntry(t, counterProgram, func(c *testClient) {
		c.runToLocation("counter.asm:14")
		c.sendRequest("stackTrace", `{"threadId": 1}`).expectFields(`{"totalFrames": 2, "stackFrames": [
			{"id": 1, "name": "bump+1", "line": %d, "column": 1, "instructionPointerReference": "0x010d", "source": {"name": "counter.asm", "path": %q}},
			{"id": 2, "line": %d}]}`, addLine, c.resolveCounterPath(), callLine)
		c.sendRequest("stackTrace", `{"startFrame": 1, "levels": 5}`).expectFields(`{"totalFrames": 2, "stackFrames": [{"id": 2}]}`)
		c.sendRequest("stackTrace", `{"startFrame": 9}`).expectFields(`{"totalFrames": 2, "stackFrames": []}`)
	})
}

func TestStackTraceNamesCFunctions(t *testing.T) {
	runAtEntry(t, cProgram, func(c *testClient) {
		c.runToLocation("gain.c:8")
		c.sendRequest("stackTrace", `{"levels": 2}`).
			expectFields(`{"stackFrames": [{"name": "scale", "line": 8, "source": {"name": "gain.c"}}, {"name": "main", "line": 15}]}`)
	})
}

func TestSourceRequest(t *testing.T) {
	// LACL #5, and B 1001h, at addresses without source lines.
	runAtEntry(t, counterProgram+`, "commands": ["set prog[0x1001] = 0xb905, 0x7980, 0x1001", "set PC = 0x1001"]`, func(c *testClient) {
		c.sendRequest("stackTrace", "{}").
			expectFields(`{"stackFrames": [{"line": 2, "source": {"name": "prog_1000-10ff.asm", "sourceReference": 1, "path": null}}]}`)
		response := c.sendRequest("source", `{"sourceReference": 1}`)
		response.expectFields(`{"mimeType": "text/x-c5x-asm"}`)
		content, _ := response.getField("content").value.(string)
		lines := strings.Split(strings.TrimSuffix(content, "\n"), "\n")
		if len(lines) != 256 {
			c.t.Fatalf("the listing has %d lines, expected 256", len(lines))
		}
		for i, expected := range []string{"LACL #5 ; 1001 b905", "B 1001h ; 1002 7980", "; 1003 1001"} {
			if actual := strings.Join(strings.Fields(lines[i+1]), " "); actual != expected {
				c.t.Errorf("line %d is %q, expected %q", i+2, actual, expected)
			}
		}
		c.sendRequest("source", `{"source": {"sourceReference": 1}}`).expectFields(`{"content": %q}`, content)
		c.expectError("source", `{"sourceReference": 2}`, "no such source")

		c.sendRequest("setBreakpoints", `{"source": {"sourceReference": 1}, "breakpoints": [{"line": 3}]}`).
			expectFields(`{"breakpoints": [{"verified": true, "instructionReference": "0x1002"}]}`)
		c.sendRequest("continue", "{}")
		c.expectStop("breakpoint", 3)

		c.sendRequest("setExpression", `{"expression": "prog[0x1001]", "value": "0xb906"}`)
		c.sendRequest("stackTrace", "{}").expectFields(`{"stackFrames": [{"source": {"sourceReference": 2}}]}`)
	})
}
