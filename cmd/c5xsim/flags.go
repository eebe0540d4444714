package main

import (
	"github.com/spf13/cobra"

	"github.com/c5xsim/c5xsim/board"
	"github.com/c5xsim/c5xsim/internal/rig"
)

// runFlags is every flag that run and debug have in common.
type runFlags struct {
	machine       rig.Options
	observers     rig.Observers
	until, cycles string
	dump, expect  []string
	json, quiet   bool
}

func (f *runFlags) add(command *cobra.Command) {
	flags := command.Flags()
	flags.StringVar(&f.until, "until", "", "stop when `ADDR`, or FILE:LINE, is next to execute")
	flags.StringVar(&f.cycles, "cycles", "", "stop after `N` more cycles, or a time on the chip such as 20ms")
	flags.StringArrayVar(&f.dump, "dump", nil, "report the words at `SPACE:ADDR:COUNT` at the end")
	flags.StringArrayVar(&f.expect, "expect", nil, "fail unless `EXPR` holds at the end")
	flags.BoolVar(&f.json, "json", false, "report as one JSON object")
	flags.BoolVarP(&f.quiet, "quiet", "q", false, "leave out the report for people, and the progress")
	addMachineFlags(command, &f.machine)
	o := &f.observers
	flags.StringVar(&o.Save, "save", "", "write the whole machine to `FILE` at the end")
	flags.BoolVar(&o.Check, "check", false, "report likely bugs in the program, and fail if there are any")
	flags.StringVar(&o.Trace, "trace", "", "write a line for each instruction to `FILE`")
	flags.StringVar(&o.TraceCycles, "trace-cycles", "", "trace only the cycles `FROM:TO`")
	flags.StringVar(&o.TraceRange, "trace-range", "", "trace only the addresses `FROM:TO`")
	flags.StringVar(&o.Profile, "profile", "", "write cycles by function and line to `FILE`, for go tool pprof")
	flags.StringVar(&o.LCOV, "lcov", "", "write the lines and branches that ran to `FILE`, for genhtml")
}

// addMachineFlags registers the flags that say what machine to start with and what is wired to it.
func addMachineFlags(command *cobra.Command, o *rig.Options) {
	flags := command.Flags()
	flags.SortFlags = false
	flags.StringVar(&o.Board, "board", "", "the board: a built-in `NAME`, or FILE.toml (default "+rig.DefaultBoard+")")
	flags.StringArrayVar(&o.Load, "load", nil, "load a ROM image, as `SPACE:ADDR=FILE`; FILE,be has the high byte first")
	flags.StringArrayVar(&o.Symbols, "symbols", nil, "take symbols and source lines from `FILE` without loading it")
	flags.StringArrayVarP(&o.Defines, "define", "D", nil, "define `NAME[=VALUE]` for the assembler")
	flags.StringArrayVarP(&o.IncludeDirs, "include", "I", nil, "look for included files in `DIR`")
	flags.StringVar(&o.Restore, "restore", "", "start from a `FILE` written by --save")
	flags.StringArrayVar(&o.Set, "set", nil, "set a register or memory after loading, as `TARGET=VALUE[,VALUE...]`")
	flags.StringVar(&o.In, "in", "", "feed the codec or serial port from `FILE`: WAV, or text with a number a line")
	flags.StringVar(&o.Out, "out", "", "write the samples that the program sends to `FILE`: .wav, or else text")
	flags.StringVar(&o.Channel, "channel", "", "read only channel or column `N` (from 1, or a heading) of the input")
	flags.StringArrayVar(&o.PortsIn, "port-in", nil, "answer reads of an I/O port from a file, as `PORT=FILE`")
	flags.StringArrayVar(&o.PortsOut, "port-out", nil, "log writes to an I/O port with their cycles, as `PORT=FILE`")
	flags.StringArrayVar(&o.PinsIn, "pin-in", nil, "drive a pin from lines of cycle and level, as `BIO=FILE`")
	flags.StringArrayVar(&o.PinsOut, "pin-out", nil, "log a pin's changes, as `XF=FILE`")
	flags.StringArrayVar(&o.Interrupts, "interrupt", nil, "raise an interrupt `WHEN` told: int1@CYCLE[,CYCLE...], int1/PERIOD or int1@CYCLE/PERIOD")
	flags.StringVar(&o.VCD, "vcd", "", "write pins, ports and interrupts to `FILE`, for a waveform viewer")
	flags.BoolVar(&o.VCDTimer, "vcd-tout", false, "include TOUT in the VCD even where it is the codec's clock")
	_ = command.RegisterFlagCompletionFunc("board", completeBoard) // fails only for an unknown flag
}

func completeBoard(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
	return board.Builtin(), cobra.ShellCompDirectiveDefault
}
