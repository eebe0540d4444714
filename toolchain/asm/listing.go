package asm

import (
	"slices"
	"strings"
)

// listing gathers the lines of the listing. Their words are read from the sections at the end,
// when every fixup is in.
type listing struct {
	entries []entry
	current *entry // of the current statement; nil if that is not listed
	files   map[string]int

	// Set by directives
	off              int // how many .nolist are in force
	hideFalse        bool
	hideExpansions   bool
	hideQuiet        bool
	showSubstitution bool
	oneLine          string // the letters of .option that limit data directives to one line
	format           *format
}

// format is the layout of pages. It is never changed in place, since entries share it.
type format struct {
	title              string
	length, width, tab int
}

// entry is one line of source in the listing.
type entry struct {
	text        string
	substituted string // the line after substitution, under .sslist
	format      *format
	section     *section // nil if the line has no address
	order       int32
	line        int32
	offset      int32
	words       int32
	value       int32
	file        uint8 // letters the copied files from 1
	depth       uint8 // of macros and loops
	hasValue    bool
	newPage     bool
}

// reference is a line that names a symbol.
type reference struct {
	file uint8
	line int32
}

const maxTitle = 65

func newListing() *listing {
	return &listing{files: map[string]int{}, format: &format{length: 60, width: 80, tab: 8}}
}

// letter numbers the file that a statement came from; the main source is 0.
func (l *listing) letter(at *place) uint8 {
	o := at.outermostCall().origin
	if o.from == nil {
		return 0
	}
	if l.files[o.file] == 0 {
		l.files[o.file] = len(l.files)%26 + 1
	}
	return uint8(l.files[o.file])
}

func (a *assembler) listLine() {
	l, o := a.listing, a.at.origin
	depth := o.calls + a.reader.depth
	l.current = nil
	if l.off > 0 || o.unlisted || depth > 0 && l.hideExpansions {
		return
	}
	a.spend(2 * lineCost)
	l.entries = append(l.entries, entry{
		text: a.at.text, format: l.format, order: a.at.order, line: a.at.line, file: l.letter(&a.at), depth: uint8(depth),
	})
	l.current = &l.entries[len(l.entries)-1]
}

// unlist takes the current line out again.
func (l *listing) unlist() {
	if l.current != nil {
		l.entries, l.current = l.entries[:len(l.entries)-1], nil
	}
}

func (a *assembler) listSubstitution(op *operation) {
	switch l := a.listing; {
	case l.current == nil:
	case l.hideQuiet && op.is(quiet):
		l.unlist()
	case l.showSubstitution && l.current.text != a.at.text:
		l.current.substituted = a.at.text
	case l.current.depth > 0:
		l.current.text = a.at.text
	}
}

func (a *assembler) listAddress(in *section, offset int) {
	if e := a.listing.current; e != nil {
		e.section, e.offset = in, int32(offset)
	}
}

func (a *assembler) listValue(v value) {
	if e := a.listing.current; e != nil {
		e.value, e.hasValue = int32(v.n), true
	}
}

// listWords gives the current line the words that it made.
func (a *assembler) listWords(count int) {
	e := a.listing.current
	if e == nil {
		return
	}
	e.section, e.offset, e.words = a.current, a.at.offset, int32(count)
	name := strings.ToLower(splitLine(a.at.text).operation.text)
	switch name {
	case ".space", ".bes", ".align":
		e.words = 0
	case ".field":
		e.offset, e.words = int32(a.current.size()-1), int32(min(a.current.size(), 1))
	default:
		if letter := oneLineOption(name); letter != "" && strings.Contains(a.listing.oneLine, letter) {
			e.words = min(e.words, 1)
		}
	}
}

func oneLineOption(directive string) string {
	switch directive {
	case ".byte":
		return "B"
	case ".int", ".word":
		return "D"
	case ".long":
		return "L"
	case ".string":
		return "T"
	}
	return ""
}

