package disasm_test

import (
	"bytes"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/c5xsim/c5xsim/cpu/isa"
	"github.com/c5xsim/c5xsim/loader"
	"github.com/c5xsim/c5xsim/mem"
	"github.com/c5xsim/c5xsim/toolchain"
	"github.com/c5xsim/c5xsim/toolchain/asm"
	"github.com/c5xsim/c5xsim/toolchain/coff"
	"github.com/c5xsim/c5xsim/toolchain/disasm"
)

func rom(address uint16, words []uint16) *coff.File {
	return (&loader.Image{Segments: []*loader.Segment{loader.NewSegment("rom", mem.Program, address, words)}}).COFF()
}

func sourceOf(t testing.TB, file *coff.File, options disasm.Options) (source, linkerFile string) {
	t.Helper()
	program, err := disasm.New(file, options)
	if err != nil {
		t.Fatal(err)
	}
	var text, commands bytes.Buffer
	if err := program.WriteSource(&text); err != nil {
		t.Fatal(err)
	}
	if err := program.WriteLinkerFile(&commands); err != nil {
		t.Fatal(err)
	}
	return text.String(), commands.String()
}

func assemble(t testing.TB, source string) *coff.File {
	t.Helper()
	result, err := asm.Source("x.asm", source, asm.Options{AllSymbols: true})
	if err != nil {
		t.Fatalf("%.2000v", err)
	}
	return result.Object
}

func build(t testing.TB, sources ...string) *coff.File {
	t.Helper()
	files := fstest.MapFS{}
	names := []string{"x.cmd", "x.asm", "y.asm"}[:len(sources)]
	for i, name := range names {
		files[name] = &fstest.MapFile{Data: []byte(sources[i])}
	}
	built, err := toolchain.Build(files, names, toolchain.Options{})
	if err != nil {
		t.Fatalf("%v\n%s", err, strings.Join(sources, "\n"))
	}
	return built.File
}

func survives(t testing.TB, file *coff.File, options disasm.Options) string {
	t.Helper()
	source, _ := sourceOf(t, file, options)
	got, want := assemble(t, source).Sections[0].Data, file.Sections[0].Data
	for i := range want {
		if i >= len(got) || got[i] != want[i] {
			t.Fatalf("%04x at offset %d comes back as %04x", want[i:min(i+2, len(want))], i, got[min(i, len(got)):min(i+2, len(got))])
		}
	}
	if len(got) != len(want) {
		t.Fatalf("%d words come back as %d", len(want), len(got))
	}
	return source
}

// The second words lie on each side of every choice between a short and a long immediate.
func TestEveryWordSurvives(t *testing.T) {
	var words []uint16
	for first := range 1 << 16 {
		if disasm.Decode(uint16(first), 0).Len() == 1 {
			words = append(words, uint16(first))
			continue
		}
		for _, second := range []uint16{0, 0xFF, 0x100, 0xFFF, 0x1000, 0x8000, 0xEFFF, 0xF000, 0xFFFF} {
			words = append(words, uint16(first), second)
		}
	}
	for len(words) > 0 {
		size := 0
		for size < min(len(words), 60000) {
			size += disasm.Decode(words[size], 0).Len()
		}
		source := survives(t, rom(0, words[:size]), disasm.Options{})
		exact := 0
		for at := 0; at < size; at += disasm.Decode(words[at], 0).Len() {
			if in := disasm.Decode(words[at], 0); in.Form != nil && in.Exact() {
				exact++
			}
		}
		if written := strings.Count(source, "\n        ") - strings.Count(source, "\n        ."); written != exact {
			t.Errorf("%d instructions came out as instructions, want %d", written, exact)
		}
		words = words[size:]
	}
}

// Only bits that no source can set keep a defined word from being written as an instruction.
func TestWhatTheAssemblerCanWriteIsExact(t *testing.T) {
	for first := range 1 << 16 {
		in := disasm.Decode(uint16(first), 0x1234)
		if in.Form == nil || in.Exact() {
			continue
		}
		if words, err := asm.Instruction(in.String(), 0, nil); err == nil && words[0] == in.First {
			t.Fatalf("%04x, %s, is written as data", first, in)
		}
	}
}

func TestRandomMemorySurvives(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 0))
	for range 40 {
		origin, words := uint16(random.IntN(0xF000)), make([]uint16, 600)
		for i := range words {
			words[i] = uint16(random.Uint32())
			if i > 0 && random.IntN(8) == 0 {
				words[i-1] = []isa.Op{isa.CALL, isa.BCND, isa.RPTB, isa.MAC, isa.CALLD}[random.IntN(5)].Form().Bits
				words[i] = origin + uint16(random.IntN(len(words)+2))
			}
		}
		names := []disasm.Name{{Name: "PMST", Address: origin + 9}, {Name: "x", Space: mem.Data, Address: 0x60}, {Name: "x", Address: origin + 10}}
		survives(t, rom(origin, words), disasm.Options{Names: names})
		survives(t, rom(origin, words), disasm.Options{Follow: true, Entries: []uint16{origin, origin + 101, origin + 302}, Names: names})
	}
}

