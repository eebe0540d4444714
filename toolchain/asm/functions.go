package asm

import (
	"strconv"
	"strings"
)

// functionArity returns how many arguments a $ function takes, or 0 if there is no such function.
func functionArity(name string) int {
	switch strings.ToLower(name) {
	case "$symlen", "$isdefed", "$iscons", "$isname", "$isreg":
		return 1
	case "$symcmp", "$firstch", "$lastch", "$ismember":
		return 2
	}
	return 0
}

func isFunctionCall(word, rest string) bool {
	return strings.HasPrefix(rest[skipBlanks(rest, 0):], "(") && functionArity(word) > 0
}

// callFunction evaluates the call whose arguments follow text[:i], and returns its value and its end.
func (a *assembler) callFunction(name, text string, i int, blame span) (string, int) {
	open := skipBlanks(text, i) + 1
	closing := open + indexUnquoted(text[open:], ')')
	if closing == len(text) {
		a.errorf(blame, "%s has no closing parenthesis", name)
		return "0", closing
	}
	first, second := text[open:closing], ""
	count := 1
	if comma := indexUnquoted(first, ','); comma < len(first) {
		first, second, count = first[:comma], first[comma+1:], 2
	}
	if count != functionArity(name) {
		a.errorf(blame, "%s takes %s", name, plural(functionArity(name), "argument"))
		return "0", closing + 1
	}
	result := a.function(strings.ToLower(name), strings.TrimSpace(first), strings.TrimSpace(second), blame)
	return strconv.Itoa(result), closing + 1
}

func (a *assembler) function(name, first, second string, blame span) int {
	text, isString := a.stringArgument(first)
	switch name {
	case "$symlen":
		if !isString {
			return 0
		}
		return len(text)
	case "$symcmp":
		other, _ := a.stringArgument(second)
		return strings.Compare(text, other)
	case "$firstch":
		return strings.Index(text, a.characterArgument(second, blame)) + 1
	case "$lastch":
		return strings.LastIndex(text, a.characterArgument(second, blame)) + 1
	case "$ismember":
		return a.takeMember(first, second, blame)
	case "$iscons":
		return constantKind(text)
	case "$isdefed":
		return int(truth(a.isDefined(text)))
	case "$isname":
		return int(truth(isName(text)))
	}
	_, isRegister := auxiliaryRegister(text)
	_, isMapped := mappedRegister(text)
	return int(truth(isRegister || isMapped && a.mmregs))
}

// stringArgument reads a quoted string or a substitution symbol. Anything else stands for itself.
func (a *assembler) stringArgument(argument string) (text string, isString bool) {
	if text, isString = a.substitution(argument); !isString {
		text, isString = unquote(argument)
	}
	a.spend(len(text))
	return text, isString
}

func (a *assembler) characterArgument(argument string, blame span) string {
	text, _ := a.stringArgument(argument)
	if len(text) > 2 && text[0] == '\'' && text[len(text)-1] == '\'' {
		text = strings.ReplaceAll(text[1:len(text)-1], "''", "'")
	}
	if len(text) != 1 {
		a.errorf(blame, "expected one character, such as 'a', in place of %s", argument)
	}
	return text
}

// takeMember moves the first item of a list into a symbol.
func (a *assembler) takeMember(item, list string, blame span) int {
	items, found := a.substitution(list)
	if !found || !isName(item) {
		a.errorf(blame, "$ismember takes two substitution symbols")
	}
	if items == "" {
		return 0
	}
	head, tail, _ := strings.Cut(items, ",")
	a.setSubstitution(item, strings.TrimSpace(head))
	a.setSubstitution(list, strings.TrimSpace(tail))
	return 1
}

// constantKind numbers the ways to write a constant as $iscons does.
func constantKind(text string) int {
	if text != "" && text[0] == '\'' {
		if end, closed := skipQuoted(text, 0); closed && end == len(text) {
			return 4
		}
	}
	if text == "" || !isDigit(text[0]) {
		return 0
	}
	if _, problem := parseNumber(text); problem != "" {
		return 0
	}
	switch _, base := radix(text); base {
	case 2:
		return 1
	case 8:
		return 2
	case 16:
		return 3
	}
	return 5
}
