// Package archive reads and writes libraries of objects, sources or macros.
//
// The format is that of TI's dspar, which is System V ar: a list of named members, led in an object library by
// an index of the global symbols that they define.
package archive

import (
	"bytes"
	"fmt"

	"github.com/c5xsim/c5xsim/toolchain/coff"
)

// Archive is a library. Two members may have one name.
type Archive struct {
	Members []Member
}

// Member is a file kept in a library.
type Member struct {
	Name string // as stored: a stranger's archive may hold any text here, paths included
	Time int64  // seconds since 1970
	Data []byte

	// Symbols are the globals that the member defines, as the library's index lists them.
	Symbols []string

	owner string // the user, group and mode fields, kept as they were read
}

// Limits on what is read and written, far above real use.
const (
	MaxFileSize   = coff.MaxFileSize
	MaxNameLength = 255
)

const (
	magic      = "!<arch>\n"
	headerEnd  = "`\n"
	headerSize = 60

	// Where the fields of a member's header begin; the name is first.
	timeAt  = 16
	ownerAt = 28
	sizeAt  = 48
	endAt   = 58

	indexName     = "/"
	longNamesName = "//"
)

// Is reports whether data begins like an archive.
func Is(data []byte) bool { return bytes.HasPrefix(data, []byte(magic)) }

// NewMember makes a member and, if data is an object file, lists the symbols that it defines.
func NewMember(name string, time int64, data []byte) (Member, error) {
	m := Member{Name: name, Time: time, Data: data}
	return m, m.findSymbols()
}

func (m *Member) findSymbols() error {
	if !coff.Is(m.Data) {
		return nil
	}
	object, err := coff.Parse(m.Data)
	if err != nil {
		return fmt.Errorf("member %s: %w", m.Name, err)
	}
	for i := range object.Symbols {
		if s := &object.Symbols[i]; s.IsGlobal() && s.Section != coff.Undefined {
			m.Symbols = append(m.Symbols, s.Name)
		}
	}
	return nil
}
