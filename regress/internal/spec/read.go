package spec

import (
	"maps"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"github.com/c5xsim/c5xsim/internal/dosfs"
	"github.com/c5xsim/c5xsim/internal/tomlfile"
	"github.com/c5xsim/c5xsim/toolchain/diag"
)

// reader gathers the errors of one file, so that one run reports them all.
type reader struct {
	*File
	files    *dosfs.FS
	problems diag.List
	titles   map[string]int // the offset at which each case is named
}

var (
	fileKeys   = []string{"format", "program", "board", "load", "symbols", "define", "include", "restore", "case"}
	sharedKeys = []string{"setup", "set", "limit", "check", "tolerance"}
	caseKeys   = []string{
		"name", "call", "until", "cycles", "rows", "fill", "in", "channel", "port_in", "bio", "interrupt",
		"expect", "memory", "out", "port_out", "xf", "stop", "fault",
	}
	// otherNames are what people try before they have read the manual.
	otherNames = map[string]string{
		"max_cycles": "limit", "cycle_limit": "limit", "timeout": "limit", "input": "in", "output": "out",
		"vectors": "rows", "table": "rows", "assert": "expect", "test": "case", "init": "setup",
	}
	stops = []string{"halt", "input", "cycles"}
)

// Read reads a spec and the tables that it names. Its errors are diagnostics.
func Read(files *dosfs.FS, path string) (*File, error) {
	data, err := files.ReadFile(path)
	if err != nil {
		return nil, err
	}
	document, err := tomlfile.Parse(path, data)
	if err != nil {
		return nil, err
	}
	r := &reader{File: &File{Path: path, document: document}, files: files}
	r.readFile(document.Root)
	if len(r.problems) > 0 {
		return nil, r.problems
	}
	return r.File, nil
}

func (r *reader) fail(offset int, format string, args ...any) {
	r.report(r.Errorf(offset, format, args...))
}

func (r *reader) report(problem diag.Diagnostic) {
	if len(r.problems) < MaxErrors {
		r.problems = append(r.problems, problem)
	}
}

func (r *reader) readFile(root *tomlfile.Value) {
	if format := root.Field("format"); format != nil && r.count(format, 1, math.MaxInt32) > Format {
		r.fail(format.Offset, "format %s needs a newer c5xsim; this one reads format %d", format.Text, Format)
		return
	}
	shared := Plan{Limit: DefaultLimit}
	for _, value := range root.Items {
		if !r.readSource(value) && !r.readShared(&shared, value) {
			r.unknownKey(value, fileKeys, caseKeys, "under a [[case]]")
		}
	}
	cases := root.Field("case")
	switch {
	case len(r.problems) > 0 && cases == nil:
	case cases == nil || cases.Kind == tomlfile.Array && len(cases.Items) == 0:
		r.report(diag.Errorf(diag.Pos{File: r.Path}, "the spec has no [[case]]"))
	case cases.Kind != tomlfile.Array:
		r.fail(cases.KeyOffset, "each case starts with [[case]], in double brackets")
	default:
		r.titles, r.Cases = make(map[string]int, len(cases.Items)), make([]Case, 0, len(cases.Items))
		for _, table := range cases.Items {
			if len(r.problems) < MaxErrors {
				r.readCase(shared, table)
			}
		}
	}
}

func (r *reader) readSource(value *tomlfile.Value) (known bool) {
	switch value.Key {
	case "format", "case":
	case "program":
		r.Program = r.each(value, r.Resolve)
	case "symbols":
		r.Symbols = r.each(value, r.Resolve)
	case "include":
		r.IncludeDirs = r.each(value, r.Resolve)
	case "define":
		r.Defines = r.each(value, strings.TrimSpace)
	case "load":
		r.Load = r.each(value, func(load string) string {
			if place, name, ok := strings.Cut(load, "="); ok {
				return strings.TrimSpace(place) + "=" + r.Resolve(strings.TrimSpace(name))
			}
			return load
		})
	case "restore":
		r.Restore = r.Resolve(r.text(value).Value)
	case "board":
		if r.Board = r.text(value).Value; filepath.Ext(r.Board) != "" {
			r.Board = r.Resolve(r.Board)
		}
	default:
		return false
	}
	return true
}

// readShared reads the keys that stand either in a case or, for all cases, above the first.
func (r *reader) readShared(plan *Plan, value *tomlfile.Value) (known bool) {
	switch value.Key {
	case "setup":
		plan.Setup = slices.Clip(plan.Setup)
		for _, text := range r.texts(value) {
			plan.Setup = append(plan.Setup, r.setupStep(text))
		}
	case "set":
		plan.Set = append(slices.Clip(plan.Set), r.texts(value)...)
	case "limit":
		plan.Limit = r.count(value, 1, math.MaxInt64/2)
	case "check":
		plan.Check = r.flag(value)
	case "tolerance":
		plan.Tolerance = int(r.count(value, 0, math.MaxInt16))
	default:
		return false
	}
	return true
}

func (r *reader) setupStep(text Text) Step {
	verb, operand, _ := strings.Cut(strings.TrimSpace(text.Value), " ")
	if goal, ok := goalOf(verb); ok {
		return Step{goal, Text{operand, text.Offset}}
	}
	if !strings.Contains(text.Value, "=") {
		r.fail(text.Offset, `a step of setup is an assignment, "call NAME", "until ADDRESS" or "cycles N"`)
	}
	return Step{Assign, text}
}

