// Package plain makes text from a stranger's file safe to show: whatever a name or a source
// line holds, it cannot move the cursor, change colours or reorder what follows it.
package plain

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Text returns a name as one line of valid UTF-8. Control characters and bytes that are not
// UTF-8 become escapes such as \x1b, so different names stay different.
func Text(s string) string {
	if !strings.ContainsFunc(s, isUnsafe) {
		return s
	}
	var out strings.Builder
	for len(s) > 0 {
		r, size := utf8.DecodeRuneInString(s)
		if isUnsafe(r) {
			quoted := strconv.QuoteToASCII(s[:size])
			out.WriteString(quoted[1 : len(quoted)-1])
		} else {
			out.WriteString(s[:size])
		}
		s = s[size:]
	}
	return out.String()
}

// EscapeMultiline is Text for a file or a message of several lines: it keeps line feeds and tabs.
func EscapeMultiline(s string) string {
	var out strings.Builder
	for {
		index := strings.IndexAny(s, "\n\t")
		if index < 0 {
			return out.String() + Text(s)
		}
		out.WriteString(Text(s[:index]))
		out.WriteByte(s[index])
		s = s[index+1:]
	}
}

// Line returns a line of source as valid UTF-8. It keeps tabs and replaces each other control
// character or foreign byte by one character, so columns stay where they were.
func Line(s string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\t' || !isUnsafe(r):
			return r
		case unicode.IsSpace(r):
			return ' '
		default:
			return utf8.RuneError
		}
	}, s)
}

func isUnsafe(r rune) bool {
	if r < utf8.RuneSelf {
		return r < ' ' || r == 0x7F
	}
	return r == utf8.RuneError || !unicode.IsGraphic(r)
}
