package link

import (
	"bytes"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/c5xsim/c5xsim/internal/plain"
	"github.com/c5xsim/c5xsim/toolchain/coff"
)

// Map returns the link map, in the layout of TI's so that scripts which read one go on working.
// It has no date, so that builds repeat.
func (r *Result) Map() []byte {
	m := mapWriter{linker: r.linker}
	rule := strings.Repeat("*", 78)
	m.printf("%s\nTMS320C1x/C2x/C2xx/C5x COFF Linker           c5xsim\n%s\n\n", rule, rule)
	m.printf("OUTPUT FILE NAME:   <%s>\n", plain.Text(m.outputPath()))
	if entry := m.entrySymbol(); entry != nil {
		m.printf("ENTRY POINT SYMBOL: \"%s\"  address: %08x\n", plain.Text(entry.name), r.File.Optional.Entry)
	} else {
		m.printf("ENTRY POINT SYMBOL: 0\n")
	}
	m.memoryConfiguration()
	m.allocationMap()
	m.globalSymbols()
	return m.text.Bytes()
}

type mapWriter struct {
	*linker
	text bytes.Buffer
}

func (m *mapWriter) printf(format string, args ...any) { fmt.Fprintf(&m.text, format, args...) }

func (m *mapWriter) memoryConfiguration() {
	m.printf("\n\nMEMORY CONFIGURATION\n\n")
	m.printf("           name     origin    length      used    attributes    fill\n")
	m.printf("         --------  --------  ---------  --------  ----------  --------\n")
	for _, number := range slices.Sorted(maps.Keys(m.pages)) {
		p, heading := m.pages[number], fmt.Sprintf("PAGE %d:", number)
		for _, r := range p.ranges {
			used, fill := r.end()-r.origin, ""
			for _, size := range p.gaps(r.origin, r.end()) {
				used -= size
			}
			if r.Fill != nil {
				fill = fmt.Sprintf("%04x", r.fill)
			}
			m.printf("%-7s %-9s %08x  %09x  %08x     %-10v%s\n", heading, plain.Text(r.Name.Text), r.origin, r.length, used, r.Attributes, fill)
			heading = ""
		}
		if len(p.ranges) > 0 {
			m.printf("\n")
		}
	}
}

func (m *mapWriter) allocationMap() {
	m.printf("\nSECTION ALLOCATION MAP\n\n")
	m.printf(" output                                  attributes/\n")
	m.printf("section   page    origin      length       input sections\n")
	m.printf("--------  ----  ----------  ----------   ----------------\n")
	for _, out := range m.outputs {
		if out.flags&coff.SectionDummy != 0 {
			continue
		}
		m.printf("%-8s %3d    %08x    %08x     %s\n", plain.Text(out.Name.Text), out.load.page, out.load.word, out.size, out.attributes())
		m.contents(out)
		m.printf("\n")
	}
}

func (out *output) attributes() string {
	var words []string
	switch {
	case out.flags&coff.SectionCopy != 0:
		words = append(words, "COPY SECTION")
	case out.flags&coff.SectionNoLoad != 0:
		words = append(words, "NOLOAD SECTION")
	case !out.initialized:
		words = append(words, "UNINITIALIZED")
	}
	if out.run != out.load {
		words = append(words, fmt.Sprintf("RUN ADDR = %08x", out.run.word))
	}
	if out.run.page != out.load.page {
		words = append(words, fmt.Sprintf("RUN PAGE = %d", out.run.page))
	}
	return strings.Join(words, ", ")
}

// contents lists a section's pieces and holes by address.
func (m *mapWriter) contents(out *output) {
	var holes []hole
	if out.initialized {
		holes = slices.Collect(out.holes)
	}
	line := func(offset, size int, what string) {
		m.printf("                  %08x    %08x     %s\n", out.load.word+offset, size, what)
	}
	holesBefore := func(offset int) {
		for ; len(holes) > 0 && holes[0].piece == nil && holes[0].offset < offset; holes = holes[1:] {
			line(holes[0].offset, holes[0].size, fmt.Sprintf("--HOLE-- [fill = %04x]", holes[0].fill))
		}
	}
	var previous *input
	for _, p := range out.pieces {
		holesBefore(p.offset)
		o := p.object
		name := plain.Text(path.Base(o.input.path))
		if o.member != "" {
			if o.input == previous {
				name = strings.Repeat(" ", len(name))
			}
			name += " : " + plain.Text(o.member)
		}
		name += " (" + plain.Text(p.section.Name) + ")"
		if len(holes) > 0 && holes[0].piece == p {
			name += fmt.Sprintf(" [fill = %04x]", holes[0].fill)
			holes = holes[1:]
		}
		line(p.offset, p.size(), name)
		previous = o.input
	}
	holesBefore(out.size)
}

func (m *mapWriter) globalSymbols() {
	type entry struct {
		name    string
		address uint32
	}
	var byName []entry
	for _, s := range m.symbolOrder {
		if s.defined() {
			byName = append(byName, entry{plain.Text(s.name), uint32(s.final.number)})
		}
	}
	slices.SortFunc(byName, func(a, b entry) int { return strings.Compare(a.name, b.name) })
	byAddress := make([]uint64, len(byName)) // the address, and then the place in byName
	for i, e := range byName {
		byAddress[i] = uint64(e.address)<<32 | uint64(i)
	}
	slices.Sort(byAddress)

	m.printf("\nGLOBAL SYMBOLS\n\n")
	m.printf("address  name                             address  name\n")
	m.printf("-------- ----                             -------- ----\n")
	for i, left := range byName {
		right := byName[uint32(byAddress[i])]
		m.printf("%08x %-32s %08x %s\n", left.address, left.name, right.address, right.name)
	}
	m.printf("\n[%d symbols]\n", len(byName))
}
