package loader

import (
	"slices"
	"strings"

	"github.com/c5xsim/c5xsim/internal/plain"
	"github.com/c5xsim/c5xsim/internal/symtab"
	"github.com/c5xsim/c5xsim/mem"
	"github.com/c5xsim/c5xsim/toolchain/coff"
)

// cReader walks the symbol table, in which C's scopes open and close in order.
type cReader struct {
	*coffReader
	types    typeTable
	source   string
	function *Function
	blocks   []block // the open ones
}

// block is a pair of braces inside a function.
type block struct {
	from      int
	variables []int // into Function.Variables
}

// readC reads the debug information. It returns the functions by the index of their symbol,
// those of the assembler's -g included.
func (r *coffReader) readC() map[int]*Function {
	c := cReader{coffReader: r, types: readTypes(r.file.Symbols)}
	functions := map[int]*Function{}
	for i := range r.file.Symbols {
		s := &r.file.Symbols[i]
		switch {
		case s.Class == coff.ClassFile:
			c.source, c.function = s.Name, nil
		case s.Class == coff.ClassFunction || s.Class == coff.ClassBlock:
			c.scope(s)
		case i+1 < len(r.file.Symbols) && r.file.Symbols[i+1].Name == ".bf":
			if c.openFunction(s, &r.file.Symbols[i+1]); c.function != nil {
				functions[i] = c.function
			}
		default:
			c.variable(s)
		}
	}
	return functions
}

// cName undoes what the compiler does to a name: the underscore, and the number that keeps a
// function's static variable apart from others.
func cName(name string) string {
	name, _, _ = strings.Cut(strings.TrimPrefix(name, "_"), "$")
	return plain.Text(name)
}

func (c *cReader) openFunction(s, begin *coff.Symbol) {
	c.function, c.blocks = nil, nil
	if s.Section <= 0 || begin.Aux == nil {
		return
	}
	segment, address := c.segments[s.Section-1], uint16(s.Value)
	if segment == nil || !segment.Holds(segment.RunSpace, address) {
		return
	}
	c.function = &Function{
		Name: s.Name, File: c.source, Line: max(1, int(begin.Aux.Line)),
		Address: address, Body: address, Size: segment.runEnd() - int(address), Segment: segment,
	}
	if s.Aux != nil && s.Aux.Size > 0 {
		c.function.Size = min(c.function.Size, int(s.Aux.Size&0xFFFFFF))
	}
	if s.Name != symtab.AssemblyFunction {
		c.function.Name, c.function.Result = cName(s.Name), c.types.of(s.Type.Elem(), s.Aux, len(c.file.Symbols))
		segment.functions = append(segment.functions, c.function)
	}
}

func (c *cReader) scope(s *coff.Symbol) {
	function, address := c.function, int(uint16(s.Value))
	switch {
	case function == nil:
	case s.Name == ".bb":
		c.blocks = append(c.blocks, block{from: address})
	case s.Name == ".eb" && len(c.blocks) > 0:
		closed := c.blocks[len(c.blocks)-1]
		c.blocks = c.blocks[:len(c.blocks)-1]
		for _, i := range closed.variables {
			function.Variables[i].from, function.Variables[i].to = closed.from, address
		}
	case s.Name == ".ef":
		c.function, c.blocks = nil, nil
	}
}

func (c *cReader) variable(s *coff.Symbol) {
	if s.Type == coff.TypeNull || s.Type.Derivation() == coff.Function {
		return
	}
	v := Variable{Space: mem.Data, Place: int(int16(s.Value))}
	switch s.Class {
	case coff.ClassAuto, coff.ClassArgument:
		v.Storage, v.Argument = InFrame, s.Class == coff.ClassArgument
	case coff.ClassRegister, coff.ClassRegisterParam:
		v.Storage, v.Argument, v.Place = InRegister, s.Class == coff.ClassRegisterParam, v.Place&7
	case coff.ClassGlobal, coff.ClassStatic:
		// TI's later assemblers call every label an int, so that type alone proves nothing.
		section := c.file.SectionOf(s)
		if section == nil || !strings.HasPrefix(s.Name, "_") || s.Type == coff.TypeInt && section.Page == 0 && section.Flags&coff.SectionBSS == 0 {
			return
		}
		v.Place = int(uint16(s.Value))
	default:
		return
	}
	v.Name, v.Type = cName(s.Name), c.types.of(s.Type, s.Aux, len(c.file.Symbols))
	switch function := c.function; {
	case function != nil && function.Name != symtab.AssemblyFunction && s.Class != coff.ClassGlobal:
		c.addLocal(v)
	case v.Storage == InMemory:
		c.image.globals = append(c.image.globals, v)
	}
}

func (c *cReader) addLocal(v Variable) {
	variables := &c.function.Variables
	// An argument that moves to a register is described twice; the register has its value.
	if last := len(*variables) - 1; v.Storage == InRegister && len(c.blocks) == 0 && last < maxArguments {
		if i := slices.IndexFunc(*variables, func(old Variable) bool { return old.Argument && old.Name == v.Name }); i >= 0 {
			(*variables)[i] = v
			(*variables)[i].Argument = true
			return
		}
	}
	if n := len(c.blocks); n > 0 {
		c.blocks[n-1].variables = append(c.blocks[n-1].variables, len(*variables))
	}
	*variables = append(*variables, v)
}

// maxArguments bounds the search for an argument's twin; C promises only 31.
const maxArguments = 256
