package loader

import (
	"slices"
	"strconv"

	"github.com/c5xsim/c5xsim/mem"
)

// The frame of a function from TI's C compiler, once its prologue has run.
const (
	FramePointer       = 0  // the auxiliary register, AR0, from which arguments and locals count
	SavedFrameOffset   = -1 // where the caller's frame pointer lies
	SavedReturnOffset  = -2 // where the return address lies
	SoftwareStackIndex = 1  // the auxiliary register, AR1, that points past the top of the stack
)

// Function is a function that TI's C compiler described.
type Function struct {
	Name      string // as C spells it, without the underscore
	File      string
	Line      int    // of its heading
	Address   uint16 // its run address
	Size      int    // in words
	Body      uint16 // the first address after the prologue
	Result    *Type
	Variables []Variable // its arguments in order, then its locals
	Segment   *Segment
}

// Variable is a C variable.
type Variable struct {
	Name     string // as C spells it
	Type     *Type
	Storage  Storage
	Argument bool
	Space    mem.Space // for InMemory
	// Place is the address for InMemory, the signed offset from the frame pointer for InFrame,
	// and the number of the auxiliary register for InRegister.
	Place int

	from, to int // the addresses of the block that declares it; to is 0 for a whole function
}

// Storage says where a variable lives.
type Storage uint8

// The kinds of storage.
const (
	InMemory Storage = iota
	InFrame
	InRegister
)

// Type is a C type. A two-word value has its low word first; floats are IEEE single.
type Type struct {
	Kind    TypeKind
	Name    string // "unsigned int", "struct point"; "" for a pointer, an array and a function
	Words   int
	Element *Type    // what a pointer points to, an array holds or a function returns
	Length  int      // of an array; 0 if unknown
	Members []Member // of a structure, a union or an enumeration
}

// TypeKind says how to read a value.
type TypeKind uint8

// The kinds of type.
const (
	Void TypeKind = iota
	Signed
	Unsigned
	Float
	Pointer
	Array
	Struct // or a union
	Enum
	Func
)

// Member is a field of a structure or a union, or a constant of an enumeration.
type Member struct {
	Name   string
	Type   *Type // nil in an enumeration
	Offset int   // in words; in an enumeration, the value
	Bits   int   // the width of a bit field, else 0
	Shift  int   // how far above bit 0 a bit field lies
}

// String spells the type as a C cast does.
func (t *Type) String() string {
	suffix := ""
	for ; t.Element != nil; t = t.Element {
		if t.Kind == Pointer {
			suffix = "*" + suffix
			continue
		}
		if suffix != "" && suffix[0] == '*' {
			suffix = "(" + suffix + ")"
		}
		switch {
		case t.Kind == Func:
			suffix += "()"
		case t.Length == 0:
			suffix += "[]"
		default:
			suffix += "[" + strconv.Itoa(t.Length) + "]"
		}
	}
	if suffix == "" {
		return t.Name
	}
	return t.Name + " " + suffix
}

// FunctionAt returns the C function that holds an address in program space, or nil.
func (im *Image) FunctionAt(address uint16, memory Memory) *Function {
	return im.SegmentAt(mem.Program, address, memory).functionAt(address)
}

func (s *Segment) functionAt(address uint16) *Function {
	if s == nil {
		return nil
	}
	function, ok := lastAtOrBefore(s.functions, address, func(f **Function) uint16 { return (*f).Address })
	if !ok || !(*function).holds(address) {
		return nil
	}
	return *function
}

func (f *Function) holds(address uint16) bool {
	return address >= f.Address && int(address-f.Address) < f.Size
}

// Functions lists the segment's C functions by address. Callers must not change the list.
func (s *Segment) Functions() []*Function { return s.functions }

// Globals lists the C variables that are declared outside functions. Callers must not change
// the list.
func (im *Image) Globals() []Variable {
	if im == nil {
		return nil
	}
	return im.globals
}

// InScope lists the arguments and locals that exist at an address, inner blocks last.
func (f *Function) InScope(address uint16) []Variable {
	return slices.DeleteFunc(slices.Clone(f.Variables), func(v Variable) bool {
		return v.to != 0 && (int(address) < v.from || int(address) >= v.to)
	})
}

// FindVariable finds the C variable that a name means at an address in program space.
func (im *Image) FindVariable(name string, address uint16, memory Memory) (Variable, bool) {
	if function := im.FunctionAt(address, memory); function != nil {
		for _, variable := range slices.Backward(function.InScope(address)) {
			if variable.Name == name {
				return variable, true
			}
		}
	}
	for _, variable := range im.Globals() {
		if variable.Name == name {
			return variable, true
		}
	}
	return Variable{}, false
}
