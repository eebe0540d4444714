package asm_test

import (
	"strings"
	"testing"

	"github.com/c5xsim/c5xsim/toolchain/asm"
)

func listing(source string, options asm.Options) string {
	options.Listing, options.FS = true, files("shown.inc", " .word 0AAh", "hidden.inc", " .word 0BBh")
	result, _ := asm.Source("t.asm", lines(source), options)
	return string(result.Listing)
}

func TestListing(t *testing.T) {
	got := listing(` .title "Demo" /  .ref ext / n .set 5 /  .bss v,1 / put .macro x /  SACL x /  .endm / top:	B ext /  put v`+
		` /  .copy shown.inc /  .include hidden.inc /  .word top`, asm.Options{CrossReference: true})
	heading := func(page string) string {
		return "TMS320C5x assembler   t.asm\nDemo" + strings.Repeat(" ", 67) + "PAGE    " + page + "\n\n"
	}
	want := heading("1") + `       2              .ref ext
       3      0005   n .set 5
       4 0000         .bss v,1
       5             put .macro x
       6              SACL x
       7              .endm
       8 0000 7980   top:    B ext
         0001 0000!
       9              put v
1        0002 9000-   SACL v
      10              .copy shown.inc
 A     1 0003 00aa    .word 0AAh
      11              .include hidden.inc
      12 0005 0000'   .word top

 0 errors, 0 warnings
` + "\f" + heading("2") + `LABEL                            VALUE      DEFN    REF

ext                              REF                  2      8
n                                0005          3
top                              0000'         8     12
v                                0000-         4      9
`
	if got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestListingControls(t *testing.T) {
	for _, c := range []struct{ source, has, lacks string }{
		{" .nolist /  .nolist /  .list /  abs /  .list /  neg", "neg", "abs"},
		{" .if 0 /  abs /  .endif /  .fcnolist /  .if 0 /  neg /  .endif", "abs", "neg"},
		{" .mnolist /  .loop 1 /  abs /  .endloop", "abs", "be00"},
		{" .drnolist /  .asg 1,x /  .drlist /  .eval 2,y", ".eval", ".asg"},
		{" .sslist /  .asg 7,x /  .word x", "#                     .word 7", "error:"},
		{" .option D,X /  .word 1,0EEh", "LABEL", "00ee"},
		{" nop /  .page /  nop", "PAGE    2", ".page"},
		{" .length 5 /  nop /  nop /  nop", "PAGE    3", ".length"},
		{" .tab 2 / a\tnop", "a nop", "\t"},
		{" junk ;\x1b[2J", "***** t.asm:1:2: error: unknown mnemonic", "\x1b"},
		{`ext .setsym 300h /  .setsect ".text",800h /  .ref ext / top B top /  .word ext`, "0801 0800\n       5 0802 0300", "'"},
	} {
		if got := listing(c.source, asm.Options{}); !strings.Contains(got, c.has) || strings.Contains(got, c.lacks) {
			t.Errorf("%s: want %q and not %q in\n%s", c.source, c.has, c.lacks, got)
		}
	}
}
