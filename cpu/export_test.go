package cpu

import (
	"flag"
	"sync"

	"github.com/c5xsim/c5xsim/cpu/isa"
)

// ProgramCount is shared by the differential tests inside and outside the package.
var ProgramCount = flag.Uint64("programs", 440, "the number of programs that each differential test generates")

// MaxTraceSteps is the length at which recording ends a trace.
const MaxTraceSteps = longestRun

// DiscardTraces returns the trace cache to its initial state, so that all code is cold.
func (c *CPU) DiscardTraces() {
	c.flush()
	c.cache.rewrites, c.cache.patience = nil, 0
}

// MarkHot makes the next execution of a program address record a trace.
func (c *CPU) MarkHot(address uint16) { c.cache.spot(address).heat = hotVisits }

// UsesSingleStep calls run and reports whether any instruction was executed outside a trace.
func (c *CPU) UsesSingleStep(run func()) bool {
	c.now.Form = nil
	run()
	return c.now.Form != nil
}

// CountTracedInstructions returns the number of instructions in the cached traces.
func (c *CPU) CountTracedInstructions() (count int) {
	for _, trace := range c.cache.runs {
		count += len(trace.points) - 1
	}
	return count
}

// TimingRow identifies a row of the timing table.
type TimingRow struct {
	Class    isa.Class
	Repeated bool
	Index    int
}

// MapTimingRows identifies every row of the timing table by its address.
var MapTimingRows = sync.OnceValue(func() map[*price]TimingRow {
	rows := map[*price]TimingRow{}
	for class, table := range tariffs {
		for mode, formulas := range [][]price{table.once, table.repeated} {
			for index := range formulas {
				rows[&formulas[index]] = TimingRow{isa.Class(class), mode == 1, index}
			}
		}
	}
	return rows
})

// FindTimingRow returns the row that applies to the instruction being observed.
func (c *CPU) FindTimingRow() TimingRow { return MapTimingRows()[c.now.findTimingRow()] }
