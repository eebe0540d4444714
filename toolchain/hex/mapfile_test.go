package hex_test

import "testing"

func TestMapFile(t *testing.T) {
	for commands, expected := range map[string]string{
		"-i": `INPUT FILE: p.out

RANGE (all)  Page=0  Memory Width=16  ROM Width=8
  00000800..00000801  .text
  00000810..00000810  .data
  OUTPUT FILE: p.i0  (Intel hex, bits 7-0 of 0x0800-0x0810 on page 0)
  OUTPUT FILE: p.i1  (Intel hex, bits 15-8 of 0x0800-0x0810 on page 0)
`,
		"-t -image -fill 5 ROMS { A: o = 800h, l = 10h, files = { a }  B: o = 810h, l = 20h, fill = 0ABCDh, files = { b } }": `INPUT FILE: p.out

RANGE A  Page=0  Memory Width=16  ROM Width=16  00000800..0000080f  FILL=0005
  00000800..00000801  .text
  OUTPUT FILE: a  (TI-Tagged, bits 15-0 of 0x0800-0x080f on page 0)

RANGE B  Page=0  Memory Width=16  ROM Width=16  00000810..0000082f  FILL=abcd
  00000810..00000810  .data
  OUTPUT FILE: b  (TI-Tagged, bits 15-0 of 0x0810-0x082f on page 0)
`,
		"-m -o w -memwidth 8 -boot -bootorg 8000h -bootpage 1": `INPUT FILE: p.out

RANGE (all)  Page=1  Memory Width=8  ROM Width=8
  00008000..00008007  BOOT TABLE  .text  dest=0800  size=0002
  00008008..0000800d  BOOT TABLE  .data  dest=0810  size=0001
  OUTPUT FILE: w  (Motorola S-record, bits 7-0 of 0x8000-0x800d on page 1)
`,
		"-eprom 32K": `INPUT FILE: p.out
  00008000..00008025  BOOT TABLE  the program  dest=0800  size=0011
  0000ffff..0000ffff  selection word 0x81
  OUTPUT FILE: p.bin  (32K boot EPROM, 38 bytes of table at 0x8000, selection word 0x81)
`,
	} {
		if actual := string(convertProgram(t, commands).Map); actual != expected {
			t.Errorf("%s: the map is\n%s\nexpected\n%s", commands, actual, expected)
		}
	}
}
