package spec

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/c5xsim/c5xsim/internal/dosfs"
)

func FuzzRead(f *testing.F) {
	f.Add("program = 'p.asm'\n[[case]]\nname = 'a {x}'\nrows = 'r.csv'\nset = ['ACC = {x}']\ncall = 'f'\nexpect = ['ACC == {y}']\n", "title\nx;y\n1;2\n\n3+1;4\n")
	f.Add("limit = 1e3\n[[case]]\nname = 'b'\nrows = [['x'], [1], {x = ''}]\nmemory = { 'data:y:2' = ['{x}', 2] }\nport_in = { 4 = 'f' }\nfault = true\n", "")
	f.Fuzz(func(t *testing.T, text, rows string) {
		file, err := Read(dosfs.New(fstest.MapFS{"s.toml": {Data: []byte(text)}, "r.csv": {Data: []byte(rows)}}), "s.toml")
		if err != nil {
			if !strings.Contains(err.Error(), "s.toml") && !strings.Contains(strings.ToLower(err.Error()), "r.csv") {
				t.Errorf("no file is named in %v", err)
			}
			return
		}
		for _, c := range file.Cases {
			for _, text := range c.texts() {
				c.Expression(text)
			}
		}
	})
}
