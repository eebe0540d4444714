package link

import (
	"sort"

	"github.com/c5xsim/c5xsim/toolchain/coff"
	"github.com/c5xsim/c5xsim/toolchain/link/internal/script"
)

// maxEvaluationDepth bounds the operators and assignments that one value can wait for.
const maxEvaluationDepth = 50_000

// evaluation is the state of evaluating expressions. An assignment is evaluated when its value is first needed,
// which for most is after allocation; so MEMORY and holes can use symbols, and symbols can be used early.
type evaluation struct {
	depth int
}

// value is a number, or an address in a section.
type value struct {
	number  int32
	section *output // nil for an absolute value
	// relative says that the section has no address yet, and number counts from its start.
	relative bool
}

// settled returns v as an address, if its section has one by now.
func (v value) settled() value {
	if v.relative && v.section.placed {
		return value{number: v.number + int32(v.section.run.word), section: v.section}
	}
	return v
}

func (out *output) at(offset int) value { return value{int32(offset), out, true}.settled() }

// counter says what "." means at some point of SECTIONS. With no field set it is 0.
type counter struct {
	inside  *output
	offset  int
	reached bool // offset is known

	after *output     // the entry before this point
	moved *assignment // the assignment to "." before this point
}

type assignment struct {
	*script.Assignment
	at     counter
	number int // its place among all assignments

	state evaluationState
	value value
}

type evaluationState uint8

const (
	unevaluated evaluationState = iota
	evaluating
	evaluated
	failed
)

func (a *assignment) movesCounter() bool { return a.Target.Text == script.Counter }

// evaluateAssignments gives every global symbol its final value.
func (l *linker) evaluateAssignments() {
	for _, a := range l.assignments {
		if s := l.symbols[a.Target.Text]; !a.Provide || s != nil && len(s.assignments) > 0 && s.assignments[0] == a {
			l.assignedValue(a)
		}
	}
	for _, s := range l.symbolOrder {
		if s.defined() {
			s.final, _ = l.symbolValue(s, nil, script.Pos{})
		}
	}
}

func (l *linker) assignedValue(a *assignment) (value, bool) {
	switch a.state {
	case evaluating:
		return l.fail(a.Target.Pos, "the value of %s depends on itself", a.Target.Text)
	case unevaluated:
		a.state = evaluating
		var ok bool
		a.value, ok = l.evaluate(a.Value, a)
		if ok && a.value.relative && a.movesCounter() {
			_, ok = l.tooEarly(a.Value.Position(), a.value.section)
		}
		if a.state = evaluated; !ok {
			a.state = failed
		}
	}
	return a.value.settled(), a.state == evaluated
}

func (l *linker) fail(pos script.Pos, format string, args ...any) (value, bool) {
	l.report(pos.Errorf(format, args...))
	return value{}, false
}

func (l *linker) tooEarly(pos script.Pos, out *output) (value, bool) {
	return l.fail(pos, "this needs the address or size of %s before that is known", out.title())
}

// constant evaluates a property, which must be from least to most. If it is not, the result is least.
func (l *linker) constant(e script.Expr, what string, least, most int) (int, bool) {
	v, ok := l.evaluate(e, nil)
	switch {
	case !ok:
	case v.relative:
		l.tooEarly(e.Position(), v.section)
	case int(v.number) < least || int(v.number) > most:
		l.fail(e.Position(), "%s must be from %#x to %#x, not %#x", what, least, most, v.number)
	default:
		return int(v.number), true
	}
	return least, false
}

// evaluate computes an expression that is part of the assignment in, or of a property if that is nil.
func (l *linker) evaluate(e script.Expr, in *assignment) (v value, ok bool) {
	if l.depth++; l.depth > maxEvaluationDepth {
		l.depth--
		return l.fail(e.Position(), "this value depends on a chain of more than %d operators and assignments", maxEvaluationDepth)
	}
	switch e := e.(type) {
	case *script.Number:
		v, ok = value{number: e.Value}, true
	case *script.Symbol:
		v, ok = l.named(e, in)
	case *script.Unary:
		v, ok = l.unary(e, in)
	case *script.Binary:
		v, ok = l.binary(e, in)
	case *script.Call:
		v, ok = l.call(e)
	}
	l.depth--
	// While it makes a hole, the counter runs as if its section began at 0.
	if v.relative && in != nil && in.movesCounter() && v.section == in.at.inside {
		v = value{number: v.number}
	}
	return v, ok
}

