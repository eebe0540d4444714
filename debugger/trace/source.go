package trace

import (
	"io/fs"
	"strings"

	"github.com/c5xsim/c5xsim/internal/dosfs"
	"github.com/c5xsim/c5xsim/internal/textfile"
	"github.com/c5xsim/c5xsim/toolchain/diag"
)

// Sources quotes lines of source files, reading each file once.
type Sources struct {
	files *dosfs.FS
	lines map[string][]string
}

// NewSources reads from fsys, or from the computer's own files if that is nil.
func NewSources(fsys fs.FS) *Sources { return &Sources{dosfs.New(fsys), map[string][]string{}} }

// Line returns the text of a line, or "" if the file is no longer there.
func (s *Sources) Line(file string, number int) string {
	lines, known := s.lines[file]
	if !known {
		if info, err := fs.Stat(s.files, file); err == nil && info.Mode().IsRegular() {
			text, _ := textfile.Read(s.files, file) // a report is useful without its quotation
			for _, line := range textfile.Lines(text) {
				lines = append(lines, line)
			}
		}
		s.lines[file] = lines
	}
	if number < 1 || number > len(lines) {
		return ""
	}
	return lines[number-1]
}

// quote adds a diagnostic's line, and underlines the statement in it.
func (s *Sources) quote(d *diag.Diagnostic) {
	const blanks = " \t"
	d.Source = s.Line(d.Pos.File, d.Pos.Line)
	statement, _, _ := strings.Cut(d.Source, ";")
	statement = strings.TrimRight(statement, blanks)
	afterLabel := max(strings.IndexAny(statement, blanks), 0)
	d.Length = len(strings.TrimLeft(statement[afterLabel:], blanks))
	d.Pos.Column = len(statement) - d.Length + 1
}
