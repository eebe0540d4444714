package docs

import (
	"regexp"
	"strings"
	"testing"
)

// step is a file to write, or a command with what it prints.
type step struct {
	line           int
	file, contents string
	command        string
	typed, output  []string
}

var (
	fence  = regexp.MustCompile("^(\\s*)(```+)(\\w*)(?:.*\\btitle=\"([^\"]+)\")?")
	prompt = regexp.MustCompile(`^\(c5x\w*\)(?: |$)`)
)

func parsePage(text string) (steps []*step) {
	lines := strings.Split(strings.ReplaceAll(text, "\r\n", "\n"), "\n")
	for i := 0; i < len(lines); i++ {
		opening := fence.FindStringSubmatch(lines[i])
		if opening == nil {
			continue
		}
		indent, marks, language, title, first := opening[1], opening[2], opening[3], opening[4], i+2
		var body []string
		for i++; i < len(lines) && strings.TrimSpace(lines[i]) != marks; i++ {
			body = append(body, strings.TrimPrefix(lines[i], indent))
		}
		if title != "" {
			steps = append(steps, &step{line: first, file: title, contents: strings.Join(body, "\n") + "\n"})
		} else if language == "console" {
			steps = append(steps, parseConsole(body, first)...)
		}
	}
	return steps
}

func parseConsole(lines []string, firstLine int) (steps []*step) {
	current := &step{}
	for i, line := range lines {
		command, starts := strings.CutPrefix(line, "$ ")
		switch {
		case strings.HasSuffix(current.command, `\`):
			current.command += "\n" + line
		case starts:
			current = &step{line: firstLine + i, command: command}
			steps = append(steps, current)
		case prompt.MatchString(line) && !strings.ContainsAny(current.command, "|<") && !strings.Contains(current.command, "--batch"):
			current.typed = append(current.typed, prompt.ReplaceAllString(line, ""))
		default:
			current.output = append(current.output, line)
		}
	}
	return steps
}

// matches reports whether printed is what the page shows, but for blanks at the ends of lines.
func (s *step) matches(printed string) bool {
	var pattern, text strings.Builder
	for line := range strings.Lines(strings.TrimRight(strings.Join(s.output, "\n"), "\n ")) {
		if strings.TrimSpace(line) == "..." {
			pattern.WriteString(`(?:.*\n)*`)
			continue
		}
		literal := regexp.QuoteMeta(strings.TrimRight(line, " \t\n"))
		pattern.WriteString(strings.ReplaceAll(literal, `\.\.\.`, ".*") + `\n`)
	}
	for line := range strings.Lines(strings.TrimRight(printed, "\n ")) {
		if s.typed == nil || !prompt.MatchString(line) {
			text.WriteString(strings.TrimRight(line, " \t\r\n") + "\n")
		}
	}
	return regexp.MustCompile(`\A` + pattern.String() + `\z`).MatchString(text.String())
}

func (s *step) showsOutput() bool {
	return strings.Trim(strings.Join(s.output, ""), ". ") != ""
}

func TestShownOutputIsHeldToTheLetter(t *testing.T) {
	steps := parsePage("```sh\n$ no\n```\n```console\n$ a \\\n b\none ... s\n...\n(c5x) go\nlast\n```\n")
	if len(steps) != 1 || steps[0].command != "a \\\n b" || steps[0].line != 5 || steps[0].typed[0] != "go" {
		t.Fatalf("steps are %+v", steps)
	}
	for printed, want := range map[string]bool{
		"one 2 s\nlast\n":       true,
		"one 2 s\nx\ny\nlast":   true,
		"one 2 s\nlast\nmore\n": false,
		"one\n2 s\nlast\n":      false,
		"":                      false,
	} {
		if steps[0].matches(printed) != want {
			t.Errorf("matches(%q) is not %v", printed, want)
		}
	}
}
