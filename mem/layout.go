package mem

import "fmt"

// Chip is the on-chip memory of one member of the family, beyond the DARAM that all have.
type Chip struct {
	ROMWords, SARAMWords int
	SARAMProgram         uint16 // where SARAM appears in program space
	PerSpaceWaits        bool   // PDWSR holds one count for each space, not for each 16K block
	HostPort             bool   // IMR and IFR have a bit for HINT
	BufferedPort         bool   // its autobuffering unit shares the first SARAM block
	// ReservedProgramWords follow the ROM, and like it are present only while MP/MC = 0.
	ReservedProgramWords int
}

// Device answers for a range of addresses in place of memory.
type Device interface {
	Read(address uint16, cycle uint64) uint16
	Write(address, value uint16, cycle uint64)
	// Peek is Read without side effects, for debuggers.
	Peek(address uint16) uint16
}

// Region is something that a board wires to a range of addresses.
type Region struct {
	Space Space
	Start uint16
	Words int

	// Bank indexes Layout.Banks. Regions that show the same part of a bank are mirrors,
	// even in different spaces.
	Bank, Offset int
	ReadOnly     bool
	// Device answers instead of a bank. Unlike a bank it may lie in reserved data space.
	Device Device

	Ready  int  // cycles for which the board holds READY low
	Global bool // answers only while GREG makes the address global
}

// Layout is a chip and what lies outside it. Later regions lie over earlier ones.
type Layout struct {
	Chip    Chip
	Banks   []int // the size of each external memory, in words
	Regions []Region
}

const spaceWords = 1 << 16

// Bare puts RAM behind every external address of a chip.
func Bare(chip Chip) Layout {
	layout := Layout{Chip: chip}
	for space := range Space(spaceCount) {
		layout.Banks = append(layout.Banks, spaceWords)
		layout.Regions = append(layout.Regions, Region{Space: space, Words: spaceWords, Bank: int(space)})
	}
	return layout
}

func (l Layout) check() error {
	for _, r := range l.Regions {
		switch {
		case r.Space >= spaceCount:
			return fmt.Errorf("there is no address space %d", r.Space)
		case r.Words < 1 || int(r.Start)+r.Words > spaceWords:
			return fmt.Errorf("%d words at %s 0x%04x do not fit the address space", r.Words, r.Space, r.Start)
		case r.Device == nil && (r.Bank < 0 || r.Bank >= len(l.Banks) || r.Offset < 0 || r.Offset+r.Words > l.Banks[r.Bank]):
			return fmt.Errorf("%d words at %s 0x%04x lie outside their memory", r.Words, r.Space, r.Start)
		}
	}
	return nil
}
