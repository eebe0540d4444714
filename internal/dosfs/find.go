package dosfs

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"strings"
)

// Find returns the path, as spelt on disk and with forward slashes, of the first file called name
// in one of the folders; with no folders it looks in the current one. An exact spelling beats
// another letter case. A path with a drive letter that leads nowhere is tried again under the
// folders, with ever fewer of its own. For a missing file the error matches fs.ErrNotExist.
func (f *FS) Find(name string, folders ...string) (string, error) {
	if len(folders) == 0 {
		if f.isFile(name) {
			return filepath.ToSlash(name), nil
		}
		folders = []string{"."}
	}
	cause := fs.ErrNotExist
	for _, candidate := range candidates(Slash(name), folders) {
		found, err := f.resolve(candidate)
		switch {
		case err == nil && f.isFile(found):
			return found, nil
		case err == nil:
			cause = errors.New("is a folder")
		case !errors.Is(err, fs.ErrNotExist):
			return "", &fs.PathError{Op: "open", Path: name, Err: err}
		}
	}
	return "", &fs.PathError{Op: "open", Path: name, Err: cause}
}

// Slash turns backslashes into forward slashes.
func Slash(name string) string { return strings.ReplaceAll(name, `\`, "/") }

// WithExtension adds extension to a name that has none, as TI's tools do.
func WithExtension(name, extension string) string {
	if path.Ext(Slash(name)) == "" {
		return name + extension
	}
	return name
}

// SplitList splits the value of A_DIR or C_DIR into folders. Semicolons part them, and so do
// colons, but for the one after a drive letter.
func SplitList(list string) []string {
	var folders []string
	for entry := range strings.SplitSeq(list, ";") {
		parts := []string{entry}
		if !hasDrive(strings.TrimSpace(entry)) {
			parts = strings.Split(entry, ":")
		}
		for _, part := range parts {
			if part = strings.TrimSpace(part); part != "" {
				folders = append(folders, part)
			}
		}
	}
	return folders
}

func hasDrive(name string) bool {
	return len(name) >= 2 && name[1] == ':' && 'a' <= name[0]|0x20 && name[0]|0x20 <= 'z'
}

// maxDOSPath is the longest path of Windows; it bounds the tails that are tried.
const maxDOSPath = 260

func candidates(name string, folders []string) []string {
	if path.IsAbs(name) {
		return []string{path.Clean(name)}
	}
	var paths []string
	under := func(tail string) {
		for _, folder := range folders {
			paths = append(paths, path.Join(Slash(folder), tail))
		}
	}
	if !hasDrive(name) || len(name) > maxDOSPath {
		under(name)
		return paths
	}
	paths = append(paths, name)
	for tail := strings.TrimPrefix(name[2:], "/"); tail != ""; _, tail, _ = strings.Cut(tail, "/") {
		under(tail)
	}
	return paths
}

func (f *FS) isFile(name string) bool {
	info, err := fs.Stat(f.base, name)
	return err == nil && !info.IsDir()
}

// resolve corrects the letter case of each part of a clean path.
func (f *FS) resolve(name string) (string, error) {
	_, err := fs.Stat(f.base, name)
	folder, leaf := path.Dir(name), path.Base(name)
	switch {
	case err == nil:
		return name, nil
	case errors.Is(err, fs.ErrPermission):
		return "", fs.ErrPermission
	case folder == name || !errors.Is(err, fs.ErrNotExist):
		return "", fs.ErrNotExist
	}
	if folder, err = f.resolve(folder); err != nil {
		return "", err
	}
	spellings := f.listing(folder)[strings.ToLower(leaf)]
	for _, spelling := range spellings {
		if spelling == leaf || len(spellings) == 1 {
			return path.Join(folder, spelling), nil
		}
	}
	if len(spellings) > 1 {
		return "", fmt.Errorf("could be %s: spell it exactly", strings.Join(spellings, " or "))
	}
	return "", fs.ErrNotExist
}

func (f *FS) listing(folder string) map[string][]string {
	f.mu.Lock()
	defer f.mu.Unlock()
	names, listed := f.folders[folder]
	if !listed {
		names = map[string][]string{}
		entries, _ := fs.ReadDir(f.base, folder) // nothing can be found in a folder that cannot be read
		for _, entry := range entries {
			lower := strings.ToLower(entry.Name())
			names[lower] = append(names[lower], entry.Name())
		}
		f.folders[folder] = names
	}
	return names
}
