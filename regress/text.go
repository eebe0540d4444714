package regress

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/c5xsim/c5xsim/internal/plain"
	"github.com/c5xsim/c5xsim/toolchain/diag"
)

// rowsShown is how many failed rows of one table are explained, unless the report is verbose.
const rowsShown = 5

// WriteText writes the spec's failures and its count for people; verbose lists every case.
// Errors in the spec itself are left to Diagnostics.
func (f *FileResult) WriteText(w io.Writer, verbose bool) error {
	var text []byte
	failedRows := 0
	for i := range f.Cases {
		result := &f.Cases[i]
		if result.Status == Failed {
			failedRows++
		}
		switch {
		case result.Status == Failed && (verbose || failedRows <= rowsShown):
			text = fmt.Appendf(text, "--- FAIL: %s\n    %s\n", plain.Text(result.Name), strings.ReplaceAll(result.Explain(), "\n", "\n    "))
		case result.Status == Broken && verbose:
			text = fmt.Appendf(text, "--- ERROR: %s\n", plain.Text(result.Name))
		case verbose:
			text = fmt.Appendf(text, "--- pass: %s (%s)\n", plain.Text(result.Name), counted(result.Cycles, "cycle"))
		}
		if endsTable := i+1 == len(f.Cases) || f.Cases[i+1].Pos != result.Pos; endsTable {
			if !verbose && failedRows > rowsShown {
				text = fmt.Appendf(text, "--- and %d more of this table's rows; --verbose shows them\n", failedRows-rowsShown)
			}
			failedRows = 0
		}
	}
	verdict, tally := "ok  ", f.Tally()
	if !tally.OK() {
		verdict = "FAIL"
	}
	_, err := w.Write(fmt.Appendf(text, "%s  %s  %s\n", verdict, plain.Text(f.Path), tally))
	return err
}

// Diagnostics lists the warnings and errors about the spec and its program, each once.
func (f *FileResult) Diagnostics() diag.List {
	const most = 100
	list, seen := append(diag.List(nil), f.Problems...), map[string]bool{}
	for i := range f.Cases {
		result := &f.Cases[i]
		for _, problem := range result.Problems {
			key := cmp.Or(problem.Pos.String(), problem.Message)
			if result.Status == Failed || seen[key] || len(seen) == most {
				continue
			}
			if seen[key] = true; result.Row.File != "" {
				problem.Notes = append(diag.List{diag.Notef(result.Row, "in this row")}, problem.Notes...)
			}
			list = append(list, problem)
		}
	}
	return list
}

// String gives the counts in words, as "7 passed, 1 failed".
func (t Tally) String() string {
	text := fmt.Sprintf("%d passed", t.Passed)
	if t.Failed > 0 {
		text += fmt.Sprintf(", %d failed", t.Failed)
	}
	if t.Errors > 0 {
		text += ", " + counted(uint64(t.Errors), "error")
	}
	return text
}

func counted(count uint64, noun string) string {
	if count == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", count, noun)
}
