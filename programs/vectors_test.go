package programs

import (
	"bytes"
	"flag"
	"os"
	"testing"

	"github.com/c5xsim/c5xsim/programs/internal/vectors"
)

var update = flag.Bool("update", false, "write the specs' inputs and references from the model")

func TestVectorsComeFromTheModel(t *testing.T) {
	for path, want := range vectors.All() {
		if *update {
			if err := os.WriteFile(path, want, 0o666); err != nil {
				t.Fatal(err)
			}
		}
		if stored, err := os.ReadFile(path); err != nil || !bytes.Equal(stored, want) {
			t.Errorf("%s is not what the model gives; run go generate ./programs (%v)", path, err)
		}
	}
}
