package link

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/c5xsim/c5xsim/internal/dosfs"
	"github.com/c5xsim/c5xsim/toolchain/coff"
	"github.com/c5xsim/c5xsim/toolchain/link/internal/script"
)

// shortName is the most characters of a section's name that COFF0 and COFF1 keep.
const shortName = 8

// gatherer hands the input sections out to the output sections.
type gatherer struct {
	*linker
	named  map[pieceKey][]*piece // entries go as they are taken
	names  map[*object][]string  // the names in named, sorted
	byStem map[string][]*object
}

// pieceKey is a section's name in one object, or in all of them if that is nil.
type pieceKey struct {
	object *object
	name   string
	cut    bool // the name may have lost its end
}

// gatherPieces fills the output sections. A pattern that names a file is served before any wildcard, so that
// ".text: {}" does not take what a later entry asks for by name.
func (l *linker) gatherPieces() {
	g := gatherer{linker: l, named: map[pieceKey][]*piece{}, names: map[*object][]string{}, byStem: map[string][]*object{}}
	for _, o := range l.objects {
		key := stem(cmp.Or(o.member, o.input.path))
		g.byStem[key] = append(g.byStem[key], o)
		if !o.fixed() {
			g.index(o, nil)
		}
	}
	slices.Sort(g.names[nil])
	g.eachInput(false, func(out *output, in *script.Input) (pieces []*piece) {
		for _, o := range g.objectsCalled(in) {
			if g.names[o] == nil {
				g.index(o, o)
				slices.Sort(g.names[o])
			}
			pieces = g.take(pieces, out, o, in.Sections)
		}
		return pieces
	})
	g.eachInput(true, func(out *output, in *script.Input) []*piece {
		pieces := g.take(nil, out, nil, in.Sections)
		slices.SortStableFunc(pieces, func(a, b *piece) int { return a.object.number - b.object.number })
		return pieces
	})
	g.gatherRest()
}

func (g *gatherer) index(o, owner *object) {
	for i := range o.pieces {
		p := &o.pieces[i]
		key := pieceKey{object: owner, name: p.section.Name}
		if g.named[key] == nil {
			g.names[owner] = append(g.names[owner], key.name)
		}
		g.named[key] = append(g.named[key], p)
		if key.cut = p.nameMayBeCut(); key.cut {
			g.named[key] = append(g.named[key], p)
		}
	}
}

func (p *piece) nameMayBeCut() bool {
	return len(p.section.Name) == shortName && p.object.file.Version != coff.COFF2
}

func (g *gatherer) eachInput(anyFile bool, gather func(*output, *script.Input) []*piece) {
	for _, out := range g.outputs {
		for i := range out.steps {
			if step := &out.steps[i]; step.input != nil && (step.input.File.Text == script.AnyFile) == anyFile && !g.gaveUp() {
				step.pieces = gather(out, step.input)
			}
		}
	}
}

const wildcards = "*?["

func isPattern(name string) bool { return strings.ContainsAny(name, wildcards) }

func matches(pattern, name string) bool {
	matched, _ := path.Match(pattern, name) // a malformed pattern matches nothing
	return matched
}

// objectsCalled returns the objects that a name in SECTIONS means: a file, a library's members or one of them.
func (g *gatherer) objectsCalled(in *script.Input) (objects []*object) {
	if pattern := strings.ToLower(dosfs.Slash(in.File.Text)); isPattern(pattern) {
		for _, o := range g.objects {
			name := strings.ToLower(cmp.Or(o.member, o.input.path))
			if o.input.isSource {
				name = withoutExtension(name) + cmp.Or(path.Ext(pattern), ".obj")
			}
			if matches(pattern, name) || matches(pattern, path.Base(name)) {
				objects = append(objects, o)
			}
		}
		return objects
	}
	for _, kind := range []inputKind{kindOf(in), libraryInput} {
		if found, err := g.find(in.File, kind); err == nil && g.inputAt[found] != nil {
			return g.inputAt[found].objects
		}
	}
	if objects = g.byStem[stem(in.File.Text)]; len(objects) == 0 {
		g.report(in.File.Pos.Errorf("cannot open %s: it is not a file, nor a library's member that is linked", in.File.Text))
	}
	return objects
}

