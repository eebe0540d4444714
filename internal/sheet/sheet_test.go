package sheet

import (
	"errors"
	"io"
	"strings"
	"testing"
)

// read spells a table as "header: row / row".
func read(text string) (string, error) {
	table, err := NewReader(strings.NewReader(text), "t.csv")
	if err != nil {
		return "", err
	}
	var rows []string
	for {
		row, err := table.Next()
		if errors.Is(err, io.EOF) {
			return strings.Join(table.Header(), " ") + ": " + strings.Join(rows, " / "), nil
		}
		if err != nil {
			return "", err
		}
		rows = append(rows, strings.Join(row.Cells, " "))
	}
}

func TestTablesAsSaved(t *testing.T) {
	const named, bare = "x y: 1 -2 / 3 0.5", ": 1 -2 / 3 0.5"
	for text, want := range map[string]string{
		"x,y\n1,-2\n3,0.5\n":                                     named,
		"\ufeffx,y\r\n1,-2\r\n3,0.5\r\n\x1a junk":                named,
		"x,y\r1,-2\r3,0.5":                                       named,
		"x;y\n1;-2\n;\n3;0,5\n;\n":                               named,
		"sep=;\nx;y\n1;-2\n3;0,5\n":                              named,
		"x\ty\n1\t-2\n\n3\t0,5\n":                                named,
		"x   y\n 1  -2\n# note\n 3  0.5\n":                       named,
		`"x","y"` + "\n" + `"1","-2"` + "\n" + `"3", "0,5"`:      named,
		"Run 3, left,\nExported,2027-01-05\n,\nx,y\n1,-2\n3,0.5": named,
		",x,y,,\n,1,-2,,\n,3,0.5,,\n":                            named,
		"1,-2\n3,0.5\n":                                          bare,
		"A title\n1,-2\n3,0.5\n":                                 bare,
		"Take 2 of 3\n1 -2\n3 0.5\n":                             bare,
		"name,x\nfirst,1\nsecond,2\n":                            "name x: first 1 / second 2",
		"1O0\n5\n":                                               ": 1O0 / 5",
		"#N/A\n5\n":                                              ": #N/A / 5",
		"1\ntotal\n5\n":                                          ": 1 / total / 5",
		"":                                                       ": ",
	} {
		if got, err := read(text); got != want || err != nil {
			t.Errorf("%q reads as %q, %v; want %q", text, got, err, want)
		}
	}
}

func TestRefusals(t *testing.T) {
	for text, want := range map[string]string{
		"x;y\n1;1,234\n":                     "t.csv:2: error: 1,234 could mean 1234 or 1.234",
		"1,2\n\"3,4\n5,6\n":                  "t.csv:2: error: the quotes",
		"1\x00\n\x002\x00\n":                 "NUL bytes",
		strings.Repeat("1", MaxLineLength+1): "t.csv:1: error: the line is longer",
	} {
		if _, err := read(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q gives %v, want %q", text, err, want)
		}
	}
}

func TestNamedTablesMayHoldWords(t *testing.T) {
	table, err := NewNamedReader(strings.NewReader("Vectors;;\n;Name;x\n;zero;start\n"), "t.csv", "name")
	if err != nil {
		t.Fatal(err)
	}
	row, err := table.Next()
	if got := strings.Join(append(table.Header(), row.Cells...), " "); err != nil || got != "Name x zero start" {
		t.Errorf("got %q, %v", got, err)
	}
}
