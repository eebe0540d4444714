package expr

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// Format says how to write a value. The zero Format shows every reading that may be meant.
type Format struct {
	Letter   byte  // as in gdb: x, z, d, u, t, o, c, a or f; or q
	Fraction uint8 // the n of Qn
}

// ParseFormat reads what follows the slash in print/x or print/q15. A bare q is q15.
func ParseFormat(text string) (Format, error) {
	text = strings.ToLower(text)
	if text == "q" {
		text = "q15"
	}
	if digits, ok := strings.CutPrefix(text, "q"); ok {
		if n, err := strconv.ParseUint(digits, 10, 8); err == nil && n <= maxFraction {
			return Format{'q', uint8(n)}, nil
		}
	} else if len(text) == 1 && strings.Contains("xzdutocaf", text) {
		return Format{Letter: text[0]}, nil
	}
	return Format{}, fmt.Errorf("unknown format %q: use x, z, d, u, t, o, c, a, f, or q0 to q%d", text, maxFraction)
}

// Words is how many words of memory make one value in this format.
func (f Format) Words() int {
	if f.Letter == 'f' || f.Fraction >= wordBits {
		return 2
	}
	return 1
}

// Scaled returns the value read as a Qn number.
func (v Value) Scaled(fraction uint8) float64 {
	return math.Ldexp(float64(v.asFraction(fraction)), -int(fraction))
}

// String writes a plain number in decimal, and a word as "0xffff (65535, -1)".
func (v Value) String() string {
	switch {
	case v.Kind == Real:
		return strconv.FormatFloat(v.Float(), 'g', 7, 64)
	case v.Fraction > 0:
		return fmt.Sprintf("%s (%sq%d)", v.hex(), fixed(v.Signed, v.Fraction), v.Fraction)
	case v.Bits < 4 && v.Unsigned == v.Signed:
		return strconv.FormatInt(v.Signed, 10)
	case v.Unsigned == v.Signed || v.Kind == Pointer:
		return fmt.Sprintf("%s (%d)", v.hex(), v.Unsigned)
	}
	return fmt.Sprintf("%s (%d, %d)", v.hex(), v.Unsigned, v.Signed)
}

// Format writes the value in one way.
func (v Value) Format(f Format) string {
	if v.Kind == Real && f.Letter != 0 && f.Letter != 'f' {
		v = Number(v.Signed)
	}
	switch f.Letter {
	case 'x':
		return fmt.Sprintf("%#x", v.Pattern())
	case 'z', 'a':
		return v.hex()
	case 'd':
		return strconv.FormatInt(v.Signed, 10)
	case 'u':
		return strconv.FormatUint(v.Pattern(), 10)
	case 't':
		return strconv.FormatUint(v.Pattern(), 2)
	case 'o':
		return fmt.Sprintf("%#o", v.Pattern())
	case 'c':
		return fmt.Sprintf("%d %s", v.Signed, strconv.QuoteRuneToASCII(rune(byte(v.Signed))))
	case 'q':
		return fixed(v.asFraction(f.Fraction), f.Fraction)
	case 'f':
		if v.Bits == longBits {
			return realValue(float64(math.Float32frombits(uint32(v.Unsigned)))).String()
		}
		return realValue(v.Float()).String()
	}
	return v.String()
}

// asFraction lets print/q15 0xC000 say -0.5: a plain number counts as the word that it fills.
func (v Value) asFraction(fraction uint8) int64 {
	if v.Bits == 0 && v.Fraction == 0 {
		for _, bits := range [...]uint8{wordBits, longBits} {
			if fraction < bits && v.Signed>>bits == 0 {
				return signExtend(v.Signed, bits)
			}
		}
	}
	return v.Signed
}

func (v Value) hex() string { return fmt.Sprintf("0x%0*x", (v.Bits+3)/4, v.Pattern()) }

// Pattern returns the value's bits; a negative number gets the fewest words that hold it.
func (v Value) Pattern() uint64 {
	n := v.Unsigned
	for _, bits := range [...]uint8{wordBits, longBits} {
		if n < 0 && bits >= v.Bits && signExtend(n, bits) == n {
			n &= mask(bits)
		}
	}
	return uint64(n)
}

// fixed writes a Qn number with the fewest digits that read back as the same number.
func fixed(n int64, fraction uint8) string {
	x := math.Ldexp(float64(n), -int(fraction))
	for digits := 1; ; digits++ {
		text := strconv.FormatFloat(x, 'f', digits, 64)
		back, _ := strconv.ParseFloat(text, 64)
		if math.Round(math.Ldexp(back, int(fraction))) == float64(n) {
			return text
		}
	}
}
