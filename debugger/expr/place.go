package expr

import (
	"fmt"
	"math"

	"github.com/c5xsim/c5xsim/board"
	"github.com/c5xsim/c5xsim/loader"
	"github.com/c5xsim/c5xsim/mem"
)

// Place is where a value lives: in a register, or in words of memory.
type Place struct {
	InRegister bool
	Register   board.Register
	Space      mem.Space
	Address    uint16
	Words      int
}

// place is a Place whose address is still to be worked out.
type place struct {
	Place
	address     *Expr
	variable    *Value // a $name, which lives in neither
	bits, shift uint8  // of the value within its words
}

// Place tells where the expression lives, if it names a register, memory or a C variable.
func (e *Expr) Place(m *board.Machine) (at Place, ok bool, err error) {
	if e.place == nil || e.place.variable != nil {
		return Place{}, false, nil
	}
	at, err = e.place.locate(m)
	return at, err == nil, err
}

// Reads lists the registers and memory on which the value of the expression now depends.
func (e *Expr) Reads(m *board.Machine) []Place {
	var places []Place
	if at, ok, _ := e.Place(m); ok {
		places = append(places, at)
	}
	for _, operand := range e.operands {
		places = append(places, operand.Reads(m)...)
	}
	return places
}

func (p *place) locate(m *board.Machine) (at Place, err error) {
	at = p.Place
	if p.address != nil {
		at.Address, err = p.address.Address(m)
	}
	return at, err
}

func registerExpr(register board.Register) *Expr {
	e := &Expr{place: &place{InRegister: true, Register: register, bits: uint8(register.Bits())}}
	kind, width := Pointer, register.Bits()
	switch name := register.String(); name {
	case "ACC", "ACCB", "PREG", "TREG0", "INDX":
		kind = Plain
	case "PC", "PASR", "PAER", "STACK0", "STACK1", "STACK2", "STACK3", "STACK4", "STACK5", "STACK6", "STACK7":
		e.space, e.hasSpace = mem.Program, true
	}
	e.eval = func(m *board.Machine) (Value, error) {
		v := Bits(m.Get(register), width)
		v.Kind = kind
		return v, nil
	}
	return e
}

func memoryExpr(space mem.Space, address *Expr) *Expr {
	return &Expr{
		place:    &place{Space: space, Words: 1, address: address, bits: wordBits},
		operands: []*Expr{address},
		eval: func(m *board.Machine) (Value, error) {
			at, err := address.Address(m)
			return Word(m.Peek(space, at)), err
		},
	}
}

func variableExpr(variable *Value) *Expr {
	return &Expr{place: &place{variable: variable}, eval: func(*board.Machine) (Value, error) { return *variable, nil }}
}

// read returns the one or two words at a place, of which the low one comes first.
func (at Place) read(m *board.Machine) uint32 {
	if at.InRegister {
		return m.Get(at.Register)
	}
	contents := uint32(m.Peek(at.Space, at.Address))
	if at.Words > 1 {
		contents |= uint32(m.Peek(at.Space, at.Address+1)) << wordBits
	}
	return contents
}

func (at Place) write(m *board.Machine, contents uint32) {
	if at.InRegister {
		m.Set(at.Register, contents)
		return
	}
	for i := range at.Words {
		m.Poke(at.Space, at.Address+uint16(i), uint16(contents>>(wordBits*i)))
	}
}

// encode turns a value into the bits that the target would hold, if they fit.
func encode(target, source *Expr, v Value) (uint32, error) {
	bits := target.place.bits
	if target.ctype != nil && target.ctype.Kind == loader.Float {
		return math.Float32bits(float32(v.Float())), nil
	}
	if v.Kind == Real {
		return 0, fmt.Errorf("%s holds whole numbers: give the format of %s, as in %[2]sq15", target.text, source.text)
	}
	lowest, highest := int64(-1)<<(bits-1), mask(bits)
	switch {
	case target.place.InRegister && bits < wordBits:
		lowest = 0
	case v.Fraction > 0 && v.Signed > highest>>1:
		return 0, fmt.Errorf("%s does not fit %s, whose largest value is %sq%d",
			source.text, target.text, fixed(highest>>1, v.Fraction), v.Fraction)
	}
	for _, reading := range [...]int64{v.Unsigned, v.Signed} {
		if lowest <= reading && reading <= highest {
			return uint32(reading & highest), nil
		}
	}
	return 0, fmt.Errorf("%s does not fit %s, which holds %d to %d", source.describe(v), target.text, lowest, highest)
}
