package trace

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/c5xsim/c5xsim/internal/plain"
)

// WriteLCOV writes the coverage as a tracefile for lcov's genhtml, editors and CI services.
func (c *Coverage) WriteLCOV(w io.Writer) error {
	var out []byte
	files := c.files()
	for _, name := range slices.Sorted(maps.Keys(files)) {
		out = fmt.Appendf(out, "TN:\nSF:%s\n", plain.Text(name))
		out = files[name].appendLines(files[name].appendBranches(files[name].appendFunctions(out)))
		out = append(out, "end_of_record\n"...)
	}
	_, err := w.Write(out)
	return err
}

func (f *fileCoverage) appendFunctions(out []byte) []byte {
	names := slices.SortedFunc(maps.Keys(f.functions), func(a, b string) int {
		return cmp.Or(cmp.Compare(f.functions[a].line, f.functions[b].line), cmp.Compare(a, b))
	})
	for _, name := range names {
		out = fmt.Appendf(out, "FN:%d,%s\n", f.functions[name].line, name)
	}
	var hit uint64
	for _, name := range names {
		out = fmt.Appendf(out, "FNDA:%d,%s\n", f.functions[name].calls, name)
		hit += min(f.functions[name].calls, 1)
	}
	return fmt.Appendf(out, "FNF:%d\nFNH:%d\n", len(names), hit)
}

// appendBranches gives each conditional instruction two branches: taken, and not taken.
func (f *fileCoverage) appendBranches(out []byte) []byte {
	var hit uint64
	for _, key := range slices.SortedFunc(maps.Keys(f.branches), func(a, b branch) int {
		return cmp.Or(cmp.Compare(a.line, b.line), cmp.Compare(a.index, b.index))
	}) {
		count := f.branches[key]
		for way, times := range []uint64{count.taken, count.executions - count.taken} {
			if out = fmt.Appendf(out, "BRDA:%d,%d,%d,", key.line, key.index, way); count.executions == 0 {
				out = append(out, "-\n"...)
			} else {
				out = fmt.Appendf(out, "%d\n", times)
			}
			hit += min(times, 1)
		}
	}
	return fmt.Appendf(out, "BRF:%d\nBRH:%d\n", 2*len(f.branches), hit)
}

func (f *fileCoverage) appendLines(out []byte) []byte {
	for _, line := range slices.Sorted(maps.Keys(f.lines)) {
		out = fmt.Appendf(out, "DA:%d,%d\n", line, f.lines[line])
	}
	return fmt.Appendf(out, "LF:%d\nLH:%d\n", len(f.lines), reached(f.lines))
}
