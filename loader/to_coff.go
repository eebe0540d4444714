package loader

import "github.com/c5xsim/c5xsim/toolchain/coff"

// COFF returns the image's words and entry point as a linked file with no symbols, for tools
// that work on those. Its first section is .text, and its entry point 0 if the image has none.
func (im *Image) COFF() *coff.File {
	file := &coff.File{
		Version:  coff.COFF2,
		Flags:    coff.FlagExecutable | coff.FlagNoRelocations | coff.FlagC5x | coff.FlagLittleEndian,
		Optional: &coff.OptionalHeader{Entry: uint32(im.Entry)},
	}
	for _, s := range im.Segments {
		file.Sections = append(file.Sections, &coff.Section{
			Name: s.Name, Run: uint32(s.Run), Load: uint32(s.Load), Size: uint32(s.Size),
			Flags: coff.SectionData, Page: uint16(s.Space), Data: s.Words,
		})
	}
	if len(file.Sections) > 0 && file.Sections[0].Page == 0 {
		file.Sections[0].Name, file.Sections[0].Flags = ".text", coff.SectionText
	}
	return file
}
