package asm

import (
	"math"
	"strings"
)

func (p *parser) number(start int) value {
	p.next = skipName(p.text, start)
	n, problem := parseNumber(p.text[start:p.next])
	if problem != "" {
		return p.fail(p.slice(start, p.next), "%s %s", p.text[start:p.next], problem)
	}
	return value{n: n}
}

// radix returns the digits of a number and their base.
func radix(text string) (digits string, base int64) {
	if len(text) > 2 && text[0] == '0' && text[1]|0x20 == 'x' {
		return text[2:], 16
	}
	switch text[len(text)-1] | 0x20 {
	case 'h':
		base = 16
	case 'q':
		base = 8
	case 'b':
		base = 2
	default:
		return text, 10
	}
	return text[:len(text)-1], base
}

func parseNumber(text string) (n int64, problem string) {
	digits, base := radix(text)
	for i := range len(digits) {
		digit := base
		if c := digits[i]; isDigit(c) {
			digit = int64(c - '0')
		} else if isLetter(c) {
			digit = int64(c|0x20-'a') + 10
		} else if c == '.' {
			return 0, "is not an integer; fractions serve only .float and .q15 and their kin"
		}
		if digit >= base {
			return 0, "is not a number; write 100, 0FFh, 0xFF, 101b or 17q"
		}
		if n = n*base + digit; n > math.MaxUint32 {
			return 0, "does not fit in 32 bits"
		}
	}
	return n, ""
}

func (p *parser) characters(start int) value {
	end, closed := skipQuoted(p.text, start)
	if !closed {
		return p.fail(p.from(start), "the character constant has no closing quote")
	}
	text := strings.ReplaceAll(p.text[start+1:end-1], "''", "'")
	if len(text) > 2 {
		return p.fail(p.slice(start, end), "a character constant holds at most two characters; a string takes double quotes")
	}
	p.next = end
	var v value
	for i := range len(text) {
		v.n = v.n<<8 | int64(text[i])
	}
	return v
}
