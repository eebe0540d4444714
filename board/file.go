package board

import (
	"cmp"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/c5xsim/c5xsim/board/internal/serial"
	"github.com/c5xsim/c5xsim/cpu"
	"github.com/c5xsim/c5xsim/internal/dosfs"
	"github.com/c5xsim/c5xsim/internal/tomlfile"
	"github.com/c5xsim/c5xsim/toolchain/diag"
)

// file is a board file as it is written. docs/boards.md describes each key.
type file struct {
	Version    int64            `toml:"version"`
	Name       string           `toml:"name"`
	Summary    string           `toml:"summary"`
	Chip       string           `toml:"chip"`
	ClockMHz   *float64         `toml:"clock_mhz"`
	MPMC       *int64           `toml:"mpmc"`
	BootLoader *bool            `toml:"boot_loader"`
	ROM        string           `toml:"rom"`
	Unmapped   string           `toml:"unmapped"`
	Start      map[string]int64 `toml:"start"`
	Memory     []memoryTable    `toml:"memory"`
	Serial     serialTable      `toml:"serial"`
	Pins       pinsTable        `toml:"pins"`
	Port       []portTable      `toml:"port"`
	Interrupt  []interruptTable `toml:"interrupt"`
}

type serialTable struct {
	Device  string   `toml:"device"`
	Port    string   `toml:"port"`
	Reset   string   `toml:"reset"`
	RateHz  *float64 `toml:"rate_hz"`
	MCLKMHz *float64 `toml:"mclk_mhz"`
}

type pinsTable struct {
	BIO           string `toml:"bio"`
	BIOIn         string `toml:"bio_in"`
	XFOut         string `toml:"xf_out"`
	BIOInterrupt  string `toml:"bio_interrupt"`
	HINTInterrupt string `toml:"hint_interrupt"`
}

type portTable struct {
	Address *int64 `toml:"address"`
	In      string `toml:"in"`
	Out     string `toml:"out"`
}

type interruptTable struct {
	Name  string `toml:"name"`
	At    *int64 `toml:"at"`
	Every *int64 `toml:"every"`
}

const (
	fileVersion     = 1
	defaultClockMHz = 20
	defaultRateHz   = 8000
	maxTables       = 256 // of each kind
	maxCycle        = 1 << 62
)

// place is the path of keys and indexes to a value.
type place []any

func (p place) key(name string) place { return append(slices.Clip(p), name) }

// parser checks a file's values and gathers every problem.
type parser struct {
	*Description
	document *tomlfile.Document
	files    *dosfs.FS // nil to leave out whatever names a file
	problems diag.List
}

func parse(name string, data []byte, files *dosfs.FS) (*Description, error) {
	var f file
	document, err := tomlfile.Decode(name, data, &f)
	if err != nil {
		return nil, err
	}
	base := path.Base(dosfs.Slash(name))
	d := &Description{Name: cmp.Or(f.Name, strings.TrimSuffix(base, path.Ext(base))), Summary: f.Summary, text: document.Text()}
	p := &parser{Description: d, document: document, files: files}
	if p.readChip(&f); len(p.problems) > 0 {
		return nil, p.problems
	}
	p.readStart(f.Start)
	p.readSerial(f.Serial)
	p.readPins(f.Pins)
	eachTable(p, "memory", f.Memory, p.readMemory)
	eachTable(p, "port", f.Port, p.readPort)
	eachTable(p, "interrupt", f.Interrupt, p.readInterrupt)
	if len(p.problems) > 0 {
		return nil, p.problems
	}
	return d, nil
}

func eachTable[T any](p *parser, key string, tables []T, read func(place, T)) {
	if len(tables) > maxTables {
		p.errorf(place{key, maxTables}, "more than the limit of %d [[%s]] tables", maxTables, key)
		return
	}
	for i, table := range tables {
		read(place{key, i}, table)
	}
}

func (p *parser) errorf(at place, format string, args ...any) {
	p.problems = append(p.problems, diag.Errorf(p.document.Pos(at...), format, args...))
}

// choice gives the index of a value among the choices. An absent value is the first.
func (p *parser) choice(at place, value string, choices ...string) int {
	index := slices.Index(choices, strings.ToLower(cmp.Or(value, choices[0])))
	if index < 0 {
		p.errorf(at, "%s is %q; it must be one of %s", at[len(at)-1], value, strings.Join(choices, ", "))
	}
	return max(index, 0)
}

// number gives a value that must lie in a range, or the fallback if it is absent or does not.
func number[T int64 | float64](p *parser, at place, value *T, fallback, low, high T) T {
	if value == nil {
		return fallback
	}
	if inRange := *value >= low && *value <= high; !inRange { // NaN is in no range
		p.errorf(at, "%s is %v; it must be from %v to %v", at[len(at)-1], *value, low, high)
		return fallback
	}
	return *value
}

// beside resolves a path against the board file's folder.
func (p *parser) beside(name string) string {
	if name = dosfs.Slash(name); name == "" || path.IsAbs(name) || filepath.IsAbs(name) {
		return name
	}
	return path.Join(path.Dir(dosfs.Slash(p.document.Name)), name)
}

