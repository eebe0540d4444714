package asm_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/c5xsim/c5xsim/toolchain/asm"
)

// program has a label on every tenth line, and branches to labels above and below.
func program(lineCount int) string {
	random := rand.New(rand.NewPCG(1, 2))
	var text strings.Builder
	for i := range lineCount {
		if i%20000 == 0 {
			fmt.Fprintf(&text, "\t.sect \"s%d\"\n", i)
		}
		if i%10 == 0 {
			fmt.Fprintf(&text, "lab%d:", i/10)
		}
		shape := []string{"lacc %d,4", "add *+,%d&15,ar1", "sacl %d ; store", "lar ar2,#%d", "splk #%d,5", "b lab%d", "bcnd lab%d,neq"}
		fmt.Fprintf(&text, "\t"+shape[random.IntN(len(shape))]+"\n", random.IntN(min(lineCount/10, 1<<16)))
	}
	return text.String()
}

func benchmark(b *testing.B, source string, options asm.Options) {
	b.SetBytes(int64(len(source)))
	b.ReportAllocs()
	for b.Loop() {
		if _, err := asm.Source("big.asm", source, options); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkLines(b *testing.B) {
	for _, count := range []int{20, 20_000, 200_000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) { benchmark(b, program(count), asm.Options{}) })
	}
}

func BenchmarkListing(b *testing.B) {
	benchmark(b, program(200_000), asm.Options{CrossReference: true})
}

func BenchmarkMacros(b *testing.B) {
	definition := lines("move .macro from,to / again? LACC from /  SACL to /  BCND again?,EQ /  .endm")
	benchmark(b, definition+strings.Repeat(" move 1,2\n", 16_000), asm.Options{})
}
