package main

import (
	"github.com/spf13/cobra"

	"github.com/c5xsim/c5xsim/internal/asmcli"
)

func newAsmCommand() *cobra.Command {
	return &cobra.Command{
		Use:                   "asm " + asmcli.Synopsis,
		Short:                 "Assemble source, as TI's dspa and dsk5a do",
		Long:                  asmcli.Help,
		DisableFlagParsing:    true,
		DisableFlagsInUseLine: true,
		RunE: func(command *cobra.Command, args []string) error {
			return asmcli.Run(command.CommandPath(), args, command.OutOrStdout(), command.ErrOrStderr())
		},
	}
}
