package repl

import (
	"fmt"
	"io"
	"slices"
	"strings"
)

// term is a kind of argument that several commands take.
type term struct{ name, meaning string }

func terms() []term {
	return []term{
		{"LOCATION", "A label or C function, FILE:LINE, a LINE of the present file, +LINES or -LINES from here, or *ADDRESS."},
		{"RANGE", "One word, as in data[x], or several: START@COUNT, SPACE[FIRST..LAST], SPACE:ADDRESS:COUNT or a C array. " +
			"SPACE is prog, data or io. A label brings its own space; a bare address is in data space."},
		{"FORMAT", "x (hexadecimal), z (the same with leading zeros), d (signed), u (unsigned), t (binary), o (octal), c (character), " +
			"a (address), f (floating point), or q15, q31 and any other Q format."},
		{"EXPRESSION", "C operators over numbers (0x1f, 1Fh, 31, 0.5q15), symbols, registers and fields (ACC, $pc, ov), " +
			"data[E], prog[E], io[E], cycles and C variables."},
	}
}

func (s *Session) help(c call) error {
	if c.args == "" {
		s.overview()
		return nil
	}
	for _, t := range terms() {
		if strings.EqualFold(strings.TrimSuffix(c.args, "s"), t.name) {
			s.paragraph("", t.meaning)
			return nil
		}
	}
	if c.args == "all" || slices.ContainsFunc(s.commands, func(known *command) bool { return known.group == c.args }) {
		s.summarize(func(known *command) bool { return c.args == "all" || known.group == c.args })
		return nil
	}
	found, _, err := s.find(c.args)
	if err != nil {
		return err
	}
	if found.summary == "" {
		return found.run(s, c)
	}
	return s.explain(found)
}

func (s *Session) overview() {
	for _, g := range append(groups(), group{name: userGroup, title: "Your own"}) {
		var words []string
		for _, c := range s.commands {
			if parent, word := c.lastWord(); c.group == g.name && (parent == "" || parent == "info") {
				words = append(words, word)
			}
		}
		if len(words) > 0 {
			s.printf("%s (help %s)\n", s.symbol(g.title), g.name)
			s.paragraph("  ", strings.Replace(strings.Join(words, ", "), "info,", "info", 1))
		}
	}
	s.printf("\n")
	s.paragraph("", "Type help and a command, or location, range, format or expression. "+
		"Commands may be cut short, Tab completes, Enter repeats a step, and Ctrl-C stops the machine.")
}

func (s *Session) summarize(wanted func(*command) bool) {
	s.table(func(row func(string, ...any)) {
		for _, c := range s.commands {
			if c.run != nil && wanted(c) {
				row("%s\t%s", c.name, c.summary)
			}
		}
	})
}

func (s *Session) explain(c *command) error {
	if c.run == nil {
		s.summarize(func(other *command) bool { return other.firstWord() == c.name })
		return nil
	}
	s.printf("%s\n", s.symbol(c.synopsis()))
	s.paragraph("  ", c.summary+" "+c.detail)
	if len(c.aliases) > 0 {
		s.paragraph("  ", "Also: "+strings.Join(c.aliases, ", ")+".")
	}
	for _, t := range terms() {
		if strings.Contains(c.usage+c.detail, t.name) {
			s.paragraph("  ", t.name+": "+t.meaning)
		}
	}
	return nil
}

func (s *Session) apropos(c call) error {
	pattern, err := parsePattern(c.args)
	if err == nil {
		s.summarize(func(c *command) bool { return pattern.MatchString(c.name + " " + c.summary + " " + c.detail) })
	}
	return err
}

func (s *Session) paragraph(indent, text string) { s.wrap(indent, " ", strings.Fields(text), nil) }

// wrap fills lines with items. Paint, if not nil, colours each once it has been measured.
func (s *Session) wrap(indent, gap string, items []string, paint func(i int) string) {
	column := 0
	for i, item := range items {
		if column > 0 && column+len(gap)+len(item) >= s.columns {
			s.printf("\n")
			column = 0
		}
		lead := gap
		if column == 0 {
			lead = indent
		}
		column += len(lead) + len(item)
		if paint != nil {
			item = paint(i)
		}
		s.printf("%s%s", lead, item)
	}
	s.printf("\n")
}

// WriteReference writes the reference page of the commands, as Markdown.
func WriteReference(w io.Writer) error {
	escape := strings.NewReplacer("|", `\|`, "*", `\*`, "$", `\$`, `\`, `\\`, "_", `\_`).Replace
	page := []byte("# Debugger commands\n\n" +
		"<!-- Generated from the command table: go test ./debugger/repl -run Reference -update -->\n\n" +
		"Every command of `c5xsim debug`; `help` shows the same at the prompt. Any start of a command that no other shares\n" +
		"will do. [The debugger](debugger.md) shows them at work, and [Expressions](expressions.md) gives the language of values.\n\n" +
		"| argument | meaning |\n| --- | --- |\n")
	for _, t := range terms() {
		page = fmt.Appendf(page, "| %s | %s |\n", t.name, escape(t.meaning))
	}
	for _, g := range groups() {
		page = fmt.Appendf(page, "\n## %s\n\n| command | also | what it does |\n| --- | --- | --- |\n", g.title)
		for _, c := range g.commands() {
			aliases := ""
			if len(c.aliases) > 0 {
				aliases = "`" + strings.Join(c.aliases, "`, `") + "`"
			}
			synopsis := strings.ReplaceAll(c.synopsis(), "|", `\|`)
			page = fmt.Appendf(page, "| `%s` | %s | %s |\n", synopsis, aliases, escape(strings.TrimSpace(c.summary+" "+c.detail)))
		}
	}
	_, err := w.Write(page)
	return err
}
