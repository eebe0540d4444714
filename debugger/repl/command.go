package repl

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/c5xsim/c5xsim/toolchain/diag"
)

// command is one row of the command table.
type command struct {
	name    string   // one word, or two as in "info registers"
	aliases []string // other spellings of its last word, which beat any abbreviation
	usage   string   // its arguments; "" if it takes none
	summary string
	detail  string
	group   string
	takes   operand // what Tab offers after it
	repeats bool    // an empty line does it again
	hasBody bool    // lines follow, up to end
	run     func(*Session, call) error
}

type operand uint8

const (
	names operand = iota // symbols, registers and variables
	locations
	files
	topics
	interrupts
)

// call is one use of a command.
type call struct {
	ctx     context.Context
	command *command
	format  string // what follows a slash
	args    string
	body    []line
}

func (c call) misused() error { return fmt.Errorf("usage: %s", c.command.synopsis()) }

func (c *command) synopsis() string {
	if c.usage == "" || strings.HasPrefix(c.usage, "[/") {
		return c.name + c.usage
	}
	return c.name + " " + c.usage
}

// needsArguments is true if some of the usage stands outside square brackets.
func (c *command) needsArguments() bool {
	depth := 0
	for _, r := range c.usage {
		switch {
		case r == '[':
			depth++
		case r == ']':
			depth--
		case depth == 0 && r != ' ':
			return true
		}
	}
	return false
}

func (c *command) firstWord() string {
	word, _, _ := strings.Cut(c.name, " ")
	return word
}

// lastWord returns the word that picks the command, and the one that must come before it.
func (c *command) lastWord() (parent, word string) {
	if parent, word, ok := strings.Cut(c.name, " "); ok {
		return parent, word
	}
	return "", c.name
}

func cutName(text string) (name, rest string) {
	text = strings.TrimSpace(text)
	rest = strings.TrimLeftFunc(text, func(r rune) bool {
		return r == '-' || r == '_' || 'a' <= r|0x20 && r|0x20 <= 'z' || '0' <= r && r <= '9'
	})
	return text[:len(text)-len(rest)], strings.TrimSpace(rest)
}

// find returns the command that a line names, and the rest of the line.
func (s *Session) find(text string) (*command, string, error) {
	word, rest := cutName(text)
	if word == "" {
		word, _ = cutWord(text)
	}
	found, err := s.match("", word)
	if err != nil || found.run != nil {
		return found, rest, err
	}
	if word, rest = cutName(rest); word == "" {
		return &command{name: found.name, run: func(s *Session, c call) error { return s.explain(found) }}, rest, nil
	}
	found, err = s.match(found.name, word)
	return found, rest, err
}

// match takes a word whole, as an alias, or as the start of just one command.
func (s *Session) match(parent, word string) (*command, error) {
	var begun []*command
	var known []string
	for _, c := range s.commands {
		own, last := c.lastWord()
		switch {
		case own != parent:
			continue
		case last == word || slices.Contains(c.aliases, word):
			return c, nil
		case strings.HasPrefix(last, word):
			begun = append(begun, c)
		}
		known = append(known, last)
	}
	typed := strings.TrimSpace(parent + " " + word)
	switch len(begun) {
	case 0:
		hint := diag.DidYouMean(word, slices.Values(known))
		if hint == "" {
			hint = strings.TrimSpace("; try help " + parent)
		}
		return nil, fmt.Errorf("unknown command %.40q%s", typed, hint)
	case 1:
		return begun[0], nil
	}
	var candidates []string
	for _, c := range begun {
		candidates = append(candidates, c.name)
	}
	return nil, fmt.Errorf("%q may be %s", typed, strings.Join(candidates, ", "))
}
