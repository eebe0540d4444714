// Package tomlfile reads TOML as people save it, and remembers where each value stands, so that
// an error found long after parsing can still name its line.
package tomlfile

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"

	"github.com/c5xsim/c5xsim/internal/textfile"
	"github.com/c5xsim/c5xsim/toolchain/diag"
)

// Document is a parsed file.
type Document struct {
	Name string
	Root *Value

	text       []byte
	lineStarts []int
}

// Parse reads a file's contents. Its errors are diagnostics.
func Parse(name string, data []byte) (*Document, error) {
	text, err := textfile.Decode(data)
	if err != nil {
		return nil, diag.Errorf(diag.Pos{File: name}, "%v", err)
	}
	d := &Document{Name: name, Root: &Value{Kind: Table}, text: make([]byte, 0, len(text)+1)}
	for _, line := range textfile.Lines(text) {
		d.lineStarts = append(d.lineStarts, len(d.text))
		d.text = append(appendLegal(d.text, line), '\n')
	}
	if err := d.build(); err != nil {
		return nil, err
	}
	return d, nil
}

// appendLegal appends a line without what TOML forbids and old editors write. A form feed becomes
// a blank, and a code page byte the character of that number, so different names stay different.
func appendLegal(text []byte, line string) []byte {
	line = strings.ReplaceAll(line, "\f", " ")
	if utf8.ValidString(line) {
		return append(text, line...)
	}
	for i := range len(line) {
		text = utf8.AppendRune(text, rune(line[i]))
	}
	return text
}

// Decode parses a file's contents into the struct that target points to, refusing unknown keys.
func Decode[T any](name string, data []byte, target *T) (*Document, error) {
	d, err := Parse(name, data)
	if err != nil {
		return nil, err
	}
	err = toml.NewDecoder(bytes.NewReader(d.text)).DisallowUnknownFields().Decode(target)
	var unknown *toml.StrictMissingError
	var wrong *toml.DecodeError
	switch {
	case errors.As(err, &unknown):
		var list diag.List
		for _, e := range unknown.Errors {
			list = append(list, diag.Errorf(d.placeOf(&e), "unknown key %q", strings.Join(e.Key(), ".")))
		}
		return nil, list
	case errors.As(err, &wrong):
		return nil, diag.Errorf(d.placeOf(wrong), "%s", inUsersWords(wrong))
	case err != nil:
		return nil, diag.Errorf(diag.Pos{File: name}, "%v", err)
	}
	return d, nil
}

// inUsersWords keeps Go's types out of a message about a value of the wrong kind.
func inUsersWords(wrong *toml.DecodeError) string {
	message := strings.TrimPrefix(wrong.Error(), "toml: ")
	given, target, isMismatch := strings.Cut(strings.TrimPrefix(message, "cannot decode TOML "), " into ")
	if !isMismatch {
		return message
	}
	wanted := map[string]string{"int64": "a whole number", "float64": "a number", "bool": "true or false", "string": "text in quotes"}[target[strings.LastIndexAny(target, " *")+1:]]
	return fmt.Sprintf("expected %s here, but found a TOML %s", cmp.Or(wanted, "a list or a table"), given)
}

func (d *Document) placeOf(e *toml.DecodeError) diag.Pos {
	line, column := e.Position()
	return diag.Pos{File: d.Name, Line: line, Column: column}
}

// Pos returns the place of the value that a path of keys (strings) and indexes (ints) leads to,
// or of the last value on the way that exists.
func (d *Document) Pos(path ...any) diag.Pos {
	value := d.Root
	for _, step := range path {
		var next *Value
		switch step := step.(type) {
		case string:
			next = value.Field(step)
		case int:
			if step >= 0 && step < len(value.Items) {
				next = value.Items[step]
			}
		}
		if next == nil {
			break
		}
		value = next
	}
	return d.At(value.Offset)
}

// At returns the place of an offset, such as a Value's.
func (d *Document) At(offset int) diag.Pos {
	line, exact := slices.BinarySearch(d.lineStarts, offset)
	if exact {
		line++
	}
	if line == 0 {
		return diag.Pos{File: d.Name}
	}
	return diag.Pos{File: d.Name, Line: line, Column: offset - d.lineStarts[line-1] + 1}
}

// Errorf makes a diagnostic that shows the line in which the offset lies.
func (d *Document) Errorf(offset int, format string, args ...any) diag.Diagnostic {
	const longestShown = 200
	problem := diag.Errorf(d.At(offset), format, args...)
	if problem.Pos.Line > 0 {
		rest := d.text[d.lineStarts[problem.Pos.Line-1]:]
		if line, _, ends := bytes.Cut(rest[:min(len(rest), longestShown)], []byte("\n")); ends {
			problem.Source = string(line)
		}
	}
	return problem
}
