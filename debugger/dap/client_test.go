package dap

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-dap"
)

// receiveTimeout only ends a test whose server never replies.
const receiveTimeout = 30 * time.Second

// testMessage is a response or an event.
type testMessage struct {
	Seq                           int
	Type, Event, Command, Message string
	RequestSeq                    int `json:"request_seq"`
	Success                       bool
	Body                          any
}

// testClient is the client side of one call of Serve.
type testClient struct {
	*testLauncher
	t        *testing.T
	requests *io.PipeWriter
	messages chan testMessage
	pending  []testMessage // received, but not yet consumed by the test
	result   chan error    // of Serve

	requestSeq, messageSeq int
}

func newTestClient(t *testing.T) *testClient {
	serverInput, requests := io.Pipe()
	replies, serverOutput := io.Pipe()
	c := &testClient{testLauncher: new(testLauncher), t: t, requests: requests, messages: make(chan testMessage, 1024), result: make(chan error, 1)}
	go func() {
		c.result <- Serve(serverInput, serverOutput, c.launchProgram)
		serverOutput.Close()
		serverInput.Close()
	}()
	go func() {
		defer close(c.messages)
		for reader := bufio.NewReader(replies); ; {
			content, err := dap.ReadBaseMessage(reader)
			if err != nil {
				return
			}
			var message testMessage
			if err := json.Unmarshal(content, &message); err != nil {
				t.Errorf("invalid message %s: %v", content, err)
			}
			c.messages <- message
		}
	}()
	t.Cleanup(func() {
		requests.Close()
		for range c.messages { // until Serve returns
		}
	})
	return c
}

func (c *testClient) waitForMessage(description string, matches func(testMessage) bool) testMessage {
	c.t.Helper()
	for {
		if index := slices.IndexFunc(c.pending, matches); index >= 0 {
			message := c.pending[index]
			c.pending = slices.Delete(c.pending, index, index+1)
			return message
		}
		select {
		case message, ok := <-c.messages:
			if !ok {
				c.t.Fatalf("the server exited before %s; pending messages: %+v", description, c.pending)
			}
			if c.messageSeq++; message.Seq != c.messageSeq {
				c.t.Errorf("seq = %d, expected %d", message.Seq, c.messageSeq)
			}
			c.pending = append(c.pending, message)
		case <-time.After(receiveTimeout):
			c.t.Fatalf("timeout before %s; pending messages: %+v", description, c.pending)
		}
	}
}

func (c *testClient) writeRequest(command, arguments string) {
	c.t.Helper()
	c.requestSeq++
	text := fmt.Sprintf(`{"seq": %d, "type": "request", "command": %q, "arguments": %s}`, c.requestSeq, command, arguments)
	if err := dap.WriteBaseMessage(c.requests, []byte(text)); err != nil {
		c.t.Fatal(err)
	}
}

func (c *testClient) exchangeRequest(command, arguments string) testMessage {
	c.t.Helper()
	c.writeRequest(command, arguments)
	return c.waitForMessage("the response to "+command, func(m testMessage) bool {
		return m.Type == "response" && m.RequestSeq == c.requestSeq && m.Command == command
	})
}

// sendRequest returns the body of a response that must be successful.
func (c *testClient) sendRequest(command, arguments string) testBody {
	c.t.Helper()
	response := c.exchangeRequest(command, arguments)
	if !response.Success {
		c.t.Fatalf("%s %s failed: %s", command, arguments, response.Message)
	}
	return testBody{c.t, response.Body}
}

func (c *testClient) expectError(command, arguments, expectedText string) {
	c.t.Helper()
	if response := c.exchangeRequest(command, arguments); response.Success || !strings.Contains(response.Message, expectedText) {
		c.t.Errorf("%s %s: the response is %+v, expected an error with %q", command, arguments, response, expectedText)
	}
}

func (c *testClient) waitForEvent(name string) testBody {
	c.t.Helper()
	return testBody{c.t, c.waitForMessage("the event "+name, func(m testMessage) bool { return m.Event == name }).Body}
}

// expectStop waits for a stopped event, and checks its reason and the line of the top frame.
func (c *testClient) expectStop(reason string, line int) testBody {
	c.t.Helper()
	event := c.waitForEvent("stopped")
	event.expectFields(`{"reason": %q, "threadId": 1, "allThreadsStopped": true}`, reason)
	c.sendRequest("stackTrace", `{"levels": 1}`).expectFields(`{"stackFrames": [{"line": %d}]}`, line)
	return event
}

func (c *testClient) expectValue(expression, expected string) {
	c.t.Helper()
	c.sendRequest("evaluate", fmt.Sprintf(`{"expression": %q, "context": "watch"}`, expression+",d")).expectFields(`{"result": %q}`, expected)
}

// testBody is the decoded body of a message.
type testBody struct {
	t     *testing.T
	value any
}

// expectFields compares the body with formatted JSON. Objects may have additional keys, and null
// stands for an absent key; arrays and scalars must be equal.
func (b testBody) expectFields(format string, args ...any) {
	b.t.Helper()
	text := fmt.Sprintf(format, args...)
	var expected any
	if err := json.Unmarshal([]byte(text), &expected); err != nil {
		b.t.Fatalf("invalid expectation %s: %v", text, err)
	}
	if !matchJSON(b.value, expected) {
		actual, _ := json.Marshal(b.value) // it was decoded from JSON
		b.t.Errorf("the body is\n%s\nexpected\n%s", actual, text)
	}
}

func matchJSON(actual, expected any) bool {
	switch expected := expected.(type) {
	case map[string]any:
		fields, ok := actual.(map[string]any)
		for key, value := range expected {
			ok = ok && matchJSON(fields[key], value)
		}
		return ok
	case []any:
		items, ok := actual.([]any)
		return ok && slices.EqualFunc(items, expected, matchJSON)
	}
	return reflect.DeepEqual(actual, expected)
}

func (b testBody) getField(key string) testBody {
	fields, _ := b.value.(map[string]any)
	return testBody{b.t, fields[key]}
}

// findItem returns the object in the array at key whose name field equals name.
func (b testBody) findItem(key, name string) testBody {
	b.t.Helper()
	items, _ := b.getField(key).value.([]any)
	for _, item := range items {
		if body := (testBody{b.t, item}); body.getField("name").value == name {
			return body
		}
	}
	b.t.Fatalf("no item of %s is named %q in %v", key, name, b.value)
	return testBody{}
}

// getReference returns variablesReference as JSON text.
func (b testBody) getReference() string { return fmt.Sprint(b.getField("variablesReference").value) }
