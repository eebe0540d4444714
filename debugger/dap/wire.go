package dap

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"sync"

	"github.com/google/go-dap"
)

// request is any request, with its arguments still to be decoded.
type request struct {
	dap.Request
	Arguments json.RawMessage `json:"arguments"`
}

// body is the body of a response or an event, or nil.
type body any

// maxMessageBytes keeps a header that never ends from filling the memory.
const maxMessageBytes = 4 << 20

// readRequests sends each request on, up to the end of the input or until done is closed.
func readRequests(in io.Reader, requests chan<- request, done <-chan struct{}) error {
	limited := &io.LimitedReader{R: in}
	reader := bufio.NewReader(limited)
	for {
		limited.N = maxMessageBytes
		if _, err := reader.Peek(1); errors.Is(err, io.EOF) {
			return nil
		}
		var r request
		content, err := dap.ReadBaseMessage(reader)
		if err == nil {
			err = json.Unmarshal(content, &r)
		}
		if err != nil {
			return fmt.Errorf("the input is not the Debug Adapter Protocol: %w", err)
		}
		if r.Type != "request" {
			continue
		}
		select {
		case requests <- r:
		case <-done:
			return nil
		}
	}
}

// sender numbers and writes messages, from any goroutine. As an io.Writer it is the editor's
// debug console.
type sender struct {
	mu      sync.Mutex
	out     *bufio.Writer
	seq     int
	failure error
	// held, if not nil, keeps what is written, to be the result of a console command.
	held *bytes.Buffer
}

func (s *sender) send(header *dap.ProtocolMessage, message dap.Message) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.seq++
	header.Seq = s.seq
	if s.failure == nil {
		s.failure = errors.Join(dap.WriteProtocolMessage(s.out, message), s.out.Flush())
	}
}

func (s *sender) err() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.failure
}

func (s *sender) event(name string, content body) {
	message := &struct {
		dap.Event
		Body body `json:"body,omitempty"`
	}{dap.Event{Type: "event", Event: name}, content}
	s.send(&message.ProtocolMessage, message)
}

func (s *sender) respond(to request, content body, err error) {
	message := &struct {
		dap.Response
		Body body `json:"body,omitempty"`
	}{dap.Response{Type: "response", RequestSeq: to.Seq, Command: to.Command, Success: err == nil}, content}
	if err != nil {
		message.Message, message.Body = err.Error(), dap.ErrorResponseBody{}
	}
	s.send(&message.ProtocolMessage, message)
}

func (s *sender) Write(text []byte) (int, error) {
	s.mu.Lock()
	held := s.held
	if held != nil {
		held.Write(text)
	}
	s.mu.Unlock()
	if held == nil && len(text) > 0 {
		s.event("output", dap.OutputEventBody{Category: "console", Output: string(text)})
	}
	return len(text), nil
}

func (s *sender) hold() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.held = new(bytes.Buffer)
}

// release returns what has been held, and lets later text through.
func (s *sender) release() (text []byte) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.held != nil {
		text, s.held = s.held.Bytes(), nil
	}
	return text
}
