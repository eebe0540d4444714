package diag

import (
	"slices"
	"strings"
	"testing"
)

func TestPrintShowsLineCaretAndNotes(t *testing.T) {
	d := Errorf(Pos{"a.asm", 3, 7}, "undefined symbol %s", "x\x1b")
	d.Source, d.Length = "\tLACC foo ; \x1b", 3
	d.Notes = []Diagnostic{Notef(Pos{File: "main.asm", Line: 1}, "included from here")}
	want := "a.asm:3:7: error: undefined symbol x\\x1b\n" +
		"    3 | \tLACC foo ; \uFFFD\n" +
		"      | \t     ^~~\n" +
		"main.asm:1: note: included from here\n"
	var got strings.Builder
	if err := (List{d}).Print(&got); err != nil || got.String() != want {
		t.Errorf("got\n%s\nwant\n%s", got.String(), want)
	}
}

func TestOnlyErrorsFail(t *testing.T) {
	list := List{Warningf(Pos{}, "odd")}
	if list.Err() != nil || append(list, Errorf(Pos{}, "bad")).Err() == nil {
		t.Error("Err does not follow the severities")
	}
}

func TestSuggest(t *testing.T) {
	names := slices.Values([]string{".word", "LACC", "LACL", "counter", "y"})
	for name, want := range map[string]string{".wrod": ".word", "lacx": "LACC", "Counter": "counter", "x": "", "zebra": ""} {
		if got := Suggest(name, names); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}
