package asm_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/c5xsim/c5xsim/toolchain/asm"
	"github.com/c5xsim/c5xsim/toolchain/coff"
)

// lines lets a case fit on one line: " / " parts the lines of its source.
func lines(source string) string { return strings.ReplaceAll(source, " / ", "\n") + "\n" }

func files(namesAndTexts ...string) fstest.MapFS {
	fsys := fstest.MapFS{}
	for pair := range slices.Chunk(namesAndTexts, 2) {
		fsys[pair[0]] = &fstest.MapFile{Data: []byte(pair[1])}
	}
	return fsys
}

// assemble fails the test on any diagnostic, and checks that the object can be written and read.
func assemble(t *testing.T, source string, options asm.Options) *coff.File {
	t.Helper()
	if options.FS == nil {
		options.FS = files()
	}
	result, _ := asm.Source("t.asm", lines(source), options)
	if len(result.Diagnostics) > 0 {
		t.Fatalf("%s\n%v", source, result.Diagnostics)
	}
	checkWritable(t, result.Object)
	return result.Object
}

func checkWritable(t *testing.T, object *coff.File) {
	t.Helper()
	data, err := object.Bytes()
	if err == nil {
		_, err = coff.Parse(data)
	}
	if err != nil {
		t.Fatal(err)
	}
}

func hex(words []uint16) string { return strings.Trim(fmt.Sprintf("%04x", words), "[]") }

// wordCases are sources and the words of their first section.
type wordCases [][2]string

func (cases wordCases) check(t *testing.T, options asm.Options) {
	t.Helper()
	for _, c := range cases {
		if got := hex(assemble(t, c[0], options).Sections[0].Data); got != c[1] {
			t.Errorf("%s\n got %s\nwant %s", c[0], got, c[1])
		}
	}
}

func TestStatements(t *testing.T) {
	wordCases{
		{"* comment / ; comment /  /  NOP ; it's a comment", "8b00"},
		{"trap / NEG: B trap /  B NEG", "7980 0000 7980 0000"},
		{" nop /   next: B next", "8b00 7980 0001"},
		{"F$$ADD NOP / .init0$1$$1: B F$$ADD /  B .init0$1$$1", "8b00 7980 0000 7980 0001"},
		{"\f / \fx .WORD 1 / .word 2", "0001 0002"},
		{" .word 1 /  .end / this is not read", "0001"},
		{"a .set 1 / A .set 2 /  .word a,A", "0001 0002"},
		{"a2345678901234567890123456789012_one .set 7 /  .word a2345678901234567890123456789012_two", "0007"},
	}.check(t, asm.Options{})
	wordCases{{"Mixed .set 3 /  .asg 4,Sub /  .word MIXED,sUB", "0003 0004"}}.check(t, asm.Options{IgnoreCase: true})
}

func TestExpressions(t *testing.T) {
	wordCases{
		{" .word 100,0FFh,0x1F,101b,17Q,010,0bh", "0064 00ff 001f 0005 000f 000a 000b"},
		{" .word 'a','ab','''',';',1+'AB'", "0061 6162 0027 003b 4143"},
		{" .word 2+3*4,(2+3)*4,1<<2+1,1|2&4,7-2-1,-7/2,7%4,6^3", "000e 0014 0008 0001 0004 fffd 0003 0005"},
		{" .word 1<2,2<=1,1=1,1==2,1!=2,!0,~0,- -1", "0001 0000 0001 0000 0001 0001 ffff 0001"},
		{" AND #~(1<<15)", "bfb0 7fff"},
		{"a .word b-a,$,$-a / b", "0003 0000 0000"},
		{" .word .tms32050,.TMS3202XX,.tms32025,AR3,PA12", "0001 0000 0000 0003 000c"},
		{" .mmregs /  .word IMR,dxr,PA1 /  lacc AR5,12 /  lar AR5,#1", "0004 0021 0051 1c15 b501"},
	}.check(t, asm.Options{})
}

