package asm

import (
	"strings"

	"github.com/c5xsim/c5xsim/internal/textfile"
)

// origin is a file, or one expansion of a macro, and how assembly came to it.
type origin struct {
	file     string
	macro    *expansion // nil in a file
	from     *place     // the .include or the call; nil for the main source
	includes int        // how many enclose it
	calls    int
	unlisted bool // reached through .include rather than .copy
}

// place is a statement: where it is written, and all that its expressions depend on.
type place struct {
	origin  *origin
	text    string // after substitution
	line    int32
	order   int32 // counts the statements read
	section *section
	offset  int32
	locals  *localLabels
}

// outermostCall returns the line of a file that the statement came from.
func (p *place) outermostCall() *place {
	for p.origin.macro != nil {
		p = p.origin.from
	}
	return p
}

// reader yields the lines of a file, a macro's body or one round of a loop.
type reader struct {
	origin     *origin
	rest       string
	line       int32 // of the last line read
	loops      int   // how many enclose it in the same origin
	depth      int   // how many loops enclose it in all
	conditions []condition
	current    statement // kept here so that a line costs no allocation
}

// exit says how far a directive leaves the text being read.
type exit uint8

const (
	exitNone   exit = iota
	exitLoop        // .break
	exitMacro       // .mexit
	exitSource      // .end
	exitAbort       // a limit was passed, or the source must be read again
)

// read assembles the reader's lines, and comes back to the statement that led there.
func (a *assembler) read(r *reader) {
	outerReader, outer := a.reader, a.at
	a.reader = r
	for r.rest != "" && a.leaving == exitNone {
		a.nextLine()
		a.statement()
	}
	if a.leaving == exitNone && len(r.conditions) > 0 {
		a.at.origin, a.at.line, a.at.text = r.origin, r.conditions[0].line, r.conditions[0].text
		a.errorf(a.wholeLine(), ".if has no .endif")
	}
	a.reader = outerReader
	a.at.origin, a.at.line, a.at.text = outer.origin, outer.line, outer.text
}

func (a *assembler) nextLine() {
	r := a.reader
	a.at.text, r.rest = textfile.CutLine(r.rest)
	r.line++
	a.at.origin, a.at.line = r.origin, r.line
	a.at.order++
	a.at.section, a.at.offset = a.current, int32(a.current.size())
	a.spend(len(a.at.text) + lineCost)
}

func (a *assembler) spend(cost int) {
	if a.spent += cost; a.spent > baseBudget && a.spent-baseBudget > budgetPerByte*a.fileBytes {
		a.abortf(a.wholeLine(), "loops, macros and includes expand to too much text: the limit is %d MiB, plus %d times the source",
			baseBudget>>20, budgetPerByte)
	}
}

// statement assembles the current line.
func (a *assembler) statement() {
	inMacro := a.at.origin.macro != nil
	if inMacro && strings.HasPrefix(a.at.text, "!") {
		return
	}
	if a.listing != nil {
		a.listLine()
	}
	s := &a.reader.current
	*s = a.splitForced()
	substitutes := inMacro || len(a.substitutions) > 0
	if substitutes {
		a.substituteFields(s)
	}
	var called *macro
	var op *operation
	if s.operation.text != "" {
		if len(a.macros) > 0 {
			called = foldedLookup(a.macros, s.operation.text)
		}
		if called == nil {
			op = findOperation(s.operation.text)
		}
	}
	if (substitutes || strings.IndexByte(s.operands.text, '$') >= 0) && !op.is(rawOperands) {
		s.operands = a.substituteIn(s.operands)
	}
	if a.listing != nil {
		a.listSubstitution(op)
	}
	if a.leaving == exitNone {
		a.perform(s, called, op)
	}
}

// splitForced splits the current line, after the forced substitutions that macros and loops allow.
func (a *assembler) splitForced() statement {
	if a.at.origin.macro != nil || a.reader.loops > 0 {
		a.forceSubstitutions()
	}
	return splitLine(a.at.text)
}

func (a *assembler) perform(s *statement, called *macro, op *operation) {
	if a.building != nil && called == nil && !op.is(inStructure) {
		a.member(s, op)
		return
	}
	if s.label.text != "" && !op.is(ownsLabel) {
		a.defineLabel(s.label)
	}
	switch {
	case called != nil:
		a.call(called, s)
	case op == nil && s.operation.text != "":
		a.unknownOperation(s)
	case op == nil:
	case op.mnemonic != nil:
		a.instruction(op.mnemonic, s)
		a.record(true)
	case op.is(makesData):
		op.directive.run(a, s)
		a.record(false)
	default:
		op.directive.run(a, s)
	}
}

// passLine reads a line without assembling it, and returns the directive on it, if any.
func (a *assembler) passLine() string {
	a.nextLine()
	text := a.at.text
	if strings.IndexByte(text, '.') < 0 || text[0] == '!' {
		return ""
	}
	// A label such as x:n: is whole only after forced substitution, so pass it by its blanks.
	if label := strings.IndexAny(text, " \t;"); label > 0 && text[0] != '*' && strings.Count(text[:label], ":") > 1 {
		text = text[label:]
	}
	if op := findOperation(splitLine(text).operation.text); op != nil && op.directive != nil {
		return op.directive.name
	}
	return ""
}

// block is the text between a directive and the one that closes it.
type block struct {
	text string
	line int32 // of the opening directive
}

// takeBlock reads up to the directive that closes the current one, and stays at the current one.
func (a *assembler) takeBlock(opener, closer string) (block, bool) {
	r, opened := a.reader, a.at
	body := block{text: r.rest, line: r.line}
	depth := 1
	for depth > 0 && r.rest != "" && a.leaving == exitNone {
		unread := len(r.rest)
		switch a.passLine() {
		case opener:
			depth++
		case closer:
			if depth--; depth > 0 {
				break
			}
			if splitLine(a.at.text).label.text != "" { // the label is part of the block
				unread = len(r.rest)
			}
			body.text = body.text[:len(body.text)-unread]
		}
		if a.listing != nil {
			a.listLine()
		}
	}
	a.at.text, a.at.line = opened.text, opened.line
	if depth > 0 {
		a.errorf(a.wholeLine(), "%s has no %s", opener, closer)
	}
	return body, depth == 0
}

func (a *assembler) end(*statement) { a.leaving = exitSource }
