// Package isa is the only description of the TMS320C5x instruction set.
//
// Each instruction form is listed once, with its bit pattern, operands, cycle class and
// effect on control flow. The assembler's encoder, the disassembler, the 65,536-entry
// dispatch table and the cycle costs all derive from that list.
package isa
