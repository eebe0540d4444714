package expr

import "math"

const (
	wordBits    = 16
	longBits    = 32
	lastAddress = 1<<wordBits - 1
)

// Value is the result of an expression.
type Value struct {
	Unsigned int64 // with every register and word of memory read as unsigned
	Signed   int64 // with every one read as two's complement
	Bits     uint8 // the width of the widest of them; 0 for a plain number
	Fraction uint8 // the n of a Qn number
	Kind     Kind
}

// Kind says which reading of a value comes naturally.
type Kind uint8

// The kinds of value.
const (
	Plain   Kind = iota // a number, or a word that is ordered as signed
	Pointer             // an address or a counter, which is ordered as unsigned
	Real                // floating point: Unsigned holds a float64's bits and Signed its whole part
)

// Number returns a plain number.
func Number(n int64) Value { return Value{Unsigned: n, Signed: n} }

// Word returns the contents of a word of memory.
func Word(word uint16) Value { return Bits(uint32(word), wordBits) }

// Bits returns the contents of a register of some width. A status field has no sign.
func Bits(contents uint32, width int) Value {
	v := Value{Unsigned: int64(contents), Signed: int64(contents), Bits: uint8(width)}
	if width >= wordBits {
		v.Signed = signExtend(v.Unsigned, v.Bits)
	}
	return v
}

func addressValue(address uint16) Value {
	return Value{Unsigned: int64(address), Signed: int64(address), Bits: wordBits, Kind: Pointer}
}

func realValue(x float64) Value {
	return Value{Unsigned: int64(math.Float64bits(x)), Signed: int64(x), Kind: Real}
}

func truth(holds bool) Value {
	if holds {
		return Number(1)
	}
	return Number(0)
}

// Int returns the natural reading: unsigned for a pointer, otherwise signed.
func (v Value) Int() int64 {
	if v.Kind == Pointer {
		return v.Unsigned
	}
	return v.Signed
}

// Float returns the natural reading as a floating-point number.
func (v Value) Float() float64 {
	if v.Kind == Real {
		return math.Float64frombits(uint64(v.Unsigned))
	}
	return float64(v.Int())
}

// True reports whether the value differs from 0.
func (v Value) True() bool { return !equal(v, Value{}) }

func equal(a, b Value) bool {
	switch {
	case a.Kind == Real || b.Kind == Real:
		return a.Float() == b.Float()
	case a.Fraction > 0 && b.Kind == Plain || b.Fraction > 0 && a.Kind == Plain:
		return a.Signed == b.Signed // 8000h is -1.0q15, never 1.0q15
	}
	return a.Unsigned == b.Unsigned || a.Signed == b.Signed || a.Unsigned == b.Signed || a.Signed == b.Unsigned
}

func less(a, b Value) bool {
	switch {
	case a.Kind == Real || b.Kind == Real:
		return a.Float() < b.Float()
	case ordersUnsigned(a, b) || ordersUnsigned(b, a):
		return a.Unsigned < b.Unsigned
	}
	return a.Signed < b.Signed
}

// ordersUnsigned reports whether a calls for an unsigned comparison with b: it is a pointer
// and b is no negative number, or it is a number that b can reach only as unsigned.
func ordersUnsigned(a, b Value) bool {
	if a.Kind == Pointer {
		return b.Unsigned >= 0
	}
	return a.Bits == 0 && a.Fraction == 0 && b.Bits > 0 && b.Bits < 63 && a.Signed>>(b.Bits-1) == 1
}

func signExtend(n int64, bits uint8) int64 { return n << (64 - bits) >> (64 - bits) }

// mask has the low bits set, or all 64.
func mask(bits uint8) int64 { return 1<<bits - 1 }
