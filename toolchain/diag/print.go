package diag

import (
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/fatih/color"
	"github.com/mattn/go-isatty"

	"github.com/c5xsim/c5xsim/internal/plain"
)

// maxShown is the most bytes of a source line that are shown around the caret, and maxMessage
// the most of a message, which may quote a name of any length.
const (
	maxShown   = 200
	maxMessage = 2000
)

// Print writes the diagnostics, in colour if w is a terminal and NO_COLOR is not set.
func (l List) Print(w io.Writer) error {
	if len(l) == 0 {
		return nil
	}
	file, isFile := w.(*os.File)
	coloured := isFile && isatty.IsTerminal(file.Fd()) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
	_, err := io.WriteString(w, l.render(coloured))
	return err
}

func (l List) render(coloured bool) string {
	p := printer{coloured: coloured}
	for _, d := range l {
		p.diagnostic(d)
	}
	return p.String()
}

type printer struct {
	strings.Builder
	coloured bool
}

func (p *printer) paint(text string, attributes ...color.Attribute) string {
	if !p.coloured {
		return text
	}
	brush := color.New(attributes...)
	brush.EnableColor()
	return brush.Sprint(text)
}

func (p *printer) diagnostic(d Diagnostic) {
	hue := [...]color.Attribute{Error: color.FgRed, Warning: color.FgMagenta, Note: color.FgCyan}[d.Severity]
	if d.Pos.File != "" {
		p.WriteString(p.paint(plain.Text(d.Pos.String())+":", color.Bold) + " ")
	}
	if len(d.Message) > maxMessage {
		d.Message = d.Message[:maxMessage/2] + "..." + d.Message[len(d.Message)-maxMessage/2:]
	}
	fmt.Fprintf(p, "%s %s\n", p.paint(d.Severity.String()+":", color.Bold, hue), plain.Text(d.Message))
	if d.Source != "" {
		p.excerpt(d, hue)
	}
	for _, note := range d.Notes {
		p.diagnostic(note)
	}
}

// excerpt shows the line and underlines the fault. Tabs are copied so that the two lines agree.
func (p *printer) excerpt(d Diagnostic, hue color.Attribute) {
	start := min(max(d.Pos.Column-1, 0), len(d.Source))
	before := plain.Line(d.Source[max(start-maxShown, 0):start])
	after := d.Source[start:min(start+maxShown, len(d.Source))]
	fmt.Fprintf(p, "%5d | %s%s\n", d.Pos.Line, before, plain.Line(after))
	if d.Pos.Column == 0 {
		return
	}
	indent := strings.Map(func(r rune) rune {
		if r == '\t' {
			return r
		}
		return ' '
	}, before)
	marks := "^" + strings.Repeat("~", max(min(d.Length, len(after))-1, 0))
	fmt.Fprintf(p, "      | %s%s\n", indent, p.paint(marks, color.Bold, hue))
}
