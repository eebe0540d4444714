package mem

import "strings"

// Space is one of the chip's three 64K-word address spaces. Its value is the linker's PAGE number.
type Space uint8

// The spaces.
const (
	Program Space = iota
	Data
	IO

	spaceCount = 3
)

// String gives the name that users type: prog, data or io.
func (s Space) String() string { return [spaceCount]string{"prog", "data", "io"}[s] }

// ParseSpace is the inverse of String, in any letter case.
func ParseSpace(name string) (Space, bool) {
	for space := range Space(spaceCount) {
		if strings.EqualFold(name, space.String()) {
			return space, true
		}
	}
	return 0, false
}
