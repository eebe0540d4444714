// Package dosfs finds files by the names that DOS-era sources give them: in any letter case,
// with backslashes and with drive letters. It also remembers which files were opened, so that
// a command can refuse to write over one of its inputs.
package dosfs

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"slices"
	"sync"
)

// MaxFileSize is the most bytes that ReadFile reads.
const MaxFileSize = 256 << 20

// FS is a file system that takes DOS names. It is safe for concurrent use. It keeps the folder
// listings that it reads, so make a new one for each build.
type FS struct {
	base fs.FS

	mu      sync.Mutex
	folders map[string]map[string][]string // folder, then lower-case name, to the names on disk
	opened  map[string]bool
}

// New wraps a file system. Given an *FS it returns that, and given nil, Host().
func New(base fs.FS) *FS {
	switch base := base.(type) {
	case *FS:
		return base
	case nil:
		return Host()
	}
	return &FS{base: base, folders: map[string]map[string][]string{}, opened: map[string]bool{}}
}

// Host returns the computer's own files. Unlike os.DirFS it takes absolute paths and "..".
func Host() *FS { return New(host{}) }

type host struct{}

func (host) Open(name string) (fs.File, error)     { return os.Open(name) }
func (host) Stat(name string) (fs.FileInfo, error) { return os.Stat(name) }

// Open opens the file that Find finds, and records it as an input.
func (f *FS) Open(name string) (fs.File, error) {
	found, err := f.Find(name)
	if err != nil {
		return nil, err
	}
	f.mu.Lock()
	f.opened[found] = true
	f.mu.Unlock()
	return f.base.Open(found)
}

// ReadFile reads a whole file of at most MaxFileSize bytes.
func (f *FS) ReadFile(name string) ([]byte, error) {
	file, err := f.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	if info.Size() <= MaxFileSize {
		var data bytes.Buffer
		data.Grow(int(info.Size()) + bytes.MinRead)
		if _, err := data.ReadFrom(io.LimitReader(file, MaxFileSize+1)); err != nil {
			return nil, err
		}
		if data.Len() <= MaxFileSize {
			return data.Bytes(), nil
		}
	}
	return nil, &fs.PathError{Op: "read", Path: name, Err: fmt.Errorf("larger than the limit of %d MiB", MaxFileSize>>20)}
}

// Inputs lists every file opened so far, as it is spelt on disk.
func (f *FS) Inputs() []string {
	f.mu.Lock()
	defer f.mu.Unlock()
	return slices.Sorted(maps.Keys(f.opened))
}

// Cause strips the operation and path from a file error, for a message that has its own.
func Cause(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	}
	return err
}
