package repl

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/c5xsim/c5xsim/debugger"
	"github.com/c5xsim/c5xsim/internal/plain"
)

// conversionPattern matches one of printf's conversions, in three parts: flags, size and verb.
const conversionPattern = `%([-+ #0]*\d{0,3}(?:\.\d{0,3})?)(l*|h)(q\d*|.?)`

func (s *Session) echo(c call) error {
	s.writeText(strings.NewReplacer(`\n`, "\n", `\t`, "\t", `\"`, `"`, `\ `, " ", `\\`, `\`, `"`, "").Replace(c.args))
	return nil
}

// writeText keeps line ends, and no other control character.
func (s *Session) writeText(text string) {
	lines := strings.Split(text, "\n")
	for i := range lines {
		lines[i] = plain.Line(lines[i])
	}
	s.printf("%s", strings.Join(lines, "\n"))
}

func (s *Session) printFormatted(c call) error {
	arguments := splitAtCommas(c.args)
	format, err := strconv.Unquote(arguments[0])
	if err != nil {
		return c.misused()
	}
	if s.conversion == nil {
		s.conversion = regexp.MustCompile(conversionPattern)
	}
	arguments = arguments[1:]
	text := s.conversion.ReplaceAllStringFunc(format, func(conversion string) (text string) {
		switch parts := s.conversion.FindStringSubmatch(conversion); {
		case conversion == "%%" || err != nil:
			return "%"
		case len(arguments) == 0:
			err = errors.New("the format has more conversions than there are values")
		default:
			text, err = s.convert(parts[1], parts[3], arguments[0])
			arguments = arguments[1:]
		}
		return text
	})
	if err == nil && len(arguments) > 0 {
		err = errors.New("there are more values than the format has conversions")
	}
	if err == nil {
		s.writeText(text)
	}
	return err
}

func (s *Session) convert(flags, verb, argument string) (string, error) {
	if verb == "s" {
		text, err := strconv.Unquote(argument)
		if err != nil {
			var r debugger.Range
			r, err = s.dataRange(argument)
			text = s.stringAt(r.Space, r.Address)
		}
		return fmt.Sprintf("%"+flags+"s", text), err
	}
	v, err := s.debugger.Evaluate(argument, s.frame)
	if err != nil {
		return "", err
	}
	switch verb {
	case "d", "i":
		return fmt.Sprintf("%"+flags+"d", v.Value.Int()), nil
	case "u":
		return fmt.Sprintf("%"+flags+"d", v.Value.Pattern()), nil
	case "x", "X", "o", "b":
		return fmt.Sprintf("%"+flags+verb, v.Value.Pattern()), nil
	case "c":
		return fmt.Sprintf("%"+flags+"c", byte(v.Value.Signed)), nil
	case "f", "e", "g":
		return fmt.Sprintf("%"+flags+verb, v.Value.Float()), nil
	}
	format, err := parseFormat(verb)
	if err != nil || format.Letter != 'q' {
		return "", fmt.Errorf("printf has no conversion %q", "%"+verb)
	}
	if strings.Contains(flags, ".") {
		return fmt.Sprintf("%"+flags+"f", v.Value.Scaled(format.Fraction)), nil
	}
	return fmt.Sprintf("%"+flags+"s", v.Value.Format(format)), nil
}
