package repl

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/c5xsim/c5xsim/debugger"
	"github.com/c5xsim/c5xsim/debugger/expr"
)

// count evaluates a number of things, which may be left out.
func (s *Session) count(text string, otherwise uint64) (uint64, error) {
	if text == "" {
		return otherwise, nil
	}
	e, err := s.scope().Parse(text)
	if err != nil {
		return 0, err
	}
	return e.Count(s.machine())
}

func (s *Session) dataRange(text string) (debugger.Range, error) {
	return s.debugger.ParseRange(text, s.frame)
}

// words evaluates values that must each fit a word of memory.
func (s *Session) words(texts []string) ([]uint16, error) {
	var words []uint16
	for _, text := range texts {
		if characters, err := strconv.Unquote(text); err == nil && text[0] == '"' {
			for _, character := range []byte(characters) {
				words = append(words, uint16(character))
			}
			continue
		}
		e, err := s.scope().Parse(text)
		if err != nil {
			return nil, err
		}
		word, err := e.Word(s.machine())
		if err != nil {
			return nil, err
		}
		words = append(words, word)
	}
	return words, nil
}

// splitArguments splits at commas, or if there are none at the blanks that stand between two
// operands. It leaves brackets and quotes whole.
func splitArguments(text string) []string {
	if parts := splitAtCommas(text); len(parts) > 1 {
		return parts
	}
	const operators = "+-*/%&|^<>=@?:"
	return splitAt(text, func(i int) bool {
		if !isBlank(text[i]) || i+1 == len(text) || isBlank(text[i+1]) {
			return false
		}
		before := strings.TrimRight(text[:i], " \t")
		isBinary := strings.IndexByte(operators, text[i+1]) >= 0 && (i+2 == len(text) || isBlank(text[i+2]) || strings.IndexByte("<>", text[i+2]) >= 0)
		return before != "" && strings.IndexByte(operators, before[len(before)-1]) < 0 && !isBinary
	})
}

func splitAtCommas(text string) []string {
	return splitAt(text, func(i int) bool { return text[i] == ',' })
}

func isBlank(c byte) bool { return c == ' ' || c == '\t' }

func splitAt(text string, separates func(i int) bool) (parts []string) {
	start, depth, quote := 0, 0, byte(0)
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case quote != 0 && c == '\\':
			i++
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case c == '"' || c == '\'':
			quote = c
		case c == '(' || c == '[':
			depth++
		case c == ')' || c == ']':
			depth--
		case depth == 0 && separates(i):
			parts, start = append(parts, strings.TrimSpace(text[start:i])), i+1
		}
	}
	return append(parts, strings.TrimSpace(text[start:]))
}

// cutFile splits off a file's name, which is in quotes if it holds blanks.
func cutFile(text string) (name, rest string) {
	if inner, quoted := strings.CutPrefix(text, `"`); quoted {
		name, rest, _ = strings.Cut(inner, `"`)
		return name, strings.TrimSpace(rest)
	}
	return cutWord(text)
}

func unquote(name string) string { return strings.Trim(name, `"`) }

// cutCondition splits "TARGET if CONDITION".
func cutCondition(text string) (target, condition string, err error) {
	for i := 0; i+2 <= len(text); i++ {
		rest := text[i+2:]
		if text[i:i+2] != "if" || i > 0 && !isBlank(text[i-1]) || rest != "" && !isBlank(rest[0]) && rest[0] != '(' {
			continue
		}
		if rest == "" {
			err = fmt.Errorf("a condition must follow %q", "if")
		}
		return strings.TrimSpace(text[:i]), strings.TrimSpace(rest), err
	}
	return text, "", nil
}

func parseFormat(text string) (expr.Format, error) {
	if text == "" {
		return expr.Format{}, nil
	}
	return expr.ParseFormat(text)
}

func parsePattern(text string) (*regexp.Regexp, error) { return regexp.Compile("(?i)" + text) }

func counted(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
