package expr

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
)

const maxFraction = 31

// ParseNumber reads a number without a sign: 31, 0x1f, 1Fh, 0b101, 101b, 17q, 0.5q15 or 0.5.
// A leading zero does not make it octal, since 0100 and 0100h stand side by side in sources.
func ParseNumber(text string) (Value, error) {
	lower := strings.ToLower(text)
	digits, base := lower, 10
	if rest, ok := strings.CutPrefix(lower, "0x"); ok {
		digits, base = rest, 16
	} else if rest, ok := strings.CutSuffix(lower, "h"); ok {
		digits, base = rest, 16
	} else if rest, ok := strings.CutSuffix(lower, "b"); ok {
		digits, base = rest, 2
	} else if rest, ok := strings.CutPrefix(lower, "0b"); ok {
		digits, base = rest, 2
	} else if rest, ok := strings.CutSuffix(lower, "q"); ok {
		digits, base = rest, 8
	} else if mantissa, fraction, ok := strings.Cut(lower, "q"); ok {
		return parseFixed(text, mantissa, fraction)
	}
	n, err := strconv.ParseUint(strings.ReplaceAll(digits, "_", ""), base, 63)
	switch {
	case err == nil:
		return Number(int64(n)), nil
	case errors.Is(err, strconv.ErrRange):
		return Value{}, fmt.Errorf("%s is too large", text)
	case base == 10:
		return parseReal(text)
	}
	return Value{}, notANumber(text)
}

// parseReal takes 1e6 for the whole number that it is.
func parseReal(text string) (Value, error) {
	x, err := strconv.ParseFloat(text, 64)
	switch {
	case err != nil:
		return Value{}, notANumber(text)
	case !strings.Contains(text, ".") && x == math.Trunc(x) && x < math.MaxInt64:
		return Number(int64(x)), nil
	}
	return realValue(x), nil
}

func parseFixed(text, mantissa, fraction string) (Value, error) {
	x, err := strconv.ParseFloat(mantissa, 64)
	n, fractionErr := strconv.ParseUint(fraction, 10, 8)
	switch {
	case err != nil || fractionErr != nil:
		return Value{}, notANumber(text)
	case n > maxFraction:
		return Value{}, fmt.Errorf("%s: Q formats go up to q%d", text, maxFraction)
	case x >= 1<<longBits:
		return Value{}, fmt.Errorf("%s is too large", text)
	}
	scaled := int64(math.Round(math.Ldexp(x, int(n))))
	if x < 1 && n > 0 {
		scaled = min(scaled, 1<<n-1) // 0.99999q15 is 7FFFh, not -1
	}
	return Value{Unsigned: scaled, Signed: scaled, Fraction: uint8(n)}, nil
}

func notANumber(text string) error {
	if _, err := strconv.ParseUint(text, 16, longBits); err == nil {
		return fmt.Errorf("%s is not a decimal number; for hexadecimal write 0x%s", text, text)
	}
	return fmt.Errorf("%s is not a number", text)
}
