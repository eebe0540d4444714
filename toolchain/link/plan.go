package link

import (
	"github.com/c5xsim/c5xsim/toolchain/coff"
	"github.com/c5xsim/c5xsim/toolchain/diag"
	"github.com/c5xsim/c5xsim/toolchain/link/internal/script"
)

// plan is the output sections, with what goes into each and where each may go.
type plan struct {
	roots       []*output // sections, GROUPs and UNIONs that are allocated by themselves
	outputs     []*output // every section, in the order of the file's headers
	outputNamed map[string]*output
	assignments []*assignment

	hasSections bool
	// sequential says that a section with no allocation follows the one before it, as in GNU ld.
	sequential bool
	counter    counter // between the entries of SECTIONS
}

// output is an output section, or a GROUP or UNION of them.
type output struct {
	*script.Section
	unnamed bool // no command file names it
	warned  bool // of that, under -w
	parent  *output
	members []*output
	steps   []step
	follows counter // where the location counter stands before it

	leastSize  int
	terminated bool // ends in a zero word

	flags       coff.SectionFlags
	initialized bool
	size        int
	align       int
	block       int
	offset      int      // in its parent
	pieces      []*piece // by offset
	fill        uint16
	laidOut     bool

	run, load          address
	placed, loadPlaced bool
	loadsApart         bool // it has a load address of its own
	number             coff.SectionNumber
}

// address is a place in one of the address spaces.
type address struct{ page, word int }

// step is one command in a section's braces: an assignment, or the input sections that a pattern selects.
type step struct {
	assignment *assignment
	input      *script.Input // nil for the sections that nothing asked for
	pieces     []*piece
}

// piece is an input section.
type piece struct {
	object  *object
	section *coff.Section
	number  int // its place in the object
	output  *output
	offset  int
	laidOut bool
	fill    optional[uint16] // for an uninitialized piece among initialized ones
}

func (p *piece) size() int { return int(p.section.Size) }

func (out *output) title() string {
	if out.Kind == script.Output {
		return "section " + out.Name.Text
	}
	if len(out.members) == 0 {
		return out.Name.Text
	}
	return "the " + out.Name.Text + " that begins with " + out.members[0].Name.Text
}

func (out *output) inputWords() (words int) {
	for _, step := range out.steps {
		for _, p := range step.pieces {
			words += p.size()
		}
	}
	return words
}

// takesMemory reports whether other sections have to keep out of its way.
func (out *output) takesMemory() bool { return out.flags&(coff.SectionDummy|coff.SectionCopy) == 0 }

// hasContents reports whether the file will hold the section's words.
func (out *output) hasContents() bool {
	return out.initialized && out.flags&(coff.SectionDummy|coff.SectionNoLoad) == 0
}

func (l *linker) planSections() {
	l.outputNamed = map[string]*output{}
	for _, file := range l.scripts {
		l.hasSections = l.hasSections || file.HasSections
		l.sequential = l.sequential || file.MovesCounter || l.gnu && file.HasSections && !file.HasMemory && !file.UsesPages
		l.roots = append(l.roots, l.planEntries(file.Commands, nil)...)
	}
	if l.hasSections {
		return
	}
	defaults := []*script.Section{onPage(textSection, programPage), onPage(dataSection, programPage)}
	if l.model != noModel {
		defaults = append(defaults, onPage(cinitSection, programPage))
	}
	for _, section := range append(defaults, &script.Section{Name: script.Word{Text: bssSection}}) {
		l.roots = append(l.roots, l.planSection(section, nil))
	}
}

func onPage(name string, page int) *script.Section {
	return &script.Section{Name: script.Word{Text: name}, Run: script.Allocation{Page: page, HasPage: true}}
}

func (l *linker) planEntries(commands []script.Command, parent *output) (entries []*output) {
	for _, command := range commands {
		switch command := command.(type) {
		case *script.Assignment:
			if a := l.planAssignment(command, l.counter); a.movesCounter() {
				l.counter = counter{moved: a}
			}
		case *script.Section:
			out := l.planSection(command, parent)
			entries = append(entries, out)
			if out.takesMemory() {
				l.counter = counter{after: out}
			}
		}
	}
	return entries
}

func (l *linker) planSection(section *script.Section, parent *output) *output {
	out := &output{Section: section, parent: parent, follows: l.counter, align: 1}
	out.flags = [...]coff.SectionFlags{
		script.Dummy: coff.SectionDummy, script.Copy: coff.SectionCopy, script.NoLoad: coff.SectionNoLoad,
	}[section.Type]
	if parent != nil {
		out.flags |= parent.flags
	}
	if section.Kind != script.Output {
		out.members = l.planEntries(section.Body, out)
		return out
	}
	l.outputs = append(l.outputs, out)
	if l.outputNamed[section.Name.Text] == nil {
		l.outputNamed[section.Name.Text] = out
	}
	for _, command := range section.Body {
		switch command := command.(type) {
		case *script.Assignment:
			out.steps = append(out.steps, step{assignment: l.planAssignment(command, counter{inside: out})})
		case *script.Input:
			out.steps = append(out.steps, step{input: command})
		}
	}
	return out
}

func (l *linker) planAssignment(command *script.Assignment, at counter) *assignment {
	a := &assignment{Assignment: command, at: at, number: len(l.assignments)}
	l.assignments = append(l.assignments, a)
	if !a.movesCounter() && !a.Provide {
		s := l.symbol(a.Target.Text)
		s.assignments = append(s.assignments, a)
	}
	return a
}

// outputFor returns the output section called name, which it adds if no command file did. first is the input
// section that needs it, if any.
func (l *linker) outputFor(name string, first *piece) *output {
	out := l.outputNamed[name]
	if out == nil {
		out = l.addUnnamed(&script.Section{Name: script.Word{Text: name}})
	}
	if out.unnamed && l.warnOfUnnamed && first != nil && first.size() > 0 && !out.warned {
		out.warned = true
		l.report(diag.Warningf(diag.Pos{File: first.object.name()}, "SECTIONS does not name section %s, so it goes in the first free memory", name))
	}
	return out
}

func (l *linker) addUnnamed(section *script.Section) *output {
	out := l.planSection(section, nil)
	out.unnamed = true
	l.roots = append(l.roots, out)
	return out
}
