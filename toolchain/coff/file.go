package coff

// File is an object file or a linked file.
type File struct {
	Version Version
	// BigEndian is the byte order of headers and tables. That of section contents is in Flags.
	BigEndian bool
	Time      uint32 // seconds since 1970; our tools leave it 0 so that builds repeat
	Flags     FileFlags
	Optional  *OptionalHeader // nil in objects
	Sections  []*Section      // section number n is Sections[n-1]
	Symbols   []Symbol
}

// Version is one of the three layouts of the format.
type Version uint8

// The versions. TI's 6.40 tools write COFF0; later assemblers write COFF2 and later linkers COFF1.
const (
	COFF0 Version = iota
	COFF1
	COFF2
)

// FileFlags describe a whole file.
type FileFlags uint16

// The file flags.
const (
	FlagNoRelocations FileFlags = 0x0001
	FlagExecutable    FileFlags = 0x0002
	FlagNoLines       FileFlags = 0x0004
	FlagC5x           FileFlags = 0x0040
	FlagC2xx          FileFlags = 0x0080
	FlagLittleEndian  FileFlags = 0x0100 // section contents are low byte first
	FlagBigEndian     FileFlags = 0x0200 // section contents are high byte first
	FlagMergedSymbols FileFlags = 0x1000 // duplicate debug symbols were merged
)

// OptionalHeader is the summary that the linker adds.
type OptionalHeader struct {
	Release                     uint16 // of the linker: 640 is 6.40
	TextSize, DataSize, BSSSize uint32
	Entry                       uint32 // 0 when the linker found none
	TextStart, DataStart        uint32
}

// Limits on what is read and written, far above real use.
const (
	MaxFileSize     = 256 << 20 // bytes
	MaxSectionWords = 1 << 16   // one address space
	MaxSections     = 1<<15 - 1 // section numbers are signed 16-bit values
	MaxNameLength   = 4096      // bytes
)

// Executable reports whether the file was linked with every reference resolved.
func (f *File) Executable() bool { return f.Flags&FlagExecutable != 0 }

// Section returns the first section called name, or nil.
func (f *File) Section(name string) *Section {
	for _, s := range f.Sections {
		if s.Name == name {
			return s
		}
	}
	return nil
}

// SectionOf returns the section that holds s, or nil if s is undefined, absolute or for debugging only.
func (f *File) SectionOf(s *Symbol) *Section {
	if s.Section <= 0 {
		return nil
	}
	return f.Sections[s.Section-1]
}

// Global returns the global symbol called name, defined or not, or nil.
func (f *File) Global(name string) *Symbol {
	for i := range f.Symbols {
		if s := &f.Symbols[i]; s.Name == name && s.IsGlobal() {
			return s
		}
	}
	return nil
}
