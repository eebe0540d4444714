package expr

import (
	"errors"
	"fmt"

	"github.com/c5xsim/c5xsim/board"
	"github.com/c5xsim/c5xsim/loader"
	"github.com/c5xsim/c5xsim/mem"
)

var errNoMachine = errors.New("only numbers and symbols can stand here")

// Expr is a parsed expression.
type Expr struct {
	text string
	eval func(*board.Machine) (Value, error)

	operator string
	operands []*Expr

	fixed   bool // it reads nothing from the machine, and its value is known
	literal bool
	value   Value

	place    *place       // where it lives, if it can be assigned
	ctype    *loader.Type // if it is a C value
	space    mem.Space    // that it points into, if hasSpace
	hasSpace bool
	register *Expr // what the name would mean if a symbol did not hide it
}

// Parse parses an expression. Its errors are of type *SyntaxError.
func (s Scope) Parse(text string) (*Expr, error) {
	p := newParser(s, text)
	return p.whole(p.expression())
}

// ParseAddress is Parse for an address: a symbol always beats a register spelt the same.
func (s Scope) ParseAddress(text string) (*Expr, error) {
	p := newParser(s, text)
	return p.whole(p.address(p.expression))
}

func (p *parser) whole(e *Expr) (*Expr, error) {
	if err := p.finish(); err != nil {
		return nil, err
	}
	return e, nil
}

// String returns the text of the expression.
func (e *Expr) String() string { return e.text }

// Eval evaluates the expression. It has no effect on the machine, which may be nil if the
// expression holds only numbers and symbols.
func (e *Expr) Eval(m *board.Machine) (Value, error) {
	if m == nil && !e.fixed {
		return Value{}, errNoMachine
	}
	return e.eval(m)
}

// Address evaluates the expression as an address.
func (e *Expr) Address(m *board.Machine) (uint16, error) {
	v, err := e.Eval(m)
	if err != nil {
		return 0, err
	}
	// Where the readings differ, a word held a negative offset, and the sum wraps as on the chip.
	if v.Kind == Real || v.Unsigned == v.Signed && uint64(v.Unsigned) > lastAddress {
		return 0, fmt.Errorf("%s is not an address: they run from 0 to 0xffff", e.describe(v))
	}
	return uint16(v.Unsigned), nil
}

// Word evaluates the expression as the contents of a word of memory.
func (e *Expr) Word(m *board.Machine) (uint16, error) {
	v, err := e.Eval(m)
	if err != nil {
		return 0, err
	}
	contents, err := encode(&Expr{text: "a word", place: &place{bits: wordBits}}, e, v)
	return uint16(contents), err
}

// Count evaluates the expression as a number of things.
func (e *Expr) Count(m *board.Machine) (uint64, error) {
	v, err := e.Eval(m)
	if err != nil {
		return 0, err
	}
	if v.Kind == Real && v.Float() == float64(v.Signed) {
		v = Number(v.Signed)
	}
	if v.Kind == Real || v.Unsigned < 0 {
		return 0, fmt.Errorf("%s is not a count: it must be whole and not negative", e.describe(v))
	}
	return uint64(v.Unsigned), nil
}

func (e *Expr) describe(v Value) string {
	if e.literal || e.text == v.String() {
		return e.text
	}
	if v.Kind != Real {
		v = Number(v.Unsigned)
	}
	return fmt.Sprintf("%s, which is %s,", e.text, v)
}

// Space returns the space that the expression points into, if a symbol or PC in it tells.
func (e *Expr) Space() (mem.Space, bool) { return e.space, e.hasSpace }

// Type returns the C type of the expression, or nil.
func (e *Expr) Type() *loader.Type { return e.ctype }

// IsConstant reports whether the expression reads nothing from the machine.
func (e *Expr) IsConstant() bool { return e.fixed }

func (e *Expr) preferRegister() *Expr {
	if e.register == nil {
		return e
	}
	e.register.text = e.text
	return e.register
}

func constant(v Value) *Expr {
	return &Expr{fixed: true, value: v, eval: func(*board.Machine) (Value, error) { return v, nil }}
}

// folded works an expression out now if all its operands are known.
func folded(e *Expr) *Expr {
	for _, operand := range e.operands {
		if !operand.fixed {
			return e
		}
	}
	v, err := e.eval(nil)
	e.fixed, e.value = true, v
	e.eval = func(*board.Machine) (Value, error) { return v, err }
	return e
}

func applied(apply func(Value) Value, operand *Expr) *Expr {
	return folded(&Expr{operands: []*Expr{operand}, literal: operand.literal, eval: func(m *board.Machine) (Value, error) {
		v, err := operand.eval(m)
		return apply(v), err
	}})
}

func negation(operand *Expr) *Expr {
	e := applied(func(v Value) Value { return truth(!v.True()) }, operand)
	e.operator = "!"
	return e
}

func choice(condition, then, otherwise *Expr) *Expr {
	return folded(&Expr{operator: "?", operands: []*Expr{condition, then, otherwise}, eval: func(m *board.Machine) (Value, error) {
		v, err := condition.eval(m)
		switch {
		case err != nil:
			return v, err
		case v.True():
			return then.eval(m)
		}
		return otherwise.eval(m)
	}})
}

func operation(operator string, left, right *Expr) *Expr {
	e := &Expr{operator: operator}
	switch operator {
	case "&&", "||":
		left, right = left.preferRegister(), right.preferRegister()
		e.eval = logical(operator == "||", left, right)
	case "+", "-":
		left, right = left.addressOnly(), e.offset(left, right)
		fallthrough
	default:
		e.eval = strict(binary(operator), left, right)
	}
	e.operands = []*Expr{left, right}
	return folded(e)
}

// offset makes e point where its pointer operand does, and returns the right operand in words.
func (e *Expr) offset(left, right *Expr) *Expr {
	switch {
	case left.hasSpace && !right.hasSpace:
		e.space, e.hasSpace = left.space, true
	case right.hasSpace && !left.hasSpace && e.operator == "+":
		e.space, e.hasSpace = right.space, true
	}
	if element := elementOf(left.ctype); element != nil && elementOf(right.ctype) == nil {
		e.ctype = pointerTo(element)
		if element.Words > 1 {
			return operation("*", right, constant(Number(int64(element.Words))))
		}
	}
	return right
}

func strict(operate binaryFunc, left, right *Expr) func(*board.Machine) (Value, error) {
	return func(m *board.Machine) (Value, error) {
		a, err := left.eval(m)
		if err != nil {
			return a, err
		}
		b, err := right.eval(m)
		if err != nil {
			return b, err
		}
		return operate(a, b)
	}
}

func logical(decisive bool, left, right *Expr) func(*board.Machine) (Value, error) {
	return func(m *board.Machine) (Value, error) {
		v, err := left.eval(m)
		if err == nil && v.True() != decisive {
			v, err = right.eval(m)
		}
		return truth(v.True()), err
	}
}
