package asm_test

import (
	"testing"

	"github.com/c5xsim/c5xsim/toolchain/archive"
	"github.com/c5xsim/c5xsim/toolchain/asm"
)

func TestConditionsAndLoops(t *testing.T) {
	wordCases{
		{" .if 0 /  .word 1 /  .elseif 2=2 /  .word 2 /  .elseif nowhere /  .else /  .word 3 /  .endif", "0002"},
		{" .if 0 /  .if 1 /  junk /  .else /  .endif /  .else /  .word 4 /  .ENDIF", "0004"},
		{" nop /  .if 0 /  nop / past .endif /  .word past", "8b00 0001"},
		{" .eval 0,x /  .loop /  .word x*2 /  .eval x+1,x /  .break x = 3 /  .endloop", "0000 0002 0004"},
		{" .loop 2 /  .loop 2 /  .word 1 /  .endloop /  .if 1 /  .break /  .endif /  .endloop /  .loop 0 /  junk /  .endloop", "0001 0001"},
		{" .eval 0,i /  .loop 2 / t:i: .word t1 /  .eval i+1,i /  .endloop", "0001 0001"},
		{" .eval 0,n /  .loop /  .eval n+1,n /  .endloop /  .word n", "0400"},
	}.check(t, asm.Options{})
}

func TestSubstitution(t *testing.T) {
	wordCases{
		{` .asg "1, 2",list /  .word list /  .string "list"`, "0001 0002 6c69 7374"},
		{" .asg AR1,SP /  .asg *+,up /  .asg SACL,push /  push up,SP", "90a9"},
		{`x .set 7 /  .asg "y",x /  .asg "x",y /  .word x`, "0007"},
		{" .asg 1,a /  .asg a,b /  .asg 2,a /  .word b", "0001"},
		{` .asg "a,b",s /  .word $symlen(s),$symlen(none),$firstch(s,','),$lastch("aba",'a'),$symcmp(s,"a,b"),$symcmp("a","b")<0`,
			"0003 0000 0002 0003 0000 0001"},
		{` .word $iscons("1b"),$iscons("7q"),$iscons("0Fh"),$iscons("'c'"),$iscons("9"),$iscons("x")`, "0001 0002 0003 0004 0005 0000"},
		{`a /  .word $isdefed("a"),$isdefed("b"),$isname("a1"),$isname("1a"),$isreg("AR7"),$isreg("a") / b`, "0001 0000 0001 0000 0001 0000"},
	}.check(t, asm.Options{})
}

func TestMacros(t *testing.T) {
	wordCases{
		{"m .macro a,b /  .word b /  .word a /  .endm /  m 1,2,3 /  M \"4,5\",6", "0002 0003 0001 0006 0004 0005"},
		{"m .macro a / ! dropped /  .if $symlen(a) = 0 /  .mexit /  .endif /  .word a /  .endm /  m /  m 7", "0007"},
		{"m .macro / top? B top? /  B out? / out? .endm /  m /  m", "7980 0000 7980 0004 7980 0004 7980 0008"},
		{"port .macro n /  .global in:n: / in:n: /  IN *,PA:n: /  .string \":n:\" /  .endm /  port 3 /  .word in3", "af80 0003 3300 0000"},
		{"m .macro s /  .byte ':s(2):' /  .string \":s(2,1+1):\" /  .endm /  m abcd", "0062 6263"},
		{"each .macro list /  .var x /  .loop /  .break $ismember(x,list) = 0 /  .word x /  .endloop /  .endm /  each 1,2,3", "0001 0002 0003"},
		{"down .macro n /  .if n > 0 /  .word n /  .eval n-1,n /  down n /  .endif /  .endm /  down 3", "0003 0002 0001"},
		{"RPTK .macro n /  .word n /  .endm /  RPTK 9", "0009"},
		{"HALT .macro /  B halt /  .endm / halt HALT", "7980 0000"},
		{"outer .macro / inner .macro /  .word 1 /  .endm /  .endm /  outer /  inner", "0001"},
		{" .asg 1,v / m .macro /  .var v /  .asg 2,v /  .asg 3,w /  .word v /  .endm /  m /  .word v,w", "0002 0001 0003"},
		{"m .macro name,op,args / name op args /  .endm /  nop /  m here,.word,here,2", "8b00 0001 0002"},
	}.check(t, asm.Options{})
}

func TestMacroLibrary(t *testing.T) {
	library := archive.Archive{Members: []archive.Member{
		{Name: "TWICE.ASM", Data: []byte("* doubles\r\ntwice .macro n\r\n .word n*2\r\n .endm\r\n\x1a")},
		{Name: "unused.asm", Data: []byte("never read")},
	}}
	data, err := library.Bytes()
	if err != nil {
		t.Fatal(err)
	}
	wordCases{{` .mlib "mac.lib" /  twice 2 /  twice 3`, "0004 0006"}}.check(t, asm.Options{FS: files("MAC.LIB", string(data))})
}
