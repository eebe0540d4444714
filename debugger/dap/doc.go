// Package dap is the debugger's front end for editors: it speaks the Debug Adapter Protocol
// over one pair of streams, and holds no debugging logic of its own.
//
// One goroutine answers requests. A motion runs in a second, which has the machine to itself; a
// request that needs the machine meanwhile pauses it, is answered, and lets it go on.
//
// The chip's memory holds words. An address or an offset in code counts words, while the offsets
// and counts of readMemory and writeMemory are bytes, the low byte of each word first.
package dap
