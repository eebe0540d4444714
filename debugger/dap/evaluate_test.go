package dap

import (
	"fmt"
	"testing"
)

func formatConsoleInput(text string) string {
	return fmt.Sprintf(`{"expression": %q, "context": "repl"}`, text)
}

func TestEvaluateRequest(t *testing.T) {
	runAtEntry(t, counterProgram+`, "commands": "set data[buffer] = 0x4000, -1, 7"`, func(c *testClient) {
		for arguments, expected := range map[string]string{
			`"expression": "data[buffer]"`:                              `{"result": "0x4000 (16384)", "memoryReference": "data:0x0301", "variablesReference": 0}`,
			`"expression": "data[buffer],q15"`:                          `{"result": "0.5"}`,
			`"expression": "data[buffer + 2]", "format": {"hex": true}`: `{"result": "0x7"}`,
			`"expression": "buffer", "context": "hover"`:                `{"result": "data[0x0301] = 0x4000 (16384)"}`,
		} {
			c.sendRequest("evaluate", "{"+arguments+"}").expectFields("%s", expected)
		}
		words := c.sendRequest("evaluate", `{"expression": "buffer@3,d", "context": "watch"}`)
		words.expectFields(`{"indexedVariables": 3, "memoryReference": "data:0x0301"}`)
		c.listVariables(words.getReference(), "").
			expectFields(`{"variables": [{"name": "[0]", "value": "16384"}, {"name": "[1]", "value": "-1"}, {"name": "[2]", "value": "7"}]}`)
		c.expectError("evaluate", `{"expression": "missing + 1"}`, `no symbol or register "missing"`)
		c.expectError("evaluate", `{"expression": "stepi", "context": "watch"}`, `no symbol or register "stepi"`)
	})
}

func TestOnlyTheConsoleMayAssign(t *testing.T) {
	runAtEntry(t, counterProgram, func(c *testClient) {
		c.expectError("evaluate", `{"expression": "ACC = 1", "context": "watch"}`, "only the debug console")
		c.expectError("evaluate", `{"expression": "ACC = 1", "context": "hover"}`, "only the debug console")
		c.expectValue("ACC", "0")
		c.sendRequest("evaluate", formatConsoleInput("ACC = 5")).expectFields(`{"result": "0x00000005 (5)"}`)
		c.waitForEvent("invalidated")
		c.expectValue("ACC", "5")
	})
}

func TestConsoleCommands(t *testing.T) {
	runAtEntry(t, counterProgram, func(c *testClient) {
		c.sendRequest("evaluate", formatConsoleInput(`echo a\nb\n`)).expectFields(`{"result": "a\nb"}`)
		c.sendRequest("evaluate", formatConsoleInput("stepi"))
		c.expectStop("step", startLine+1)
		// c is the carry bit, unless -exec precedes it.
		c.sendRequest("evaluate", formatConsoleInput("c")).expectFields(`{"result": "1"}`)
		c.sendRequest("evaluate", formatConsoleInput("-exec c"))
		c.expectStop("halt", haltLine)
		c.expectError("evaluate", formatConsoleInput("source testdata/invalid.gdb"), "\"missing\"\n    1 | print missing\n")
		c.sendRequest("evaluate", formatConsoleInput("quit"))
		c.waitForEvent("terminated")
	})
}

func TestLongConsoleCommandCanBePaused(t *testing.T) {
	c := newTestClient(t)
	c.startSession(counterProgram + `, "stopOnEntry": true, "commands": "set PC = spin"`)
	c.expectStop("entry", spinLine)
	c.writeRequest("evaluate", formatConsoleInput("continue"))
	c.waitForEvent("continued").expectFields(`{"threadId": 1, "allThreadsContinued": true}`)
	c.sendRequest("pause", "{}")
	c.waitForMessage("the response to evaluate", func(m testMessage) bool { return m.Command == "evaluate" && m.Success })
	c.waitForEvent("stopped").expectFields(`{"reason": "pause"}`)
}

func TestCompletionsRequest(t *testing.T) {
	runAtEntry(t, counterProgram, func(c *testClient) {
		for arguments, expected := range map[string]string{
			`"text": "disass", "column": 7`:        `[{"label": "disassemble", "length": 6}]`,
			`"text": "-exec disass", "column": 13`: `[{"label": "disassemble", "length": 6}]`,
			`"text": "break bum", "column": 10`:    `[{"label": "bump", "length": 3}]`,
			`"text": "1 + tot + 2", "column": 8`:   `[{"label": "total", "length": 3}]`,
			`"text": "zzz", "column": 99`:          `[]`,
		} {
			c.sendRequest("completions", "{"+arguments+"}").expectFields(`{"targets": %s}`, expected)
		}
	})
}
