package repl

import (
	"fmt"
	"strings"

	"github.com/c5xsim/c5xsim/debugger"
	"github.com/c5xsim/c5xsim/mem"
)

func (s *Session) showInstructions(instructions []debugger.Instruction, withSource, withWords bool) {
	widest := 0
	for _, instruction := range instructions {
		widest = max(widest, labelWidth(instruction))
	}
	var shown debugger.SourceLine
	for _, instruction := range instructions {
		if withSource && instruction.SourceLine != shown {
			shown = instruction.SourceLine
			s.showSourceLine(shown)
		}
		mark, words := "  ", ""
		if instruction.Address == s.debugger.PC() {
			mark = s.changed("=>")
		}
		if withWords {
			words = fmt.Sprintf("%-11s", strings.Trim(fmt.Sprintf("%04x", instruction.Words), "[]"))
		}
		gap := strings.Repeat(" ", widest-labelWidth(instruction))
		s.printf("%s %s:%s  %s%s\n", mark, s.named(instruction.Address, instruction.Symbol), gap, words, instruction.Text)
	}
}

func labelWidth(instruction debugger.Instruction) int {
	if instruction.Symbol == "" {
		return 0
	}
	return len(instruction.Symbol) + len(" <>")
}

func (s *Session) disassemble(c call) error {
	if strings.Trim(c.format, "smr") != "" {
		return c.misused()
	}
	r, err := s.codeRange(c)
	if err != nil {
		return err
	}
	instructions := s.debugger.DisassembleRange(r)
	s.showInstructions(instructions, strings.ContainsAny(c.format, "sm"), strings.Contains(c.format, "r"))
	if next := int(r.Address) + r.Words; next+r.Words <= 1<<16 {
		last := instructions[len(instructions)-1]
		s.again = fmt.Sprintf("disassemble/%s %#x, +%d", c.format, int(last.Address)+len(last.Words), r.Words)
	}
	return nil
}

func (s *Session) codeRange(c call) (debugger.Range, error) {
	bounds := splitArguments(c.args)
	if len(bounds) > 2 {
		return debugger.Range{}, c.misused()
	}
	if c.args == "" {
		return s.debugger.RoutineAround(s.selected().Address), nil
	}
	r, err := s.debugger.ParseRangeIn(mem.Program, strings.TrimPrefix(bounds[0], "*"), s.frame)
	if err != nil {
		sites, notLine := s.debugger.Resolve(bounds[0])
		if notLine != nil {
			return r, err
		}
		r = debugger.Range{Address: sites[0].Address, Words: 1}
	}
	switch {
	case len(bounds) == 2:
		return s.extend(r, bounds[1], 0)
	case r.Words == 1 && r.Space == mem.Program:
		return s.debugger.RoutineAround(r.Address), nil
	}
	return r, nil
}

func (s *Session) assemble(c call) error {
	address, text := s.debugger.PC(), c.args
	if location, instruction, ok := cutLocation(text); ok {
		sites, err := s.debugger.Resolve(location)
		if err != nil {
			return err
		}
		address, text = sites[0].Address, instruction
	}
	written, err := s.debugger.Assemble(address, text)
	if err == nil {
		s.showInstructions(s.debugger.DisassembleRange(written), false, true)
	}
	return err
}

// cutLocation splits "LOCATION: INSTRUCTION", and also takes an address with no colon after it.
func cutLocation(text string) (location, instruction string, ok bool) {
	word, rest := cutWord(text)
	if location, ok = strings.CutSuffix(word, ":"); ok || word[0] == '*' || word[0]-'0' < 10 {
		return location, rest, true
	}
	return "", text, false
}
