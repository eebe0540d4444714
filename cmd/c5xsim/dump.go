package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/c5xsim/c5xsim/internal/dosfs"
	"github.com/c5xsim/c5xsim/internal/dump"
)

func newDumpCommand() *cobra.Command {
	var o dump.Options
	var allHeaders bool
	command := &cobra.Command{
		Use:     "dump FILE...",
		Short:   "Show the headers, symbols, contents and code of a COFF file or library",
		Long:    "Show what an object file, a linked file, a .dsk file or a library holds.\nWith no flag, show the headers and the symbols.",
		Example: "  c5xsim dump -h prog.out\n  c5xsim dump -S -j .text prog.out",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(command *cobra.Command, names []string) error {
			if allHeaders || !o.FileHeader && !o.Sections && !o.Symbols && !o.Relocations && !o.Contents && !o.Code && !o.AllCode && !o.Source && !o.Positions {
				o.Sections, o.Symbols, o.Relocations = true, true, o.Relocations || allHeaders
			}
			o.FileHeader = o.FileHeader || o.Sections
			var problems []error
			files := dosfs.Host()
			for i, name := range names {
				if i > 0 {
					fmt.Fprintln(command.OutOrStdout())
				}
				problems = append(problems, dump.File(command.OutOrStdout(), files, name, o))
			}
			return errors.Join(problems...)
		},
	}
	flags := command.Flags()
	flags.SortFlags = false
	flags.BoolVarP(&o.FileHeader, "file-headers", "f", false, "the file's header")
	flags.BoolVarP(&o.Sections, "headers", "h", false, "the file's header and its sections")
	flags.BoolVarP(&o.Symbols, "syms", "t", false, "the symbol table")
	flags.BoolVarP(&o.Relocations, "reloc", "r", false, "the relocations")
	flags.BoolVarP(&allHeaders, "all-headers", "x", false, "the same as -h -t -r")
	flags.BoolVarP(&o.Contents, "full-contents", "s", false, "the words of each section")
	flags.BoolVarP(&o.Code, "disassemble", "d", false, "the code")
	flags.BoolVarP(&o.AllCode, "disassemble-all", "D", false, "every section as code")
	flags.BoolVarP(&o.Source, "source", "S", false, "the code among its source lines")
	flags.BoolVarP(&o.Positions, "line-numbers", "l", false, "the code with file names and line numbers")
	flags.StringArrayVarP(&o.Only, "section", "j", nil, "show only the section with this `NAME` (repeatable)")
	flags.StringArrayVarP(&o.SourceDirs, "include", "I", nil, "look for sources in `DIR` too (repeatable)")
	flags.Bool("help", false, "help for dump") // so that -h stays objdump's
	return command
}
