package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const counting = `        .bss    total,1
start:  ldp     #total
        splk    #0,total
again:  call    bump
        lacc    total
        out     total,4
        b       again
bump:   lacc    total
        add     #1
        sacl    total
        ret
`

func launchCounting(t *testing.T, more string) (e *editor, source string) {
	source = filepath.Join(t.TempDir(), "count.asm")
	if err := os.WriteFile(source, []byte(counting), 0o600); err != nil {
		t.Fatal(err)
	}
	e = openEditor(t)
	e.ask("launch", fmt.Sprintf(`{"program": "count.asm", "cwd": %q, %s}`, filepath.Dir(source), more))
	e.event("initialized")
	return e, source
}

func TestAWholeRunInAnEditor(t *testing.T) {
	e, source := launchCounting(t, `"stopOnEntry": true, "args": ["--port-out", "4=log.csv"]`)
	e.ask("setBreakpoints", fmt.Sprintf(`{"source": {"path": %q}, "breakpoints": [{"line": 9, "condition": "ACC == 2"}, {"line": 99}]}`, source)).
		has("breakpoints.0.verified", "true").has("breakpoints.1.verified", "false")
	e.ask("configurationDone", "{}")
	e.event("stopped").has("reason", "entry")

	e.moves("continue", "breakpoint", 9)
	e.ask("stackTrace", `{"threadId": 1}`).has("stackFrames.0.name", "bump+1").has("stackFrames.1.line", "4").has("stackFrames.1.source.name", "count.asm")
	registers := e.ask("scopes", `{"frameId": 1}`).has("scopes.0.name", "Registers").at("scopes.0.variablesReference")
	e.ask("setVariable", `{"variablesReference": `+registers+`, "name": "AR3", "value": "1Fh"}`).has("value", "0x001f")
	if listed := string(e.ask("variables", `{"variablesReference": `+registers+`}`).body); !strings.Contains(listed, `"name":"AR3","value":"0x001f`) {
		t.Error(listed)
	}
	e.ask("evaluate", `{"expression": "data[total] * 100,d", "context": "watch"}`).has("result", "200")
	e.ask("evaluate", `{"expression": "info symbol PC", "context": "repl"}`).has("result", "bump+1")

	e.moves("next", "step", 10)
	e.moves("stepOut", "step", 5)
	e.moves("stepBack", "breakpoint", 9)
	e.ask("setBreakpoints", fmt.Sprintf(`{"source": {"path": %q}, "breakpoints": []}`, source))

	id := e.ask("dataBreakpointInfo", `{"name": "data[total]"}`).at("dataId")
	e.ask("setDataBreakpoints", fmt.Sprintf(`{"breakpoints": [{"dataId": %q}]}`, id)).has("breakpoints.0.verified", "true")
	e.moves("reverseContinue", "data breakpoint", 10)
	e.ask("readMemory", `{"memoryReference": "data:total", "count": 2}`).has("data", "AQA=")
	e.ask("setDataBreakpoints", `{"breakpoints": []}`)

	e.ask("setFunctionBreakpoints", `{"breakpoints": [{"name": "again"}]}`)
	e.moves("continue", "function breakpoint", 4)
	e.moves("stepIn", "step", 8)
	ret := e.ask("disassemble", `{"memoryReference": "bump", "instructionCount": 4}`).has("instructions.3.instruction", "RET").at("instructions.3.address")
	e.ask("setInstructionBreakpoints", fmt.Sprintf(`{"breakpoints": [{"instructionReference": %q}]}`, ret))
	e.moves("continue", "instruction breakpoint", 11)
	e.ask("writeMemory", `{"memoryReference": "data:total", "data": "ZAA="}`).has("bytesWritten", "2")
	e.moves("continue", "function breakpoint", 4)

	e.ask("disconnect", "{}")
	if err := e.process.Wait(); err != nil {
		t.Fatal(err)
	}
	log, _ := os.ReadFile(filepath.Join(filepath.Dir(source), "log.csv"))
	if rows := strings.Fields(string(log)); len(rows) != 4 || !strings.HasSuffix(rows[2], ",2") || !strings.HasSuffix(rows[3], ",100") {
		t.Errorf("replays must not repeat outputs, but the log is %q", log)
	}
}

func TestAnEditorPausesAndRestarts(t *testing.T) {
	e, _ := launchCounting(t, `"board": "c51"`)
	e.ask("configurationDone", "{}")
	e.refuses("next", `{"threadId": 1}`, "pause it first")
	e.ask("pause", `{"threadId": 1}`)
	e.event("stopped").has("reason", "pause")
	e.ask("setFunctionBreakpoints", `{"breakpoints": [{"name": "bump"}]}`)
	e.ask("restart", "{}")
	e.event("stopped").has("reason", "function breakpoint")
	e.ask("evaluate", `{"expression": "instructions"}`).has("result", "3")
}

func TestAnEditorsMistakesAreAnswered(t *testing.T) {
	e := openEditor(t)
	e.refuses("stackTrace", "{}", "no program")
	e.refuses("attach", "{}", "does not support")
	e.refuses("launch", `{"program": 5}`, "arguments of launch")
	e.refuses("launch", `{"program": "missing.out"}`, "missing.out")
	e.refuses("launch", `{"args": ["--nonsense"]}`, "unknown flag")
	e.refuses("launch", `{"args": ["--trace", "-"]}`, "name a file")
	e.refuses("launch", `{"args": ["--in", "-"]}`, "name a file")
	e.ask("launch", `{"stopOnEntry": true}`)
	e.refuses("variables", `{"variablesReference": 99}`, "moved on")
	e.refuses("disassemble", `{"memoryReference": "0", "instructionCount": 1000000}`, "outside")
	e.refuses("evaluate", `{"expression": "ACC = 1", "context": "hover"}`, "only the debug console")
}
