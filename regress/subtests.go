package regress

import (
	"context"
	"path/filepath"
)

// Parent is a test that can have subtests, as [testing.T] can.
type Parent[Sub any] interface {
	T
	Context() context.Context
	Run(name string, test func(Sub)) bool
}

// RunSpecs runs the specs under some paths, and reports each spec and each case as a subtest.
func RunSpecs[P Parent[P]](t P, paths ...string) {
	t.Helper()
	suite, err := Find(paths...)
	var report *Report
	if err == nil {
		report, err = suite.Run(t.Context(), Options{})
	}
	if err != nil {
		t.Fatalf("%v", err)
		return
	}
	for _, file := range report.Files {
		t.Run(filepath.ToSlash(file.Path), func(t P) {
			for _, result := range file.reported() {
				t.Run(result.Name, func(t P) {
					if result.Status != Passed {
						t.Errorf("\n%s", result.Explain())
					}
				})
			}
		})
	}
}
