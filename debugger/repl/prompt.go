package repl

import (
	"bufio"
	"context"
	"errors"
	"io"
	"os"
	"os/signal"
	"strings"
	"unicode/utf8"

	"github.com/chzyer/readline"

	"github.com/c5xsim/c5xsim/internal/dosfs"
	"github.com/c5xsim/c5xsim/internal/textfile"
)

const (
	prompt       = "(c5x) "
	blockPrompt  = "> "
	historyLines = 1000
)

// Interact reads commands at the process's terminal, with editing, completion and a history
// that is kept in a file unless its name is "". It returns a Quit, or nil after Ctrl-D.
func (s *Session) Interact(ctx context.Context, historyFile string) error {
	terminal, err := readline.NewEx(&readline.Config{
		HistoryFile: historyFile, HistoryLimit: historyLines, DisableAutoSaveHistory: true,
		AutoComplete: completer{s}, EOFPrompt: "quit",
	})
	if err != nil {
		return err
	}
	defer terminal.Close()
	for ctx.Err() == nil {
		if terminal.SetPrompt(prompt); s.typed.depth > 0 {
			terminal.SetPrompt(strings.Repeat(" ", s.typed.depth-1) + blockPrompt)
		}
		text, err := terminal.Readline()
		if errors.Is(err, readline.ErrInterrupt) {
			s.typed, s.again = reader{}, ""
			continue
		} else if err != nil {
			return nil // the terminal has closed
		}
		if strings.TrimSpace(text) != "" {
			_ = terminal.SaveHistory(text) // a history that cannot be kept is no reason to stop
		}
		if width := readline.GetScreenWidth(); width > 0 && !s.fixedWidth {
			s.columns = width
		}
		if err := s.obey(ctx, text); err != nil {
			return err
		}
	}
	return nil
}

// ReadCommands takes commands from a pipe as if they were typed, up to its end or a Quit.
func (s *Session) ReadCommands(ctx context.Context, r io.Reader) error {
	lines := bufio.NewScanner(textfile.NewReader(r))
	lines.Buffer(nil, MaxLineBytes)
	for lines.Scan() && ctx.Err() == nil {
		if err := s.obey(ctx, lines.Text()); err != nil {
			return err
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return errLongLine
	}
	return errors.Join(lines.Err(), s.Finish())
}

// RunPiped is RunFile for a script on standard input. Ctrl-C ends it.
func (s *Session) RunPiped(ctx context.Context, r io.Reader) error {
	text, err := io.ReadAll(io.LimitReader(textfile.NewReader(r), dosfs.MaxFileSize))
	if err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt)
	defer stop()
	return s.flushed(s.runText(ctx, "standard input", string(text)))
}

// obey executes a typed line, which Ctrl-C interrupts. It returns only what ends the session.
func (s *Session) obey(ctx context.Context, text string) error {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt)
	defer stop()
	err := s.Execute(ctx, text)
	if err == nil || errors.As(err, new(Quit)) || s.out.Flush() != nil {
		return err
	}
	s.complain(err)
	return nil
}

type completer struct{ session *Session }

// Do returns what may follow the cursor, and how much of the word is typed already.
func (c completer) Do(text []rune, cursor int) (endings [][]rune, typed int) {
	partial, words := c.session.Complete(string(text[:cursor]))
	for _, word := range words {
		endings = append(endings, []rune(word[len(partial):]))
	}
	return endings, utf8.RuneCountInString(partial)
}
