package link_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/c5xsim/c5xsim/toolchain/coff"
)

func TestAllocation(t *testing.T) {
	for name, c := range map[string]struct {
		commands string
		want     []string
	}{
		"default": {"", []string{
			".text 0:800/800+8 [7a80 080b bc10 9002 bf80 0808 bf80 080b]", ".data 0:808/808+3 [0800 080b 0800]",
			"fast 0:80b/80b+2 [7980 080b]", ".bss 1:800/800+5 []", "etext=808", "end=805", "entry 0"}},
		"a page and an offset carry together": {memory + "SECTIONS { .bss > B1 PAGE 1 }", []string{"[7a80 010b bc06 9000 "}},
		"load and run apart": {memory + "-e one SECTIONS { .text > ROM  fast: load = ROM, run = RAM }", []string{
			"fast 0:108/2000+2 [7980 2000]", "[7a80 2000 ", "bf80 0108]", "two=2000", "entry 100"}},
		"run on another page": {memory + "SECTIONS { .data: load = ROM PAGE 0, run = B2 PAGE 1 }", []string{".data 0:100/60+3", "table=60"}},
		"bound first":         {memory + "SECTIONS { .text > ROM  .data: 102h }", []string{".data 0:102/", ".text 0:105/"}},
		"attributes":          {memory + "SECTIONS { .data > (W) }", []string{".data 0:2000/"}},
		"align":               {memory + "SECTIONS { .text > ROM  .data: > ROM align 16 }", []string{".data 0:110/"}},
		"block":               {memory + "SECTIONS { .bss: > B1 block(80h) PAGE 1 }", []string{".bss 1:380/"}},
		"union": {memory + "SECTIONS { UNION: run = RAM { fast: load = ROM  .data: load = ROM } }", []string{
			"fast 0:100/2000+2", ".data 0:102/2000+3"}},
		"group": {memory + "SECTIONS { GROUP 2010h: { fast .data } }", []string{"fast 0:2010/", ".data 0:2012/"}},
		"types": {memory + "SECTIONS { fast 4000h (DSECT): {}  .data 2000h (NOLOAD): {}  .text 5000h (COPY): {} }", []string{
			"two=4000", ".data 0:2000/2000+3 []", ".text 0:5000/5000+8 [7a80 4000"}},
		"input order": {memory + "SECTIONS { all: { b.obj(fast) a.obj(.data, .text) } > ROM }", []string{"all 0:100/100+9", "table=102", "one=105"}},
		"holes": {memory + "SECTIONS { fast: { . += 1; *(fast) . = align(4); last = .; } = 0BEEFh > ROM }", []string{
			"fast 0:100/100+4 [beef 7980 0101 beef]", "last=104"}},
		"dot counts from the section": {memory + "SECTIONS { fast: { *(fast) . = 3; } = 1 > RAM }", []string{"+3 [7980 2000 0001]"}},
		"default fill":                {memory + "-f 0x1234 SECTIONS { fast: { *(fast) . += 1; } > ROM }", []string{"[7980 0100 1234]"}},
		"a fill initializes":          {memory + "SECTIONS { .bss: fill = 7 > B2 PAGE 1 }", []string{".bss 1:60/60+5 [0007 0007 "}},
		"assignments":                 {"size = (two - one) * 2 | 100h; size += 010;", []string{"size=11e"}},
		"a page named twice": {"MEMORY { PAGE 0: A: o = 10h, l = 2  PAGE 0: B: o = 40h, l = 20h PAGE 1: C: o = 0, l = 9 } SECTIONS { fast > A }",
			[]string{"fast 0:10/", ".text 0:40/"}},
		"from a web page": {strings.ReplaceAll(memory+"SECTIONS { fast > RAM }", " ", "\u00a0"), []string{"two=2000"}},
		"as saved on DOS": {strings.ReplaceAll("/* \x8f\xe0 */\n"+memory+"\nSECTIONS { fast > RAM }\n\x1a", "\n", "\r\n"), []string{"two=2000"}},
	} {
		t.Run(name, func(t *testing.T) {
			expect(t, describe(twoObjects(t).put("x.cmd", c.commands+"\n").link(t, "a b x.cmd").File), c.want...)
		})
	}
}

func TestErrorsNameTheirCause(t *testing.T) {
	files := twoObjects(t).assemble(t, "c", " .def two\ntwo nop").assemble(t, "narrow", " .ref two|lacl #two").
		put("small.cmd", "MEMORY { TINY: o = 0, l = 5  PAGE 1: D: o = 0, l = 9 } SECTIONS { .text > TINY }").
		put("clash.cmd", "SECTIONS { .text: 900h  .data: 904h }").put("self.cmd", "self.cmd").
		put("circle.cmd", "p = q; q = p;").put("zero.cmd", "p = 1 / 0;").put("typo.cmd", memory+"SECTIONS { .text > RON }")
	files.put("cut.obj", string(files["a.obj"].Data[:60]))
	for args, wants := range map[string][]string{
		"a":              {"a.obj", "undefined symbol two", ".text+0x1", ".data+0x1"},
		"a b c":          {"two", "b.obj", "c.obj"},
		"a b small.cmd":  {"small.cmd:1:", ".text", "TINY", "needs 8", "largest gap"},
		"a b clash.cmd":  {".data", ".text"},
		"a b narrow":     {"narrow.obj", "two", ".text+0x0"},
		"a b self.cmd":   {"self.cmd"},
		"a b circle.cmd": {"circle.cmd:1:"},
		"a b zero.cmd":   {"zero.cmd:1:", "zero"},
		"a b typo.cmd":   {"typo.cmd:3:", "RON", "ROM"},
		"cut b":          {"cut.obj"},
		"missing":        {"missing"},
	} {
		if _, err := files.tryLink(args); err == nil {
			t.Errorf("%s was linked", args)
		} else {
			expect(t, err.Error(), wants...)
		}
	}
}

