// Package board puts a C5x chip, its peripherals and what is wired to them together as a Machine.
//
// A Description, read from a TOML file, says what the board is. New makes a Machine of it, Load
// puts a program in, Connect attaches the outside world, and Run goes until there is a reason to stop.
//
// Peripherals never tick. Each names the cycle of its next event, the CPU runs freely up to the
// earliest, and a sleeping CPU jumps there. A Machine is deterministic: its state is plain data
// and its inputs are streams, so a run gives the same result however it is sliced, and a Snapshot
// with a journal of inputs can replay it.
//
// A Machine is for one goroutine at a time. Descriptions and Snapshots may be shared.
package board
