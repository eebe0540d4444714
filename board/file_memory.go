package board

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/c5xsim/c5xsim/loader"
	"github.com/c5xsim/c5xsim/mem"
	"github.com/c5xsim/c5xsim/toolchain/diag"
)

type memoryTable struct {
	Name       string   `toml:"name"`
	Type       string   `toml:"type"`
	At         []string `toml:"at"`
	Words      *int64   `toml:"words"`
	WaitStates *int64   `toml:"wait_states"`
	Global     bool     `toml:"global"`
	Image      string   `toml:"image"`
}

const (
	maxRegions    = 1024
	maxWaitStates = 1000
)

func (p *parser) readMemory(at place, t memoryTable) {
	if len(t.At) == 0 || t.Words == nil {
		p.errorf(at, "a [[memory]] needs words, and a list of places such as at = [\"data:0x8000\"]")
		return
	}
	if len(p.layout.Regions)+len(t.At) > maxRegions {
		p.errorf(at.key("at"), "more than the limit of %d places for memory", maxRegions)
		return
	}
	region := mem.Region{
		Bank:     len(p.layout.Banks),
		Words:    int(number(p, at.key("words"), t.Words, 1, 1, loader.SpaceSize)),
		ReadOnly: p.choice(at.key("type"), t.Type, "ram", "rom") == 1,
		Ready:    int(number(p, at.key("wait_states"), t.WaitStates, 0, 0, maxWaitStates)),
		Global:   t.Global,
	}
	p.layout.Banks = append(p.layout.Banks, region.Words)
	p.names = append(p.names, cmp.Or(t.Name, strings.ToUpper(cmp.Or(t.Type, "ram"))))
	first := len(p.layout.Regions)
	for i, text := range t.At {
		p.addRegion(append(at.key("at"), i), text, region)
	}
	if t.Image != "" && first < len(p.layout.Regions) {
		p.readImage(at.key("image"), t.Image, region.Bank, p.layout.Regions[first].Start, region.Words)
	}
}

func (p *parser) addRegion(at place, text string, r mem.Region) {
	var ok bool
	if r.Space, r.Start, ok = parsePlace(text); !ok {
		p.errorf(at, "%q is not a place: write prog, data or io, a colon and an address, as in \"data:0x8000\"", text)
		return
	}
	clash := slices.IndexFunc(p.layout.Regions, func(other mem.Region) bool {
		return other.Space == r.Space && other.Global == r.Global &&
			int(other.Start) < int(r.Start)+r.Words && int(r.Start) < int(other.Start)+other.Words
	})
	mixed := slices.ContainsFunc(p.layout.Regions, func(other mem.Region) bool {
		return other.Bank == r.Bank && (other.Space == mem.IO) != (r.Space == mem.IO)
	})
	switch {
	case int(r.Start)+r.Words > loader.SpaceSize:
		p.errorf(at, "0x%x words from %s pass the end of the space", r.Words, text)
	case r.Global && (r.Space != mem.Data || r.Start < 0x8000):
		p.errorf(at, "global memory must lie in data space from 0x8000 up")
	case clash >= 0:
		p.errorf(at, "%s overlaps %q at 0x%04x", text, p.names[p.layout.Regions[clash].Bank], p.layout.Regions[clash].Start)
	case mixed:
		p.errorf(at, "memory in I/O space cannot also answer in program or data space")
	default:
		p.layout.Regions = append(p.layout.Regions, r)
	}
}

// parsePlace reads SPACE:ADDRESS, where the address is decimal, 0x8000 or 8000h.
func parsePlace(text string) (mem.Space, uint16, bool) {
	name, digits, _ := strings.Cut(strings.ToLower(text), ":")
	space, ok := mem.ParseSpace(strings.TrimSpace(name))
	digits, base := strings.TrimSpace(digits), 10
	if hex, found := strings.CutPrefix(digits, "0x"); found {
		digits, base = hex, 16
	} else if hex, found := strings.CutSuffix(digits, "h"); found {
		digits, base = hex, 16
	}
	address, err := strconv.ParseUint(digits, base, 16)
	return space, uint16(address), ok && err == nil
}

// readImage reads the contents of a memory whose first word lies at start.
func (p *parser) readImage(at place, spec string, bank int, start uint16, words int) {
	if p.files == nil {
		return
	}
	name := p.beside(spec)
	if low, high, ok := strings.Cut(spec, ","); ok {
		if _, isLayout := loader.ParseLayout(high); !isLayout {
			name = p.beside(low) + "," + p.beside(high)
		}
	}
	contents, err := loader.ROM{Address: start}.Open(p.files, name)
	if problem, ok := errors.AsType[diag.Diagnostic](err); ok {
		p.problems = append(p.problems, problem)
		return
	} else if err != nil {
		p.errorf(at, "%v", err)
		return
	}
	for _, segment := range contents.Segments {
		offset := int(segment.Load) - int(start)
		if offset < 0 || offset+len(segment.Words) > words {
			p.errorf(at, "%s does not fit: it has 0x%x words at 0x%04x, and the memory has 0x%x at 0x%04x",
				spec, len(segment.Words), segment.Load, words, start)
			return
		}
		p.images = append(p.images, image{bank, offset, segment.Words})
	}
}
