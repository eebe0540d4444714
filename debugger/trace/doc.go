// Package trace observes a run: it lists the instructions, profiles the cycles, measures
// coverage, and checks for likely bugs.
//
// The CPU gathers the raw facts, by address. This package gives them names and source lines,
// and writes them for people and for other tools. No observer changes what a program does.
package trace
