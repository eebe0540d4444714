package repl

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/c5xsim/c5xsim/internal/plain"
)

func (s *Session) holds(condition string) (bool, error) {
	e, err := s.scope().Parse(condition)
	if err != nil {
		return false, err
	}
	return e.Holds(s.machine())
}

func (s *Session) source(c call) error { return s.runFile(c.ctx, unquote(c.args)) }

func (s *Session) ifBlock(c call) error {
	holds, err := s.holds(c.args)
	if err != nil {
		return err
	}
	depth := 0
	split := slices.IndexFunc(c.body, func(l line) bool {
		depth += s.blockChange(l.text)
		return depth == 0 && strings.TrimSpace(l.text) == "else"
	})
	switch {
	case holds && split >= 0:
		return s.runLines(c.ctx, c.body[:split])
	case holds:
		return s.runLines(c.ctx, c.body)
	case split >= 0:
		return s.runLines(c.ctx, c.body[split+1:])
	}
	return nil
}

func (s *Session) whileBlock(c call) error {
	for c.ctx.Err() == nil {
		if holds, err := s.holds(c.args); err != nil || !holds {
			return err
		}
		if err := s.runLines(c.ctx, c.body); errors.Is(err, errLoopBreak) {
			return nil
		} else if err != nil {
			return err
		}
	}
	return errInterrupted
}

func (s *Session) define(c call) error {
	if word, rest := cutName(c.args); word == "" || rest != "" {
		return c.misused()
	}
	s.commands = slices.DeleteFunc(s.commands, func(old *command) bool { return old.group == userGroup && old.name == c.args })
	if slices.ContainsFunc(s.commands, func(old *command) bool { return old.firstWord() == c.args || slices.Contains(old.aliases, c.args) }) {
		return fmt.Errorf("%s is a built-in command", c.args)
	}
	s.commands = append(s.commands, &command{
		name: c.args, usage: "[ARGUMENT...]", summary: "Your own command.", group: userGroup, repeats: true,
		run: func(s *Session, use call) error {
			again := s.again
			defer func() { s.again = again }()
			return s.runLines(use.ctx, withArguments(c.body, strings.Fields(use.args)))
		},
	})
	return nil
}

func withArguments(body []line, arguments []string) []line {
	pairs := []string{"$argc", strconv.Itoa(len(arguments))}
	for i, argument := range slices.Backward(arguments) {
		pairs = append(pairs, "$arg"+strconv.Itoa(i), argument)
	}
	replacer, lines := strings.NewReplacer(pairs...), slices.Clone(body)
	for i := range lines {
		lines[i].text = replacer.Replace(lines[i].text)
	}
	return lines
}

func (s *Session) assert(c call) error {
	e, err := s.scope().Parse(c.args)
	if err != nil {
		return err
	}
	return e.Check(s.machine())
}

func (s *Session) verify(call) error {
	expectations, failures := s.options.Target.Expect, 0
	if len(expectations) == 0 {
		return errors.New("there is nothing to verify: give --expect, or open a case of a spec")
	}
	for _, e := range expectations {
		if err := e.Check(s.machine()); err != nil {
			failures++
			s.printf("%s %v\n", s.alarm("FAIL"), err)
		} else {
			s.printf("ok   %s\n", plain.Text(e.String()))
		}
	}
	if failures > 0 {
		return fmt.Errorf("%d of %s failed", failures, counted(len(expectations), "expectation"))
	}
	return nil
}

func (s *Session) quit(c call) error {
	status, err := s.count(c.args, 0)
	if err != nil {
		return err
	}
	return Quit{int(min(status, 255))}
}
