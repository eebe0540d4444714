package hex_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/c5xsim/c5xsim/toolchain"
	"github.com/c5xsim/c5xsim/toolchain/hex"
)

func linked(t testing.TB) []byte {
	built, err := toolchain.Build(fstest.MapFS{
		"p.asm": {Data: []byte(" .def go\ngo .word 1234h, 0ABCDh\n .data\n .word 5678h\n .bss x,4\n")},
		"p.cmd": {Data: []byte("-e go SECTIONS { .text: 800h  .data: 810h }")},
	}, []string{"p.asm", "p.cmd"}, toolchain.Options{})
	if err != nil {
		t.Fatal(err)
	}
	data, err := built.File.Bytes()
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// convert runs a command file on program.
func convert(program []byte, commands string) (*hex.Result, error) {
	files := fstest.MapFS{"p.out": {Data: program}, "x.cmd": {Data: []byte("p.out " + commands)}}
	command, err := hex.ParseCommand(files, []string{"x.cmd"})
	if err != nil {
		return nil, err
	}
	return hex.Convert(command.File, command.Options)
}

func TestMistakes(t *testing.T) {
	program := linked(t)
	for commands, want := range map[string]string{
		"-romwidth 12":                    "x.cmd:1:",
		"-image":                          "ROMS",
		"ROMS { A: o = 0, l = ":           "x.cmd:1:",
		"ROMS { A: o=0, l=9 B: o=4, l=9}": "overlap",
		"-boot -e nowhere":                "nowhere",
		"x.cmd":                           "x.cmd",
		"-eprom 3":                        "x.cmd:1:",
	} {
		if _, err := convert(program, commands); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", commands, err, want)
		}
	}
}

func FuzzCommandFile(f *testing.F) {
	program := linked(f)
	f.Add("-i -image -zero -byte -memwidth 8 ROMS { PAGE 0: A: org = 1000h, len = 40h, romwidth = 8, fill = 1, files = { a, b } }")
	f.Add("-t -boot -bootorg SERIAL -e go SECTIONS { .text: BOOT, .data: paddr = 4 }")
	f.Add("-eprom 2K -map m")
	f.Fuzz(func(t *testing.T, commands string) {
		if _, err := convert(program, commands); err != nil && err.Error() == "" {
			t.Error("the error is empty")
		}
	})
}
