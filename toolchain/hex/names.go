package hex

import (
	"fmt"
	"path"
	"strings"

	"github.com/c5xsim/c5xsim/toolchain/diag"
)

// namer hands out file names: those of a range first, then those of -o, then the default ones.
type namer struct {
	*converter
	unused []string // of -o
	count  int      // of files named so far
	single bool     // only one file is to be named
}

func newNamer(c *converter, ranges []Range) *namer {
	memWidth, romWidth := c.widths(&ranges[0])
	return &namer{converter: c, unused: c.Outputs, single: len(ranges) == 1 && memWidth == romWidth}
}

// next names the files of a range, low bits first.
func (n *namer) next(r *Range) []string {
	memWidth, romWidth := n.widths(r)
	names := make([]string, memWidth/romWidth)
	if len(r.Files) > len(names) {
		n.warnf(r.Pos, "range %s names %d files, and its widths make %d", r.Name, len(r.Files), len(names))
	}
	for i := range names {
		switch {
		case i < len(r.Files):
			names[i] = r.Files[i]
		case len(n.unused) > 0:
			names[i], n.unused = n.unused[0], n.unused[1:]
		default:
			names[i] = n.defaultName(n.Format, n.count, n.single)
			if i > 0 && len(r.Files)+len(n.Outputs) > 0 {
				n.warnf(r.Pos, "the high bytes go to a second file, %s: name it too, or give -romwidth 16 or -memwidth 8 for one file", names[i])
			}
		}
		n.count++
	}
	return names
}

func (n *namer) finish() {
	if len(n.unused) > 0 {
		n.warnf(diag.Pos{}, "there is nothing to write to %s", strings.Join(n.unused, ", "))
	}
}

func (c *converter) defaultName(format Format, number int, single bool) string {
	base := strings.TrimSuffix(c.Input, path.Ext(c.Input))
	if format == Binary && single {
		return base + ".bin"
	}
	return fmt.Sprintf("%s.%c%d", base, formatLetters[format], number)
}
