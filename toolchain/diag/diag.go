// Package diag holds the positions and diagnostics that all the tools share, and prints them as
// "file:line:column: error: cause" above the line at fault.
package diag

import (
	"fmt"
	"strings"
)

// Pos is a place in a file. Line and Column count from 1, Column in bytes; 0 means unknown.
type Pos struct {
	File         string
	Line, Column int
}

// String gives "file:line:column", less the parts that are unknown.
func (p Pos) String() string {
	switch {
	case p.Line == 0:
		return p.File
	case p.Column == 0:
		return fmt.Sprintf("%s:%d", p.File, p.Line)
	}
	return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column)
}

// Severity says whether a diagnostic fails the job.
type Severity uint8

// The severities. Only Error fails the job.
const (
	Error Severity = iota
	Warning
	Note
)

func (s Severity) String() string { return [...]string{"error", "warning", "note"}[s] }

// Diagnostic is one finding about an input. It is also an error.
type Diagnostic struct {
	Pos      Pos
	Severity Severity
	Message  string
	Source   string       // the line that Pos lies in, if it should be shown
	Length   int          // how many bytes of Source to underline; 0 shows a lone caret
	Notes    []Diagnostic // related places and advice, each with Severity Note
}

// Errorf makes a diagnostic that fails the job.
func Errorf(pos Pos, format string, args ...any) Diagnostic {
	return Diagnostic{Pos: pos, Severity: Error, Message: fmt.Sprintf(format, args...)}
}

// Warningf makes a diagnostic that lets the job go on.
func Warningf(pos Pos, format string, args ...any) Diagnostic {
	return Diagnostic{Pos: pos, Severity: Warning, Message: fmt.Sprintf(format, args...)}
}

// Notef makes a note, for the Notes of another diagnostic or to stand alone.
func Notef(pos Pos, format string, args ...any) Diagnostic {
	return Diagnostic{Pos: pos, Severity: Note, Message: fmt.Sprintf(format, args...)}
}

// Error gives the diagnostic as List.Error does.
func (d Diagnostic) Error() string { return List{d}.Error() }

// List is diagnostics in the order they should be read. It is also an error.
type List []Diagnostic

// Count tells how many diagnostics have the severity.
func (l List) Count(severity Severity) int {
	count := 0
	for i := range l {
		if l[i].Severity == severity {
			count++
		}
	}
	return count
}

// Err returns the list if it holds an Error, and nil otherwise.
func (l List) Err() error {
	if l.Count(Error) == 0 {
		return nil
	}
	return l
}

// Error gives what Print writes, without colour or the last newline.
func (l List) Error() string { return strings.TrimSuffix(l.render(false), "\n") }
