package script

import "strings"

func (p *parser) sections() {
	p.file.HasSections, p.inSections = true, true
	p.file.Commands = append(p.file.Commands, p.entries()...)
	p.inSections = false
}

// entries parses the inside of SECTIONS, a GROUP or a UNION, and the closing brace.
func (p *parser) entries() (commands []Command) {
	defer p.nest()()
	for !p.closes("}") {
		switch {
		case p.accept(",") || p.accept(";") || p.directive():
		case p.atAssignment():
			a := p.assignment()
			if a.Target.Text == Counter {
				p.file.MovesCounter = true
				if p.depth > 1 {
					p.failAt(a.Target.Pos, "in a GROUP or UNION, the location counter can move only inside a member")
				}
			}
			commands = append(commands, a)
		default:
			commands = append(commands, p.section())
		}
	}
	return commands
}

// sectionParser gathers the properties of one entry, which come in any order.
type sectionParser struct {
	*parser
	section *Section

	load, run Allocation
	current   *Allocation
	// Which allocations were introduced by their keyword. Without one, the first allocation is the load's.
	saidLoad, saidRun bool
	afterColon        bool
	hasBody           bool
}

const discard = "/DISCARD/"

func (p *parser) section() *Section {
	s := &Section{Name: Word{p.pos(), discard}}
	if p.accept(discard) {
		s.Type = Dummy
	} else {
		quoted := p.peek() == '"'
		s.Name = p.name("a section's name")
		if !quoted && strings.EqualFold(s.Name.Text, "GROUP") {
			s.Kind = Group
		} else if !quoted && strings.EqualFold(s.Name.Text, "UNION") {
			s.Kind = Union
		}
	}
	sp := &sectionParser{parser: p, section: s}
	sp.current = &sp.load
	for sp.property() {
	}
	if s.Kind != Output && !sp.hasBody {
		p.expected("'{' and the members of the " + s.Name.Text)
	}
	sp.settle()
	return s
}

// settle decides whether the section has one allocation or two.
func (p *sectionParser) settle() {
	s, load, run := p.section, p.load, p.run
	switch {
	case !p.saidRun:
		s.Run, s.LoadOnly = load, p.saidLoad
	case p.saidLoad || load.Located():
		s.Run, s.Load = run, &load
	default: // only qualifiers came before "run", so they qualify it
		s.Run = run
		if !run.HasPage {
			s.Run.Page, s.Run.HasPage = load.Page, load.HasPage
		}
		if run.Align == nil && run.Block == nil {
			s.Run.Align, s.Run.Block = load.Align, load.Block
		}
	}
}

// property parses the next property. It reports false at the next entry, or the end of the list.
func (p *sectionParser) property() bool {
	afterColon := p.afterColon
	p.afterColon = false
	switch {
	case p.accept(":"):
		p.afterColon = true
	case p.accept(","):
	case p.at("{"):
		p.body()
	case p.accept("="):
		p.section.Fill = p.operand()
	case p.accept(">"):
		p.location()
	case p.at("(") || isDigit(p.peek()):
		p.location()
	case p.atLabel():
		return false
	case afterColon && p.rangeNames[p.peekName()]:
		p.location()
	default:
		return p.qualifier() || p.namedProperty()
	}
	return true
}

// atLabel reports whether a name and a colon are next. That name begins an entry even if it spells a keyword.
func (p *sectionParser) atLabel() bool {
	name := p.peekName()
	return name != "" && p.beyond(len(name)).at(":")
}

func (p *sectionParser) namedProperty() bool {
	switch {
	case p.keyword("load"):
		p.file.UsesPages = true
		p.current, p.saidLoad = &p.load, true
		p.introducedLocation()
	case p.keyword("run"):
		p.file.UsesPages = true
		p.current, p.saidRun = &p.run, true
		p.introducedLocation()
	case p.keyword("fill", "f"):
		p.accept("=")
		p.section.Fill = p.operand()
	case p.keyword("type"):
		p.accept("=")
		parenthesized := p.accept("(")
		if !p.sectionType() {
			p.expected("COPY, DSECT or NOLOAD")
		}
		if parenthesized {
			p.expect(")")
		}
	case p.peekName() == "AT":
		p.loadAt()
	default:
		return p.gnuAddress()
	}
	return true
}

