// Package disasm turns words back into assembly language.
//
// Decode and Instruction spell one instruction, from the table in package isa. A Program
// is a whole file, in which it has told code from data and given out labels; it lists its
// lines, or writes them as source that assembles back to the same words.
package disasm
