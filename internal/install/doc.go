// Package install holds the test that the project works as users get it: installed with the go
// command, and imported by another module.
package install
