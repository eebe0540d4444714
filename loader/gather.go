package loader

import (
	"fmt"

	"github.com/c5xsim/c5xsim/mem"
)

// MaxWords is the most words that a .dsk file or a ROM image may load, repeats included.
const MaxWords = 16 * SpaceSize

// gatherer joins single words into segments.
type gatherer struct {
	segments []*Segment
	words    int
}

func (g *gatherer) add(space mem.Space, address int64, word uint16) error {
	if address >= SpaceSize {
		return fmt.Errorf("a word would load at %s address 0x%04x, past the end of the 64K-word space", space, address)
	}
	if g.words++; g.words > MaxWords {
		return fmt.Errorf("the file loads more than %d words", MaxWords)
	}
	if n := len(g.segments); n == 0 || g.segments[n-1].Space != space || int64(g.segments[n-1].runEnd()) != address {
		g.segments = append(g.segments, NewSegment(fmt.Sprintf("%.1s%04x", space, address), space, uint16(address), nil))
	}
	last := g.segments[len(g.segments)-1]
	last.Words, last.Size = append(last.Words, word), last.Size+1
	return nil
}
