package dosfs

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

func TestFind(t *testing.T) {
	files := New(fstest.MapFS{"Src/Inc/Regs.H": {}, "lib/RTS.LIB": {}, "a.h": {}, "A.H": {}})
	for _, c := range []struct{ name, folder, want string }{
		{`src\inc\regs.h`, ".", "Src/Inc/Regs.H"},
		{`..\INC\REGS.H`, "src/other", "Src/Inc/Regs.H"},
		{`c:\ti\c5x\rts.lib`, "LIB", "lib/RTS.LIB"},
		{"A.H", ".", "A.H"},
	} {
		if got, err := files.Find(c.name, "nowhere/at/all", c.folder); got != c.want {
			t.Errorf("%s: got %q, %v; want %q", c.name, got, err, c.want)
		}
	}
	if _, err := files.Find("b.h"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing file gave %v", err)
	}
	for name, want := range map[string]string{"a.H": "A.H or a.h", "lib": "is a folder"} {
		if _, err := files.Find(name); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v", name, err)
		}
	}
}

func TestHostRecordsInputs(t *testing.T) {
	name := filepath.Join(t.TempDir(), "MY FILE.ASM")
	if err := os.WriteFile(name, []byte("text"), 0o600); err != nil {
		t.Fatal(err)
	}
	files := Host()
	data, err := fs.ReadFile(files, filepath.Join(filepath.Dir(name), "x", "..", "my file.asm"))
	if string(data) != "text" || len(files.Inputs()) != 1 || !strings.EqualFold(files.Inputs()[0], filepath.ToSlash(name)) {
		t.Errorf("got %q, %v, inputs %q", data, err, files.Inputs())
	}
}

func TestSplitList(t *testing.T) {
	if got := SplitList(`c:\dsp; inc:/usr/my inc;`); !slices.Equal(got, []string{`c:\dsp`, "inc", "/usr/my inc"}) {
		t.Errorf("got %q", got)
	}
}
