package asm_test

import (
	"testing"

	"github.com/c5xsim/c5xsim/toolchain/asm"
)

// FuzzSource holds that any text gives either a valid object or an error with a place.
func FuzzSource(f *testing.F) {
	for i, seed := range []string{
		" .mmregs / go: LACC #1,4 /  SAMM AR1 /  BCND go,EQ,C /  BGZ $1,*+,AR2 / $1 NORM *+ /  XC 1,TC /  LARK AR0,n / n .set 300",
		` .global a,b /  .def c /  .bss a,2,1 / c .usect "u",1 /  .sect "s" /  .label l /  .word a,b+1,l /  .asect "x",9 / d .set b /  LDP #d`,
		` .byte "a",'b' /  .string "c",1 /  .long 1<<20 /  .bfloat 1e3 /  .field 1,3 /  .space 20 / e .bes 9 /  .align 4 /  .even`,
		`m .macro p,q /  .var v /  .if $symlen(p) / l? B l? / x:p(1,1): .word $ismember(v,q) /  .else /  .mexit /  .endif /  .endm /  m a,1,2`,
		` .asg "1,2",s /  .eval 0,i /  .loop 3 /  .word s /  .break i=1 /  .eval i+1,i /  .endloop /  .copy i.inc /  .mlib i.inc`,
		"s .struct 1 / a .int 2 / b .field 3 / n .endstruct / v .tag s / v .word v.a,s.b",
		` .file "f" /  .stag t,1 /  .member m,0,4,8,16 /  .eos /  .sym f,f,36,2,0,t,1 /  .func 1 / f .line 2 /  .block /  .endblock /  .endfunc 1,0,1`,
		" .ps 0a00h /  .entry / N/2 .set 1 /  LACC N/2 /  .ds / v .q15 .5 /  .tfloat 2 /  .text /  LDP #v",
		` .title "t" /  .option B,X /  .sslist /  .page /  .width 99 /  .nolist / s .setsym 1 /  .setsect "a",2 /  .wmsg "w" /  .version 29`,
	} {
		f.Add(lines(seed), uint8(i*37))
	}
	fsys := files("i.inc", "$1 nop")
	f.Fuzz(func(t *testing.T, source string, switches uint8) {
		on := func(bit int) bool { return switches>>bit&1 != 0 }
		result, err := asm.Source("t.asm", source, asm.Options{
			FS: fsys, Port: on(0), IgnoreCase: on(1), AllSymbols: on(2), LineInfo: on(3),
			Statements: on(4), CrossReference: on(5), WarnPipeline: on(6), DSK: switches > 240,
		})
		if err == nil {
			checkWritable(t, result.Object)
		} else if first := result.Diagnostics[0]; first.Pos.Line == 0 || result.Object != nil || err.Error() == "" {
			t.Errorf("an error without a place, or with an object: %v", err)
		}
		if words, err := asm.Instruction(source, 0xFFFE, nil); err == nil && len(words) == 0 {
			t.Error("an instruction without words")
		}
	})
}
