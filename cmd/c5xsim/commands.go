package main

import "github.com/spf13/cobra"

// commands lists the subcommands in the order that help shows them.
func commands() []*cobra.Command {
	return []*cobra.Command{
		newRunCommand(),
		newDebugCommand(),
		newTestCommand(),
		newDAPCommand(),
		newAsmCommand(),
		newLinkCommand(),
		newArCommand(),
		newHexCommand(),
		newDisCommand(),
		newDumpCommand(),
		newBoardsCommand(),
		newPlotCommand(),
		newNewCommand(),
	}
}