func TestData(t *testing.T) {
	wordCases{
		{` .byte 10,-1,"a""b",'c'`, "000a 00ff 0061 0022 0062 0063"},
		{` .string "ABC",44h,"E" /  .string "F"`, "4142 4344 4500 4600"},
		{" .long 12345678h,-2 /  .float 1.0,-1.5e3,2", "5678 1234 fffe ffff 0000 3f80 8000 c4bb 0000 4000"},
		{" .field 3,4 /  .field 8,5 / x .field 16,7 / y .field 1,1 /  .even /  .field -1,2 /  .word x,y", "2083 0001 0003 0000 0001"},
		{" .field late,4 /  .field late,4 / late .set 9", "0099"},
		{"a .space 17 / b .bes 32 /  .word a,b", "0000 0000 0000 0000 0000 0003"},
		{" nop / x .align 4 /  .word x", "8b00 8b00 8b00 8b00 0004"},
		{" .word 1,2,", "0001 0002"},
	}.check(t, asm.Options{})
	text := assemble(t, " .space 127*16 / x .blong 10002h /  .word x /  .align", asm.Options{}).Sections[0]
	if got := hex(text.Data[127:132]); got != "0000 0002 0001 0080 8b00" || text.Size != 256 || text.Flags.Alignment() != 128 {
		t.Errorf("got %s in %d words, flags %x", got, text.Size, text.Flags)
	}
}

func TestStructures(t *testing.T) {
	const pair = "pair .struct / re .int / im .word / size .endstruct / "
	wordCases{
		{pair + " .word pair.re,pair.im,size", "0000 0001 0002"},
		{pair + "two .struct 10 / a .tag pair / b .tag pair,2 / c .float / n .endstruct /  .word two.b.im,two.c,n", "000d 0010 0008"},
		{" .struct / s .string 3 / f .field 9 / g .field 7 / h .field 1 /  .even / i .byte / n .endstruct /  .word f,g,h,i,n", "0002 0002 0003 0004 0005"},
		{pair + " .bss pad,5 / z .tag pair /  LACC z.im /  .bss z,size", "1006"},
	}.check(t, asm.Options{})
}

func TestSymbolsThatRealSourcesUse(t *testing.T) {
	wordCases{
		{"n .set 4 / n .equ 2+2 /  .word n", "0004"},
		{" .global later / alias .set later+1 /  .word alias /  nop / later .word alias", "0003 8b00 0003"},
		{" .global one, / one nop", "8b00"},
		{".mmregs / IMR .set 4 /  .word IMR", "0004"},
		{" .mmregs / SP .set AR1 /  LAR SP,#2 /  SACL *+,SP /  SAMM SP", "b102 90a9 8811"},
		{"$1 B $1 /  .newblock /  B $1 / $1 nop /  .text / $1 B $1", "7980 0000 7980 0004 8b00 7980 0005"},
	}.check(t, asm.Options{})
	wordCases{{" .mmregs / PMST .set 0FFE4h /  OUT *,PMST /  .word .tms3202xx", "0c80 ffe4 0001"}}.check(t, asm.Options{Target: asm.C2xx})
	defines := []asm.Define{asm.ParseDefine("ON"), asm.ParseDefine("N=1"), asm.ParseDefine("N=10h")}
	wordCases{{" .word ON,N", "0001 0010"}}.check(t, asm.Options{Defines: defines})
}

func TestIncludes(t *testing.T) {
	fsys := files(
		"INC/DEFS.H", "five .set 5\r\n .copy near.inc\r\n\x1a",
		"INC/Near.inc", " .word 1",
		"lib/far.inc", " .word 2",
		"stop.inc", " .end",
	)
	wordCases{
		{` .include "inc\defs.h" /  .copy FAR.INC ; found through -i /  .word five`, "0001 0002 0005"},
		{` .include c:\work\lib\far.inc`, "0002"},
		{" .word 3 /  .include stop.inc /  .word 4", "0003"},
	}.check(t, asm.Options{FS: fsys, IncludeDirs: []string{"lib"}})
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const clean = "start LACC #1 ; load\n .word start\n"
	utf16 := "\xff\xfe"
	for _, c := range []byte(clean) {
		utf16 += string([]byte{c, 0})
	}
	saved := []string{
		strings.ReplaceAll(clean, "\n", "\r\n") + "\x1a\r\n", strings.ReplaceAll(clean, "\n", "\r"),
		strings.ReplaceAll(clean, "\n", "\n\n\f\n"), strings.Replace(clean, "load", "\x85\xa0\xe0'", 1),
		strings.TrimSpace(clean), "\xef\xbb\xbf" + clean, utf16,
	}
	fsys, names := files(), []string(nil)
	for i, text := range saved {
		names = append(names, fmt.Sprintf("old disk/s%d.asm", i))
		fsys[strings.ToUpper(names[i])] = &fstest.MapFile{Data: []byte(text)}
	}
	results, err := asm.Files(names, asm.Options{FS: fsys})
	if err != nil {
		t.Fatal(err)
	}
	for i, result := range results {
		if got := hex(result.Object.Sections[0].Data); got != "bf80 0001 0000" {
			t.Errorf("%q gives %s", saved[i], got)
		}
	}
}
