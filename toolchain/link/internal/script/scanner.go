package script

import (
	"strings"

	"github.com/c5xsim/c5xsim/toolchain/diag"
)

// scanner reads a command file on the parser's demand. There is no token stream, because what a word is depends
// on its place: "*" is a file or a product, and "a-b" a file name or a difference.
//
// Between calls it stands on the next character that is neither blank nor comment. After the first error it
// stands at the end of the text, so that every loop of the parser stops.
type scanner struct {
	*source
	offset  int
	failure *diag.Diagnostic
}

func (s *scanner) pos() Pos { return Pos{s.source, s.offset} }

func (s *scanner) done() bool { return s.offset >= len(s.text) }

func (s *scanner) rest() string { return s.text[s.offset:] }

// peek returns the next character, or 0 at the end.
func (s *scanner) peek() byte {
	if s.done() {
		return 0
	}
	return s.text[s.offset]
}

func (s *scanner) failAt(pos Pos, format string, args ...any) {
	if s.failure == nil {
		s.failure = new(pos.Errorf(format, args...))
	}
	s.offset = len(s.text)
}

// expected fails, naming what stands in the way.
func (s *scanner) expected(what string) {
	if s.done() {
		end := Pos{s.source, len(strings.TrimRight(s.text, blanks))}
		s.failAt(end, "expected %s, but the file ends here", what)
		return
	}
	found := s.peekRun(isNameChar)
	if found == "" {
		found = s.rest()[:1]
	}
	s.failAt(s.pos(), "expected %s, found '%s'", what, found)
}

const blanks = " \t\r\n\f\v"

// noBreakSpace comes with text that was copied from a web page.
const noBreakSpace = "\u00a0"

func isBlank(c byte) bool { return c == ' ' || '\t' <= c && c <= '\r' }

// advance moves over n characters, and then over blanks and comments.
func (s *scanner) advance(n int) {
	s.offset += n
	for !s.done() {
		rest := s.rest()
		switch {
		case strings.HasPrefix(rest, noBreakSpace):
			s.offset += len(noBreakSpace)
		case isBlank(rest[0]):
			s.offset++
		case strings.HasPrefix(rest, "/*"):
			length := strings.Index(rest[2:], "*/")
			if length < 0 {
				s.failAt(s.pos(), "this comment is never closed with */")
				return
			}
			s.offset += length + 4
		case strings.HasPrefix(rest, "//"):
			length := strings.IndexAny(rest, "\r\n")
			if length < 0 {
				length = len(rest)
			}
			s.offset += length
		default:
			return
		}
	}
}

func (s *scanner) at(text string) bool { return strings.HasPrefix(s.rest(), text) }

func (s *scanner) accept(text string) bool {
	if !s.at(text) {
		return false
	}
	s.advance(len(text))
	return true
}

func (s *scanner) expect(text string) {
	if !s.accept(text) {
		s.expected("'" + text + "'")
	}
}

// closes consumes the closing bracket if it is next, and fails if the text ends without one.
func (s *scanner) closes(bracket string) bool {
	if s.done() {
		s.expected("'" + bracket + "'")
		return true
	}
	return s.accept(bracket)
}

// beyond returns a scanner that has moved over n characters, for looking ahead.
func (s *scanner) beyond(n int) *scanner {
	ahead := *s
	ahead.advance(n)
	return &ahead
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isNameChar(c byte) bool {
	return 'a' <= c|0x20 && c|0x20 <= 'z' || isDigit(c) || c == '_' || c == '.' || c == '$'
}

// isWordChar reports whether c can be in an unquoted option or file name.
func isWordChar(c byte) bool { return !isBlank(c) && c != ',' && c != ';' }

// isPatternChar reports whether c can be in a file or section name inside an output section.
func isPatternChar(c byte) bool { return isWordChar(c) && strings.IndexByte(`(){}="`, c) < 0 }

// peekRun returns the next characters of a class, up to any comment.
func (s *scanner) peekRun(class func(byte) bool) string {
	rest, n := s.rest(), 0
	for n < len(rest) && class(rest[n]) && (rest[n] != '/' || !strings.HasPrefix(rest[n:], "/*")) {
		n++
	}
	return rest[:n]
}

// peekName returns the next name or keyword.
func (s *scanner) peekName() string {
	if isDigit(s.peek()) {
		return ""
	}
	return s.peekRun(isNameChar)
}

// name reads a name, which may be quoted.
func (s *scanner) name(what string) Word {
	if isDigit(s.peek()) {
		s.expected(what)
	}
	return s.word(isNameChar, what)
}

// word reads characters of a class. Any others can stand between double quotes, which are dropped.
func (s *scanner) word(class func(byte) bool, what string) Word {
	w := Word{Pos: s.pos()}
	w.Text = s.peekRun(func(c byte) bool { return c != '"' && class(c) })
	s.offset += len(w.Text)
	if s.peek() == '"' {
		inside := s.rest()[1:]
		length := strings.IndexAny(inside, "\"\r\n")
		if length < 0 || inside[length] != '"' {
			s.failAt(s.pos(), "this quotation is never closed")
			return w
		}
		w.Text += inside[:length]
		s.offset += length + 2
	}
	if w.Text == "" {
		s.offset = w.Pos.offset
		s.expected(what)
	}
	s.advance(0)
	return w
}

// keyword consumes the next name if it is one of words, in any letter case.
func (s *scanner) keyword(words ...string) bool {
	name := s.peekName()
	for _, word := range words {
		if strings.EqualFold(name, word) {
			s.advance(len(name))
			return true
		}
	}
	return false
}

// keywordBefore consumes word, in any letter case, and the bracket after it, if both are next.
func (s *scanner) keywordBefore(word, bracket string) bool {
	name := s.peekName()
	if !strings.EqualFold(name, word) || !s.beyond(len(name)).at(bracket) {
		return false
	}
	s.advance(len(name))
	return s.accept(bracket)
}
