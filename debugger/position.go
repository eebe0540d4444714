package debugger

import (
	"math"
	"slices"

	"github.com/c5xsim/c5xsim/loader"
)

// innermost is the macro level of the line that made an instruction, however deep that is.
const innermost = math.MaxInt32

// SourceLine is a line of a source file.
type SourceLine struct {
	File string // as the tools recorded it; pass it through plain.Text to print it
	Line int    // from 1; 0 if unknown
}

// position is an address as the source sees it.
type position struct {
	address  uint16
	depth    int // of calls
	hasLine  bool
	lines    []SourceLine // the line outside any macro, then one in each macro that is entered
	level    int          // the index in lines at which the user is looking
	atStart  bool         // of the words of the innermost line
	function *loader.Function
}

func (d *Debugger) position() position {
	p := d.positionOf(d.PC())
	p.depth, p.level = d.depth(), d.macroLevel
	return p
}

func (d *Debugger) positionOf(address uint16) position {
	p := position{address: address, function: d.image.FunctionAt(address, d.machine.Peek)}
	line, ok := d.image.LineAt(address, d.machine.Peek)
	if !ok {
		return p
	}
	p.hasLine, p.atStart = true, line.Address == address
	p.lines = append(p.lines, SourceLine{line.File, line.Line})
	for call := line.Caller; call != nil; call = call.Caller {
		p.lines = append(p.lines, SourceLine{call.File, call.Line})
	}
	slices.Reverse(p.lines)
	return p
}

// sharedCalls counts the macro calls that two positions are both inside.
func (p position) sharedCalls(other position) int {
	shared := 0
	for shared < min(len(p.lines), len(other.lines))-1 && p.lines[shared] == other.lines[shared] {
		shared++
	}
	return shared
}

// stepsIn is how many macro calls a step from here may enter.
func (p position) stepsIn() int {
	if p.level == innermost {
		return innermost
	}
	return 0
}

// isOnLineOf reports whether p lies in the line at which the user sees other.
func (p position) isOnLineOf(other position) bool {
	seen := other.lines[:min(other.level+1, len(other.lines))]
	return p.depth == other.depth && len(p.lines) >= len(seen) && slices.Equal(p.lines[:len(seen)], seen)
}

// spansInstructions reports whether the line in view is one of C or a macro call.
func (p position) spansInstructions() bool {
	return p.hasLine && (p.function != nil || p.level < len(p.lines)-1)
}

func (p position) inPrologue() bool { return p.function != nil && p.address < p.function.Body }

// beginsStepFrom reports whether a step by lines that began at from ends here.
func (p position) beginsStepFrom(from position) bool {
	if from.spansInstructions() && p.isOnLineOf(from) {
		return false
	}
	return p.function == nil || p.atStart && !p.inPrologue()
}

// lookAt sets the macro level at which the user sees the current instruction.
func (d *Debugger) lookAt(level int) {
	d.macroLevel = max(min(level, len(d.positionOf(d.PC()).lines)-1), 0)
}

func (d *Debugger) lookInside() { d.lookAt(innermost) }

// lookAtStart stays outside any macro of which nothing has run yet, so that a label before a
// macro call leads to that call.
func (d *Debugger) lookAtStart() {
	d.lookAt(d.positionOf(d.PC()).sharedCalls(d.positionOf(d.PC() - 1)))
}

func (d *Debugger) lookAtLine(site Site) {
	if level := slices.Index(d.positionOf(d.PC()).lines, site.SourceLine); level >= 0 {
		d.lookAt(level)
	}
}
