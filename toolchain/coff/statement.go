package coff

// Statement is one source statement and the words that it made.
type Statement struct {
	Offset uint32 // from the start of the section
	Words  uint32
	Source Position // where the statement is written, which may be inside a macro's body
	Call   Position // the outermost macro call that it came from; zero if none
	Direct DirectAccess

	Instruction bool // false for data

	// Absolute marks a statement of an .asect, which runs at RunsAt wherever its section is put.
	Absolute bool
	RunsAt   uint16
}

// Position is a line of a source file.
type Position struct {
	File string
	Line int // from 1
}

// DirectAccess is the variable that a directly addressed instruction means. The instruction itself keeps only
// seven bits of the address; with all sixteen, a checker can compare the variable's page with DP.
type DirectAccess struct {
	Symbol  string // as the source names it; empty if the statement makes no direct access to a symbol
	Address uint16 // of the whole operand, such as x+2

	// Relocatable says that Address moves with Target, which is a symbol index or OwnSection as in a Relocation.
	// It is false in an executable file.
	Relocatable bool
	Target      int32
}

// RunAddress returns the address at which st, one of the section's statements, is executed.
func (s *Section) RunAddress(st *Statement) uint16 {
	if st.Absolute {
		return st.RunsAt
	}
	return uint16(s.Run + st.Offset)
}
