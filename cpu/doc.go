// Package cpu executes TMS320C5x instructions, with exact cycles and the pipeline effects that
// a program can see. It knows no peripherals: a Board supplies them.
//
// An instruction is decoded into a few ops, each a small method in the file of its family.
// The stepper decodes and performs them one instruction at a time, and is the only code that
// knows about costs, maps and the pipeline. Where a program comes back often, the ops that the
// stepper performs are kept as a run, together with guards on what it saw: which way a branch
// went, which window an address fell in. While the guards hold, the run costs what it cost
// then, so executing it needs no decoding, look-up or counting. The loop that executes runs is
// generated from the same methods; see internal/opgen.
package cpu

//go:generate go run ./internal/opgen
