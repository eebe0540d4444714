package expr

import (
	"math"
	"slices"
	"strconv"

	"github.com/c5xsim/c5xsim/board"
	"github.com/c5xsim/c5xsim/loader"
	"github.com/c5xsim/c5xsim/mem"
)

func findVariable(variables []loader.Variable, name string) (loader.Variable, bool) {
	for _, variable := range slices.Backward(variables) {
		if variable.Name == name {
			return variable, true
		}
	}
	return loader.Variable{}, false
}

// OfVariable returns the expression for a C variable, even one that another of its name hides.
func (s Scope) OfVariable(variable loader.Variable) *Expr {
	e := s.cVariable(variable)
	e.text = variable.Name
	return e
}

// OfResult returns the expression for what a C function has just returned, or nil if that is
// nothing or a structure.
func OfResult(ctype *loader.Type) *Expr {
	if ctype == nil || ctype.Kind == loader.Void || !isScalar(ctype) {
		return nil
	}
	e := Scope{}.machineName("ACC")
	e.place.bits = uint8(wordBits * min(max(ctype.Words, 1), 2))
	return typed(e, ctype)
}

func (s Scope) cVariable(variable loader.Variable) *Expr {
	switch variable.Storage {
	case loader.InRegister:
		return typed(auxiliary(variable.Place), variable.Type)
	case loader.InFrame:
		address := operation("+", s.framePointer(), constant(Number(int64(variable.Place))))
		return typed(memoryExpr(mem.Data, wrapped(address)), variable.Type)
	}
	return typed(memoryExpr(variable.Space, constant(addressValue(uint16(variable.Place)))), variable.Type)
}

func wrapped(address *Expr) *Expr {
	return applied(func(v Value) Value { return addressValue(uint16(v.Unsigned)) }, address)
}

func auxiliary(number int) *Expr { return Scope{}.machineName("AR" + strconv.Itoa(number&7)) }

func (s Scope) framePointer() *Expr {
	if s.Frame == nil {
		return auxiliary(loader.FramePointer)
	}
	return &Expr{eval: func(*board.Machine) (Value, error) { return addressValue(s.Frame()), nil }}
}

// typed gives a register or a word of memory a C type. An aggregate evaluates to its address.
func typed(e *Expr, ctype *loader.Type) *Expr {
	e.ctype = ctype
	at := e.place
	if !at.InRegister {
		at.Words = max(ctype.Words, 1)
		at.bits = uint8(wordBits * min(at.Words, 2))
	}
	if !isScalar(ctype) {
		e.space, e.hasSpace = at.Space, true
	} else if ctype.Kind == loader.Pointer {
		e.space, e.hasSpace = mem.Data, true
		if ctype.Element != nil && ctype.Element.Kind == loader.Func {
			e.space = mem.Program
		}
	}
	e.eval = func(m *board.Machine) (Value, error) {
		where, err := at.locate(m)
		if !isScalar(ctype) {
			return addressValue(where.Address), err
		}
		return decode(where.read(m)>>at.shift&uint32(mask(at.bits)), at.bits, ctype.Kind), err
	}
	return e
}

func decode(contents uint32, bits uint8, kind loader.TypeKind) Value {
	n := int64(contents)
	switch kind {
	case loader.Float:
		return realValue(float64(math.Float32frombits(contents)))
	case loader.Signed, loader.Enum:
		return Value{Unsigned: signExtend(n, bits), Signed: signExtend(n, bits), Bits: bits}
	}
	return Value{Unsigned: n, Signed: n, Bits: bits, Kind: Pointer}
}

func isScalar(ctype *loader.Type) bool {
	return ctype.Kind != loader.Array && ctype.Kind != loader.Struct && ctype.Kind != loader.Func
}

// elementOf returns what a pointer points to or an array holds, or nil.
func elementOf(ctype *loader.Type) *loader.Type {
	if ctype != nil && (ctype.Kind == loader.Pointer || ctype.Kind == loader.Array) {
		return ctype.Element
	}
	return nil
}

func pointerTo(element *loader.Type) *loader.Type {
	return &loader.Type{Kind: loader.Pointer, Words: 1, Element: element}
}

