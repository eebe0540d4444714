// Package symtab knows the habits of TI's tools: which entries of a COFF file are the
// programmer's own, and which the compiler, assembler or linker added.
package symtab

import (
	"strings"

	"github.com/c5xsim/c5xsim/toolchain/coff"
)

// AssemblyFunction is the function in which the assembler's -g wraps its line numbers.
const AssemblyFunction = "$ASM$"

// IsName reports whether a symbol names an address or a number that the file defines, and is
// not a section or a piece of debug information.
func IsName(s *coff.Symbol) bool {
	named := s.IsGlobal() || s.IsLoadLabel() || s.Class == coff.ClassLabel || s.Class == coff.ClassStatic
	return named && s.Section != coff.Undefined && s.Section != coff.Debug && !s.IsSection() && s.Name != AssemblyFunction && s.Name != ""
}

// IsBound reports whether a symbol of the section is the linker's mark for its start or end.
func IsBound(s *coff.Symbol, section *coff.Section) bool {
	switch s.Name {
	case section.Name:
		return strings.HasPrefix(s.Name, ".")
	case "etext", "edata", "end":
		return s.IsGlobal() && uint32(s.Value) == section.Run+section.Size
	}
	return false
}

// IsCompilerTable reports whether the section is one in which the C compiler puts only data.
func IsCompilerTable(section *coff.Section) bool {
	return section.Name == ".cinit" || section.Name == ".const" || section.Name == ".switch"
}