func TestAPartialLinkLinksAgainToTheSameWords(t *testing.T) {
	files := twoObjects(t)
	files.putCOFF(t, "part.out", files.link(t, "-r a").File)
	files.putCOFF(t, "both.out", files.link(t, "-r part.out b").File)
	for _, want := range files.link(t, "a b").File.Sections {
		if got := files.link(t, "both.out").File.Section(want.Name); got.Run != want.Run || !slices.Equal(got.Data, want.Data) {
			t.Errorf("%s is %04x at %x, want %04x at %x", want.Name, got.Data, got.Run, want.Data, want.Run)
		}
	}
}

func TestVersionsMix(t *testing.T) {
	files := twoObjects(t)
	want := describe(files.link(t, "a b").File)
	for name, version := range map[string]coff.Version{"a.obj": 0, "b.obj": 2} {
		object, _ := coff.Parse(files[name].Data)
		object.Version = version
		files.putCOFF(t, name, object)
	}
	if got := files.link(t, "a b -v0").File; describe(got) != want || got.Version != 0 {
		t.Errorf("version %d:%s", got.Version, describe(got))
	}
}

func TestCPrograms(t *testing.T) {
	files := folder{}.assemble(t, "c", ` .def _c_int0|.ref cinit, __STACK_SIZE|.bss _x,1
top .usect ".stack",0|.sect ".cinit"|.word 1, _x, 42|.text
_c_int0 .word cinit, __STACK_SIZE`)
	expect(t, describe(files.link(t, "-c -stack 0x20 c").File), "[0802 0020]", "002a 0000]", "+20 []", "entry 800")
	expect(t, describe(files.link(t, "-cr c").File), "[ffff 0400]")
}

func TestGNUScripts(t *testing.T) {
	files := twoObjects(t).put("x.ld", `ENTRY(two) OUTPUT_FORMAT(binary)
SECTIONS { . = 0x40; fast : { *(fast) } .text : { *(.text) } . = 0x4c; .data : { *(.data) } .bss : { *(.bss) } }`)
	result := files.link(t, "-T x.ld a b")
	expect(t, describe(result.File), "fast 0:40/40", ".text 0:42/", ".data 0:4c/", "entry 40")
	outputs, err := result.Outputs()
	if err != nil || len(outputs[0].Data) != 30 || !strings.HasPrefix(string(outputs[0].Data), "\x80\x79\x40\x00") {
		t.Errorf("%x, %v", outputs, err)
	}
}

func TestTheMapListsRangesSectionsAndSymbols(t *testing.T) {
	text := string(twoObjects(t).put("x.cmd", memory+"SECTIONS { fast: load = ROM, run = RAM }").link(t, "a b x.cmd -e one").Map())
	expect(t, strings.Join(strings.Fields(text), " "), "MEMORY CONFIGURATION", "ROM 00000100", "SECTION ALLOCATION MAP",
		"fast 0 00000100 00000002 RUN ADDR = 00002000", "b.obj (fast)", "GLOBAL SYMBOLS", "00002000 two")
}

func FuzzCommandFile(f *testing.F) {
	files := twoObjects(f)
	f.Add(memory + "-c -e one SECTIONS { UNION: run = RAM { fast: load = ROM GROUP { .data: load = ROM .bss } } .text: { . += 4; *(.text) q = .; } = 1 align 8 }")
	f.Add("-r -h -g one -ar p = one + 2; SECTIONS { fast 4000h (DSECT): { b.obj } .data: block(80h) fill = 2 PAGE 1 }")
	f.Add("ENTRY(two) OUTPUT_FORMAT(binary) SECTIONS { . = 0x40; fast : { *(fast) } . = ALIGN(16); .text : { *(.text) } }")
	f.Fuzz(func(t *testing.T, commands string) {
		for _, args := range []string{"a b x.cmd -m x.map", "a b -T x.cmd"} {
			files.put("x.cmd", commands).linksOrSaysWhy(t, args)
		}
	})
}

func FuzzObject(f *testing.F) {
	files := twoObjects(f)
	f.Add(files["a.obj"].Data)
	f.Fuzz(func(t *testing.T, object []byte) {
		for _, args := range []string{"a b -m x.map", "-r a b", "-cr a b"} {
			files.put("a.obj", string(object)).linksOrSaysWhy(t, args)
		}
	})
}

func (f folder) linksOrSaysWhy(t *testing.T, args string) {
	result, err := f.tryLink(args)
	if err == nil {
		_, err = result.Outputs()
	}
	if err != nil && err.Error() == "" {
		t.Error("the error is empty")
	}
}

func BenchmarkObjects(b *testing.B) {
	files, args := folder{}, ""
	for i := range 1000 {
		files.assemble(b, fmt.Sprint("m", i), fmt.Sprintf(" .global f%d, f%d\nf%[1]d call f%[2]d|ret", i, (i+1)%1000))
		args += fmt.Sprint(" m", i)
	}
	for b.Loop() {
		files.link(b, args)
	}
}
