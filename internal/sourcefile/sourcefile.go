// Package sourcefile finds the source files that a program's debug information names, though
// it was built on another computer.
package sourcefile

import (
	"os"
	"path"
	"slices"

	"github.com/c5xsim/c5xsim/internal/dosfs"
	"github.com/c5xsim/c5xsim/internal/textfile"
)

// Finder remembers what it has found and read.
type Finder struct {
	files   *dosfs.FS
	folders []string
	paths   map[string]string
	texts   map[string][]string
}

// NewFinder looks in the folders, then in the current one, then beside each of the inputs.
func NewFinder(folders, inputs []string) *Finder {
	folders = append(slices.Clone(folders), ".")
	seen := map[string]bool{".": true}
	for _, input := range inputs {
		if folder := path.Dir(dosfs.Slash(input)); !seen[folder] {
			seen[folder], folders = true, append(folders, folder)
		}
	}
	return &Finder{dosfs.Host(), folders, map[string]string{}, map[string][]string{}}
}

// Path returns where a source file is, or "". It never gives a device or a pipe.
func (f *Finder) Path(name string) string {
	found, known := f.paths[name]
	if known {
		return found
	}
	found, err := f.files.Find(name, f.folders...)
	if err != nil {
		found, _ = f.files.Find(path.Base(dosfs.Slash(name)), f.folders...)
	}
	if info, err := os.Stat(found); err != nil || !info.Mode().IsRegular() {
		found = ""
	}
	f.paths[name] = found
	return found
}

// Lines returns the lines of a source file, or none if it cannot be read.
func (f *Finder) Lines(name string) []string {
	found := f.Path(name)
	lines, known := f.texts[found]
	if !known && found != "" {
		text, _ := textfile.Read(f.files, found)
		for _, line := range textfile.Lines(text) {
			lines = append(lines, line)
		}
		f.texts[found] = lines
	}
	return lines
}
