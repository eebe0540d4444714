package trace_test

import (
	"strings"
	"testing"

	"github.com/c5xsim/c5xsim/debugger/trace"
)

// Each program has one bug, on the line marked ;! and its twin differs only in what mends it.
// {a/b} stands for a in the program and for b in the twin.
var bugs = []struct{ name, check, says, source string }{
	{"variable", "unwritten-read", "data 0x0300 (x)", "ldp #x|{nop/sacl x}|lacc x ;!"},
	{"end of a buffer", "unwritten-read", "(x+3)", "lar ar1,#x|mar *,ar1|rpt #{2/3}|sacl *+|lar ar1,#x|rpt #3|add *+ ;!"},
	{"in a hot loop", "unwritten-read", "0x04ff", "mar *,ar1|lar ar1,#300h|rpt #{510/511}|sacl *+|lar ar1,#300h|lar ar2,#511\nloop add *+,0,ar2 ;!|banz loop,*-,ar1"},
	{"table", "unwritten-read", "prog 0x3000", "ldp #x|lacc #{3000h/start}|tblr x ;!"},
	{"variable on another page", "wrong-page", "x is on data page 6 but DP is 7", "ldp #{7/x}|sacl x ;!"},
	{"register on another page", "wrong-page", "page 0 but DP is 6", "ldp #{x/0}|sacl BRCR ;!"},
	{"constant address", "wrong-page", "page 7 but DP is 6", "\nport .set {380h/5}|ldp #6|sacl port ;!"},
	{"second call", "wrong-page", "DP is 7", "ldp #x|call f|ldp #{7/x}|call f|b done\nf sacl x ;!|ret"},
	{"ninth push", "stack-overflow", "ninth", "lar ar1,#{8/7}|mar *,ar1\nloop push ;!|banz loop"},
	{"recursion", "stack-overflow", "ninth", "lacl #{9/8}|call f|b done\nf sub #1|retc eq|call f ;!|ret"},
	{"repeated push", "stack-overflow", "ninth", "ldp #x|sacl x|rpt #{8/7}|pshd x ;!"},
	{"repeated pop", "stack-underflow", "POPD", "ldp #x|push|push|rpt #{2/1}|popd x ;!"},
	{"pop", "stack-underflow", "POP", "{nop/push}|pop ;!"},
	{"branch to a routine", "stack-underflow", "RET", "{b/call} f|b done\nf ret ;!"},
	{"auxiliary register", "pipeline", "old value of AR2", "lar ar2,#x|mar *,ar2|lacc #x+1|samm AR2|nop|{/nop}|sacl * ;!"},
	{"same value", "pipeline", "old value of AR2", "lar ar2,#x|mar *,ar2|lacc #x+{1/0}|samm AR2|sacl * ;!"},
	{"index", "pipeline", "old value of INDX", "lar ar2,#x|mar *,ar2|lacl #2|samm INDX|nop|{/nop}|sacl *0+ ;!"},
	{"shift count", "pipeline", "old value of TREG1", "ldp #x|sacl x|lacl #2|samm TREG1|{/nop}|lact x ;!"},
	{"block move address", "pipeline", "old value of BMAR", "ldp #x|sacl x|lacc #x+1|samm BMAR|nop|add #1|samm BMAR|{/nop}|bldd x,BMAR ;!"},
	{"norm", "pipeline", "old value of AR2", "lar ar2,#x|mar *,ar2|lacl #1|norm *+|nop|{/nop}|sacl * ;!"},
	{"map", "pipeline", "old memory map", "ldp #0|lar ar2,#900h|mar *,ar2|opl #20h,PMST|{/nop|nop}|sacl * ;!"},
	{"xc", "pipeline", "a cycle early", "lacl #3|sub #20|lacl #0|{/nop}|xc 1,lt ;!|add #1"},
	{"branch in a slot", "delay-slot", "not allowed", "bd done|nop|{ret/nop} ;!"},
	{"long word in a slot", "delay-slot", "does not fit", "bd done|{nop/}|lacc #1000h ;!"},
	{"repeat", "not-repeatable", "ADD cannot be repeated", "ldp #x|sacl x|rpt #3|add {#1/x} ;!"},
	{"reserved", "stray-write", "data 0x0080, which is reserved", "lar ar1,#{80h/7fh}|mar *,ar1|sacl * ;!"},
	{"rom", "stray-write", "which is ROM", "ldp #0|apl #0fff7h,PMST|ldp #x|sacl x|lacc #{10h/3000h}|tblw x ;!"},
	{"last write", "timer-stop", "TSS is written only once", "ldp #0|splk #10h,TCR ;!|{/splk #10h,TCR}"},
	{"before a read", "timer-stop", "TSS is written only once", "ldp #0|opl #10h,TCR ;!|{/opl #10h,TCR}|lamm TIM|opl #10h,TCR"},
	{"before a restart", "timer-stop", "TSS is written only once", "lacl #10h|samm TCR ;!|{/samm TCR}|lacl #20h|samm TCR"},
	{"table after code", "runs-into-data", "runs into data", "nop|{/b done}|.word 8b00h ;!|.word 8b00h"},
}

