package trace

import (
	"cmp"
	"io"
	"slices"

	"github.com/google/pprof/profile"

	"github.com/c5xsim/c5xsim/board"
	"github.com/c5xsim/c5xsim/cpu"
	"github.com/c5xsim/c5xsim/internal/plain"
	"github.com/c5xsim/c5xsim/loader"
)

// Profile says where a run's cycles went. It is exact: every cycle is counted, none sampled.
type Profile struct {
	Cycles, Idle uint64     // Idle is the part spent in IDLE or a branch to itself
	Functions    []Function // the busiest first

	pprof profile.Profile
}

// Function is one function's part of a Profile.
type Function struct {
	Name  string
	Self  uint64 // cycles in its own instructions, without those idle
	Total uint64 // likewise, with the functions that it calls
	Idle  uint64
}

// NewProfile sums up what the machine has run since its CPU's StartCounting.
func NewProfile(m *board.Machine, image *loader.Image) *Profile {
	counts := m.CPU.Counts()
	b := profiler{
		Profile: new(Profile), functions: newFunctions(image), locator: locator{image: image, memory: m.Peek, counts: counts},
		locations: map[site]*profile.Location{}, named: map[site]*profile.Function{},
	}
	b.pprof.SampleType = []*profile.ValueType{{Type: "instructions", Unit: "count"}, {Type: "busy", Unit: "count"}, {Type: "cycles", Unit: "count"}}
	b.pprof.DefaultSampleType, b.pprof.PeriodType, b.pprof.Period = "cycles", b.pprof.SampleType[2], 1
	b.pprof.Mapping = []*profile.Mapping{{ID: 1, Limit: loader.SpaceSize, HasFunctions: true, HasFilenames: true, HasLineNumbers: true}}
	for _, count := range counts {
		if len(count.Callers) > 0 {
			b.functions.addVector(b.locator.of(count.Callers, count.Callers[0].Entry))
		}
	}
	for i := range counts {
		b.add(&counts[i])
	}
	b.Functions = slices.DeleteFunc(b.Functions, func(f Function) bool { return f.Total+f.Idle == 0 })
	slices.SortFunc(b.Functions, func(x, y Function) int { return cmp.Or(cmp.Compare(y.Self, x.Self), cmp.Compare(x.Name, y.Name)) })
	return b.Profile
}

// Write writes the profile as "go tool pprof" reads it.
func (p *Profile) Write(w io.Writer) error { return p.pprof.Write(w) }

// profiler builds a Profile, whose Functions stay in step with pprof's until they are sorted.
type profiler struct {
	*Profile
	functions *functions
	locator   locator
	locations map[site]*profile.Location
	named     map[site]*profile.Function
}

func (b *profiler) add(count *cpu.Count) {
	stack := append(make([]*profile.Location, 0, 1+len(count.Callers)), b.location(b.locator.ofCount(count)))
	for i, frame := range count.Callers {
		if frame.Interrupt {
			break // a handler is no cost of whatever it happened to interrupt
		}
		stack = append(stack, b.location(b.locator.of(count.Callers[i+1:], frame.Site)))
	}
	busy := count.Cycles - count.Idle
	b.pprof.Sample = append(b.pprof.Sample, &profile.Sample{Location: stack, Value: []int64{int64(count.Executions), int64(busy), int64(count.Cycles)}})
	b.Cycles += count.Cycles
	b.Idle += count.Idle
	for i, location := range stack {
		function := &b.Functions[location.Line[0].Function.ID-1]
		if i == 0 {
			function.Self += busy
			function.Idle += count.Idle
		}
		recurs := slices.ContainsFunc(stack[:i], func(inner *profile.Location) bool { return inner.Line[0].Function == location.Line[0].Function })
		if !recurs {
			function.Total += busy
		}
	}
}

func (b *profiler) location(at site) *profile.Location {
	if known := b.locations[at]; known != nil {
		return known
	}
	function := b.function(b.functions.startOf(at))
	location := &profile.Location{ID: uint64(len(b.locations) + 1), Mapping: b.pprof.Mapping[0], Address: uint64(at.address)}
	source := b.sourceOf(at)
	if plain.Text(source.File) != function.Filename {
		source.Line = 0 // pprof keeps one file for a function
	}
	location.Line = []profile.Line{{Function: function, Line: int64(source.Line)}}
	b.locations[at], b.pprof.Location = location, append(b.pprof.Location, location)
	return location
}

func (b *profiler) function(start site) *profile.Function {
	if known := b.named[start]; known != nil {
		return known
	}
	name, source := b.functions.name(start), b.sourceOf(start)
	function := &profile.Function{ID: uint64(len(b.named) + 1), Name: name, Filename: plain.Text(source.File), StartLine: int64(source.Line)}
	b.named[start], b.pprof.Function = function, append(b.pprof.Function, function)
	b.Functions = append(b.Functions, Function{Name: name})
	return function
}

// sourceOf charges a macro's instructions to the line that calls it.
func (b *profiler) sourceOf(at site) loader.SourceLine {
	line, _ := at.line(b.locator.image)
	source := loader.SourceLine{File: line.File, Line: line.Line, Caller: line.Caller}
	for source.Caller != nil {
		source = *source.Caller
	}
	return source
}
