package dump

import (
	"fmt"

	"github.com/c5xsim/c5xsim/internal/plain"
	"github.com/c5xsim/c5xsim/loader"
	"github.com/c5xsim/c5xsim/toolchain/coff"
	"github.com/c5xsim/c5xsim/toolchain/disasm"
)

// mostContext is the most source lines shown ahead of the one that made some code.
const mostContext = 5

func (p *printer) code() error {
	program, err := disasm.New(p.file, disasm.Options{All: p.AllCode, Verbatim: true})
	if err != nil {
		return err
	}
	var lines [][]loader.Line
	if p.Source || p.Positions {
		if lines, err = loader.SectionLines(p.file); err != nil {
			return err
		}
	}
	for i, section := range p.chosen {
		if !program.HasCode(i) {
			continue
		}
		var own []loader.Line
		if lines != nil {
			own = lines[i]
		}
		p.sectionCode(program, i, section, own)
	}
	return nil
}

func (p *printer) sectionCode(program *disasm.Program, index int, section *coff.Section, lines []loader.Line) {
	fmt.Fprintf(p, "\nCode of %s", plain.Text(section.Name))
	if section.Load != section.Run {
		fmt.Fprintf(p, " (loaded at %04x)", section.Load)
	}
	p.WriteString(":\n")
	var row []byte
	var shown loader.Line
	for line := range program.Lines(index) {
		for _, label := range line.Labels {
			fmt.Fprintf(p, "%s:\n", label)
		}
		for ; len(lines) > 0 && int(lines[0].Address) < int(line.Address)+len(line.Words); lines = lines[1:] {
			p.sourceLine(lines[0], shown)
			shown = lines[0]
		}
		row = append(disasm.AppendHex(append(row[:0], "  "...), line.Address), ' ')
		words := line.Words
		if !line.Code {
			words = nil
		}
		row = append(append(appendWords(row, words, 2), "   "...), line.Text...)
		p.Write(append(row, '\n'))
	}
}

// sourceLine shows a line, after a few of those since the last that was shown.
func (p *printer) sourceLine(line, shown loader.Line) {
	if line.File == shown.File && line.Line == shown.Line {
		return
	}
	var text []string
	if p.Source {
		text = p.sources.Lines(line.File)
	}
	if p.Positions || line.Line > len(text) || line.File != shown.File {
		fmt.Fprintf(p, "; %s:%d\n", plain.Text(line.File), line.Line)
	}
	first := line.Line
	if line.File == shown.File && shown.Line < line.Line {
		first = max(shown.Line+1, line.Line-mostContext)
	}
	for number := first; number <= min(line.Line, len(text)); number++ {
		fmt.Fprintf(p, ";%5d  %s\n", number, plain.Line(text[number-1]))
	}
}
