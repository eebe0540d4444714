package asm

import (
	"cmp"
	"io/fs"
	"slices"

	"github.com/c5xsim/c5xsim/internal/dosfs"
)

// lessons are what one reading of a source passes on to the next.
type lessons struct {
	files     *dosfs.FS
	readings  int
	dsk       bool
	tooLong   map[int]bool    // the guesses, by number, that an operand would fit and were wrong
	oddNames  map[string]bool // of the starter kit's dialect, such as N/2
	texts     map[string]string
	found     map[[2]string]string // folder and name, to the path on disk
	fileBytes int                  // of all texts
}

func newLessons(files fs.FS) *lessons {
	return &lessons{
		files:    dosfs.New(files),
		tooLong:  map[int]bool{},
		oddNames: map[string]bool{},
		texts:    map[string]string{},
		found:    map[[2]string]string{},
	}
}

// assembler is the state of one reading of a source.
type assembler struct {
	Options
	*lessons

	at      place   // the statement being assembled
	reader  *reader // where its line came from
	leaving exit
	again   bool // this reading is void; lessons say why
	settled bool // a name that is not defined now never will be
	hasty   bool // settled only because the expression cannot wait
	spent   int  // of the budget; see lineCost

	symbols         map[string]*symbol
	declared        []*symbol // in order of first mention
	spare           []symbol  // allocated ahead
	exports         []export
	outside         func(name string) (uint16, bool)
	mmregs          bool
	registerAliases bool // some symbol has been .set to an auxiliary register
	structures      map[string]*structure
	building        *structure // between .struct and .endstruct

	substitutions map[string]string
	macros        map[string]*macro // by upper-case name
	expansions    int

	sections     []*section
	sectionNamed map[string]*section
	current      *section
	blocked      map[string]bool  // named by .sblock
	linkedAt     map[string]int64 // by .setsect
	totalWords   int
	fixups       [][]fixup
	guesses      int
	instructions bool // one has been seen, so the target is fixed
	operands     []operand
	spans        []span

	kit      kit
	debug    debugInfo
	listing  *listing // nil unless asked for
	findings []finding
	errors   int
}

func newAssembler(options Options, learnt *lessons) *assembler {
	a := &assembler{
		Options:       options,
		lessons:       learnt,
		symbols:       map[string]*symbol{},
		structures:    map[string]*structure{},
		substitutions: map[string]string{},
		macros:        map[string]*macro{},
		linkedAt:      map[string]int64{},
		sectionNamed:  map[string]*section{},
		blocked:       map[string]bool{},
	}
	a.Port = a.Port || a.PortAsC25
	if a.Listing || a.CrossReference {
		a.listing = newListing()
	}
	a.openStandardSections()
	return a
}

// bytesPerSymbol is a low estimate of how densely sources define symbols.
const bytesPerSymbol = 256

func (a *assembler) assemble(name, text string) {
	a.spent = -budgetPerByte * len(text)
	a.symbols = make(map[string]*symbol, len(text)/bytesPerSymbol)
	a.defineFromOptions()
	a.read(&reader{origin: &origin{file: name}, rest: text})
	if a.leaving == exitAbort {
		return
	}
	if a.building != nil {
		a.at = a.building.opened
		a.errorf(a.wholeLine(), ".struct has no .endstruct")
	}
	a.settled = true
	a.applyFixups()
	a.checkExports()
	a.resolveDebugValues()
	a.resolveEntry()
	if a.WarnPipeline && a.errors == 0 {
		a.checkPipeline()
	}
}

func (a *assembler) defineFromOptions() {
	commandLine := &origin{file: "command line"}
	for i, define := range a.Defines {
		if slices.ContainsFunc(a.Defines[i+1:], func(later Define) bool { return later.Name == define.Name }) {
			continue
		}
		value := cmp.Or(define.Value, "1")
		a.at = place{origin: commandLine, text: define.Name + "=" + value, section: a.current}
		a.setSymbol(span{define.Name, 0}, span{value, len(define.Name) + 1})
	}
}

func (a *assembler) result(name string) *Result {
	result := &Result{DSK: a.dsk}
	for _, s := range a.sections {
		slices.SortFunc(s.relocations, func(x, y relocation) int { return cmp.Compare(x.offset, y.offset) })
	}
	if a.errors == 0 {
		result.Object = a.object(name)
	}
	result.Diagnostics = a.diagnostics()
	if a.listing != nil {
		result.Listing = a.renderListing(name)
	}
	return result
}
