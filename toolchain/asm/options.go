package asm

import (
	"io/fs"
	"strings"

	"github.com/c5xsim/c5xsim/toolchain/coff"
	"github.com/c5xsim/c5xsim/toolchain/diag"
)

// Options choose what the assembler accepts and what it makes. The zero value assembles for the
// C5x from the computer's own files.
type Options struct {
	// FS holds the source and what it includes; nil is the computer's own files.
	FS fs.FS
	// IncludeDirs are searched, after the folder of the including file, for includes and macro libraries.
	IncludeDirs []string
	Defines     []Define
	Target      Target

	DSK        bool // the source is in the starter kit's dialect, even if no directive shows it
	Port       bool // -p: the source was written for the C2x
	PortAsC25  bool // -pp: Port, and .TMS32025 is 1 as well
	IgnoreCase bool // -c: symbols are folded to upper case

	AllSymbols bool // -s: keep labels and constants that are not global in the object
	LineInfo   bool // -g: write line-number entries
	Statements bool // fill coff.Section.Statements, which exist in memory only

	Listing        bool // -l: fill Result.Listing
	CrossReference bool // -x: end the listing with every symbol and where it is used
	WarnPipeline   bool // -w: warn of pipeline conflicts
}

// Define is a constant given from outside the source, as by "Name .set Value". An empty Value is 1.
type Define struct {
	Name, Value string
}

// ParseDefine reads NAME or NAME=VALUE, as -d takes it.
func ParseDefine(text string) Define {
	name, value, _ := strings.Cut(text, "=")
	return Define{Name: name, Value: value}
}

// Target is the generation of chip to assemble for.
type Target uint8

// The targets. The C2xx has a subset of the C5x's instructions, with the same words.
const (
	C5x Target = iota
	C2xx
)

// Result is all that assembling one source makes.
type Result struct {
	// Object is nil if there were errors.
	Object *coff.File
	// DSK says that the source is in the starter kit's dsk5a dialect. Object is then executable and
	// needs no linking: its sections have their addresses and pages, and its header the entry point.
	DSK bool
	// Diagnostics are the errors, the warnings and the messages of .mmsg, in source order.
	Diagnostics diag.List
	// Listing is there if Options asked for it, even after errors.
	Listing []byte
}
