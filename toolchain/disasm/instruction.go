package disasm

import (
	"strconv"
	"strings"

	"github.com/c5xsim/c5xsim/cpu/isa"
	"github.com/c5xsim/c5xsim/mem"
)

// Instruction is one decoded instruction, or a word that is none.
type Instruction struct {
	Form          *isa.Form // nil if the word is undefined
	First, Second uint16    // Second is 0 in a one-word instruction
}

// Names supplies symbols for operands. Any function may be nil, or return "" to leave the
// number as it is.
type Names struct {
	// Address names a branch target, a table, a data address or a port.
	Address func(space mem.Space, address uint16) string
	// Direct names a direct operand from its seven bits. If pageZero is set the instruction
	// ignores DP, and the bits are the whole address.
	Direct func(offset uint16, pageZero bool) string
	// Constant names a long immediate.
	Constant func(value uint16) string

	short string // a relocatable constant in the first word
}

// Decode decodes the instruction that starts with first. It ignores second unless the
// instruction has two words.
func Decode(first, second uint16) Instruction {
	in := Instruction{Form: isa.Decode(first), First: first}
	if in.Len() == 2 {
		in.Second = second
	}
	return in
}

// Len is the number of words, 1 or 2.
func (in Instruction) Len() int {
	if in.Form == nil {
		return 1
	}
	return in.Form.Words()
}

// Is reports whether this is an instruction with any of the traits.
func (in Instruction) Is(traits isa.Trait) bool { return in.Form != nil && in.Form.Is(traits) }

// Target is the address that a branch or call names, or the last word of an RPTB block.
func (in Instruction) Target() (address uint16, ok bool) {
	return in.Second, in.has(isa.Target)
}

// Direct is the seven-bit address of an instruction that uses direct addressing.
func (in Instruction) Direct() (offset uint16, ok bool) {
	return in.First & isa.DirectMask, in.has(isa.Memory) && !isa.IsIndirect(in.First)
}

func (in Instruction) has(kind isa.Kind) bool {
	if in.Form == nil {
		return false
	}
	_, ok := in.Form.Operand(kind)
	return ok
}

func (in Instruction) isIndirect() bool {
	return isa.IsIndirect(in.First) && (in.has(isa.Memory) || in.has(isa.Indirect))
}

// Exact reports whether the instruction's text assembles back to its words. It does not when
// bits are set that the chip ignores, or when the conditions have no names.
func (in Instruction) Exact() bool {
	if in.Form == nil {
		return true
	}
	if register, named := isa.NextARP(in.First); in.isIndirect() && !named && register != 0 {
		return false
	}
	if operand, ok := in.Form.Operand(isa.Conditions); ok {
		_, exact := appendConditions(nil, in.First&operand.Mask())
		return exact
	}
	return true
}

// String spells the instruction for a message: unpadded, and with numbers for all its operands.
func (in Instruction) String() string { return strings.Join(strings.Fields(in.Text(Names{})), " ") }

// Text spells the instruction, as in "SACL    result,1". An undefined word is a .word.
func (in Instruction) Text(names Names) string {
	var buffer [48]byte
	return string(in.Append(buffer[:0], names))
}

const mnemonicWidth = 8

// Append appends the instruction's Text.
func (in Instruction) Append(text []byte, names Names) []byte {
	if in.Form == nil {
		return AppendNumber(append(text, ".word   "...), in.First)
	}
	mnemonic := in.mnemonic()
	if names.short != "" {
		mnemonic = in.shortMnemonic()
	}
	text = append(text, mnemonic...)
	separator := "        "[:mnemonicWidth-len(mnemonic)]
	register, named := isa.NextARP(in.First)
	named = named && in.isIndirect()
	for _, operand := range in.Form.Operands {
		if !named && in.isDefault(operand) {
			continue
		}
		text = in.appendOperand(append(text, separator...), operand, names)
		separator = ","
	}
	if named {
		text = append(text, ',', 'A', 'R', '0'+register)
	}
	return text
}

// mnemonic picks TI's always-long spelling where the usual one would assemble to one word.
func (in Instruction) mnemonic() string {
	fitsByte := in.Second <= 0xFF
	switch op := in.Form.Op; {
	case op == isa.ADDLong && fitsByte && in.First == in.Form.Bits:
		return "ADLK"
	case op == isa.SUBLong && fitsByte && in.First == in.Form.Bits:
		return "SBLK"
	case op == isa.LARLong && fitsByte:
		return "LRLK"
	case op == isa.RPTLong && fitsByte:
		return "RPTR"
	case op == isa.MPYLong && (in.Second < 0x1000 || in.Second >= 0xF000):
		return "MRKL"
	}
	return in.Form.Mnemonic
}

