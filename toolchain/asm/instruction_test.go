package asm_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/c5xsim/c5xsim/cpu/isa"
	"github.com/c5xsim/c5xsim/toolchain/asm"
)

// TestEveryForm writes each form of the table with its greatest values, and decodes the result.
func TestEveryForm(t *testing.T) {
	for _, form := range isa.Forms() {
		var operands []string
		for _, o := range form.Operands {
			_, greatest := o.Range()
			operands = append(operands, map[isa.Kind]string{
				isa.Literal: o.Text, isa.Memory: "*0+", isa.Indirect: "*BR0-", isa.Register: "AR6", isa.Conditions: "GT,NC",
				isa.Shift: fmt.Sprint(greatest), isa.Number: fmt.Sprint(greatest), isa.Count: fmt.Sprint(greatest),
				isa.Immediate: fmt.Sprint("#", greatest), isa.SignedImmediate: "#-5",
				isa.LongImmediate: "#1234h", isa.DataAddress: "#1234h", isa.ProgramAddress: "#1234h",
				isa.Coefficients: "1234h", isa.Target: "1234h", isa.Port: "1234h",
			}[o.Kind])
		}
		text := form.Mnemonic + " " + strings.Join(operands, ",")
		words, err := asm.Instruction(text, 0, nil)
		if err != nil || len(words) != form.Words() || isa.Decode(words[0]) != form.Op.Form() || len(words) == 2 && words[1] != 0x1234 {
			t.Errorf("%s gives %04x, %v", text, words, err)
		}
	}
}

func TestOperands(t *testing.T) {
	wordCases{
		{" ADD *+,AR1 /  sacl * ,ar2 /  MAR *,4 /  LACC *br0+,3,AR7", "20a9 908a 8b8c 13ff"},
		{" B 5,AR1 /  BANZ 5 /  BANZ 5,*+,AR2 /  NORM", "7989 0005 7b90 0005 7baa 0005 a0a0"},
		{" SACL 301h /  LACC 5,8+8 /  AND #1,16", "9001 6a05 be81 0001"},
		{" BCND 1,NC,GEQ /  XC 2,UNC /  RETC BIO", "e38d 0001 f700 ec00"},
		{" LST 5 /  SST #1,5 /  LST 1,*+ /  LST *,AR1", "0e05 8f05 0fa0 0e89"},
		{" LACC 5,high /  ADD 5,low / high .set 16 / low .set 3", "6a05 2305"},
	}.check(t, asm.Options{})
}

func TestShortOrLong(t *testing.T) {
	wordCases{
		{" ADD #255 /  ADD #256 /  ADD #-1 /  ADD #1,1", "b8ff bf90 0100 bf90 ffff bf91 0001"},
		{" MPY #-4096 /  MPY #4096 /  RPT #256 /  LACC #0", "d000 be80 1000 bec4 0100 bf80 0000"},
		{" LACK 5 /  LACK 300 /  SUBK -1 /  LARK AR1,#256 /  ADLK 5", "b905 bf80 012c bfa0 ffff bf09 0100 bf90 0005"},
		{"x LAR AR5,#x+7 /  LARK AR5,#x+7 /  LARK AR5,x+300", "bf0d 0007 b507 bf0d 012c"},
		{" ADD #n / n .set 1", "bf90 0001"},
		{" LARK AR2,-3+big /  LARK AR2,-3+small / end .word end / big .set 5 / small .set 1", "b202 bf0a fffe 0003"},
	}.check(t, asm.Options{})
}

func TestC2xMnemonics(t *testing.T) {
	wordCases{
		{" ZAC /  ZALS 1 /  ZALH 1 /  LARP 3 /  LARP AR4 /  EINT /  SC /  SST1 2", "b900 6901 6a01 8b8b 8b8c be40 be4f 8f02"},
		{" BLKD 300h,*+ /  BLKP 300h,5 /  LDPK 6 /  SBLK 1,2", "a8a0 0300 a505 0300 bc06 bfa2 0001"},
		{" BZ 9 /  BBZ 9,* /  BGEZ 9,*-,AR1 /  BNZ 9,AR1", "e388 0009 e200 0009 8b99 e38c 0009 8b89 e308 0009"},
		{" NORM *+ /  .port /  NORM *+", "a0a0 a0a0 8b00 8b00"},
	}.check(t, asm.Options{})
	wordCases{{" .version 25 /  NORM *- /  .word .tms32025", "a090 8b00 8b00 0001"}}.check(t, asm.Options{PortAsC25: true})
}

func TestOneInstruction(t *testing.T) {
	lookup := func(name string) (uint16, bool) { return 0x305, name == "x" }
	for text, want := range map[string][]uint16{"B $+4": {0x7980, 0x804}, "sacl x": {0x9005}, "SAMM IMR": {0x8804}} {
		if got, err := asm.Instruction(text, 0x800, lookup); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s gives %04x, %v", text, got, err)
		}
	}
	for _, text := range []string{"", "B y", "LACX 1", ".word 1", "a: NOP", "NOP\nNOP", "ADRK 300"} {
		if got, err := asm.Instruction(text, 0, lookup); err == nil {
			t.Errorf("%q gives %04x and no error", text, got)
		}
	}
}

func TestPipelineWarnings(t *testing.T) {
	for source, want := range map[string]string{
		" SAMM AR2 /  LACC *":                  "old AR2; move it 2 words",
		" SPLK #1,AR2 /  NOP /  LACC *":        "old AR2; move it 1 word",
		" SAMM AR2 /  LACC #1 /  LACC *":       "",
		" MAR *,AR1 /  SAMM AR2 /  LACC *+":    "",
		" MAR *,AR1 / x SAMM AR2 /  LACC *+":   "old AR2",
		" SAMM INDX /  LACC *0+":               "old INDX",
		" SAMM BMAR /  MADS *":                 "old BMAR",
		" SAMM BMAR /  NOP /  MADS *":          "",
		" NORM *+ /  MAR *,AR1":                "NORM steps",
		" .port /  NORM *+ /  MAR *,AR1":       "",
		" SUB 1 /  XC 1,EQ /  NOP":             "XC tests",
		" SUB 1 /  XC 1,TC /  NOP":             "",
		" XC 1,EQ /  LACC #1":                  "runs past the 1 word that XC governs",
		" BD 0 /  NOP /  LACC #1":              "runs past the 2 words",
		" RETD /  RET":                         "delay slots",
		" RPT #3 /  ADD #1":                    "cannot be repeated",
		" SAMM AR2 /  RET /  LACC * /  RPT #1": "",
	} {
		result, err := asm.Source("t.asm", lines(" .mmregs / "+source), asm.Options{WarnPipeline: true})
		if got := result.Diagnostics.Error(); err != nil || !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%s\n got %s\nwant %s", source, got, want)
		}
	}
}
