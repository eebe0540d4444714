package coff

import (
	"encoding/binary"
	"errors"
	"flag"
	"fmt"
	"os"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"
)

var store = flag.Bool("store", false, "write the stored samples that are missing")

var versions = []Version{COFF0, COFF1, COFF2}

// sample has one of everything that the format holds.
func sample(version Version) *File {
	overlay := &Section{Name: "table", Run: 0x300, Load: 0x2000, Size: 1, Flags: SectionData.WithAlignment(16), Data: []uint16{7}}
	overlay.SetRunPage(1)
	return &File{
		Version: version, Time: 12345, Flags: FlagC5x | FlagLittleEndian,
		Optional: &OptionalHeader{Release: 700, TextSize: 3, BSSSize: 9, Entry: 0x801, TextStart: 0x800},
		Sections: []*Section{
			{
				Name: ".text", Run: 0x800, Load: 0x800, Size: 3, Flags: SectionText, Data: []uint16{0x7A80, 0x1234, 0x1005},
				Relocations: []Relocation{{0x800, OwnSection, 0, RelocWord}, {0x802, 7, 0x85, RelocPartLS7}},
				Lines:       []Line{{Symbol: 5}, {Address: 0x802, Number: 2}},
			},
			{Name: ".bss", Run: 0x60, Load: 0x60, Size: 9, Flags: SectionBSS | SectionBlocked, Page: 1},
			overlay,
		},
		Symbols: []Symbol{
			{Name: "a_long_file_name.c", Value: 7, Section: Debug, Class: ClassFile},
			{Name: ".text", Value: 0x800, Section: 1, Class: ClassStatic, Aux: &Aux{Size: 3, Relocations: 2, Lines: 2}},
			{Name: "_pair", Section: Debug, Type: TypeStruct, Class: ClassStructTag, Aux: &Aux{Size: 32, End: 5}},
			{Name: "_both", Section: Absolute, Type: TypeInt.Derive(Array), Class: ClassMember, Aux: &Aux{Size: 32, Dimensions: [4]uint16{2}}},
			{Name: ".eos", Value: 32, Section: Absolute, Class: ClassEndOfStruct, Aux: &Aux{Size: 32, Tag: 2}},
			{Name: "_main", Value: 0x800, Section: 1, Type: TypeInt.Derive(Function), Class: ClassGlobal, Aux: &Aux{Size: 3, End: 7}},
			{Name: ".bf", Value: 0x800, Section: 1, Class: ClassFunction, Aux: &Aux{Line: 10, Lines: 2, FrameSize: 1, End: 7}},
			{Name: "a_name_of_more_than_eight", Section: Undefined, Class: ClassGlobal},
			{Name: "exactly8", Value: -1, Section: Absolute, Class: ClassGlobal},
		},
	}
}

