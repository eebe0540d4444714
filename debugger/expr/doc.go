// Package expr is the one expression language of flags, specs and the debugger: C operators
// over numbers, symbols, registers, memory and C variables.
//
// Text is parsed once, within a Scope, into an Expr or an Assignment. These are immutable, and
// evaluate against any machine without allocating.
//
// The chip does not know whether a word is signed, so a Value carries two readings: one with
// every word in the expression taken as unsigned, and one with every word signed. Two values
// are equal if any of their readings are, which makes both ACC == -1 and ACC == 0xFFFFFFFF hold.
package expr
