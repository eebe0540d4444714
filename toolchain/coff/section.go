package coff

// Section is a block of code, data or reserved memory.
type Section struct {
	Name string
	// Run is the address that symbols and relocations use; Load is where a loader puts Data. Both are 0 in objects.
	Run, Load uint32
	Size      uint32
	Flags     SectionFlags
	Page      uint16   // of the load address: 0 is program memory, 1 data memory, 2 I/O
	Data      []uint16 // Size words, or nil if the file holds no contents

	Relocations []Relocation // by address
	Lines       []Line

	// Statements tie the words to their source. They exist in memory only: the assembler fills them, the linker
	// moves them, and Write leaves them out.
	Statements []Statement

	runPage uint8 // otherPage plus the page, if that differs from Page
}

// TI's header has room for one page, that of the load address. A section that runs on another one has it in the
// reserved field before, under a mark; TI's tools write 0 there.
const (
	otherPage     = 0xC0
	otherPageMask = 0xF0
)

// RunPage returns the page of the run address. It is Page unless the file says otherwise, which TI's never do.
func (s *Section) RunPage() uint16 {
	if s.runPage&otherPageMask == otherPage {
		return uint16(s.runPage &^ otherPageMask)
	}
	return s.Page
}

// SetRunPage records the page of the run address, after Page is set. One above 15 is not recorded.
func (s *Section) SetRunPage(page uint16) {
	s.runPage = 0
	if page != s.Page && page <= 0xFF&^otherPageMask {
		s.runPage = otherPage | uint8(page)
	}
}

// SectionFlags say what a section holds and how it is placed.
type SectionFlags uint32

// The section flags.
const (
	SectionDummy   SectionFlags = 0x0001 // DSECT: takes no memory and is not loaded
	SectionNoLoad  SectionFlags = 0x0002 // takes memory but is not loaded
	SectionCopy    SectionFlags = 0x0010 // is in the file but takes no memory
	SectionText    SectionFlags = 0x0020 // .text alone
	SectionData    SectionFlags = 0x0040 // .data and every .sect, code or not
	SectionBSS     SectionFlags = 0x0080 // .bss and every .usect
	SectionBlocked SectionFlags = 0x1000 // stays inside a page of BlockWords, or starts on one if longer

	alignmentShift              = 8
	alignmentMask  SectionFlags = 0xF << alignmentShift
)

// BlockWords is the size of the data page that a blocked section stays inside.
const BlockWords = 128

// Alignment returns the number of words that the section's address must be a multiple of.
func (f SectionFlags) Alignment() uint32 { return 1 << (f & alignmentMask >> alignmentShift) }

// WithAlignment returns f with an alignment of words, a power of two. The format holds at most 32768.
func (f SectionFlags) WithAlignment(words uint32) SectionFlags {
	power := SectionFlags(0)
	for power < 15 && 1<<power < words {
		power++
	}
	return f&^alignmentMask | power<<alignmentShift
}

// Loaded reports whether a loader should put the section's contents in memory.
func (s *Section) Loaded() bool {
	return len(s.Data) > 0 && s.Flags&(SectionDummy|SectionNoLoad|SectionCopy) == 0
}

// Line is an entry of a section's line-number table.
//
// Number 0 opens the function Symbol. In the entries after it, Number n at Address stands for source line
// b+n-1, where b is the line of the function's .bf symbol.
type Line struct {
	Address uint32 // a run address; unused when Number is 0
	Symbol  int    // used only when Number is 0
	Number  uint16
}