func encode(t testing.TB, f *File) []byte {
	t.Helper()
	data, err := f.Bytes()
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestEveryVersionAndByteOrderSurvives(t *testing.T) {
	for _, version := range versions {
		for _, bigEndian := range []bool{false, true} {
			want := sample(version)
			if want.BigEndian = bigEndian; bigEndian {
				want.Flags ^= FlagLittleEndian | FlagBigEndian
			}
			if got, err := Parse(encode(t, want)); err != nil || !reflect.DeepEqual(got, want) {
				t.Errorf("%v, big-endian %t: got %+v, %v", version, bigEndian, got, err)
			}
		}
	}
}

func TestStoredFilesStillOpen(t *testing.T) {
	for _, version := range versions {
		path := fmt.Sprintf("testdata/%v.out", version)
		data, err := os.ReadFile(path)
		if *store && err != nil {
			data = encode(t, sample(version))
			err = os.WriteFile(path, data, 0o666)
		}
		if err != nil {
			t.Fatal(err)
		}
		if got, err := Parse(data); err != nil || !reflect.DeepEqual(got, sample(version)) {
			t.Errorf("%s: got %+v, %v", path, got, err)
		}
	}
}

func TestRunAddressComesBeforeLoadAddress(t *testing.T) {
	header := encode(t, sample(COFF1))[22+28+2*40:]
	if run, load := binary.LittleEndian.Uint32(header[8:]), binary.LittleEndian.Uint32(header[12:]); run != 0x300 || load != 0x2000 {
		t.Errorf("the header has run %#x and load %#x", run, load)
	}
}

func TestOnlyCOFF2KeepsLongSectionNames(t *testing.T) {
	for version, want := range map[Version]string{COFF0: "coeffici", COFF1: "coeffici", COFF2: "coefficients"} {
		f := sample(version)
		f.Sections[2].Name = "coefficients"
		if got, err := Parse(encode(t, f)); err != nil || got.Sections[2].Name != want {
			t.Errorf("%v: got %+v, %v", version, got, err)
		}
	}
}

func TestFileCutAtAnyByteIsRefused(t *testing.T) {
	for _, version := range versions {
		data := encode(t, sample(version))
		for length := range data {
			if _, err := Parse(data[:length]); err == nil {
				t.Errorf("%v cut to %d of %d bytes was accepted", version, length, len(data))
			}
		}
	}
}

func TestPaddingAtTheEndIsIgnored(t *testing.T) {
	f := sample(COFF0)
	f.Symbols[0].Name, f.Symbols[7].Name = "a.c", "short"
	if got, err := Parse(append(encode(t, f), strings.Repeat("\x1a", 100)...)); err != nil || !reflect.DeepEqual(got, f) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestLyingFieldsCostLittleMemory(t *testing.T) {
	for _, version := range versions {
		data, refused := encode(t, sample(version)), 0
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		for at := range len(data) - 4 {
			for _, lie := range []string{"\xff\xff\xff\xff", "\xff\xff\xff\x7f", "\xff\x7f"} {
				damaged := slices.Clone(data)
				copy(damaged[at:], lie)
				if _, err := Parse(damaged); err != nil {
					refused++
				}
			}
		}
		runtime.ReadMemStats(&after)
		if each := (after.TotalAlloc - before.TotalAlloc) / uint64(3*len(data)); each > 10*uint64(len(data)) || refused == 0 {
			t.Errorf("%v: %d bytes allocated for a file of %d; %d refused", version, each, len(data), refused)
		}
	}
}

func TestSectionsCannotShareContentsToMultiplyThem(t *testing.T) {
	f := &File{Version: COFF1, Sections: []*Section{{Name: "big", Size: 1000, Data: make([]uint16, 1000)}, {Name: "copy"}}}
	data := encode(t, f)
	copy(data[22+40+8:22+80], data[22+8:])
	if _, err := Parse(data); err == nil || !strings.Contains(err.Error(), "overlap") {
		t.Errorf("got %v", err)
	}
}

func TestOtherFilesAreNamedForWhatTheyAre(t *testing.T) {
	c54x := encode(t, sample(COFF2))
	c54x[20] = 0x98
	for data, want := range map[string]string{string(c54x): "TMS320C54x", "\x93\x00": "TMS320C3x", "\x7fELF": "ELF", "": "empty"} {
		if _, err := Parse([]byte(data)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	if _, err := Read(strings.NewReader("MEMORY {}")); !errors.Is(err, ErrNotCOFF) {
		t.Errorf("text: got %v", err)
	}
}

func TestWhatAVersionCannotHoldIsRefused(t *testing.T) {
	for want, spoil := range map[string]func(*File){
		"use COFF2":        func(f *File) { f.Sections[0].Relocations = make([]Relocation, 1<<16) },
		"page 300":         func(f *File) { f.Sections[0].Page = 300 },
		"symbol 99":        func(f *File) { f.Sections[0].Relocations[0].Symbol = 99 },
		"an address space": func(f *File) { f.Sections[1].Size = MaxSectionWords + 1 },
	} {
		f := sample(COFF1)
		spoil(f)
		if _, err := f.Bytes(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

// FuzzParse holds that whatever is read can be written, and that a second round changes nothing.
func FuzzParse(f *testing.F) {
	for _, version := range versions {
		f.Add(encode(f, sample(version)))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		first, err := Parse(data)
		if err != nil {
			return
		}
		once := encode(t, first)
		second, err := Parse(once)
		if err != nil {
			t.Fatalf("what was written cannot be read: %v", err)
		}
		if !slices.Equal(once, encode(t, second)) {
			t.Fatal("a second round changed the file")
		}
	})
}
