package main

import (
	"github.com/spf13/cobra"

	"github.com/c5xsim/c5xsim/internal/linkcli"
)

func newLinkCommand() *cobra.Command {
	command := &cobra.Command{
		Use:                   "link [-options] FILE...",
		Short:                 "Link objects and libraries into a program, as TI's dsplnk does",
		Long:                  linkcli.Help,
		Example:               "  c5xsim link main.obj fir.obj board.cmd -o fir.out -m fir.map",
		DisableFlagParsing:    true,
		DisableFlagsInUseLine: true,
		RunE: func(command *cobra.Command, args []string) error {
			if linkcli.WantsHelp(args) {
				return command.Help()
			}
			return linkcli.Run(args, command.InOrStdin(), command.ErrOrStderr())
		},
	}
	command.Flags().Bool("help", false, "help for link") // without -h, which is an option of the linker
	return command
}
