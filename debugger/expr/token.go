package expr

import (
	"strings"
	"unicode/utf8"
)

type tokenKind uint8

const (
	endToken tokenKind = iota
	numberToken
	nameToken
	quotedToken // 'A' or 'odd name', with its quotes
	operatorToken
)

type token struct {
	kind  tokenKind
	text  string
	start int
}

func (t token) end() int { return t.start + len(t.text) }

// scan returns the token after previous.
func scan(text string, previous token) token {
	start := previous.end()
	for start < len(text) && text[start] <= ' ' {
		start++
	}
	rest := text[start:]
	followsOperand := previous.kind == nameToken || previous.text == "]" || previous.text == ")"
	kind, length := operatorToken, 0
	switch {
	case rest == "":
		kind = endToken
	case isDigit(rest[0]) || len(rest) > 1 && rest[0] == '.' && isDigit(rest[1]):
		kind, length = numberToken, numberLength(rest)
	case isLetter(rest[0]) || len(rest) > 1 && rest[0] == '.' && isLetter(rest[1]) && !followsOperand:
		kind, length = nameToken, 1
		for length < len(rest) && (isLetter(rest[length]) || isDigit(rest[length])) {
			length++
		}
	case rest[0] == '\'' && strings.Contains(rest[1:], "'"):
		kind, length = quotedToken, strings.IndexByte(rest[1:], '\'')+2
	default:
		length = operatorLength(rest)
	}
	return token{kind, rest[:length], start}
}

func numberLength(text string) int {
	for i := 1; i < len(text); i++ {
		c := text[i]
		signsExponent := (c == '-' || c == '+') && text[i-1]|0x20 == 'e' && strings.Trim(text[:i-1], "0123456789.") == ""
		startsRange := strings.HasPrefix(text[i:], "..")
		if startsRange || !isLetter(c) && !isDigit(c) && c != '.' && !signsExponent {
			return i
		}
	}
	return len(text)
}

func operatorLength(text string) int {
	if len(text) > 1 && (precedence(text[:2]) > 0 || text[:2] == "->") {
		return 2
	}
	_, size := utf8.DecodeRuneInString(text)
	return size
}

func isDigit(c byte) bool  { return c-'0' < 10 }
func isLetter(c byte) bool { return (c|0x20)-'a' < 26 || c == '_' || c == '$' }

// IsName reports whether text can stand in an expression as a symbol without quotes.
func IsName(text string) bool {
	first := scan(text, token{})
	return first.kind == nameToken && first.text == text && text[0] != '$'
}
