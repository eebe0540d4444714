package repl

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/c5xsim/c5xsim/debugger"
	"github.com/c5xsim/c5xsim/debugger/expr"
	"github.com/c5xsim/c5xsim/internal/plain"
)

// setting makes a breakpoint from "TARGET if CONDITION", and announces it.
func (s *Session) setting(text string, set func(target, condition string) (*debugger.Breakpoint, error)) error {
	target, condition, err := cutCondition(text)
	if err != nil {
		return err
	}
	b, err := set(target, condition)
	if err != nil {
		return err
	}
	s.debugger.Define("bpnum", expr.Number(int64(b.ID)))
	if b.Kind != debugger.AtCode {
		s.printf("%s: %s\n", b.Title(), s.debugger.Subject(b))
		return nil
	}
	s.printf("%s at %s", b.Title(), s.siteText(b.Sites[0]))
	if len(b.Sites) > 1 {
		s.printf(" (%d locations)", len(b.Sites))
	}
	s.printf("\n")
	return nil
}

func (s *Session) siteText(site debugger.Site) string {
	text := s.named(site.Address, site.Symbol)
	if site.Line > 0 {
		text += ": " + s.fileLine(site.SourceLine)
	}
	return text
}

func breaking(temporary bool) func(*Session, call) error {
	return func(s *Session, c call) error {
		return s.setting(c.args, func(location, condition string) (*debugger.Breakpoint, error) {
			b, err := s.debugger.Break(s.inListedFile(location), condition)
			if err == nil {
				b.Temporary = temporary
			}
			return b, err
		})
	}
}

func watching(kind debugger.Kind) func(*Session, call) error {
	return func(s *Session, c call) error {
		if option, rest := cutWord(c.args); option == "-l" || option == "-location" {
			c.args = rest // the address of a word is always worked out at once
		}
		return s.setting(c.args, func(target, condition string) (*debugger.Breakpoint, error) {
			return s.debugger.Watch(kind, target, condition, s.frame)
		})
	}
}

func (s *Session) catchInterrupt(c call) error { return s.setting(c.args, s.debugger.CatchInterrupt) }

func (s *Session) catchCycle(c call) error {
	return s.setting(c.args, func(when, condition string) (*debugger.Breakpoint, error) {
		cycle, err := s.count(when, s.debugger.Cycle())
		if err != nil {
			return nil, err
		}
		return s.debugger.CatchCycle(cycle, condition)
	})
}

func (s *Session) dprintf(c call) error {
	location, format, _ := strings.Cut(c.args, ",")
	if format = strings.TrimSpace(format); !strings.HasPrefix(format, `"`) {
		return c.misused()
	}
	return s.setting(location, func(location, condition string) (*debugger.Breakpoint, error) {
		b, err := s.debugger.Break(s.inListedFile(location), condition)
		if err == nil {
			b.Commands, b.Instead = []string{"printf " + format}, func() {
				s.frame = 0
				if err := s.printFormatted(call{command: c.command, args: format}); err != nil {
					s.printf("%s: %v\n", b.Title(), err)
				}
				_ = s.out.Flush() // the command's last Flush reports a failure
			}
		}
		return b, err
	})
}

// numbered picks items by numbers and ranges such as "1 3-5", or all of them for "".
func numbered[T any](s *Session, text, noun string, items []T, number func(T) int) ([]T, error) {
	if text == "" {
		return items, nil
	}
	var picked []T
	for word := range strings.FieldsSeq(strings.ReplaceAll(text, ",", " ")) {
		first, last, isRange := strings.Cut(word, "-")
		low, err := s.count(first, 0)
		high := low
		if isRange && err == nil {
			high, err = s.count(last, 0)
		}
		before := len(picked)
		for _, item := range items {
			if n := uint64(number(item)); err == nil && low <= n && n <= high {
				picked = append(picked, item)
			}
		}
		if len(picked) == before {
			return nil, fmt.Errorf("no %s number %.40s", noun, word)
		}
	}
	return picked, nil
}

func (s *Session) breakpoints(text string) ([]*debugger.Breakpoint, error) {
	if word, rest := cutWord(text); word == "breakpoints" {
		text = rest
	}
	return numbered(s, text, "breakpoint", s.debugger.Breakpoints(), func(b *debugger.Breakpoint) int { return b.ID })
}

func (s *Session) eachBreakpoint(text string, act func(*debugger.Breakpoint) error) error {
	picked, err := s.breakpoints(text)
	for _, b := range picked {
		if err := act(b); err != nil {
			return err
		}
	}
	return err
}

func (s *Session) deleteBreakpoints(c call) error {
	if word, rest := cutWord(c.args); word == "display" {
		c.args = rest
		return s.undisplay(c)
	}
	return s.eachBreakpoint(c.args, func(b *debugger.Breakpoint) error {
		s.debugger.Delete(b)
		return nil
	})
}

func (s *Session) clear(c call) error {
	sites, err := s.debugger.Resolve(s.inListedFile(c.args))
	if err != nil {
		return err
	}
	isMeant := func(site debugger.Site) bool { return slices.ContainsFunc(sites, site.Overlaps) }
	err = errors.New("no breakpoint is there")
	for _, b := range s.debugger.Breakpoints() {
		if slices.ContainsFunc(b.Sites, isMeant) {
			s.debugger.Delete(b)
			s.printf("Deleted breakpoint %d\n", b.ID)
			err = nil
		}
	}
	return err
}

