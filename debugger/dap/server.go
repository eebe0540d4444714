package dap

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/google/go-dap"

	"github.com/c5xsim/c5xsim/debugger"
	"github.com/c5xsim/c5xsim/internal/sourcefile"
)

// thread is the ID of the only thread.
const thread = 1

type server struct {
	sender
	launch   Launcher
	client   dap.InitializeRequestArguments
	handlers map[string]handler

	config     Config
	*Program   // nil before launch
	finder     *sourcefile.Finder
	configured bool // the editor has sent its breakpoints
	ended      bool

	job  *job // nil while the machine is stopped
	last debugger.Stop
	// then holds what must follow the response to the request in hand.
	then []func()

	breakpoints
	containers []container // by variablesReference, from 1; good until the machine moves
	listings   []listing   // by sourceReference, from 1
}

// Serve answers one editor until it disconnects or its input ends.
func Serve(in io.Reader, out io.Writer, launch Launcher) error {
	s := &server{launch: launch, client: dap.InitializeRequestArguments{LinesStartAt1: true, ColumnsStartAt1: true}}
	s.out, s.handlers = bufio.NewWriter(out), s.table()
	requests, unread, done := make(chan request), make(chan error, 1), make(chan struct{})
	defer close(done)
	go func() { unread <- readRequests(in, requests, done) }()

	for !s.ended && s.err() == nil {
		var finished <-chan debugger.Stop
		var slow <-chan time.Time
		if s.job != nil {
			finished, slow = s.job.finished, s.job.slow
		}
		select {
		case r := <-requests:
			s.handle(r)
		case stop := <-finished:
			s.finishJob(stop)
		case <-slow:
			s.noteSlowJob()
		case err := <-unread:
			s.settle()
			return errors.Join(err, s.closeProgram())
		}
	}
	return errors.Join(s.err(), s.closeProgram())
}

// need says what a request needs before it can be answered.
type need uint8

const (
	nothing       need = iota
	machineIfAny       // the machine to itself, if there is one yet
	machine            // a machine, to itself for a moment
	machineAtRest      // a machine that is not running
)

type handler struct {
	need need
	run  func(request) (body, error)
}

var errNotLaunched = errors.New("no program has been launched")

// errLater is returned by a handler that responds when its job is done.
var errLater = errors.New("the response comes later")

// on makes the handler of a request with arguments of type A.
func on[A any](need need, run func(A) (body, error)) handler {
	return handler{need, func(r request) (body, error) {
		var arguments A
		if err := r.decode(&arguments); err != nil {
			return nil, err
		}
		return run(arguments)
	}}
}

func (r request) decode(arguments any) error {
	if len(r.Arguments) == 0 {
		return nil
	}
	if err := json.Unmarshal(r.Arguments, arguments); err != nil {
		return fmt.Errorf("the arguments of %s are wrong: %w", r.Command, err)
	}
	return nil
}

func (s *server) table() map[string]handler {
	const forward, backward = debugger.Forward, debugger.Backward
	return map[string]handler{
		"initialize":        {nothing, s.initialize},
		"launch":            on(nothing, s.start),
		"configurationDone": on(nothing, s.configurationDone),
		"restart":           on(machine, s.restart),
		"terminate":         on(nothing, s.terminate),
		"disconnect":        on(nothing, s.disconnect),

		"setBreakpoints":            on(machineIfAny, s.setSourceBreakpoints),
		"setFunctionBreakpoints":    on(machineIfAny, s.setFunctionBreakpoints),
		"setInstructionBreakpoints": on(machineIfAny, s.setInstructionBreakpoints),
		"setDataBreakpoints":        on(machineIfAny, s.setDataBreakpoints),
		"setExceptionBreakpoints":   on(machineIfAny, s.setExceptionBreakpoints),
		"dataBreakpointInfo":        on(machine, s.dataBreakpointInfo),

		"continue":        s.moving(debugger.Continue, debugger.Continue, forward),
		"reverseContinue": s.moving(debugger.Continue, debugger.Continue, backward),
		"next":            s.moving(debugger.NextLine, debugger.NextInstruction, forward),
		"stepIn":          s.moving(debugger.StepLine, debugger.StepInstruction, forward),
		"stepOut":         s.moving(debugger.Finish, debugger.Finish, forward),
		"stepBack":        s.moving(debugger.NextLine, debugger.StepInstruction, backward),
		"pause":           on(nothing, s.pause),

		"threads":       on(nothing, threads),
		"stackTrace":    on(machine, s.stackTrace),
		"source":        on(nothing, s.source),
		"scopes":        on(machine, s.scopes),
		"variables":     on(machine, s.variables),
		"setVariable":   on(machine, s.setVariable),
		"setExpression": on(machine, s.setExpression),
		"evaluate":      {machine, s.evaluate},
		"completions":   on(machine, s.completions),
		"readMemory":    on(machine, s.readMemory),
		"writeMemory":   on(machine, s.writeMemory),
		"disassemble":   on(machine, s.disassemble),
	}
}

func (s *server) handle(r request) {
	content, err := s.answer(r)
	if !errors.Is(err, errLater) {
		s.respond(r, content, err)
	}
	s.followUp()
}

func (s *server) followUp() {
	for len(s.then) > 0 {
		next := s.then[0]
		s.then = s.then[1:]
		next()
	}
}

func (s *server) after(do func()) { s.then = append(s.then, do) }

func (s *server) answer(r request) (body, error) {
	h, known := s.handlers[r.Command]
	if !known {
		return nil, fmt.Errorf("c5xsim does not support the request %+.40q", r.Command)
	}
	if h.need != nothing {
		s.settle()
	}
	if h.need == machineAtRest && s.job != nil {
		return nil, errors.New("the program is running: pause it first")
	} else if h.need != nothing && s.job != nil {
		defer s.borrowMachine()()
	}
	if h.need >= machine && s.Program == nil {
		return nil, errNotLaunched
	}
	return h.run(r)
}

func (s *server) initialize(r request) (body, error) {
	return dap.Capabilities{
		SupportsConfigurationDoneRequest: true, SupportsRestartRequest: true, SupportsTerminateRequest: true,
		SupportsFunctionBreakpoints: true, SupportsInstructionBreakpoints: true, SupportsDataBreakpoints: true,
		SupportsConditionalBreakpoints: true, SupportsHitConditionalBreakpoints: true, SupportsLogPoints: true,
		SupportsStepBack: true, SupportsSteppingGranularity: true, SupportsDelayedStackTraceLoading: true,
		SupportsEvaluateForHovers: true, SupportsSetVariable: true, SupportsSetExpression: true,
		SupportsValueFormattingOptions: true, SupportsCompletionsRequest: true,
		SupportsReadMemoryRequest: true, SupportsWriteMemoryRequest: true, SupportsDisassembleRequest: true,
		ExceptionBreakpointFilters: []dap.ExceptionBreakpointsFilter{
			{Filter: interruptFilter, Label: "Interrupts", Description: "Stop as the chip enters any interrupt"},
		},
	}, r.decode(&s.client)
}

func threads(struct{}) (body, error) {
	return dap.ThreadsResponseBody{Threads: []dap.Thread{{Id: thread, Name: "TMS320C5x"}}}, nil
}

// lineBase and columnBase are what the editor takes from numbers that start at 1.
func (s *server) lineBase() int   { return lessIfFromZero(s.client.LinesStartAt1) }
func (s *server) columnBase() int { return lessIfFromZero(s.client.ColumnsStartAt1) }

func lessIfFromZero(startsAt1 bool) int {
	if startsAt1 {
		return 0
	}
	return 1
}
