package trace_test

import (
	"context"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/c5xsim/c5xsim/board"
	"github.com/c5xsim/c5xsim/internal/rig"
)

const commandFile = `
MEMORY {
  PAGE 0: VECS: o = 0, l = 40h  CODE: o = 800h, l = 800h  RUN: o = 4000h, l = 100h
  PAGE 1: B1: o = 300h, l = 200h
}
SECTIONS {
  vectors > VECS PAGE 0
  .text > CODE PAGE 0
  UNION: run = RUN PAGE 0 { one: load = CODE PAGE 0  two: load = CODE PAGE 0 }
  .bss > B1 PAGE 1
}`

// files makes a project of a source, in which | stands for a new line that starts with a blank.
func files(source string) fs.FS {
	return fstest.MapFS{
		"t.asm": {Data: []byte(strings.ReplaceAll(source, "|", "\n ") + "\n")},
		"t.cmd": {Data: []byte(commandFile)},
	}
}

func open(t testing.TB, source string) *rig.Rig {
	t.Helper()
	r, err := rig.Open(rig.Options{Files: []string{"t.asm", "t.cmd"}, Board: "c50", FS: files(source), Set: []string{"PC=0x800", "PDWSR=0"}})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(r.Discard)
	return r
}

func run(r *rig.Rig, cycles uint64) {
	r.Run(context.Background(), board.Goal{Cycle: r.Machine.CPU.Cycles + cycles}, nil)
}
