package cpu

import (
	"math/rand/v2"
	"testing"
)

func TestDotAgreesWithItsPlainTwin(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 2000 {
		n, reversed := fewestTaps+random.IntN(100), random.IntN(2) == 0
		coefficients, samples, magnitudes := make([]uint16, n), make([]uint16, n), uint64(0)
		for i := range n {
			coefficients[i], samples[i] = oneOf(random, uint16(random.Uint32()), 0x8000, 1), oneOf(random, uint16(random.Uint32()), 0x8000)
		}
		for i, coefficient := range coefficients {
			if reversed {
				i = n - 1 - i
			}
			magnitudes += magnitude(times(coefficient, samples[i]))
		}
		sum, bound := dot(coefficients, samples, reversed)
		if want, _ := plainDot(coefficients, samples, reversed); sum != want || uint64(bound)<<16 < magnitudes {
			t.Fatalf("%d taps: sum %#x and bound %#x, want %#x and at least %#x", n, sum, bound, want, magnitudes>>16)
		}
	}
}