func (l *linker) named(e *script.Symbol, in *assignment) (value, bool) {
	if e.Name != script.Counter {
		if s := l.symbols[e.Name]; s != nil && s.defined() {
			return l.symbolValue(s, in, e.Pos)
		}
		return l.fail(e.Pos, "undefined symbol %s%s", e.Name, l.hint(e.Name))
	}
	if in == nil {
		return l.fail(e.Pos, "the location counter can be used only in an assignment")
	}
	return l.counterValue(in.at, e.Pos)
}

func (l *linker) counterValue(c counter, pos script.Pos) (value, bool) {
	switch {
	case c.inside != nil && c.reached:
		return c.inside.at(c.offset), true
	case c.inside != nil:
		return l.tooEarly(pos, c.inside)
	case c.moved != nil:
		return l.assignedValue(c.moved)
	case c.after != nil:
		return l.endOf(c.after, pos)
	}
	return value{}, true
}

func (l *linker) endOf(out *output, pos script.Pos) (value, bool) {
	if !out.laidOut {
		return l.tooEarly(pos, out)
	}
	return out.at(out.size), true
}

// symbolValue returns what a symbol is to the assignment in: the last value given before it or, if there is
// none, the first given after it. To anything else a symbol has its last value.
func (l *linker) symbolValue(s *symbol, in *assignment, pos script.Pos) (value, bool) {
	before := len(s.assignments)
	if in != nil {
		before = sort.Search(before, func(i int) bool { return s.assignments[i].number >= in.number })
	}
	switch {
	case before > 0:
		return l.assignedValue(s.assignments[before-1])
	case s.object != nil:
		return l.definedValue(s.object, &s.object.file.Symbols[s.index], pos)
	case s.standard != nil:
		return l.standardValue(s.standard, pos)
	case s.assignments[0] == in:
		return l.fail(pos, "undefined symbol %s: it has no value before this assignment", s.name)
	}
	return l.assignedValue(s.assignments[0])
}

func (l *linker) definedValue(o *object, entry *coff.Symbol, pos script.Pos) (value, bool) {
	if entry.Section <= 0 {
		return value{number: entry.Value}, true
	}
	p := &o.pieces[entry.Section-1]
	switch {
	case !p.laidOut || entry.IsLoadLabel() && !p.output.loadPlaced:
		return l.tooEarly(pos, p.output)
	case entry.IsLoadLabel():
		return value{number: entry.Value + p.loadShift(), section: p.output}, true
	}
	return p.output.at(p.offset + int(entry.Value) - int(p.section.Run)), true
}

func (l *linker) standardValue(s *standardSymbol, pos script.Pos) (value, bool) {
	switch {
	case s.section == nil:
		return value{number: s.constant}, true
	case s.end:
		return l.endOf(s.section, pos)
	case s.load && !s.section.loadPlaced:
		return l.tooEarly(pos, s.section)
	case s.load:
		return value{number: int32(s.section.load.word), section: s.section}, true
	}
	return s.section.at(0), true
}

// call evaluates one of GNU ld's functions.
func (l *linker) call(e *script.Call) (value, bool) {
	if e.Function == "ORIGIN" || e.Function == "LENGTH" {
		ranges := l.rangeNamed[e.Argument]
		switch {
		case len(ranges) == 0:
			return l.fail(e.Pos, "MEMORY has no range called %s before this%s", e.Argument, l.rangeHint(e.Argument))
		case e.Function == "ORIGIN":
			return value{number: int32(ranges[0].origin)}, true
		}
		return value{number: int32(ranges[0].length)}, true
	}
	switch out := l.outputNamed[e.Argument]; {
	case out == nil:
		return l.fail(e.Pos, "there is no output section called %s", e.Argument)
	case e.Function == "ADDR":
		return out.at(0), true
	case e.Function == "SIZEOF" && out.laidOut:
		return value{number: int32(out.size)}, true
	case e.Function == "LOADADDR" && out.loadPlaced:
		return value{number: int32(out.load.word)}, true
	default:
		return l.tooEarly(e.Pos, out)
	}
}
