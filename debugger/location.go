package debugger

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/c5xsim/c5xsim/internal/plain"
	"github.com/c5xsim/c5xsim/loader"
	"github.com/c5xsim/c5xsim/mem"
)

// Site is a place in the program at which to stop.
type Site struct {
	Address uint16
	Symbol  string // as in "fir+3", or ""
	SourceLine

	segment *loader.Segment // the overlay that is meant; nil for whatever is there
}

// Overlaps reports whether a breakpoint at one site could stop the machine at the other.
func (s Site) Overlaps(other Site) bool {
	return s.Address == other.Address && (s.segment == other.segment || s.segment == nil || other.segment == nil)
}

// Resolve finds the places that a location means. As in gdb, it is FILE:LINE, a LINE of the
// current file, +LINES or -LINES from here, a symbol, or *ADDRESS; "" is PC. The star may be
// left out unless the address is a decimal number and the program has source lines.
func (d *Debugger) Resolve(location string) ([]Site, error) {
	location = d.absolute(location)
	if colon := strings.LastIndexByte(location, ':'); colon > 0 {
		file, rest := strings.Trim(location[:colon], `"'`), strings.TrimSpace(location[colon+1:])
		if _, isSpace := mem.ParseSpace(file); !isSpace {
			if number, err := strconv.Atoi(rest); err == nil {
				return d.resolveLine(file, number)
			}
			if sites := d.resolveSymbol(rest, file); len(sites) > 0 {
				return sites, nil
			}
			return nil, fmt.Errorf("no line or label %q in %s", rest, plain.Text(file))
		}
		location = strings.TrimPrefix(strings.ToLower(file)+":", "prog:") + rest
	}
	if sites := d.resolveSymbol(location, ""); len(sites) > 0 {
		return sites, nil
	}
	return d.resolveAddress(strings.TrimPrefix(location, "*"))
}

// LineOf returns the source line that a location means, even one that made no code.
func (d *Debugger) LineOf(location string) (SourceLine, error) {
	location = d.absolute(location)
	colon := strings.LastIndexByte(location, ':')
	if number, err := strconv.Atoi(location[colon+1:]); err == nil && colon > 0 {
		if sites, err := d.resolveLine(strings.Trim(location[:colon], `"'`), 1); err == nil {
			return SourceLine{sites[0].File, max(number, 1)}, nil
		}
	}
	sites, err := d.Resolve(location)
	if err != nil {
		return SourceLine{}, err
	}
	return sites[0].SourceLine, nil
}

// absolute spells a location so that it does not depend on where the machine is.
func (d *Debugger) absolute(location string) string {
	location = strings.TrimSpace(location)
	if location == "" {
		return fmt.Sprintf("*%#04x", d.PC())
	}
	number, err := strconv.Atoi(location)
	if err != nil {
		return location
	}
	here := d.Frames()[0].SourceLine
	if files := d.image.Files(); here.Line == 0 && len(files) > 0 {
		here.File = files[0]
	}
	if here.File == "" {
		return location
	}
	if location[0] == '+' || location[0] == '-' {
		number += here.Line
	}
	return here.File + ":" + strconv.Itoa(number)
}

func (d *Debugger) resolveLine(file string, number int) ([]Site, error) {
	lines, found := d.image.FindLine(file, max(number, 1))
	if len(lines) == 0 {
		if first, _ := d.image.FindLine(file, 1); len(first) > 0 {
			return nil, fmt.Errorf("%s has no code at or after line %d; for an address, write *ADDRESS", plain.Text(file), number)
		}
		if len(d.image.Files()) == 0 {
			return nil, errors.New("the program has no source lines: debug its sources, or build it with -g")
		}
		return nil, fmt.Errorf("no source file %s has code in this program", plain.Text(file))
	}
	var sites []Site
	for _, line := range lines {
		site := d.siteAt(pastPrologue(line.Segment, line.Address), line.Segment)
		for at := (&loader.SourceLine{File: line.File, Line: line.Line, Caller: line.Caller}); at != nil; at = at.Caller {
			if at.Line == found && site.Address == line.Address {
				site.SourceLine = SourceLine{at.File, found}
			}
		}
		if !slices.Contains(sites, site) {
			sites = append(sites, site)
		}
	}
	return sites, nil
}

// resolveSymbol finds every label of a name, since files may each have their own. File may be "".
func (d *Debugger) resolveSymbol(name, file string) (sites []Site) {
	meant, ok := d.image.Lookup(name)
	if !ok {
		return nil
	}
	for _, symbol := range d.image.Symbols() {
		if symbol.Name != meant.Name || symbol.Space != mem.Program || symbol.Kind == loader.Constant ||
			file == "" && symbol.Kind != meant.Kind {
			continue
		}
		site := d.siteAt(pastPrologue(symbol.Segment, symbol.Address), symbol.Segment)
		if site.Address == symbol.Address {
			site.Symbol = symbol.Name
		}
		if (file == "" || d.isInFile(site, file)) && !slices.Contains(sites, site) {
			sites = append(sites, site)
		}
	}
	return sites
}

func (d *Debugger) isInFile(site Site, file string) bool {
	lines, _ := d.image.FindLine(file, site.Line)
	return slices.ContainsFunc(lines, func(line loader.Line) bool { return line.Address == site.Address })
}

func (d *Debugger) resolveAddress(text string) ([]Site, error) {
	e, err := d.Scope(0).ParseAddress(text)
	if err != nil {
		return nil, err
	}
	address, err := e.Address(d.machine)
	if err != nil {
		return nil, err
	}
	symbol, isSymbol := d.image.Lookup(strings.TrimSpace(text[:strings.IndexAny(text+"+", "+-")]))
	if space, ok := e.Space(); ok && space != mem.Program && isSymbol && isPlainSymbol(text) {
		return nil, fmt.Errorf("%s is in %s space: use watch, or *%#04x if code runs there", e, space, address)
	}
	return []Site{d.siteAt(address, symbol.Segment)}, nil
}

func isPlainSymbol(text string) bool { return !strings.ContainsAny(text, "+-") }

// pastPrologue moves the start of a C function to where its arguments can be read.
func pastPrologue(segment *loader.Segment, address uint16) uint16 {
	if function := functionIn(segment, address); function != nil {
		return max(address, function.Body)
	}
	return address
}

func functionIn(segment *loader.Segment, address uint16) *loader.Function {
	if segment == nil {
		return nil
	}
	for _, function := range segment.Functions() {
		if address >= function.Address && int(address-function.Address) < function.Size {
			return function
		}
	}
	return nil
}

// siteAt describes an address as a segment has it, whether or not that is in place yet.
func (d *Debugger) siteAt(address uint16, segment *loader.Segment) Site {
	if segment != nil && !segment.Holds(mem.Program, address) {
		segment = nil
	}
	site := Site{Address: address, segment: segment}
	memory := d.memoryWith(segment)
	site.Symbol = d.image.NameAt(mem.Program, address, memory)
	for line, ok := d.image.LineAt(address, memory); ok; ok = false {
		site.SourceLine = SourceLine{line.File, line.Line}
		for call := line.Caller; call != nil; call = call.Caller {
			site.SourceLine = SourceLine{call.File, call.Line}
		}
	}
	return site
}

// memoryWith returns memory as it will be once a segment has been copied to its run address.
func (d *Debugger) memoryWith(segment *loader.Segment) loader.Memory {
	return func(space mem.Space, address uint16) uint16 {
		if segment != nil && segment.Words != nil && segment.Holds(space, address) {
			return segment.Words[address-segment.Run]
		}
		return d.machine.Peek(space, address)
	}
}
