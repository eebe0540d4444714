package regress

import (
	"encoding/xml"
	"io"
	"slices"
	"strconv"
	"time"

	"github.com/c5xsim/c5xsim/internal/plain"
	"github.com/c5xsim/c5xsim/toolchain/diag"
)

type junitCounts struct {
	Tests    int    `xml:"tests,attr"`
	Failures int    `xml:"failures,attr"`
	Errors   int    `xml:"errors,attr"`
	Time     string `xml:"time,attr"`
}

type junitReport struct {
	XMLName xml.Name `xml:"testsuites"`
	junitCounts
	Suites []junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	Name string `xml:"name,attr"`
	junitCounts
	Cases []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	File    string        `xml:"file,attr"`
	Line    int           `xml:"line,attr,omitempty"`
	Time    string        `xml:"time,attr"`
	Failure *junitProblem `xml:"failure"`
	Error   *junitProblem `xml:"error"`
}

type junitProblem struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

// WriteJUnit writes the report as JUnit XML, with a suite for each spec.
func (r *Report) WriteJUnit(w io.Writer) error {
	report := junitReport{junitCounts: r.Tally().junit()}
	for _, file := range r.Files {
		suite := junitSuite{Name: plain.Text(file.Path), junitCounts: file.Tally().junit()}
		for _, result := range file.reported() {
			entry := junitCase{Name: plain.Text(result.Name), Class: suite.Name, File: suite.Name, Line: result.Pos.Line, Time: seconds(result.Elapsed)}
			switch result.Status {
			case Failed:
				entry.Failure = result.junitProblem()
			case Broken:
				entry.Error = result.junitProblem()
			}
			suite.Cases = append(suite.Cases, entry)
		}
		report.Suites = append(report.Suites, suite)
	}
	text, err := xml.MarshalIndent(report, "", "  ")
	if err == nil {
		_, err = w.Write(slices.Concat([]byte(xml.Header), text, []byte("\n")))
	}
	return err
}

func (r *Result) junitProblem() *junitProblem {
	first := slices.IndexFunc(r.Problems, func(problem diag.Diagnostic) bool { return problem.Severity == diag.Error })
	return &junitProblem{plain.Text(r.Problems[first].Message), r.Explain()}
}

func (t Tally) junit() junitCounts {
	return junitCounts{t.Total(), t.Failed, t.Errors, seconds(t.Elapsed)}
}

func seconds(d time.Duration) string { return strconv.FormatFloat(d.Seconds(), 'f', 6, 64) }
