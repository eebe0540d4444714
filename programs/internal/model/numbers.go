package model

import (
	"hash/crc32"
	"math/big"
)

// Divide is C's division, which is Go's too.
func Divide(dividend, divisor int16) (quotient, remainder int16) {
	return dividend / divisor, dividend % divisor
}

// Root is the greatest number whose square does not pass the given one.
func Root(square uint32) uint16 { return uint16(new(big.Int).Sqrt(big.NewInt(int64(square))).Int64()) }

// CRC is the CRC-32 of Ethernet, zip and PNG.
func CRC(message []byte) uint32 { return crc32.ChecksumIEEE(message) }

// Measure gives the sum of the squares, each divided by 64, and the greatest magnitude.
func Measure(samples []int16) (energy uint32, peak uint16) {
	for _, sample := range samples {
		wide := int32(sample)
		energy, peak = energy+uint32(wide*wide>>6), max(peak, uint16(max(wide, -wide)))
	}
	return energy, peak
}
