// Command c5xlnk is "c5xsim link" under a name of its own, to stand in for TI's dsplnk.
package main

import (
	"fmt"
	"os"

	"github.com/c5xsim/c5xsim/internal/exit"
	"github.com/c5xsim/c5xsim/internal/linkcli"
	"github.com/c5xsim/c5xsim/internal/version"
)

func main() {
	args := os.Args[1:]
	if version.IsAsked(args) {
		fmt.Println("c5xlnk version", version.String())
		return
	}
	if linkcli.WantsHelp(args) {
		fmt.Printf("Usage: c5xlnk [-options] FILE...\n\n%s\n", linkcli.Help)
		return
	}
	os.Exit(exit.Report(os.Stderr, "c5xlnk", linkcli.Run(args, os.Stdin, os.Stderr)))
}
