package trace

import (
	"sync"

	"github.com/c5xsim/c5xsim/board"
	"github.com/c5xsim/c5xsim/cpu"
	"github.com/c5xsim/c5xsim/cpu/isa"
	"github.com/c5xsim/c5xsim/loader"
	"github.com/c5xsim/c5xsim/mem"
)

// Coverage sums up which source lines, branches and functions any number of runs reached. The
// zero value is ready, and its methods may be called side by side.
type Coverage struct {
	lock   sync.Mutex
	images map[*loader.Image]map[site]tally
}

type tally struct{ executions, taken uint64 }

// Add counts what the machine has run since its CPU's StartCounting.
func (c *Coverage) Add(image *loader.Image, m *board.Machine) {
	l := locator{image: image, memory: m.Peek, counts: m.CPU.Counts()}
	c.lock.Lock()
	defer c.lock.Unlock()
	if c.images == nil {
		c.images = map[*loader.Image]map[site]tally{}
	}
	tallies := c.images[image]
	if tallies == nil {
		tallies = map[site]tally{}
		c.images[image] = tallies
	}
	// A run halts at a branch to itself without executing it, but it has got there.
	if pc := m.CPU.PC; m.CPU.Sleep() == cpu.Spinning {
		l.counts = append(l.counts, cpu.Count{Address: pc, Word: m.Peek(mem.Program, pc), Executions: 1})
	}
	for i := range l.counts {
		count := &l.counts[i]
		at := l.ofCount(count)
		tallies[at] = tally{tallies[at].executions + count.Executions, tallies[at].taken + count.Taken}
	}
}

// Lines returns how many source lines of code have run, and how many there are.
func (c *Coverage) Lines() (hit, total int) {
	for _, file := range c.files() {
		hit, total = hit+reached(file.lines), total+len(file.lines)
	}
	return hit, total
}

// fileCoverage is the coverage of one source file, by line number.
type fileCoverage struct {
	lines     map[int]uint64
	branches  map[branch]tally
	functions map[string]functionCoverage
}

// branch is one of the conditional instructions that a line made.
type branch struct{ line, index int }

type functionCoverage struct {
	line  int
	calls uint64
}

type sourceFiles map[string]*fileCoverage

func (files sourceFiles) named(name string) *fileCoverage {
	if files[name] == nil {
		files[name] = &fileCoverage{map[int]uint64{}, map[branch]tally{}, map[string]functionCoverage{}}
	}
	return files[name]
}

func (c *Coverage) files() sourceFiles {
	c.lock.Lock()
	defer c.lock.Unlock()
	files := sourceFiles{}
	for image, tallies := range c.images {
		functions := newFunctions(image)
		for _, segment := range image.Segments {
			if segment.RunSpace == mem.Program {
				files.addSegment(segment, tallies, functions)
			}
		}
	}
	return files
}

func (files sourceFiles) addSegment(segment *loader.Segment, tallies map[site]tally, functions *functions) {
	// A macro call has run as often as the most frequent of the lines that it made.
	calls := map[loader.SourceLine]uint64{}
	for _, line := range segment.Lines() {
		if line.Content == loader.Data {
			continue
		}
		file, most := files.named(line.File), files.named(line.File).addBranches(&line, tallies)
		file.lines[line.Line] += most
		outermost := loader.SourceLine{File: line.File, Line: line.Line}
		for caller := line.Caller; caller != nil; caller = caller.Caller {
			outermost = loader.SourceLine{File: caller.File, Line: caller.Line}
			calls[outermost] = max(calls[outermost], most)
		}
		if start := (site{segment, line.Address}); functions.begins[start] || line.Address == segment.Run {
			name, file := functions.name(start), files.named(outermost.File)
			file.functions[name] = functionCoverage{outermost.Line, file.functions[name].calls + tallies[start].executions}
		}
	}
	for call, most := range calls {
		files.named(call.File).lines[call.Line] += most
	}
}

// addBranches adds a line's conditional instructions, and returns how often the line ran.
func (f *fileCoverage) addBranches(line *loader.Line, tallies map[site]tally) (most uint64) {
	key := branch{line: line.Line}
	for offset := 0; offset < line.Size; {
		at := site{line.Segment, line.Address + uint16(offset)}
		in, count := at.instruction(), tallies[at]
		if in.Is(isa.Conditional) || in.Form != nil && in.Form.Op == isa.XC {
			f.branches[key] = tally{f.branches[key].executions + count.executions, f.branches[key].taken + count.taken}
			key.index++
		}
		most, offset = max(most, count.executions), offset+in.Len()
	}
	return most
}

func reached(lines map[int]uint64) (count int) {
	for _, executions := range lines {
		if executions > 0 {
			count++
		}
	}
	return count
}
