package dap

import (
	"encoding/base64"
	"fmt"
	"testing"
)

func encodeBase64(data ...byte) string { return base64.StdEncoding.EncodeToString(data) }

const bufferProgram = counterProgram + `, "commands": ["set data[buffer] = 0x1122, 0x3344, 0x5566", "set prog[0xffff] = 0xabcd"]`

func TestReadMemoryRequest(t *testing.T) {
	runAtEntry(t, bufferProgram, func(c *testClient) {
		c.sendRequest("readMemory", `{"memoryReference": "data:0x0301", "count": 4}`).
			expectFields(`{"address": "0x0301", "data": %q, "unreadableBytes": null}`, encodeBase64(0x22, 0x11, 0x44, 0x33))
		c.sendRequest("readMemory", `{"memoryReference": "data:buffer", "offset": 3, "count": 2}`).
			expectFields(`{"address": "0x0302", "data": %q}`, encodeBase64(0x33, 0x66))
		c.sendRequest("readMemory", `{"memoryReference": "0xffff", "count": 6}`).
			expectFields(`{"data": %q, "unreadableBytes": 4}`, encodeBase64(0xcd, 0xab))
		c.sendRequest("readMemory", `{"memoryReference": "0xffff", "offset": 2, "count": 6}`).expectFields(`{"data": null, "unreadableBytes": 6}`)
		c.sendRequest("readMemory", `{"memoryReference": "0", "count": 0}`).expectFields(`{"address": "0x0000", "data": null}`)
		c.expectError("readMemory", `{"memoryReference": "missing", "count": 2}`, `"missing"`)
	})
}

func TestWriteMemoryRequest(t *testing.T) {
	runAtEntry(t, bufferProgram, func(c *testClient) {
		c.sendRequest("writeMemory", fmt.Sprintf(`{"memoryReference": "data:buffer", "offset": 1, "data": %q}`, encodeBase64(1, 2))).
			expectFields(`{"bytesWritten": 2}`)
		c.waitForEvent("invalidated")
		c.expectValue("data[buffer] == 0x0122 && data[buffer+1] == 0x3302 && data[buffer+2] == 0x5566", "1")

		pastEnd := fmt.Sprintf(`{"memoryReference": "0xffff", "data": %q`, encodeBase64(7, 0, 8, 0))
		c.expectError("writeMemory", pastEnd+"}", "do not all lie within")
		c.expectValue("prog[0xffff] == 0xabcd", "1")
		c.sendRequest("writeMemory", pastEnd+`, "allowPartial": true}`).expectFields(`{"bytesWritten": 2}`)
		c.expectValue("prog[0xffff]", "7")

		c.expectError("writeMemory", `{"memoryReference": "0", "data": "?"}`, "not base64")
		c.expectError("writeMemory", `{"memoryReference": "missing", "data": "AA=="}`, `"missing"`)
	})
}

func TestDisassembleRequest(t *testing.T) {
	runAtEntry(t, counterProgram, func(c *testClient) {
		c.sendRequest("disassemble", `{"memoryReference": "0x0104", "instructionCount": 2}`).expectFields(`{"instructions": [
			{"address": "0x0104", "instructionBytes": "7a80 010c", "instruction": "CALL    bump", "symbol": "again", "line": %d, "location": {"name": "counter.asm"}},
			{"address": "0x0106", "instructionBytes": "8b8a", "instruction": "MAR     *,AR2", "symbol": null, "line": %d}]}`, callLine, afterCallLine)
		for arguments, expected := range map[string]string{
			`"0x0104", "instructionOffset": 1`:  `{"address": "0x0106"}, {"address": "0x0107"}`,
			`"0x0104", "instructionOffset": -2`: `{"address": "0x0101"}, {"address": "0x0103"}`,
			`"0", "instructionOffset": -1`:      `{"address": "-1"}, {"address": "0x0000"}`,
			`"0xffff"`:                          `{"address": "0xffff", "location": null}, {"address": "-1"}`,
		} {
			c.sendRequest("disassemble", `{"instructionCount": 2, "memoryReference": `+arguments+`}`).expectFields(`{"instructions": [%s]}`, expected)
		}
		c.expectError("disassemble", `{"memoryReference": "0", "instructionCount": -1}`, "outside")
		c.expectError("disassemble", `{"memoryReference": "missing", "instructionCount": 1}`, `"missing"`)
	})
}
