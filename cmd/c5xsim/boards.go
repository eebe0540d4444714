package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/c5xsim/c5xsim/board"
	"github.com/c5xsim/c5xsim/internal/plain"
)

func newBoardsCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "boards [NAME]",
		Short: "List the built-in boards, or print one's description",
		Long: `List the built-in boards, or print one as a board file: a start for your own.
Given a FILE.toml, check it and the images that it names, and print it.`,
		Example:   "  c5xsim boards dsk50 > mine.toml\n  c5xsim run --board mine.toml filter.out",
		Args:      cobra.MaximumNArgs(1),
		ValidArgs: board.Builtin(),
		RunE: func(command *cobra.Command, args []string) error {
			describe := listBoards
			if len(args) == 1 {
				describe = func() (string, error) { return boardFile(args[0]) }
			}
			text, err := describe()
			if err == nil {
				_, err = io.WriteString(command.OutOrStdout(), text)
			}
			return err
		},
	}
}

func boardFile(name string) (string, error) {
	d, err := board.Open(name)
	if err != nil {
		return "", err
	}
	return plain.EscapeMultiline(d.Source()), nil
}

func listBoards() (string, error) {
	var list strings.Builder
	for _, name := range board.Builtin() {
		d, err := board.Open(name)
		if err != nil {
			return "", err
		}
		fmt.Fprintf(&list, "%-6s %s\n", name, d.Summary)
	}
	return list.String(), nil
}
