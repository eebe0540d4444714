package rig

import (
	"fmt"

	"github.com/c5xsim/c5xsim/board"
	"github.com/c5xsim/c5xsim/internal/plain"
	"github.com/c5xsim/c5xsim/loader"
	"github.com/c5xsim/c5xsim/mem"
)

// Place spells a program address as "0x0a12 fir+3 (fir.asm:41)", less what is not known.
func Place(image *loader.Image, m *board.Machine, address uint16) string {
	text := fmt.Sprintf("0x%04x", address)
	if name := image.NameAt(mem.Program, address, m.Peek); name != "" {
		text += " " + name
	}
	if line, ok := image.LineAt(address, m.Peek); ok {
		text += fmt.Sprintf(" (%s:%d)", plain.Text(line.File), line.Line)
	}
	return text
}
