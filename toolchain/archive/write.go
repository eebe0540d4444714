package archive

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"strings"
)

// noOwner is the user, group and mode that TI's archiver writes.
const noOwner = "0     0     0       "

// Bytes encodes the archive, with an index of its members' Symbols if they have any.
func (a *Archive) Bytes() ([]byte, error) {
	fields, longNames, err := a.nameFields()
	if err != nil {
		return nil, err
	}
	index, size := a.index(len(longNames))
	if size > MaxFileSize {
		return nil, fmt.Errorf("archive would be larger than the limit of %d MiB", MaxFileSize>>20)
	}
	out := append(make([]byte, 0, size), magic...)
	if len(index) > 0 {
		out = appendMember(out, indexName, &Member{Data: index})
	}
	if len(longNames) > 0 {
		out = appendMember(out, longNamesName, &Member{Data: longNames})
	}
	for i := range a.Members {
		out = appendMember(out, fields[i], &a.Members[i])
	}
	return out, nil
}

// nameFields returns the name field of each member's header, and the table of names too long for one.
func (a *Archive) nameFields() (fields []string, longNames []byte, err error) {
	fields = make([]string, len(a.Members))
	for i := range a.Members {
		name := a.Members[i].Name
		switch {
		case name == "" || len(name) > MaxNameLength || strings.Contains(name, "/\n"):
			return nil, nil, fmt.Errorf("an archive cannot hold a member called %.64q", name)
		case len(name) < timeAt && name[0] != '/' && name[0] > ' ':
			fields[i] = name + "/"
		default:
			fields[i] = fmt.Sprintf("/%d", len(longNames))
			longNames = append(append(longNames, name...), "/\n"...)
		}
	}
	return fields, longNames, nil
}

// stored returns the bytes that a member with size bytes of data takes.
func stored(size int) int { return headerSize + size + size%2 }

// index returns the contents of the symbol index and the size of the whole archive.
func (a *Archive) index(longNamesSize int) (index []byte, size int) {
	count, names := 0, []byte(nil)
	for i := range a.Members {
		for _, symbol := range a.Members[i].Symbols {
			count++
			names = append(append(names, symbol...), 0)
		}
	}
	names = append(names, make([]byte, len(names)%2)...)

	size = len(magic)
	if count > 0 {
		size += stored(4 + 4*count + len(names))
		index = binary.BigEndian.AppendUint32(index, uint32(count))
	}
	if longNamesSize > 0 {
		size += stored(longNamesSize)
	}
	for i := range a.Members {
		for range a.Members[i].Symbols {
			index = binary.BigEndian.AppendUint32(index, uint32(size))
		}
		size += stored(len(a.Members[i].Data))
	}
	return append(index, names...), size
}

func appendMember(out []byte, nameField string, m *Member) []byte {
	const latestTime = 999_999_999_999 // twelve digits
	out = append(append(out, nameField...), strings.Repeat(" ", timeAt-len(nameField))...)
	out = fmt.Appendf(out, "%-12d%s%-10d%s", min(max(m.Time, 0), latestTime), cmp.Or(m.owner, noOwner), len(m.Data), headerEnd)
	out = append(out, m.Data...)
	if len(m.Data)%2 == 1 {
		out = append(out, '\n')
	}
	return out
}
