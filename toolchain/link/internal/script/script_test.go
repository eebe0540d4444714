package script

import (
	"reflect"
	"strings"
	"testing"
)

func parse(t *testing.T, text string) *File {
	t.Helper()
	file, failure := Parse("x.cmd", text)
	if failure != nil {
		t.Fatal(failure)
	}
	return file
}

func TestNumbers(t *testing.T) {
	for text, want := range map[string]int32{"32": 32, "40q": 32, "040": 32, "20h": 32, "020H": 32, "0X20": 32, "0": 0, "4K": 4096, "0xffffffff": -1} {
		if got, err := ParseNumber(text); got != want || err != nil {
			t.Errorf("%s: got %d, %v", text, got, err)
		}
	}
	for _, text := range []string{"", "0ff", "089", "0x", "1_0", "4294967296", "4194304K"} {
		if got, err := ParseNumber(text); err == nil {
			t.Errorf("%s: got %d", text, got)
		}
	}
}

func TestWordsAreSplitLikeACommandLine(t *testing.T) {
	text := `-stack1ffh -m"./my map.map" /* /* one comment
		*/ algos\a.obj,b.obj MEMORY {} "C:\Program Files\rts.lib" -e .text/**/memory`
	var got []string
	for _, word := range parse(t, text).Words {
		got = append(got, word.Text)
	}
	want := []string{"-stack1ffh", "-m./my map.map", `algos\a.obj`, "b.obj", `C:\Program Files\rts.lib`, "-e", ".text", "memory"}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestEverySpellingOfARange(t *testing.T) {
	for _, text := range []string{
		"PAGE 1: B2 (RW): origin = 60h, length = 20h",
		"PAGE 1 : B2(RW) : org=0x60 len=32 ;",
		"PAGE 0: PAGE1: B2(wr): o = 060h, l = 020h,",
		"page = 1 B2 (rw!x) : ORIGIN = 96, LENGTH = 32",
	} {
		r := parse(t, "MEMORY {"+text+"}").Ranges[0]
		if r.Name.Text != "B2" || r.Page != 1 || r.Attributes.String() != "RW" || r.Origin.(*Number).Value != 0x60 || r.Length.(*Number).Value != 32 {
			t.Errorf("%s: got %+v", text, r)
		}
	}
}

func TestEverySpellingOfAPlacement(t *testing.T) {
	for _, text := range []string{
		": > R PAGE 1", ": {} > R, PAGE 1", "> R PAGE = 1", "{ *(a) } load R PAGE1", ": load = R, page = 1",
		": load = (R align(1) PAGE (1))", ": PAGE 1 > R {}", ": run > R PAGE 1", ": { * (a) .=200h; } = 08b00h > R PAGE 1",
	} {
		commands := parse(t, "SECTIONS { first "+text+" second }").Commands
		s := commands[0].(*Section)
		if len(commands) != 2 || s.Run.Range.Text != "R" || s.Run.Page != 1 || s.Load != nil {
			t.Errorf("%s: got %d entries, the first %+v", text, len(commands), s)
		}
	}
}

func TestErrorsGiveThePlaceAndCause(t *testing.T) {
	for text, want := range map[string]string{
		"a.obj\r\n/* open":                           "x.cmd:2:1: error: this comment is never closed",
		"MEMORY { R: o = 0 }":                        "x.cmd:1:19: error: expected length = words",
		"MEMORY { R(Z): o = 0 l = 1 }":               "attributes are R, W, I and X",
		"MEMORY { PAGE 256: }":                       "page 256",
		"MEMORY { R: o = 0ff00 l = 1 }":              "hexadecimal ends in h",
		"SECTIONS {\n.text: {}\n":                    "x.cmd:2:10: error: expected '}', but the file ends here",
		"SECTIONS { .text: { a.obj .data: {} }":      "is a '}' missing",
		"SECTION { }":                                "unknown directive SECTION",
		"x = 1 y = 2;":                               "expected ';'",
		"x = .;":                                     "only inside SECTIONS",
		"#define X 1":                                "no preprocessor",
		"x = " + strings.Repeat("(", 1_000_000):      "nested deeper",
		"SECTIONS{" + strings.Repeat("GROUP{", 1000): "nested deeper",
	} {
		if _, failure := Parse("x.cmd", text); failure == nil || !strings.Contains(failure.Error(), want) {
			t.Errorf("%.40q: got %v, want %s", text, failure, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(`-o "a b.out" a.obj MEMORY { PAGE 0: R(RX): o=0, l=1K, f=1 } x += (1 << 2) % ~y;`)
	f.Add(`SECTIONS { UNION run = R { a: load = 10h {-lx.lib(.text) = 1 . = align(4);} } b 8 (COPY): fill 3 }`)
	f.Add(`ENTRY(s) OUTPUT_FORMAT(binary) SECTIONS { . = 1; t ADDR(a) : AT(4) { KEEP(*(.t*)) PROVIDE(e = .); } /DISCARD/ : { *(d) } }`)
	f.Fuzz(func(t *testing.T, text string) {
		file, failure := Parse("x.cmd", text)
		if (file == nil) == (failure == nil) || failure != nil && (failure.Pos.Line < 1 || failure.Pos.Column < 1) {
			t.Errorf("got %+v and %+v", file, failure)
		}
	})
}
