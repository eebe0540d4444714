package asm

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/c5xsim/c5xsim/toolchain/diag"
)

// finding is a diagnostic, and the count of the statement that it is about.
type finding struct {
	diag.Diagnostic
	order int32
}

const (
	maxChainNotes  = 8  // of the includes and calls that lead to a statement
	maxSuggestions = 20 // each costs a look at every symbol
)

func (a *assembler) errorf(where span, format string, args ...any) {
	a.report(diag.Error, where, fmt.Sprintf(format, args...))
}

func (a *assembler) warnf(where span, format string, args ...any) {
	if a.hasRoom(diag.Warning) {
		a.report(diag.Warning, where, fmt.Sprintf(format, args...))
	}
}

// abortf reports an error after which the rest of the source is not worth reading.
func (a *assembler) abortf(where span, format string, args ...any) {
	a.errorf(where, format, args...)
	a.leaving = exitAbort
}

func (a *assembler) wholeLine() span {
	return span{text: a.at.text[:indexUnquoted(a.at.text, ';')]}.trim()
}

func (a *assembler) hasRoom(severity diag.Severity) bool {
	return a.leaving != exitAbort && (severity == diag.Error || len(a.findings)-a.errors <= maxFindings)
}

func (a *assembler) report(severity diag.Severity, where span, message string, notes ...diag.Diagnostic) {
	if !a.hasRoom(severity) {
		return
	}
	d := diag.Diagnostic{
		Pos:      diag.Pos{File: a.at.origin.file, Line: int(a.at.line), Column: where.at + 1},
		Severity: severity,
		Message:  message,
		Source:   a.at.text,
		Length:   len(where.text),
		Notes:    append(notes, chain(a.at.origin)...),
	}
	switch {
	case severity == diag.Error && a.errors == maxFindings:
		d = diag.Errorf(d.Pos, "stopping after %d errors", maxFindings)
		a.leaving = exitAbort
	case severity != diag.Error && len(a.findings)-a.errors == maxFindings:
		d = diag.Notef(d.Pos, "further warnings and messages are not shown")
	}
	if severity == diag.Error {
		a.errors++
	}
	a.findings = append(a.findings, finding{d, a.at.order})
}

// chain tells how assembly came to an origin, innermost step first.
func chain(o *origin) []diag.Diagnostic {
	var notes []diag.Diagnostic
	for ; o.from != nil; o = o.from.origin {
		operation := splitLine(o.from.text).operation
		pos := diag.Pos{File: o.from.origin.file, Line: int(o.from.line), Column: operation.at + 1}
		note := diag.Notef(pos, "in %s, included here", o.file)
		if o.macro != nil {
			note = diag.Notef(pos, "in the macro %s, called here", o.macro.name)
			note.Source, note.Length = o.from.text, len(operation.text)
		}
		notes = append(notes, note)
	}
	if hidden := len(notes) - maxChainNotes; hidden > 1 {
		const half = maxChainNotes / 2
		notes = slices.Replace(notes, half, half+hidden, diag.Notef(notes[half].Pos, "and through %d more calls and includes", hidden))
	}
	return notes
}

func (a *assembler) diagnostics() diag.List {
	slices.SortStableFunc(a.findings, func(x, y finding) int { return cmp.Compare(x.order, y.order) })
	var list diag.List
	for _, f := range a.findings {
		list = append(list, f.Diagnostic)
	}
	return list
}

func (a *assembler) didYouMean(name string, candidates iter.Seq[string]) string {
	if a.errors >= maxSuggestions {
		return ""
	}
	return diag.DidYouMean(name, candidates)
}

func (a *assembler) unknownOperation(s *statement) {
	name := s.operation.text
	var candidates []string
	for known := range maps.Values(a.macros) {
		candidates = append(candidates, known.name)
	}
	for key, op := range operations() {
		if op.directive != nil {
			key = op.directive.name
		}
		candidates = append(candidates, key)
	}
	kind, advice := "mnemonic", a.didYouMean(name, slices.Values(candidates))
	switch {
	case name == "":
		a.errorf(s.operation, "expected an instruction")
		return
	case name[0] == '.':
		kind = "directive"
	case name[0] == '*':
		advice = "; a comment needs ; unless its * is in column 1"
	case findOperation(s.label.text) != nil || foldedLookup(a.macros, s.label.text) != nil:
		advice = fmt.Sprintf("; %s is taken as a label because it starts in column 1", s.label.text)
	case s.label.text == "" && findOperation(splitLine(" "+s.operands.text).operation.text) != nil:
		advice = "; a label must start in column 1"
	}
	a.errorf(s.operation, "unknown %s %s%s", kind, name, advice)
}

func (a *assembler) undefinedSymbol(name span) {
	advice := a.didYouMean(name.text, a.definedNames())
	_, isMapped := a.registerOfTarget(name.text)
	switch _, problem := parseNumber("0" + name.text); {
	case isLocal(name.text):
		advice = "; a local label lasts only until .newblock, a change of section or an include"
	case isMapped:
		advice = "; .mmregs defines it"
	case advice != "":
	case problem == "" && name.text[len(name.text)-1]|0x20 == 'h':
		advice = "; a hexadecimal number starts with a digit, as in 0" + name.text
	case a.hasty:
		advice = "; here only symbols defined above can be used"
	case a.outside == nil && !a.dsk && a.at.origin.file != "":
		advice = "; if another file defines it, declare it with .ref"
	}
	a.errorf(name, "undefined symbol %s%s", name.text, advice)
}

func (a *assembler) badName(name span) {
	if name.text == "" {
		a.errorf(name, "expected a symbol")
		return
	}
	a.errorf(name, "%s is not a symbol, which is made of letters, digits, _ and $ and does not start with a digit", name.text)
}

func (a *assembler) redefined(name span, s *symbol) {
	message := name.text + " is already defined"
	switch {
	case isLocal(name.text):
		message += "; .newblock frees the local labels"
	case len(name.text) > significant && name.text != s.name:
		message += fmt.Sprintf(" as %s; only the first %d characters count", s.name, significant)
	case s.origin.macro != nil && s.kind == label && s.line == a.at.line:
		message += "; write " + name.text + "? for a label that is new in each call of the macro"
	}
	a.report(diag.Error, name, message, diag.Notef(diag.Pos{File: s.origin.file, Line: int(s.line)}, "the first definition is here"))
}

// userMessage makes the handler of .emsg, .wmsg or .mmsg.
func userMessage(severity diag.Severity) func(*assembler, *statement) {
	return func(a *assembler, s *statement) {
		var text strings.Builder
		if !strings.HasPrefix(s.operands.text, `"`) {
			text.WriteString(s.operands.text)
		} else {
			for _, part := range a.list(s.operands) {
				contents, _ := unquote(part.text)
				text.WriteString(contents)
			}
		}
		a.report(severity, s.operation, text.String())
	}
}

// ParseTarget reads the generation in a -v option or a .version directive.
func ParseTarget(generation string) (Target, error) {
	switch strings.ToLower(generation) {
	case "50":
		return C5x, nil
	case "2xx", "29":
		return C2xx, nil
	case "10", "16", "20", "25":
		return C5x, fmt.Errorf("generation %s is not a target of this assembler; to port C1x or C2x source to the C5x, assemble it with -v50 -p", generation)
	}
	return C5x, errors.New("the generation must be 50 or 2xx")
}

func plural(count int, noun string) string {
	if count == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", count, noun)
}
