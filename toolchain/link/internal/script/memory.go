package script

import "strings"

func (p *parser) memory() {
	p.file.HasMemory = true
	page := 0
	for !p.closes("}") {
		if p.accept(",") || p.accept(";") {
			continue
		}
		if !p.atRangeCalledPage() {
			if number, found := p.page(); found {
				page = number
				p.accept(":")
				continue
			}
		}
		r := p.memoryRange(page)
		p.rangeNames[r.Name.Text] = true
		p.file.Ranges = append(p.file.Ranges, r)
	}
}

// atRangeCalledPage tells "PAGE4: origin = ..." from the heading "PAGE4:".
func (p *parser) atRangeCalledPage() bool {
	name := p.peekName()
	if name == "" || !isDigit(name[len(name)-1]) {
		return false
	}
	ahead := p.beyond(len(name))
	return ahead.at("(") || ahead.accept(":") && ahead.beyond(len(ahead.peekName())).at("=")
}

func (p *parser) memoryRange(page int) *Range {
	r := &Range{Name: p.name("a memory range's name or PAGE"), Page: page, Attributes: AllAttributes}
	if p.accept("(") {
		r.Attributes = p.attributes()
	}
	p.accept(":")
	for p.rangeField(r) {
		p.accept(",")
	}
	if r.Origin == nil {
		p.expected("origin = address, for memory range " + r.Name.Text)
	}
	if r.Length == nil {
		p.expected("length = words, for memory range " + r.Name.Text)
	}
	return r
}

func (p *parser) rangeField(r *Range) bool {
	pos, name := p.pos(), p.peekName()
	if !p.beyond(len(name)).at("=") {
		return false
	}
	var field *Expr
	switch {
	case p.keyword("origin", "org", "o"):
		field = &r.Origin
	case p.keyword("length", "len", "l"):
		field = &r.Length
	case p.keyword("fill", "f"):
		field = &r.Fill
	case p.keyword("attr"):
		p.expect("=")
		p.expect("(")
		r.Attributes = p.attributes()
		return true
	default:
		return false
	}
	if *field != nil {
		p.failAt(pos, "memory range %s has its %s twice", r.Name.Text, name)
	}
	p.expect("=")
	*field = p.expression()
	return true
}

// attributes parses the letters after an opening parenthesis, and the closing one.
func (p *parser) attributes() Attributes {
	word := p.word(isPatternChar, "attributes from R, W, I and X")
	granted, _, _ := strings.Cut(word.Text, "!") // GNU ld: the rest is what the range lacks
	attributes, valid := parseAttributes(strings.ReplaceAll(granted, "a", ""))
	if !valid {
		p.failAt(word.Pos, "memory attributes are R, W, I and X, not %s", word.Text)
	}
	p.expect(")")
	return attributes
}

func parseAttributes(letters string) (attributes Attributes, valid bool) {
	for _, letter := range strings.ToUpper(letters) {
		bit := strings.IndexRune(attributeLetters, letter)
		if bit < 0 {
			return 0, false
		}
		attributes |= 1 << bit
	}
	return attributes, true
}
