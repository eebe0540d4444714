package main

import (
	"os"
	"path/filepath"
	"testing"
)

func linkHexProgram(t *testing.T) (directory string) {
	t.Helper()
	directory = t.TempDir()
	writeTextFile(t, directory, "p.asm", " .word 1234h, 0ABCDh\n")
	writeTextFile(t, directory, "p.cmd", "SECTIONS { .text: 800h }")
	captureStdout(t, directory, "asm", "p.asm")
	captureStdout(t, directory, "link", "p.obj", "p.cmd", "-o", "p.out")
	return directory
}

func TestHexWritesAndListsItsOutputs(t *testing.T) {
	const low, high = "Intel hex, bits 7-0 of 0x0800-0x0801 on page 0", "Intel hex, bits 15-8 of 0x0800-0x0801 on page 0"
	directory := linkHexProgram(t)
	listing := captureStdout(t, directory, "hex", "p.out", "-i", "-o", "low.hex", "-o", "high.hex", "-map", "p.map")
	if expected := "low.hex: " + low + "\nhigh.hex: " + high + "\n"; listing != expected {
		t.Errorf("the listing is %q, expected %q", listing, expected)
	}
	for name, expected := range map[string]string{
		"low.hex":  ":0208000034CDF5\r\n:00000001FF\r\n",
		"high.hex": ":0208000012AB39\r\n:00000001FF\r\n",
		"p.map": "INPUT FILE: p.out\n\nRANGE (all)  Page=0  Memory Width=16  ROM Width=8\n  00000800..00000801  .text\n" +
			"  OUTPUT FILE: low.hex  (" + low + ")\n  OUTPUT FILE: high.hex  (" + high + ")\n",
	} {
		if actual, err := os.ReadFile(filepath.Join(directory, name)); err != nil || string(actual) != expected {
			t.Errorf("%s contains %q (%v), expected %q", name, actual, err, expected)
		}
	}
}

func TestHexOmitsTheListingWhenQuietOrPiped(t *testing.T) {
	directory := linkHexProgram(t)
	if actual := captureStdout(t, directory, "hex", "p.out", "-b", "-q"); actual != "" {
		t.Errorf("-q printed %q, expected nothing", actual)
	}
	if actual, expected := captureStdout(t, directory, "hex", "p.out", "-b", "-o", "-"), "\x34\x12\xcd\xab"; actual != expected {
		t.Errorf("-o - printed %q, expected %q", actual, expected)
	}
}

func TestASCIIHexWithoutAnAddressRecordLoads(t *testing.T) {
	directory := linkHexProgram(t)
	writeTextFile(t, directory, "rom.cmd", "p.out -a -o low -o high -image -zero ROMS { A: o = 800h, l = 2 }")
	captureStdout(t, directory, "hex", "rom.cmd")
	captureStdout(t, directory, "run", "--load", "prog:0=low,high", "--cycles", "0", "--expect", "prog[0] == 0x1234 && prog[1] == 0xabcd")
}
