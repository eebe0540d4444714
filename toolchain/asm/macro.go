package asm

import (
	"slices"
	"strings"

	"github.com/c5xsim/c5xsim/toolchain/archive"
)

// maxParameters bounds a macro's parameters and .var symbols together. TI allows 32.
const maxParameters = 256

type macro struct {
	name       string
	file       string
	parameters []string
	body       block
	unread     *archive.Member // of a library, until the first call
}

// expansion is one call of a macro, with its own substitution symbols.
type expansion struct {
	name   string
	number int // makes labels that end in ? unique
	names  []string
	values []string
}

func (a *assembler) defineMacro(s *statement) {
	defined := &macro{name: s.label.text, file: a.at.origin.file}
	defined.parameters = a.addParameters(nil, s.operands)
	if !isName(s.label.text) {
		a.errorf(s.operation, ".macro needs a name, starting in column 1")
	}
	var closed bool
	if defined.body, closed = a.takeBlock(".macro", ".endm"); closed && isName(defined.name) {
		a.macros[strings.ToUpper(defined.name)] = defined
	}
}

func (a *assembler) addParameters(names []string, operands span) []string {
	for _, name := range a.list(operands) {
		if len(names) == maxParameters {
			a.errorf(name, "a macro can have at most %d parameters and variables", maxParameters)
			break
		}
		if a.checkSubstitutionName(name) && !slices.Contains(names, a.key(name.text)) {
			names = append(names, a.key(name.text))
		}
	}
	return names
}

func (a *assembler) call(called *macro, s *statement) {
	if called.unread != nil {
		if called = a.extract(called, s); called == nil {
			return
		}
	}
	from := a.at
	if from.origin.calls == maxMacroDepth {
		a.abortf(s.operation, "macro calls are nested more than %d deep; does %s call itself without end?", maxMacroDepth, called.name)
		return
	}
	a.expansions++
	a.spend(lineCost * (4 + len(called.parameters)))
	e := &expansion{name: called.name, number: a.expansions, names: slices.Clip(called.parameters)}
	e.values = make([]string, len(e.names))
	arguments := a.list(s.operands)
	for i, argument := range arguments[:min(len(arguments), len(e.values))] {
		if i == len(e.values)-1 {
			argument = s.operands.from(argument.at - s.operands.at) // the last takes all that is left
		}
		e.values[i], _ = unquote(argument.text)
	}
	a.read(&reader{rest: called.body.text, line: called.body.line, depth: a.reader.depth, origin: &origin{
		file:     called.file,
		macro:    e,
		from:     &from,
		includes: from.origin.includes,
		calls:    from.origin.calls + 1,
		unlisted: from.origin.unlisted,
	}})
	if a.leaving == exitMacro {
		a.leaving = exitNone
	}
}

func (a *assembler) inMacro(s *statement) bool {
	if a.at.origin.macro == nil {
		a.errorf(s.operation, "%s is outside any macro", s.operation.text)
	}
	return a.at.origin.macro != nil
}

func (a *assembler) exitMacro(s *statement) {
	if a.inMacro(s) {
		a.leaving = exitMacro
	}
}

func (a *assembler) variables(s *statement) {
	if e := a.at.origin.macro; a.inMacro(s) {
		e.names = a.addParameters(e.names, s.operands)
		e.values = append(e.values, make([]string, len(e.names)-len(e.values))...)
	}
}
