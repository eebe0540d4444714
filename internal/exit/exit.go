// Package exit turns a command's error into its message and exit status.
package exit

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/c5xsim/c5xsim/internal/plain"
	"github.com/c5xsim/c5xsim/toolchain/diag"
)

// The exit statuses of every command.
const (
	Success    = 0
	Failure    = 1
	WrongUsage = 2
)

// ErrReported fails a command that has already said why.
var ErrReported = errors.New("failed")

type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }

// Usage marks an error as a mistake on the command line. It passes nil through.
func Usage(err error) error {
	if err == nil {
		return nil
	}
	return usageError{err}
}

// Usagef is Usage with formatting.
func Usagef(format string, args ...any) error { return Usage(fmt.Errorf(format, args...)) }

// Report writes the error, if there is one, and returns the exit status.
// A diagnostic of the form "place: error: cause" is written as it is.
func Report(stderr io.Writer, command string, err error) int {
	if err == nil {
		return Success
	}
	if errors.Is(err, ErrReported) {
		return Failure
	}
	if diagnostics, ok := errors.AsType[diag.List](err); ok && diagnostics.Error() == err.Error() {
		_ = diagnostics.Print(stderr) // there is nowhere left to report a failure
		return Failure
	}
	message := err.Error()
	if !strings.Contains(message, ": error: ") {
		message = command + ": error: " + message
	}
	for line := range strings.Lines(message) {
		fmt.Fprintln(stderr, plain.Line(strings.TrimSuffix(line, "\n")))
	}
	if errors.As(err, new(usageError)) {
		fmt.Fprintf(stderr, "Run '%s --help' for usage.\n", command)
		return WrongUsage
	}
	return Failure
}
