package link_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/c5xsim/c5xsim/toolchain/asm"
	"github.com/c5xsim/c5xsim/toolchain/coff"
	"github.com/c5xsim/c5xsim/toolchain/link"
)

// In a source, | stands for a new line that starts with a blank.
const (
	first = ` .def one, table|.ref two|.bss x,3|.text
one call two|ldp #x|sacl x+2|.data
table .word one, two, x`
	second = ` .def two|.ref table|.bss y,2|.sect "fast"|.label stored
two b two|.text|lacc #table|lacc #stored`
	memory = `MEMORY { PAGE 0: ROM (RX): o = 100h, l = 100h  RAM: o = 2000h, l = 100h
                     PAGE 1: B2: o = 60h, l = 20h  B1: o = 37Eh, l = 100h }
`
)

type folder fstest.MapFS

func (f folder) put(name, text string) folder {
	f[name] = &fstest.MapFile{Data: []byte(text)}
	return f
}

func (f folder) putCOFF(t testing.TB, name string, file *coff.File) folder {
	t.Helper()
	data, err := file.Bytes()
	if err != nil {
		t.Fatal(err)
	}
	return f.put(name, string(data))
}

func (f folder) assemble(t testing.TB, name, source string) folder {
	t.Helper()
	result, err := asm.Source(name+".asm", strings.ReplaceAll(source, "|", "\n ")+"\n", asm.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return f.putCOFF(t, name+".obj", result.Object)
}

func twoObjects(t testing.TB) folder {
	return folder{}.assemble(t, "a", first).assemble(t, "b", second)
}

func (f folder) tryLink(args string) (*link.Result, error) {
	return link.Command(fstest.MapFS(f), strings.Fields(args), link.Options{})
}

func (f folder) link(t testing.TB, args string) *link.Result {
	t.Helper()
	result, err := f.tryLink(args)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// describe spells a file as "name page:load/run+size words" for each section, and "name=value" for each global.
func describe(file *coff.File) string {
	var text strings.Builder
	for _, s := range file.Sections {
		fmt.Fprintf(&text, "\n%s %d:%x/%x+%x %04x", s.Name, s.Page, s.Load, s.Run, s.Size, s.Data)
	}
	for _, s := range file.Symbols {
		if s.Class == coff.ClassGlobal {
			fmt.Fprintf(&text, "\n%s=%x", s.Name, s.Value)
		}
	}
	if file.Optional != nil {
		fmt.Fprintf(&text, "\nentry %x", file.Optional.Entry)
	}
	return text.String() + "\n"
}

func expect(t *testing.T, got string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(got, want) {
			t.Errorf("no %q in:\n%s", want, got)
		}
	}
}
