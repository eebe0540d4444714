package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/c5xsim/c5xsim/toolchain/archive"
	"github.com/c5xsim/c5xsim/toolchain/coff"
)

func writeInto(t *testing.T, folder, name string, bytes func() ([]byte, error)) {
	t.Helper()
	data, err := bytes()
	if err == nil {
		err = os.WriteFile(filepath.Join(folder, name), data, 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
}

func output(folder, commandLine string) string {
	command := exec.Command("c5xsim", strings.Fields(commandLine)...)
	command.Dir = folder
	text, _ := command.CombinedOutput()
	return string(text)
}

func TestAStrangersNamesStayText(t *testing.T) {
	const name = "odd\x1b[2J\"<\a"
	folder := t.TempDir()
	file := &coff.File{
		Version: 2, Optional: new(coff.OptionalHeader),
		Sections: []*coff.Section{{Name: name, Size: 3, Data: []uint16{0x8b00, 0x1000, 0xbe22}}},
		Symbols:  []coff.Symbol{{Name: name, Section: 1, Class: coff.ClassGlobal}},
	}
	writeInto(t, folder, "p.out", file.Bytes)
	for _, commandLine := range []string{
		"dump -x -s -d p.out", "dis p.out", "run p.out --trace - --check --profile p.pprof --dump prog:0:1", "hex p.out -map -",
		"link p.out -m -", "debug p.out --batch --ex=stepi --ex=backtrace --ex=disassemble",
	} {
		if text := output(folder, commandLine); !strings.Contains(text, "odd") || strings.ContainsAny(text, "\x1b\a") {
			t.Errorf("%s printed %q", commandLine, text)
		}
	}
	var report struct{ Symbol string }
	if err := json.NewDecoder(strings.NewReader(output(folder, "run p.out --json --cycles 0"))).Decode(&report); err != nil || !strings.HasPrefix(report.Symbol, "odd") {
		t.Errorf("%+v, %v", report, err)
	}
}

func TestExtractionStaysInTheFolder(t *testing.T) {
	outer := t.TempDir()
	inner := filepath.Join(outer, "inner")
	if err := os.Mkdir(inner, 0o700); err != nil {
		t.Fatal(err)
	}
	library := &archive.Archive{Members: []archive.Member{{Name: "../up.asm", Data: []byte("x")}, {Name: `..\dos.asm`, Data: []byte("y")}}}
	writeInto(t, inner, "l.lib", library.Bytes)
	said := output(inner, "ar -x l.lib")
	outside, _ := os.ReadDir(outer)
	inside, _ := os.ReadDir(inner)
	if len(outside) != 1 || len(inside) != 3 {
		t.Errorf("outside: %v; inside: %v; %s", outside, inside, said)
	}
}
