package reference

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

const fullScale = 1 << 15

// layout is how a text reference writes its numbers.
type layout struct {
	fractions    bool
	unsigned     bool
	uppercaseHex bool
}

func layoutOf(entries []entry) (l layout) {
	allZero, hasDecimalPoint := true, false
	for _, e := range entries {
		if number, err := strconv.ParseFloat(e.cell(), 64); err == nil {
			l.unsigned = l.unsigned || number > math.MaxInt16
			l.fractions = l.fractions || number != float64(e.value) && number != float64(int16(e.value))
			hasDecimalPoint = hasDecimalPoint || len(e.Cells) == 1 && strings.Contains(e.cell(), ".")
		}
		allZero = allZero && e.value == 0
		l.uppercaseHex = l.uppercaseHex || strings.ContainsAny(e.cell(), "ABCDEF")
	}
	l.fractions = l.fractions || allZero && hasDecimalPoint
	return l
}

// formatWord formats word in the notation of oldCell.
func (l layout) formatWord(word uint16, oldCell string) string {
	oldCell = strings.ToLower(oldCell)
	formatFraction := func(scale int) string {
		text := strconv.FormatFloat(float64(int16(word))/float64(scale), 'f', 6, 64)
		if strings.Contains(oldCell, ",") {
			return strings.Replace(text, ".", ",", 1)
		}
		return text
	}
	_, qDigits, _ := strings.Cut(oldCell, "q")
	switch fractionBits, err := strconv.ParseUint(qDigits, 10, 4); {
	case l.fractions:
		return formatFraction(fullScale)
	case err == nil:
		return formatFraction(1<<fractionBits) + "q" + qDigits
	case strings.HasPrefix(oldCell, "0x") && l.uppercaseHex:
		return fmt.Sprintf("0x%04X", word)
	case strings.HasPrefix(oldCell, "0x"):
		return fmt.Sprintf("0x%04x", word)
	case strings.HasSuffix(oldCell, "h"):
		return fmt.Sprintf("0%04Xh", word)
	case l.unsigned:
		return strconv.Itoa(int(word))
	}
	return strconv.Itoa(int(int16(word)))
}
