package main

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"slices"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/c5xsim/c5xsim/internal/exit"
	"github.com/c5xsim/c5xsim/internal/rig"
	"github.com/c5xsim/c5xsim/loader"
	"github.com/c5xsim/c5xsim/toolchain/diag"
)

func newRunCommand() *cobra.Command {
	var flags runFlags
	command := &cobra.Command{
		Use:   "run [FILE...]",
		Short: "Run a program on a board and report its state",
		Long: `Run a program on a board and report its state.

FILE is a linked .out, a starter kit's .dsk, or any set of .asm, .obj, .lib and .cmd files, which
is built in memory first. With no FILE the machine starts empty. The run ends at --until, after
--cycles, when the program halts or has used up its input, on a fault, or on Ctrl-C.`,
		Example: `  c5xsim run fir.asm fir.cmd --until done --dump data:y:8 --expect 'OV == 0'
  c5xsim run --board dsk50 echo.dsk --in voice.wav --out echoed.wav
  c5xsim run --board c51 --load prog:0=rom.bin --cycles 1e6 --trace rom.trace`,
		RunE: func(command *cobra.Command, files []string) error {
			err := run(command, &flags, files)
			if errors.Is(err, syscall.EPIPE) {
				return exit.ErrReported // whoever was reading has seen enough
			}
			return err
		},
	}
	flags.add(command)
	return command
}

func run(command *cobra.Command, flags *runFlags, files []string) error {
	s, err := flags.open(command, files)
	if err != nil {
		return err
	}
	defer s.Discard()
	if len(s.Inputs)+len(flags.machine.Set) == 0 && flags.cycles == "" && flags.until == "" {
		return exit.Usagef("there is nothing to run: give a FILE, or --load, --restore or --set")
	}
	hasWords := func(segment *loader.Segment) bool { return len(segment.Words) > 0 }
	if len(files) > 0 && flags.machine.Restore+flags.cycles == "" && !slices.ContainsFunc(s.Image.Segments, hasWords) {
		return diag.Errorf(diag.Pos{File: files[0]}, "there is nothing to run: the program has no code")
	}
	ctx, release := interruptible(command.Context(), s.Rig)
	defer release()
	return s.finish(s.runShowingProgress(ctx))
}

// interruptible returns a context that Ctrl-C ends. A second Ctrl-C ends the process, which may be
// waiting on a pipe.
func interruptible(parent context.Context, r *rig.Rig) (ctx context.Context, release func()) {
	ctx, cancel := context.WithCancel(parent)
	signals := make(chan os.Signal, 2)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	signal.Ignore(syscall.SIGPIPE) // so that unfinished outputs are cleared away
	go func() {
		<-signals
		cancel()
		<-signals
		r.Discard()
		os.Exit(exit.Failure)
	}()
	return ctx, cancel
}
