package trace

import (
	"fmt"
	"slices"

	"github.com/c5xsim/c5xsim/cpu"
	"github.com/c5xsim/c5xsim/cpu/isa"
	"github.com/c5xsim/c5xsim/loader"
	"github.com/c5xsim/c5xsim/mem"
	"github.com/c5xsim/c5xsim/toolchain/disasm"
)

// site is an address of code, and which of the overlays there is meant.
type site struct {
	segment *loader.Segment // nil outside the program's sections
	address uint16
}

// instruction decodes what the program's file has at the site.
func (s site) instruction() disasm.Instruction {
	var words [2]uint16
	if s.segment != nil && s.segment.Words != nil {
		copy(words[:], s.segment.Words[s.address-s.segment.Run:])
	}
	return disasm.Decode(words[0], words[1])
}

// line returns the site's source line, if it has one.
func (s site) line(image *loader.Image) (loader.Line, bool) { return image.LineAt(s.address, s.memory) }

// memory shows the site's overlay in place.
func (s site) memory(space mem.Space, address uint16) uint16 {
	if s.segment == nil || s.segment.Words == nil || !s.segment.Holds(space, address) {
		return 0
	}
	return s.segment.Words[address-s.segment.Run]
}

// locator tells which overlay a count belongs to, by the words that ran under the same calls.
type locator struct {
	image  *loader.Image
	memory loader.Memory
	counts []cpu.Count
	ran    map[calledAt]uint16 // made on first need
}

type calledAt struct {
	caller  cpu.Frame
	address uint16
}

func innermost(callers []cpu.Frame) cpu.Frame {
	if len(callers) == 0 {
		return cpu.Frame{}
	}
	return callers[0]
}

func (l *locator) ofCount(count *cpu.Count) site {
	return site{l.image.SegmentAt(mem.Program, count.Address, func(space mem.Space, address uint16) uint16 {
		if address == count.Address {
			return count.Word
		}
		return l.wordAt(count.Callers, space, address)
	}), count.Address}
}

// of locates an address that ran under the given calls.
func (l *locator) of(callers []cpu.Frame, at uint16) site {
	return site{l.image.SegmentAt(mem.Program, at, func(space mem.Space, address uint16) uint16 {
		return l.wordAt(callers, space, address)
	}), at}
}

func (l *locator) wordAt(callers []cpu.Frame, space mem.Space, address uint16) uint16 {
	if l.ran == nil {
		l.ran = make(map[calledAt]uint16, len(l.counts))
		for _, count := range l.counts {
			if isa.Decode(count.Word) != nil && disasm.Decode(count.Word, 0).Len() == 2 {
				l.ran[calledAt{innermost(count.Callers), count.Address + 1}] = unlikelyWord
			}
			l.ran[calledAt{innermost(count.Callers), count.Address}] = count.Word
		}
	}
	if word, ok := l.ran[calledAt{innermost(callers), address}]; ok {
		return word
	}
	return l.memory(space, address)
}

// unlikelyWord stands for an instruction's second word, which counts do not keep. It matches no
// overlay, and so favours none.
const unlikelyWord = 0xA5C3

// functions divides code into functions. Assembly language does not declare them, so one starts
// wherever something calls, at each global label, and where a vector leads; other labels lie within.
type functions struct {
	image  *loader.Image
	starts []uint16 // of any overlay
	sorted bool
	begins map[site]bool
}

func newFunctions(image *loader.Image) *functions {
	f := &functions{image: image, begins: map[site]bool{}}
	for _, symbol := range image.Symbols() {
		if symbol.Kind >= loader.Global && symbol.Space == mem.Program && symbol.Segment != nil {
			f.add(site{symbol.Segment, symbol.Address})
		}
	}
	for _, segment := range image.Segments {
		if segment.RunSpace == mem.Program {
			f.addCalled(segment)
		}
	}
	if image.HasEntry {
		f.addVector(f.near(nil, image.Entry))
	}
	return f
}

func (f *functions) addCalled(segment *loader.Segment) {
	for _, function := range segment.Functions() {
		f.add(site{segment, function.Address})
	}
	for _, line := range segment.Lines() {
		in := site{segment, line.Address}.instruction()
		if target, ok := in.Target(); ok && line.Content == loader.Code && in.Is(isa.Calls) {
			f.add(f.near(segment, target))
		}
	}
}

// near locates an address that code in a segment names.
func (f *functions) near(segment *loader.Segment, address uint16) site {
	if segment == nil || !segment.Holds(mem.Program, address) {
		segment = f.image.SegmentAt(mem.Program, address, nil)
	}
	return site{segment, address}
}

func (f *functions) add(start site) {
	if !f.begins[start] {
		f.begins[start], f.starts, f.sorted = true, append(f.starts, start.address), false
	}
}

// addVector adds an entry and, if there is only a branch there, where that leads.
func (f *functions) addVector(vector site) {
	f.add(vector)
	if in := vector.instruction(); in.Is(isa.Jumps) && !in.Is(isa.Conditional) {
		if target, ok := in.Target(); ok {
			f.add(f.near(vector.segment, target))
		}
	}
}

// startOf returns the start of the function that holds a site.
func (f *functions) startOf(at site) site {
	if !f.sorted {
		slices.Sort(f.starts)
		f.starts, f.sorted = slices.Compact(f.starts), true
	}
	first := site{segment: at.segment}
	if at.segment != nil {
		first.address = at.segment.Run
	}
	if function := f.image.FunctionAt(at.address, at.memory); function != nil {
		return site{at.segment, function.Address}
	}
	after, found := slices.BinarySearch(f.starts, at.address)
	if found {
		after++
	}
	for _, address := range slices.Backward(f.starts[:after]) {
		if address < first.address {
			break
		}
		if start := (site{at.segment, address}); f.begins[start] {
			return start
		}
	}
	return first
}

func (f *functions) name(start site) string {
	if function := f.image.FunctionAt(start.address, start.memory); function != nil {
		return function.Name
	}
	if name := f.image.NameAt(mem.Program, start.address, start.memory); name != "" {
		return name
	}
	return fmt.Sprintf("sub_%04x", start.address)
}