func variant(source string, side int) string {
	parts := strings.FieldsFunc(" "+source, func(r rune) bool { return r == '{' || r == '}' })
	for i := 1; i < len(parts); i += 2 {
		parts[i] = strings.Split(parts[i], "/")[side]
	}
	return " .mmregs|.bss x,4\nstart " + strings.Join(parts, "") + "\ndone b done"
}

func check(t *testing.T, source string) (*trace.Checker, string) {
	r := open(t, source)
	checker := trace.NewChecker(r.Machine, r.Image)
	run(r, 100_000)
	return checker, checker.Findings(files(source)).Error()
}

func TestEachBugIsFoundAndItsTwinIsNot(t *testing.T) {
	for _, bug := range bugs {
		t.Run(bug.check+"/"+bug.name, func(t *testing.T) {
			source := variant(bug.source, 0)
			_, text := check(t, source)
			// Later findings are what the bug led to.
			text, _, _ = strings.Cut(text, "first seen")
			for _, want := range []string{"t.asm:", "[" + bug.check + "]", bug.says, ";!\n", "note: "} {
				if !strings.Contains(text, want) {
					t.Fatalf("want a first finding with %q, got:\n%s", want, text)
				}
			}
			if checker, text := check(t, variant(bug.source, 1)); checker.Count() != 0 {
				t.Errorf("the twin is reported:\n%s", text)
			}
		})
	}
}

func TestRunningOffTheEndIsReportedOnce(t *testing.T) {
	r := open(t, " nop")
	checker := trace.NewChecker(r.Machine, r.Image)
	run(r, 100_000)
	if text := checker.Findings(nil).Error(); checker.Count() != 1 || !strings.HasPrefix(text, "prog 0x0801: warning: the program runs into memory that was never loaded") {
		t.Error(text)
	}
}

func TestAnOverlayMustBeCopiedFirst(t *testing.T) {
	const source = `{/lacc #f|samm BMAR|ldp #x|lacc #from|tblr x|bldp x}|call f|b done|.sect "one"|.label from` + "\nf ret|.text"
	if _, text := check(t, variant(source, 0)); !strings.Contains(text, "copy one from its load address") {
		t.Error(text)
	}
	if checker, text := check(t, variant(source, 1)); checker.Count() != 0 {
		t.Error(text)
	}
}

func TestAFindingInAMacroNamesItsCall(t *testing.T) {
	_, text := check(t, variant("\ntake .macro|pop|.endm|take", 0))
	if !strings.HasPrefix(text, "t.asm:5:2: warning") || !strings.Contains(text, "t.asm:7: note: in the macro called here") {
		t.Error(text)
	}
}

func TestRunThatEndsBetweenTwoWritesOfTSSIsNotReported(t *testing.T) {
	r := open(t, variant("splk #10h,TCR|splk #10h,TCR", 0))
	checker := trace.NewChecker(r.Machine, r.Image)
	r.Machine.Step()
	if checker.Count() != 0 {
		t.Error(checker.Findings(nil))
	}
}
