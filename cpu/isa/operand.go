package isa

// Kind says how an operand is written in source and where it lies in the instruction.
type Kind uint8

// Operands in the first word.
const (
	Literal         Kind = iota // fixed Text that selects the form: 16, BMAR, #0, INTM
	Memory                      // a direct address or an indirect operand, in bits 7-0
	Indirect                    // an indirect operand that only steps the AR, in bits 6-0
	Shift                       // a shift count; 0 if left out
	Immediate                   // #k, unsigned
	SignedImmediate             // #k, two's complement
	Number                      // a constant written without #
	Count                       // a constant written without # and stored less one
	Register                    // AR0 to AR7
	Conditions                  // any number of conditions, in bits 9-0
)

// Operands that fill the second word.
const (
	LongImmediate  Kind = iota + Conditions + 1 // #lk
	DataAddress                                 // #addr in data space
	ProgramAddress                              // #pma: data in program space
	Coefficients                                // pma, without #: the table of MAC or MACD
	Target                                      // pma, without #: a branch target or a block's last word
	Port                                        // an I/O address, without #
)

// Operand is one operand of a form.
type Operand struct {
	Kind       Kind
	Low, Width uint8  // its bits in the first word; Width is 0 if it has none
	Text       string // for Literal
}

// InSecondWord reports whether the operand is the instruction's second word.
func (o Operand) InSecondWord() bool { return o.Kind >= LongImmediate }

// Mask selects the operand's bits in the first word.
func (o Operand) Mask() uint16 { return (1<<o.Width - 1) << o.Low }

// Range gives the least and greatest value that a first-word operand can hold.
func (o Operand) Range() (least, greatest int) {
	switch o.Kind {
	case SignedImmediate:
		return -1 << (o.Width - 1), 1<<(o.Width-1) - 1
	case Count:
		return 1, 1 << o.Width
	default:
		return 0, 1<<o.Width - 1
	}
}

// Value reads a first-word operand, as it would be written in source.
func (o Operand) Value(word uint16) int {
	value := int(word & o.Mask() >> o.Low)
	if o.Kind == Count {
		return value + 1
	}
	if _, greatest := o.Range(); value > greatest {
		return value - 1<<o.Width
	}
	return value
}

// Encode is the inverse of Value. It cuts a value that is out of Range.
func (o Operand) Encode(value int) uint16 {
	if o.Kind == Count {
		value--
	}
	return uint16(value) << o.Low & o.Mask()
}

// Step is what an indirect operand does to the current auxiliary register.
type Step uint8

// The steps, numbered as in bits 6-4 of the instruction.
const (
	StepNone Step = iota
	StepDown
	StepUp
	StepReserved
	StepDownReversed
	StepDownIndexed
	StepUpIndexed
	StepUpReversed
)

// String spells the step as source does.
func (s Step) String() string {
	return [...]string{"*", "*-", "*+", "*?", "*BR0-", "*0-", "*0+", "*BR0+"}[s&7]
}

// Bits of a Memory or Indirect operand.
const (
	IndirectBit = 0x80 // clear for a direct address, which fills DirectMask
	NextARPBit  = 0x08 // set when bits 2-0 name the next ARP
	DirectMask  = 0x7F
)

// IsIndirect reports whether the word's Memory operand is indirect.
func IsIndirect(word uint16) bool { return word&IndirectBit != 0 }

// StepOf returns the step of an indirect operand.
func StepOf(word uint16) Step { return Step(word >> 4 & 7) }

// NextARP returns the register that an indirect operand makes current, if it names one.
func NextARP(word uint16) (register uint8, named bool) {
	return uint8(word & 7), word&NextARPBit != 0
}

// Bits encodes the step as an indirect operand with no next ARP.
func (s Step) Bits() uint16 { return IndirectBit | uint16(s)<<4 }

// Condition is one name in a Conditions operand. Conditions with different Group masks
// combine: start from Unconditional, and for each clear Group and set Bits.
type Condition struct {
	Name        string
	Bits, Group uint16
}

// The groups of conditions, and the operand that tests nothing.
const (
	AccumulatorGroup = 0x0CC
	OverflowGroup    = 0x022
	CarryGroup       = 0x011
	TestGroup        = 0x300
	Unconditional    = 0x300
)

// ConditionNames lists every condition but UNC, which is the absence of all.
func ConditionNames() []Condition {
	return []Condition{
		{"EQ", 0x88, AccumulatorGroup}, {"NEQ", 0x08, AccumulatorGroup},
		{"LT", 0x44, AccumulatorGroup}, {"LEQ", 0xCC, AccumulatorGroup},
		{"GT", 0x04, AccumulatorGroup}, {"GEQ", 0x8C, AccumulatorGroup},
		{"C", 0x11, CarryGroup}, {"NC", 0x01, CarryGroup},
		{"OV", 0x22, OverflowGroup}, {"NOV", 0x02, OverflowGroup},
		{"BIO", 0x000, TestGroup}, {"TC", 0x100, TestGroup}, {"NTC", 0x200, TestGroup},
	}
}
