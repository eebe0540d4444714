//go:build !amd64 || purego

package cpu

func dot(coefficients, samples []uint16, reversed bool) (sum, bound uint32) {
	return plainDot(coefficients, samples, reversed)
}
