package signals

import "math"

// The resampling filter is a sinc under a Blackman window.
const (
	zeroCrossings = 24   // on each side
	tableSteps    = 256  // between crossings
	passband      = 0.92 // of the lower Nyquist frequency, at -6 dB
	widestStretch = 256  // bounds the work for a sample; slower rates than this alias
)

// lowPass is the right half of the filter: each step's value and its slope to the next.
type lowPass [][2]float32

func newLowPass() lowPass {
	at := func(step int) float64 {
		if step == 0 {
			return 1
		}
		x := math.Pi * float64(step) / tableSteps
		return math.Sin(x) / x * (0.42 + 0.5*math.Cos(x/zeroCrossings) + 0.08*math.Cos(2*x/zeroCrossings))
	}
	table := make(lowPass, zeroCrossings*tableSteps)
	for step := range table {
		table[step] = [2]float32{float32(at(step)), float32(at(step+1) - at(step))}
	}
	return table
}

// resample interpolates at position, then moves on by step samples of the file.
func (s *Source) resample(step float64) (int16, error) {
	if s.filter == nil {
		s.filter = newLowPass()
	}
	cutoff := passband / max(1, min(step, widestStretch))
	if !s.cover(int(zeroCrossings/cutoff) + 1) {
		return 0, s.end
	}
	before := int(s.position)
	offset := s.position - float64(before)
	sum := s.filter.wing(s.window, before, -1, offset*cutoff, cutoff) +
		s.filter.wing(s.window, before+1, 1, (1-offset)*cutoff, cutoff)
	s.position += step
	return saturate(sum * float32(cutoff)), nil
}

// wing weighs the samples from index outwards. Phase and spacing are in zero crossings.
func (f lowPass) wing(samples []float32, index, direction int, phase, spacing float64) (sum float32) {
	const fractionBits = 24
	const one = 1 << fractionBits
	at, stride := int64(phase*tableSteps*one), int64(spacing*tableSteps*one)
	for ; uint(index) < uint(len(samples)) && uint(at>>fractionBits) < uint(len(f)); index, at = index+direction, at+stride {
		entry := &f[at>>fractionBits]
		// The conversions forbid fused multiply-adds, so every processor gives the same samples.
		weight := entry[0] + float32(entry[1]*float32(at&(one-1))*(1.0/one))
		sum += float32(samples[index] * weight)
	}
	return sum
}