// loadAt parses GNU ld's "AT(address)" or "AT > range", beside which everything else is about the run address.
func (p *sectionParser) loadAt() {
	p.keyword("AT")
	if !p.saidRun {
		p.run, p.load = p.load, Allocation{}
	}
	p.current, p.saidLoad, p.saidRun = &p.run, true, true
	if p.accept(">") {
		p.load.Range = p.name("a memory range")
		return
	}
	p.expect("(")
	p.load.Address = p.expression()
	p.expect(")")
}

// gnuAddress parses an address that begins with a function, as in ".data ADDR(.text) + 8 :".
func (p *sectionParser) gnuAddress() bool {
	name := p.peekName()
	isCall := isFunction(name) && p.beyond(len(name)).at("(")
	if p.hasBody || !isCall {
		return false
	}
	p.current.Address = p.operand()
	return true
}

func (p *sectionParser) introducedLocation() {
	_ = p.accept("=") || p.accept(">")
	if !p.qualifier() {
		p.location()
	}
}

// location parses an address, a range's name, or any parameters in parentheses.
func (p *sectionParser) location() {
	a, pos := p.current, p.pos()
	switch {
	case p.accept("("):
		p.parenthesized()
	case isDigit(p.peek()):
		if a.Address != nil {
			p.failAt(pos, "section %s has two addresses here; write load = ... and run = ...", p.section.Name.Text)
		}
		a.Address = p.operand()
	case p.gnuAddress():
	default:
		if a.Range.Text != "" {
			p.failAt(pos, "section %s has two memory ranges here; write load = ... and run = ...", p.section.Name.Text)
		}
		a.Range = p.name("an address or a memory range")
	}
}

func (p *sectionParser) parenthesized() {
	defer p.nest()()
	name := p.peekName()
	if attributes, valid := parseAttributes(name); valid && name != "" && !p.rangeNames[name] && p.beyond(len(name)).at(")") {
		p.current.Attributes = attributes
		p.advance(len(name))
	}
	for !p.closes(")") {
		if !p.accept(",") && !p.accept(">") && !p.sectionType() && !p.qualifier() {
			p.location()
		}
	}
}

// qualifier parses a page, an alignment or a blocking, if one is next.
func (p *sectionParser) qualifier() bool {
	a := p.current
	if page, found := p.page(); found {
		a.Page, a.HasPage = page, true
		return true
	}
	var field *Expr
	switch {
	case p.keyword("align"):
		field = &a.Align
	case p.keyword("block"):
		field = &a.Block
	default:
		return false
	}
	_ = p.accept("=") || p.accept(">")
	*field = p.operand()
	return true
}

func (p *sectionParser) sectionType() bool {
	switch {
	case p.keyword("DSECT"):
		p.section.Type = Dummy
	case p.keyword("COPY"):
		p.section.Type = Copy
	case p.keyword("NOLOAD"):
		p.section.Type = NoLoad
	default:
		return false
	}
	return true
}

func (p *sectionParser) body() {
	if p.hasBody {
		p.expected("a section's name")
		return
	}
	p.hasBody = true
	p.expect("{")
	if p.section.Kind != Output {
		p.section.Body = p.entries()
		return
	}
	for !p.closes("}") {
		switch {
		case p.accept(",") || p.accept(";"):
		case p.atAssignment():
			p.section.Body = append(p.section.Body, p.assignment())
		case p.keywordBefore("KEEP", "("): // nothing is ever dropped
			p.section.Body = append(p.section.Body, p.input())
			p.expect(")")
		default:
			p.section.Body = append(p.section.Body, p.input())
		}
	}
}

func (p *parser) input() *Input {
	in := &Input{Library: p.accept("-l")}
	in.File = p.word(isPatternChar, "an input file, *(section) or an assignment")
	if strings.HasSuffix(in.File.Text, ":") || p.at(":") {
		p.failAt(in.File.Pos, "an output section cannot begin inside another; is a '}' missing before this?")
	}
	if p.accept("(") {
		for !p.closes(")") {
			if !p.accept(",") {
				in.Sections = append(in.Sections, p.word(isPatternChar, "a section's name or ')'"))
			}
		}
	}
	if p.accept("=") {
		in.Fill = p.operand()
	}
	return in
}
