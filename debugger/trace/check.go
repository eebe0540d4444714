package trace

import (
	"fmt"
	"io/fs"

	"github.com/c5xsim/c5xsim/board"
	"github.com/c5xsim/c5xsim/cpu"
	"github.com/c5xsim/c5xsim/cpu/isa"
	"github.com/c5xsim/c5xsim/loader"
	"github.com/c5xsim/c5xsim/mem"
	"github.com/c5xsim/c5xsim/toolchain/diag"
	"github.com/c5xsim/c5xsim/toolchain/disasm"
)

const (
	pageBits  = 7    // of an address, that a direct operand holds
	firstPort = 0x50 // the data addresses below are registers

	// maxFindings is how many places are reported. A program that has run wild has thousands.
	maxFindings = 200
)

// Checker watches a run for likely bugs, and reports each once for each place.
type Checker struct {
	machine   *board.Machine
	image     *loader.Image
	seen      map[place]bool
	astray    [loader.SpaceSize]bool // addresses that ran although they hold no code
	findings  diag.List
	omitted   int
	timerStop *timerStop // the first write of TSS, until the second
}

// place is one kind of bug at one instruction.
type place struct {
	check   string
	address uint16
}

// NewChecker starts to check a machine. What has been loaded or set so far counts as written.
func NewChecker(m *board.Machine, image *loader.Image) *Checker {
	c := &Checker{machine: m, image: image, seen: map[place]bool{}}
	m.CPU.Audit(auditor{c})
	return c
}

// Count returns the number of places with a finding.
func (c *Checker) Count() int {
	c.addFinalFindings()
	return len(c.findings) + c.omitted
}

// Findings returns a warning for each place, in the order found, with a note on how to mend it.
// It quotes source lines from fsys, or from the computer's own files if that is nil.
func (c *Checker) Findings(fsys fs.FS) diag.List {
	c.addFinalFindings()
	sources := NewSources(fsys)
	findings := make(diag.List, len(c.findings))
	for i, finding := range c.findings {
		if finding.Pos.Line != 0 {
			sources.quote(&finding)
		}
		findings[i] = finding
	}
	if c.omitted > 0 {
		findings = append(findings, diag.Notef(diag.Pos{}, "%d more places are not shown", c.omitted))
	}
	return findings
}

// add records a finding unless its place has one. Only then is it put into words.
func (c *Checker) add(check string, address uint16, explain func() (problem, remedy string)) {
	c.addAt(check, address, c.machine.CPU.Cycles, explain)
}

func (c *Checker) addAt(check string, address uint16, cycle uint64, explain func() (problem, remedy string)) {
	if c.seen[place{check, address}] {
		return
	}
	if c.seen[place{check, address}] = true; len(c.findings) == maxFindings {
		c.omitted++
		return
	}
	problem, remedy := explain()
	line, hasLine := c.image.LineAt(address, c.machine.Peek)
	finding := diag.Warningf(diag.Pos{File: line.File, Line: line.Line}, "%s [%s]", problem, check)
	where := c.describe(mem.Program, address)
	if !hasLine {
		finding.Pos.File = where
		where += ", " + c.instructionAt(address).String()
	}
	for caller := line.Caller; caller != nil; caller = caller.Caller {
		finding.Notes = append(finding.Notes, diag.Notef(diag.Pos{File: caller.File, Line: caller.Line}, "in the macro called here"))
	}
	finding.Notes = append(finding.Notes, diag.Notef(diag.Pos{}, "%s", remedy),
		diag.Notef(diag.Pos{}, "first seen near cycle %d, at %s", cycle, where))
	c.findings = append(c.findings, finding)
}

func (c *Checker) instructionAt(address uint16) disasm.Instruction {
	return disasm.Decode(c.machine.Peek(mem.Program, address), c.machine.Peek(mem.Program, address+1))
}

