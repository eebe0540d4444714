// Package rig turns files and options, spelt as on the command line, into a machine that is
// ready to run: it builds or reads the program, loads a board, and connects files to it.
package rig

import (
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/c5xsim/c5xsim/board"
	"github.com/c5xsim/c5xsim/internal/dosfs"
	"github.com/c5xsim/c5xsim/internal/exit"
	"github.com/c5xsim/c5xsim/loader"
	"github.com/c5xsim/c5xsim/toolchain/diag"
)

// DefaultBoard is the board used when none is named.
const DefaultBoard = "c50"

// Source says what to put in a machine.
type Source struct {
	Files       []string // programs, or sources, objects, libraries and command files to build
	Board       string   // a name or a file; "" is the snapshot's, or else DefaultBoard
	Load        []string // SPACE:ADDR=FILE
	Symbols     []string // programs to take only symbols and lines from
	Defines     []string // NAME or NAME=VALUE, for the assembler
	IncludeDirs []string
	Restore     string // a snapshot to start from; Files then give only symbols and lines
	FS          fs.FS  // where the files lie; nil is the computer's own
}

// Program is a Source that has been read. It does not change, so machines can share it.
type Program struct {
	Board    *board.Description
	Image    *loader.Image // every symbol and line; never nil
	Inputs   []string      // every file that was read
	Warnings diag.List

	contents *loader.Image // what to load; nil for an empty machine
	snapshot *board.Snapshot
	labels   map[string]string // of the snapshot
}

// Load reads and builds everything that the source names.
func Load(source Source) (*Program, error) {
	files := dosfs.New(source.FS)
	p := new(Program)
	if err := p.chooseBoard(files, source); err != nil {
		return nil, err
	}
	programs, err := p.readPrograms(files, source.Files, source)
	if err != nil {
		return nil, err
	}
	symbols, err := p.readPrograms(files, source.Symbols, source)
	if err != nil {
		return nil, err
	}
	roms, err := openROMs(files, source.Load, loader.Merge(slices.Concat(programs, symbols)...))
	if err != nil {
		return nil, err
	}
	all := slices.Concat(programs, symbols, roms)
	for _, image := range all {
		p.Warnings = append(p.Warnings, image.Warnings...)
	}
	if p.snapshot != nil {
		programs = nil
	}
	if loaded := slices.Concat(programs, roms); len(loaded) > 0 {
		p.contents = loader.Merge(loaded...)
	}
	p.Image, p.Inputs = loader.Merge(all...), files.Inputs()
	return p, nil
}

func (p *Program) chooseBoard(files *dosfs.FS, source Source) (err error) {
	if source.Restore != "" {
		if err := p.readSnapshot(files, source.Restore); err != nil {
			return err
		}
	}
	switch {
	case source.Board != "":
		p.Board, err = board.OpenFS(files, source.Board)
		if _, missing := files.Find(source.Board); missing != nil && filepath.Ext(source.Board) == "" {
			return exit.Usage(err)
		}
	case p.snapshot != nil:
		p.Board = p.snapshot.Board()
	default:
		p.Board, err = board.Open(DefaultBoard)
		for _, name := range source.Files {
			if strings.EqualFold(filepath.Ext(name), ".dsk") {
				p.Warnings = append(p.Warnings, diag.Notef(diag.Pos{File: name}, "running on a bare %s; --board dsk50 is the starter kit", DefaultBoard))
			}
		}
	}
	return err
}

func (p *Program) readSnapshot(files *dosfs.FS, name string) error {
	file, err := files.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	if p.snapshot, p.labels, err = board.ReadSnapshot(file); err != nil {
		return diag.Errorf(diag.Pos{File: name}, "%v", err)
	}
	return nil
}

// readPrograms opens the files that are linked already, and builds the rest into one more.
func (p *Program) readPrograms(files *dosfs.FS, names []string, source Source) ([]*loader.Image, error) {
	var linked, parts []string
	for _, name := range names {
		if isLinked(files, name) {
			linked = append(linked, name)
		} else {
			parts = append(parts, name)
		}
	}
	images, err := openAll(files, linked)
	if err != nil || len(parts) == 0 {
		return images, err
	}
	built, err := p.build(files, parts, source)
	return append(images, built), err
}

func isLinked(files *dosfs.FS, name string) bool {
	switch strings.ToLower(filepath.Ext(name)) {
	case ".out", ".dsk":
		return true
	case ".asm", ".obj", ".lib", ".cmd":
		return false
	}
	data, err := files.ReadFile(name)
	return err != nil || loader.IsProgram(data)
}

func openAll(files *dosfs.FS, names []string) ([]*loader.Image, error) {
	images := make([]*loader.Image, len(names))
	for i, name := range names {
		var err error
		if images[i], err = loader.Open(files, name); err != nil {
			return nil, err
		}
	}
	return images, nil
}

func openROMs(files *dosfs.FS, specs []string, symbols *loader.Image) ([]*loader.Image, error) {
	images := make([]*loader.Image, len(specs))
	for i, spec := range specs {
		rom, name, err := parseLoad(spec, symbols)
		if err != nil {
			return nil, FlagError("load", spec, err)
		}
		if images[i], err = rom.Open(files, name); err != nil {
			return nil, err
		}
	}
	return images, nil
}

// NewMachine returns a machine that has been reset and loaded, or restored.
func (p *Program) NewMachine() (*board.Machine, error) {
	m, err := board.New(p.Board)
	switch {
	case err != nil:
	case p.snapshot != nil:
		err = p.restore(m)
	case p.contents != nil:
		err = m.Load(p.contents)
	}
	if err != nil {
		return nil, err
	}
	m.SetSymbols(p.Image)
	return m, nil
}

// restore lays ROM images over the snapshot without the board's after-load settings.
func (p *Program) restore(m *board.Machine) error {
	if err := m.Restore(p.snapshot); err != nil || p.contents == nil {
		return err
	}
	for _, segment := range p.contents.Segments {
		for i, word := range segment.Words {
			m.Poke(segment.Space, segment.Load+uint16(i), word)
		}
	}
	return nil
}
