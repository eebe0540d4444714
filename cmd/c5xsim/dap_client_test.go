package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/google/go-dap"
)

// editor is the client's end of c5xsim dap.
type editor struct {
	*testing.T
	process *exec.Cmd
	to      io.WriteCloser
	from    *bufio.Reader
	seq     int
	unread  []message
}

// message is a response or an event.
type message struct {
	Type, Event, Message string
	RequestSeq           int `json:"request_seq"`
	Success              bool
	Body                 json.RawMessage
}

func openEditor(t *testing.T) *editor {
	e := &editor{T: t, process: exec.CommandContext(t.Context(), "c5xsim", "dap")}
	e.to, _ = e.process.StdinPipe()
	out, _ := e.process.StdoutPipe()
	e.from = bufio.NewReader(out)
	if err := e.process.Start(); err != nil {
		t.Fatal(err)
	}
	stuck := time.AfterFunc(time.Minute, func() { _ = e.process.Process.Kill() })
	t.Cleanup(func() { stuck.Stop() })
	e.ask("initialize", `{"adapterID": "c5x"}`).has("supportsStepBack", "true")
	return e
}

func (e *editor) await(wanted func(message) bool) message {
	e.Helper()
	for {
		if i := slices.IndexFunc(e.unread, wanted); i >= 0 {
			found := e.unread[i]
			e.unread = slices.Delete(e.unread, i, i+1)
			return found
		}
		var m message
		content, err := dap.ReadBaseMessage(e.from)
		if err == nil {
			err = json.Unmarshal(content, &m)
		}
		if err != nil {
			e.Fatalf("%v; unread messages: %+v", err, e.unread)
		}
		e.unread = append(e.unread, m)
	}
}

func (e *editor) try(command, arguments string) message {
	e.Helper()
	e.seq++
	request := fmt.Sprintf(`{"seq": %d, "type": "request", "command": %q, "arguments": %s}`, e.seq, command, arguments)
	if err := dap.WriteBaseMessage(e.to, []byte(request)); err != nil {
		e.Fatal(err)
	}
	return e.await(func(m message) bool { return m.Type == "response" && m.RequestSeq == e.seq })
}

func (e *editor) ask(command, arguments string) reply {
	e.Helper()
	response := e.try(command, arguments)
	if !response.Success {
		e.Fatalf("%s failed: %s", command, response.Message)
	}
	return reply{e.T, response.Body}
}

func (e *editor) refuses(command, arguments, cause string) {
	e.Helper()
	if response := e.try(command, arguments); response.Success || !strings.Contains(response.Message, cause) {
		e.Errorf("%s %s: want a failure with %q, got %+v", command, arguments, cause, response)
	}
}

func (e *editor) event(name string) reply {
	e.Helper()
	return reply{e.T, e.await(func(m message) bool { return m.Event == name }).Body}
}

// moves makes a motion, and checks why and on which line it ends.
func (e *editor) moves(command, reason string, line int) {
	e.Helper()
	e.ask(command, `{"threadId": 1}`)
	e.event("stopped").has("reason", reason)
	e.ask("stackTrace", `{"threadId": 1}`).has("stackFrames.0.line", strconv.Itoa(line))
}

// reply is the body of a message.
type reply struct {
	t    *testing.T
	body json.RawMessage
}

// at follows a path such as "scopes.0.name", and gives the JSON there without its quotes.
func (r reply) at(path string) string {
	value := r.body
	for step := range strings.SplitSeq(path, ".") {
		var items []json.RawMessage
		var fields map[string]json.RawMessage
		if i, err := strconv.Atoi(step); err == nil && json.Unmarshal(value, &items) == nil && i < len(items) {
			value = items[i]
		} else {
			_ = json.Unmarshal(value, &fields) // anything else has no fields
			value = fields[step]
		}
	}
	text := string(value)
	_ = json.Unmarshal(value, &text)
	return text
}

func (r reply) has(path, prefix string) reply {
	r.t.Helper()
	if got := r.at(path); !strings.HasPrefix(got, prefix) {
		r.t.Errorf("%s is %q, want %q, in %s", path, got, prefix, r.body)
	}
	return r
}
