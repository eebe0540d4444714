package dap

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/google/go-dap"

	"github.com/c5xsim/c5xsim/debugger"
)

// patience is how long a job may keep a request waiting. Most steps are over well within it.
const patience = 200 * time.Millisecond

// job is work that has the machine to itself, in a goroutine of its own.
type job struct {
	move      func(context.Context) debugger.Stop
	arrival   string // the reason to give if it simply arrives
	resumable bool   // move can be called again after a pause, as a continue can
	command   *command

	cancel   context.CancelFunc
	finished chan debugger.Stop
	slow     <-chan time.Time // nil once patience has run out
}

func (s *server) run(j *job) {
	ctx, cancel := context.WithCancel(context.Background())
	if j.finished == nil {
		j.finished, j.slow = make(chan debugger.Stop, 1), time.After(patience)
	}
	j.cancel, s.job = cancel, j
	go func() { j.finished <- j.move(ctx) }()
}

// respond answers the request that has waited for the job, if there is one.
func (j *job) respond() {
	if j.command != nil {
		j.command.respond()
	}
}

// settle gives a young job the time to finish.
func (s *server) settle() {
	if s.job == nil || s.job.slow == nil {
		return
	}
	select {
	case stop := <-s.job.finished:
		s.finishJob(stop)
	case <-s.job.slow:
		s.noteSlowJob()
	}
}

// noteSlowJob tells the editor of a console command that is running the machine, so that it
// offers to pause.
func (s *server) noteSlowJob() {
	if s.job.slow = nil; s.job.command != nil {
		s.job.command.announced = true
		_, _ = s.Write(s.release()) // never fails
		s.event("continued", dap.ContinuedEventBody{ThreadId: thread, AllThreadsContinued: true})
	}
}

func (s *server) interrupt() debugger.Stop {
	j := s.job
	j.cancel()
	s.job = nil
	return <-j.finished
}

// borrowMachine pauses the running job. The function that it returns lets a continue go on, unless
// the request has replaced the program or started a job of its own. A step cannot be taken up
// again, so it ends as a pause.
func (s *server) borrowMachine() (giveBack func()) {
	j, program := s.job, s.Program
	stop := s.interrupt()
	if stop.Reason != debugger.Paused || !j.resumable {
		s.job = j
		s.finishJob(stop)
		return func() {}
	}
	return func() {
		if s.Program == program && s.job == nil {
			s.run(j)
		} else if s.job != nil && s.job.command != nil {
			s.job.command.announced = true
		}
	}
}

// moving makes the handler of a motion, which may be by lines or by instructions.
func (s *server) moving(byLine, byInstruction debugger.Motion, direction debugger.Direction) handler {
	return on(machineAtRest, func(arguments dap.NextArguments) (body, error) {
		d, motion := s.Debugger, byLine
		if arguments.Granularity == "instruction" {
			motion = byInstruction
		}
		s.after(func() {
			s.run(&job{arrival: "step", resumable: motion == debugger.Continue, move: func(ctx context.Context) debugger.Stop {
				return d.Resume(ctx, motion, direction)
			}})
		})
		if motion == debugger.Continue && direction == debugger.Forward {
			return dap.ContinueResponseBody{AllThreadsContinued: true}, nil
		}
		return nil, nil
	})
}

func (s *server) pause(struct{}) (body, error) {
	if s.job != nil {
		s.job.resumable = false
		s.job.cancel()
	}
	return nil, nil
}

func (s *server) finishJob(stop debugger.Stop) {
	j := s.job
	j.cancel()
	s.job = nil
	j.respond()
	if c := j.command; c != nil && !s.afterCommand(c) {
		return
	}
	if stop.Reason != debugger.Refused {
		s.last = stop
	}
	s.containers = nil
	event := s.stoppedEvent(stop, j.arrival)
	if j.command == nil && event.Text != "" {
		fmt.Fprintln(&s.sender, event.Text)
	}
	if s.config.NoDebug && stop.Reason != debugger.Paused {
		s.end()
		s.followUp()
		return
	}
	s.event("stopped", event)
}

func (s *server) stoppedEvent(stop debugger.Stop, arrival string) dap.StoppedEventBody {
	event := dap.StoppedEventBody{Reason: arrival, ThreadId: thread, AllThreadsStopped: true, Text: s.Debugger.Describe(stop)}
	switch stop.Reason {
	case debugger.Triggered:
		s.describeHits(&event, stop.Hits)
	case debugger.Halted:
		event.Reason = "halt"
	case debugger.InputEnded:
		event.Reason = "end of input"
	case debugger.Paused:
		event.Reason, event.Text = "pause", ""
	case debugger.Faulted:
		event.Reason = "exception"
	case debugger.StartOfHistory:
		event.Reason = "entry"
	}
	event.Description, _, _ = strings.Cut(event.Text, "\n")
	return event
}

func (s *server) describeHits(event *dap.StoppedEventBody, hits []debugger.Hit) {
	var texts []string
	event.Reason = "breakpoint"
	for _, hit := range hits {
		if hit.Breakpoint.Kind.Watches() {
			event.Reason = "data breakpoint"
		}
		if hit.Err != nil {
			texts = append(texts, fmt.Sprintf("The condition cannot be evaluated: %v", hit.Err))
		}
		if hit.Breakpoint.Kind != debugger.AtCode {
			texts = append(texts, s.Debugger.DescribeHit(hit))
		}
		if b := s.planted[hit.Breakpoint]; b != nil {
			event.Reason, event.HitBreakpointIds = b.reason, append(event.HitBreakpointIds, b.id)
		}
	}
	event.Text = strings.Join(texts, "\n")
}
