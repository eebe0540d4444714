package script

import (
	"fmt"
	"slices"

	"github.com/c5xsim/c5xsim/internal/textfile"
	"github.com/c5xsim/c5xsim/toolchain/diag"
)

// Pos is a place in a command file. The zero Pos stands for the command line.
type Pos struct {
	source *source
	offset int
}

type source struct {
	name, text string
	lineStarts []int // found when the first diagnostic needs them
}

// Position returns p, which makes the nodes that embed a Pos expressions.
func (p Pos) Position() Pos { return p }

// File returns the name of the command file, or "" for the command line.
func (p Pos) File() string {
	if p.source == nil {
		return ""
	}
	return p.source.name
}

// Errorf makes an error that shows the line.
func (p Pos) Errorf(format string, args ...any) diag.Diagnostic {
	return p.diagnostic(diag.Error, fmt.Sprintf(format, args...))
}

// Warningf makes a warning that shows the line.
func (p Pos) Warningf(format string, args ...any) diag.Diagnostic {
	return p.diagnostic(diag.Warning, fmt.Sprintf(format, args...))
}

// Notef makes a note that shows the line.
func (p Pos) Notef(format string, args ...any) diag.Diagnostic {
	return p.diagnostic(diag.Note, fmt.Sprintf(format, args...))
}

func (p Pos) diagnostic(severity diag.Severity, message string) diag.Diagnostic {
	d := diag.Diagnostic{Severity: severity, Message: message}
	s := p.source
	if s == nil {
		return d
	}
	if s.lineStarts == nil {
		s.lineStarts = []int{0}
		for _, rest := textfile.CutLine(s.text); rest != ""; _, rest = textfile.CutLine(rest) {
			s.lineStarts = append(s.lineStarts, len(s.text)-len(rest))
		}
	}
	line, _ := slices.BinarySearch(s.lineStarts, p.offset+1)
	start := s.lineStarts[line-1]
	d.Pos = diag.Pos{File: s.name, Line: line, Column: p.offset - start + 1}
	const shownAfter = 1000 // a file may be one endless line
	after, _ := textfile.CutLine(s.text[p.offset:min(p.offset+shownAfter, len(s.text))])
	d.Source = s.text[start : p.offset+len(after)]
	return d
}
