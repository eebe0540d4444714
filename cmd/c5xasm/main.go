// Command c5xasm is "c5xsim asm" under a name of its own, to stand in for TI's dspa.
package main

import (
	"fmt"
	"os"

	"github.com/c5xsim/c5xsim/internal/asmcli"
	"github.com/c5xsim/c5xsim/internal/exit"
	"github.com/c5xsim/c5xsim/internal/version"
)

func main() {
	if version.IsAsked(os.Args[1:]) {
		fmt.Println("c5xasm version", version.String())
		return
	}
	os.Exit(exit.Report(os.Stderr, "c5xasm", asmcli.Run("c5xasm", os.Args[1:], os.Stdout, os.Stderr)))
}
