package repl

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/c5xsim/c5xsim/debugger"
	"github.com/c5xsim/c5xsim/debugger/expr"
	"github.com/c5xsim/c5xsim/internal/plain"
	"github.com/c5xsim/c5xsim/loader"
)

// keptValues is how many of the printed values stay in reach as $N.
const keptValues = 1000

var noFormat expr.Format

// remember makes a value $ and $N, and returns N.
func (s *Session) remember(value expr.Value) int {
	s.values++
	s.debugger.Define("", value)
	s.debugger.Define(strconv.Itoa(s.values), value)
	s.debugger.Undefine(strconv.Itoa(s.values - keptValues))
	return s.values
}

func (s *Session) print(c call) error {
	if c.args == "" {
		c.args = "$"
	}
	format, err := parseFormat(c.format)
	if err != nil {
		return err
	}
	text, value, err := s.debugger.Show(c.args, format, s.frame)
	if err == nil {
		s.printf("$%d = %s\n", s.remember(value), text)
	}
	return err
}

func (s *Session) set(c call) error {
	word, rest := cutWord(c.args)
	isSetting := rest != "" && !expr.IsAssignment(c.args)
	switch {
	case (word == "var" || word == "variable") && !strings.HasPrefix(rest, "="):
		c.args = rest
	case isSetting:
		return s.changeSetting(c, word, rest)
	}
	_, err := s.debugger.Assign(c.args, s.frame)
	if s.frame >= len(s.debugger.Frames()) {
		s.frame = 0
	}
	return err
}

func (s *Session) changeSetting(c call, name, value string) error {
	const widest = 1 << 12
	switch name {
	case "pagination", "confirm", "height", "print":
		return nil
	case "trace-commands":
		s.echoes = value == "on"
		return nil
	case "width", "listsize":
		n, err := s.count(strings.TrimSuffix(value, "unlimited"), 0)
		if err != nil {
			return err
		}
		if n == 0 || n > widest {
			n = widest
		}
		if name == "width" {
			s.columns, s.fixedWidth = int(n), true
		} else {
			s.listSize = int(n)
		}
		return nil
	}
	return c.misused()
}

// display is something to show at every stop.
type display struct {
	number       int
	format, text string
}

func (d display) examines() bool {
	return d.format != "" && (d.format[0]-'0' < 10 || d.format == "i" || d.format == "s")
}

func (d display) String() string {
	switch {
	case d.examines():
		return plain.Text("x/" + d.format + " " + d.text)
	case d.format != "":
		return plain.Text("/" + d.format + " " + d.text)
	}
	return plain.Text(d.text)
}

func (s *Session) display(c call) error {
	if c.args == "" {
		for _, d := range s.displays {
			s.showDisplay(d)
		}
		return nil
	}
	if expr.IsAssignment(c.args) {
		return errors.New("a display cannot assign; to compare, write ==")
	}
	d := display{s.lastShow + 1, c.format, c.args}
	err := s.tryDisplay(d)
	if err == nil {
		s.displays, s.lastShow = append(s.displays, d), d.number
	}
	return err
}

// showDisplay is silent about a C local that is out of scope, as gdb is.
func (s *Session) showDisplay(d display) {
	if err := s.tryDisplay(d); err != nil && !errors.As(err, new(*expr.SyntaxError)) {
		s.printf("%d: %s: %v\n", d.number, d, err)
	}
}

func (s *Session) tryDisplay(d display) error {
	if d.examines() {
		e, err := s.parseExamination(d.format, d.text, examination{})
		if err == nil {
			s.printf("%d: %s\n", d.number, d)
			s.showMemory(e)
		}
		return err
	}
	format, err := parseFormat(d.format)
	if err != nil {
		return err
	}
	text, _, err := s.debugger.Show(d.text, format, s.frame)
	if err == nil {
		s.printf("%d: %s = %s\n", d.number, d, text)
	}
	return err
}

func (s *Session) undisplay(c call) error {
	picked, err := numbered(s, c.args, "display", slices.Clone(s.displays), func(d display) int { return d.number })
	s.displays = slices.DeleteFunc(s.displays, func(d display) bool { return slices.Contains(picked, d) })
	return err
}

func (s *Session) infoDisplay(call) error {
	if len(s.displays) == 0 {
		s.printf("Nothing is displayed.\n")
	}
	for _, d := range s.displays {
		s.printf("%d: %s\n", d.number, d)
	}
	return nil
}

func (s *Session) ptype(c call) error {
	v, err := s.debugger.Evaluate(c.args, s.frame)
	if err != nil {
		return err
	}
	ctype := v.Expr.Type()
	if ctype == nil {
		s.printf("type = %s\n", untypedKind(v))
		return nil
	}
	s.printf("type = %s\n", plain.Text(v.Type))
	for ctype.Element != nil {
		ctype = ctype.Element
	}
	s.table(func(row func(string, ...any)) {
		for _, member := range ctype.Members {
			name := plain.Text(member.Name)
			if member.Bits > 0 {
				name += fmt.Sprint(" : ", member.Bits)
			}
			if ctype.Kind == loader.Enum {
				row("    %s\t= %d", name, member.Offset)
			} else {
				row("    +%d\t%s\t%s", member.Offset, plain.Text(member.Type.String()), name)
			}
		}
	})
	return nil
}

func untypedKind(v debugger.Variable) string {
	if space, ok := v.Expr.Space(); ok {
		return "an address in " + space.String() + " space"
	}
	if v.Value.Bits == 0 {
		return "a number"
	}
	return counted(int(v.Value.Bits), "bit")
}
