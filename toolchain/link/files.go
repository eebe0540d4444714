package link

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/c5xsim/c5xsim/internal/dosfs"
	"github.com/c5xsim/c5xsim/toolchain/coff"
	"github.com/c5xsim/c5xsim/toolchain/link/internal/script"
)

// Output is a file that the options ask for.
type Output struct {
	Path string
	Data []byte
}

// Outputs returns the linked file in its format, then the map and the file of symbols if they were asked for.
func (r *Result) Outputs() ([]Output, error) {
	l := r.linker
	encode := r.File.Bytes
	if l.format == formatBinary {
		encode = r.Binary
	}
	var outputs []Output
	for _, wanted := range []struct {
		path   string
		encode func() ([]byte, error)
	}{
		{l.outputPath(), encode},
		{outputPath(l.mapName, ".map"), func() ([]byte, error) { return r.Map(), nil }},
		{outputPath(l.symbolsName, ".out"), r.File.Bytes},
	} {
		if wanted.path == "" {
			continue
		}
		data, err := wanted.encode()
		if err != nil {
			return nil, fmt.Errorf("cannot write %s: %w", wanted.path, err)
		}
		outputs = append(outputs, Output{wanted.path, data})
	}
	return outputs, nil
}

func (l *linker) outputPath() string {
	switch {
	case l.outputName.Text == "":
		return "a.out"
	case l.gnu || l.format == formatBinary:
		return outputPath(l.outputName, "")
	}
	return outputPath(l.outputName, ".out")
}

// outputPath adds the extension that TI's linker would.
func outputPath(name script.Word, extension string) string {
	if name.Text == "" || name.Text == "-" || strings.HasPrefix(name.Text, "/dev/") {
		return name.Text
	}
	return dosfs.WithExtension(dosfs.Slash(name.Text), extension)
}

// Binary returns the loaded words, low byte first, from the lowest load address to the highest. Gaps have the
// value of -f. It fails if words are loaded on two pages, which a flat file cannot tell apart.
func (r *Result) Binary() ([]byte, error) {
	if !r.File.Executable() {
		return nil, errors.New("a partial link cannot be a flat binary")
	}
	loaded := slices.DeleteFunc(slices.Clone(r.File.Sections), func(s *coff.Section) bool { return !s.Loaded() })
	if len(loaded) == 0 {
		return nil, nil
	}
	first := loaded[0]
	start, end := first.Load, first.Load
	for _, s := range loaded {
		if s.Page != first.Page {
			return nil, fmt.Errorf("a flat binary holds one page, but %s is loaded on page %d and %s on page %d", first.Name, first.Page, s.Name, s.Page)
		}
		start, end = min(start, s.Load), max(end, s.Load+s.Size)
	}
	words := slices.Repeat([]uint16{uint16(r.linker.fill.value)}, int(end-start))
	for _, s := range loaded {
		copy(words[s.Load-start:], s.Data)
	}
	return binary.Append(nil, binary.LittleEndian, words)
}
