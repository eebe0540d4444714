package hex

import (
	"strings"

	"github.com/c5xsim/c5xsim/internal/dosfs"
)

// block reads the braces of a directive, and each item between them.
func (s *scanner) block(directive token, item func() error) error {
	if err := s.expect("{"); err != nil {
		return err
	}
	s.page = 0
	for !s.accept("}") {
		if s.peek().isEnd() {
			return directive.errorf("%s has no closing }", directive.text)
		}
		if s.accept(",") {
			continue
		}
		if err := item(); err != nil {
			return err
		}
	}
	return nil
}

func (s *scanner) expect(mark string) error {
	if t := s.next(endsWord); !t.is(mark) {
		return t.errorf("expected %s, found %s", mark, t)
	}
	return nil
}

func (s *scanner) name(what string) (token, error) {
	t := s.next(endsWord)
	if t.is("{", "}", ":", "=", "") {
		return t, t.errorf("expected the name of a %s, found %s", what, t)
	}
	return t, nil
}

// romRange reads one range of ROMS, or the PAGE that leads some.
func (p *parser) romRange(s *scanner) error {
	name, err := s.name("range")
	if err != nil {
		return err
	}
	if digits, ok := strings.CutPrefix(strings.ToUpper(name.text), "PAGE"); ok && strings.Trim(digits, "0123456789") == "" {
		if name.text = digits; digits == "" {
			name = s.next(endsWord)
		}
		s.page, err = name.page()
		s.accept(":")
		return err
	}
	if len(p.Ranges) == MaxRanges {
		return name.errorf("ROMS has more than %d ranges", MaxRanges)
	}
	if !s.accept(":") && s.peek().is("=") {
		return name.errorf("unknown attribute %s: a range has origin, length, romwidth, memwidth, fill and files", name)
	}
	r := Range{Name: name.text, Page: s.page, Pos: name.pos}
	for err == nil {
		s.accept(",")
		key := s.peek()
		if !s.accept("origin", "org", "o", "length", "len", "l", "romwidth", "memwidth", "fill", "f", "files") {
			break
		}
		if err = s.expect("="); err == nil {
			err = r.attribute(s, key)
		}
	}
	p.Ranges = append(p.Ranges, r)
	return err
}

func (r *Range) attribute(s *scanner, key token) (err error) {
	value := s.next(endsWord)
	switch {
	case key.is("origin", "org", "o"):
		r.Origin, err = value.number("an origin", MaxAddress-1)
	case key.is("length", "len", "l"):
		if r.Length, err = value.number("a length", MaxAddress); err == nil && r.Length == 0 {
			err = value.errorf("a range cannot be empty")
		}
	case key.is("romwidth"):
		r.ROMWidth, err = value.width("romwidth")
	case key.is("memwidth"):
		r.MemWidth, err = value.width("memwidth")
	case key.is("fill", "f"):
		r.Fill, err = value.value("fill", 0xFFFF)
	case !value.is("{"):
		err = value.errorf("expected { and a list of files, found %s", value)
	default:
		for file := s.next(endsFileName); !file.is("}"); file = s.next(endsFileName) {
			if file.is("{", "") {
				return value.errorf("the list of files has no closing }")
			}
			if !file.is(",") {
				r.Files = append(r.Files, dosfs.Slash(file.text))
			}
		}
	}
	return err
}

// choice reads one section of SECTIONS.
func (p *parser) choice(s *scanner) error {
	name, err := s.name("section")
	if err != nil {
		return err
	}
	choice := Choice{Name: name.text, Pos: name.pos}
	s.accept(":")
	placed := s.accept("paddr")
	s.accept("=")
	if choice.Boot = s.accept("boot"); placed && !choice.Boot {
		choice.Address, err = s.next(endsWord).value("paddr, unless it is boot,", MaxAddress-1)
	}
	p.Sections = append(p.Sections, choice)
	return err
}
