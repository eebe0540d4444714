// Package checkout gives tests the project's own files.
package checkout

import (
	"io/fs"
	"os"
	"strings"
	"testing"
	"testing/fstest"
)

// Files reads the project whose root is dir, leaving out hidden files and built programs.
func Files(t testing.TB, dir string) fstest.MapFS {
	t.Helper()
	const largest = 2 << 20
	root, files := os.DirFS(dir), fstest.MapFS{}
	err := fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || name == ".":
			return err
		case strings.HasPrefix(entry.Name(), ".") && entry.IsDir():
			return fs.SkipDir
		case strings.HasPrefix(entry.Name(), ".") || !entry.Type().IsRegular():
			return nil
		}
		info, err := entry.Info()
		if err != nil || info.Size() > largest {
			return err
		}
		data, err := fs.ReadFile(root, name)
		files[name] = &fstest.MapFile{Data: data, Mode: info.Mode()}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}
