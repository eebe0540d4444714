package script

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// The precedences of the binary operators, loosest first.
const (
	logicalOr = iota + 1
	logicalAnd
	bitwiseOr
	bitwiseXor
	bitwiseAnd
	comparison
	shift
	sum
	product
)

func (p *parser) expression() Expr { return p.binary(logicalOr, false) }

// operand parses the value of a property. It stops before ">", which there introduces a memory range.
func (p *parser) operand() Expr { return p.binary(sum, true) }

func (p *parser) binary(loosest int, inProperty bool) Expr {
	left := p.unary()
	for {
		operator, precedence := p.binaryOperator()
		if precedence < loosest || inProperty && p.atNextEntry() {
			return left
		}
		pos := p.pos()
		p.advance(len(operator))
		left = &Binary{pos, operator, left, p.binary(precedence+1, inProperty)}
	}
}

// atNextEntry reports whether what looks like an operator begins "*(.text)", "-l name" or "/DISCARD/".
func (p *parser) atNextEntry() bool {
	ahead := p.beyond(1)
	return p.at(discard) || p.at("-l") || p.at("*") && ahead.accept("(") && !isDigit(ahead.peek())
}

func (p *parser) binaryOperator() (operator string, precedence int) {
	rest := p.rest()
	switch operator = rest[:min(2, len(rest))]; operator {
	case "||":
		return operator, logicalOr
	case "&&":
		return operator, logicalAnd
	case "==", "!=", "<=", ">=":
		return operator, comparison
	case "<<", ">>":
		return operator, shift
	}
	switch operator = rest[:min(1, len(rest))]; operator {
	case "|":
		return operator, bitwiseOr
	case "^":
		return operator, bitwiseXor
	case "&":
		return operator, bitwiseAnd
	case "<", ">":
		return operator, comparison
	case "+", "-":
		return operator, sum
	case "*", "/", "%":
		return operator, product
	}
	return "", 0
}

func (p *parser) unary() Expr {
	defer p.nest()()
	pos, name := p.pos(), p.peekName()
	switch {
	case strings.IndexByte("!~-+", p.peek()) >= 0:
		operator := p.rest()[:1]
		p.advance(1)
		return &Unary{pos, operator, p.unary()}
	case p.accept("("):
		return p.beforeParenthesis(p.expression())
	case p.keywordBefore("align", "("):
		p.needCounter(pos)
		return p.beforeParenthesis(&Unary{pos, "align", p.expression()})
	case isFunction(name) && p.keywordBefore(name, "("):
		return p.beforeParenthesis(&Call{pos, name, p.name("a section or memory range").Text})
	case name == Counter:
		p.needCounter(pos)
	case name == "" && p.peek() != '"':
		return p.number("a number, a symbol or '('")
	}
	symbol := &Symbol{pos, p.name("a symbol").Text}
	if symbol.Name != Counter {
		p.uses = append(p.uses, symbol.Name)
	}
	return symbol
}

func (p *parser) beforeParenthesis(e Expr) Expr {
	p.expect(")")
	return e
}

func isFunction(name string) bool {
	return name == "ADDR" || name == "LOADADDR" || name == "SIZEOF" || name == "ORIGIN" || name == "LENGTH"
}

func (p *parser) number(what string) *Number {
	n := &Number{Pos: p.pos()}
	if !isDigit(p.peek()) {
		p.expected(what)
		return n
	}
	text := p.peekRun(isNameChar)
	value, err := ParseNumber(text)
	if err != nil {
		p.failAt(n.Pos, "%v", err)
		return n
	}
	p.advance(len(text))
	n.Value = value
	return n
}

// ParseNumber reads a 32-bit constant in the assembler's form (32, 40q, 20h), C's (040, 0x20) or GNU ld's (4K).
func ParseNumber(text string) (int32, error) {
	digits, base, scale := strings.ToLower(text), 10, uint64(1)
	switch {
	case strings.HasPrefix(digits, "0x"):
		digits, base = strings.TrimSuffix(digits[2:], "h"), 16
	case strings.HasSuffix(digits, "h"):
		digits, base = digits[:len(digits)-1], 16
	case strings.HasSuffix(digits, "q"):
		digits, base = digits[:len(digits)-1], 8
	case strings.HasSuffix(digits, "k"):
		digits, scale = digits[:len(digits)-1], 1024
	case strings.HasPrefix(digits, "0"):
		base = 8
	}
	value, err := strconv.ParseUint(digits, base, 32)
	switch {
	case errors.Is(err, strconv.ErrRange) || value*scale >= 1<<32:
		return 0, fmt.Errorf("%s does not fit in 32 bits", text)
	case err != nil && base == 8:
		return 0, fmt.Errorf("%s is not an octal number, which a leading 0 or a final q makes it; hexadecimal ends in h", text)
	case err != nil:
		return 0, fmt.Errorf("%s is not a number such as 32, 20h or 0x20", text)
	}
	return int32(value * scale), nil
}
