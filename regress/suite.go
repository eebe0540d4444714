package regress

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/c5xsim/c5xsim/internal/dosfs"
	"github.com/c5xsim/c5xsim/regress/internal/spec"
	"github.com/c5xsim/c5xsim/toolchain/diag"
)

// Suite is a set of specs that have been read, and the cases chosen from them.
type Suite struct {
	files    *dosfs.FS
	specs    []*specFile
	programs []*sharedProgram
}

// specFile is one spec, or why it cannot be read.
type specFile struct {
	*spec.File
	path     string
	problems diag.List
	chosen   []*spec.Case
	program  *sharedProgram
}

// sharedProgram is built once for all the specs that name the same source.
type sharedProgram struct {
	*Program
	source Source
	files  *dosfs.FS
	err    error
}

// Find reads the specs under some paths, or under the current folder if there are none. A path
// without specs is an error. A spec that cannot be read is not: the report tells of it.
func Find(paths ...string) (*Suite, error) {
	found, err := find(paths)
	if err != nil {
		return nil, err
	}
	s := &Suite{files: dosfs.Host(), specs: make([]*specFile, len(found))}
	inParallel(len(found), func(i int) { s.specs[i] = readSpec(s.files, found[i]) })
	return s, nil
}

func inParallel(count int, do func(index int)) {
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := range count {
		group.Go(func() error { do(i); return nil })
	}
	_ = group.Wait() // no job fails
}

func readSpec(files *dosfs.FS, path string) *specFile {
	read, err := spec.Read(files, path)
	if err != nil {
		return &specFile{path: path, problems: diagnostics(err, diag.Diagnostic{Pos: diag.Pos{File: path}})}
	}
	file := &specFile{File: read, path: path, chosen: make([]*spec.Case, len(read.Cases))}
	for i := range read.Cases {
		file.chosen[i] = &read.Cases[i]
	}
	return file
}

// diagnostics gives the diagnostics that an error holds, or else puts its message at a place.
func diagnostics(err error, at diag.Diagnostic) diag.List {
	if list, ok := errors.AsType[diag.List](err); ok {
		return list
	}
	if one, ok := errors.AsType[diag.Diagnostic](err); ok {
		return diag.List{one}
	}
	at.Message = err.Error()
	return diag.List{at}
}

// Match keeps the cases whose names the pattern matches. It is an error if there are none.
func (s *Suite) Match(pattern *regexp.Regexp) error {
	s.keep(func(c *spec.Case) bool { return pattern.MatchString(c.Title) })
	if !slices.ContainsFunc(s.specs, (*specFile).isReported) {
		return fmt.Errorf("no tests: no case's name matches %q", pattern)
	}
	return nil
}

// Shard deals the cases out to count hands and keeps hand number index, from 1.
func (s *Suite) Shard(index, count int) {
	dealt := -1
	s.keep(func(*spec.Case) bool {
		dealt++
		return dealt%count == index-1
	})
}

func (s *Suite) keep(wanted func(*spec.Case) bool) {
	for _, file := range s.specs {
		var kept []*spec.Case
		for _, c := range file.chosen {
			if wanted(c) {
				kept = append(kept, c)
			}
		}
		file.chosen = kept
	}
}

func (f *specFile) isReported() bool { return f.File == nil || len(f.chosen) > 0 }

// Cases lists the chosen cases without running them, and the errors of specs that cannot be read.
func (s *Suite) Cases() (cases []Result, problems diag.List) {
	for _, file := range s.specs {
		problems = append(problems, file.problems...)
		for _, c := range file.chosen {
			cases = append(cases, file.resultOf(c))
		}
	}
	return cases, problems
}

func (f *specFile) resultOf(c *spec.Case) Result {
	return Result{Name: c.Title, Pos: f.At(c.Name.Offset), Row: c.Row}
}

func (f *specFile) source() Source {
	return Source{
		Files: f.Program, Board: f.Board, Load: f.Load, Symbols: f.Symbols,
		Defines: f.Defines, IncludeDirs: f.IncludeDirs, Restore: f.Restore,
	}
}

// build loads each distinct program that a chosen case needs.
func (s *Suite) build() {
	shared := map[string]*sharedProgram{}
	s.programs = nil
	for _, file := range s.specs {
		if len(file.chosen) == 0 {
			continue
		}
		key := fmt.Sprintf("%#v", file.source())
		if shared[key] == nil {
			shared[key] = &sharedProgram{source: file.source(), files: dosfs.Host()}
			s.programs = append(s.programs, shared[key])
		}
		file.program = shared[key]
	}
	inParallel(len(s.programs), func(i int) {
		p := s.programs[i]
		p.source.FS = p.files
		p.Program, p.err = Load(p.source)
	})
}

// buildProblems gives the warnings of the spec's program, or its errors.
func (f *specFile) buildProblems() diag.List {
	if f.program.err != nil {
		return diagnostics(f.program.err, diag.Diagnostic{Pos: f.At(f.Key("program"))})
	}
	return f.program.Warnings()
}

// Inputs lists every file that the specs name or a build has read, which no report may replace.
func (s *Suite) Inputs() []string {
	inputs, references := s.namedFiles()
	return slices.AppendSeq(inputs, maps.Keys(references))
}

// namedFiles lists what the specs read, and apart from that, how many cases name each reference.
func (s *Suite) namedFiles() (inputs []string, references map[string]int) {
	streams, references := map[string]int{}, map[string]int{}
	for _, file := range s.specs {
		if inputs = append(inputs, file.path); file.File == nil {
			continue
		}
		inputs = append(append(inputs, file.Program...), file.Tables...)
		for i := range file.Cases {
			c := &file.Cases[i]
			s.countFiles(streams, file, c, c.Inputs)
			s.countFiles(references, file, c, c.Results)
		}
	}
	for _, p := range s.programs {
		inputs = append(inputs, p.files.Inputs()...)
	}
	return slices.AppendSeq(inputs, maps.Keys(streams)), references
}

func (s *Suite) countFiles(counts map[string]int, file *specFile, c *spec.Case, all []spec.Series) {
	for _, series := range all {
		if series.File.Value != "" {
			counts[locate(s.files, file.Resolve(c.Fill(series.File)))]++
		}
	}
}

// locate spells a path as it is on disk, if it is there.
func locate(files *dosfs.FS, path string) string {
	if found, err := files.Find(path); err == nil {
		return found
	}
	return path
}
