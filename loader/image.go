package loader

import (
	"slices"
	"sync"

	"github.com/c5xsim/c5xsim/mem"
	"github.com/c5xsim/c5xsim/toolchain/diag"
)

// SpaceSize is the number of words in each address space.
const SpaceSize = 1 << 16

// Image is a program ready to load. The zero Image is empty. Look-ups work on a nil Image and
// may run side by side; Segments must not change after the first, and AddName and RemoveName
// need the Image to themselves.
type Image struct {
	Segments []*Segment // in the order in which they are loaded
	Entry    uint16     // where PC starts, if HasEntry
	HasEntry bool
	Warnings diag.List // what the reader had to assume, for the caller to print

	entryGuessed bool // the file gave 0 and loads nothing there

	symbols []Symbol   // from files
	names   []Symbol   // from the user
	globals []Variable // of a C program

	once  sync.Once
	index *index
}

// Segment is a run of consecutive words: a section, or a piece of a ROM image. It never
// passes the end of its space.
type Segment struct {
	Name     string
	Space    mem.Space // where it is loaded
	Load     uint16
	RunSpace mem.Space // where the program uses it
	Run      uint16
	Size     int      // in words
	Words    []uint16 // Size words to put at Load, or nil if the segment only reserves memory

	isSection bool        // of a COFF file, and so the home of symbols
	content   Content     // of the words that no line describes
	lines     []Line      // by address
	functions []*Function // by address
	direct    []directAccess
}

// NewSegment returns a segment of words that run where they are loaded.
func NewSegment(name string, space mem.Space, address uint16, words []uint16) *Segment {
	return &Segment{Name: name, Space: space, Load: address, RunSpace: space, Run: address, Size: len(words), Words: words}
}

// Moves reports whether the program has to copy the segment before using it.
func (s *Segment) Moves() bool { return s.Load != s.Run || s.Space != s.RunSpace }

// Holds reports whether the address is one of the segment's run addresses.
func (s *Segment) Holds(space mem.Space, address uint16) bool {
	return space == s.RunSpace && address >= s.Run && int(address) < s.runEnd()
}

func (s *Segment) runEnd() int { return int(s.Run) + s.Size }

// Memory reads a word of a machine without side effects. Where it is nil, a look-up takes the
// first of several overlays.
type Memory func(space mem.Space, address uint16) uint16

// Merge returns one image with the segments and symbols of all, and the first entry point
// among them. It skips nil images.
func Merge(images ...*Image) *Image {
	merged := new(Image)
	for _, image := range images {
		if image == nil {
			continue
		}
		merged.Segments = append(merged.Segments, image.Segments...)
		merged.Warnings = append(merged.Warnings, image.Warnings...)
		merged.symbols = append(merged.symbols, image.symbols...)
		merged.names = append(merged.names, image.names...)
		merged.globals = append(merged.globals, image.globals...)
		if !merged.HasEntry {
			merged.Entry, merged.HasEntry, merged.entryGuessed = image.Entry, image.HasEntry, image.entryGuessed
		}
	}
	if merged.entryGuessed && merged.Loads(mem.Program, 0) {
		merged.Entry = 0
	}
	return merged
}

// Loads reports whether the image puts a word at the address when it is loaded.
func (im *Image) Loads(space mem.Space, address uint16) bool {
	return im != nil && slices.ContainsFunc(im.Segments, func(s *Segment) bool {
		return s.Space == space && address >= s.Load && int(address-s.Load) < len(s.Words)
	})
}

// SegmentAt returns the segment that runs at the address, or nil. Of several overlays it
// returns the one that memory holds there.
func (im *Image) SegmentAt(space mem.Space, address uint16, memory Memory) *Segment {
	candidates := im.indexed().segmentsAt(space, address)
	switch {
	case len(candidates) == 0:
		return nil
	case len(candidates) == 1 || memory == nil:
		return candidates[0]
	}
	return resident(candidates, address, memory)
}

// resident picks the overlay whose words agree with memory furthest around the address. A
// program may have patched some, and a short overlay leaves the tail of a longer one in place.
func resident(candidates []*Segment, address uint16, memory Memory) *Segment {
	var buffer [8]*Segment
	left := append(buffer[:0], candidates...)
	space := left[0].RunSpace
	narrow := func(at int) (covered bool) {
		if at < 0 || at >= SpaceSize {
			return false
		}
		word := memory(space, uint16(at))
		differs := func(s *Segment) bool {
			holds := s.Holds(space, uint16(at)) && s.Words != nil
			covered = covered || holds
			return holds && s.Words[at-int(s.Run)] != word
		}
		if slices.ContainsFunc(left, func(s *Segment) bool { return !differs(s) }) {
			left = slices.DeleteFunc(left, differs)
		}
		return covered
	}
	for distance := 0; len(left) > 1; distance++ {
		if after, before := narrow(int(address)+distance), narrow(int(address)-distance-1); !after && !before {
			break
		}
	}
	// Contents that memory bears out say more than a reservation does.
	for _, s := range left {
		if s.Words != nil && s.Words[address-s.Run] == memory(space, address) {
			return s
		}
	}
	return left[0]
}

// IsResident reports whether the segment, rather than another overlay, is at the address now.
// A breakpoint on a Symbol or a Line uses it to stay quiet in the other overlays.
func (im *Image) IsResident(segment *Segment, address uint16, memory Memory) bool {
	return segment == nil || im.SegmentAt(segment.RunSpace, address, memory) == segment
}
