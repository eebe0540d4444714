package asm

import (
	"errors"
	"math"
	"strconv"
	"strings"

	"github.com/c5xsim/c5xsim/toolchain/coff"
)

const wordBits = 16

// values returns the operands of a directive that needs at least one.
func (a *assembler) values(s *statement) []span {
	list := a.list(s.operands)
	if len(list) == 0 {
		a.arguments(s, 1, 1)
	} else if list[len(list)-1].text == "" { // a comma left at the end of a row of a table
		list = list[:len(list)-1]
	}
	return list
}

// text returns the characters of an operand that is a string.
func (a *assembler) text(o span) (characters string, isString bool) {
	characters, isString = unquote(o.text)
	if !isString && strings.HasPrefix(o.text, `"`) {
		a.errorf(o, "the string does not end with a closing quote")
		return "", true
	}
	return characters, isString
}

// wordEach makes the handler of a directive that gives each value, or each character, its own word.
func wordEach(into slot) func(*assembler, *statement) {
	return func(a *assembler, s *statement) {
		for _, o := range a.values(s) {
			characters, isString := a.text(o)
			if !isString {
				a.store(&operand{span: o}, a.emit(0), into)
				continue
			}
			for i := 0; i < len(characters) && a.leaving == exitNone; i++ {
				a.emit(uint16(characters[i]))
			}
		}
	}
}

func (a *assembler) packedString(s *statement) {
	half := false // the last word has only its high byte
	next := func() (offset, low int) {
		if half = !half; half {
			return a.emit(0), 8
		}
		return len(a.current.words) - 1, 0
	}
	for _, o := range a.values(s) {
		characters, isString := a.text(o)
		if !isString {
			offset, low := next()
			a.store(&operand{span: o}, offset, bitsSlot(low, 8))
			continue
		}
		for i := 0; i < len(characters) && a.leaving == exitNone; i++ {
			offset, low := next()
			a.current.words[offset] |= uint16(characters[i]) << low
		}
	}
}

// pairs makes the handler of a directive whose values take two words each. If blocked, no pair
// crosses a page, and the label goes with the first.
func pairs(blocked bool, put func(a *assembler, o span, offset int)) func(*assembler, *statement) {
	return func(a *assembler, s *statement) {
		for i, o := range a.values(s) {
			if in := a.current; blocked {
				in.flags |= coff.SectionBlocked
				if (in.address(in.size()).n+1)%coff.BlockWords == 0 {
					a.emit(0)
				}
			}
			if i == 0 {
				a.defineLabel(s.label)
			}
			offset := a.emit(0)
			a.emit(0)
			put(a, o, offset)
		}
	}
}

func (a *assembler) putLong(o span, offset int) {
	a.store(&operand{span: o}, offset, slot{rule: twoWords})
}

func (a *assembler) putFloat(o span, offset int) {
	bits := math.Float32bits(float32(a.real(o, 32)))
	a.current.words[offset], a.current.words[offset+1] = uint16(bits), uint16(bits>>wordBits)
}

// real reads a floating-point constant that must fit in size bits, or else an integer expression.
func (a *assembler) real(o span, size int) float64 {
	if strings.Trim(o.text, "0123456789+-.eE") == "" && strings.ContainsAny(o.text, "0123456789") {
		x, err := strconv.ParseFloat(o.text, size)
		if errors.Is(err, strconv.ErrRange) {
			a.errorf(o, "%s is too large for a %d-bit floating-point number", o.text, size)
			return 0
		}
		if err == nil {
			return x
		}
	}
	n, _ := a.constant(o)
	return float64(n)
}

func (a *assembler) field(s *statement) {
	operands, ok := a.arguments(s, 1, 2)
	width := int64(wordBits)
	if ok && operands[1].text != "" {
		width, ok = a.constantIn(operands[1], "the size of a field", 1, wordBits)
	}
	in := a.current
	if !ok {
		a.defineLabel(s.label)
		return
	}
	if in.fieldBits == 0 || in.fieldBits+int(width) > wordBits {
		a.emit(0)
	}
	offset := len(in.words) - 1
	a.defineLabelAt(s.label, in, offset)
	a.store(&operand{span: operands[0]}, offset, bitsSlot(in.fieldBits, int(width)))
	in.fieldBits += int(width)
}

func (a *assembler) space(s *statement) {
	if operands, ok := a.arguments(s, 1, 1); ok {
		bits, _ := a.constantIn(operands[0], "the size in bits", 0, coff.MaxSectionWords*wordBits)
		a.fill(int(bits+wordBits-1)/wordBits, 0)
	}
}

// spaceEndingAtLabel is .bes, whose label is the last word reserved.
func (a *assembler) spaceEndingAtLabel(s *statement) {
	a.space(s)
	a.defineLabelAt(s.label, a.current, max(a.current.size()-1, int(a.at.offset)))
}
