package asm

import "strings"

// span is a part of the current line, and the offset at which it starts.
type span struct {
	text string
	at   int
}

func (s span) from(i int) span     { return span{s.text[i:], s.at + i} }
func (s span) slice(i, j int) span { return span{s.text[i:j], s.at + i} }
func (s span) end() span           { return s.from(len(s.text)) }

func (s span) trim() span {
	start, end := skipBlanks(s.text, 0), len(s.text)
	for end > start && isBlank(s.text[end-1]) {
		end--
	}
	return s.slice(start, end)
}

// statement is a line split into its fields, without the comment.
type statement struct {
	label, operation, operands span
}

func isBlank(c byte) bool  { return c <= ' ' }
func isDigit(c byte) bool  { return c-'0' <= 9 }
func isLetter(c byte) bool { return (c|0x20)-'a' <= 'z'-'a' }
func isQuote(c byte) bool  { return c == '"' || c == '\'' }

func toUpper(c byte) byte {
	if c-'a' <= 'z'-'a' {
		return c - 'a' + 'A'
	}
	return c
}

// isWordByte tells the bytes of numbers and of substitution symbols.
func isWordByte(c byte) bool { return isLetter(c) || isDigit(c) || c == '_' || c == '$' }

func skipBlanks(text string, i int) int {
	for i < len(text) && isBlank(text[i]) {
		i++
	}
	return i
}

func skipWord(text string, i int) int {
	for i < len(text) && isWordByte(text[i]) {
		i++
	}
	return i
}

// skipName passes a symbol, which may also hold dots and end in a question mark.
func skipName(text string, i int) int {
	for i < len(text) && (isWordByte(text[i]) || text[i] == '.') {
		i++
	}
	if i < len(text) && text[i] == '?' {
		i++
	}
	return i
}

// skipQuoted passes the quotation that opens at i, in which a doubled quote stands for itself.
func skipQuoted(text string, i int) (end int, closed bool) {
	quote := text[i]
	for i++; i < len(text); i++ {
		if text[i] != quote {
			continue
		}
		if i+1 == len(text) || text[i+1] != quote {
			return i + 1, true
		}
		i++
	}
	return len(text), false
}

// indexUnquoted finds a byte outside quotations, or returns the length of the text.
func indexUnquoted(text string, wanted byte) int {
	for i := 0; i < len(text); i++ {
		if c := text[i]; c == wanted {
			return i
		} else if isQuote(c) {
			end, _ := skipQuoted(text, i)
			i = end - 1
		}
	}
	return len(text)
}

func isName(text string) bool {
	return text != "" && text != "$" && text != "." && text[0] != '?' && !isDigit(text[0]) && skipName(text, 0) == len(text)
}

// unquote returns the contents of text if it is one whole string in double quotes, and else text itself.
func unquote(text string) (contents string, quoted bool) {
	if text == "" || text[0] != '"' {
		return text, false
	}
	if end, closed := skipQuoted(text, 0); !closed || end != len(text) {
		return text, false
	}
	return strings.ReplaceAll(text[1:len(text)-1], `""`, `"`), true
}

func splitLine(text string) (s statement) {
	line, i := span{text: text}, 0
	for i < len(text) && text[i] == '\f' {
		i++
	}
	if i == len(text) || text[i] == '*' || text[i] == ';' {
		return s
	}
	start := i
	for i < len(text) && !isBlank(text[i]) && text[i] != ':' && text[i] != ';' {
		i++
	}
	s.label = line.slice(start, i)
	if i > start && i < len(text) && text[i] == ':' {
		i++
	} else if i > start && text[start] == '.' && findOperation(s.label.text) != nil {
		s.label, i = span{}, start // no one means .text or .end as a label
	}
	start = skipBlanks(text, i)
	i = skipName(text, start)
	if s.label.text == "" && i > start && i < len(text) && text[i] == ':' {
		s.label = line.slice(start, i)
		start = skipBlanks(text, i+1)
		i = skipName(text, start)
	}
	if i == start { // not a name, but it stands where the operation should
		for i < len(text) && !isBlank(text[i]) && text[i] != ';' {
			i++
		}
	}
	s.operation = line.slice(start, i)
	s.operands = line.slice(i, i+indexUnquoted(text[i:], ';')).trim()
	return s
}

// list splits operands at commas. The result lasts until the next call.
func (a *assembler) list(operands span) []span {
	a.spans = a.spans[:0]
	if operands.text == "" {
		return nil
	}
	for {
		comma := indexUnquoted(operands.text, ',')
		a.spans = append(a.spans, operands.slice(0, comma).trim())
		if comma == len(operands.text) {
			return a.spans
		}
		operands = operands.from(comma + 1)
	}
}

// arguments is list for a directive that takes from least to most operands. It pads the result
// to most with empty spans.
func (a *assembler) arguments(s *statement, least, most int) ([]span, bool) {
	list := a.list(s.operands)
	if len(list) < least {
		a.errorf(s.operands.end(), "missing operand: the form is %s", findOperation(s.operation.text).directive.usage())
		return nil, false
	}
	if len(list) > most {
		a.surplus(list[most])
	}
	for len(list) < most {
		list = append(list, s.operands.end())
	}
	return list[:most], true
}

func (a *assembler) surplus(operand span) {
	if operand.text != "" {
		a.warnf(operand, "surplus operand ignored (a comment starts with ;)")
	}
}

// foldedLookup finds a name, in any letter case, among upper-case keys.
func foldedLookup[T any](table map[string]*T, name string) *T {
	var buffer [significant]byte
	upper := append(buffer[:0], name...)
	for i, c := range upper {
		upper[i] = toUpper(c)
	}
	return table[string(upper)]
}
