// Package model computes what the example programs should, in plain integer arithmetic and from
// the textbook definitions. It shares no code with the simulator, and designs its own coefficients.
package model

import "math"

// saturate limits a sum as the accumulator does while OVM is set.
func saturate(sum int64) int64 { return min(max(sum, math.MinInt32), math.MaxInt32) }

// product multiplies two fractions and keeps the point where it was, as PM = 1 does.
func product(a, b int16) int64 { return 2 * int64(a) * int64(b) }

func high(sum int64) int16 { return int16(sum >> 16) }

// quantize rounds to a word with so many bits after the point.
func quantize(value float64, bits int) int16 {
	return int16(min(math.Round(math.Ldexp(value, bits)), math.MaxInt16))
}

// Codec drops the two low bits of a sample, which the starter kit's 14-bit codec does not carry.
func Codec(sample int16) int16 { return sample &^ 3 }

// push puts a sample at the front of a delay line.
func push(line []int16, sample int16) {
	copy(line[1:], line)
	line[0] = sample
}
