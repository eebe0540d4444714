package expr

import (
	"fmt"
	"strings"

	"github.com/c5xsim/c5xsim/internal/plain"
)

// The limits of one expression.
const (
	MaxNesting  = 200
	MaxOperands = 10_000
)

// SyntaxError is a mistake in the text of an expression.
type SyntaxError struct {
	Text    string
	Column  int // in bytes, from 1
	Message string
}

func (e *SyntaxError) Error() string { return plain.Text(e.Message) }

// parser descends recursively. After its first error it sees only the end of the text, so the
// grammar needs no error checks.
type parser struct {
	Scope
	text     string
	token    token
	consumed int // where the last token taken ends
	err      error

	nesting, operands int
	inAddress         int // how many brackets are open
}

func newParser(scope Scope, text string) *parser {
	return &parser{Scope: scope, text: text, token: scan(text, token{})}
}

func (p *parser) next() token {
	taken := p.token
	if taken.kind != endToken {
		p.consumed, p.token = taken.end(), scan(p.text, taken)
	}
	return taken
}

func (p *parser) accept(operator string) bool {
	if p.token.text != operator {
		return false
	}
	p.next()
	return true
}

func (p *parser) expect(operator string) {
	if !p.accept(operator) {
		p.unexpected(`"` + operator + `"`)
	}
}

func (p *parser) finish() error {
	switch {
	case p.token.text == "=":
		p.fail(p.token.start, "= assigns; to compare, write ==")
	case p.token.kind != endToken:
		p.unexpected("an operator")
	}
	return p.err
}

func (p *parser) unexpected(wanted string) *Expr {
	if p.token.kind == endToken {
		return p.fail(p.token.start, "expected %s at the end", wanted)
	}
	return p.fail(p.token.start, `expected %s, not "%.40s"`, wanted, p.token.text)
}

func (p *parser) fail(at int, format string, args ...any) *Expr {
	if p.err == nil {
		p.err = &SyntaxError{p.text, at + 1, fmt.Sprintf(format, args...)}
	}
	p.token = token{start: len(p.text)}
	return constant(Value{})
}

// spanning records the text of an expression that has just been parsed.
func (p *parser) spanning(start int, e *Expr) *Expr {
	e.text = p.text[start:max(start, p.consumed)]
	return e
}

// enter guards the recursion; the caller decrements nesting when it is done.
func (p *parser) enter() {
	if p.nesting++; p.nesting > MaxNesting {
		p.fail(p.token.start, "the expression nests more than %d deep", MaxNesting)
	}
}

func (p *parser) expression() *Expr {
	start := p.token.start
	e := p.binary(1)
	if p.accept("?") {
		p.enter()
		then := p.expression()
		p.expect(":")
		e = p.spanning(start, choice(e, then, p.expression()))
		p.nesting--
	}
	return e
}

func (p *parser) binary(lowest int) *Expr {
	start := p.token.start
	left := p.unary()
	for precedence(p.token.text) >= lowest {
		operator := p.next()
		right := p.binary(precedence(operator.text) + 1)
		if comparison(operator.text) != nil {
			left = left.preferRegister()
			p.checkComparable(operator.start, left, right)
		}
		left = p.spanning(start, operation(operator.text, left, right))
	}
	return left
}

// checkComparable catches data[y] == 0.5, which could never hold.
func (p *parser) checkComparable(at int, left, right *Expr) {
	if left.place != nil && left.ctype == nil && right.fixed && right.value.Kind == Real {
		p.fail(at, "%s holds whole numbers: give the format of %s, as in %[2]sq15", left.text, right.text)
	}
}

func (p *parser) unary() *Expr {
	p.enter()
	defer func() { p.nesting-- }()
	start := p.token.start
	if p.operands++; p.operands > MaxOperands {
		return p.fail(start, "the expression has more than %d operands", MaxOperands)
	}
	switch {
	case p.accept("+"), p.accept("#"):
		return p.unary()
	case p.accept("-"):
		return p.spanning(start, applied(negate, p.unary()))
	case p.accept("~"):
		return p.spanning(start, applied(complement, p.unary()))
	case p.accept("!"):
		return p.spanning(start, negation(p.unary().preferRegister()))
	case p.accept("*"):
		return p.spanning(start, p.pointee(start, p.address(p.unary)))
	case p.accept("&"):
		return p.spanning(start, p.addressOf(start, p.address(p.unary)))
	}
	return p.postfix()
}

// address parses an operand that will serve as an address.
func (p *parser) address(parse func() *Expr) *Expr {
	p.inAddress++
	e := parse()
	p.inAddress--
	return e
}

func (p *parser) postfix() *Expr {
	start := p.token.start
	e := p.spanning(start, p.primary())
	for {
		at := p.token.start
		switch {
		case p.accept("["):
			e = p.pointee(at, operation("+", e, p.index()))
		case p.accept("."):
			e = p.member(e)
		case p.accept("->"):
			e = p.member(p.pointee(at, e))
		default:
			return e
		}
		if p.operands++; p.operands > MaxOperands {
			return p.unary()
		}
		p.spanning(start, e)
	}
}

func (p *parser) index() *Expr {
	e := p.address(p.expression)
	p.expect("]")
	return e
}

func (p *parser) primary() *Expr {
	switch first := p.token; {
	case first.kind == numberToken:
		value, err := ParseNumber(p.next().text)
		if err != nil {
			return p.fail(first.start, "%v", err)
		}
		e := constant(value)
		e.literal = true
		return e
	case first.kind == quotedToken:
		return p.quoted(p.next())
	case first.kind == nameToken:
		return p.name(p.next())
	case p.accept("("):
		e := p.expression()
		p.expect(")")
		return e
	}
	return p.unexpected("a number, a name or a register")
}

func (p *parser) quoted(t token) *Expr {
	name := strings.TrimSuffix(t.text[1:], "'")
	if len(name) == 1 {
		return constant(Number(int64(name[0])))
	}
	if symbol, ok := p.Image.Lookup(name); ok {
		return symbolExpr(symbol)
	}
	return p.fail(t.start, "no symbol %.80s", t.text)
}