func (a *assembler) noteUse(s *symbol) {
	use := reference{a.listing.letter(&a.at), a.at.outermostCall().line}
	if n := len(s.uses); n == 0 || s.uses[n-1] != use {
		s.uses = append(s.uses, use)
	}
}

func listingDirectives() []directive {
	// The directives are checked even when there is no listing for them to change.
	on := func(change func(a *assembler, s *statement, l *listing)) func(*assembler, *statement) {
		return func(a *assembler, s *statement) {
			if a.listing != nil {
				change(a, s, a.listing)
			} else {
				change(a, s, &listing{format: &format{}})
			}
		}
	}
	set := func(change func(l *listing)) func(*assembler, *statement) {
		return on(func(_ *assembler, _ *statement, l *listing) { change(l) })
	}
	size := func(otherwise, least, greatest int64, field func(*format) *int) func(*assembler, *statement) {
		return on(func(a *assembler, s *statement, l *listing) {
			changed := *l.format
			*field(&changed) = int(min(max(a.optional(s.operands, otherwise), least), greatest))
			l.format = &changed
			l.unlist()
		})
	}
	resume := set(func(l *listing) { l.off = max(l.off-1, 0) })
	suspend := set(func(l *listing) { l.off++; l.unlist() })
	return []directive{
		{".list", "", inStructure, resume},
		{".liston", "", inStructure, resume},
		{".nolist", "", inStructure, suspend},
		{".listoff", "", inStructure, suspend},
		{".drlist", "", inStructure, set(func(l *listing) { l.hideQuiet = false })},
		{".drnolist", "", inStructure, set(func(l *listing) { l.hideQuiet = true })},
		{".fclist", "", inStructure | quiet, set(func(l *listing) { l.hideFalse = false })},
		{".fcnolist", "", inStructure | quiet, set(func(l *listing) { l.hideFalse = true })},
		{".mlist", "", inStructure | quiet, set(func(l *listing) { l.hideExpansions = false })},
		{".mnolist", "", inStructure | quiet, set(func(l *listing) { l.hideExpansions = true })},
		{".sslist", "", inStructure | quiet, set(func(l *listing) { l.showSubstitution = true })},
		{".ssnolist", "", inStructure | quiet, set(func(l *listing) { l.showSubstitution = false })},
		{".length", "", inStructure, size(60, 1, 32767, func(f *format) *int { return &f.length })},
		{".width", "", inStructure, size(80, 80, 200, func(f *format) *int { return &f.width })},
		{".tab", "", inStructure, size(8, 1, 32, func(f *format) *int { return &f.tab })},
		{".page", "", inStructure, set((*listing).eject)},
		{".title", "", inStructure, on((*assembler).title)},
		{".option", "", inStructure, on((*assembler).listingOptions)},
	}
}

func (l *listing) eject() {
	if l.current != nil {
		l.current.newPage = true
	}
}

func (a *assembler) title(s *statement, l *listing) {
	changed := *l.format
	if changed.title, _ = unquote(s.operands.text); len(changed.title) > maxTitle {
		a.warnf(s.operands, "the title is cut to %d characters", maxTitle)
		changed.title = changed.title[:maxTitle]
	}
	l.format = &changed
	l.unlist()
}

func (a *assembler) listingOptions(s *statement, l *listing) {
	for _, option := range a.list(s.operands) {
		switch letter := strings.ToUpper(option.text); {
		case letter == "F":
			l.oneLine, l.hideExpansions = "", false
		case letter == "M":
			l.hideExpansions = true
		case letter == "X":
			a.CrossReference = true
		case !slices.Contains([]string{"B", "D", "L", "T"}, letter):
			a.warnf(option, "unknown listing option ignored; the options are B, D, F, L, M, T and X")
		case !strings.Contains(l.oneLine, letter):
			l.oneLine += letter
		}
	}
}
