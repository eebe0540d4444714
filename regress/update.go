package regress

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/c5xsim/c5xsim/internal/outfile"
	"github.com/c5xsim/c5xsim/regress/internal/reference"
	"github.com/c5xsim/c5xsim/toolchain/diag"
)

// referenceUse is a reference file that differs from what a case put out.
type referenceUse struct {
	path      string
	problem   diag.Diagnostic
	recording *reference.Recording
	result    *Result
}

// update rewrites the references that differ, all or none. Where that would change what anything
// else reads or expects, the case fails instead.
func (s *Suite) update(report *Report) error {
	inputs, references := s.namedFiles()
	isInput, namers := map[string]bool{}, map[string]int{}
	for _, path := range inputs {
		isInput[identify(path)] = true
	}
	for path, count := range references {
		namers[identify(path)] += count
	}
	var outputs []outfile.Output
	for _, uses := range changedReferences(report) {
		first := uses[0]
		disagrees := func(other referenceUse) bool {
			return !slices.Equal(other.recording.Words, first.recording.Words) || !slices.Equal(other.recording.Cycles, first.recording.Cycles)
		}
		switch identity := identify(first.path); {
		case isInput[identity]:
			refuse(uses, "it is an input too")
		case len(first.recording.Words) == 0:
			refuse(uses, "the program put out nothing")
		case len(uses) != namers[identity] || slices.ContainsFunc(uses, disagrees):
			refuse(uses, "another case names it too, and did not run, did not pass or needs other contents")
		default:
			data, err := rewrite(first)
			if err != nil {
				return err
			}
			outputs = append(outputs, outfile.Output{Path: first.path, Data: data})
			report.Updated = append(report.Updated, first.path)
		}
	}
	return outfile.WriteAll(outputs)
}

// changedReferences groups the uses by file, in the order of the report.
func changedReferences(report *Report) (groups [][]referenceUse) {
	index := map[string]int{}
	for _, file := range report.Files {
		for i := range file.Cases {
			for _, use := range file.Cases[i].references {
				identity := identify(use.path)
				if _, seen := index[identity]; !seen {
					index[identity], groups = len(groups), append(groups, nil)
				}
				groups[index[identity]] = append(groups[index[identity]], use)
			}
		}
	}
	return groups
}

func refuse(uses []referenceUse, why string) {
	for _, use := range uses {
		use.problem.Notes = diag.List{diag.Notef(diag.Pos{File: use.path}, "not updated, because %s", why)}
		use.result.Status, use.result.Problems = Failed, append(use.result.Problems, use.problem)
	}
}

func rewrite(use referenceUse) ([]byte, error) {
	old, err := os.ReadFile(use.path)
	if errors.Is(err, fs.ErrNotExist) {
		err = os.MkdirAll(filepath.Dir(use.path), 0o777)
	}
	if err != nil {
		return nil, err
	}
	return reference.Rewrite(use.path, old, use.recording)
}
