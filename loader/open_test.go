package loader_test

import (
	"bytes"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/c5xsim/c5xsim/internal/hexfile"
	"github.com/c5xsim/c5xsim/loader"
	"github.com/c5xsim/c5xsim/mem"
	"github.com/c5xsim/c5xsim/toolchain"
	"github.com/c5xsim/c5xsim/toolchain/coff"
)

const source = ` .def start, fast
 .bss count,1
start nop
 .sect "fast"
fast ret
 .sect ".cinit"
 .word 1, count, 42
`

func linked(t testing.TB, version coff.Version, options string) []byte {
	built, err := toolchain.Build(fstest.MapFS{
		"p.asm": {Data: []byte(source)},
		"p.cmd": {Data: []byte(options + " SECTIONS { .text: 900h  fast: load = 0A00h, run = 2000h  .bss: 300h PAGE 1 }")},
	}, []string{"p.asm", "p.cmd"}, toolchain.Options{})
	if err != nil {
		t.Fatal(err)
	}
	built.File.Version = version
	data, err := built.File.Bytes()
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func wordsAt(image *loader.Image, space mem.Space, address uint16) []uint16 {
	for _, segment := range image.Segments {
		if segment.Space == space && segment.Load == address && segment.Words != nil {
			return segment.Words
		}
	}
	return nil
}

func TestContentsLoadAndSymbolsRun(t *testing.T) {
	for version := range coff.Version(3) {
		image, err := loader.Read("p.out", linked(t, version, ""))
		if err != nil {
			t.Fatal(err)
		}
		fast, _ := image.Lookup("fast")
		if !slices.Equal(wordsAt(image, mem.Program, 0xa00), []uint16{0xef00}) || fast.Address != 0x2000 || image.Entry != 0x900 {
			t.Errorf("version %d: fast is at %#x and the entry at %#x", version, fast.Address, image.Entry)
		}
	}
}

func TestTheLoaderInitializesVariablesUnderCR(t *testing.T) {
	image, err := loader.Read("p.out", linked(t, 1, "-cr"))
	if err != nil || !slices.Equal(wordsAt(image, mem.Data, 0x300), []uint16{42}) {
		t.Errorf("count is not 42 (%v)", err)
	}
}

func TestRefusalsNameTheFile(t *testing.T) {
	whole := linked(t, 1, "")
	for size := range whole {
		if _, err := loader.Read("cut.out", whole[:size]); err == nil || !strings.Contains(err.Error(), "cut.out") {
			t.Fatalf("%d bytes of %d: %v", size, len(whole), err)
		}
	}
	const targetOffset, c54x = 20, 0x98
	other := slices.Clone(whole)
	other[targetOffset] = c54x
	for want, data := range map[string][]byte{"C54": other, "COFF": []byte("MZ is for DOS, and not for this chip"), "checksum": []byte("K_DSK\n90A00BBE417BE42F\n:\n")} {
		if _, err := loader.Read("x.out", data); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

const kitFile = "K_DSK5A_2.00_x\r\n10A0070A00F\r\n90A00BBE41BBC0077A41F\r\n90F00M000770007F\r\n:\r\n\x1a"

func TestKitFilesSurviveWriting(t *testing.T) {
	text := []byte(kitFile)
	for range 2 {
		image, err := loader.Read("x.dsk", text)
		if err != nil {
			t.Fatal(err)
		}
		if image.Entry != 0xa00 || !slices.Equal(wordsAt(image, mem.Program, 0xa00), []uint16{0xbe41, 0xbc00}) || wordsAt(image, mem.Data, 0xf00)[0] != 7 {
			t.Fatalf("misread %q", text)
		}
		var written bytes.Buffer
		if err := loader.WriteDSK(&written, "x", image); err != nil {
			t.Fatal(err)
		}
		text = written.Bytes()
	}
}

func romImages() [][]byte {
	images := [][]byte{{0x34, 0x12, 0xcd, 0xab}}
	for _, format := range []hexfile.Format{hexfile.Intel, hexfile.Motorola, hexfile.ASCII, hexfile.Tagged, hexfile.Tektronix} {
		images = append(images, hexfile.Write(format, []hexfile.Block{{Address: 0x8000, Bytes: []byte{0x12, 0x34, 0xab, 0xcd}}}, 2))
	}
	return images
}

func TestEachROMFormatGivesTheSameWords(t *testing.T) {
	for _, data := range romImages() {
		image, err := loader.ROM{Space: mem.Data, Address: 0x8000}.Read("rom", data)
		if err != nil || !slices.Equal(wordsAt(image, mem.Data, 0x8000), []uint16{0x1234, 0xabcd}) {
			t.Errorf("%q: %v", data, err)
		}
	}
}

func TestBadROMs(t *testing.T) {
	for want, data := range map[string]string{"checksum": ":040800001234ABCD37\n:00000001FF\n", "rom": "odd"} {
		if _, err := (loader.ROM{}).Read("rom", []byte(data)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", data, err, want)
		}
	}
}

// FuzzRead takes its input as a linked file, a kit file and each kind of ROM image.
func FuzzRead(f *testing.F) {
	for _, seed := range append(romImages(), linked(f, 0, ""), linked(f, 2, "-cr"), []byte(kitFile)) {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, read := range []func(string, []byte) (*loader.Image, error){loader.Read, loader.ROM{Address: 0x100}.Read} {
			image, err := read("input", data)
			if err != nil {
				if !strings.Contains(err.Error(), "input") {
					t.Errorf("the file is not named in %v", err)
				}
				continue
			}
			empty := func(mem.Space, uint16) uint16 { return 0 }
			for _, segment := range image.Segments {
				image.NameAt(segment.RunSpace, segment.Run, empty)
				image.LineAt(segment.Run, empty)
				image.FunctionAt(segment.Run, empty)
			}
			image.Globals()
		}
	})
}
