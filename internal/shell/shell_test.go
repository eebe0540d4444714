package shell

import (
	"os/exec"
	"testing"
)

func TestAShellReadsTheWordBack(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("there is no POSIX shell")
	}
	for _, text := range []string{"plain/1", "two words", `it's "$HOME"`, "a;b&c|d>e", "`x`!", `back\`, `a\b\\c`, "*", "#1", "~"} {
		got, err := exec.Command("sh", "-c", "printf %s "+Word(text)).Output()
		if err != nil || string(got) != text {
			t.Errorf("%s came back as %s (%v)", Word(text), got, err)
		}
	}
}
