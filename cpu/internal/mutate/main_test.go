package main

import (
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestCheckSurvivors(t *testing.T) {
	const list = "# a reason\nexplained\nstale\n"
	if err := checkSurvivors([]string{"explained"}, list, regexp.MustCompile("explained")); err != nil {
		t.Error(err)
	}
	err := checkSurvivors([]string{"explained", "new"}, list, regexp.MustCompile(""))
	if expected := "stale entry in survivors.txt: stale\nunexplained survivor: new"; err == nil || err.Error() != expected {
		t.Errorf("error %q, expected %q", err, expected)
	}
}

func TestInstrumentedFileHoldsEachKindOfMutant(t *testing.T) {
	mutants, _, err := instrumentPackage("../..", mutatedFiles)
	if err != nil {
		t.Fatal(err)
	}
	for prefix, inOp := range map[string]bool{
		"accumulator.go complement: ^c.ACC => {c.ACC}":            true,
		"accumulator.go andBuffer: c.ACC &= c.ACCB => {}":         true,
		"stack.go pushWord: c.StackTop<<16 => {c.StackTop >> 16}": true,
		"decode.go isa.ROL: kindShiftLeft => {kindShiftLeft ^ 1}": false,
		"decode.go isa.ROL: func(c *CPU)":                         false,
		timingFile + " isa.ClassXXIX: 2 => {2 + 1}":               false,
		timingFile + " isa.ClassIIB: firstOffChip => {0xFF}":      false,
	} {
		if !slices.ContainsFunc(mutants, func(m mutant) bool { return strings.HasPrefix(m.description, prefix) && m.inOp == inOp }) {
			t.Errorf("no mutant %q with inOp = %t", prefix, inOp)
		}
	}
}
