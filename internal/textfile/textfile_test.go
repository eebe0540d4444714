package textfile

import (
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

func TestEverySavedFormGivesTheSameLines(t *testing.T) {
	for name, saved := range map[string]string{
		"LF":               "a\n\nb\n",
		"CR LF":            "a\r\n\r\nb\r\n",
		"CR":               "a\r\rb\r",
		"no final newline": "a\n\nb",
		"Ctrl-Z":           "a\n\nb\n\x1a\r\n\x00junk",
		"UTF-8 mark":       "\xef\xbb\xbfa\n\nb\n",
		"UTF-16 LE":        "\xff\xfea\x00\n\x00\n\x00b\x00",
		"UTF-16 BE":        "\xfe\xff\x00a\x00\n\x00\n\x00b",
	} {
		text, err := Decode([]byte(saved))
		var lines []string
		for _, line := range Lines(text) {
			lines = append(lines, line)
		}
		if err != nil || !slices.Equal(lines, []string{"a", "", "b"}) {
			t.Errorf("%s: got %q, %v", name, lines, err)
		}
		if streamed, err := io.ReadAll(NewReader(strings.NewReader(saved))); err != nil || string(streamed) != text {
			t.Errorf("%s: the stream gave %q, %v", name, streamed, err)
		}
	}
}

func TestCodePageBytesPass(t *testing.T) {
	if text, err := Decode([]byte("\x85\xa0\xff")); err != nil || text != "\x85\xa0\xff" {
		t.Errorf("got %q, %v", text, err)
	}
}

func TestBinaryIsRefusedByName(t *testing.T) {
	_, err := Read(fstest.MapFS{"x.asm": {Data: []byte("a\x00b\x00")}}, "x.asm")
	if !errors.Is(err, ErrNotText) || !strings.Contains(err.Error(), "x.asm") {
		t.Errorf("got %v", err)
	}
}
