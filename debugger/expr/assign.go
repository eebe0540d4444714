package expr

import (
	"fmt"
	"strings"

	"github.com/c5xsim/c5xsim/board"
	"github.com/c5xsim/c5xsim/loader"
)

// Assignment is a parsed TARGET=VALUE[,VALUE…].
type Assignment struct {
	text    string
	target  *Expr
	element *Expr // the target, or the first element of a C array
	values  []*Expr
}

// ParseAssignment parses an assignment. A list of values fills consecutive words. C's +=, |=
// and their like work too. Its errors are of type *SyntaxError.
func (s Scope) ParseAssignment(text string) (*Assignment, error) {
	p := newParser(s, text)
	a := &Assignment{text: strings.TrimSpace(text), target: p.unary().preferRegister()}
	a.element = p.assignable(a.target)
	operator := ""
	if precedence(p.token.text) > 0 && strings.HasPrefix(text[p.token.end():], "=") {
		operator = p.next().text
	}
	p.expect("=")
	for more := true; more; more = operator == "" && p.accept(",") {
		p.operands = 0
		a.values = append(a.values, p.expression())
	}
	if operator != "" {
		a.values[0] = p.spanning(0, operation(operator, a.element, a.values[0]))
	}
	if p.err == nil && len(a.values) > 1 && a.element.place.address == nil {
		p.fail(0, "%s takes one value; only memory takes a list", a.target.text)
	}
	if err := p.finish(); err != nil {
		return nil, err
	}
	return a, nil
}

// IsAssignment reports whether text has the form of an assignment rather than an expression.
func IsAssignment(text string) bool {
	for t := scan(text, token{}); t.kind != endToken; t = scan(text, t) {
		if t.text == "=" {
			return true
		}
	}
	return false
}

func (p *parser) assignable(target *Expr) *Expr {
	for target.ctype != nil && target.ctype.Kind == loader.Array && p.err == nil {
		name := target.text
		target = p.pointee(0, target)
		target.text = name
	}
	switch {
	case target.place == nil && target.fixed && !target.literal:
		p.fail(0, "%s is an address; to set the word there, write %s[%[1]s]", target.text, target.spaceOrData())
	case target.place == nil || target.ctype != nil && !isScalar(target.ctype):
		p.fail(0, "cannot assign to %.40s: name a register, a status field or SPACE[ADDRESS]", target.text)
	}
	return target
}

// String returns the text of the assignment.
func (a *Assignment) String() string { return a.text }

// Target returns the left side.
func (a *Assignment) Target() *Expr { return a.target }

// Apply makes the assignment. It evaluates every value first, and changes nothing on an error.
func (a *Assignment) Apply(m *board.Machine) error {
	target := a.element.place
	if target.variable != nil {
		v, err := a.values[0].eval(m)
		if err == nil {
			*target.variable = v
		}
		return err
	}
	at, err := target.locate(m)
	if err != nil {
		return err
	}
	if int(at.Address)+len(a.values)*at.Words > loader.SpaceSize {
		return fmt.Errorf("%d values from %s run past address 0xffff", len(a.values), a.target.text)
	}
	contents, err := a.encodeAll(m, make([]uint32, 0, 16))
	if err != nil {
		return err
	}
	for _, bits := range contents {
		if !at.InRegister && target.bits < wordBits {
			bits = at.read(m)&^uint32(mask(target.bits)<<target.shift) | bits<<target.shift
		}
		at.write(m, bits)
		at.Address += uint16(at.Words)
	}
	return nil
}

func (a *Assignment) encodeAll(m *board.Machine, contents []uint32) ([]uint32, error) {
	for _, source := range a.values {
		v, err := source.eval(m)
		if err != nil {
			return nil, err
		}
		bits, err := encode(a.element, source, v)
		if err != nil {
			return nil, err
		}
		contents = append(contents, bits)
	}
	return contents, nil
}
