package outfile

import (
	"errors"
	"maps"
	"os"
	"strings"
	"testing"
)

// inFolder moves to a new folder that holds the files.
func inFolder(t *testing.T, files map[string]string) {
	t.Chdir(t.TempDir())
	for name, text := range files {
		if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

func expectFolder(t *testing.T, want map[string]string) {
	t.Helper()
	entries, err := os.ReadDir(".")
	got := map[string]string{}
	for _, entry := range entries {
		data, readErr := os.ReadFile(entry.Name())
		got[entry.Name()], err = string(data), errors.Join(err, readErr)
	}
	if err != nil || !maps.Equal(got, want) {
		t.Errorf("the folder holds %q (%v), want %q", got, err, want)
	}
}

func expectError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %s", err, want)
	}
}

func TestNothingChangesBeforeCommit(t *testing.T) {
	for want, commit := range map[string]bool{"new": true, "old": false} {
		inFolder(t, map[string]string{"a.out": "old"})
		f, err := Create("a.out")
		if err != nil {
			t.Fatal(err)
		}
		_, err = f.Write([]byte("new"))
		if data, _ := os.ReadFile("a.out"); string(data) != "old" {
			t.Errorf("before the end, the file holds %q", data)
		}
		if commit {
			err = errors.Join(err, f.Commit())
		}
		if f.Discard(); err != nil {
			t.Fatal(err)
		}
		expectFolder(t, map[string]string{"a.out": want})
	}
}

func TestOneFailedOutputStopsAll(t *testing.T) {
	inFolder(t, map[string]string{"a.out": "old"})
	expectError(t, WriteAll([]Output{{"a.out", []byte("new")}, {"missing/a.map", nil}}), "cannot write missing/a.map")
	expectError(t, WriteAll([]Output{{"a.out", []byte("new")}, {"./a.out", nil}}), "two outputs")
	expectFolder(t, map[string]string{"a.out": "old"})
}

func TestInputIsRefusedUnderAnyName(t *testing.T) {
	inFolder(t, map[string]string{"a.obj": "input"})
	if err := errors.Join(os.Link("a.obj", "hard"), os.Symlink("a.obj", "soft")); err != nil {
		t.Skip(err)
	}
	for _, name := range []string{"a.obj", "./a.obj", "hard", "soft"} {
		expectError(t, Write(name, []byte("output"), "a.obj"), "also an input")
	}
	expectFolder(t, map[string]string{"a.obj": "input", "hard": "input", "soft": "input"})
}

func TestLinkAndModeAreKept(t *testing.T) {
	inFolder(t, map[string]string{"real": "old"})
	if err := errors.Join(os.Symlink("real", "link"), os.Chmod("real", 0o640)); err != nil {
		t.Skip(err)
	}
	before, _ := os.Stat("real")
	if err := Write("link", []byte("new")); err != nil {
		t.Fatal(err)
	}
	expectFolder(t, map[string]string{"real": "new", "link": "new"})
	if after, _ := os.Stat("real"); after.Mode() != before.Mode() {
		t.Errorf("the mode went from %v to %v", before.Mode(), after.Mode())
	}
}

func TestFullDiskIsAnError(t *testing.T) {
	if _, err := os.Stat("/dev/full"); err != nil {
		t.Skip(err)
	}
	expectError(t, Write("/dev/full", []byte("words")), "cannot write /dev/full: no space")
}
