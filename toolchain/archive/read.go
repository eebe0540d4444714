package archive

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// ErrNotArchive is the error for data that does not begin like an archive.
var ErrNotArchive = errors.New("not an archive")

// Parse decodes an archive. The members' Data are slices of data. Its errors do not name the file.
//
// An object library that has no index, as other archivers leave it, gets its Symbols from the objects.
func Parse(data []byte) (*Archive, error) {
	if !Is(data) {
		return nil, ErrNotArchive
	}
	r := reader{memberAt: map[int]int{}}
	for offset := len(magic); offset < len(data); {
		if isPadding(data[offset:]) {
			break
		}
		size, err := r.member(data[offset:], offset)
		if err != nil {
			return nil, err
		}
		offset += headerSize + size + size%2
	}
	if err := r.assignSymbols(); err != nil {
		return nil, err
	}
	return &Archive{Members: r.members}, nil
}

type reader struct {
	members   []Member
	memberAt  map[int]int // file offset of a header to its place in members
	index     []byte
	longNames string
}

// isPadding reports whether rest is what DOS and modem transfers leave at the end of a file.
func isPadding(rest []byte) bool { return len(bytes.TrimLeft(rest, "\x1a\x00\r\n")) == 0 }

func damaged(format string, args ...any) error {
	return fmt.Errorf("archive is cut short or damaged: "+format, args...)
}

// member reads the member at the start of rest and returns its size.
func (r *reader) member(rest []byte, offset int) (int, error) {
	if len(rest) < headerSize || string(rest[endAt:headerSize]) != headerEnd {
		return 0, damaged("there is no member header at byte %d", offset)
	}
	header := string(rest[:headerSize])
	name := strings.TrimRight(header[:timeAt], " ")
	size, err := strconv.Atoi(strings.TrimSpace(header[sizeAt:endAt]))
	if err != nil || size < 0 {
		return 0, damaged("the header at byte %d has no valid size", offset)
	}
	if left := len(rest) - headerSize; size > left {
		return 0, damaged("the member at byte %d should have %d bytes, but %d are left", offset, size, left)
	}
	data := rest[headerSize : headerSize+size : headerSize+size]
	switch name {
	case indexName:
		r.index = data
	case longNamesName:
		r.longNames = string(data)
	default:
		m := Member{Data: data, owner: header[ownerAt:sizeAt]}
		m.Time, _ = strconv.ParseInt(strings.TrimSpace(header[timeAt:ownerAt]), 10, 64) // may be blank
		if m.Name = r.name(name); m.Name == "" {
			return 0, damaged("the member at byte %d has no valid name", offset)
		}
		r.memberAt[offset] = len(r.members)
		r.members = append(r.members, m)
	}
	return size, nil
}

// name decodes a header's name field: "name/", or "/offset" into the table of long names.
func (r *reader) name(field string) string {
	digits, long := strings.CutPrefix(field, "/")
	offset, err := strconv.Atoi(digits)
	if !long || err != nil {
		return strings.TrimSuffix(field, "/")
	}
	if offset < 0 || offset >= len(r.longNames) {
		return ""
	}
	rest := r.longNames[offset:]
	if name, _, ok := strings.Cut(rest[:min(len(rest), MaxNameLength+2)], "/\n"); ok {
		return name
	}
	return ""
}

func (r *reader) assignSymbols() error {
	if r.index == nil {
		for i := range r.members {
			// A member that only looks like an object is still a member; it just defines nothing.
			_ = r.members[i].findSymbols()
		}
		return nil
	}
	if len(r.index) < 4 || int64(binary.BigEndian.Uint32(r.index)) > int64(len(r.index)/4-1) {
		return damaged("the symbol index is shorter than its count")
	}
	count := int(binary.BigEndian.Uint32(r.index))
	offsets, names := r.index[4:], string(r.index[4+4*count:])
	for i := range count {
		name, rest, terminated := strings.Cut(names, "\x00")
		if !terminated {
			return damaged("the symbol index has %d of its %d names", i, count)
		}
		offset := binary.BigEndian.Uint32(offsets[4*i:])
		place, found := r.memberAt[int(offset)]
		if !found {
			return damaged("the index puts symbol %.64s in a member at byte %d, and there is none", name, offset)
		}
		r.members[place].Symbols = append(r.members[place].Symbols, name)
		names = rest
	}
	return nil
}
