package loader

import (
	"path"
	"slices"
	"strings"

	"github.com/c5xsim/c5xsim/internal/plain"
	"github.com/c5xsim/c5xsim/mem"
)

// Line ties consecutive words to the source line that made them.
type Line struct {
	File    string // as the tool that read it was told; pass it through plain.Text to print it
	Line    int    // from 1
	Address uint16 // the run address of the first word
	Size    int    // in words
	Content Content
	Segment *Segment
	// Caller is the line that called the macro in which this line lies, or nil.
	Caller *SourceLine
}

// SourceLine is one line in a chain of macro calls.
type SourceLine struct {
	File   string
	Line   int
	Caller *SourceLine
}

// Content says what a word is meant to be.
type Content uint8

// The kinds of content. Only a build from source, or debug information, tells code from data.
const (
	Unknown Content = iota
	Code
	Data
)

// directAccess is an instruction whose source names a symbol as its direct operand.
type directAccess struct {
	address uint16
	target  uint16
	symbol  string
}

// LineAt returns the source line of a word in program space.
func (im *Image) LineAt(address uint16, memory Memory) (Line, bool) {
	if line := im.SegmentAt(mem.Program, address, memory).lineAt(address); line != nil {
		return *line, true
	}
	return Line{}, false
}

// Lines lists the segment's source lines by address. Callers must not change the list.
func (s *Segment) Lines() []Line { return s.lines }

func (s *Segment) lineAt(address uint16) *Line {
	if s == nil {
		return nil
	}
	line, ok := lastAtOrBefore(s.lines, address, func(l *Line) uint16 { return l.Address })
	if !ok || int(address-line.Address) >= line.Size {
		return nil
	}
	return line
}

// ContentAt says whether a word in program space is code or data.
func (im *Image) ContentAt(address uint16, memory Memory) Content {
	return im.SegmentAt(mem.Program, address, memory).ContentAt(address)
}

// ContentAt says whether the word at one of the segment's run addresses is code or data.
func (s *Segment) ContentAt(address uint16) Content {
	if s == nil {
		return Unknown
	}
	if line := s.lineAt(address); line != nil {
		return line.Content
	}
	return s.content
}

// DirectSymbol returns what the source names as the direct operand of the instruction at the
// address. Address+Offset is the whole data address that the programmer meant.
func (im *Image) DirectSymbol(address uint16, memory Memory) (Location, bool) {
	segment := im.SegmentAt(mem.Program, address, memory)
	if segment == nil {
		return Location{}, false
	}
	access, ok := lastAtOrBefore(segment.direct, address, func(d *directAccess) uint16 { return d.address })
	if !ok || access.address != address {
		return Location{}, false
	}
	// Files may each have a symbol of that name, so the one at the target comes first.
	if near, ok := im.Locate(mem.Data, access.target, nil); ok && near.Name == access.symbol {
		return near, true
	}
	symbol, ok := im.Lookup(access.symbol)
	if !ok {
		symbol = Symbol{Name: plain.Text(access.symbol), Kind: Constant, Address: access.target, Value: int32(access.target)}
	}
	return Location{symbol, access.target - symbol.Address}, true
}

// Files lists the source files that have lines, in order of first use.
func (im *Image) Files() []string {
	var files []string
	seen := map[string]bool{}
	for line := range im.AllLines {
		for at := line.source(); at != nil; at = at.Caller {
			if !seen[at.File] {
				seen[at.File] = true
				files = append(files, at.File)
			}
		}
	}
	return files
}

// AllLines yields the lines of every segment.
func (im *Image) AllLines(yield func(Line) bool) {
	if im == nil {
		return
	}
	for _, segment := range im.Segments {
		for _, line := range segment.lines {
			if !yield(line) {
				return
			}
		}
	}
}

func (l Line) source() *SourceLine { return &SourceLine{l.File, l.Line, l.Caller} }

// FindLine returns the places to stop for a source line: the first instruction of each
// stretch of code that it made, of which a line in a macro or a loop has several. If the
// line made no code, the next that did is taken; found is that line's number.
func (im *Image) FindLine(file string, number int) (places []Line, found int) {
	files := matchFiles(im.Files(), file)
	var previous SourceLine
	for line := range im.AllLines {
		var match SourceLine
		for at := line.source(); at != nil && line.Content != Data; at = at.Caller {
			if at.Line >= number && (match.Line == 0 || at.Line < match.Line) && slices.Contains(files, at.File) {
				match = *at
			}
		}
		switch {
		case match.Line == 0 || found != 0 && match.Line > found:
		case match.Line != found:
			places, found = []Line{line}, match.Line
		case !sameCall(&match, &previous) || line.Address == line.Segment.Run:
			places = append(places, line)
		}
		previous = match
	}
	return places, found
}

func sameCall(a, b *SourceLine) bool {
	for ; a != nil && b != nil && a != b; a, b = a.Caller, b.Caller {
		if a.Line != b.Line || a.File != b.File {
			return false
		}
	}
	return a == b
}

// matchFiles picks the files that share the most trailing path elements with name. Letter
// case and the kind of slash do not count, since DOS tools recorded the names.
func matchFiles(files []string, name string) []string {
	if slices.Contains(files, name) {
		return []string{name}
	}
	var best []string
	want, most := reversedElements(name), 1
	for _, file := range files {
		have, shared := reversedElements(file), 0
		for shared < min(len(have), len(want)) && have[shared] == want[shared] {
			shared++
		}
		if shared > most {
			best, most = nil, shared
		}
		if shared == most {
			best = append(best, file)
		}
	}
	return best
}

func reversedElements(name string) []string {
	elements := strings.Split(path.Clean(strings.ToLower(strings.ReplaceAll(name, `\`, "/"))), "/")
	slices.Reverse(elements)
	return elements
}
