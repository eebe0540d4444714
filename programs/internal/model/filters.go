package model

import (
	"math"
	"slices"
)

// FIRTaps is a 32-tap Hamming-windowed low-pass filter that cuts off at an eighth of the rate.
func FIRTaps() []int16 {
	taps := make([]int16, 32)
	for i := range taps {
		t := float64(i) - 15.5
		taps[i] = quantize(math.Sin(math.Pi*t/4)/(math.Pi*t)*(0.54+0.46*math.Cos(math.Pi*t/15.5)), 15)
	}
	return taps
}

// FIR convolves the input with FIRTaps, oldest sample first, rounding and saturating.
func FIR(input []int16) (output []int16) {
	taps := FIRTaps()
	line := make([]int16, len(taps))
	for _, sample := range input {
		push(line, sample)
		sum := int64(1 << 15)
		for i, tap := range slices.Backward(taps) {
			sum = saturate(sum + product(tap, line[i]))
		}
		output = append(output, high(sum))
	}
	return output
}

// Section is y = B0 x + B1 x1 + B2 x2 + A1 y1 + A2 y2, in Q14.
type Section struct{ A2, A1, B2, B1, B0 int16 }

// Sections is a sixth-order Butterworth low-pass filter that cuts off at an eighth of the rate,
// by the bilinear transform, with the least resonant section first.
func Sections() (sections []Section) {
	k := math.Tan(math.Pi / 8)
	for _, angle := range []float64{15, 45, 75} {
		damping := 2 * math.Cos(angle*math.Pi/180)
		a0 := 1 + damping*k + k*k
		sections = append(sections, Section{
			A2: quantize(-(1-damping*k+k*k)/a0, 14), A1: quantize(2*(1-k*k)/a0, 14),
			B2: quantize(k*k/a0, 14), B1: quantize(2*k*k/a0, 14), B0: quantize(k*k/a0, 14),
		})
	}
	return sections
}

// Biquad passes the input through each of Sections, rounding and saturating after each.
func Biquad(input []int16) []int16 {
	signal := slices.Clone(input)
	for _, s := range Sections() {
		var x1, x2, y1, y2 int16
		for n, x := range signal {
			sum := product(s.B0, x) + product(s.B1, x1) + product(s.B2, x2) + product(s.A1, y1) + product(s.A2, y2)
			signal[n] = high(saturate(2*sum + 1<<15))
			x1, x2, y1, y2 = x, x1, signal[n], y1
		}
	}
	return signal
}

// LMS adapts 16 weights to predict desired from reference. The oldest sample's weight is first.
func LMS(reference, desired []int16) (errors, weights []int16) {
	const taps, mu = 16, 8192
	line, weights := make([]int16, taps), make([]int16, taps)
	for n, sample := range reference {
		push(line, sample)
		var estimate int64
		for i, weight := range weights {
			estimate = saturate(estimate + product(weight, line[taps-1-i]))
		}
		e := high(saturate(saturate(-estimate) + int64(desired[n])<<16))
		step := high(product(e, mu))
		for i, weight := range weights {
			weights[i] = high(saturate(int64(weight)<<16 + 1<<15 + product(step, line[taps-1-i])))
		}
		errors = append(errors, e)
	}
	return errors, weights
}

// EchoDelay is in samples.
const EchoDelay = 2000

// Echo adds half of the output of EchoDelay samples ago to each sample from the codec.
func Echo(input []int16) []int16 {
	output := make([]int16, len(input))
	for n, sample := range input {
		sum := int64(Codec(sample)) << 16
		if n >= EchoDelay {
			sum += int64(output[n-EchoDelay]) << 15
		}
		output[n] = Codec(high(saturate(sum)))
	}
	return output
}
