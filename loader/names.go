package loader

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/c5xsim/c5xsim/internal/textfile"
	"github.com/c5xsim/c5xsim/mem"
	"github.com/c5xsim/c5xsim/toolchain/diag"
)

// IsName reports whether the assembler would take the text as a symbol.
func IsName(text string) bool {
	for i, c := range []byte(text) {
		letter := c|0x20 >= 'a' && c|0x20 <= 'z' || c == '_'
		if !letter && (i == 0 || c != '$' && (c < '0' || c > '9')) {
			return false
		}
	}
	return text != ""
}

// ParseAddress reads an address written as 0x1f, 1Fh or 31.
func ParseAddress(text string) (uint16, error) {
	digits, base := strings.ToLower(text), 10
	if rest, ok := strings.CutPrefix(digits, "0x"); ok {
		digits, base = rest, 16
	} else if rest, ok := strings.CutSuffix(digits, "h"); ok {
		digits, base = rest, 16
	}
	address, err := strconv.ParseUint(digits, base, 16)
	if err != nil {
		return 0, fmt.Errorf("%+.40q is not an address from 0 to 0xffff", text)
	}
	return uint16(address), nil
}

// WriteNames writes the user's names, a line each: "prog 0x0843 main".
func (im *Image) WriteNames(w io.Writer) error {
	var text []byte
	for _, name := range im.names {
		text = fmt.Appendf(text, "%-4s 0x%04x %s\n", name.Space, name.Address, name.Name)
	}
	_, err := w.Write(text)
	return err
}

// ReadNames adds the names in a file of the kind that WriteNames writes, in which # and ;
// start comments. It adds none if any line is wrong.
func (im *Image) ReadNames(file string, data []byte) error {
	text, err := textfile.Decode(data)
	if err != nil {
		return fileError(file, "%v", err)
	}
	names := slices.Clone(im.names)
	for number, line := range textfile.Lines(text) {
		if comment := strings.IndexAny(line, "#;"); comment >= 0 {
			line = line[:comment]
		}
		if fields := strings.Fields(line); len(fields) > 0 {
			name, err := parseName(fields)
			if err != nil {
				return diag.Errorf(diag.Pos{File: file, Line: number}, "%v", err)
			}
			names = append(names, name)
		}
	}
	last := make(map[string]int, len(names))
	for i, name := range names {
		last[name.Name] = i
	}
	im.names, im.once = nil, sync.Once{}
	for i, name := range names {
		if last[name.Name] == i {
			im.names = append(im.names, name)
		}
	}
	return nil
}

func parseName(fields []string) (Symbol, error) {
	space, ok := mem.ParseSpace(fields[0])
	if !ok || len(fields) != 3 {
		return Symbol{}, fmt.Errorf("a line must give a space (prog, data or io), an address and a name, as in %q", "prog 0x0843 main")
	}
	address, err := ParseAddress(fields[1])
	if err == nil && !IsName(fields[2]) {
		err = fmt.Errorf("%+.40q is not a name: use letters, digits, _ and $, and start with a letter or _", fields[2])
	}
	return userName(fields[2], space, address), err
}
