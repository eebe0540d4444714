package asm_test

import (
	"strings"
	"testing"

	"github.com/c5xsim/c5xsim/toolchain/asm"
	"github.com/c5xsim/c5xsim/toolchain/diag"
)

// diagnose returns what a source gives, having checked that it fails or not as it should.
func diagnose(t *testing.T, source string, fails bool) string {
	t.Helper()
	result, err := asm.Source("t.asm", lines(source), asm.Options{FS: files("self.inc", " .include self.inc", "bad.inc", " m 9", "bin.inc", "a\x00b")})
	if (err != nil) != fails || (result.Object == nil) != fails {
		t.Errorf("%.200s: error %v, object %v", source, err, result.Object != nil)
	}
	return result.Diagnostics.Error()
}

func expectMessages(t *testing.T, fails bool, cases map[string]string) {
	t.Helper()
	for source, want := range cases {
		if got := diagnose(t, source, fails); !strings.Contains(got, want) {
			t.Errorf("%.200s\n got %.500s\nwant %s", source, got, want)
		}
	}
}

func TestErrors(t *testing.T) {
	expectMessages(t, true, map[string]string{
		" LACCC 1":                     "1:2: error: unknown mnemonic LACCC; did you mean LACC?",
		" .wrod 1":                     "did you mean .word?",
		"LACC x":                       "LACC is taken as a label",
		" loop NOP":                    "a label must start in column 1",
		"count nop /  B cuont":         "2:4: error: undefined symbol cuont; did you mean count?",
		" SAMM IMR":                    ".mmregs defines it",
		" LACC #FFh":                   "as in 0FFh",
		"x nop / x nop":                "t.asm:1: note: the first definition",
		"x .set 1 / x .set 2":          "already defined",
		" .mmregs / TIM nop":           "already defined by .mmregs",
		"x .set y / y .set 1":          "only symbols defined above",
		" .global x / x .set x+1":      "in terms of itself",
		" .ref x /  .def y / y .set x": "cannot be exported",
		" .def x":                      "never defined",
		"$1 nop /  .newblock /  B $1":  "a local label lasts",
		" .global $1":                  "cannot be shared",
		"a .word a+a":                  "1:10: error: + cannot be applied",
		"a .data / b .word b-a /  .bss c / .word c-b": "in one section",
		"a LACC 1,a":                          "must be a constant",
		" .word 1/0":                          "division by zero",
		" .word (1":                           "has no )",
		" .word 100000000h":                   "32 bits",
		" .word 1.5":                          "not an integer",
		" .string \"open":                     "closing quote",
		" LACC 1 comment":                     "a comment starts with ;",
		" SACL 1,8":                           "the shift must be from 0 to 7, not 8",
		" SACL 1,AR1":                         "only an indirect operand",
		" BIT *,AR5":                          "BIT needs a number",
		" OUT *":                              "lacks an operand: a port address",
		" MAR *,AR8":                          "AR0 to AR7",
		" LT *++":                             "is not one of",
		" BCND 0,LT,GT":                       "GT cannot be tested together",
		" BLPD 1,2":                           "starts with #",
		" FORT 1":                             "no C5x equivalent",
		" .version 29 /  SAMM 4":              "the C2xx lacks",
		" .version 25":                        "-v50 -p",
		" nop /  .version 29":                 "before the first instruction",
		" .if 1":                              ".if has no .endif",
		" .if 0 /  .else /  .else / .endif":   "follows the .else",
		" .endif":                             "has no .if",
		" .loop":                              "has no .endloop",
		" .endm":                              "has no .macro",
		"s .struct / a .int":                  "has no .endstruct",
		"s .struct /  nop":                    "cannot stand between",
		" .mexit":                             "outside any macro",
		" .emsg no good, at all":              "error: no good, at all",
		" .include gone.inc":                  "cannot find gone.inc",
		" .include bin.inc":                   "not a text file",
		" .mlib bad.inc":                      "not an archive",
		` .sect "a" / x .usect "a",1`:         "both initialized",
		` .asect "a"`:                         "needs its address",
		" .bss x /  .ps":                      "needs the linker",
		"m .macro / x nop /  .endm /  m /  m": "write x?",
	})
}

func TestWarnings(t *testing.T) {
	expectMessages(t, false, map[string]string{
		" .word 70000":     "warning: the value 70000",
		" .field 9,3":      "cut to fit",
		" LDP #600":        "the page number 600",
		" LACL #300":       "two-word LACC",
		" RET now":         "surplus operand",
		` .wmsg "careful"`: "warning: careful",
		` .mmsg "n = ",3`:  "note: n = 3",
	})
}

func TestEveryErrorIsReportedInOrderWithItsChain(t *testing.T) {
	const want = `t.asm:4:4: error: undefined symbol late; if another file defines it, declare it with .ref
    4 |  B late
      |    ^~~~
t.asm:2:6: error: the value must be from 0 to 3, not 9
    2 |  SPM 9
      |      ^
bad.inc:1:2: note: in the macro m, called here
    1 |  m 9
      |  ^
t.asm:5:2: note: in bad.inc, included here`
	if got := diagnose(t, "m .macro n /  SPM n /  .endm /  B late /  .include bad.inc", true); got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestLimits(t *testing.T) {
	expectMessages(t, true, map[string]string{
		" .include self.inc":               "nested more than 32 deep",
		"m .macro /  m /  m /  .endm /  m": "nested more than 32 deep",
		" .loop /  .loop /  .loop /  .loop /  .endloop /  .endloop /  .endloop /  .endloop": "too much text",
		strings.Repeat(" .loop 1 / ", 70) + strings.Repeat(" .endloop / ", 70):              "loops are nested",
		" .word " + strings.Repeat("(", 1e6):                                                "nested more than 256 deep",
		" .word " + strings.Repeat("-", 1e6):                                                "nested more than 256 deep",
		" .loop 70000 /  nop /  .endloop":                                                   "past the 64K words",
		" .bss a,65536 /  .bss b,1":                                                         "past the 64K words",
		" .ps 0FFFFh /  B 0":                                                                "past the 64K words",
		" .asg 1,s /  .loop /  .asg s+s,s /  .endloop":                                      "adds more than 65536",
		strings.Repeat(" junk / ", 2000):                                                    "stopping after 1000 errors",
	})
	if full := assemble(t, " .loop 65536 /  .word $ /  .endloop", asm.Options{}).Sections[0]; len(full.Relocations) != 65536 {
		t.Errorf("a full section has %d relocations", len(full.Relocations))
	}
	result, err := asm.Source("t.asm", lines(" .loop 5000 /  .wmsg again /  .endloop"), asm.Options{})
	if count := result.Diagnostics.Count(diag.Warning); err != nil || count != 1000 {
		t.Errorf("%d warnings, %v", count, err)
	}
}
