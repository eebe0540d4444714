package cpu_test

import (
	"strconv"
	"strings"
	"testing"

	"github.com/c5xsim/c5xsim/toolchain/asm"
)

// example is a conformance case in short form: instructions separated by semicolons, with the
// state before and after them. A state is a list of NAME=HEX for registers, @ADDRESS=HEX for data,
// p@ and io@ likewise for the other spaces, and cycles=DECIMAL.
type example struct{ before, code, after string }

// The code is at program address 0 of a C50, off the chip and without wait states.
const defaultState = "PDWSR=0 IOWSR=0 NDX=1 TRM=1 C=0 ARP=1 AR1=300 DP=6"

func (e example) parse(t *testing.T) *conformanceCase {
	c := &conformanceCase{Name: e.before + " | " + e.code, Chip: "c50", Words: assembleExample(t, e.code)}
	c.Until = number(len(c.Words))
	parseState(t, defaultState+" "+e.before, nil, map[string]*assignments{"": &c.Set, "@": &c.Data, "p@": &c.Prog, "io@": &c.IO})
	parseState(t, e.after, &c.Cycles, map[string]*assignments{"": &c.Expect, "@": &c.ExpectData, "p@": &c.ExpectProg, "io@": &c.ExpectIO})
	return c
}

// parseState appends each item to the list for its prefix.
func parseState(t *testing.T, state string, cycles **number, lists map[string]*assignments) {
	for item := range strings.FieldsSeq(state) {
		name, digits, _ := strings.Cut(item, "=")
		if name == "cycles" {
			*cycles = new(number)
			requireNoError(t, (*cycles).UnmarshalJSON([]byte(digits)))
			continue
		}
		value, err := strconv.ParseUint(digits, 16, 32)
		requireNoError(t, err)
		prefix := name[:strings.Index(name, "@")+1]
		if prefix != "" {
			name = "0x" + name[len(prefix):]
		}
		*lists[prefix] = append(*lists[prefix], assignment{name, number(value)})
	}
}

func assembleExample(t *testing.T, code string) (words []number) {
	var source strings.Builder
	source.WriteString(" .mmregs\n")
	for line := range strings.SplitSeq(code, "; ") {
		if !strings.Contains(line, ":") {
			source.WriteString(" ")
		}
		source.WriteString(line + "\n")
	}
	result, err := asm.Source("example", source.String(), asm.Options{})
	requireNoError(t, err)
	for _, word := range result.Object.Section(".text").Data {
		words = append(words, number(word))
	}
	return words
}
