package main

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"

	"github.com/fatih/color"
	"github.com/mattn/go-isatty"
	"github.com/spf13/cobra"

	"github.com/c5xsim/c5xsim/debugger/repl"
	"github.com/c5xsim/c5xsim/internal/exit"
)

type debugFlags struct {
	runFlags
	startup  startup
	batch    bool
	caseName string
}

func newDebugCommand() *cobra.Command {
	var flags debugFlags
	command := &cobra.Command{
		Use:   "debug [FILE...]",
		Short: "Debug a program, forwards and backwards, with gdb's commands",
		Long: `Debug a program, forwards and backwards, with gdb's commands.

FILE is anything that run takes, or a *.test.toml spec. The machine waits at its entry point, or at
the start of the case. Type help at the prompt. Commands may also be piped in.`,
		Example: `  c5xsim debug fir.asm fir.cmd
  c5xsim debug fir.out --batch -ex 'break done' -ex continue -ex 'print ACC'
  c5xsim debug fir.test.toml --case impulse`,
		RunE: func(command *cobra.Command, files []string) error { return flags.debug(command, files) },
	}
	flags.startup.add(command)
	command.Flags().BoolVar(&flags.batch, "batch", false, "exit after the scripts and commands, rather than prompt")
	flags.addTarget(command)
	return command
}

// addTarget registers the flags that say what to debug.
func (f *debugFlags) addTarget(command *cobra.Command) {
	command.Flags().StringVar(&f.caseName, "case", "", "open the case called `NAME` of a spec")
	f.add(command)
}

// startup is what -x and -ex ask for, in order.
type startup struct {
	steps     []startupStep
	isCommand bool // gdb's -ex reaches the flag parser as -e and then -x
}

type startupStep struct {
	text      string
	isCommand bool
}

func (s *startup) add(command *cobra.Command) {
	flags := command.Flags()
	flags.FuncP("command", "x", "run the debugger commands in `SCRIPT`; a mistake ends the debugger", s.addStep)
	flags.Func("ex", "run one debugger `COMMAND`; also spelt -ex", func(text string) error {
		s.isCommand = true
		return s.addStep(text)
	})
	flags.BoolVarP(&s.isCommand, "next-is-command", "e", false, "")
	flags.Lookup("next-is-command").Hidden = true
}

func (s *startup) addStep(text string) error {
	s.steps, s.isCommand = append(s.steps, startupStep{text, s.isCommand}), false
	return nil
}

func (s *startup) run(ctx context.Context, session *repl.Session) error {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt)
	defer stop()
	for _, step := range s.steps {
		run := session.RunFile
		if step.isCommand {
			run = session.Execute
		}
		if err := run(ctx, step.text); err != nil {
			return err
		}
	}
	return session.Finish()
}

func (f *debugFlags) debug(command *cobra.Command, files []string) error {
	atTerminal := isatty.IsTerminal(os.Stdin.Fd())
	readsCommands := !f.batch || len(f.startup.steps) == 0 && !atTerminal
	if readsCommands && f.readsStdin() {
		return exit.Usagef("standard input carries the debugger's commands; to stream samples from it, add --batch -x SCRIPT")
	}
	target := &debugTarget{flags: f, command: command, files: files}
	defer target.close()
	session, err := target.begin(repl.Options{Out: color.Output, Err: color.Error, Colour: !color.NoColor, Reload: target.reload})
	if err != nil {
		return err
	}
	target.guard()
	ctx := command.Context()
	if atTerminal && !f.batch {
		err = session.Greet()
	}
	if err == nil {
		err = f.startup.run(ctx, session)
	}
	switch {
	case err != nil || !readsCommands:
	case atTerminal:
		err = session.Interact(ctx, historyFile())
	case f.batch:
		err = session.RunPiped(ctx, command.InOrStdin())
	default:
		err = session.ReadCommands(ctx, command.InOrStdin())
	}
	var quit repl.Quit
	if err != nil && !errors.As(err, &quit) {
		return err
	}
	if err := target.finish(session.LastStop()); err != nil || quit.Status == exit.Success {
		return err
	}
	return exit.ErrReported
}

func (f *debugFlags) readsStdin() bool {
	wires := slices.Concat(f.machine.PortsIn, f.machine.PinsIn, []string{"=" + f.machine.In})
	return slices.ContainsFunc(wires, func(wire string) bool { return strings.HasSuffix(wire, "=-") })
}

// historyFile returns where typed commands are kept, or "" if there is nowhere.
func historyFile() string {
	if path, isSet := os.LookupEnv("C5XSIM_HISTORY"); isSet {
		return path
	}
	folder, err := os.UserCacheDir()
	if folder = filepath.Join(folder, "c5xsim"); err != nil || os.MkdirAll(folder, 0o700) != nil {
		return ""
	}
	return filepath.Join(folder, "history")
}
