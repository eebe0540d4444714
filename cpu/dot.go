package cpu

// fewestTaps is the shortest sum that dot takes: one vector.
const fewestTaps = 16

// plainDot returns the sum of the products of signed words, modulo 2^32, and a bound on the sum
// of their magnitudes, in units of 2^16. If reversed, the samples are taken from last to first.
func plainDot(coefficients, samples []uint16, reversed bool) (sum, bound uint32) {
	at, stride := 0, 1
	if reversed {
		at, stride = len(samples)-1, -1
	}
	for _, coefficient := range coefficients {
		product := times(coefficient, samples[at])
		sum += product
		bound += uint32(magnitude(product) >> 16)
		at += stride
	}
	return sum, bound + uint32(len(coefficients))
}
