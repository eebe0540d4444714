package rig

import (
	"io"
	"math"

	"github.com/c5xsim/c5xsim/debugger/trace"
	"github.com/c5xsim/c5xsim/toolchain/diag"
)

// Observers says what to record of a run. Each path may be empty.
type Observers struct {
	Trace                   string
	TraceCycles, TraceRange string // as ParseSpan reads them
	Profile, LCOV, Save     string
	Check                   bool
}

// Observe starts the observers. Commit completes their files.
func (r *Rig) Observe(o Observers) error {
	if err := r.startTrace(o); err != nil {
		return err
	}
	if r.profiling = o.Profile != ""; r.profiling || o.LCOV != "" {
		r.Machine.CPU.StartCounting()
	}
	for _, file := range []struct {
		path  string
		write func(io.Writer) error
	}{{o.Profile, func(w io.Writer) error { return r.Profile().Write(w) }}, {o.LCOV, r.writeCoverage}, {o.Save, r.WriteSnapshot}} {
		if file.path == "" {
			continue
		}
		if _, err := r.Create(file.path, file.write); err != nil {
			return err
		}
	}
	if o.Check {
		r.checker = trace.NewChecker(r.Machine, r.Image)
	}
	return nil
}

func (r *Rig) startTrace(o Observers) error {
	if o.Trace == "" {
		return nil
	}
	cycles, err := ParseSpan(o.TraceCycles, r.Image, r.Machine)
	if err != nil {
		return FlagError("trace-cycles", o.TraceCycles, err)
	}
	addresses, err := ParseSpan(o.TraceRange, r.Image, r.Machine)
	if err != nil {
		return FlagError("trace-range", o.TraceRange, err)
	}
	w, err := r.Create(o.Trace, nil)
	if err == nil {
		r.tracer = trace.NewTracer(r.Machine, r.Image, w, cycles, addresses)
		r.tracer.Start()
	}
	return err
}

// Suspend keeps a replay out of the observers' records, or ends that.
func (r *Rig) Suspend(replaying bool) {
	r.Machine.CPU.SuspendObservers(replaying)
	if !replaying && r.tracer != nil {
		r.tracer.Start()
	}
}

// nextTraceChange returns the cycle up to which the machine may run before the tracer must be asked again.
func (r *Rig) nextTraceChange() uint64 {
	if r.tracer == nil {
		return math.MaxUint64
	}
	return r.tracer.Follow()
}

// Profile returns the profile of the run, which must be over, or nil if none was asked for.
func (r *Rig) Profile() *trace.Profile {
	if r.profiling && r.profile == nil {
		r.profile = trace.NewProfile(r.Machine, r.Image)
	}
	return r.profile
}

func (r *Rig) writeCoverage(w io.Writer) error {
	var coverage trace.Coverage
	coverage.Add(r.Image, r.Machine)
	return coverage.WriteLCOV(w)
}

// Findings returns what the checks have found, if they were asked for.
func (r *Rig) Findings() diag.List {
	if r.checker == nil {
		return nil
	}
	return r.checker.Findings(r.fsys)
}
