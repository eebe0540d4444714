// Package debugger stops, steps and inspects a board.Machine, forwards and backwards. It knows
// no terminal: packages repl and dap are its front ends.
//
// A machine is deterministic and every step takes at least one cycle, so a cycle count names a
// moment of a run. Going back is restoring the nearest earlier snapshot and replaying from it.
// Snapshots thin out with their distance from the present, which bounds their memory.
//
// A Debugger is for one goroutine at a time. To pause it, cancel the context given to Resume.
package debugger
