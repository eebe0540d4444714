// Package loader turns a linked COFF file, a starter kit's .dsk file or a ROM image into one
// Image: what goes where in memory, and what each address is called.
//
// Contents belong at their load addresses, while symbols and source lines keep their run
// addresses. Overlays share run addresses, so every look-up by address takes a Memory, with
// which it picks the overlay that is there now.
package loader
