package model

import (
	"math"
	"math/cmplx"
)

// Point is a complex number in Q15.
type Point struct{ Re, Im int16 }

// FFT is the recursive radix-2 transform, halving at each level, with truncated products.
func FFT(x []Point) []Point {
	half := len(x) / 2
	if half == 0 {
		return x
	}
	var halves [2][]Point
	for i, point := range x {
		halves[i%2] = append(halves[i%2], point)
	}
	even, odd, spectrum := FFT(halves[0]), FFT(halves[1]), make([]Point, len(x))
	for k, a := range even {
		sin, cos := math.Sincos(math.Pi * float64(k) / float64(half))
		s, c, b := quantize(sin, 15), quantize(cos, 15), odd[k]
		re := int32(high(product(b.Re, c) + product(b.Im, s)))
		im := int32(high(product(b.Im, c) - product(b.Re, s)))
		spectrum[k] = Point{int16((int32(a.Re) + re) >> 1), int16((int32(a.Im) + im) >> 1)}
		spectrum[k+half] = Point{int16((int32(a.Re) - re) >> 1), int16((int32(a.Im) - im) >> 1)}
	}
	return spectrum
}

// DFT is the definition of the transform, in floating point, divided by the number of points.
func DFT(x []Point) (spectrum []Point) {
	n := float64(len(x))
	for k := range x {
		var sum complex128
		for i, point := range x {
			sum += complex(float64(point.Re), float64(point.Im)) * cmplx.Rect(1/n, -2*math.Pi*float64(i*k)/n)
		}
		spectrum = append(spectrum, Point{quantize(real(sum), 0), quantize(imag(sum), 0)})
	}
	return spectrum
}

// The telephone's keypad, row by row, and the samples in one measurement at 8 kHz.
const (
	Keypad    = "123A456B789C*0#D"
	DTMFBlock = 205
)

// DTMFTones lists the frequencies of the keypad's rows and then of its columns, in hertz.
func DTMFTones() []float64 { return []float64{697, 770, 852, 941, 1209, 1336, 1477, 1633} }

// Goertzel gives the power of a block at each of DTMFTones.
func Goertzel(block []int16) (powers []int16) {
	for _, hertz := range DTMFTones() {
		cosine := quantize(math.Cos(2*math.Pi*hertz/8000), 15)
		var s1, s2 int16
		for _, x := range block {
			s1, s2 = high(int64(x)<<8+2*product(cosine, s1)-int64(s2)<<16+1<<15), s1
		}
		power := product(s1, s1) + product(s2, s2) - 2*product(high(product(cosine, s1)), s2)
		powers = append(powers, high(power<<2))
	}
	return powers
}
