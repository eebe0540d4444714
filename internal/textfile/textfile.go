// Package textfile reads text as people save it: with a byte-order mark, in UTF-16 or a DOS
// code page, with any line ending, and closed by Ctrl-Z. Code page bytes pass as they are.
package textfile

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"iter"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// endOfFile is Ctrl-Z, where DOS stops reading a text file.
const endOfFile = 0x1A

// ErrNotText is the error for a file that holds NUL bytes.
var ErrNotText = errors.New("not a text file: it holds NUL bytes (binary, or UTF-16 without a byte-order mark)")

// Decode returns a file's text, without its byte-order mark and up to the first Ctrl-Z.
func Decode(data []byte) (string, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return "", err
	}
	text, _, _ = bytes.Cut(text, []byte{endOfFile})
	text = bytes.TrimRight(text, "\x00") // padding to the end of a disk sector
	if bytes.IndexByte(text, 0) >= 0 {
		return "", ErrNotText
	}
	return string(text), nil
}

// Read returns the decoded text of a file. Its errors name the file.
func Read(fsys fs.FS, name string) (string, error) {
	data, err := fs.ReadFile(fsys, name)
	if err != nil {
		return "", err
	}
	text, err := Decode(data)
	if err != nil {
		return "", &fs.PathError{Op: "read", Path: name, Err: err}
	}
	return text, nil
}

// NewReader is Decode for a stream of any length. It does not look for NUL bytes.
func NewReader(r io.Reader) io.Reader {
	return &reader{text: transform.NewReader(r, unicode.BOMOverride(transform.Nop))}
}

type reader struct {
	text  io.Reader
	ended bool
}

func (r *reader) Read(p []byte) (int, error) {
	if r.ended {
		return 0, io.EOF
	}
	n, err := r.text.Read(p)
	if end := bytes.IndexByte(p[:n], endOfFile); end >= 0 {
		r.ended = true
		return end, io.EOF
	}
	return n, err
}

// CutLine splits off the first line, which ends at LF, CR LF or a lone CR.
func CutLine(text string) (line, rest string) {
	for i := range len(text) {
		if c := text[i]; c <= '\r' {
			if c == '\n' {
				return text[:i], text[i+1:]
			}
			if c == '\r' {
				return text[:i], strings.TrimPrefix(text[i+1:], "\n")
			}
		}
	}
	return text, ""
}

// Lines yields each line without its ending, numbered from 1.
func Lines(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for number, rest := 1, text; rest != ""; number++ {
			var line string
			line, rest = CutLine(rest)
			if !yield(number, line) {
				return
			}
		}
	}
}