const flow = `
	b	start
	b	serve
	.word	0b900h
start	call	work
	xc	1,eq
	ret
	lacc	#far
	cala
	rptb	after-1
	mac	table,*+
	nop
after	add	#jumps
	baccd
	nop
	nop
	.word	0b901h
work	retd
	lacc	#1234h
table	.word	0b902h
serve	rete
jumps	b	one
	b	two
	.word	0b903h
one	retc	unc
	.word	0b904h
two	b	two
far	ret
`

func TestFollowingLeavesTheUnreachedAsData(t *testing.T) {
	source := survives(t, rom(0, assemble(t, flow).Sections[0].Data), disasm.Options{Follow: true})
	var data []string
	for line := range strings.Lines(source) {
		if fields := strings.Fields(line); len(fields) > 1 && fields[0] == ".word" {
			data = append(data, fields[1])
		}
	}
	if want := []string{"0B900h", "0B901h", "0B902h", "0B903h", "0B904h"}; !slices.Equal(data, want) {
		t.Errorf("the data is %v, want %v\n%s", data, want, source)
	}
	for _, want := range []string{"vec_reset:", "B       isr_001B", "CALL    sub_0017", "RPTB    loc_0011-1", "MAC     tab_001A,*+"} {
		if !strings.Contains(source, want) {
			t.Errorf("no %q in\n%s", want, source)
		}
	}
}

const commands = `MEMORY { PAGE 0: P: o=800h l=1000h  R: o=2000h l=100h  PAGE 1: D: o=37ch l=200h }
SECTIONS { .text > P  UNION run = R { one: load = P  two: load = P }  .bss > D PAGE 1  vars > D PAGE 1 .data > D PAGE 1 }`

const object = `
	.def	main,count,size
	.ref	outer,shared
size	.set	70000
	.bss	pad,5
	.bss	count,3
more	.usect	"vars",4
main	ldp	#count+2
	lacc	count+2,4
	sacl	shared+1
	ldp	#shared
	lar	ar1,#more+9
	bldd	#more,*+
	call	outer+2
	b	main
	.word	inner,outer-1,main
	.sect	"one"
	.label	waiting
inner	b	inner
	.word	waiting
	.sect	"two"
	nop
other	b	other
	.data
	.word	other,7
`

const partner = "\t.def outer,shared\n\t.bss shared,2\nouter\tret\n"

func sameWords(t *testing.T, got, want *coff.File) {
	t.Helper()
	for _, w := range want.Sections {
		if g := got.Section(w.Name); len(w.Data) > 0 && (g == nil || g.Load != w.Load || g.Page != w.Page || !slices.Equal(g.Data, w.Data)) {
			t.Errorf("section %s is %+v, want %+v", w.Name, g, w)
		}
	}
}

func TestAnObjectKeepsItsRelocations(t *testing.T) {
	source, _ := sourceOf(t, assemble(t, object), disasm.Options{})
	sameWords(t, build(t, commands, source, partner), build(t, commands, object, partner))
}

func TestALinkedFileWithOverlaysLinksBack(t *testing.T) {
	linked := build(t, commands, object, partner)
	source, linkerFile := sourceOf(t, linked, disasm.Options{})
	sameWords(t, build(t, linkerFile, source), linked)
	if !strings.Contains(source, "B       inner") || !strings.Contains(source, "B       other") {
		t.Errorf("each overlay should branch to its own label:\n%s", source)
	}
}

func TestStrangeNamesCannotChangeTheSource(t *testing.T) {
	file := rom(0x800, []uint16{0x7980, 0x800, 0x7980, 0x802})
	file.Sections = append(file.Sections, &coff.Section{Name: "a\"\n\t.word 1", Data: []uint16{1}, Size: 1})
	for i, name := range []string{"x\n\t.word 5 ;\x1b[2J", "1", "$1", "AR0", "gt", strings.Repeat("long", 20), strings.Repeat("long", 21)} {
		file.Symbols = append(file.Symbols, coff.Symbol{Name: name, Value: 0x800 + int32(i%2*2), Section: 1, Class: coff.ClassGlobal})
	}
	if source := survives(t, file, disasm.Options{}); strings.Contains(source, "\x1b") {
		t.Errorf("an escape reached the source: %q", source)
	}
}

func FuzzFile(f *testing.F) {
	for _, file := range []*coff.File{assemble(f, object), build(f, commands, object, partner)} {
		data, err := file.Bytes()
		if err != nil {
			f.Fatal(err)
		}
		f.Add(data, false)
		f.Add(data, true)
	}
	f.Fuzz(func(t *testing.T, data []byte, follow bool) {
		file, err := coff.Parse(data)
		if err != nil {
			return
		}
		if program, err := disasm.New(file, disasm.Options{Follow: follow}); err == nil {
			var source strings.Builder
			if err := program.WriteSource(&source); err != nil || strings.ContainsFunc(source.String(), func(r rune) bool { return r != '\n' && (r < ' ' || r > '~') }) {
				t.Errorf("the source is not plain text (%v): %q", err, source.String())
			}
		}
	})
}

func BenchmarkWholeROM(b *testing.B) {
	words := make([]uint16, 1<<16)
	for i := range words {
		words[i] = uint16(i * 40503)
	}
	for b.Loop() {
		program, err := disasm.New(rom(0, words), disasm.Options{})
		if err == nil {
			err = program.WriteSource(io.Discard)
		}
		if err != nil {
			b.Fatal(err)
		}
	}
}
