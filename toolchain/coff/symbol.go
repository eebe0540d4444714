package coff

// Symbol is an entry of the symbol table.
type Symbol struct {
	// Name is the file's name for a symbol of ClassFile, whichever way the version stores it.
	Name string
	// Value is a run address, or the load address of a load label. Debug symbols use it for offsets.
	// That of a file symbol is the index of the next one.
	Value   int32
	Section SectionNumber
	Type    Type
	Class   Class
	Aux     *Aux // nil if there is no auxiliary entry
}

// SectionNumber counts a file's sections from 1, or is one of the constants below.
type SectionNumber int16

// The section numbers that name no section.
const (
	Undefined SectionNumber = 0
	Absolute  SectionNumber = -1
	Debug     SectionNumber = -2
)

// Class is a symbol's storage class.
type Class uint8

// The storage classes.
const (
	ClassNull            Class = 0
	ClassAuto            Class = 1
	ClassGlobal          Class = 2
	ClassStatic          Class = 3 // also section symbols, and constants kept by the assembler's -s
	ClassRegister        Class = 4
	ClassLabel           Class = 6
	ClassMember          Class = 8
	ClassArgument        Class = 9
	ClassStructTag       Class = 10
	ClassUnionMember     Class = 11
	ClassUnionTag        Class = 12
	ClassTypedef         Class = 13
	ClassEnumTag         Class = 15
	ClassEnumMember      Class = 16
	ClassRegisterParam   Class = 17
	ClassBitField        Class = 18
	ClassLoadLabel       Class = 20  // made by .label
	ClassGlobalLoadLabel Class = 21  // made by .label, and exported
	ClassBlock           Class = 100 // .bb and .eb
	ClassFunction        Class = 101 // .bf and .ef
	ClassEndOfStruct     Class = 102 // .eos
	ClassFile            Class = 103
)

// IsTag reports whether the class opens a structure, union or enumeration, which runs to an .eos symbol.
func (c Class) IsTag() bool { return c == ClassStructTag || c == ClassUnionTag || c == ClassEnumTag }

// IsGlobal reports whether other files can see the symbol, or must define it.
func (s *Symbol) IsGlobal() bool { return s.Class == ClassGlobal || s.Class == ClassGlobalLoadLabel }

// IsLoadLabel reports whether the symbol's value is a load address.
func (s *Symbol) IsLoadLabel() bool {
	return s.Class == ClassLoadLabel || s.Class == ClassGlobalLoadLabel
}

// IsSection reports whether the symbol stands for a section, or in a linked file for a piece of one.
func (s *Symbol) IsSection() bool {
	return s.Class == ClassStatic && s.Type == 0 && s.Section > 0 && s.Aux != nil
}

// Type is a C type: a base type in the low four bits, then two bits for each derivation, outermost first.
type Type uint16

// The base types.
const (
	TypeNull Type = iota
	TypeVoid
	TypeChar
	TypeShort
	TypeInt
	TypeLong
	TypeFloat
	TypeDouble
	TypeStruct
	TypeUnion
	TypeEnum
	TypeEnumMember
	TypeUnsignedChar
	TypeUnsignedShort
	TypeUnsigned
	TypeUnsignedLong
)

// Derivation is how a type is made from another.
type Derivation uint8

// The derivations.
const (
	NotDerived Derivation = iota
	Pointer
	Function
	Array
)

// Base returns the type that is left without any derivation.
func (t Type) Base() Type { return t & 0xF }

// Derivation returns the outermost derivation.
func (t Type) Derivation() Derivation { return Derivation(t >> 4 & 3) }

// Elem returns what t points to, returns or is an array of.
func (t Type) Elem() Type { return t>>6<<4 | t.Base() }

// Derive returns the type that d makes from t.
func (t Type) Derive(d Derivation) Type { return t>>4<<6 | Type(d)<<4 | t.Base() }

// Aux is a symbol's auxiliary entry. Which fields a file keeps depends on the symbol.
type Aux struct {
	// Size is in words for a section or function, and in bits for a tag, .eos, variable or member.
	Size uint32
	// Tag is the index of the tag of a structure, union or enumeration type, or 0.
	Tag int
	// End is the index past the last symbol of a function, .bf, .bb or tag, or 0.
	End int

	Relocations uint16    // of a section
	Lines       uint16    // line-number entries of a section or .bf
	Line        uint16    // source line of .bf, .ef, .bb or .eb
	FrameSize   uint32    // of .bf, in words
	Dimensions  [4]uint16 // of an array
}

// auxKind says which layout a symbol's auxiliary entry has.
type auxKind uint8

const (
	auxVariable auxKind = iota
	auxSection
	auxFunction
	auxBlock
	auxTag
)

func (s *Symbol) auxKind() auxKind {
	switch {
	case s.Class == ClassBlock || s.Class == ClassFunction:
		return auxBlock
	case s.Class.IsTag():
		return auxTag
	case s.Type.Derivation() == Function:
		return auxFunction
	case s.Class == ClassStatic && s.Type == 0:
		return auxSection
	}
	return auxVariable
}
