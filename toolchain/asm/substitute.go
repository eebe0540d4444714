package asm

import (
	"slices"
	"strconv"
	"strings"
)

// substitution returns the text that a name stands for: the current macro's, or else the source's.
func (a *assembler) substitution(name string) (string, bool) {
	name = a.key(name)
	if e := a.at.origin.macro; e != nil {
		if i := slices.Index(e.names, name); i >= 0 {
			return e.values[i], true
		}
	}
	text, found := a.substitutions[name]
	return text, found
}

func (a *assembler) setSubstitution(name, text string) {
	name = a.key(name)
	if e := a.at.origin.macro; e != nil {
		if i := slices.Index(e.names, name); i >= 0 {
			e.values[i] = text
			return
		}
	}
	a.substitutions[name] = text
}

func (a *assembler) checkSubstitutionName(name span) bool {
	valid := isName(name.text) && skipWord(name.text, 0) == len(name.text)
	if !valid {
		a.errorf(name, "expected the name of a substitution symbol")
	}
	return valid
}

// assignment splits the operands of .asg or .eval at the last comma.
func (a *assembler) assignment(s *statement) (source span, name string, ok bool) {
	list := a.list(s.operands)
	if len(list) < 2 {
		_, ok = a.arguments(s, 2, 2)
		return span{}, "", ok
	}
	last, before := list[len(list)-1], list[len(list)-2]
	source = s.operands.slice(0, before.at+len(before.text)-s.operands.at)
	return source, last.text, a.checkSubstitutionName(last)
}

func (a *assembler) assign(s *statement) {
	if source, name, ok := a.assignment(s); ok {
		text, quoted := unquote(source.text)
		if !quoted {
			text = a.substituteIn(source).text
		}
		a.setSubstitution(name, text)
	}
}

func (a *assembler) assignValue(s *statement) {
	if source, name, ok := a.assignment(s); ok {
		n, _ := a.constant(a.substituteIn(source))
		a.setSubstitution(name, strconv.FormatInt(n, 10))
	}
}

// substituteFields replaces symbols in the label and the operation, which may change how the line splits.
func (a *assembler) substituteFields(s *statement) {
	before := a.at.text
	if s.operation.text != "" && s.operation.text[0] != '.' {
		a.substituteIn(s.operation)
	}
	if s.label.text != "" {
		a.substituteIn(s.label)
	}
	if a.at.text != before {
		*s = splitLine(a.at.text)
	}
}

// substituteIn replaces the symbols in a part of the current line, and returns what that part has become.
func (a *assembler) substituteIn(part span) span {
	text := a.expand(part.text, part, nil)
	if text == part.text {
		return part
	}
	a.at.text = a.at.text[:part.at] + text + a.at.text[part.at+len(part.text):]
	return span{text, part.at}.trim()
}

// expand replaces substitution symbols, calls of $ functions and unique labels in text. Active
// lists the symbols being replaced, which stay as they are; faults are reported at blame.
func (a *assembler) expand(text string, blame span, active []string) string {
	var out []byte
	copied := 0
	for i := 0; i < len(text) && a.leaving != exitAbort; {
		start := i
		if isQuote(text[i]) {
			i, _ = skipQuoted(text, i)
			continue
		}
		if i = skipWord(text, i); i == start {
			i++
			continue
		}
		word := text[start:i]
		if isDigit(word[0]) || start > 0 && text[start-1] == '.' && (start == 1 || !isWordByte(text[start-2])) {
			continue // a number, or a name such as .text
		}
		var replacement string
		replaced := true
		if e := a.at.origin.macro; e != nil && strings.HasPrefix(text[i:], "?") {
			replacement = word + "$" + strconv.Itoa(e.number) + "$"
			i++
		} else if word[0] == '$' && isFunctionCall(word, text[i:]) {
			replacement, i = a.callFunction(word, text, i, blame)
		} else {
			replacement, replaced = a.expandSymbol(word, blame, active)
		}
		if !replaced {
			continue
		}
		a.spend(len(replacement) + lineCost/4)
		if start == 0 && i == len(text) {
			return replacement
		}
		out = append(append(out, text[copied:start]...), replacement...)
		copied = i
		a.checkGrowth(len(out)-copied, blame)
	}
	if copied == 0 {
		return text
	}
	return string(append(out, text[copied:]...))
}

func (a *assembler) expandSymbol(name string, blame span, active []string) (string, bool) {
	text, found := a.substitution(name)
	if !found || slices.Contains(active, name) {
		return "", false
	}
	if len(active) == maxSubstitutions {
		a.abortf(blame, "substitution symbols stand for one another more than %d deep", maxSubstitutions)
		return "", false
	}
	if text == "" || isDigit(text[0]) && skipWord(text, 0) == len(text) {
		return text, true
	}
	return a.expand(text, blame, append(active, name)), true
}

func (a *assembler) checkGrowth(growth int, blame span) {
	if growth > maxLineGrowth {
		a.abortf(blame, "substitution adds more than %d characters to this line", maxLineGrowth)
	}
}

// forceSubstitutions replaces :name:, :name(i): and :name(i,n): anywhere in the current line.
func (a *assembler) forceSubstitutions() {
	text := a.at.text
	if strings.IndexByte(text, ':') < 0 || text[0] == '*' {
		return
	}
	var out []byte
	copied, comment := 0, indexUnquoted(text, ';')
	for i := 0; i < comment && a.leaving == exitNone; i++ {
		if text[i] != ':' {
			continue
		}
		if replacement, length := a.forced(span{text[i:comment], i}); length > 0 {
			out = append(append(out, text[copied:i]...), replacement...)
			copied = i + length
			a.spend(len(replacement))
			a.checkGrowth(len(out)-copied, span{text[i:copied], i})
			i = copied - 1
		}
	}
	if copied > 0 {
		a.at.text = string(append(out, text[copied:]...))
	}
}

// forced returns the text for the forced substitution that starts rest, and its length, which is 0 if there is none.
func (a *assembler) forced(rest span) (string, int) {
	end := skipWord(rest.text, 1)
	text, found := a.substitution(rest.text[1:end])
	if !found || end == len(rest.text) {
		return "", 0
	}
	if rest.text[end] == ':' {
		return text, end + 1
	}
	closing := end + strings.IndexByte(rest.text[end:], ':') - 1
	if rest.text[end] != '(' || closing <= end || rest.text[closing] != ')' {
		return "", 0
	}
	whole := rest.slice(0, closing+2)
	first, count, hasCount := strings.Cut(a.expand(rest.text[end+1:closing], whole, nil), ",")
	start, ok := a.constant(span{first, rest.at + end + 1})
	length := int64(1)
	if hasCount && ok {
		length, ok = a.constant(span{count, rest.at + end + 1})
	}
	if ok && (start < 1 || length < 0) {
		a.errorf(whole, "a substring starts at 1 or later, and its length is 0 or more")
	}
	text = text[min(max(start, 1)-1, int64(len(text))):]
	return text[:min(max(length, 0), int64(len(text)))], len(whole.text)
}
