package asm

import (
	"strings"
)

// value is the result of an expression: n, plus the address of base if there is one.
type value struct {
	n     int64
	base  *symbol // a section, a load label or an external
	state state
}

type state uint8

const (
	known   state = iota
	pending       // it names a symbol that may yet be defined
	faulty        // an error has been reported
)

func (v value) isAbsolute() bool { return v.state == known && v.base == nil }

func truth(holds bool) int64 {
	if holds {
		return 1
	}
	return 0
}

// parser evaluates one expression as it reads it.
type parser struct {
	a *assembler
	span
	next   int
	depth  int
	failed bool
	named  *symbol // the first address named, or else the first symbol
}

// evaluate returns the value of an expression, and the symbol that it is chiefly about, if any.
func (a *assembler) evaluate(expression span) (value, *symbol) {
	if a.dsk {
		if s := a.kitSymbol(expression.text); s != nil {
			return s.value, s
		}
		if !a.settled && a.oddNames[expression.text] {
			return value{state: pending}, nil
		}
	}
	p := parser{a: a, span: expression}
	v := p.binary(lowestRank)
	if p.next < len(p.text) {
		p.fail(p.from(p.next), "unexpected %s after the expression (a comment starts with ;)", p.token(p.next).text)
	}
	if p.failed {
		v.state = faulty
	}
	return v, p.named
}

// evaluateNow is evaluate for an expression that may only name what is defined above it.
func (a *assembler) evaluateNow(expression span) value {
	settled := a.settled
	a.settled, a.hasty = true, !settled
	v, _ := a.evaluate(expression)
	a.settled, a.hasty = settled, false
	return v
}

// constant evaluates a well-defined expression: absolute, and made of what is defined above it.
func (a *assembler) constant(expression span) (int64, bool) {
	v := a.evaluateNow(expression)
	if v.state == known && v.base != nil {
		a.errorf(expression, "%s must be a constant, but depends on where the linker puts %s", expression.text, v.base.name)
	}
	if !v.isAbsolute() {
		return 0, false
	}
	return v.n, true
}

// constantIn is constant for a value with bounds.
func (a *assembler) constantIn(expression span, what string, least, greatest int64) (int64, bool) {
	n, ok := a.constant(expression)
	if ok && (n < least || n > greatest) {
		a.errorf(expression, "%s must be from %d to %d, not %d", what, least, greatest, n)
		return 0, false
	}
	return n, ok
}

// optional is constant for an operand that may be left out.
func (a *assembler) optional(expression span, otherwise int64) int64 {
	if expression.text != "" {
		otherwise, _ = a.constant(expression)
	}
	return otherwise
}

// fail reports the expression's first fault and gives up on the rest.
func (p *parser) fail(where span, format string, args ...any) value {
	if !p.failed {
		p.a.errorf(where, format, args...)
	}
	p.failed, p.next = true, len(p.text)
	return value{state: faulty}
}

func (p *parser) token(at int) span { return p.slice(at, max(skipName(p.text, at), at+1)) }

const lowestRank = 1

// operator returns the binary operator at the start of text, and how tightly it binds.
func operator(text string) (name string, rank int) {
	if len(text) > 1 {
		switch text[:2] {
		case "<<", ">>":
			return text[:2], 6
		case "<=", ">=":
			return text[:2], 5
		case "==", "!=":
			return text[:2], 4
		}
	}
	switch text[0] {
	case '*', '/', '%':
		rank = 8
	case '+', '-':
		rank = 7
	case '<', '>':
		rank = 5
	case '=':
		rank = 4
	case '&':
		rank = 3
	case '^':
		rank = 2
	case '|':
		rank = lowestRank
	}
	return text[:1], rank
}

func (p *parser) binary(least int) value {
	left := p.unary()
	for {
		if p.next = skipBlanks(p.text, p.next); p.next == len(p.text) {
			return left
		}
		name, rank := operator(p.text[p.next:])
		if rank < least {
			return left
		}
		op := span{name, p.at + p.next}
		p.next += len(name)
		left = p.combine(op, left, p.binary(rank+1))
	}
}

