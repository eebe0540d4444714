package hex_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/c5xsim/c5xsim/toolchain/hex"
)

// The program has .text = 1234h, ABCDh at 800h and .data = 5678h at 810h. Expected files are
// model-derived from SPRU018D chapter 11, with checksums computed apart from this module.

func joinLines(lines ...string) string { return strings.Join(lines, "\r\n") + "\r\n" }

func convertProgram(t *testing.T, commands string) *hex.Result {
	t.Helper()
	result, err := convert(linked(t), commands)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// outputCases maps the commands of a conversion to the name and the contents of each file, in order.
type outputCases map[string][]string

func checkOutputs(t *testing.T, cases outputCases) {
	t.Helper()
	for commands, expected := range cases {
		t.Run(commands, func(t *testing.T) {
			result := convertProgram(t, commands)
			var actual []string
			for _, file := range result.Files {
				actual = append(actual, file.Name, string(file.Data))
			}
			if !slices.Equal(actual, expected) {
				t.Errorf("\nactual   %q\nexpected %q", actual, expected)
			}
			if len(result.Warnings) != 0 {
				t.Errorf("unexpected warnings: %v", result.Warnings)
			}
		})
	}
}

func TestFormats(t *testing.T) {
	tektronix := []string{
		"p.x0", joinLines("%1263980000080034CD", "%1062780000081078", "%0E81E800000000"),
		"p.x1", joinLines("%1263180000080012AB", "%1062380000081056", "%0E81E800000000"),
	}
	checkOutputs(t, outputCases{
		"":      tektronix,
		"-i -x": tektronix,
		"-i": {
			"p.i0", joinLines(":0208000034CDF5", ":01081000786F", ":00000001FF"),
			"p.i1", joinLines(":0208000012AB39", ":010810005691", ":00000001FF"),
		},
		"-m": {
			"p.m0", joinLines("S00600004844521B", "S20600080034CDF0", "S205000810786A", "S804000000FB"),
			"p.m1", joinLines("S00600004844521B", "S20600080012AB34", "S205000810568C", "S804000000FB"),
		},
		"-a": {
			"p.a0", joinLines("\x02 $A0800,", "34 CD ", "$A0810,", "78 ", "\x03"),
			"p.a1", joinLines("\x02 $A0800,", "12 AB ", "$A0810,", "56 ", "\x03"),
		},
		"-t": {"p.t0", joinLines("K000COFFTOTI90800B1234BABCD7F937F", "90810B56787FDABF", ":")},
		"-b": {"p.bin", "\x34\x12\xcd\xab" + strings.Repeat("\x00\x00", 14) + "\x78\x56"},
	})
}

func TestWidthsAndOrder(t *testing.T) {
	words := []string{"w", joinLines(":040800001234ABCD36", ":02081000567818", ":00000001FF")}
	checkOutputs(t, outputCases{
		"-i -o w -romwidth 16":                                   words,
		"-i -o w -romwidth 16 -order MS":                         words,
		"-i -o w -romwidth 16 -byte":                             {"w", joinLines(":041000001234ABCD2E", ":02102000567800", ":00000001FF")},
		"-i -o w -memwidth 8":                                    {"w", joinLines(":041000003412CDAB2E", ":02102000785600", ":00000001FF")},
		"-i -o w -memwidth 8 -order MS":                          {"w", joinLines(":041000001234ABCD2E", ":02102000567800", ":00000001FF")},
		"-m -o w -romwidth 16":                                   {"w", joinLines("S00600004844521B", "S2080008001234ABCD31", "S206000810567813", "S804000000FB")},
		"-x -o w -memwidth 8":                                    {"w", joinLines("%1664E8000010003412CDAB", "%1262E8000010207856", "%0E81E800000000")},
		"-a -o w -romwidth 16":                                   {"w", joinLines("\x02 $A0800,", "12 34 AB CD ", "$A0810,", "56 78 ", "\x03")},
		"-t -o w -romwidth 8 -exclude .text":                     {"w", joinLines("K000COFFTOTI90810B56787FA72F", ":")},
		"-b -o w -exclude .data -order MS":                       {"w", "\x12\x34\xab\xcd"},
		"-b -o low -o high -exclude .data -romwidth 8 -order MS": {"low", "\x34\xcd", "high", "\x12\xab"},
	})
}

func TestSectionsAndRanges(t *testing.T) {
	checkOutputs(t, outputCases{
		"-i -o w -memwidth 8 SECTIONS { .data: paddr = 20h, .text: paddr = 10h }": {
			"w", joinLines(":040010003412CDAB2E", ":02002000785610", ":00000001FF"),
		},
		"-i ROMS { A: o = 800h, l = 1, files = { a0, a1 }  B: o = 801h, l = 100h, romwidth = 16, files = { b } }": {
			"a0", joinLines(":0108000034C3", ":00000001FF"),
			"a1", joinLines(":0108000012E5", ":00000001FF"),
			"b", joinLines(":02080100ABCD7D", ":02081000567818", ":00000001FF"),
		},
	})
}

func TestImageMode(t *testing.T) {
	const rom = " -image -exclude .data ROMS { A: o = 7FFh, l = 4 }"
	checkOutputs(t, outputCases{
		"-i -o w -romwidth 16" + rom:                  {"w", joinLines(":0807FF0000001234ABCD000034", ":00000001FF")},
		"-i -o w -romwidth 16 -zero -fill 0FFh" + rom: {"w", joinLines(":0800000000FF1234ABCD00FF3C", ":00000001FF")},
		"-t -o w -zero" + rom:                         {"w", joinLines("K000COFFTOTI90000B0000B1234BABCDB00007F73BF", ":")},
		"-a -o low -o high -zero -fill 0E1F2h" + rom:  {"low", joinLines("\x02 F2 34 CD F2 ", "\x03"), "high", joinLines("\x02 E1 12 AB E1 ", "\x03")},
		"-i -o w -romwidth 16 -image -zero ROMS { A: o = 800h, l = 11h }": {
			"w", joinLines(
				":200000001234ABCD0000000000000000000000000000000000000000000000000000000022",
				":02001000567820",
				":00000001FF",
			),
		},
		"-i -o w -romwidth 16 -image -zero -byte ROMS { A: o = 800h, l = 11h }": {
			"w", joinLines(
				":200000001234ABCD0000000000000000000000000000000000000000000000000000000022",
				":02002000567810",
				":00000001FF",
			),
		},
		"-b -o w -memwidth 8 -image -exclude .data -fill 0E1F2h ROMS { A: o = 0FFFh, l = 7 }": {"w", "\xe1\x34\x12\xcd\xab\xf2\xe1"},
		"-b -image -fill 0FFFFh ROMS { A: o = 800h, l = 3, files = { a }  B: o = 810h, l = 2, fill = 1, files = { b }  C: o = 900h, l = 1, files = { c } }": {
			"a", "\x34\x12\xcd\xab\xff\xff", "b", "\x78\x56\x01\x00", "c", "\xff\xff",
		},
	})
}

// A record is the destination, the length minus 1 and the words, high byte first (SPRU056D section 8.8).
func TestBootTables(t *testing.T) {
	const text = " SECTIONS { .text: BOOT }"
	checkOutputs(t, outputCases{
		"-i -o w -memwidth 8 -bootorg 8000h" + text:                                         {"w", joinLines(":08800000080000011234ABCDB1", ":00000001FF")},
		"-i -o w -memwidth 8 -bootorg 8000h -order LS -boot -exclude .data":                 {"w", joinLines(":08800000080000011234ABCDB1", ":00000001FF")},
		"-i -o w -memwidth 8 -bootorg SERIAL" + text:                                        {"w", joinLines(":08080000080000011234ABCD29", ":00000001FF")},
		"-t -o w -bootorg PARALLEL -bootpage 1 ROMS { PAGE 1: A: o = 40h, l = 10h }" + text: {"w", joinLines("K000COFFTOTI90040B0800B0001B1234BABCD7F72EF", ":")},
		"-i -o low -o high -bootorg 8000h" + text: {
			"low", joinLines(":04800000000134CD7A", ":00000001FF"),
			"high", joinLines(":04800000080012ABB7", ":00000001FF"),
		},
		"-i -o w -romwidth 16 -bootorg 8000h SECTIONS { .text: BOOT, .data }": {
			"w", joinLines(":02081000567818", ":08800000080000011234ABCDB1", ":00000001FF"),
		},
	})
}

// formatEPROM returns size bytes with table at offset and the selection word last.
func formatEPROM(size, offset int, table string, selection byte) string {
	image := []byte(strings.Repeat("\xff", size))
	copy(image[offset:], table)
	image[size-1] = selection
	return string(image)
}

// The selection word is the upper six bits of the table's address, then 01 for a byte-wide EPROM.
func TestBootEPROM(t *testing.T) {
	const text = "\x08\x00\x00\x01\x12\x34\xab\xcd"
	joined := "\x08\x00\x00\x10\x12\x34\xab\xcd" + strings.Repeat("\x00\x00", 14) + "\x56\x78"
	checkOutputs(t, outputCases{
		"-eprom 1K": {"p.bin", formatEPROM(0x400, 0, joined, 0xfd)},
		"-eprom 2K -bootorg 0FC00h -exclude .data":    {"p.bin", formatEPROM(0x800, 0x400, text, 0xfd)},
		"-eprom 27C512 -o w SECTIONS { .text: BOOT }": {"w", strings.Repeat(formatEPROM(0x8000, 0, text, 0x81), 2)},
		// The entry point 800h is not the first word, so B 800h precedes the data.
		"-eprom 1K -exclude .text": {"p.bin", formatEPROM(0x400, 0, "\x08\x0e\x00\x02\x79\x80\x08\x00\x56\x78", 0xfd)},
	})
}

func TestWarnings(t *testing.T) {
	for commands, expected := range map[string]string{
		"-b ROMS { A: o = 801h, l = 100h }": "1 of the 2 words of section .text lie outside every range of ROMS on page 0, and are left out",
		"-b -boot":                          "the boot table has 2 sections, and the chip's own boot loader loads only the first, .text",
		"-b -bootorg 8000h":                 "-bootorg has no effect: give -boot, or mark a section as boot in SECTIONS",
		"-b SECTIONS { .text, .bss }":       "section .bss has no contents to convert",
		"-b SECTIONS { .text, missing }":    "p.out has no section missing",
		"-b -o a -o b":                      "there is nothing to write to b",
	} {
		if actual := convertProgram(t, commands).Warnings; len(actual) != 1 || actual[0].Message != expected {
			t.Errorf("%s: the warnings are %v, expected %q", commands, actual, expected)
		}
	}
}
