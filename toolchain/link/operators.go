package link

import "github.com/c5xsim/c5xsim/toolchain/link/internal/script"

func (l *linker) unary(e *script.Unary, in *assignment) (value, bool) {
	if e.Operator == "align" {
		return l.alignedCounter(e, in)
	}
	v, ok := l.evaluate(e.Operand, in)
	switch {
	case !ok || e.Operator == "+":
		return v, ok
	case v.relative:
		return l.tooEarly(e.Pos, v.section)
	case e.Operator == "-":
		return value{number: -v.number}, true
	case e.Operator == "~":
		return value{number: ^v.number}, true
	}
	return value{number: truth(v.number == 0)}, true
}

func (l *linker) alignedCounter(e *script.Unary, in *assignment) (value, bool) {
	boundary := l.powerOfTwo(e.Operand, "an alignment")
	v, ok := l.named(&script.Symbol{Pos: e.Pos, Name: script.Counter}, in)
	if !ok {
		return v, false
	}
	if v.relative { // an offset is aligned only if its section is
		v.section.align = max(v.section.align, boundary)
	}
	v.number = int32(alignUp(int(v.number), boundary))
	return v, true
}

func (l *linker) binary(e *script.Binary, in *assignment) (value, bool) {
	left, ok := l.evaluate(e.Left, in)
	if !ok {
		return left, false
	}
	if decided := e.Operator == "&&" && left.number == 0 || e.Operator == "||" && left.number != 0; decided && !left.relative {
		return value{number: truth(left.number != 0)}, true
	}
	right, ok := l.evaluate(e.Right, in)
	if !ok {
		return right, false
	}
	var result value
	switch {
	case right.section == nil && (e.Operator == "+" || e.Operator == "-"):
		result = left
	case left.section == nil && e.Operator == "+":
		result = right
	case left.section == right.section && e.Operator == "-":
	case left.relative:
		return l.tooEarly(e.Pos, left.section)
	case right.relative:
		return l.tooEarly(e.Pos, right.section)
	}
	if right.number == 0 && (e.Operator == "/" || e.Operator == "%") {
		return l.fail(e.Pos, "division by zero")
	}
	result.number = arithmetic(e.Operator, left.number, right.number)
	return result, true
}

func arithmetic(operator string, a, b int32) int32 {
	switch operator {
	case "+":
		return a + b
	case "-":
		return a - b
	case "*":
		return a * b
	case "/":
		return a / b
	case "%":
		return a % b
	case "<<":
		return a << uint32(b)
	case ">>":
		return a >> uint32(b)
	case "&":
		return a & b
	case "^":
		return a ^ b
	case "|":
		return a | b
	}
	return truth(holds(operator, a, b))
}

func holds(operator string, a, b int32) bool {
	switch operator {
	case "==":
		return a == b
	case "!=":
		return a != b
	case "<":
		return a < b
	case "<=":
		return a <= b
	case ">":
		return a > b
	case ">=":
		return a >= b
	case "&&":
		return a != 0 && b != 0
	}
	return a != 0 || b != 0
}

func truth(holds bool) int32 {
	if holds {
		return 1
	}
	return 0
}
