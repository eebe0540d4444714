// Package version says which release the commands are.
package version

import (
	"runtime/debug"
	"slices"
)

// String is the module's version, which the go command stamps into the binary.
func String() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

// IsAsked reports whether a command line in TI's style asks for the version.
func IsAsked(args []string) bool { return slices.Contains(args, "--version") }
