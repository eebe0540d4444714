package plain

import "testing"

func TestTextAndLine(t *testing.T) {
	for _, c := range []struct{ in, text, line string }{
		{`dir\main "é"`, `dir\main "é"`, `dir\main "é"`},
		{"a\x1b[2Jb", `a\x1b[2Jb`, "a\ufffd[2Jb"},
		{"a\tb\r\n", `a\tb\r\n`, "a\tb  "},
		{"\x9b\xa0", `\x9b\xa0`, "\ufffd\ufffd"},
		{"\u009b\u202e", `\u009b\u202e`, "\ufffd\ufffd"},
	} {
		if got := Text(c.in); got != c.text {
			t.Errorf("Text(%q) = %q, want %q", c.in, got, c.text)
		}
		if got := Line(c.in); got != c.line {
			t.Errorf("Line(%q) = %q, want %q", c.in, got, c.line)
		}
	}
}

func TestEscapeMultilineKeepsOnlyLineFeedsAndTabs(t *testing.T) {
	for input, expected := range map[string]string{
		"":                    "",
		"a\n\tb\n\n":          "a\n\tb\n\n",
		"a\x1b[2J\nb\r\n":     `a\x1b[2J` + "\n" + `b\r` + "\n",
		"\x9b\t\u202e\né\x00": `\x9b` + "\t" + `\u202e` + "\né" + `\x00`,
	} {
		if actual := EscapeMultiline(input); actual != expected {
			t.Errorf("EscapeMultiline(%q) = %q, expected %q", input, actual, expected)
		}
	}
}