// take gives out the free sections that have one of names, or any name if there are none. They come from one
// object, or from all if that is nil.
func (g *gatherer) take(taken []*piece, out *output, from *object, names []script.Word) []*piece {
	claim := func(p *piece) {
		if p.output == nil {
			p.output, taken = out, append(taken, p)
		}
	}
	if len(names) == 0 {
		names = []script.Word{{Text: "*"}}
	}
	for _, name := range names {
		if isPattern(name.Text) {
			for _, p := range g.matching(from, name.Text) {
				claim(p)
			}
			continue
		}
		keys := []pieceKey{{from, name.Text, false}}
		if len(name.Text) > shortName {
			keys = append(keys, pieceKey{from, name.Text[:shortName], true})
		}
		before := len(taken)
		for _, key := range keys {
			for _, p := range g.named[key] {
				claim(p)
			}
			delete(g.named, key)
		}
		if from != nil && from.member == "" && len(taken) == before {
			g.report(name.Pos.Warningf("%s has no section %s, or an earlier entry took it", from.name(), name.Text))
		}
	}
	return taken
}

// matching returns the sections of one object, or of all if that is nil, whose names match a pattern.
func (g *gatherer) matching(from *object, pattern string) (pieces []*piece) {
	names := g.names[from]
	prefix := pattern[:strings.IndexAny(pattern, wildcards)]
	first, _ := slices.BinarySearch(names, prefix)
	for _, name := range names[first:] {
		if !strings.HasPrefix(name, prefix) {
			break
		}
		if free := g.named[pieceKey{object: from, name: name}]; len(free) > 0 && (pattern == "*" || matches(pattern, name)) {
			pieces = append(pieces, free...)
			delete(g.named, pieceKey{object: from, name: name})
		}
	}
	slices.SortFunc(pieces, func(a, b *piece) int { return cmp.Or(a.object.number-b.object.number, a.number-b.number) })
	return pieces
}

// gatherRest adds each section that nothing asked for to the end of the output section of its name.
func (g *gatherer) gatherRest() {
	longName := map[string]string{}
	for _, out := range slices.Backward(g.outputs) {
		if name := out.Name.Text; len(name) > shortName && g.outputNamed[name[:shortName]] == nil {
			longName[name[:shortName]] = name
		}
	}
	for _, b := range bounds {
		g.outputFor(b.section, nil)
	}
	for _, o := range g.objects {
		for i := range o.pieces {
			p := &o.pieces[i]
			switch name := p.section.Name; {
			case p.output != nil:
			case o.fixed() && p.size() > 0:
				g.addFixed(p).append(p)
			case p.nameMayBeCut() && longName[name] != "":
				g.outputNamed[longName[name]].append(p)
			default:
				g.outputFor(name, p).append(p)
			}
		}
	}
}

// addFixed adds an output section that keeps a piece of a linked file where it is.
func (g *gatherer) addFixed(p *piece) *output {
	at := func(word uint32, page uint16) script.Allocation {
		return script.Allocation{Address: &script.Number{Value: int32(word)}, Page: int(page), HasPage: true}
	}
	s := p.section
	section := &script.Section{Name: script.Word{Text: s.Name}, Run: at(s.Run, s.RunPage())}
	if load := at(s.Load, s.Page); s.Load != s.Run || s.Page != s.RunPage() {
		section.Load = &load
	}
	out := g.addUnnamed(section)
	if g.outputNamed[s.Name] == out { // other objects' sections of this name must not join it
		delete(g.outputNamed, s.Name)
	}
	out.flags = s.Flags & (coff.SectionDummy | coff.SectionNoLoad | coff.SectionCopy)
	return out
}

func (out *output) append(p *piece) {
	if n := len(out.steps); n == 0 || out.steps[n-1].input != nil || out.steps[n-1].assignment != nil {
		out.steps = append(out.steps, step{})
	}
	last := &out.steps[len(out.steps)-1]
	p.output, last.pieces = out, append(last.pieces, p)
}
