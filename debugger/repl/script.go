package repl

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/c5xsim/c5xsim/debugger/expr"
	"github.com/c5xsim/c5xsim/internal/dosfs"
	"github.com/c5xsim/c5xsim/internal/plain"
	"github.com/c5xsim/c5xsim/internal/textfile"
	"github.com/c5xsim/c5xsim/toolchain/diag"
)

// The limits of the command language.
const (
	MaxNesting   = 100     // of scripts, blocks and the user's commands
	MaxLineBytes = 1 << 20 // of one command
)

var (
	errInterrupted = errors.New("interrupted")
	errResumed     = errors.New("a breakpoint's commands end at the first that runs the machine")
	errLoopBreak   = errors.New("loop_break is outside any while")
	errTooDeep     = fmt.Errorf("scripts, blocks and commands nest more than %d deep", MaxNesting)
	errLongLine    = fmt.Errorf("the line is longer than %d bytes", MaxLineBytes)
)

// line is one line of commands.
type line struct {
	text string
	pos  diag.Pos // empty if it was typed
}

// scriptError is a mistake that has been given its place in a file.
type scriptError struct{ diag.Diagnostic }

func (l line) locate(err error) error {
	if err == nil || l.pos.File == "" || errors.As(err, new(scriptError)) || errors.As(err, new(Quit)) ||
		errors.Is(err, errResumed) || errors.Is(err, errLoopBreak) {
		return err
	}
	mistake := diag.Errorf(l.pos, "%v", err)
	if list, ok := errors.AsType[diag.List](err); ok { // a Message is printed on one line
		mistake.Message, mistake.Notes = "the command failed with these diagnostics:", list
	}
	mistake.Source, mistake.Pos.Column = l.text, len(l.text)-len(strings.TrimLeft(l.text, " \t"))+1
	if syntax, ok := errors.AsType[*expr.SyntaxError](err); ok && strings.Contains(l.text, syntax.Text) {
		mistake.Pos.Column = strings.LastIndex(l.text, syntax.Text) + syntax.Column
	}
	return scriptError{mistake}
}

// reader gathers lines into statements: single lines, or blocks up to their end.
type reader struct {
	lines []line
	depth int
}

// take adds a line, and carries out the statement if that is now whole.
func (r *reader) take(ctx context.Context, s *Session, next line) error {
	r.lines = append(r.lines, next)
	if r.depth += s.blockChange(next.text); r.depth > 0 && r.depth <= MaxNesting {
		return nil
	}
	lines, depth := r.lines, r.depth
	if *r = (reader{}); depth > MaxNesting {
		return next.locate(errTooDeep)
	}
	return s.perform(ctx, lines[:max(len(lines)-1, 1)])
}

func (r *reader) finish() error {
	if r.depth == 0 {
		return nil
	}
	head := r.lines[0]
	*r = reader{}
	return head.locate(fmt.Errorf("%q has no end", strings.Fields(head.text)[0]))
}

// blockChange is 1 for a line that opens a block and -1 for one that closes it.
func (s *Session) blockChange(text string) int {
	if strings.TrimSpace(text) == "end" {
		return -1
	}
	if found, _, err := s.find(text); err == nil && found.hasBody {
		return 1
	}
	return 0
}

// Execute carries out a line as if it were typed: an empty one repeats the last step, and one
// that opens a block is kept until the block's end. Cancelling ctx pauses the machine.
func (s *Session) Execute(ctx context.Context, text string) error {
	if s.typed.depth == 0 && strings.TrimSpace(text) == "" {
		text = s.again
	}
	return s.flushed(s.typed.take(ctx, s, line{text: text}))
}

// RunFile carries out a script. It ends at the first mistake, whose error gives the line.
func (s *Session) RunFile(ctx context.Context, path string) error {
	return s.flushed(s.runFile(ctx, path))
}

// Finish fails if the lines given to Execute have left a block open.
func (s *Session) Finish() error { return s.typed.finish() }

func (s *Session) flushed(err error) error {
	if failure := s.out.Flush(); failure != nil {
		return failure
	}
	return err
}

func (s *Session) runFile(ctx context.Context, path string) error {
	text, err := textfile.Read(dosfs.Host(), path)
	if err != nil {
		return err
	}
	s.scripts = append(s.scripts, path)
	defer func() { s.scripts = s.scripts[:len(s.scripts)-1] }()
	return s.runText(ctx, path, text)
}

func (s *Session) runText(ctx context.Context, name, text string) error {
	var lines []line
	for number, text := range textfile.Lines(text) {
		lines = append(lines, line{text, diag.Pos{File: name, Line: number}})
	}
	return s.runLines(ctx, lines)
}

func (s *Session) runLines(ctx context.Context, lines []line) error {
	s.nesting++
	defer func() { s.nesting-- }()
	if s.nesting > MaxNesting {
		return errTooDeep
	}
	var statements reader
	for _, next := range lines {
		if ctx.Err() != nil {
			return next.locate(errInterrupted)
		}
		if err := statements.take(ctx, s, next); err != nil {
			return err
		}
	}
	return statements.finish()
}

// perform carries out a statement, and then the commands of any breakpoint that it reached.
func (s *Session) perform(ctx context.Context, statement []line) error {
	moves := s.moves
	err := s.dispatch(ctx, statement[0].text, statement[1:])
	switch {
	case errors.Is(err, errResumed): // from within a block
	case err != nil:
		s.again, s.due = "", nil
	case !s.inHandler:
		err = s.runHandlers(ctx)
	case s.moves != moves:
		err = errResumed
	}
	return statement[0].locate(err)
}

// runHandlers loops rather than recurses, since commands that end in continue may go on for ever.
func (s *Session) runHandlers(ctx context.Context) error {
	again := s.again
	s.inHandler = true
	defer func() { s.inHandler, s.again = false, again }()
	for len(s.due) > 0 {
		var lines []line
		for _, text := range s.due {
			lines = append(lines, line{text: text})
		}
		s.due = nil
		if err := s.runLines(ctx, lines); err != nil && !errors.Is(err, errResumed) {
			return err
		}
	}
	return nil
}

func (s *Session) dispatch(ctx context.Context, text string, body []line) error {
	text = strings.TrimSpace(text)
	switch {
	case len(text) > MaxLineBytes:
		return errLongLine
	case text == "" || text[0] == '#':
		return nil
	case s.echoes:
		s.printf("%s%s\n", prompt, plain.Line(text))
	}
	found, rest, err := s.find(text)
	if err != nil {
		return err
	}
	c := call{ctx: ctx, command: found, args: rest, body: body}
	if after, ok := strings.CutPrefix(rest, "/"); ok && strings.Contains(found.usage, "[/") {
		c.format, c.args = cutWord(after)
	}
	switch {
	case c.args != "" && found.usage == "":
		return fmt.Errorf("%s takes no arguments", found.name)
	case c.args == "" && found.needsArguments():
		return c.misused()
	}
	if s.again = ""; found.repeats {
		s.again = text
	}
	return found.run(s, c)
}

func cutWord(text string) (word, rest string) {
	text = strings.TrimSpace(text)
	if i := strings.IndexAny(text, " \t"); i >= 0 {
		return text[:i], strings.TrimSpace(text[i:])
	}
	return text, ""
}
