package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"regexp"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/c5xsim/c5xsim/debugger/trace"
	"github.com/c5xsim/c5xsim/internal/exit"
	"github.com/c5xsim/c5xsim/internal/outfile"
	"github.com/c5xsim/c5xsim/internal/plain"
	"github.com/c5xsim/c5xsim/regress"
)

type testFlags struct {
	regress.Options
	run, shard, junit, lcov    string
	json, verbose, list, cover bool
}

func newTestCommand() *cobra.Command {
	var f testFlags
	command := &cobra.Command{
		Use:   "test [PATH...]",
		Short: "Run *.test.toml regression specs",
		Long: `Run the *.test.toml specs under the given paths, or under the current folder.
Each program is built once, and each case starts from a freshly loaded machine.

  program = ["fir.asm", "fir.cmd"]

  [[case]]
  name = "an impulse returns the first coefficient"
  set = ["data[x] = 0x7fff"]
  call = "fir"                # or until = "done", or cycles = 1000
  expect = ["data[y] == 0x0123", "cycles <= 75"]

A case can also have: setup, fill, rows, limit; in, channel, port_in, bio, interrupt;
memory, out, port_out, xf, tolerance, stop, fault, check.`,
		Example: "  c5xsim test\n  c5xsim test programs --run impulse -v\n  c5xsim test --shard 1/4 --junit report.xml --lcov coverage.info",
		RunE:    f.execute,
		ValidArgsFunction: func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
			return []string{"toml"}, cobra.ShellCompDirectiveFilterFileExt
		},
	}
	flags := command.Flags()
	flags.SortFlags = false
	flags.StringVar(&f.run, "run", "", "run only the cases whose names match `REGEXP`")
	flags.StringVar(&f.shard, "shard", "", "run only share `I/N` of the cases, with I from 1")
	flags.BoolVar(&f.list, "list", false, "list the cases without running them")
	flags.BoolVarP(&f.verbose, "verbose", "v", false, "show every case, with its cycles")
	flags.BoolVar(&f.json, "json", false, "write one JSON object instead of the report for people")
	flags.StringVar(&f.junit, "junit", "", "write a JUnit XML report to `FILE`")
	flags.StringVar(&f.lcov, "lcov", "", "write line and branch coverage to `FILE`, for genhtml")
	flags.BoolVar(&f.cover, "cover", false, "say how many source lines the cases ran")
	flags.BoolVar(&f.Update, "update", false, "rewrite the reference files that differ from the program's output")
	flags.IntVarP(&f.Jobs, "jobs", "j", 0, "run `N` cases at a time (default one for each core)")
	for _, other := range []string{"json", "junit", "lcov", "cover", "update"} {
		command.MarkFlagsMutuallyExclusive("list", other)
	}
	return command
}

func (f *testFlags) execute(command *cobra.Command, paths []string) error {
	suite, err := f.choose(paths)
	if err != nil {
		return err
	}
	stdout := command.OutOrStdout()
	if f.list {
		return listCases(stdout, suite)
	}
	if f.lcov != "" || f.cover {
		f.Coverage = new(trace.Coverage)
	}
	people := stdout
	if f.json {
		people = io.Discard
	} else if f.junit == "-" || f.lcov == "-" {
		people = command.ErrOrStderr()
	}
	var writeErr error
	f.Finished = func(file *regress.FileResult) {
		writeErr = errors.Join(writeErr, file.Diagnostics().Print(command.ErrOrStderr()), file.WriteText(people, f.verbose))
	}
	ctx, stop := signal.NotifyContext(command.Context(), os.Interrupt)
	defer stop()
	report, err := suite.Run(ctx, f.Options)
	if err != nil {
		return err
	}
	if writeErr == nil {
		writeErr = f.summarize(people, report)
	}
	if writeErr == nil && f.json {
		writeErr = report.WriteJSON(stdout)
	}
	if err := errors.Join(writeErr, f.writeFiles(suite, report)); err != nil || report.Tally().OK() {
		return err
	}
	return exit.ErrReported
}

// choose checks the flags, and then finds the cases that they ask for.
func (f *testFlags) choose(paths []string) (*regress.Suite, error) {
	pattern, err := regexp.Compile(f.run)
	if err != nil {
		return nil, exit.Usagef("--run: %w", err)
	}
	index, count, err := parseShard(f.shard)
	switch {
	case err != nil:
		return nil, err
	case f.Jobs < 0:
		return nil, exit.Usagef("--jobs must not be negative")
	case f.json && (f.junit == "-" || f.lcov == "-"):
		return nil, exit.Usagef("--json needs standard output to itself")
	}
	suite, err := regress.Find(paths...)
	if err == nil && f.run != "" {
		err = suite.Match(pattern)
	}
	if err == nil && f.junit+f.lcov != "" {
		err = outfile.Check([]string{f.junit, f.lcov}, suite.Inputs())
	}
	if err != nil {
		return nil, err
	}
	suite.Shard(index, count)
	return suite, nil
}

func parseShard(text string) (index, count int, err error) {
	if text == "" {
		return 1, 1, nil
	}
	first, second, _ := strings.Cut(text, "/")
	index, indexErr := strconv.Atoi(first)
	count, countErr := strconv.Atoi(second)
	if indexErr != nil || countErr != nil || index < 1 || index > count {
		return 0, 0, exit.Usagef("--shard %s: expected I/N with I from 1 to N, as in 2/4", text)
	}
	return index, count, nil
}

func listCases(w io.Writer, suite *regress.Suite) error {
	cases, problems := suite.Cases()
	var text []byte
	for _, c := range cases {
		text = fmt.Appendf(text, "%s:%d: %s\n", plain.Text(c.Pos.File), c.Pos.Line, plain.Text(c.Name))
	}
	if _, err := w.Write(text); err != nil {
		return err
	}
	return problems.Err()
}

func (f *testFlags) summarize(w io.Writer, report *regress.Report) error {
	var text []byte
	for _, path := range report.Updated {
		text = fmt.Appendf(text, "updated %s\n", plain.Text(path))
	}
	if f.Coverage != nil {
		if hit, total := f.Coverage.Lines(); total > 0 {
			text = fmt.Appendf(text, "coverage: %d of %d lines (%d%%)\n", hit, total, 100*hit/total)
		} else {
			text = append(text, "coverage: no source lines; name the sources in program, or assemble them with -g\n"...)
		}
	}
	if len(report.Files) != 1 {
		text = fmt.Appendf(text, "%s\n", report.Tally())
	}
	_, err := w.Write(text)
	return err
}

func (f *testFlags) writeFiles(suite *regress.Suite, report *regress.Report) error {
	var outputs []outfile.Output
	for _, file := range []struct {
		path  string
		write func(io.Writer) error
	}{{f.junit, report.WriteJUnit}, {f.lcov, f.Coverage.WriteLCOV}} {
		if file.path == "" {
			continue
		}
		var contents bytes.Buffer
		if err := file.write(&contents); err != nil {
			return err
		}
		outputs = append(outputs, outfile.Output{Path: file.path, Data: contents.Bytes()})
	}
	if outputs == nil {
		return nil
	}
	return outfile.WriteAll(outputs, suite.Inputs()...)
}
