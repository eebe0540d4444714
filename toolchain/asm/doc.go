// Package asm assembles TI's assembly language for the TMS320C5x into COFF objects.
//
// It reads a source once. Each line is split into fields (line.go), has its substitution symbols
// replaced (substitute.go) and goes to a macro, a directive or the instruction encoder, which takes
// its bit patterns from package isa. Includes, macros and loops read their text through the same
// loop (reader.go). An operand that names a later symbol leaves a fixup, which is evaluated when the
// source ends (store.go). The source is read again only if it turns out to be in the starter kit's
// dialect, or if a C2x short immediate turns out to need two words.
package asm
