package link

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/c5xsim/c5xsim/toolchain/diag"
	"github.com/c5xsim/c5xsim/toolchain/link/internal/script"
)

const (
	programPage = 0
	dataPage    = 1

	// defaultOrigin is where the default memory of both pages begins: above the vectors, registers and B0 to B2.
	defaultOrigin = 0x800
)

// memory is the target's memory and what has been put in it.
type memory struct {
	pages      map[int]*page
	rangeNamed map[string][]*memoryRange // one for each page that has the name
	hasMemory  bool                      // a MEMORY directive was given
}

type page struct {
	space
	ranges    []*memoryRange // by address
	occupants []occupant
	// firstRange holds, for each kind of need, the first range that has not yet proved too full for it.
	firstRange map[rangeSearch]int
	lastEnd    int // of what was placed last; in a GNU script, sections that it does not name go on from here
}

type rangeSearch struct {
	shape
	attributes script.Attributes
}

type occupant struct {
	out         *output
	start, size int
}

type memoryRange struct {
	*script.Range
	origin, length int
	fill           uint16
}

// end is the address past the range. Real command files have ranges that run past the address space.
func (r *memoryRange) end() int { return min(r.origin+r.length, spaceSize) }

func (r *memoryRange) String() string {
	return fmt.Sprintf("%s (page %d, %s)", r.Name.Text, r.Page, span(r.origin, r.end()-r.origin))
}

func span(start, size int) string { return fmt.Sprintf("0x%04x-0x%04x", start, start+max(size, 1)-1) }

func (l *linker) page(number int) *page {
	p := l.pages[number]
	if p == nil {
		p = &page{firstRange: map[rangeSearch]int{}}
		l.pages[number] = p
		if !l.hasMemory && number > dataPage {
			l.addDefaultRange(fmt.Sprintf("PAGE%d", number), number, 0)
		}
	}
	return p
}

func (l *linker) configureMemory() {
	l.pages, l.rangeNamed = map[int]*page{}, map[string][]*memoryRange{}
	l.hasMemory = slices.ContainsFunc(l.scripts, func(file *script.File) bool { return file.HasMemory })
	for _, file := range l.scripts {
		for _, r := range file.Ranges {
			l.configureRange(r)
		}
	}
	if !l.hasMemory {
		origin := defaultOrigin
		if l.sequential {
			origin = 0
		}
		l.addDefaultRange("PROG", programPage, origin)
		l.addDefaultRange("DATA", dataPage, origin)
		l.page(dataPage).lastEnd = defaultOrigin
	}
	for _, number := range slices.Sorted(maps.Keys(l.pages)) {
		l.sortRanges(l.pages[number].ranges)
	}
}

func (l *linker) addDefaultRange(name string, page, origin int) {
	r := &script.Range{Name: script.Word{Text: name}, Page: page, Attributes: script.AllAttributes}
	l.addRange(&memoryRange{Range: r, origin: origin, length: spaceSize - origin})
}

func (l *linker) addRange(r *memoryRange) {
	p := l.page(r.Page)
	p.ranges = append(p.ranges, r)
	l.rangeNamed[r.Name.Text] = append(l.rangeNamed[r.Name.Text], r)
}

func (l *linker) configureRange(r *script.Range) {
	if earlier := l.rangeOnPage(r.Name.Text, r.Page); earlier != nil {
		l.report(r.Name.Pos.Errorf("page %d has two memory ranges called %s", r.Page, r.Name.Text), earlier.Name.Pos.Notef("the first is here"))
		return
	}
	origin, _ := l.constant(r.Origin, "the origin of "+r.Name.Text, 0, spaceSize-1)
	length, _ := l.constant(r.Length, "the length of "+r.Name.Text, 0, 1<<30)
	l.addRange(&memoryRange{Range: r, origin: origin, length: length})
}

func (l *linker) sortRanges(ranges []*memoryRange) {
	slices.SortStableFunc(ranges, func(a, b *memoryRange) int { return cmp.Compare(a.origin, b.origin) })
	var previous *memoryRange
	for _, r := range ranges {
		if r.length == 0 {
			continue
		}
		if previous != nil && r.origin < previous.end() {
			l.report(r.Name.Pos.Errorf("memory range %v overlaps %v", r, previous))
		}
		previous = r
	}
}

func (l *linker) rangeOnPage(name string, page int) *memoryRange {
	for _, r := range l.rangeNamed[name] {
		if r.Page == page {
			return r
		}
	}
	return nil
}

// namedRange returns the range that an allocation names. Without a PAGE it is the one on the usual page if there
// is one, and else the first.
func (l *linker) namedRange(a *script.Allocation, usualPage int) *memoryRange {
	name, others := a.Range.Text, l.rangeNamed[a.Range.Text]
	if a.HasPage {
		usualPage = a.Page
	}
	switch r := l.rangeOnPage(name, usualPage); {
	case r != nil:
		return r
	case len(others) == 0:
		l.report(a.Range.Pos.Errorf("MEMORY has no range called %s%s", name, l.rangeHint(name)))
	case a.HasPage:
		l.report(a.Range.Pos.Errorf("memory range %s is on page %d, not page %d", name, others[0].Page, a.Page))
	default:
		return others[0]
	}
	return nil
}

func (l *linker) rangeHint(name string) string {
	return diag.DidYouMean(name, maps.Keys(l.rangeNamed))
}

// unconfigured returns the first of size words from start that no range holds, if there is one.
func (p *page) unconfigured(start, size int) (word int, found bool) {
	after, _ := slices.BinarySearchFunc(p.ranges, start+1, func(r *memoryRange, origin int) int { return cmp.Compare(r.origin, origin) })
	for after > 1 && p.ranges[after-1].length == 0 {
		after--
	}
	word = start
	for _, r := range p.ranges[max(after-1, 0):] {
		if r.origin > word || word >= start+size {
			break
		}
		word = max(word, r.end())
	}
	return word, word < start+size
}

// fitAnywhere returns the first place for the shape in a range that has the attributes.
func (p *page) fitAnywhere(need shape, attributes script.Attributes) (at int, found bool) {
	key := rangeSearch{need, attributes}
	for i := p.firstRange[key]; i < len(p.ranges); i++ {
		p.firstRange[key] = i
		if r := p.ranges[i]; r.Attributes&attributes == attributes {
			if at, found = p.fit(need, r.origin, r.end()); found {
				return at, true
			}
		}
	}
	return 0, false
}

// largestGap describes the most free words in a row in any of the ranges.
func (p *page) largestGap(ranges []*memoryRange) string {
	at, largest, in := 0, 0, ""
	for _, r := range ranges {
		for start, size := range p.gaps(r.origin, r.end()) {
			if size > largest {
				at, largest, in = start, size, r.Name.Text
			}
		}
	}
	var text strings.Builder
	fmt.Fprintf(&text, "the largest gap is %s", wordCount(largest))
	if largest > 0 {
		fmt.Fprintf(&text, " at 0x%04x", at)
	}
	if largest > 0 && len(ranges) > 1 {
		fmt.Fprintf(&text, " in %s", in)
	}
	return text.String()
}

func wordCount(n int) string {
	if n == 1 {
		return "1 word"
	}
	return fmt.Sprintf("%d (0x%x) words", n, n)
}