func (e *Expr) spaceOrData() mem.Space {
	if e.hasSpace {
		return e.space
	}
	return mem.Data
}

func (p *parser) pointee(at int, pointer *Expr) *Expr {
	if pointer.ctype != nil && pointer.ctype.Kind == loader.Struct {
		return p.fail(at, "%s is not a pointer", pointer.text)
	}
	if pointer.text == "" {
		pointer.text = "the address"
	}
	return pointeeOf(pointer)
}

func pointeeOf(pointer *Expr) *Expr {
	e := memoryExpr(pointer.spaceOrData(), pointer.addressOnly())
	if element := elementOf(pointer.ctype); element != nil && element.Kind != loader.Void {
		return typed(e, element)
	}
	return e
}

// addressOnly keeps an element from depending on the whole of its array.
func (e *Expr) addressOnly() *Expr {
	if e.ctype != nil && !isScalar(e.ctype) && e.place != nil && e.place.address != nil {
		return e.place.address
	}
	return e
}

func (p *parser) addressOf(at int, operand *Expr) *Expr {
	if operand.place == nil && operand.fixed {
		operand.register = nil
		return operand // &label is the label, as in gdb
	}
	if operand.place == nil || operand.place.address == nil {
		return p.fail(at, "%s has no address", operand.text)
	}
	e := wrapped(operand.place.address)
	e.space, e.hasSpace, e.literal = operand.place.Space, true, false
	if operand.ctype != nil {
		e.ctype = pointerTo(operand.ctype)
	}
	return e
}

func (p *parser) member(whole *Expr) *Expr {
	name := p.token
	if name.kind != nameToken {
		return p.unexpected("the name of a member")
	}
	p.next()
	if whole.ctype != nil && whole.ctype.Kind == loader.Pointer {
		whole = pointeeOf(whole)
	}
	if whole.ctype == nil || whole.ctype.Kind != loader.Struct || whole.place.address == nil {
		return p.fail(name.start, "only a C structure has members such as %.80s", name.text)
	}
	for _, member := range whole.ctype.Members {
		if member.Name == name.text {
			return memberOf(whole, member)
		}
	}
	return p.fail(name.start, "%s has no member %.80s", whole.ctype, name.text)
}

func memberOf(whole *Expr, member loader.Member) *Expr {
	e := typed(offsetFrom(whole, member.Offset), member.Type)
	if member.Bits > 0 && member.Bits < wordBits {
		e.place.bits, e.place.shift = uint8(member.Bits), uint8(member.Shift)
	}
	return e
}

func offsetFrom(whole *Expr, words int) *Expr {
	base := wrapped(whole.place.address)
	return memoryExpr(whole.place.Space, wrapped(operation("+", base, constant(Number(int64(words))))))
}

// Parts returns how many members or elements a C value has; a pointer has one, its target.
func (e *Expr) Parts() int {
	switch ctype := e.ctype; {
	case ctype == nil:
		return 0
	case ctype.Kind == loader.Pointer:
		if ctype.Element != nil && ctype.Element.Kind != loader.Void && ctype.Element.Kind != loader.Func {
			return 1
		}
	case e.place == nil || e.place.address == nil:
	case ctype.Kind == loader.Struct:
		return len(ctype.Members)
	case ctype.Kind == loader.Array && ctype.Element != nil:
		return ctype.Length
	}
	return 0
}

// Part returns one of the Parts, and its name: "x", "[3]" or "*".
func (e *Expr) Part(i int) (name string, part *Expr) {
	whole := e.text
	if e.operator != "" || whole != "" && (whole[0] == '*' || whole[0] == '&') {
		whole = "(" + whole + ")"
	}
	switch e.ctype.Kind {
	case loader.Struct:
		name, part = e.ctype.Members[i].Name, memberOf(e, e.ctype.Members[i])
		part.text = whole + "." + name
	case loader.Array:
		name, part = "["+strconv.Itoa(i)+"]", typed(offsetFrom(e, i*e.ctype.Element.Words), e.ctype.Element)
		part.text = whole + name
	default:
		name, part = "*", pointeeOf(e)
		part.text = name + whole
	}
	return name, part
}
