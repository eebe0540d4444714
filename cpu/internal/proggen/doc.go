// Package proggen generates structured random programs for differential tests.
//
// A program is an endless main loop that calls hot routines with pointers near the boundaries of
// the board's memory maps. It also changes those maps, rewrites and overlays its own code,
// programs the peripherals and takes interrupts. The same seed and board give the same program.
package proggen
