// Package outfile writes output files whole or not at all, and never over an input.
//
// An output grows in a temporary file beside its destination and is renamed at the end, so an error, a full
// disk or Ctrl-C leaves the earlier file intact. Devices, pipes and standard output ("-" or /dev/stdout) cannot
// be replaced and are written directly.
package outfile

import (
	"bufio"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
)

// File is an output being written. It is buffered. Nothing replaces the destination before Commit.
type File struct {
	path   string // as the user gave it
	target string // what file is renamed to; empty when file is the destination itself
	file   *os.File
	buffer *bufio.Writer
	closed bool
}

const bufferSize = 64 << 10

// Create starts the output path, unless it is one of inputs. Defer Discard, and call Commit on success.
func Create(path string, inputs ...string) (*File, error) {
	if err := Check([]string{path}, inputs); err != nil {
		return nil, err
	}
	f := &File{path: path}
	if err := f.open(); err != nil {
		return nil, f.failure(err)
	}
	f.buffer = bufio.NewWriterSize(f.file, bufferSize)
	return f, nil
}

func (f *File) open() (err error) {
	if f.file = standardStream(f.path); f.file != nil {
		return nil
	}
	earlier, err := os.Stat(f.path)
	switch {
	case errors.Is(err, fs.ErrNotExist) && f.path != "":
		return f.openTemporary()
	case err != nil:
		return err
	}
	// Opening the destination also refuses a folder or a write-protected file, which a rename would not.
	if f.file, err = os.OpenFile(f.path, os.O_WRONLY|os.O_APPEND, 0); err != nil {
		return err
	}
	if !earlier.Mode().IsRegular() || strings.HasPrefix(f.path, "/dev/fd/") {
		return nil
	}
	_ = f.file.Close() // nothing was written
	if err := f.openTemporary(); err != nil {
		return err
	}
	_ = f.file.Chmod(earlier.Mode().Perm()) // some file systems have no modes
	return nil
}

func (f *File) openTemporary() (err error) {
	f.target = followLinks(f.path)
	dir, _ := filepath.Split(f.target)
	// os.CreateTemp would ignore the umask and make the output private.
	f.file, err = os.OpenFile(fmt.Sprintf("%s.c5xsim-%016x.tmp", dir, rand.Uint64()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	return err
}

func standardStream(path string) *os.File {
	switch path {
	case "-", "/dev/stdout", "/dev/fd/1":
		return os.Stdout
	case "/dev/stderr", "/dev/fd/2":
		return os.Stderr
	}
	return nil
}

// followLinks returns the file that path leads to, which need not exist, so that a symbolic link stays one.
func followLinks(path string) string {
	const maxLinks = 40
	for range maxLinks {
		next, err := os.Readlink(path)
		if err != nil {
			break
		}
		if !filepath.IsAbs(next) {
			dir, _ := filepath.Split(path)
			next = dir + next // Join would fold ".." across a linked folder
		}
		path = next
	}
	return path
}

// Write adds p to the output. After a failure, every later Write and Commit fail too.
func (f *File) Write(p []byte) (int, error) {
	n, err := f.buffer.Write(p)
	return n, f.failure(err)
}

// Seek moves the position, so that a header can be filled in last. It fails on a pipe or terminal.
func (f *File) Seek(offset int64, whence int) (int64, error) {
	if err := f.buffer.Flush(); err != nil {
		return 0, f.failure(err)
	}
	position, err := f.file.Seek(offset, whence)
	return position, f.failure(err)
}

// Commit finishes the output and puts it in the place of any earlier file.
func (f *File) Commit() error {
	defer f.Discard()
	if err := f.finish(); err != nil || f.target == "" {
		return err
	}
	if err := os.Rename(f.file.Name(), f.target); err != nil {
		return f.failure(err)
	}
	f.target = ""
	return nil
}

// finish does everything that can run out of disk space.
func (f *File) finish() error {
	if err := f.buffer.Flush(); err != nil {
		return f.failure(err)
	}
	return f.failure(f.close())
}

func (f *File) close() error {
	if f.closed || f.file == os.Stdout || f.file == os.Stderr {
		return nil
	}
	f.closed = true
	return f.file.Close()
}

// Discard abandons the output and leaves any earlier file as it was. After Commit it does nothing.
func (f *File) Discard() {
	_ = f.close() // the contents no longer matter
	if f.target != "" {
		_ = os.Remove(f.file.Name())
	}
}

// failure words err in terms of the output, not of the temporary file.
func (f *File) failure(err error) error {
	if err == nil {
		return nil
	}
	if cause := errors.Unwrap(err); cause != nil {
		err = cause
	}
	return fmt.Errorf("cannot write %s: %w", f.path, err)
}

// Write writes data to path, unless it is one of inputs.
func Write(path string, data []byte, inputs ...string) error {
	return WriteAll([]Output{{path, data}}, inputs...)
}

// Output is a file's name and its whole contents.
type Output struct {
	Path string
	Data []byte
}

// WriteAll writes outputs that belong together: none is put in place until all have been written.
func WriteAll(outputs []Output, inputs ...string) error {
	paths := make([]string, len(outputs))
	for i, o := range outputs {
		paths[i] = o.Path
	}
	if err := Check(paths, inputs); err != nil {
		return err
	}
	files := make([]*File, 0, len(outputs))
	defer func() {
		for _, f := range files {
			f.Discard()
		}
	}()
	for _, o := range outputs {
		f := &File{path: o.Path}
		if err := f.open(); err != nil {
			return f.failure(err)
		}
		files = append(files, f)
		f.buffer = bufio.NewWriterSize(f.file, 1) // the data is in one piece already
		if _, err := f.Write(o.Data); err != nil {
			return err
		}
		if err := f.finish(); err != nil {
			return err
		}
	}
	return CommitAll(files...)
}