func enabling(enabled bool) func(*Session, call) error {
	return func(s *Session, c call) error {
		return s.eachBreakpoint(c.args, func(b *debugger.Breakpoint) error {
			b.Disabled = !enabled
			return nil
		})
	}
}

func (s *Session) condition(c call) error {
	number, condition := cutWord(c.args)
	return s.eachBreakpoint(number, func(b *debugger.Breakpoint) error {
		if condition == "" {
			s.printf("%s is now unconditional.\n", b.Title())
		}
		return s.debugger.SetCondition(b, condition)
	})
}

func (s *Session) ignore(c call) error {
	number, rest := cutWord(c.args)
	if rest == "" {
		return c.misused()
	}
	count, err := s.count(rest, 0)
	if err != nil {
		return err
	}
	return s.eachBreakpoint(number, func(b *debugger.Breakpoint) error {
		b.Ignore = int(min(count, math.MaxInt32))
		s.printf("Will ignore the next %s of %s %d.\n", counted(b.Ignore, "crossing"), b.Kind, b.ID)
		return nil
	})
}

func (s *Session) attachCommands(c call) error {
	if all := s.debugger.Breakpoints(); len(all) == 0 {
		return errors.New("there are no breakpoints")
	} else if c.args == "" {
		c.args = strconv.Itoa(all[len(all)-1].ID)
	}
	var commands []string
	for _, l := range c.body {
		if text := strings.TrimSpace(l.text); text != "" && text[0] != '#' {
			commands = append(commands, text)
		}
	}
	return s.eachBreakpoint(c.args, func(b *debugger.Breakpoint) error {
		b.Commands, b.Instead = commands, nil
		return nil
	})
}

func listingBreakpoints(onlyWatchpoints bool) func(*Session, call) error {
	return func(s *Session, c call) error {
		picked, err := s.breakpoints(c.args)
		if err != nil {
			return err
		}
		picked = slices.DeleteFunc(picked, func(b *debugger.Breakpoint) bool { return onlyWatchpoints && !b.Kind.Watches() })
		switch {
		case len(picked) > 0:
			s.printf(breakpointRow, "Num", "Type", "Disp", "Enb", "What")
		case onlyWatchpoints:
			s.printf("No watchpoints.\n")
		default:
			s.printf("No breakpoints or watchpoints.\n")
		}
		for _, b := range picked {
			s.showBreakpoint(b)
		}
		return nil
	}
}

const breakpointRow = "%-4s %-17s %-4s %-3s %s\n"

func (s *Session) showBreakpoint(b *debugger.Breakpoint) {
	what, disposition, enabled := s.debugger.Subject(b), "keep", "y"
	if len(b.Sites) > 0 {
		what = s.siteText(b.Sites[0])
	}
	if b.Temporary {
		disposition = "del"
	}
	if b.Disabled {
		enabled = "n"
	}
	s.printf(breakpointRow, strconv.Itoa(b.ID), b.Kind, disposition, enabled, what)
	for i := 1; i < len(b.Sites); i++ {
		s.printf(breakpointRow, "", "", "", "", s.siteText(b.Sites[i]))
	}
	if b.Condition() != "" {
		s.printf("     stop only if %s\n", plain.Text(b.Condition()))
	}
	if b.Hits > 0 {
		s.printf("     already hit %s\n", counted(b.Hits, "time"))
	}
	if b.Ignore > 0 {
		s.printf("     ignore the next %s\n", counted(b.Ignore, "hit"))
	}
	for _, text := range b.Commands {
		s.printf("       %s\n", plain.Line(text))
	}
}

func (s *Session) saveBreakpoints(c call) error {
	var script []byte
	for _, b := range s.debugger.Breakpoints() {
		script = append(script, breakpointScript(b)...)
	}
	return s.write(unquote(c.args), script)
}

func breakpointScript(b *debugger.Breakpoint) string {
	verbs := [...]string{
		debugger.AtCode: "break", debugger.OnChange: "watch", debugger.OnWrite: "wwatch", debugger.OnRead: "rwatch",
		debugger.OnAccess: "awatch", debugger.OnInterrupt: "catch interrupt", debugger.AtCycle: "catch cycle",
	}
	verb, target, commands := verbs[b.Kind], b.Target(), b.Commands
	switch {
	case b.Instead != nil && len(commands) > 0:
		verb, target, commands = "dprintf", target+","+strings.TrimPrefix(commands[0], "printf"), nil
	case b.Temporary:
		verb = "tbreak"
	}
	lines := []string{verb + " " + target}
	if b.Condition() != "" {
		lines = append(lines, "condition $bpnum "+b.Condition())
	}
	if b.Ignore > 0 {
		lines = append(lines, fmt.Sprint("ignore $bpnum ", b.Ignore))
	}
	if b.Disabled {
		lines = append(lines, "disable $bpnum")
	}
	if len(commands) > 0 {
		lines = slices.Concat(lines, []string{"commands"}, commands, []string{"end"})
	}
	for i := range lines {
		lines[i] = plain.Line(lines[i]) // a file's name from an object must not add commands
	}
	return strings.Join(lines, "\n") + "\n"
}
