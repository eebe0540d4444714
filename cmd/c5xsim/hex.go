package main

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/c5xsim/c5xsim/internal/dosfs"
	"github.com/c5xsim/c5xsim/internal/exit"
	"github.com/c5xsim/c5xsim/internal/outfile"
	"github.com/c5xsim/c5xsim/internal/plain"
	"github.com/c5xsim/c5xsim/toolchain/hex"
)

const hexHelp = `Convert a linked file to ROM images, with the command line of TI's dsphex.
A FILE that is not COFF is a command file: options, file names, ROMS and SECTIONS.

  -a -i -m -t -x -b   ASCII-Hex, Intel, Motorola, TI-Tagged, Tektronix (the default), binary
  -o FILE             name an output; repeat it, low bits first
  -map FILE           write a map of what lies where
  -q                  do not list the outputs
  -memwidth 8|16      bits at one address of the board's memory (16)
  -romwidth 8|16      bits in one file (8; with -t and -b, 16)
  -order LS|MS        which byte of a word comes first in 8-bit memory and in a binary file (LS)
  -image              fill whole ranges of ROMS
  -fill WORD          with this word (0)
  -zero               number each file from 0
  -byte               number bytes, not words
  -exclude SECTION    leave a section out
  -boot               make a boot table of the sections
  -bootorg ADDRESS    put it here (or SERIAL, PARALLEL)
  -bootpage N         on this page of ROMS
  -e ENTRY            the entry point, a symbol or an address
  -eprom SIZE         make one byte-wide boot EPROM, selection word included (32K, 27C256)`

func newHexCommand() *cobra.Command {
	return &cobra.Command{
		Use:                   "hex [-options] FILE...",
		Short:                 "Convert a linked file to ROM images, as TI's dsphex does",
		Long:                  hexHelp,
		Example:               "  c5xsim hex prog.out -i -o low.hex -o high.hex\n  c5xsim hex prog.out -eprom 32K -o boot.bin",
		DisableFlagParsing:    true,
		DisableFlagsInUseLine: true,
		RunE: func(command *cobra.Command, args []string) error {
			if slices.Contains(args, "--help") || slices.Contains(args, "-h") {
				return command.Help()
			}
			return convertToROM(command, args)
		},
	}
}

func convertToROM(command *cobra.Command, args []string) error {
	files := dosfs.Host()
	job, err := hex.ParseCommand(files, args)
	if _, wrong := errors.AsType[hex.UsageError](err); wrong {
		return exit.Usage(err)
	} else if err != nil {
		return err
	}
	result, err := hex.Convert(job.File, job.Options)
	if err != nil {
		return err
	}
	if err := result.Warnings.Print(command.ErrOrStderr()); err != nil {
		return err
	}
	var outputs []outfile.Output
	var listing []byte
	for _, file := range result.Files {
		outputs = append(outputs, outfile.Output{Path: file.Name, Data: file.Data})
		listing = fmt.Appendf(listing, "%s: %s\n", plain.Text(file.Name), file.Contents)
	}
	if job.MapFile != "" {
		outputs = append(outputs, outfile.Output{Path: job.MapFile, Data: result.Map})
	}
	piped := slices.ContainsFunc(outputs, func(o outfile.Output) bool { return o.Path == "-" || o.Path == "/dev/stdout" })
	if err := outfile.WriteAll(outputs, files.Inputs()...); err != nil || job.Quiet || piped {
		return err
	}
	_, err = command.OutOrStdout().Write(listing)
	return err
}
