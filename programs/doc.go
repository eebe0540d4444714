// Package programs holds the example programs, each in a folder with its command file and its
// spec, and the tests that run those specs and hold their reference files to a model in Go.
package programs

//go:generate go test -run VectorsComeFromTheModel -update
