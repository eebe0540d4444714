//go:build !purego

package cpu

import host "golang.org/x/sys/cpu"

func dot(coefficients, samples []uint16, reversed bool) (sum, bound uint32) {
	if !host.X86.HasAVX2 {
		return plainDot(coefficients, samples, reversed)
	}
	return vectorDot(&coefficients[0], &samples[:len(coefficients)][0], len(coefficients), reversed)
}

// vectorDot is plainDot for at least fewestTaps words.
//
//go:noescape
func vectorDot(coefficients, samples *uint16, count int, reversed bool) (sum, bound uint32)
