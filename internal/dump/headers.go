package dump

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/c5xsim/c5xsim/internal/plain"
	"github.com/c5xsim/c5xsim/toolchain/coff"
	"github.com/c5xsim/c5xsim/toolchain/disasm"
)

type flagName struct {
	bit  uint32
	name string
}

var fileFlags = []flagName{
	{uint32(coff.FlagExecutable), "executable"}, {uint32(coff.FlagNoRelocations), "no relocations"},
	{uint32(coff.FlagNoLines), "no line numbers"}, {uint32(coff.FlagC5x), "C5x"}, {uint32(coff.FlagC2xx), "C2xx"},
	{uint32(coff.FlagLittleEndian), "low byte first"}, {uint32(coff.FlagBigEndian), "high byte first"},
	{uint32(coff.FlagMergedSymbols), "merged debug symbols"},
}

var sectionFlags = []flagName{
	{uint32(coff.SectionText), "TEXT"}, {uint32(coff.SectionData), "DATA"}, {uint32(coff.SectionBSS), "BSS"},
	{uint32(coff.SectionDummy), "DSECT"}, {uint32(coff.SectionNoLoad), "NOLOAD"}, {uint32(coff.SectionCopy), "COPY"},
	{uint32(coff.SectionBlocked), "BLOCKED"},
}

func flagNames(flags uint32, table []flagName) (names []string) {
	for _, flag := range table {
		if flags&flag.bit != 0 {
			names = append(names, flag.name)
		}
	}
	return names
}

func (p *printer) fileHeader() {
	f := p.file
	fmt.Fprintf(p, "flags        0x%04x (%s)\n", uint16(f.Flags), strings.Join(flagNames(uint32(f.Flags), fileFlags), ", "))
	if f.Time != 0 {
		fmt.Fprintf(p, "made         %s UTC\n", time.Unix(int64(f.Time), 0).UTC().Format(time.DateTime))
	}
	if h := f.Optional; h != nil {
		if h.Release != 0 {
			fmt.Fprintf(p, "linker       %d.%02d\n", h.Release/100, h.Release%100)
		}
		fmt.Fprintf(p, "entry point  0x%04x\n", h.Entry)
	}
}

func (p *printer) sections() {
	p.WriteString("\nSections:\nIdx Name          Page  Load  Run   Size  Relocs  Lines  Flags\n")
	for i, s := range p.chosen {
		flags := flagNames(uint32(s.Flags), sectionFlags)
		if alignment := s.Flags.Alignment(); alignment > 1 {
			flags = append(flags, fmt.Sprint("ALIGN ", alignment))
		}
		row := fmt.Sprintf("%3d %-13s %4d  %04x  %04x  %04x  %6d  %5d  %s",
			i+1, plain.Text(s.Name), s.Page, s.Load, s.Run, s.Size, len(s.Relocations), len(s.Lines), strings.Join(flags, ", "))
		fmt.Fprintln(p, strings.TrimRight(row, " "))
	}
}

var classNames = map[coff.Class]string{
	coff.ClassAuto: "auto", coff.ClassGlobal: "global", coff.ClassStatic: "static", coff.ClassRegister: "register",
	coff.ClassLabel: "label", coff.ClassMember: "member", coff.ClassArgument: "argument", coff.ClassStructTag: "struct",
	coff.ClassUnionMember: "member", coff.ClassUnionTag: "union", coff.ClassTypedef: "typedef", coff.ClassEnumTag: "enum",
	coff.ClassEnumMember: "constant", coff.ClassRegisterParam: "register", coff.ClassBitField: "field",
	coff.ClassLoadLabel: "load", coff.ClassGlobalLoadLabel: "load-gl", coff.ClassBlock: "block",
	coff.ClassFunction: "function", coff.ClassEndOfStruct: "end", coff.ClassFile: "file",
}

func (p *printer) symbols() {
	p.WriteString("\nSymbols:\nValue     Page  Class     Section       Name\n")
	for i := range p.file.Symbols {
		s := &p.file.Symbols[i]
		section := p.file.SectionOf(s)
		if !p.isChosen(section) {
			continue
		}
		class, known := classNames[s.Class]
		if s.IsSection() {
			class = "section"
		} else if !known {
			class = fmt.Sprint(uint8(s.Class))
		}
		var page, where string
		if section != nil {
			page, where = fmt.Sprint(section.RunPage()), plain.Text(section.Name)
		} else {
			where = [...]string{"*UND*", "*ABS*", "*DEBUG*"}[-s.Section]
		}
		fmt.Fprintf(p, "%-8s  %4s  %-8s  %-13s %s\n", fmt.Sprintf("%04x", uint32(s.Value)), page, class, where, plain.Text(s.Name))
	}
}

func (p *printer) relocations() {
	for _, s := range p.chosen {
		if len(s.Relocations) > 0 {
			fmt.Fprintf(p, "\nRelocations of %s:\nAddress  Type     Word  Disp  Symbol\n", plain.Text(s.Name))
		}
		for _, r := range s.Relocations {
			target := s.Name
			if r.Symbol != coff.OwnSection {
				target = p.file.Symbols[r.Symbol].Name
			}
			fmt.Fprintf(p, "%04x     %-8s %04x  %04x  %s\n", r.Address, r.Type, s.Data[r.Address-s.Run], r.Displacement, plain.Text(target))
		}
	}
}

const wordsPerRow = 8

func (p *printer) contents() {
	var row []byte
	for _, s := range p.chosen {
		if len(s.Data) > 0 {
			fmt.Fprintf(p, "\nContents of %s (page %d):\n", plain.Text(s.Name), s.Page)
		}
		address := uint16(s.Run)
		for words := range slices.Chunk(s.Data, wordsPerRow) {
			row = append(disasm.AppendHex(row[:0], address), ' ')
			row = append(appendWords(row, words, wordsPerRow), "  "...)
			for _, word := range words { // as .string packs them
				row = append(row, printable(byte(word>>8)), printable(byte(word)))
			}
			p.Write(append(row, '\n'))
			address += wordsPerRow
		}
	}
}

// appendWords appends words in hexadecimal, padded to a number of columns.
func appendWords(row []byte, words []uint16, columns int) []byte {
	for _, word := range words {
		row = disasm.AppendHex(append(row, ' '), word)
	}
	for range columns - len(words) {
		row = append(row, "     "...)
	}
	return row
}

func printable(c byte) byte {
	if c < ' ' || c > '~' {
		return '.'
	}
	return c
}
