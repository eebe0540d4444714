package dap

import "testing"

func TestScopesRequest(t *testing.T) {
	runAtEntry(t, counterProgram, func(c *testClient) {
		c.sendRequest("scopes", `{"frameId": 1}`).expectFields(`{"scopes": [
			{"name": "Registers", "presentationHint": "registers", "variablesReference": 1, "expensive": false},
			{"name": "Status", "variablesReference": 2}, {"name": "Data", "variablesReference": 3, "namedVariables": 2}]}`)
		c.expectError("scopes", `{"frameId": 2}`, "no such frame")
	})
	runAtEntry(t, cProgram, func(c *testClient) {
		c.runToLocation("gain.c:8")
		scopes := c.sendRequest("scopes", `{"frameId": 1}`)
		scopes.findItem("scopes", "Locals").expectFields(`{"presentationHint": "locals", "namedVariables": 2}`)
		scopes.findItem("scopes", "Globals").expectFields(`{"namedVariables": 2}`)
	})
}

func (c *testClient) listVariables(reference, members string) testBody {
	c.t.Helper()
	return c.sendRequest("variables", `{"variablesReference": `+reference+members+`}`)
}

func TestVariablesRequest(t *testing.T) {
	runAtEntry(t, counterProgram, func(c *testClient) {
		c.runToLocation("done")
		data := c.findScope(1, "Data")
		c.sendRequest("variables", `{"variablesReference": `+data+`}`).expectFields(`{"variables": [
			{"name": "total", "value": "0x0003 (3)", "evaluateName": "data[0x0300]", "memoryReference": "data:0x0300", "variablesReference": 0},
			{"name": "buffer", "memoryReference": "data:0x0301"}]}`)
		c.listVariables(c.findScope(1, "Registers"), "").findItem("variables", "ACC").expectFields(`{"value": "0x00000003 (3)"}`)
		c.listVariables(c.findScope(1, "Status"), "").findItem("variables", "ARP").expectFields(`{"value": "2"}`)
		c.expectError("variables", `{"variablesReference": 0}`, "moved on")

		c.sendRequest("stepBack", "{}")
		c.waitForEvent("stopped")
		c.expectError("variables", `{"variablesReference": `+data+`}`, "moved on")
	})
}

func TestVariablesOfACProgram(t *testing.T) {
	runAtEntry(t, cProgram, func(c *testClient) {
		c.runToLocation("gain.c:8")
		c.listVariables(c.findScope(1, "Locals"), "").
			expectFields(`{"variables": [{"name": "x", "type": "int", "value": "-2"}, {"name": "y", "value": "2"}]}`)
		c.listVariables(c.findScope(2, "Locals"), "").expectFields(`{"variables": [{"name": "result"}]}`)

		globals := c.listVariables(c.findScope(1, "Globals"), "")
		c.listVariables(globals.findItem("variables", "stage").getReference(), "").
			expectFields(`{"variables": [{"name": "gain", "value": "4"}, {"name": "on"}, {"name": "sum", "type": "long"}]}`)
		taps := globals.findItem("variables", "taps")
		taps.expectFields(`{"indexedVariables": 3}`)
		c.listVariables(taps.getReference(), `, "filter": "indexed", "start": 1, "count": 1`).expectFields(`{"variables": [{"name": "[1]", "value": "-2"}]}`)
		c.listVariables(taps.getReference(), `, "start": 2, "format": {"hex": true}`).expectFields(`{"variables": [{"value": "0x3"}]}`)
		c.listVariables(taps.getReference(), `, "filter": "named"`).expectFields(`{"variables": []}`)
	})
}

func TestSetVariableRequest(t *testing.T) {
	runAtEntry(t, counterProgram, func(c *testClient) {
		prefix := `{"variablesReference": ` + c.findScope(1, "Data") + `, "name": `
		c.sendRequest("setVariable", prefix+`"total", "value": "1Fh"}`).expectFields(`{"value": "0x001f (31)"}`)
		c.waitForEvent("invalidated").expectFields(`{"areas": ["variables"]}`)
		c.expectValue("data[total]", "31")
		// A client offers the displayed text for editing.
		c.sendRequest("setVariable", prefix+`"total", "value": "0x0020 (31)", "format": {"hex": true}}`).expectFields(`{"value": "0x20"}`)
		c.expectError("setVariable", prefix+`"missing", "value": "1"}`, `no variable "missing"`)
		c.expectError("setVariable", prefix+`"total", "value": "missing"}`, `no symbol or register "missing"`)
		c.expectValue("data[total]", "32")
	})
}

func TestSetExpressionRequest(t *testing.T) {
	runAtEntry(t, counterProgram, func(c *testClient) {
		c.sendRequest("setExpression", `{"expression": "data[buffer + 1],q15", "value": "2 * 3"}`).expectFields(`{"value": "0x0006 (6)"}`)
		c.expectValue("data[0x302]", "6")
		c.sendRequest("setExpression", `{"expression": "PC", "value": "bump"}`)
		c.expectStop("goto", bumpLine)
		c.expectError("setExpression", `{"expression": "missing", "value": "1"}`, `"missing"`)
	})
	runAtEntry(t, cProgram, func(c *testClient) {
		c.runToLocation("gain.c:8")
		c.sendRequest("setExpression", `{"expression": "result", "value": "-9", "frameId": 2}`).expectFields(`{"value": "-9", "type": "int"}`)
		c.sendRequest("evaluate", `{"expression": "result", "frameId": 2}`).expectFields(`{"result": "-9"}`)
	})
}