// shortMnemonic picks the C2x spelling, which stays one word when its constant is relocatable.
// It returns "" for an instruction that has no such constant.
func (in Instruction) shortMnemonic() string {
	switch in.Form.Op {
	case isa.LDPShort, isa.ADRK, isa.SBRK:
		return in.Form.Mnemonic
	case isa.LACLShort, isa.LARShort, isa.ADDShort, isa.SUBShort, isa.RPTShort, isa.MPYShort:
		return in.Form.Mnemonic[:3] + "K"
	}
	return ""
}

// isDefault reports whether source usually leaves the operand out.
func (in Instruction) isDefault(operand isa.Operand) bool {
	switch operand.Kind {
	case isa.Shift:
		return operand.Value(in.First) == 0
	case isa.Indirect: // BANZ and NORM have other defaults, so they always say their step
		return isa.StepOf(in.First) == isa.StepNone && in.Is(isa.Transfers) && !in.Is(isa.Conditional)
	}
	return false
}

func (in Instruction) appendOperand(text []byte, operand isa.Operand, names Names) []byte {
	value := operand.Value(in.First)
	switch operand.Kind {
	case isa.Literal:
		return append(text, operand.Text...)
	case isa.Memory, isa.Indirect:
		if isa.IsIndirect(in.First) {
			return append(text, isa.StepOf(in.First).String()...)
		}
		name := ""
		if names.Direct != nil {
			name = names.Direct(uint16(value), in.Is(isa.PageZero) || in.Form.Op == isa.SST0 || in.Form.Op == isa.SST1)
		}
		return appendNamed(text, name, uint16(value))
	case isa.Shift, isa.Number, isa.Count:
		return strconv.AppendInt(text, int64(value), 10)
	case isa.Immediate:
		return appendNamed(append(text, '#'), names.short, uint16(value))
	case isa.SignedImmediate:
		if names.short != "" {
			return append(append(text, '#'), names.short...)
		}
		return strconv.AppendInt(append(text, '#'), int64(value), 10)
	case isa.Register:
		return append(text, 'A', 'R', '0'+byte(value))
	case isa.Conditions:
		text, _ = appendConditions(text, uint16(value))
		return text
	case isa.LongImmediate:
		name := ""
		if names.Constant != nil {
			name = names.Constant(in.Second)
		}
		return appendNamed(append(text, '#'), name, in.Second)
	case isa.DataAddress:
		return names.appendAddress(append(text, '#'), mem.Data, in.Second)
	case isa.ProgramAddress:
		return names.appendAddress(append(text, '#'), mem.Program, in.Second)
	case isa.Port:
		return names.appendAddress(text, mem.IO, in.Second)
	default:
		return names.appendAddress(text, mem.Program, in.Second)
	}
}

func (n Names) appendAddress(text []byte, space mem.Space, address uint16) []byte {
	name := ""
	if n.Address != nil {
		name = n.Address(space, address)
	}
	return appendNamed(text, name, address)
}

func appendNamed(text []byte, name string, value uint16) []byte {
	if name == "" {
		return AppendNumber(text, value)
	}
	return append(text, name...)
}

// appendConditions spells a Conditions field. Bits that no names give are shown as ?NNh.
func appendConditions(text []byte, field uint16) (_ []byte, exact bool) {
	if field == isa.Unconditional {
		return append(text, "UNC"...), true
	}
	spelt, separator := uint16(isa.Unconditional), ""
	for _, condition := range isa.ConditionNames() {
		if field&condition.Group == condition.Bits {
			spelt = spelt&^condition.Group | condition.Bits
			text = append(append(text, separator...), condition.Name...)
			separator = ","
		}
	}
	if spelt != field {
		text = AppendNumber(append(append(text, separator...), '?'), spelt^field)
	}
	return text, spelt == field
}

// AppendNumber appends a value as TI's assembler writes it: 7, 7Ah, 0A00h.
func AppendNumber(text []byte, value uint16) []byte {
	const digits = "0123456789ABCDEF"
	if value < 10 {
		return append(text, digits[value])
	}
	shift := 12
	if value <= 0xFF {
		shift = 4
	}
	if value>>shift > 9 {
		text = append(text, '0')
	}
	for ; shift >= 0; shift -= 4 {
		text = append(text, digits[value>>shift&0xF])
	}
	return append(text, 'h')
}
