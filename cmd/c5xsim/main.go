// Command c5xsim is a workbench for TI's TMS320C5x: it builds, runs, debugs and tests programs.
package main

import (
	"os"

	"github.com/spf13/cobra"

	"github.com/c5xsim/c5xsim/internal/exit"
	"github.com/c5xsim/c5xsim/internal/version"
)

func main() {
	os.Exit(execute(newRootCommand()))
}

func newRootCommand() *cobra.Command {
	cobra.EnableCommandSorting = false
	cobra.MousetrapHelpText = ""
	root := &cobra.Command{
		Use:           "c5xsim",
		Short:         "Build, run, debug and test programs for TI's TMS320C5x DSP",
		Version:       version.String(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.AddCommand(commands()...)
	return root
}

// execute runs the command line. Any error from before a command starts is wrong usage.
func execute(root *cobra.Command) int {
	started := false
	root.PersistentPreRunE = func(command *cobra.Command, _ []string) error {
		if err := command.ValidateRequiredFlags(); err != nil {
			return err
		}
		err := command.ValidateFlagGroups()
		started = err == nil
		return err
	}
	command, err := root.ExecuteC()
	if !started {
		err = exit.Usage(err)
	}
	return exit.Report(root.ErrOrStderr(), command.CommandPath(), err)
}
