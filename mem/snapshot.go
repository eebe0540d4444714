package mem

import (
	"encoding/binary"
	"errors"
	"fmt"
)

const pageWords = 1024

type page = [pageWords]uint16

// Snapshot is the contents of a Memory at one moment. It never changes.
type Snapshot struct {
	pages []*page // nil for a page of zeros
	owned int     // pages not shared with the snapshot before
}

// Snapshot copies the memory, sharing every unchanged page with previous, which may be nil.
func (m *Memory) Snapshot(previous *Snapshot) *Snapshot {
	s := &Snapshot{pages: make([]*page, len(m.store)/pageWords)}
	if previous != nil {
		copy(s.pages, previous.pages)
	}
	var zeros page
	for i, kept := range s.pages {
		if kept == nil {
			kept = &zeros
		}
		if now := (*page)(m.store[i*pageWords:]); *now != *kept {
			s.pages[i] = new(*now)
			s.owned++
		}
	}
	return s
}

// Fits reports whether the snapshot was taken of a memory of this size.
func (m *Memory) Fits(s *Snapshot) bool { return len(s.pages)*pageWords == len(m.store) }

// Restore copies back a snapshot that Fits. A running CPU must be told, so use its Restore.
func (m *Memory) Restore(s *Snapshot) {
	for i, kept := range s.pages {
		if now := m.store[i*pageWords:][:pageWords]; kept == nil {
			clear(now)
		} else {
			copy(now, kept[:])
		}
	}
}

// Size is the number of bytes that the snapshot added to those of the one before it.
func (s *Snapshot) Size() int { return 2*pageWords*s.owned + 8*len(s.pages) }

// MarshalBinary writes each page as a byte 0 if it is all zeros, or else as a byte 1 and its
// 1,024 words, low byte first.
func (s *Snapshot) MarshalBinary() ([]byte, error) {
	var data []byte
	for _, kept := range s.pages {
		if kept == nil || *kept == (page{}) {
			data = append(data, 0)
			continue
		}
		data = append(data, 1)
		for _, word := range kept {
			data = binary.LittleEndian.AppendUint16(data, word)
		}
	}
	return data, nil
}

// UnmarshalBinary is the inverse of MarshalBinary.
func (s *Snapshot) UnmarshalBinary(data []byte) error {
	*s = Snapshot{}
	for len(data) > 0 {
		var kept *page
		tag, used := data[0], 1
		switch tag {
		case 0:
		case 1:
			kept = new(page)
			n, err := binary.Decode(data[1:], binary.LittleEndian, kept[:])
			if err != nil {
				return errors.New("the memory image is cut short")
			}
			used += n
			s.owned++
		default:
			return fmt.Errorf("page %d of the memory image is damaged", len(s.pages))
		}
		s.pages, data = append(s.pages, kept), data[used:]
	}
	return nil
}