func (p *parser) readChip(f *file) {
	if f.Version > fileVersion {
		p.errorf(place{"version"}, "the board file is version %d, and this c5xsim reads version %d", f.Version, fileVersion)
	}
	if f.Chip == "" {
		p.errorf(nil, "the board has no chip: add a line such as chip = \"c50\"")
		return
	}
	p.chip = chips[p.choice(place{"chip"}, strings.TrimPrefix(strings.ToLower(f.Chip), "tms320"), chipNames()...)]
	p.Chip, p.layout.Chip = p.chip.name, p.chip.memory
	p.layout.Chip.HostPort, p.layout.Chip.BufferedPort = p.chip.hostPort, p.chip.secondPort == serial.Buffered
	p.ClockHz = 1e6 * number(p, place{"clock_mhz"}, f.ClockMHz, defaultClockMHz, 0.001, 1000)
	p.mpmc = number(p, place{"mpmc"}, f.MPMC, 1, 0, 1) == 1
	p.strict = p.choice(place{"unmapped"}, f.Unmapped, "warn", "fault") == 1
	if p.bootLoader = p.chip.bootLoader; f.BootLoader != nil {
		p.bootLoader = *f.BootLoader
	}
	if f.ROM != "" {
		p.readImage(place{"rom"}, f.ROM, onChipROM, 0, p.chip.memory.ROMWords)
	}
}

func (p *parser) readStart(values map[string]int64) {
	for _, name := range slices.Sorted(maps.Keys(values)) {
		at := place{"start", name}
		if register, ok := LookupRegister(name); ok {
			value := number(p, at, new(values[name]), 0, 0, 1<<register.Bits()-1)
			p.start = append(p.start, setting{register, uint32(value)})
		} else {
			p.errorf(at, "there is no register %q", name)
		}
	}
	// A table has no order, so fields go after the registers that hold them.
	slices.SortStableFunc(p.start, func(a, b setting) int {
		return cmp.Compare(bit(a.register.IsField()), bit(b.register.IsField()))
	})
}

func (p *parser) readSerial(t serialTable) {
	at, s := place{"serial"}, &p.serial
	s.codec = p.choice(at.key("device"), t.Device, "link", "tlc32040") == 1
	s.port = p.choice(at.key("port"), t.Port, "first", "second")
	s.rateHz = number(p, at.key("rate_hz"), t.RateHz, 0, 1, 1e7)
	s.resetByBR = p.choice(at.key("reset"), t.Reset, "none", "br") == 1
	s.masterHz = 1e6 * number(p, at.key("mclk_mhz"), t.MCLKMHz, 0, p.ClockHz/1e9, p.ClockHz/1e6)
	switch {
	case s.port == 1 && p.chip.secondPort == serial.Absent:
		p.errorf(at.key("port"), "the %s has only one serial port", p.Chip)
	case s.codec && t.RateHz != nil:
		p.errorf(at.key("rate_hz"), "rate_hz is for a link: the program sets the rate of a codec")
	case !s.codec && t.Reset != "":
		p.errorf(at.key("reset"), "reset needs device = \"tlc32040\"")
	case !s.codec && t.MCLKMHz != nil:
		p.errorf(at.key("mclk_mhz"), "mclk_mhz needs device = \"tlc32040\"")
	}
}

func (p *parser) readPins(t pinsTable) {
	at := place{"pins"}
	level := p.choice(at.key("bio"), t.BIO, "high", "low", "xf")
	p.pins = pinWiring{
		bioLow:       level == 1,
		bioFollowsXF: level == 2,
		bio:          p.interruptPin(at.key("bio_interrupt"), t.BIOInterrupt),
		hint:         p.interruptPin(at.key("hint_interrupt"), t.HINTInterrupt),
	}
	if t.HINTInterrupt != "" && !p.chip.hostPort {
		p.errorf(at.key("hint_interrupt"), "the %s has no host port", p.Chip)
	}
	if t.BIOIn != "" {
		p.addWire(Wire{Pin: "bio", In: t.BIOIn})
	}
	if t.XFOut != "" {
		p.addWire(Wire{Pin: "xf", Out: t.XFOut})
	}
}

func (p *parser) interruptPin(at place, name string) []cpu.Interrupt {
	if name == "" {
		return nil
	}
	names := []string{"int1", "int2", "int3", "int4", "nmi"}
	interrupt, _ := ParseInterrupt(names[p.choice(at, name, names...)])
	return []cpu.Interrupt{interrupt}
}

func (p *parser) addWire(w Wire) {
	if p.files != nil {
		w.In, w.Out = p.beside(w.In), p.beside(w.Out)
		p.Wires = append(p.Wires, w)
	}
}

func (p *parser) readPort(at place, t portTable) {
	if t.Address == nil || t.In+t.Out == "" {
		p.errorf(at, "a [[port]] needs an address, and in or out")
		return
	}
	address := uint16(number(p, at.key("address"), t.Address, 0, 0, 0xffff))
	if slices.ContainsFunc(p.Wires, func(w Wire) bool { return w.Port != nil && *w.Port == address }) {
		p.errorf(at.key("address"), "port 0x%04x is already wired", address)
	}
	p.addWire(Wire{Port: &address, In: t.In, Out: t.Out})
}

func (p *parser) readInterrupt(at place, t interruptTable) {
	interrupt, ok := ParseInterrupt(t.Name)
	if !ok || t.At == nil && t.Every == nil {
		p.errorf(at.key("name"), "an [[interrupt]] needs a name such as \"int1\", and at or every")
		return
	}
	every := number(p, at.key("every"), t.Every, 0, 1, maxCycle)
	first := number(p, at.key("at"), t.At, every, 0, maxCycle)
	p.interrupts = append(p.interrupts, Schedule{Interrupt: interrupt, At: uint64(first), Every: uint64(every)})
}
