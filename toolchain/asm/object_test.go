package asm_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/c5xsim/c5xsim/toolchain/asm"
	"github.com/c5xsim/c5xsim/toolchain/coff"
)

func expectList(t *testing.T, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

// symbols describes all but the file's and the sections' own symbols.
func symbols(object *coff.File) (list []string) {
	for _, s := range object.Symbols {
		if !s.IsSection() && s.Class != coff.ClassFile {
			list = append(list, fmt.Sprintf("%s=%x section %d class %d", s.Name, s.Value, s.Section, s.Class))
		}
	}
	return list
}

func TestRelocations(t *testing.T) {
	object := assemble(t, " .ref ext /  .global v /  .bss pad,130 /  .bss v,1 / alias .set ext+2 /  .label rom"+
		" / top B later /  LACC v /  LDP #v /  LARK AR0,v /  MPYK ext /  .word alias,rom+1 / later .long top", asm.Options{})
	text := object.Sections[0]
	var got []string
	for _, r := range text.Relocations {
		target := "itself"
		if r.Symbol != coff.OwnSection {
			target = object.Symbols[r.Symbol].Name
		}
		got = append(got, fmt.Sprintf("%d %04x %v %s %d", r.Address, text.Data[r.Address], r.Type, target, r.Displacement))
	}
	expectList(t, got, "1 0008 RELWORD itself 0", "2 1002 PARTLS7 .bss 130", "3 bc01 PARTMS9 .bss 130", "4 b082 RELBYTE .bss 130",
		"5 c000 REL13 ext 0", "6 0002 RELWORD ext 0", "7 0001 RELWORD rom 0", "8 0000 RELWORD itself 0")
}

func TestSymbolTable(t *testing.T) {
	const source = " .global unused,used,len,.bss /  .def go /  nop / go B used / local .word .bss / k .set -2 / len .set $-800h"
	globals := []string{"used=0 section 0 class 2", "len=-7fc section 1 class 2", ".bss=0 section 0 class 2", "go=1 section 1 class 2"}
	expectList(t, symbols(assemble(t, source, asm.Options{})), globals...)
	expectList(t, symbols(assemble(t, source, asm.Options{AllSymbols: true})),
		append([]string{"local=3 section 1 class 6", "k=-2 section -1 class 3"}, globals...)...)
}

func TestSections(t *testing.T) {
	object := assemble(t, ` .bss a,100 /  .bss b,100,1 / c: .usect "vars",3 /  .sect "tables" /  .word 1 /  .data /  .word 2`+
		` /  .sect "tables" / d .word 3 /  .sblock tables /  .asect "fast",800h / e .label f /  .word e`, asm.Options{AllSymbols: true})
	var got []string
	for _, s := range object.Sections {
		got = append(got, fmt.Sprintf("%s %d %x [%s]", s.Name, s.Size, s.Flags, hex(s.Data)))
	}
	expectList(t, got, ".text 0 20 []", ".data 1 40 [0002]", ".bss 228 1080 []", "vars 3 80 []", "tables 2 1040 [0001 0003]", "fast 1 40 [0800]")
	expectList(t, symbols(object), "a=0 section 3 class 6", "b=80 section 3 class 6", "c=0 section 4 class 6",
		"d=1 section 5 class 6", "e=800 section -1 class 6", "f=0 section 6 class 20")
}

func TestStatementRecords(t *testing.T) {
	object := assemble(t, "put .macro v /  SACL v+1 /  .endm /  put x /  .word 1,2 /  .bss x,2", asm.Options{Statements: true})
	got := object.Sections[0].Statements
	bss := slices.IndexFunc(object.Symbols, func(s coff.Symbol) bool { return s.Name == ".bss" })
	want := []coff.Statement{
		{
			Words: 1, Instruction: true, Source: coff.Position{File: "t.asm", Line: 2}, Call: coff.Position{File: "t.asm", Line: 4},
			Direct: coff.DirectAccess{Symbol: "x", Address: 1, Relocatable: true, Target: int32(bss)},
		},
		{Offset: 1, Words: 2, Source: coff.Position{File: "t.asm", Line: 5}},
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %+v\nwant %+v", got, want)
	}
}

func lineEntries(object *coff.File) (list []string) {
	for _, line := range object.Sections[0].Lines {
		if line.Number == 0 {
			list = append(list, object.Symbols[line.Symbol].Name)
		} else {
			list = append(list, fmt.Sprintf("%d at %d", line.Number, line.Address))
		}
	}
	return list
}

func TestLineInfo(t *testing.T) {
	object := assemble(t, "m .macro /  nop /  nop /  .endm /  B 0 /  m /  .include i.inc /  nop", asm.Options{LineInfo: true, FS: files("i.inc", "\n ret")})
	expectList(t, lineEntries(object), "$ASM$", "5 at 0", "6 at 2", "$ASM$", "2 at 4", "$ASM$", "8 at 5")
	var names []string
	for _, s := range object.Symbols {
		if s.Class == coff.ClassFile {
			names = append(names, s.Name)
		}
	}
	expectList(t, names, "t.asm", "i.inc", "t.asm")
}

func TestCompilerDirectives(t *testing.T) {
	object := assemble(t, ` .file "f.c" /  .stag .fake0,32 /  .member _re,0,4,8,16 /  .eos /  .sym _f,_f,36,2,0 /  .globl _f /  .func 3`+
		` / _f: nop /  .sym _n,-3+LF1,4,9,16 /  .line 2 /  .block 2 /  nop /  .endblock 3 /  ret / LF1 .set 1 /  .endfunc 7,000000000H,2`+
		` /  .sym _a,_a,56,2,192,.fake0,6 /  .globl _a /  .bss _a,12,1`, asm.Options{})
	expectList(t, symbols(object), ".fake0=0 section -2 class 10", "_re=0 section -1 class 8", ".eos=20 section -1 class 102",
		"_f=0 section 1 class 2", ".bf=0 section 1 class 101", "_n=-2 section -1 class 9", ".bb=1 section 1 class 100",
		".eb=2 section 1 class 100", ".ef=3 section 1 class 101", "_a=0 section 3 class 2")
	expectList(t, lineEntries(object), "_f", "2 at 1")
	got := []coff.Aux{*object.Global("_f").Aux, *object.Symbols[5].Aux, *object.Global("_a").Aux}
	want := []coff.Aux{{Size: 3, End: 10}, {Line: 3, Lines: 1, FrameSize: 2, End: 10}, {Size: 192, Tag: 1, Dimensions: [4]uint16{6}}}
	if !slices.Equal(got, want) {
		t.Errorf("got %+v\nwant %+v", got, want)
	}
}

func TestStarterKitDialect(t *testing.T) {
	result, err := asm.Source("t.asm", lines("N .set 8 / N/2 .set 99 /  .ds 0f00h / v .q15 0.5,-1,1 /  .ps 0a00h /  nop /  .entry"+
		" /  LDP #v /  LAR AR0,#N/2 /  LACC v+1 /  LACC v+2 /  .data / v+1 .efloat 3 /  .bfloat -1.5 /  .lq16 1.5 /  .double 1 /  .text /  B $"), asm.Options{})
	if err != nil || !result.DSK || !result.Object.Executable() || result.Object.Optional.Entry != 0xA01 {
		t.Fatalf("%v, %+v", err, result)
	}
	var got []string
	for _, s := range result.Object.Sections {
		got = append(got, fmt.Sprintf("%d:%x %s", s.Page, s.Load, hex(s.Data)))
	}
	expectList(t, got, "1:f00 4000 8000 7fff 6000 0001 0000 a000 0000 8000 0001 0000 0000 0000 3ff0", "0:a00 8b00 bc1e b063 1003 1002 7980 0a05")
}
