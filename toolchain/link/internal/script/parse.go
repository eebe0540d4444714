package script

import (
	"strconv"
	"strings"

	"github.com/c5xsim/c5xsim/toolchain/diag"
)

// Parse parses the decoded text of the command file called name. It stops at the first error.
func Parse(name, text string) (*File, *diag.Diagnostic) {
	p := parser{source: &source{name: name, text: text}, rangeNames: map[string]bool{}}
	for p.advance(0); !p.done(); {
		p.topLevel()
	}
	if p.failure != nil {
		return nil, p.failure
	}
	return &p.file, nil
}

type parser struct {
	scanner
	file       File
	rangeNames map[string]bool
	depth      int
	inSections bool
	uses       []string // the symbols in the assignment being parsed
}

func (p *parser) topLevel() {
	switch {
	case p.accept(",") || p.accept(";") || p.directive():
	case p.opens("MEMORY"):
		p.memory()
	case p.opens("SECTIONS"):
		p.sections()
	case p.atAssignment():
		p.file.Commands = append(p.file.Commands, p.assignment())
	case p.done():
	case p.at("#"):
		p.failAt(p.pos(), "command files have no preprocessor, and comments go between /* and */")
	case strings.IndexByte("{}()=:", p.peek()) >= 0:
		p.expected("a file name, an option, an assignment, MEMORY or SECTIONS")
	default:
		p.commandWord()
	}
}

// opens consumes a directive's keyword and brace. In lower case and with no brace, the word is a file's name.
func (p *parser) opens(directive string) bool {
	if p.keywordBefore(directive, "{") {
		return true
	}
	if p.peekRun(isWordChar) == directive {
		p.advance(len(directive))
		p.expected("'{' after " + directive)
	}
	return false
}

func (p *parser) commandWord() {
	if name := p.peekName(); name != "" {
		switch p.beyond(len(name)).peek() {
		case '{':
			p.failAt(p.pos(), "unknown directive %s; expected MEMORY or SECTIONS", name)
		case '(':
			p.failAt(p.pos(), "unknown directive %s; expected ENTRY, OUTPUT_FORMAT or OUTPUT_ARCH", name)
		}
	}
	p.file.Words = append(p.file.Words, p.word(isWordChar, "a file name or an option"))
}

// directive parses one of GNU ld's, if it is next.
func (p *parser) directive() bool {
	switch {
	case p.keywordBefore("ENTRY", "("):
		p.file.Entry = p.name("a symbol")
	case p.keywordBefore("OUTPUT_FORMAT", "("):
		p.file.Format = p.word(isPatternChar, "a format")
		for p.accept(",") { // the formats for -EB and -EL
			p.word(isPatternChar, "a format")
		}
	case p.keywordBefore("OUTPUT_ARCH", "("):
		p.word(isPatternChar, "an architecture")
	default:
		return false
	}
	p.expect(")")
	return true
}

// nest counts a level of nesting; the caller defers the result.
func (p *parser) nest() func() {
	if p.depth++; p.depth > MaxNesting {
		p.failAt(p.pos(), "nested deeper than the limit of %d levels", MaxNesting)
	}
	return func() { p.depth-- }
}

// atAssignment reports whether a name and an assignment operator are next.
func (p *parser) atAssignment() bool {
	name := p.peekName()
	if name == "" {
		return false
	}
	ahead := p.beyond(len(name))
	return ahead.assignmentOperator() != "" || name == "PROVIDE" && ahead.at("(")
}

func (s *scanner) assignmentOperator() string {
	for _, operator := range [...]string{"=", "+=", "-=", "*=", "/=", "&=", "|=", "<<=", ">>="} {
		if s.at(operator) {
			return operator
		}
	}
	return ""
}

func (p *parser) assignment() *Assignment {
	a := &Assignment{Provide: p.keywordBefore("PROVIDE", "(")}
	a.Target = p.name("a symbol")
	if a.Target.Text == Counter {
		p.needCounter(a.Target.Pos)
	}
	pos, operator := p.pos(), p.assignmentOperator()
	if operator == "" {
		p.expected("'='")
	}
	p.advance(len(operator))
	p.uses = nil
	a.Value = p.expression()
	a.Uses = p.uses
	if a.Compound = len(operator) > 1; a.Compound {
		a.Value = &Binary{pos, strings.TrimSuffix(operator, "="), &Symbol{a.Target.Pos, a.Target.Text}, a.Value}
	}
	if a.Provide {
		p.expect(")")
	}
	if !p.accept(";") && !p.at("}") {
		p.expected("';' to end the assignment")
	}
	return a
}

func (p *parser) needCounter(pos Pos) {
	if !p.inSections {
		p.failAt(pos, "the location counter can be used only inside SECTIONS")
	}
}

// page parses "PAGE n", "PAGE = n", "PAGE(n)" or "PAGEn", if one is next.
func (p *parser) page() (page int, found bool) {
	const keyword = "PAGE"
	name := p.peekName()
	if len(name) < len(keyword) || !strings.EqualFold(name[:len(keyword)], keyword) {
		return 0, false
	}
	if _, err := strconv.ParseUint(name[len(keyword):], 10, 8); err != nil && len(name) > len(keyword) {
		return 0, false
	}
	p.file.UsesPages = true
	p.advance(len(keyword))
	_ = p.accept("=") || p.accept(">")
	parenthesized := p.accept("(")
	number := p.number("a page number")
	if number.Value < 0 || number.Value > MaxPage {
		p.failAt(number.Pos, "page %d is not from 0 to %d", number.Value, MaxPage)
	}
	if parenthesized {
		p.expect(")")
	}
	return int(number.Value), true
}
