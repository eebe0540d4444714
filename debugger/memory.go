package debugger

import (
	"fmt"
	"slices"

	"github.com/c5xsim/c5xsim/board"
	"github.com/c5xsim/c5xsim/debugger/expr"
	"github.com/c5xsim/c5xsim/loader"
	"github.com/c5xsim/c5xsim/mem"
)

// Read returns the words of a range, without side effects.
func (d *Debugger) Read(r Range) []uint16 {
	words := make([]uint16, r.Words)
	for i := range words {
		words[i] = d.machine.Peek(r.Space, r.Address+uint16(i))
	}
	return words
}

// Values reads a range as values of one word each, or of two with the low word first.
func (d *Debugger) Values(r Range, wordsEach int) []expr.Value {
	words, values := d.Read(r), make([]expr.Value, r.Words/wordsEach)
	for i := range values {
		if values[i] = expr.Word(words[i*wordsEach]); wordsEach == 2 {
			values[i] = expr.Bits(uint32(words[2*i+1])<<16|uint32(words[2*i]), 32)
		}
	}
	return values
}

// Write stores words in memory, ROM included.
func (d *Debugger) Write(space mem.Space, address uint16, words []uint16) error {
	if int(address)+len(words) > loader.SpaceSize {
		return fmt.Errorf("%d words from %s[0x%04x] run past address 0xffff", len(words), space, address)
	}
	return d.Edit(func(m *board.Machine) error {
		for i, word := range words {
			m.Poke(space, address+uint16(i), word)
		}
		return nil
	})
}

// Find returns each address in a range at which a pattern starts.
func (d *Debugger) Find(r Range, pattern []uint16) (found []uint16) {
	words := d.Read(r)
	for i := range len(words) - len(pattern) + 1 {
		if slices.Equal(words[i:i+len(pattern)], pattern) {
			found = append(found, r.Address+uint16(i))
		}
	}
	return found
}

// IsInPlace reports whether all of a segment has been copied to its run address, and is still there.
func (d *Debugger) IsInPlace(segment *loader.Segment) bool {
	return slices.Equal(d.Read(Range{segment.RunSpace, segment.Run, segment.Size}), segment.Words)
}