// describe spells an address as "data 0x0302 (x+2)".
func (c *Checker) describe(space mem.Space, address uint16) string {
	text := fmt.Sprintf("%s 0x%04x", space, address)
	if name := c.image.NameAt(space, address, c.machine.Peek); name != "" {
		return text + " (" + name + ")"
	}
	return text
}

// auditor keeps the CPU's side of a Checker out of its public methods.
type auditor struct{ *Checker }

func (a auditor) Inspect(step *cpu.Step) {
	if step.Form == nil {
		return
	}
	if a.checkIsCode(step.PC) && step.Direct && !step.Form.Is(isa.PageZero) {
		a.checkPage(step)
	}
}

func (a auditor) Report(finding cpu.Finding) {
	// What data does when it is run is not worth telling.
	if a.checkIsCode(finding.PC) {
		a.add(checkName(finding), finding.PC, func() (string, string) { return a.explain(finding) })
	}
}

// checkIsCode reports the first of each stretch of words that run but were never meant to.
func (c *Checker) checkIsCode(address uint16) bool {
	isData := c.image.ContentAt(address, c.machine.Peek) == loader.Data && c.isAsLoaded(address)
	if !isData && c.machine.CPU.IsDefined(mem.Program, address) {
		return true
	}
	continues := c.astray[address] || c.astray[address-1] || c.astray[address-2]
	if c.astray[address] = true; !continues {
		c.add("runs-into-data", address, func() (string, string) { return c.explainAstray(address, isData) })
	}
	return false
}

// isAsLoaded is false for code that the program has put in a buffer or over a table.
func (c *Checker) isAsLoaded(address uint16) bool {
	segment := c.image.SegmentAt(mem.Program, address, c.machine.Peek)
	return segment.Words != nil && segment.Words[address-segment.Run] == c.machine.Peek(mem.Program, address)
}

func (c *Checker) checkPage(step *cpu.Step) {
	meant, ok := c.image.DirectSymbol(step.PC, c.machine.Peek)
	address := meant.Address + meant.Offset
	if !ok || address == step.Operand || address%(1<<pageBits) != step.Operand%(1<<pageBits) {
		return
	}
	// A small constant is an offset into whichever page DP selects, unless it names a register.
	if meant.Kind == loader.Constant && address < 1<<pageBits && !namesRegister(meant.Name) {
		return
	}
	c.add("wrong-page", step.PC, func() (string, string) {
		return fmt.Sprintf("%s is on data page %d but DP is %d, so this uses %s instead",
				meant, address>>pageBits, step.Operand>>pageBits, c.describe(mem.Data, step.Operand)),
			fmt.Sprintf("put LDP #%s before it, or address it indirectly", pageOperand(meant))
	})
}

func namesRegister(name string) bool {
	_, ok := board.LookupRegister(name)
	return ok
}

func pageOperand(meant loader.Location) string {
	if address := meant.Address + meant.Offset; meant.Kind == loader.Constant {
		return fmt.Sprint(address >> pageBits)
	}
	return meant.String()
}

// addFinalFindings adds what only the end of a run can decide.
func (c *Checker) addFinalFindings() {
	c.addOverruns()
	c.checkFinalTimerStop()
}

// addOverruns takes from the board the words that serial ports have lost.
func (c *Checker) addOverruns() {
	for _, warning := range c.machine.Warnings() {
		if warning.Kind == board.Overrun {
			c.addAt("serial-overrun", warning.PC, warning.Cycle, func() (string, string) {
				return warning.Message, "read the receive register once for every word: shorten the handler or the time with interrupts off, or lower the rate"
			})
		}
	}
}

// Covers reports whether the findings include what one of the board's warnings says.
func (c *Checker) Covers(warning board.Warning) bool {
	return warning.Kind == board.Overrun || c.astray[warning.PC] || c.seen[place{strayWrite, warning.PC}]
}

// Close ends the checking. The findings stay.
func (c *Checker) Close() { c.machine.CPU.Audit(nil) }
