package signals

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// notation is how a number was written, which decides between words and fractions.
type notation uint8

const (
	integer notation = iota // 31
	decimal                 // 0.5, 31.0, 3.1E+01
	word                    // 0x1f, 1Fh, 0.5q15
)

type number struct {
	value    float64
	notation notation
	line     int
}

func parseNumber(cell string) (number, error) {
	if value, err := strconv.Atoi(cell); err == nil {
		return number{value: float64(value)}, nil
	}
	text := strings.Replace(strings.ToLower(cell), "−", "-", 1)
	digits, negative := strings.CutPrefix(strings.TrimPrefix(text, "+"), "-")
	parsed, ok := parseMagnitude(digits)
	if !ok {
		return number{}, fmt.Errorf("%.40q is not a number such as -31, 0x1f, 1Fh or 0.5q15", cell)
	}
	if negative {
		parsed.value = -parsed.value
	} else if strings.Contains(digits, "q") && parsed.value == fullScale {
		parsed.value-- // 1.0 stands for the largest fraction
	}
	return parsed, nil
}

func parseMagnitude(text string) (number, bool) {
	hex, isHex := strings.CutPrefix(text, "0x")
	if !isHex {
		hex, isHex = strings.CutSuffix(text, "h")
	}
	if isHex {
		value, err := strconv.ParseUint(hex, 16, 53)
		return number{value: float64(value), notation: word}, err == nil
	}
	mantissa, point, isFixed := strings.Cut(text, "q")
	value, err := strconv.ParseFloat(mantissa, 64)
	if err != nil || strings.Trim(mantissa, "0123456789.e+-") != "" || strings.ContainsAny(mantissa[:1], "+-") {
		return number{}, false
	}
	switch {
	case isFixed:
		bits, err := strconv.ParseUint(point, 10, 4)
		value = math.Round(math.Ldexp(value, int(bits)))
		return number{value: value, notation: word}, err == nil && value <= fullScale
	case strings.ContainsAny(text, ".e"):
		return number{value: value, notation: decimal}, true
	}
	return number{value: value}, true
}

func (n number) isWhole() bool { return n.value == math.Trunc(n.value) }

// toWord takes a number as signed or as unsigned.
func (n number) toWord() (uint16, error) {
	if !n.isWhole() || n.value < math.MinInt16 || n.value > math.MaxUint16 {
		return 0, fmt.Errorf("%v is not a 16-bit word (a whole number from -32768 to 65535)", n)
	}
	return uint16(int32(n.value)), nil
}

func (n number) String() string { return strconv.FormatFloat(n.value, 'g', 15, 64) }
