package outfile

import (
	"os"
	"path/filepath"
	"strings"
)

// Aside sends an output that was cut short to NAME.partial.EXT, if Commit would otherwise replace
// an earlier file. It returns the new path, or "" if there is no earlier file to protect.
func (f *File) Aside(inputs ...string) (string, error) {
	if _, err := os.Stat(f.target); err != nil {
		return "", nil
	}
	extension := filepath.Ext(f.target)
	partial := strings.TrimSuffix(f.target, extension) + ".partial" + extension
	if err := Check([]string{partial}, inputs); err != nil {
		return "", err
	}
	f.path, f.target = partial, partial
	return partial, nil
}

// CommitAll commits outputs that belong together: none is put in place until all have been written.
func CommitAll(files ...*File) error {
	for _, f := range files {
		if err := f.finish(); err != nil {
			return err
		}
	}
	for _, f := range files {
		if err := f.Commit(); err != nil {
			return err
		}
	}
	return nil
}
