package isa

import "sync"

// Form is one way of writing and encoding an instruction.
type Form struct {
	Op       Op
	Mnemonic string
	Bits     uint16    // the first word with every operand field zero
	Operands []Operand // in source order; a next ARP, where allowed, follows them all
	Class    Class
	Traits   Trait
}

// Trait is a set of facts about a form that tools need without executing it.
type Trait uint16

// The traits of a form.
const (
	Once        Trait = 1 << iota // not repeatable under RPT
	Jumps                         // may leave for another address
	Calls                         // pushes a return address and leaves
	Returns                       // pops the program counter
	Conditional                   // may fall through instead
	Delayed                       // the next two words run before it takes effect
	Repeats                       // repeats the next instruction
	Reads                         // reads its Memory operand
	Writes                        // writes its Memory operand
	PageZero                      // its Memory operand is cut to seven bits, whatever DP holds
	Emulator                      // for TI's emulator only: assembles, but does not execute

	// Transfers selects every form that can change the flow of control.
	Transfers = Jumps | Calls | Returns
)

// Is reports whether the form has any of the traits.
func (f *Form) Is(traits Trait) bool { return f.Traits&traits != 0 }

// Words is the length of the instruction, 1 or 2.
func (f *Form) Words() int {
	for _, operand := range f.Operands {
		if operand.InSecondWord() {
			return 2
		}
	}
	return 1
}

// Operand returns the form's first operand of a kind.
func (f *Form) Operand(kind Kind) (Operand, bool) {
	for _, operand := range f.Operands {
		if operand.Kind == kind {
			return operand, true
		}
	}
	return Operand{}, false
}

// Forms lists every form. Callers must not change it.
func Forms() []Form { return forms[1:] }

// Form returns the form that op names.
func (op Op) Form() *Form { return &forms[op] }

// Decode returns the form whose first word this is, or nil if the word is undefined.
func Decode(word uint16) *Form {
	if op := dispatch()[word]; op != Undefined {
		return &forms[op]
	}
	return nil
}

var dispatch = sync.OnceValue(func() *[1 << 16]Op {
	table := new([1 << 16]Op)
	// Later forms are special cases of earlier ones (NOP of MAR, RET of RETC), so they win.
	for i := range Forms() {
		form := &Forms()[i]
		var fields uint16
		for _, operand := range form.Operands {
			fields |= operand.Mask()
		}
		_, addresses := form.Operand(Memory)
		_, steps := form.Operand(Indirect)
		for bits := fields; ; bits = (bits - 1) & fields {
			word := form.Bits | bits
			reserved := (addresses || steps) && IsIndirect(word) && StepOf(word) == StepReserved
			if !reserved {
				table[word] = form.Op
			}
			if bits == 0 {
				break
			}
		}
	}
	return table
})
