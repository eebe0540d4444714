package cpu

import "math/bits"

// bitset is a set of cells or addresses. The zero value is empty and cannot be added to.
type bitset []uint64

func newBitset(size int) bitset { return make(bitset, size/64+1) }

func (s bitset) has(i int) bool { return i>>6 < len(s) && s[i>>6]>>(i&63)&1 != 0 }

func (s bitset) add(i int) { s[i>>6] |= 1 << (i & 63) }

func (s bitset) remove(i int) { s[i>>6] &^= 1 << (i & 63) }

// gapAround narrows a range to the longest stretch around i, which is no member, that has none.
func (s bitset) gapAround(i, first, last int) (int, int) {
	for at := i; at <= last; at = at | 63 + 1 {
		if above := s[at>>6] >> (at & 63); above != 0 {
			last = min(last, at+bits.TrailingZeros64(above)-1)
		}
	}
	for at := i; at >= first; at = at&^63 - 1 {
		if below := s[at>>6] << (63 - at&63); below != 0 {
			first = max(first, at-bits.LeadingZeros64(below)+1)
		}
	}
	return first, last
}
