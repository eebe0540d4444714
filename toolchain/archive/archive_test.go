package archive

import (
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/c5xsim/c5xsim/toolchain/coff"
)

func object(t testing.TB, name string, defined ...string) Member {
	t.Helper()
	file := coff.File{Symbols: []coff.Symbol{
		{Name: "elsewhere", Class: coff.ClassGlobal},
		{Name: "private", Section: coff.Absolute, Class: coff.ClassStatic},
	}}
	for _, symbol := range defined {
		file.Symbols = append(file.Symbols, coff.Symbol{Name: symbol, Section: coff.Absolute, Class: coff.ClassGlobal})
	}
	data, err := file.Bytes()
	if err != nil {
		t.Fatal(err)
	}
	m, err := NewMember(name, 800_000_000, data)
	if err != nil {
		t.Fatal(err)
	}
	m.owner = noOwner
	return m
}

func sample(t testing.TB) *Archive {
	return &Archive{Members: []Member{
		object(t, "fir.obj", "fir", "F$$MUL"),
		{Name: "odd.asm", Data: []byte("odd"), owner: noOwner},
		object(t, "a name of more than sixteen.obj", "iir"),
		object(t, "fir.obj", "fir2"),
	}}
}

func encode(t testing.TB, a *Archive) []byte {
	t.Helper()
	data, err := a.Bytes()
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestMembersSurvive(t *testing.T) {
	stored, err := os.ReadFile("testdata/sample.lib")
	if err != nil {
		t.Fatal(err)
	}
	fresh := encode(t, sample(t))
	for name, data := range map[string][]byte{"fresh": fresh, "stored": stored, "padded": append(fresh, "\x1a\x1a\x00"...)} {
		if got, err := Parse(data); err != nil || !reflect.DeepEqual(got, sample(t)) {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}

func TestIndexIsHighByteFirstAndListsDefinedGlobals(t *testing.T) {
	data := encode(t, &Archive{Members: []Member{object(t, "a.obj", "ab")}})
	want := "!<arch>\n/               0           0     0     0       12        `\n" +
		"\x00\x00\x00\x01\x00\x00\x00\x50ab\x00\x00a.obj/          800000000   0     0     0       "
	if !strings.HasPrefix(string(data), want) {
		t.Errorf("got %q", data)
	}
}

func TestSourcesGetNoIndex(t *testing.T) {
	data := encode(t, &Archive{Members: []Member{{Name: "a.asm", Data: []byte("x")}}})
	if want := "!<arch>\na.asm/          0           0     0     0       1         `\nx\n"; string(data) != want {
		t.Errorf("got %q", data)
	}
}

func TestObjectsWithoutAnIndexAreStillFound(t *testing.T) {
	m := object(t, "a.obj", "fir")
	m.Symbols = nil
	got, err := Parse(encode(t, &Archive{Members: []Member{m}}))
	if err != nil || !slices.Equal(got.Members[0].Symbols, []string{"fir"}) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestArchiveCutAtAnyByteIsRefused(t *testing.T) {
	data := encode(t, sample(t))
	for length := range data {
		got, err := Parse(data[:length])
		// The magic alone is an empty archive, and the last byte may be only padding.
		if err == nil && length != len(magic) && !reflect.DeepEqual(got, sample(t)) {
			t.Errorf("cut to %d of %d bytes, it was accepted", length, len(data))
		}
	}
}

func TestLiesAreRefused(t *testing.T) {
	const indexAt = len(magic) + headerSize
	for want, spoil := range map[string]func([]byte){
		"should have 9999999999 bytes": func(data []byte) { copy(data[len(magic)+sizeAt:], "9999999999") },
		"no valid size":                func(data []byte) { copy(data[len(magic)+sizeAt:], "-60") },
		"shorter than its count":       func(data []byte) { binary.BigEndian.PutUint32(data[indexAt:], 1<<31) },
		"there is none":                func(data []byte) { data[indexAt+7]++ },
	} {
		data := encode(t, sample(t))
		spoil(data)
		if _, err := Parse(data); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	if _, err := Parse([]byte("text")); !errors.Is(err, ErrNotArchive) {
		t.Errorf("text: got %v", err)
	}
}

// FuzzParse holds that rewriting an archive never drops or changes a member.
func FuzzParse(f *testing.F) {
	f.Add(encode(f, sample(f)))
	f.Add(encode(f, &Archive{Members: []Member{{Name: "a.asm", Data: []byte("x")}}}))
	f.Fuzz(func(t *testing.T, data []byte) {
		first, err := Parse(data)
		if err != nil {
			return
		}
		rewritten, err := first.Bytes()
		if err != nil {
			return
		}
		second, err := Parse(rewritten)
		if err != nil {
			t.Fatalf("what was written cannot be read: %v", err)
		}
		same := func(a, b Member) bool { return a.Name == b.Name && slices.Equal(a.Data, b.Data) }
		if !slices.EqualFunc(first.Members, second.Members, same) {
			t.Fatalf("%+v became %+v", first, second)
		}
	})
}

func BenchmarkRewrite(b *testing.B) {
	for _, count := range []int{2_000, 20_000} {
		var a Archive
		for i := range count {
			a.Members = append(a.Members, object(b, fmt.Sprintf("m%d.obj", i), fmt.Sprint("symbol", i)))
		}
		data := encode(b, &a)
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			for b.Loop() {
				parsed, err := Parse(data)
				if err != nil {
					b.Fatal(err)
				}
				encode(b, parsed)
			}
		})
	}
}
