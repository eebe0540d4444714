package regress

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

const specSuffix = ".test.toml"

// IsSpec reports whether a file is named as a spec is: *.test.toml, in any letter case.
func IsSpec(path string) bool { return strings.HasSuffix(strings.ToLower(path), specSuffix) }

// find lists the specs under some paths, each once. It leaves out hidden folders.
func find(paths []string) (specs []string, err error) {
	if len(paths) == 0 {
		paths = []string{"."}
	}
	seen := map[string]bool{}
	for _, root := range paths {
		found, err := findUnder(strings.TrimSuffix(root, "/..."))
		if err != nil {
			return nil, err
		}
		for _, path := range found {
			if identity := identify(path); !seen[identity] {
				seen[identity], specs = true, append(specs, path)
			}
		}
	}
	return specs, nil
}

func findUnder(root string) (specs []string, err error) {
	info, err := os.Stat(root)
	switch {
	case err != nil:
		return nil, err
	case !info.IsDir() && !strings.EqualFold(filepath.Ext(root), ".toml"):
		return nil, fmt.Errorf("%s is not a spec: their names end in %s", root, specSuffix)
	case !info.IsDir():
		return []string{filepath.Clean(root)}, nil
	}
	start := root + string(filepath.Separator) // so that a link to a folder is followed
	err = filepath.WalkDir(start, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || path == start:
			return err
		case strings.HasPrefix(entry.Name(), ".") && entry.IsDir():
			return fs.SkipDir
		case !strings.HasPrefix(entry.Name(), ".") && !entry.IsDir() && IsSpec(path):
			specs = append(specs, path)
		}
		return nil
	})
	if err == nil && len(specs) == 0 {
		err = fmt.Errorf("no tests: there is no *%s file under %s", specSuffix, root)
	}
	return specs, err
}

// identify gives one name to all the paths that lead to a file.
func identify(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if absolute, err := filepath.Abs(path); err == nil {
		return absolute
	}
	return path
}
