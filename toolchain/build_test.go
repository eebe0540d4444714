package toolchain_test

import (
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/c5xsim/c5xsim/toolchain"
	"github.com/c5xsim/c5xsim/toolchain/archive"
	"github.com/c5xsim/c5xsim/toolchain/asm"
	"github.com/c5xsim/c5xsim/toolchain/coff"
)

func folder(files map[string]string) fstest.MapFS {
	fsys := fstest.MapFS{}
	for name, text := range files {
		fsys[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return fsys
}

func build(t *testing.T, files map[string]string, names ...string) *coff.File {
	t.Helper()
	built, err := toolchain.Build(folder(files), names, toolchain.Options{})
	if err != nil || len(built.Warnings) > 0 {
		t.Fatal(built, err)
	}
	return built.File
}

func object(t *testing.T, source string) []byte {
	t.Helper()
	result, err := asm.Source("x.asm", source, asm.Options{})
	if err != nil {
		t.Fatal(err)
	}
	data, err := result.Object.Bytes()
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func expectText(t *testing.T, file *coff.File, want ...uint16) {
	t.Helper()
	if got := file.Section(".text").Data; !slices.Equal(got, want) {
		t.Errorf(".text is %04x, want %04x", got, want)
	}
}

func TestEverySymbolAndLineIsKept(t *testing.T) {
	file := build(t, map[string]string{
		"a.asm": " .def x\n .bss pad,200\n .bss x,4\n nop\n",
		"b.asm": " .ref x\n; comment\nquiet: lacl x+2\n",
		"s.cmd": "-s -r -h",
	}, "a.asm", "b.asm", "s.cmd")
	text := file.Section(".text")
	want := coff.Statement{
		Offset: 1, Words: 1, Source: coff.Position{File: "b.asm", Line: 3}, Instruction: true,
		Direct: coff.DirectAccess{Symbol: "x", Address: 0x800 + 202, Target: text.Statements[1].Direct.Target},
	}
	if !file.Executable() || text.Run != 0x800 || text.Statements[1] != want {
		t.Errorf(".text is at %#x with %+v", text.Run, text.Statements)
	}
	if !slices.ContainsFunc(file.Symbols, func(s coff.Symbol) bool { return s.Name == "quiet" && s.Value == 0x801 }) {
		t.Errorf("the local label is missing from %+v", file.Symbols)
	}
}

func TestSourcesStandInForTheirObjectsInTheCommandFilesOrder(t *testing.T) {
	files := map[string]string{
		"p/ONE.ASM":  " .word 1",
		"p/one.obj":  string(object(t, " .word 0bad0h")),
		"p/two.asm":  " .word 2",
		"p/last.asm": " .word 3",
		"p/link.cmd": `one.obj debug\two.obj last SECTIONS { .text: { ONE.OBJ(.text) *(.text) } }`,
	}
	expectText(t, build(t, files, "p/two.asm", "p/one.asm", "p/link.cmd"), 1, 2, 3)
	expectText(t, build(t, files, "p/link.cmd", "p/two.asm", "p/one.asm"), 1, 2, 3)
}

func TestCommandFileAloneAssemblesWhatIsMissing(t *testing.T) {
	files := map[string]string{"a.obj": string(object(t, " .word 1")), "B.ASM": " .word 2", "x.cmd": "a.obj b.obj"}
	expectText(t, build(t, files, "x.cmd"), 1, 2)
}

func TestLibraryMayComeFirst(t *testing.T) {
	member, err := archive.NewMember("f.obj", 0, object(t, " .def f\nf .word 7"))
	if err != nil {
		t.Fatal(err)
	}
	library, err := (&archive.Archive{Members: []archive.Member{member}}).Bytes()
	if err != nil {
		t.Fatal(err)
	}
	expectText(t, build(t, map[string]string{"f.lib": string(library), "-a.asm": " .ref f\n .word f"}, "f.lib", "-a.asm"), 0x801, 7)
}

func TestStarterKitSourceKeepsItsAddresses(t *testing.T) {
	files := map[string]string{"kit.asm": " .ps 0a00h\n nop\n .entry\n nop\n", "more.asm": " .word 5"}
	for _, names := range [][]string{{"kit.asm"}, {"kit.asm", "more.asm"}} {
		file := build(t, files, names...)
		if file.Optional.Entry != 0xA01 || !slices.ContainsFunc(file.Sections, func(s *coff.Section) bool { return s.Load == 0xA00 && s.Size == 2 }) {
			t.Errorf("%v: the entry point is %#x", names, file.Optional.Entry)
		}
	}
}

func TestOptionsReachTheAssembler(t *testing.T) {
	options := toolchain.EnvironmentOptions(func(name string) string { return map[string]string{"A_DIR": "none;inc"}[name] })
	options.Defines = []string{"ON", "N=5"}
	built, err := toolchain.Build(folder(map[string]string{"a.asm": " .include k.inc\n .word ON,N,K", "inc/K.INC": "K .set 9"}), []string{"a.asm"}, options)
	if err != nil {
		t.Fatal(err)
	}
	expectText(t, built.File, 1, 5, 9)
}

func TestErrorsNameSourceLines(t *testing.T) {
	files := folder(map[string]string{"a.asm": " bogus", "b.asm": "\n wrong", "c.asm": " .ref gone\n b gone\n call gone"})
	for names, wants := range map[string][]string{
		"a.asm b.asm": {"a.asm:1:2: error", "b.asm:2:2: error"},
		"c.asm":       {"c.asm:2: error: undefined symbol gone", "c.asm:3: note: used at .text+0x3"},
		"none.asm":    {"cannot open none.asm"},
		"":            {"no object files"},
	} {
		_, err := toolchain.Build(files, strings.Fields(names), toolchain.Options{})
		for _, want := range wants {
			if err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%s: got %v, want %s", names, err, want)
			}
		}
	}
}
