package outfile

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Check refuses outputs that would overwrite one of inputs, under any name, or each other. Empty names are
// skipped. Call it before long work; Create, Write and WriteAll call it too.
func Check(outputs, inputs []string) error {
	named := make(map[string]bool, len(outputs))
	existing := map[stamp][]namedFile{}
	for _, path := range outputs {
		if path == "" || standardStream(path) != nil {
			continue
		}
		info, err := os.Stat(path)
		if err == nil && !info.Mode().IsRegular() {
			continue
		}
		if err == nil {
			existing[stampOf(info)] = append(existing[stampOf(info)], namedFile{path, info})
		}
		place := canonical(path)
		if named[place] {
			return fmt.Errorf("cannot write %s: it is named for two outputs", path)
		}
		named[place] = true
	}
	if len(existing) == 0 {
		return nil
	}
	for _, input := range inputs {
		info, err := os.Stat(input)
		if err != nil {
			continue
		}
		for _, output := range existing[stampOf(info)] {
			if os.SameFile(info, output.info) {
				return fmt.Errorf("cannot write %s: it is also an input (%s)", output.path, input)
			}
		}
	}
	return nil
}

type namedFile struct {
	path string
	info fs.FileInfo
}

// stamp is equal for two names of one file, so that not every pair of files has to be compared.
type stamp struct{ size, modified int64 }

func stampOf(info fs.FileInfo) stamp { return stamp{info.Size(), info.ModTime().UnixNano()} }

// canonical returns one spelling for all the names of a place, whether or not a file is there yet.
func canonical(path string) string {
	dir, name := filepath.Split(followLinks(path))
	if resolved, err := filepath.EvalSymlinks(dir + "."); err == nil {
		dir = resolved
	}
	if absolute, err := filepath.Abs(dir); err == nil {
		dir = absolute
	}
	return filepath.Join(dir, name)
}
