package loader

import (
	"cmp"
	"slices"

	"github.com/c5xsim/c5xsim/internal/symtab"
	"github.com/c5xsim/c5xsim/mem"
	"github.com/c5xsim/c5xsim/toolchain/coff"
)

// addLines gives a section its source lines. Inside a C function they are C's; elsewhere the
// statements of a build in memory say more than the file's table does.
func (r *coffReader) addLines(segment *Segment, section *coff.Section, functions map[int]*Function) {
	byAddress := func(a, b *Function) int { return cmp.Compare(a.Address, b.Address) }
	slices.SortStableFunc(segment.functions, byAddress)

	var function *Function
	for _, entry := range section.Lines {
		if entry.Number == 0 {
			function = functions[entry.Symbol]
			if function != nil && (function.Segment != segment || function.Name == symtab.AssemblyFunction && len(section.Statements) > 0) {
				function = nil
			}
			if function != nil && function.Name != symtab.AssemblyFunction {
				segment.addLine(function, function.Address, function.Line)
			}
		} else if address := uint16(entry.Address); function != nil && function.holds(address) {
			if function.Body == function.Address {
				function.Body = address
			}
			segment.addLine(function, address, function.Line+int(entry.Number)-1)
		}
	}
	segment.sortLines()
	r.addStatements(segment, section)
}

// addLine adds a line that reaches to the end of its function, until sortLines cuts it short.
func (s *Segment) addLine(function *Function, address uint16, number int) {
	size := function.Size - int(address-function.Address)
	s.lines = append(s.lines, Line{File: function.File, Line: number, Address: address, Size: size, Content: Code, Segment: s})
}

// sortLines ends each line where the next begins, and drops those that are left with no words.
func (s *Segment) sortLines() {
	slices.SortStableFunc(s.lines, func(a, b Line) int { return cmp.Compare(a.Address, b.Address) })
	for i := 1; i < len(s.lines); i++ {
		before := &s.lines[i-1]
		before.Size = min(before.Size, int(s.lines[i].Address-before.Address))
	}
	s.lines = slices.DeleteFunc(s.lines, func(l Line) bool { return l.Size == 0 })
}

func (r *coffReader) addStatements(whole *Segment, section *coff.Section) {
	if len(section.Statements) == 0 {
		return
	}
	whole.lines = slices.Grow(whole.lines, len(section.Statements))
	pieces := []*Segment{whole}
	var caller *SourceLine
	inPlace := false // some of an .asect runs where the linker put it
	for i := range section.Statements {
		statement := &section.Statements[i]
		if statement.Words == 0 || int(statement.Offset+statement.Words) > whole.Size {
			continue
		}
		segment, address := whole, section.RunAddress(statement)
		if statement.Absolute && address != whole.Run+uint16(statement.Offset) {
			if int(address)+int(statement.Words) > SpaceSize || whole.Words == nil {
				continue
			}
			pieces = extendAbsolute(pieces, statement)
			segment = pieces[len(pieces)-1]
		} else if statement.Absolute {
			inPlace = true
		}
		if direct := statement.Direct; direct.Symbol != "" {
			segment.direct = append(segment.direct, directAccess{address, direct.Address, direct.Symbol})
		}
		if segment.functionAt(address) != nil {
			continue
		}
		line := Line{File: statement.Source.File, Line: statement.Source.Line, Address: address, Size: int(statement.Words), Content: Data, Segment: segment}
		if statement.Instruction {
			line.Content = Code
		}
		if call := statement.Call; call.Line != 0 {
			if caller == nil || caller.Line != call.Line || caller.File != call.File {
				caller = &SourceLine{File: call.File, Line: call.Line}
			}
			line.Caller = caller
		}
		segment.lines = append(segment.lines, line)
	}
	for _, segment := range pieces {
		segment.sortLines()
		slices.SortStableFunc(segment.direct, func(a, b directAccess) int { return cmp.Compare(a.address, b.address) })
	}
	if r.absolute = append(r.absolute, pieces[1:]...); inPlace {
		r.absolute = append(r.absolute, whole)
	}
	r.image.Segments = append(r.image.Segments, pieces[1:]...)
}

// extendAbsolute adds a statement of an .asect to the pieces of a section, the first of which
// is the whole. Such a statement runs at an address of its own, as an overlay does.
func extendAbsolute(pieces []*Segment, statement *coff.Statement) []*Segment {
	whole, last := pieces[0], pieces[len(pieces)-1]
	load := whole.Load + uint16(statement.Offset)
	if last == whole || load < last.Load || load-last.Load != statement.RunsAt-last.Run || statement.RunsAt < last.Run {
		last = &Segment{Name: whole.Name, Space: whole.Space, Load: load, RunSpace: mem.Program, Run: statement.RunsAt, isSection: true}
		pieces = append(pieces, last)
	}
	last.Size = max(last.Size, int(load-last.Load)+int(statement.Words))
	last.Words = whole.Words[last.Load-whole.Load:][:last.Size]
	return pieces
}
