package expr

import (
	"errors"
	"math"
)

var (
	errDivideByZero  = errors.New("division by zero")
	errNegativeShift = errors.New("a shift by a negative count")
	errNotWhole      = errors.New("this operator needs whole numbers")
)

type binaryFunc func(a, b Value) (Value, error)

// precedence ranks the binary operators as C does; 0 is no such operator.
func precedence(operator string) int {
	switch operator {
	case "||":
		return 1
	case "&&":
		return 2
	case "|":
		return 3
	case "^":
		return 4
	case "&":
		return 5
	case "==", "!=":
		return 6
	case "<", "<=", ">", ">=":
		return 7
	case "<<", ">>":
		return 8
	case "+", "-":
		return 9
	case "*", "/", "%":
		return 10
	}
	return 0
}

// comparison returns the test that an operator makes, or nil if it is no comparison.
func comparison(operator string) func(a, b Value) bool {
	switch operator {
	case "==":
		return equal
	case "!=":
		return func(a, b Value) bool { return !equal(a, b) }
	case "<":
		return less
	case ">":
		return func(a, b Value) bool { return less(b, a) }
	case "<=":
		return func(a, b Value) bool { return !less(b, a) }
	case ">=":
		return func(a, b Value) bool { return !less(a, b) }
	}
	return nil
}

// binary returns the behaviour of any binary operator but && and ||.
func binary(operator string) binaryFunc {
	switch operator {
	case "+":
		return orReal(add, func(x, y float64) float64 { return x + y })
	case "-":
		return orReal(subtract, func(x, y float64) float64 { return x - y })
	case "*":
		return orReal(multiply, func(x, y float64) float64 { return x * y })
	case "/":
		return orReal(dividing(func(x, y int64) int64 { return x / y }), func(x, y float64) float64 { return x / y })
	case "%":
		return orReal(dividing(func(x, y int64) int64 { return x % y }), math.Mod)
	case "&":
		return whole(func(a, b Value) (Value, error) {
			return combine(a, b, a.Unsigned&b.Unsigned, a.Signed&b.Signed), nil
		})
	case "|":
		return whole(merging(func(x, y int64) int64 { return x | y }))
	case "^":
		return whole(merging(func(x, y int64) int64 { return x ^ y }))
	case "<<":
		return whole(shiftLeft)
	case ">>":
		return whole(shiftRight)
	}
	holds := comparison(operator)
	return func(a, b Value) (Value, error) { return truth(holds(a, b)), nil }
}

func orReal(onWhole binaryFunc, onReal func(x, y float64) float64) binaryFunc {
	return func(a, b Value) (Value, error) {
		if a.Kind == Real || b.Kind == Real {
			return realValue(onReal(a.Float(), b.Float())), nil
		}
		return onWhole(a, b)
	}
}

func whole(operate binaryFunc) binaryFunc {
	return func(a, b Value) (Value, error) {
		if a.Kind == Real || b.Kind == Real {
			return Value{}, errNotWhole
		}
		return operate(a, b)
	}
}

func combine(a, b Value, unsigned, signed int64) Value {
	return Value{Unsigned: unsigned, Signed: signed, Bits: max(a.Bits, b.Bits), Kind: max(a.Kind, b.Kind)}
}

func add(a, b Value) (Value, error) {
	sum := combine(a, b, a.Unsigned+b.Unsigned, a.Signed+b.Signed)
	sum.Fraction = max(a.Fraction, b.Fraction)
	return sum, nil
}

func subtract(a, b Value) (Value, error) {
	if a.Kind == Pointer && b.Kind == Pointer {
		return Number(a.Unsigned - b.Unsigned), nil
	}
	return add(a, negate(b))
}

func multiply(a, b Value) (Value, error) {
	return combine(a, b, a.Unsigned*b.Unsigned, a.Signed*b.Signed), nil
}

func dividing(divide func(x, y int64) int64) binaryFunc {
	return func(a, b Value) (Value, error) {
		if !b.True() {
			return Value{}, errDivideByZero
		}
		return combine(a, b, divide(a.Unsigned, b.Unsigned), divide(a.Signed, b.Signed)), nil
	}
}

// merging does not extend the sign of the narrower of two words, as the chip's OR and XOR do
// not, so that high<<16 | low is the long word that it looks like.
func merging(merge func(x, y int64) int64) binaryFunc {
	return func(a, b Value) (Value, error) {
		if a.Bits < b.Bits {
			a.Signed = a.Unsigned
		} else if b.Bits < a.Bits {
			b.Signed = b.Unsigned
		}
		return combine(a, b, merge(a.Unsigned, b.Unsigned), merge(a.Signed, b.Signed)), nil
	}
}

func shiftLeft(a, b Value) (Value, error) {
	count := b.Int()
	if count < 0 {
		return Value{}, errNegativeShift
	}
	shifted := Value{Unsigned: a.Unsigned << count, Signed: a.Signed << count, Kind: a.Kind}
	if a.Bits > 0 {
		shifted.Bits = uint8(min(int64(a.Bits)+min(count, 64), 64))
	}
	return shifted, nil
}

func shiftRight(a, b Value) (Value, error) {
	count := b.Int()
	if count < 0 {
		return Value{}, errNegativeShift
	}
	shifted := Value{Unsigned: a.Unsigned >> count, Signed: a.Signed >> count, Kind: a.Kind}
	if a.Bits > 0 {
		shifted.Bits = uint8(max(int64(a.Bits)-count, 1))
	}
	return shifted, nil
}

func negate(v Value) Value {
	if v.Kind == Real {
		return realValue(-v.Float())
	}
	v.Unsigned, v.Signed = -v.Unsigned, -v.Signed
	return v
}

func complement(v Value) Value {
	if v.Kind == Real {
		v = Number(v.Signed)
	}
	v.Unsigned, v.Signed = ^v.Unsigned, ^v.Signed
	if v.Bits > 0 {
		v.Unsigned &= mask(v.Bits)
	}
	return v
}

// function returns a built-in function of one argument, or nil.
func function(name string) func(Value) Value {
	switch name {
	case "abs":
		return func(v Value) Value {
			if v.Kind == Real {
				return realValue(math.Abs(v.Float()))
			}
			return Number(max(v.Int(), -v.Int()))
		}
	case "signed":
		return func(v Value) Value { return Number(v.Signed) }
	case "unsigned":
		return func(v Value) Value {
			if v.Kind == Real {
				return Number(v.Signed)
			}
			return Value{Unsigned: v.Unsigned, Signed: v.Unsigned, Bits: v.Bits, Kind: Pointer}
		}
	}
	return nil
}
