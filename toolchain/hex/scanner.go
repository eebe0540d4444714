package hex

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/c5xsim/c5xsim/internal/textfile"
	"github.com/c5xsim/c5xsim/toolchain/diag"
)

// What ends a token, besides blanks. File names may hold a drive's colon.
const (
	endsArgument = "{"
	endsFileName = "{},"
	endsWord     = "{},:="
)

// token is a word or a mark of a command file, or an argument of the command line.
type token struct {
	text   string
	quoted bool
	pos    diag.Pos // zero on the command line
	source string   // the line that holds it
}

func (t token) isEnd() bool { return t.text == "" && !t.quoted }

func (t token) is(words ...string) bool {
	for _, word := range words {
		if !t.quoted && strings.EqualFold(t.text, word) {
			return true
		}
	}
	return false
}

func (t token) String() string {
	if t.isEnd() {
		return "nothing"
	}
	return fmt.Sprintf("%+.60q", t.text)
}

// UsageError is a mistake on the command line itself, not in a file.
type UsageError string

func (e UsageError) Error() string { return string(e) }

func (t token) errorf(format string, args ...any) error {
	if t.pos.File == "" {
		return UsageError(fmt.Sprintf(format, args...))
	}
	problem := diag.Errorf(t.pos, format, args...)
	problem.Source, problem.Length = t.source, len(t.text)
	return problem
}

// number reads a constant as TI's linker spells it: 0x1f, 1Fh, 31 or 037.
func (t token) number(what string, most uint32) (uint32, error) {
	digits, base := strings.ToLower(t.text), 10
	if rest, ok := strings.CutSuffix(digits, "h"); ok {
		digits, base = strings.TrimPrefix(rest, "0x"), 16
	} else if rest, ok := strings.CutPrefix(digits, "0x"); ok {
		digits, base = rest, 16
	} else if strings.HasPrefix(digits, "0") {
		base = 8
	}
	value, err := strconv.ParseUint(digits, base, 32)
	if err != nil || value > uint64(most) {
		return 0, t.errorf("%s must be a number from 0 to 0x%x, not %s", what, most, t)
	}
	return uint32(value), nil
}

// scanner cuts a command file into tokens.
type scanner struct {
	line  string
	rest  string // of the line
	later string // the lines after it
	pos   diag.Pos
	// unclosed is where a comment opened that never ends.
	unclosed *token
	ahead    *token
	page     int // the last PAGE of the directive being read
}

// peek returns the next token, and leaves it to be read again.
func (s *scanner) peek() token {
	if s.ahead == nil {
		next := s.next(endsWord)
		s.ahead = &next
	}
	return *s.ahead
}

// accept reads the next token if it is one of the words.
func (s *scanner) accept(words ...string) bool {
	found := s.peek().is(words...)
	if found {
		s.ahead = nil
	}
	return found
}

func (s *scanner) next(stop string) token {
	if ahead := s.ahead; ahead != nil {
		s.ahead = nil
		return *ahead
	}
	s.skipBlanks()
	t, size := s.here(), 1
	switch {
	case s.rest == "":
		return t
	case s.rest[0] == '"':
		t.text, s.rest, _ = strings.Cut(s.rest[1:], `"`)
		t.quoted = true
		return t
	case !strings.Contains(stop, s.rest[:1]):
		for size < len(s.rest) && s.rest[size] > ' ' && s.rest[size] != '"' && strings.IndexByte(stop, s.rest[size]) < 0 && !strings.HasPrefix(s.rest[size:], "/*") {
			size++
		}
	}
	t.text, s.rest = s.rest[:size], s.rest[size:]
	return t
}

func (s *scanner) here() token {
	pos := s.pos
	pos.Column = len(s.line) - len(s.rest) + 1
	return token{pos: pos, source: s.line}
}

func (s *scanner) skipBlanks() {
	for {
		if s.unclosed != nil {
			var closed bool
			if _, s.rest, closed = strings.Cut(s.rest, "*/"); closed {
				s.unclosed = nil
			}
		}
		s.rest = strings.TrimLeftFunc(s.rest, func(r rune) bool { return r <= ' ' })
		switch {
		case strings.HasPrefix(s.rest, "/*"):
			opening := s.here()
			s.unclosed, s.rest = &opening, s.rest[2:]
		case s.rest != "" || s.later == "":
			return
		default:
			s.line, s.later = textfile.CutLine(s.later)
			s.rest = s.line
			s.pos.Line++
		}
	}
}
