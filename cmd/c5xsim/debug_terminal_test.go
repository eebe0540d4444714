//go:build unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/creack/pty"
)

// terminal is a debugger at the far end of a pseudo-terminal.
type terminal struct {
	*testing.T
	process *exec.Cmd
	keys    *os.File
	screen  chan string
	unread  string
}

func openTerminal(t *testing.T, folder string) *terminal {
	process := exec.Command("c5xsim", "debug", "spin.asm")
	process.Dir = folder
	process.Env = append(os.Environ(), "TERM=xterm", "NO_COLOR=", "C5XSIM_HISTORY="+filepath.Join(folder, "history"))
	keys, err := pty.StartWithSize(process, &pty.Winsize{Rows: 24, Cols: 100})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = process.Process.Kill() // it has ended, unless the test failed
		keys.Close()
	})
	term := &terminal{T: t, process: process, keys: keys, screen: make(chan string, 1024)}
	go func() {
		defer close(term.screen)
		buffer := make([]byte, 4096)
		for n, err := keys.Read(buffer); err == nil; n, err = keys.Read(buffer) {
			term.screen <- string(buffer[:n])
		}
	}()
	return term
}

// press types keys, and waits for texts to appear in order.
func (t *terminal) press(keys string, texts ...string) {
	t.Helper()
	if _, err := t.keys.WriteString(keys); err != nil {
		t.Fatal(err)
	}
	deadline := time.After(time.Minute)
	for _, text := range texts {
		for !strings.Contains(t.unread, text) {
			select {
			case more, open := <-t.screen:
				if t.unread += more; !open {
					t.Fatalf("after %q it ended without %q, having shown %q", keys, text, t.unread)
				}
			case <-deadline:
				t.Fatalf("after %q there is no %q in %q", keys, text, t.unread)
			}
		}
		_, t.unread, _ = strings.Cut(t.unread, text)
	}
}

func TestThePromptAtATerminal(t *testing.T) {
	const prompt, up, ctrlC, ctrlD, cyan = "(c5x) ", "\x1b[A", "\x03", "\x04", "\x1b[36;1m"
	folder := t.TempDir()
	source := "start: lacl #7\nagain: add #1\nmarker: nop\n  b again\n"
	if err := os.WriteFile(filepath.Join(folder, "spin.asm"), []byte(source), 0o600); err != nil {
		t.Fatal(err)
	}
	term := openTerminal(t, folder)
	term.press("", "start: lacl #7", prompt)
	term.press("stepi\r", cyan+"ACC=0x00000007", prompt)
	term.press("\r", "ACC=0x00000008", prompt)
	term.press("nonsense\r", `unknown command "nonsense"`, prompt)
	term.press("print 123"+ctrlC, "^C", prompt)

	term.press("tbre\tmar\t\r", "Temporary breakpoint 1 at", "marker", prompt)
	term.press("info re\t", "record", "registers")
	term.press("g\tAC"+"C\r", "0x00000008", prompt)
	term.press("delete\r", "\n", prompt)
	term.press("dprintf again if ACC == 1000, \"under %s\\n\", \"way\"\r", "Breakpoint 2", prompt)
	term.press("continue\r", "under way")
	term.press(ctrlC, "Interrupted.", prompt)
	term.press("print 40 + 2\r", "$1 = 42", prompt)
	term.press(up+"\r", "$2 = 42", prompt)
	term.press(ctrlD, "quit")
	if err := term.process.Wait(); err != nil {
		t.Fatal(err)
	}

	term = openTerminal(t, folder)
	term.press("", prompt)
	term.press(up+"\r", "$1 = 42", prompt)
}
