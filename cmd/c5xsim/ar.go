package main

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/c5xsim/c5xsim/internal/arcli"
)

func newArCommand() *cobra.Command {
	return &cobra.Command{
		Use:                   "ar [-]COMMAND[OPTIONS] LIBRARY [FILE...]",
		Short:                 "Keep objects, sources or macros in a library, as TI's dspar does",
		Long:                  arcli.Help,
		Example:               "  c5xsim ar -r filters.lib fir.obj iir.obj\n  c5xsim ar -ts filters.lib\n  c5xsim ar -x rts.src boot.asm",
		DisableFlagParsing:    true,
		DisableFlagsInUseLine: true,
		RunE: func(command *cobra.Command, args []string) error {
			if slices.Contains(args, "--help") || slices.Contains(args, "-h") {
				return command.Help()
			}
			return arcli.Run(args, command.OutOrStdout(), command.ErrOrStderr())
		},
	}
}
