package loader

import (
	"strings"

	"github.com/c5xsim/c5xsim/toolchain/coff"
)

const wordBits = 16

// typeTable holds the structures, unions and enumerations of a file by the index of their tag.
type typeTable map[int]*Type

// readTypes makes every tag's type before any member's, so that pointers may lead anywhere.
func readTypes(symbols []coff.Symbol) typeTable {
	types := typeTable{}
	for i := range symbols {
		if s := &symbols[i]; s.Class.IsTag() && s.Aux != nil {
			types[i] = newTagged(s)
		}
	}
	var open *Type
	tag := 0
	for i := range symbols {
		switch s := &symbols[i]; s.Class {
		case coff.ClassStructTag, coff.ClassUnionTag, coff.ClassEnumTag:
			open, tag = types[i], i
		case coff.ClassMember, coff.ClassUnionMember, coff.ClassBitField, coff.ClassEnumMember:
			if open != nil {
				types.addMember(open, tag, s)
			}
		default:
			open = nil
		}
	}
	return types
}

func newTagged(tag *coff.Symbol) *Type {
	t := &Type{Kind: Struct, Name: "struct", Words: int(min(tag.Aux.Size/wordBits, SpaceSize))}
	switch tag.Class {
	case coff.ClassUnionTag:
		t.Name = "union"
	case coff.ClassEnumTag:
		t.Kind, t.Name, t.Words = Enum, "enum", 1
	}
	if strings.HasPrefix(tag.Name, ".fake") { // the compiler's name for what has none
		t.Name += " {...}"
	} else {
		t.Name += " " + cName(tag.Name)
	}
	return t
}

func (types typeTable) addMember(to *Type, tag int, s *coff.Symbol) {
	member := Member{Name: cName(s.Name), Offset: int(s.Value)}
	if to.Kind == Struct {
		member.Type, member.Offset = types.of(s.Type, s.Aux, tag), int(s.Value/wordBits)
		if s.Class == coff.ClassBitField && s.Aux != nil {
			member.Bits, member.Shift = int(min(s.Aux.Size, wordBits)), int(s.Value%wordBits)
		}
		if s.Value < 0 || member.Offset+member.Type.Words > to.Words {
			return
		}
	}
	to.Members = append(to.Members, member)
}

// of builds a symbol's type. A value may only be of a tag that comes before the symbol with
// index limit, as in C, so no structure holds itself.
func (types typeTable) of(code coff.Type, aux *coff.Aux, limit int) *Type {
	var details coff.Aux
	if aux != nil {
		details = *aux
	}
	switch code.Derivation() {
	case coff.Pointer:
		return &Type{Kind: Pointer, Words: 1, Element: types.of(code.Elem(), aux, details.Tag+1)}
	case coff.Function:
		return &Type{Kind: Func, Element: types.of(code.Elem(), aux, limit)}
	case coff.Array:
		length := int(details.Dimensions[0])
		details.Dimensions = [4]uint16{details.Dimensions[1], details.Dimensions[2], details.Dimensions[3]}
		element := types.of(code.Elem(), &details, limit)
		length = min(length, SpaceSize/max(element.Words, 1))
		return &Type{Kind: Array, Words: length * element.Words, Element: element, Length: length}
	}
	base := baseTypes[code.Base()]
	if tagged := types[details.Tag]; tagged != nil && tagged.Kind == base.Kind && details.Tag < limit {
		return tagged
	}
	return &base
}

var baseTypes = [...]Type{
	coff.TypeNull:          {Kind: Void, Name: "void"},
	coff.TypeVoid:          {Kind: Void, Name: "void"},
	coff.TypeChar:          {Kind: Signed, Name: "char", Words: 1},
	coff.TypeShort:         {Kind: Signed, Name: "short", Words: 1},
	coff.TypeInt:           {Kind: Signed, Name: "int", Words: 1},
	coff.TypeLong:          {Kind: Signed, Name: "long", Words: 2},
	coff.TypeFloat:         {Kind: Float, Name: "float", Words: 2},
	coff.TypeDouble:        {Kind: Float, Name: "double", Words: 2},
	coff.TypeStruct:        {Kind: Struct, Name: "struct"},
	coff.TypeUnion:         {Kind: Struct, Name: "union"},
	coff.TypeEnum:          {Kind: Enum, Name: "enum", Words: 1},
	coff.TypeEnumMember:    {Kind: Signed, Name: "int", Words: 1},
	coff.TypeUnsignedChar:  {Kind: Unsigned, Name: "unsigned char", Words: 1},
	coff.TypeUnsignedShort: {Kind: Unsigned, Name: "unsigned short", Words: 1},
	coff.TypeUnsigned:      {Kind: Unsigned, Name: "unsigned int", Words: 1},
	coff.TypeUnsignedLong:  {Kind: Unsigned, Name: "unsigned long", Words: 2},
}