func goalOf(key string) (Goal, bool) {
	switch key {
	case "call":
		return Call, true
	case "until":
		return Until, true
	case "cycles":
		return ForCycles, true
	}
	return ToEnd, false
}

func (r *reader) unknownKey(value *tomlfile.Value, here, elsewhere []string, where string) {
	if slices.Contains(elsewhere, value.Key) {
		r.fail(value.KeyOffset, "the key %q belongs %s", value.Key, where)
		return
	}
	hint := diag.DidYouMean(value.Key, slices.Values(slices.Concat(here, sharedKeys)))
	if meant := diag.Suggest(value.Key, maps.Keys(otherNames)); hint == "" && meant != "" {
		hint = "; did you mean " + otherNames[meant] + "?"
	}
	r.fail(value.KeyOffset, "unknown key %.80q%s", value.Key, hint)
}

func (r *reader) readCase(plan Plan, table *tomlfile.Value) {
	if table.Kind != tomlfile.Table {
		r.fail(table.Offset, "a case is a table, which starts with [[case]]")
		return
	}
	before := len(r.problems)
	for _, value := range table.Items {
		if !r.readShared(&plan, value) && !r.readStimulus(&plan, value) && !r.readExpectation(&plan, value) {
			r.unknownKey(value, caseKeys, fileKeys, "above the first [[case]]")
		}
	}
	switch tolerance := table.Field("tolerance"); {
	case len(r.problems) > before:
	case plan.Name.Value == "":
		r.fail(table.Offset, "the case has no name")
	case len(plan.Expect)+len(plan.Results) == 0 && plan.Fault == nil && plan.Stop.Value == "" && !plan.Check:
		r.fail(plan.Name.Offset, "case %.80q expects nothing: give it expect, memory, out, port_out, xf, stop, fault or check", plan.Name.Value)
	case tolerance != nil && len(plan.Results) == 0:
		r.fail(tolerance.KeyOffset, "tolerance applies to memory, out and port_out, and the case has none of them")
	case plan.Stop.Value != "" && (plan.Fault != nil || plan.Run.Goal == Call || plan.Run.Goal == Until):
		r.fail(plan.Stop.Offset, "stop cannot go with call, until or fault, which say already how the case ends")
	case table.Field("rows") != nil:
		r.readRows(&plan, table.Field("rows"))
	default:
		r.add(Case{Plan: &plan, Title: plan.Name.Value})
	}
}

func (r *reader) add(c Case) {
	first, repeated := r.titles[c.Title]
	switch {
	case repeated && first == c.Name.Offset:
		r.report(diag.Errorf(c.Row, "an earlier row has the name %.80q too", c.Title))
	case repeated:
		r.fail(c.Name.Offset, "the name %.80q is used already on line %d", c.Title, r.At(first).Line)
	case len(r.Cases) >= MaxCases:
		r.fail(c.Name.Offset, "the spec has more than %d cases", MaxCases)
	default:
		r.titles[c.Title], r.Cases = c.Name.Offset, append(r.Cases, c)
	}
}

func (r *reader) readStimulus(plan *Plan, value *tomlfile.Value) (known bool) {
	if goal, ok := goalOf(value.Key); ok {
		if plan.Run.Goal != ToEnd {
			r.fail(value.KeyOffset, "a case takes only one of call, until and cycles; limit bounds a run, and setup holds earlier steps")
		}
		plan.Run = Step{goal, r.scalar(value)}
		return true
	}
	switch value.Key {
	case "rows":
	case "name":
		plan.Name = r.text(value)
	case "in":
		plan.Inputs = append(plan.Inputs, r.series(Samples, value))
	case "port_in":
		plan.Inputs = append(plan.Inputs, r.seriesTable(Port, value)...)
	case "fill":
		plan.Inputs = append(plan.Inputs, r.seriesTable(Memory, value)...)
	case "bio":
		plan.Inputs = append(plan.Inputs, r.series(Pin, value))
	case "channel":
		plan.Channel = r.scalar(value)
	case "interrupt":
		plan.Interrupts = r.texts(value)
	default:
		return false
	}
	return true
}

func (r *reader) readExpectation(plan *Plan, value *tomlfile.Value) (known bool) {
	switch value.Key {
	case "expect":
		plan.Expect = r.texts(value)
	case "memory":
		plan.Results = append(plan.Results, r.seriesTable(Memory, value)...)
	case "out":
		plan.Results = append(plan.Results, r.series(Samples, value))
	case "port_out":
		plan.Results = append(plan.Results, r.seriesTable(Port, value)...)
	case "xf":
		plan.Results = append(plan.Results, r.series(Pin, value))
	case "stop":
		if plan.Stop = r.text(value); value.Kind == tomlfile.String && !slices.Contains(stops, plan.Stop.Value) {
			r.fail(value.Offset, "stop is one of %s", strings.Join(stops, ", "))
		}
	case "fault":
		if value.Kind != tomlfile.Bool {
			plan.Fault = new(r.text(value))
		} else if r.flag(value) {
			plan.Fault = &Text{Offset: value.Offset}
		}
	default:
		return false
	}
	return true
}
