package loader

import (
	"slices"
	"strconv"
	"sync"

	"github.com/c5xsim/c5xsim/mem"
)

// Symbol is a name for an address or a number. Names from files are safe to print.
type Symbol struct {
	Name    string
	Kind    SymbolKind
	Space   mem.Space // meaningless for a Constant
	Address uint16    // the run address, or the low word of a Constant
	Value   int32     // Address, or the whole of a Constant
	Segment *Segment  // that defines it; nil for a Constant and a UserName
}

// SymbolKind says where a symbol comes from. Where two share a name or an address, the later
// kind wins.
type SymbolKind uint8

// The kinds of symbol.
const (
	Marker   SymbolKind = iota // a section's name, or a bound that the linker adds, such as etext
	Constant                   // a number, from .set or the linker
	Local                      // a label that its file keeps to itself
	Global
	UserName // from AddName
)

// String names the kind in lower case.
func (k SymbolKind) String() string {
	return [...]string{"section", "constant", "local", "global", "user"}[k]
}

// Location is an address given as a symbol and the words past it.
type Location struct {
	Symbol
	Offset uint16
}

// String spells the location as "fir" or "fir+3".
func (l Location) String() string {
	if l.Offset == 0 {
		return l.Name
	}
	return l.Name + "+" + strconv.Itoa(int(l.Offset))
}

// Symbols lists every symbol, those from files first. Callers must not change the list.
func (im *Image) Symbols() []Symbol { return im.indexed().symbols }

// Lookup finds a symbol by its exact name. Failing that it tries the name as C spells it,
// which the compiler prefixes with an underscore.
func (im *Image) Lookup(name string) (Symbol, bool) {
	x := im.indexed()
	i, ok := x.byName[name]
	if !ok {
		if i, ok = x.byName["_"+name]; !ok {
			return Symbol{}, false
		}
	}
	return x.symbols[i], true
}

// Locate names an address by the nearest symbol at or before it in the same segment. Outside
// the segments only the user's names reach past their own address.
func (im *Image) Locate(space mem.Space, address uint16, memory Memory) (Location, bool) {
	x := im.indexed()
	segment := im.SegmentAt(space, address, memory)
	best, _ := lastAtOrBefore(x.inSegment[segment], address, symbolAddress)
	if loose, ok := lastAtOrBefore(x.loose[space], address, symbolAddress); ok && reaches(loose, segment, address) {
		if best == nil || loose.Address > best.Address || loose.Address == best.Address && loose.Kind > best.Kind {
			best = loose
		}
	}
	if best == nil {
		return Location{}, false
	}
	return Location{*best, address - best.Address}, true
}

func symbolAddress(s *Symbol) uint16 { return s.Address }

// reaches reports whether a symbol that lies in no segment of its own may name the address.
func reaches(loose *Symbol, segment *Segment, address uint16) bool {
	switch own := loose.Segment; {
	case loose.Address == address:
		return true
	case segment != nil:
		return loose.Address >= segment.Run && loose.Kind == UserName
	case own != nil: // a .label, which names the words that wait at their load address
		return own.Moves() && loose.Address >= own.Load && int(address) < int(own.Load)+own.Size
	default:
		return loose.Kind == UserName && loose.Space == mem.Program
	}
}

// NameAt spells an address as Locate finds it, or returns "" if it has no name.
func (im *Image) NameAt(space mem.Space, address uint16, memory Memory) string {
	if location, ok := im.Locate(space, address, memory); ok {
		return location.String()
	}
	return ""
}

// AddName names an address. It replaces an earlier name of the user's that is spelt the same.
func (im *Image) AddName(name string, space mem.Space, address uint16) {
	im.RemoveName(name)
	im.names = append(im.names, userName(name, space, address))
	im.once = sync.Once{}
}

func userName(name string, space mem.Space, address uint16) Symbol {
	return Symbol{Name: name, Kind: UserName, Space: space, Address: address, Value: int32(address)}
}

// RemoveName forgets one of the user's names, and reports whether there was one.
func (im *Image) RemoveName(name string) bool {
	before := len(im.names)
	im.names = slices.DeleteFunc(im.names, func(s Symbol) bool { return s.Name == name })
	im.once = sync.Once{}
	return len(im.names) < before
}