func (p *parser) combine(op span, left, right value) value {
	switch {
	case left.state != known || right.state != known:
		return value{state: max(left.state, right.state)}
	case left.base == nil && right.base == nil:
		return p.arithmetic(op, left.n, right.n)
	case op.text == "+" && left.base == nil:
		return value{n: left.n + right.n, base: right.base}
	case op.text == "+" && right.base == nil:
		return value{n: left.n + right.n, base: left.base}
	case op.text == "-" && right.base == nil:
		return value{n: left.n - right.n, base: left.base}
	case left.base == nil || right.base == nil || op.text != "-" && !isComparison(op.text):
		return p.fail(op, "%s cannot be applied to this address, which only the linker will know", op.text)
	case left.base.section == nil || left.base.section != right.base.section:
		return p.fail(op, "%s needs both addresses to be in one section of this source", op.text)
	}
	return p.arithmetic(op, left.n, right.n)
}

func isComparison(op string) bool {
	_, rank := operator(op)
	return rank == 4 || rank == 5
}

func (p *parser) arithmetic(op span, x, y int64) value {
	if y == 0 && (op.text == "/" || op.text == "%") {
		return p.fail(op, "division by zero")
	}
	if y < 0 && (op.text == "<<" || op.text == ">>") {
		return p.fail(op, "cannot shift by %d", y)
	}
	switch op.text {
	case "*":
		x *= y
	case "/":
		x /= y
	case "%":
		x %= y
	case "+":
		x += y
	case "-":
		x -= y
	case "<<":
		x <<= y
	case ">>":
		x >>= y
	case "<":
		x = truth(x < y)
	case "<=":
		x = truth(x <= y)
	case ">":
		x = truth(x > y)
	case ">=":
		x = truth(x >= y)
	case "=", "==":
		x = truth(x == y)
	case "!=":
		x = truth(x != y)
	case "&":
		x &= y
	case "^":
		x ^= y
	case "|":
		x |= y
	}
	return value{n: x}
}

func (p *parser) unary() value {
	start := skipBlanks(p.text, p.next)
	if start == len(p.text) {
		return p.fail(p.end(), "expected an expression")
	}
	switch c := p.text[start]; {
	case isDigit(c):
		return p.number(start)
	case isWordByte(c) || c == '.':
		p.next = skipName(p.text, start)
		return p.name(p.slice(start, p.next))
	case c == '\'':
		return p.characters(start)
	case strings.IndexByte("(+-~!", c) < 0:
		return p.fail(p.token(start), "expected an expression, found %s", p.token(start).text)
	case p.depth == maxExpressionDepth:
		return p.fail(p.token(start), "the expression is nested more than %d deep", maxExpressionDepth)
	}
	p.next = start + 1
	p.depth++
	v := p.nested(p.slice(start, start+1))
	p.depth--
	return v
}

// nested reads what follows an opening parenthesis or a unary operator.
func (p *parser) nested(op span) value {
	if op.text == "(" {
		v := p.binary(lowestRank)
		if !strings.HasPrefix(p.text[p.next:], ")") {
			return p.fail(op, "this ( has no )")
		}
		p.next++
		return v
	}
	v := p.unary()
	switch {
	case op.text == "+" || v.state != known:
	case v.base != nil:
		return p.fail(op, "%s cannot be applied to this address, which only the linker will know", op.text)
	case op.text == "-":
		v.n = -v.n
	case op.text == "~":
		v.n = ^v.n
	default:
		v.n = truth(v.n == 0)
	}
	return v
}

func (p *parser) name(name span) value {
	if name.text == "$" {
		return p.a.at.section.address(int(p.a.at.offset))
	}
	v, s := p.a.resolve(name)
	if s != nil && (p.named == nil || p.named.section == nil && p.named.value.base == nil && v.base != nil) {
		p.named = s
	}
	return v
}
