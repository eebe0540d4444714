package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/c5xsim/c5xsim/internal/shell"
	"github.com/c5xsim/c5xsim/internal/starter"
)

func newNewCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "new NAME",
		Short: "Write a small working project",
		Long:  "Write a program, its linker command file and its spec into the folder NAME. No file is replaced.",
		Args:  cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			project, err := starter.Write(args[0])
			if err != nil {
				return err
			}
			_, err = fmt.Fprintf(command.OutOrStdout(), `Wrote %s, %s and %s. Try:

  c5xsim run %[1]s %[2]s --dump data:result:1
  c5xsim debug %[1]s %[2]s
  c5xsim test %[4]s
`, shell.Word(project.Source), shell.Word(project.Commands), shell.Word(project.Spec), shell.Word(args[0]))
			return err
		},
	}
}
