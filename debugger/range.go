package debugger

import (
	"fmt"
	"strings"

	"github.com/c5xsim/c5xsim/board"
	"github.com/c5xsim/c5xsim/debugger/expr"
	"github.com/c5xsim/c5xsim/loader"
	"github.com/c5xsim/c5xsim/mem"
)

// Range is consecutive words of one space. It never passes the end of the space.
type Range struct {
	Space   mem.Space
	Address uint16
	Words   int
}

// Holds reports whether a word lies in the range.
func (r Range) Holds(space mem.Space, address uint16) bool {
	return space == r.Space && address >= r.Address && int(address-r.Address) < r.Words
}

// String spells the range as ParseRange reads it.
func (r Range) String() string {
	if r.Words == 1 {
		return fmt.Sprintf("%s[0x%04x]", r.Space, r.Address)
	}
	return fmt.Sprintf("%s[0x%04x..0x%04x]", r.Space, r.Address, int(r.Address)+r.Words-1)
}

// ParseRange reads START, START@COUNT, SPACE[FIRST..LAST] or SPACE:ADDRESS:COUNT. START is a word
// such as data[x], a C variable, or an address, which is in data space unless a symbol in it
// says otherwise. C variables are those of a frame.
func (d *Debugger) ParseRange(text string, frame int) (Range, error) {
	return d.ParseRangeIn(mem.Data, text, frame)
}

// ParseRangeIn is ParseRange with another space for a bare address.
func (d *Debugger) ParseRangeIn(usual mem.Space, text string, frame int) (Range, error) {
	return parseRange(d.Scope(frame), d.machine, usual, text)
}

func parseRange(scope expr.Scope, m *board.Machine, usual mem.Space, text string) (Range, error) {
	start, count := splitRange(strings.TrimSpace(text))
	e, err := scope.ParseAddress(start)
	if err != nil {
		return Range{}, err
	}
	r, err := rangeAt(e, m, usual)
	if err != nil || count == "" {
		return r, err
	}
	if e, err = scope.ParseAddress(count); err != nil {
		return Range{}, err
	}
	n, err := e.Count(m)
	if room := uint64((loader.SpaceSize - int(r.Address)) / r.Words); err == nil && (n == 0 || n > room) {
		err = fmt.Errorf("the count from %s[0x%04x] must be 1 to %d, not %d", r.Space, r.Address, room, n)
	}
	r.Words *= int(n)
	return r, err
}

// splitRange turns each spelling of a range into its start and its count, which may be "".
func splitRange(text string) (start, count string) {
	if name, rest, ok := strings.Cut(text, ":"); ok {
		if _, isSpace := mem.ParseSpace(name); isSpace {
			address, count, _ := strings.Cut(strings.Replace(rest, "@", ":", 1), ":")
			return name + "[" + address + "]", count
		}
	}
	if head, last, ok := strings.Cut(text, ".."); ok {
		first := head
		if _, inner, bracketed := strings.Cut(head, "["); bracketed && strings.HasSuffix(last, "]") {
			head, first, last = head+"]", inner, strings.TrimSuffix(last, "]")
		}
		return head, "(" + last + ")-(" + first + ")+1"
	}
	start, count, _ = strings.Cut(text, "@")
	return start, count
}

func rangeAt(e *expr.Expr, m *board.Machine, usual mem.Space) (Range, error) {
	at, isPlace, err := e.Place(m)
	if err != nil {
		return Range{}, err
	}
	if isPointer := e.Type() != nil && e.Type().Kind == loader.Pointer; isPlace && !at.InRegister && !isPointer {
		r, _ := asMemory(at)
		return r, nil
	}
	r := Range{Space: usual, Words: 1}
	if space, ok := e.Space(); ok {
		r.Space = space
	}
	r.Address, err = e.Address(m)
	return r, err
}
