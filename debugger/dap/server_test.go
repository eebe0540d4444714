package dap

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/token"
	"io"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// The handler of "stepIn" needs a function TestStepInRequest that calls sendRequest("stepIn", ...).
func TestEveryHandlerHasATest(t *testing.T) {
	paths, err := filepath.Glob("*_test.go")
	if err != nil {
		t.Fatal(err)
	}
	commandsByTest := map[string][]string{}
	for _, path := range paths {
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		for _, declaration := range file.Decls {
			if function, ok := declaration.(*ast.FuncDecl); ok {
				commandsByTest[function.Name.Name] = listSentCommands(function)
			}
		}
	}
	for command := range new(server).table() {
		if name := "Test" + strings.ToUpper(command[:1]) + command[1:] + "Request"; !slices.Contains(commandsByTest[name], command) {
			t.Errorf("expected a function %s that calls sendRequest(%q, ...)", name, command)
		}
	}
}

func listSentCommands(function *ast.FuncDecl) (commands []string) {
	for node := range ast.Preorder(function) {
		call, ok := node.(*ast.CallExpr)
		if !ok {
			continue
		}
		if selector, ok := call.Fun.(*ast.SelectorExpr); ok && selector.Sel.Name == "sendRequest" {
			if literal, ok := call.Args[0].(*ast.BasicLit); ok {
				command, _ := strconv.Unquote(literal.Value) // the parameter is a string
				commands = append(commands, command)
			}
		}
	}
	return commands
}

func TestEveryHandlerRejectsMalformedArguments(t *testing.T) {
	runAtEntry(t, counterProgram, func(c *testClient) {
		for command := range new(server).table() {
			c.expectError(command, "[1]", "the arguments of "+command+" are wrong")
		}
		c.expectValue("cycles", "0")
	})
}

func TestRequestsThatNeedAProgramFailBeforeLaunch(t *testing.T) {
	runWithClient(t, func(c *testClient) {
		for command := range strings.FieldsSeq(`restart dataBreakpointInfo continue reverseContinue next stepIn stepOut stepBack
			stackTrace scopes variables setVariable setExpression evaluate completions readMemory writeMemory disassemble`) {
			c.expectError(command, "{}", "no program has been launched")
		}
	})
}

func TestUnknownRequestFails(t *testing.T) {
	runWithClient(t, func(c *testClient) { c.expectError("attach", "{}", `does not support the request "attach"`) })
}

func TestInitializeRequest(t *testing.T) {
	runWithClient(t, func(c *testClient) {
		capabilities := c.sendRequest("initialize", `{"adapterID": "c5x"}`)
		capabilities.expectFields(`{"exceptionBreakpointFilters": [{"filter": "interrupts", "label": "Interrupts"}], "supportsStepInTargetsRequest": null}`)
		for name := range strings.FieldsSeq(`ConfigurationDoneRequest RestartRequest TerminateRequest FunctionBreakpoints InstructionBreakpoints
			DataBreakpoints ConditionalBreakpoints HitConditionalBreakpoints LogPoints StepBack SteppingGranularity DelayedStackTraceLoading
			EvaluateForHovers SetVariable SetExpression ValueFormattingOptions CompletionsRequest ReadMemoryRequest WriteMemoryRequest DisassembleRequest`) {
			capabilities.expectFields(`{"supports%s": true}`, name)
		}
	})
}

func TestZeroBasedLinesAndColumns(t *testing.T) {
	runWithClient(t, func(c *testClient) {
		c.sendRequest("initialize", `{"linesStartAt1": false, "columnsStartAt1": false}`)
		c.sendRequest("launch", "{"+counterProgram+"}")
		c.sendRequest("setBreakpoints", c.formatBreakpoints(`{"line": %d}`, addLine-1)).
			expectFields(`{"breakpoints": [{"line": %d, "instructionReference": "0x010d"}]}`, addLine-1)
		c.sendRequest("configurationDone", "{}")
		c.expectStop("breakpoint", addLine-1)
		c.sendRequest("stackTrace", `{"levels": 1}`).expectFields(`{"stackFrames": [{"column": 0}]}`)
	})
}

func TestServeRejectsInvalidFraming(t *testing.T) {
	for _, input := range []string{"GET / HTTP/1.1\r\n\r\n", "Content-Length: 9\r\n\r\n{}", "Content-Length: 1\r\n\r\n{"} {
		if err := Serve(strings.NewReader(input), io.Discard, nil); err == nil || !strings.Contains(err.Error(), "not the Debug Adapter Protocol") {
			t.Errorf("Serve(%q) = %v, expected a protocol error", input, err)
		}
	}
}

func TestServeIgnoresMessagesThatAreNotRequests(t *testing.T) {
	var output strings.Builder
	err := Serve(strings.NewReader("Content-Length: 19\r\n\r\n"+`{"type":"response"}`), &output, nil)
	if err != nil || output.Len() != 0 {
		t.Errorf("Serve returned %v and wrote %q, expected nil and no output", err, output.String())
	}
}

func TestServeReturnsWriteErrors(t *testing.T) {
	input, requests := io.Pipe()
	defer requests.Close()
	go io.WriteString(requests, "Content-Length: 38\r\n\r\n"+`{"type":"request","command":"threads"}`) //nolint:errcheck // Serve's result is checked
	replies, output := io.Pipe()
	replies.Close()
	if err := Serve(input, output, nil); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("Serve returned %v, expected %v", err, io.ErrClosedPipe)
	}
}
