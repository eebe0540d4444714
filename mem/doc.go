// Package mem is the C5x's program, data and I/O spaces: which cell or device answers at an
// address under each setting of the map bits, and how long it makes the CPU wait.
//
// Every word of RAM and ROM, on or off the chip, is one cell of a single array. A map is a
// short list of windows onto that array, so aliases and mirrors need no special care, and a
// snapshot is a copy of the array.
package mem
