package tomlfile

import (
	"strings"
	"testing"
)

const sample = "title = \"x\" # note\n\n[[case]]\nset = [\"a\",\n  \"b\"]\n[[case]]\n[case.memory]\ny = 5\n"

func TestValuesKeepTheirPlacesHoweverTheFileIsSaved(t *testing.T) {
	for name, text := range map[string]string{
		"clean":     sample,
		"DOS":       strings.ReplaceAll(sample, "\n", "\r\n") + "\x1a",
		"marked":    "\ufeff" + strings.TrimSuffix(sample, "\n"),
		"code page": strings.Replace(sample, "note\n", "\x81\xe1\n\f", 1),
	} {
		d, err := Parse("f", []byte(text))
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		got := d.Pos("case", 0, "set", 1).String() + " " + d.Pos("case", 1, "memory", "y").String()
		if got != "f:5:3 f:8:5" {
			t.Errorf("%s: places are %s", name, got)
		}
	}
}

func TestErrorsNameThePlace(t *testing.T) {
	for text, want := range map[string]string{
		"a = 1\na = 2":                          `f:2:1: error: key "a" is already defined on line 1`,
		"[t]\n[t]":                              `f:2:2: error: key "t" is already defined`,
		"t = []\n[[t]]":                         `f:2:3: error: key "t" is already defined`,
		"a = 1\na.b = 2":                        `f:2:3: error: "a" is not a table`,
		"\na = [1,":                             "f:2:",
		"a = 1\nb = 2":                          `f:2:1: error: unknown key "b"`,
		"a = 'x'":                               "f:1:5: error:",
		"a = " + strings.Repeat("[", 1_000_000): "f:1:",
	} {
		var target struct{ A int }
		if _, err := Decode("f", []byte(text), &target); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%.20q: got %v, want %s", text, err, want)
		}
	}
}
