package main

import (
	"context"
	"fmt"
	"os"
	"time"

	"golang.org/x/term"

	"github.com/c5xsim/c5xsim/board"
	"github.com/c5xsim/c5xsim/internal/report"
)

const (
	progressDelay    = time.Second // a shorter run shows none
	progressInterval = 100 * time.Millisecond
)

// progress keeps one line on the terminal up to date during a long run.
type progress struct {
	session *session
	start   uint64
	due     time.Time
	width   int // of the line that is showing
}

func (s *session) runShowingProgress(ctx context.Context) board.Stop {
	if s.flags.quiet || s.WritesStdout() || !term.IsTerminal(int(os.Stderr.Fd())) {
		return s.Run(ctx, s.goal, nil)
	}
	p := progress{session: s, start: s.Machine.CPU.Cycles, due: time.Now().Add(progressDelay)}
	defer p.clear()
	return s.Run(ctx, s.goal, p.update)
}

func (p *progress) update() {
	if time.Now().Before(p.due) {
		return
	}
	p.due = time.Now().Add(progressInterval)
	m := p.session.Machine
	line := fmt.Sprintf("%d cycles, %s on the chip; Ctrl-C stops", m.CPU.Cycles, report.Duration(float64(m.CPU.Cycles)/m.Board().ClockHz))
	if done := max(p.session.InputRead(), float64(m.CPU.Cycles-p.start)/float64(p.session.goal.Cycle-p.start)); done >= 0.005 {
		line = fmt.Sprintf("%3.0f%%  %s", 100*done, line)
	}
	p.width = max(p.width, len(line))
	fmt.Fprintf(os.Stderr, "\r%-*s", p.width, line)
}

func (p *progress) clear() {
	if p.width > 0 {
		fmt.Fprintf(os.Stderr, "\r%*s\r", p.width, "")
	}
}
