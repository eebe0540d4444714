package link

import "math/bits"

// spaceSize is the number of words in an address space.
const spaceSize = 1 << 16

// shape is what a block of words needs of its place.
type shape struct {
	size  int
	align int // a power of two
	block int // a power of two, or 0: the block stays inside so many words, or starts on their boundary
}

// next returns the first address from start on that suits the shape.
func (s shape) next(start int) int {
	start = alignUp(start, s.align)
	if s.block > 0 && start%s.block+s.size > s.block {
		return alignUp(start, s.block)
	}
	return start
}

func alignUp(n, boundary int) int { return (n + boundary - 1) &^ (boundary - 1) }

// space records which words are taken. Its zero value has none taken.
type space struct {
	taken []uint64
	// resume holds where each kind of search last ended. Words are never freed, so the next need not go back.
	resume map[search]int
}

type search struct {
	shape
	start, end int
}

func (s *space) take(start, size int) {
	if missing := (start+size+63)/64 - len(s.taken); missing > 0 {
		s.taken = append(s.taken, make([]uint64, missing)...)
	}
	for end := start + size; start < end; {
		count := min(64-start%64, end-start)
		s.taken[start/64] |= (1<<count - 1) << (start % 64)
		start += count
	}
}

// scan returns the first word from start to end that is taken, or that is free; or end if there is none.
func (s *space) scan(start, end int, taken bool) int {
	for start < end {
		var chunk uint64
		if start/64 < len(s.taken) {
			chunk = s.taken[start/64]
		}
		if !taken {
			chunk = ^chunk
		}
		if chunk >>= start % 64; chunk != 0 {
			return min(start+bits.TrailingZeros64(chunk), end)
		}
		start += 64 - start%64
	}
	return end
}

// fit returns the lowest address from start at which the shape is free and ends by end.
func (s *space) fit(need shape, start, end int) (at int, found bool) {
	if s.resume == nil {
		s.resume = map[search]int{}
	}
	key := search{need, start, end}
	for at = need.next(max(start, s.resume[key])); at+need.size <= end && !found; {
		obstacle := s.scan(at, at+need.size, true)
		if found = obstacle == at+need.size; !found {
			at = need.next(s.scan(obstacle, end, false))
		}
	}
	s.resume[key] = at
	return at, found
}

// gaps yields the start and size of each free run from start to end.
func (s *space) gaps(start, end int) func(yield func(start, size int) bool) {
	return func(yield func(int, int) bool) {
		for at := s.scan(start, end, false); at < end; {
			stop := s.scan(at, end, true)
			if !yield(at, stop-at) {
				return
			}
			at = s.scan(stop, end, false)
		}
	}
}
