package repl

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/c5xsim/c5xsim/internal/plain"
	"github.com/c5xsim/c5xsim/loader"
	"github.com/c5xsim/c5xsim/mem"
)

func anySymbol(symbol loader.Symbol) bool    { return symbol.Kind != loader.Marker }
func isLabel(symbol loader.Symbol) bool      { return symbol.Kind > loader.Constant }
func isCodeSymbol(symbol loader.Symbol) bool { return isLabel(symbol) && symbol.Space == mem.Program }
func isDataSymbol(symbol loader.Symbol) bool { return isLabel(symbol) && symbol.Space != mem.Program }

func spaceOf(symbol loader.Symbol) string {
	if symbol.Kind == loader.Constant {
		return ""
	}
	return symbol.Space.String()
}

func sectionOf(segment *loader.Segment) string {
	if segment == nil {
		return ""
	}
	return plain.Text(segment.Name)
}

func listingSymbols(wanted func(loader.Symbol) bool) func(*Session, call) error {
	return func(s *Session, c call) error {
		pattern, err := parsePattern(c.args)
		if err != nil {
			return err
		}
		symbols := slices.DeleteFunc(slices.Clone(s.image().Symbols()), func(symbol loader.Symbol) bool {
			return !wanted(symbol) || !pattern.MatchString(symbol.Name)
		})
		slices.SortStableFunc(symbols, func(a, b loader.Symbol) int {
			return cmp.Or(cmp.Compare(spaceOf(b), spaceOf(a)), cmp.Compare(a.Value, b.Value))
		})
		if len(symbols) == 0 {
			s.printf("No symbols match.\n")
		}
		s.table(func(row func(string, ...any)) {
			for _, symbol := range symbols {
				row("%s\t%s\t%s\t%s\t%s", spaceOf(symbol), s.named(symbol.Address, ""), symbol.Kind, sectionOf(symbol.Segment), s.symbol(symbol.Name))
			}
		})
		return nil
	}
}

func (s *Session) infoGlobals(c call) error {
	pattern, err := parsePattern(c.args)
	if err != nil {
		return err
	}
	globals := s.debugger.Globals()
	if len(globals) == 0 {
		s.printf("The program describes no C variables; info variables lists its labels.\n")
	}
	s.table(func(row func(string, ...any)) {
		for _, v := range globals {
			if pattern.MatchString(v.Name) {
				row("%s\t%s = %s", plain.Text(v.Type), plain.Text(v.Name), s.debugger.Format(v, noFormat))
			}
		}
	})
	return nil
}

// infoSymbol looks a bare number up in every space.
func (s *Session) infoSymbol(c call) error {
	var shown []mem.Space
	for _, usual := range []mem.Space{mem.Program, mem.Data, mem.IO} {
		r, err := s.debugger.ParseRangeIn(usual, c.args, s.frame)
		if err != nil {
			return err
		}
		if found, ok := s.image().Locate(r.Space, r.Address, s.machine().Peek); ok && !slices.Contains(shown, r.Space) {
			shown = append(shown, r.Space)
			s.printf("%s in %s space%s\n", s.symbol(found.String()), r.Space, inSection(found.Segment))
		}
	}
	if len(shown) == 0 {
		s.printf("No symbol matches %s.\n", plain.Text(c.args))
	}
	return nil
}

func inSection(segment *loader.Segment) string {
	if segment == nil {
		return ""
	}
	return ", section " + sectionOf(segment)
}

func (s *Session) infoAddress(c call) error {
	symbol, ok := s.image().Lookup(c.args)
	if ok && symbol.Kind == loader.Constant {
		s.printf("%s is the constant %#x.\n", s.symbol(symbol.Name), symbol.Value)
		return nil
	}
	v, err := s.debugger.Evaluate(c.args, s.frame)
	if err != nil {
		return err
	}
	switch at, isPlace, _ := v.Expr.Place(s.machine()); {
	case isPlace && !at.InRegister:
		symbol = loader.Symbol{Space: at.Space, Address: at.Address, Segment: s.image().SegmentAt(at.Space, at.Address, s.machine().Peek)}
	case isPlace && (!ok || v.Type != ""):
		s.printf("%s is in the register %s.\n", plain.Text(c.args), at.Register)
		return nil
	case !ok:
		return c.misused()
	}
	s.printf("%s is at %s %s%s", s.symbol(plain.Text(c.args)), symbol.Space, s.named(symbol.Address, ""), inSection(symbol.Segment))
	if segment := symbol.Segment; segment != nil && segment.Moves() && segment.Holds(symbol.Space, symbol.Address) {
		s.printf(", loaded at %s %s", segment.Space, s.named(symbol.Address-segment.Run+segment.Load, ""))
	}
	s.printf(".\n")
	return nil
}

func (s *Session) infoSections(call) error {
	s.table(func(row func(string, ...any)) {
		row("Section\tWords\tLoad\tRun")
		for _, segment := range s.image().Segments {
			if segment.Size == 0 {
				continue
			}
			load, run := span(segment.Space, segment.Load, segment.Size), span(segment.RunSpace, segment.Run, segment.Size)
			switch {
			case segment.Words == nil:
				load = "-"
			case !segment.Moves():
			case s.debugger.IsInPlace(segment):
				run += "  (in place)"
			default:
				run += "  (not in place)"
			}
			row("%s\t%d\t%s\t%s", sectionOf(segment), segment.Size, load, run)
		}
	})
	return nil
}

func span(space mem.Space, first uint16, words int) string {
	return fmt.Sprintf("%s 0x%04x-0x%04x", space, first, int(first)+words-1)
}

func (s *Session) name(c call) error {
	if c.args == "" {
		return s.image().WriteNames(s.out)
	}
	name, target := cutWord(c.args)
	if !loader.IsName(name) && loader.IsName(target) {
		name, target = target, name
	}
	if !loader.IsName(name) {
		return fmt.Errorf("%.40q is not a name: use letters, digits, _ and $, and start with a letter or _", name)
	}
	r, err := s.debugger.ParseRangeIn(mem.Program, cmp.Or(target, "PC"), s.frame)
	if err == nil {
		s.image().AddName(name, r.Space, r.Address)
	}
	return err
}

func (s *Session) unname(c call) error {
	if !s.image().RemoveName(c.args) {
		return fmt.Errorf("%.40q is not one of your names", c.args)
	}
	return nil
}
