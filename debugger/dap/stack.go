package dap

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/google/go-dap"

	"github.com/c5xsim/c5xsim/debugger"
	"github.com/c5xsim/c5xsim/internal/dosfs"
	"github.com/c5xsim/c5xsim/internal/plain"
	"github.com/c5xsim/c5xsim/mem"
)

// frameIndex turns a frame's ID, which counts from 1, into its place among the frames. A
// request with no ID means the first.
func frameIndex(id int) int { return max(id-1, 0) }

// window cuts out up to count items from the first; a count of 0 means all the rest.
func window(total, first, count int) (from, to int) {
	from = min(max(first, 0), total)
	if count <= 0 {
		return from, total
	}
	return from, from + min(count, total-from)
}

func (s *server) stackTrace(arguments dap.StackTraceArguments) (body, error) {
	frames := s.Debugger.Frames()
	from, to := window(len(frames), arguments.StartFrame, arguments.Levels)
	shown := make([]dap.StackFrame, 0, to-from)
	for i := from; i < to; i++ {
		frame := frames[i]
		source, line := s.sourceOf(frame.SourceLine), frame.Line
		if source == nil {
			source, line = s.listingAt(frame.Address)
		}
		shown = append(shown, dap.StackFrame{
			Id: i + 1, Name: frameName(frame), Source: source, Line: line - s.lineBase(), Column: 1 - s.columnBase(),
			InstructionPointerReference: codeReference(frame.Address),
		})
	}
	return dap.StackTraceResponseBody{StackFrames: shown, TotalFrames: len(frames)}, nil
}

func frameName(frame debugger.Frame) string {
	name := cmp.Or(frame.Symbol, codeReference(frame.Address))
	if frame.Function != nil {
		name = frame.Function.Name
	}
	switch frame.Via {
	case debugger.ViaInterrupt:
		return name + " [interrupt " + frame.Interrupt + "]"
	case debugger.ViaMacro:
		return name + " [macro]"
	}
	return name
}

// sourceOf returns the file that holds a line, or nil if it is not on this computer.
func (s *server) sourceOf(line debugger.SourceLine) *dap.Source {
	if line.Line == 0 {
		return nil
	}
	found := s.finder.Path(line.File)
	absolute, err := filepath.Abs(found)
	if found == "" || err != nil {
		return nil
	}
	return &dap.Source{Name: plain.Text(filepath.Base(absolute)), Path: absolute}
}

// recordedName gives the name by which the program knows an editor's file. Editors send the
// breakpoints of every open file, so a namesake in another project must not match.
func (s *server) recordedName(file string) (string, error) {
	info, _ := os.Stat(file)
	namesake := false
	for _, recorded := range s.Debugger.Image().Files() {
		if !strings.EqualFold(path.Base(dosfs.Slash(recorded)), filepath.Base(file)) {
			continue
		}
		other, err := os.Stat(s.finder.Path(recorded))
		if err == nil && os.SameFile(info, other) {
			return recorded, nil
		}
		namesake = namesake || err == nil && info != nil
	}
	if namesake {
		return "", errors.New("the program was built from another file of this name")
	}
	return file, nil
}

// listingWords is how much of program memory one listing shows.
const listingWords = 0x100

// listing stands in for the source of code that has none. It has a line for each word, and
// another listing takes its place when the words change.
type listing struct {
	start uint16
	words []uint16
	text  string
}

func (l listing) name() string {
	return fmt.Sprintf("prog_%04x-%04x.asm", l.start, l.start+listingWords-1)
}

func (l listing) addressOf(line int) uint16 { return l.start + uint16(min(line, listingWords)-1) }

func (s *server) listing(reference int) (listing, bool) {
	if reference < 1 || reference > len(s.listings) {
		return listing{}, false
	}
	return s.listings[reference-1], true
}

func (s *server) listingAt(address uint16) (source *dap.Source, line int) {
	page := debugger.Range{Space: mem.Program, Address: address - address%listingWords, Words: listingWords}
	l := listing{start: page.Address, words: s.Debugger.Read(page)}
	index := slices.IndexFunc(s.listings, func(old listing) bool { return old.start == l.start && slices.Equal(old.words, l.words) })
	if index < 0 {
		l.text = s.listingText(page, l.words)
		index, s.listings = len(s.listings), append(s.listings, l)
	}
	return &dap.Source{Name: l.name(), SourceReference: index + 1, Origin: "disassembly"}, int(address-l.start) + 1
}

func (s *server) listingText(page debugger.Range, words []uint16) string {
	lines := make([]string, len(words))
	for i, word := range words {
		lines[i] = fmt.Sprintf("%-48s; %04x  %04x", "", int(page.Address)+i, word)
	}
	// The page may start with the second word of an instruction.
	if first, _ := s.Debugger.InstructionBefore(page.Address+1, 1); first != page.Address {
		page.Address, page.Words = page.Address+1, page.Words-1
	}
	for _, in := range s.Debugger.DisassembleRange(page) {
		line := &lines[in.Address%listingWords]
		*line = fmt.Sprintf("%-15s %-31s %s", labelOf(in), in.Text, strings.TrimLeft(*line, " "))
	}
	return strings.Join(lines, "\n") + "\n"
}

// labelOf returns the symbol that stands at the instruction itself, or "".
func labelOf(in debugger.Instruction) string {
	if strings.Contains(in.Symbol, "+") {
		return ""
	}
	return in.Symbol
}

func (s *server) source(arguments dap.SourceArguments) (body, error) {
	reference := arguments.SourceReference
	if arguments.Source != nil {
		reference = cmp.Or(arguments.Source.SourceReference, reference)
	}
	l, ok := s.listing(reference)
	if !ok {
		return nil, errors.New("there is no such source")
	}
	return dap.SourceResponseBody{Content: l.text, MimeType: "text/x-c5x-asm"}, nil
}
