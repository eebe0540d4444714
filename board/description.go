package board

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/c5xsim/c5xsim/cpu"
	"github.com/c5xsim/c5xsim/internal/dosfs"
	"github.com/c5xsim/c5xsim/mem"
)

// Description is a board. It does not change once it has been read.
type Description struct {
	Name, Summary, Chip string
	ClockHz             float64  // machine cycles a second
	Files               []string // the board file and the images that it names
	Wires               []Wire   // for the caller to open and Connect

	text       string // of the board file
	chip       chip
	bootLoader bool
	mpmc       bool
	strict     bool // an access where there is nothing is a fault
	layout     mem.Layout
	names      []string // of the banks
	images     []image
	start      []setting
	serial     serialWiring
	pins       pinWiring
	interrupts []Schedule
}

// Wire is a board file's connection of files to a port or a pin.
type Wire struct {
	Port    *uint16
	Pin     string // "bio" or "xf", if Port is nil
	In, Out string // paths, or ""
}

// image is words for a bank, or for on-chip ROM.
type image struct {
	bank, offset int
	words        []uint16
}

const onChipROM = -1

type setting struct {
	register Register
	value    uint32
}

// serialWiring says what is at the far end of a serial port.
type serialWiring struct {
	port      int
	codec     bool
	resetByBR bool
	rateHz    float64 // of a link, unless its input has a rate; 0 if it follows the program
	masterHz  float64 // of the codec's crystal; 0 if TOUT clocks it
}

type pinWiring struct {
	bioLow, bioFollowsXF bool
	bio, hint            []cpu.Interrupt // what a falling edge raises: at most one each
}

//go:embed builtin/*.toml
var builtin embed.FS

// Builtin lists the names of the built-in boards.
func Builtin() []string { return append(chipNames(), "dsk50") }

// Source returns the board file of a built-in board.
func Source(name string) (string, bool) {
	if name = strings.ToLower(name); !slices.Contains(Builtin(), name) {
		return "", false
	}
	text, err := builtin.ReadFile("builtin/" + name + ".toml")
	return string(text), err == nil
}

// Source returns the text of the board file.
func (d *Description) Source() string { return d.text }

// HasCodec reports whether the samples pass through a TLC32040.
func (d *Description) HasCodec() bool { return d.serial.codec }

// TimerClocksCodec reports whether TOUT is a codec's master clock.
func (d *Description) TimerClocksCodec() bool { return d.serial.codec && d.serial.masterHz == 0 }

// Open returns the built-in board of that name, or else reads a board file.
func Open(nameOrPath string) (*Description, error) { return OpenFS(nil, nameOrPath) }

// OpenFS is Open with a board file and its images taken from fsys; nil is the computer's own files.
func OpenFS(fsys fs.FS, nameOrPath string) (*Description, error) {
	if source, ok := Source(nameOrPath); ok {
		return parse(strings.ToLower(nameOrPath), []byte(source), nil)
	}
	files := dosfs.New(fsys)
	before := slices.Clone(files.Inputs())
	data, err := files.ReadFile(nameOrPath)
	if errors.Is(err, fs.ErrNotExist) && path.Ext(nameOrPath) == "" {
		return nil, fmt.Errorf("there is no board %q: give a FILE.toml, or one of %s", nameOrPath, strings.Join(Builtin(), ", "))
	} else if err != nil {
		return nil, err
	}
	d, err := parse(nameOrPath, data, files)
	if err != nil {
		return nil, err
	}
	d.Files = slices.DeleteFunc(slices.Clone(files.Inputs()), func(name string) bool { return slices.Contains(before, name) })
	return d, nil
}

// sameHardware reports whether a snapshot of one board fits the other.
func (d *Description) sameHardware(other *Description) bool {
	return d == other || d.chip == other.chip && d.serial == other.serial &&
		slices.Equal(d.layout.Banks, other.layout.Banks) && slices.Equal(d.layout.Regions, other.layout.Regions)
}
