package main

import (
	"errors"
	"io"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/c5xsim/c5xsim/debugger/dap"
	"github.com/c5xsim/c5xsim/debugger/repl"
)

func newDAPCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "dap",
		Short: "Serve an editor's debugger, on standard input and output",
		Long: `Serve an editor's debugger with the Debug Adapter Protocol, on standard input and output.

The editor starts this command. Its launch configuration gives "program" (a file, or a list of
them), and may give "board", "args" (flags of c5xsim debug), "cwd", "sourceDirs", "commands" and
"stopOnEntry".`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			return dap.Serve(command.InOrStdin(), command.OutOrStdout(), launch)
		},
	}
}

var errProtocolStreams = errors.New("standard input and output carry the editor's protocol; name a file instead of -")

// launch opens what debug would, given the configuration as its command line.
func launch(config dap.Config, console io.Writer) (*dap.Program, error) {
	flags, command := new(debugFlags), new(cobra.Command)
	flags.addTarget(command)
	command.SetOut(console)
	command.SetErr(console)
	flags.machine.Board = config.Board
	if err := command.Flags().Parse(config.Args); err != nil {
		return nil, err
	}
	if flags.readsStdin() {
		return nil, errProtocolStreams
	}
	if config.Cwd != "" {
		if err := os.Chdir(config.Cwd); err != nil {
			return nil, err
		}
	}
	target := &debugTarget{flags: flags, command: command, files: slices.Concat(config.Program, command.Flags().Args())}
	session, err := target.begin(repl.Options{Out: console})
	if err == nil && target.session != nil && target.session.WritesStdout() {
		err = errProtocolStreams
	}
	if err != nil {
		target.close()
		return nil, err
	}
	return &dap.Program{Debugger: target.debugger, Console: session, Inputs: target.Inputs, Finish: target.finish, Release: target.close}, nil
}
