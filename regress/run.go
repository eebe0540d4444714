package regress

import (
	"cmp"
	"context"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/c5xsim/c5xsim/debugger/trace"
	"github.com/c5xsim/c5xsim/internal/dosfs"
	"github.com/c5xsim/c5xsim/regress/internal/spec"
)

// Options says how to run a Suite.
type Options struct {
	Jobs     int             // cases at a time; 0 is one for each core
	Update   bool            // rewrite the reference files that differ, for cases that otherwise pass
	Coverage *trace.Coverage // if not nil, it gains what the cases ran
	// Finished, if not nil, is given each spec's result in order, as soon as it is known.
	Finished func(*FileResult)
}

// job is one case to run, and where its result goes.
type job struct {
	file    *specFile
	c       *spec.Case
	result  *Result
	pending *sync.WaitGroup // of its file
}

// Run builds the programs and runs the cases. It fails only if ctx ends or an update cannot be
// written; the report tells of everything else.
func (s *Suite) Run(ctx context.Context, options Options) (*Report, error) {
	s.build()
	report, jobs, pending := s.plan()
	var workers sync.WaitGroup
	var taken atomic.Int64
	for range min(len(jobs), cmp.Or(options.Jobs, runtime.GOMAXPROCS(0))) {
		workers.Go(func() {
			w := worker{Options: options, files: s.files}
			defer w.release()
			for i := taken.Add(1) - 1; i < int64(len(jobs)); i = taken.Add(1) - 1 {
				w.do(ctx, jobs[i])
			}
		})
	}
	defer workers.Wait()
	if options.Update {
		if workers.Wait(); ctx.Err() == nil {
			if err := s.update(report); err != nil {
				return nil, err
			}
		}
	}
	for i, file := range report.Files {
		if pending[i].Wait(); ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		if options.Finished != nil {
			options.Finished(file)
		}
	}
	return report, nil
}

func (s *Suite) plan() (report *Report, jobs []job, pending []*sync.WaitGroup) {
	report = new(Report)
	warned := map[*sharedProgram]bool{}
	for _, file := range s.specs {
		if !file.isReported() {
			continue
		}
		result, left := &FileResult{Path: file.path, Problems: file.problems}, new(sync.WaitGroup)
		report.Files, pending = append(report.Files, result), append(pending, left)
		if file.File != nil && (file.program.err != nil || !warned[file.program]) {
			result.Problems, warned[file.program] = file.buildProblems(), true
		}
		if result.IsBroken() {
			continue
		}
		result.Cases = make([]Result, len(file.chosen))
		left.Add(len(file.chosen))
		for i, c := range file.chosen {
			jobs = append(jobs, job{file, c, &result.Cases[i], left})
		}
	}
	return report, jobs, pending
}

// worker keeps its machine from case to case, since putting one back is far quicker than making one.
type worker struct {
	Options
	files  *dosfs.FS
	driver *driver
}

func (w *worker) do(ctx context.Context, j job) {
	defer j.pending.Done()
	if ctx.Err() != nil {
		return
	}
	started := time.Now()
	*j.result = j.file.resultOf(j.c)
	t := trial{file: j.file.File, Case: j.c, files: w.files, result: j.result, update: w.Update}
	defer t.close()
	err := w.provide(j.file.program.Program, j.c.Check)
	if t.driver = w.driver; err == nil {
		err = t.perform(ctx)
	}
	if err != nil {
		j.result.Status, j.result.Problems = Broken, t.diagnose(j.c.Name, err)
	}
	if j.c.Check {
		w.release()
	}
	j.result.Elapsed = time.Since(started)
}

// provide makes sure of a machine for the program. A checked case gets one of its own, as a
// check must know nothing of the words that other cases wrote.
func (w *worker) provide(program *Program, checked bool) (err error) {
	if w.driver != nil && w.driver.Program == program && !checked {
		return w.driver.reset()
	}
	w.release()
	if w.driver, err = newDriver(program); err == nil && w.Coverage != nil {
		w.driver.machine.CPU.StartCounting()
	}
	return err
}

func (w *worker) release() {
	if w.driver != nil && w.Coverage != nil {
		w.Coverage.Add(w.driver.Image(), w.driver.machine)
	}
	w.driver = nil
}
