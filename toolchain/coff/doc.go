// Package coff reads and writes TI's object file format for the TMS320C2x, C2xx and C5x.
//
// It is the only code that knows the bytes of versions 0, 1 and 2. A [File] holds what they mean: file offsets
// and counts are gone, and every reference to a symbol is an index into [File.Symbols], in which auxiliary
// entries take no slot. Addresses and sizes count 16-bit words.
package coff
