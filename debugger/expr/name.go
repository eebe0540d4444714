package expr

import (
	"strings"

	"github.com/c5xsim/c5xsim/board"
	"github.com/c5xsim/c5xsim/loader"
	"github.com/c5xsim/c5xsim/mem"
	"github.com/c5xsim/c5xsim/toolchain/diag"
)

// registerPage is the end of the memory-mapped registers, for which .mmregs defines symbols.
const registerPage = 0x60

// Scope gives names their meaning. The zero Scope knows the registers and no symbols.
type Scope struct {
	Image *loader.Image
	// Locals are the arguments and locals of a C function, inner blocks last.
	Locals []loader.Variable
	// Frame gives the address from which Locals count. If nil, that is what AR0 holds.
	Frame func() uint16
	// Variable returns the storage of a $name that is no register or symbol, or nil.
	Variable func(name string) *Value
	// Origin gives the counts from which cycles and instructions count. If nil, that is reset.
	Origin func(*board.Machine) (cycles, instructions uint64)
}

func (p *parser) name(t token) *Expr {
	if space, ok := mem.ParseSpace(t.text); ok && p.accept("[") {
		return memoryExpr(space, p.index())
	}
	if apply := function(t.text); apply != nil && p.token.text == "(" {
		e := applied(apply, p.primary())
		e.literal = false
		return e
	}
	if local, ok := findVariable(p.Locals, t.text); ok {
		return p.cVariable(local)
	}
	register := p.machineName(strings.TrimPrefix(t.text, "$"))
	symbol, isSymbol := p.Image.Lookup(t.text)
	switch {
	case register != nil && (!isSymbol || !p.hidesRegister(symbol, t.text)):
		return register
	case isSymbol:
		e := p.symbol(symbol, t.text)
		if register != nil && e.ctype == nil {
			register.text, e.register = t.text, register
		}
		return e
	case t.text[0] == '$':
		return p.dollar(t)
	}
	return p.unknown(t)
}

// hidesRegister settles a name that is both a symbol and a register, such as a table called c.
func (p *parser) hidesRegister(symbol loader.Symbol, name string) bool {
	if symbol.Kind == loader.Constant && symbol.Value < registerPage {
		return false
	}
	return p.inAddress > 0 || name != strings.ToUpper(name)
}

// symbol takes a name as C spells it for the variable, and as the linker does for its address.
func (p *parser) symbol(symbol loader.Symbol, name string) *Expr {
	if symbol.Name != name {
		if global, ok := findVariable(p.Image.Globals(), name); ok {
			return p.cVariable(global)
		}
	}
	return symbolExpr(symbol)
}

func symbolExpr(symbol loader.Symbol) *Expr {
	if symbol.Kind == loader.Constant {
		return constant(Number(int64(symbol.Value)))
	}
	e := constant(addressValue(symbol.Address))
	e.space, e.hasSpace = symbol.Space, true
	return e
}

// machineName returns a register, a status field or a counter, or nil.
func (s Scope) machineName(name string) *Expr {
	if register, ok := board.LookupRegister(name); ok {
		return registerExpr(register)
	}
	wantsCycles, origin := strings.EqualFold(name, "cycles"), s.Origin
	if !wantsCycles && !strings.EqualFold(name, "instructions") {
		return nil
	}
	return &Expr{eval: func(m *board.Machine) (Value, error) {
		var cycles, instructions uint64
		if origin != nil {
			cycles, instructions = origin(m)
		}
		if wantsCycles {
			return Number(int64(m.CPU.Cycles - cycles)), nil
		}
		return Number(int64(m.CPU.Instructions - instructions)), nil
	}}
}

func (p *parser) dollar(t token) *Expr {
	if p.Variable != nil {
		if variable := p.Variable(t.text[1:]); variable != nil {
			return variableExpr(variable)
		}
	}
	return p.unknown(t)
}

func (p *parser) unknown(t token) *Expr {
	if global, ok := findVariable(p.Image.Globals(), t.text); ok {
		return p.cVariable(global)
	}
	hint := diag.DidYouMean(strings.TrimPrefix(t.text, "$"), p.Names)
	if _, err := ParseNumber("0" + t.text); err == nil && strings.EqualFold(t.text[len(t.text)-1:], "h") {
		hint = "; a number starts with a digit, as in 0" + t.text
	}
	return p.fail(t.start, `no symbol or register "%.80s"%s`, t.text, hint)
}

// Names yields every name that the scope knows, for suggestions and completion.
func (s Scope) Names(yield func(string) bool) {
	names := []string{"cycles", "instructions"}
	for _, register := range board.Registers() {
		names = append(names, register.String())
	}
	for _, variables := range [][]loader.Variable{s.Locals, s.Image.Globals()} {
		for _, variable := range variables {
			names = append(names, variable.Name)
		}
	}
	for _, name := range names {
		if !yield(name) {
			return
		}
	}
	for _, symbol := range s.Image.Symbols() {
		if !yield(symbol.Name) {
			return
		}
	}
}
