package regress

import (
	"encoding/json"
	"io"

	"github.com/c5xsim/c5xsim/toolchain/diag"
)

type jsonReport struct {
	Format  int        `json:"format"`
	Passed  int        `json:"passed"`
	Failed  int        `json:"failed"`
	Errors  int        `json:"errors"`
	Cases   []jsonCase `json:"cases"`
	Updated []string   `json:"updated,omitempty"`
}

type jsonCase struct {
	File     string        `json:"file"`
	Line     int           `json:"line,omitempty"`
	Name     string        `json:"name"`
	Status   string        `json:"status"`
	Cycles   uint64        `json:"cycles"`
	Row      string        `json:"row,omitempty"`
	Failures []jsonProblem `json:"failures,omitempty"`
	Stopped  string        `json:"stopped,omitempty"`
	Debug    string        `json:"debug,omitempty"`
}

type jsonProblem struct {
	File    string `json:"file"`
	Line    int    `json:"line,omitempty"`
	Column  int    `json:"column,omitempty"`
	Message string `json:"message"`
}

// WriteJSON writes the report as one object. It holds no times, so equal runs give equal bytes.
func (r *Report) WriteJSON(w io.Writer) error {
	tally := r.Tally()
	report := jsonReport{1, tally.Passed, tally.Failed, tally.Errors, make([]jsonCase, 0, tally.Total()), r.Updated}
	for _, file := range r.Files {
		for _, result := range file.reported() {
			entry := jsonCase{
				File: file.Path, Line: result.Pos.Line, Name: result.Name, Status: result.Status.String(),
				Cycles: result.Cycles, Row: result.Row.String(), Stopped: result.Stopped,
			}
			if result.Status == Failed {
				entry.Debug = result.DebugCommand()
			}
			for _, problem := range result.Problems {
				if problem.Severity == diag.Error {
					entry.Failures = append(entry.Failures, jsonProblem{problem.Pos.File, problem.Pos.Line, problem.Pos.Column, problem.Message})
				}
			}
			report.Cases = append(report.Cases, entry)
		}
	}
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(report)
}

// reported gives a broken spec the form of a broken case, since CI services show only cases.
func (f *FileResult) reported() []Result {
	if !f.IsBroken() {
		return f.Cases
	}
	return []Result{{Name: f.Path, Pos: diag.Pos{File: f.Path}, Status: Broken, Problems: f.Problems}}
}
