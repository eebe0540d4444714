package regress

import (
	"io/fs"
	"math"
	"slices"

	"github.com/c5xsim/c5xsim/board"
	"github.com/c5xsim/c5xsim/internal/rig"
	"github.com/c5xsim/c5xsim/loader"
	"github.com/c5xsim/c5xsim/mem"
	"github.com/c5xsim/c5xsim/toolchain/diag"
)

// Source says what to put in a machine, as the flags of c5xsim run do.
type Source struct {
	Files       []string // a linked program, or sources, objects, libraries and command files to build
	Board       string   // a built-in name or a board file; "" is c50
	Load        []string // ROM images, as SPACE:ADDR=FILE
	Symbols     []string // programs to take only symbols and source lines from
	Defines     []string // NAME or NAME=VALUE, for the assembler
	IncludeDirs []string
	Restore     string // a saved machine to start from
	FS          fs.FS  // where the files lie; nil is the computer's own
}

// Program is a Source that has been built. It never changes, so parallel tests can share it.
type Program struct {
	loaded *rig.Program
	fresh  *board.Snapshot
	wires  []board.Wire
	// returnTo is where a called routine returns. No code lies there, or just before.
	returnTo uint16
}

// Load builds or reads a program. A failed build's error is a [diag.List].
func Load(source Source) (*Program, error) {
	loaded, err := rig.Load(rig.Source{
		Files: source.Files, Board: source.Board, Load: source.Load, Symbols: source.Symbols,
		Defines: source.Defines, IncludeDirs: source.IncludeDirs, Restore: source.Restore, FS: source.FS,
	})
	if err != nil {
		return nil, err
	}
	machine, err := loaded.NewMachine()
	if err != nil {
		return nil, err
	}
	for _, warning := range machine.Warnings() {
		loaded.Warnings = append(loaded.Warnings, diag.Warningf(diag.Pos{}, "%s", warning.Message))
	}
	p := &Program{loaded: loaded, fresh: machine.Snapshot(), returnTo: unusedAddress(loaded.Image)}
	if source.Board != "" { // a board that came in a saved machine may open no files
		p.wires = loaded.Board.Wires
	}
	return p, nil
}

// Image returns the program's symbols and source lines.
func (p *Program) Image() *loader.Image { return p.loaded.Image }

// Warnings returns what the build warned of.
func (p *Program) Warnings() diag.List { return p.loaded.Warnings }

// unusedAddress finds the higher of two program addresses in a row at which no segment runs.
func unusedAddress(image *loader.Image) uint16 {
	segments := slices.Clone(image.Segments)
	slices.SortFunc(segments, func(a, b *loader.Segment) int { return int(b.Run) + b.Size - int(a.Run) - a.Size })
	address := math.MaxUint16
	for _, segment := range segments {
		if segment.RunSpace == mem.Program && segment.Size > 0 && int(segment.Run)+segment.Size >= address {
			address = min(address, int(segment.Run)-1)
		}
	}
	if address < 1 {
		return math.MaxUint16
	}
	return uint16(address)
}
