package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/c5xsim/c5xsim/board"
	"github.com/c5xsim/c5xsim/internal/exit"
	"github.com/c5xsim/c5xsim/internal/outfile"
	"github.com/c5xsim/c5xsim/internal/plot"
	"github.com/c5xsim/c5xsim/internal/rig"
	"github.com/c5xsim/c5xsim/internal/signals"
)

// plotFlags says what to draw, and where.
type plotFlags struct {
	view                          plot.View
	output, channel, memory, span string
	symbols                       []string
	width, height                 int
}

func newPlotCommand() *cobra.Command {
	var f plotFlags
	command := &cobra.Command{
		Use:   "plot FILE",
		Short: "Draw samples, a port log or memory, against time or as a spectrum",
		Long: `Draw a signal in the terminal, or as a PNG or SVG picture.

FILE is a WAV, text with a number a line, or a log from --port-out or --pin-out; - is standard input.
With --memory it is a machine from --save, or a program.`,
		Example: `  c5xsim plot out.wav --spectrum -o spectrum.png
  c5xsim run square.asm --cycles 5000 --port-out 4=- | c5xsim plot -
  c5xsim plot end.state --memory data:0x300:256`,
		Args: cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error { return f.plot(args[0], command.OutOrStdout()) },
	}
	flags := command.Flags()
	flags.SortFlags = false
	flags.BoolVarP(&f.view.Spectrum, "spectrum", "s", false, "draw the spectrum instead of the waveform")
	flags.StringVarP(&f.output, "output", "o", "", "write a picture to `FILE`: .png or .svg")
	flags.StringVar(&f.span, "range", "", "draw only samples, or for a log cycles, `FROM:TO`")
	flags.StringVar(&f.memory, "memory", "", "draw the words at `SPACE:ADDR:COUNT`")
	flags.StringArrayVar(&f.symbols, "symbols", nil, "take the symbols for --memory from `FILE`")
	flags.StringVar(&f.channel, "channel", "", "draw only channel or column `N` (from 1, or a heading)")
	flags.BoolVar(&f.view.Unsigned, "unsigned", false, "take words as 0 to 65535, not as signed")
	flags.Float64Var(&f.view.Rate, "rate", 0, "samples a second, or for a log cycles a second, in `HZ`")
	flags.StringVar(&f.view.Title, "title", "", "the `TEXT` above the plot (default the file's name)")
	flags.IntVar(&f.width, "width", 0, "the `COLUMNS` of a plot in the terminal")
	flags.IntVar(&f.height, "height", 20, "the `ROWS` of a plot in the terminal")
	return command
}

const (
	defaultPlotWidth = 80
	largestPlot      = 1000 // columns or rows
	fastestRate      = 1e12
)

func (f *plotFlags) plot(name string, stdout io.Writer) error {
	if err := f.check(); err != nil {
		return exit.Usage(err)
	}
	span, err := rig.ParseSpan(f.span, nil, nil)
	if err != nil {
		return rig.FlagError("range", f.span, err)
	}
	f.view.First, f.view.End = span.First, span.End
	if f.view.Title == "" {
		f.view.Title = cmp.Or(f.memory, filepath.Base(name))
		if f.view.Title == "-" {
			f.view.Title = "standard input"
		}
	}
	chartOf := f.chartOfFile
	if f.memory != "" {
		chartOf = f.chartOfMemory
	}
	chart, inputs, err := chartOf(name)
	if err == nil {
		err = f.draw(chart, inputs, stdout)
	}
	if errors.Is(err, plot.ErrEmpty) {
		return fmt.Errorf("%s: %w", name, err)
	}
	return err
}

func (f *plotFlags) check() error {
	switch {
	case !(f.view.Rate == 0 || f.view.Rate >= 1/fastestRate && f.view.Rate <= fastestRate):
		return errors.New("--rate must be a positive number of hertz")
	case min(f.width, f.height) < 0 || max(f.width, f.height) > largestPlot:
		return fmt.Errorf("--width and --height run from 1 to %d", largestPlot)
	case f.output != "":
		return plot.CheckName(f.output)
	}
	return nil
}

func (f *plotFlags) chartOfFile(name string) (chart plot.Chart, inputs []string, err error) {
	file, err := rig.OpenInput(name)
	if err != nil {
		return chart, nil, err
	}
	defer file.Close()
	samples, log, err := signals.Open(file, name, f.channel)
	switch {
	case err != nil:
	case log != nil:
		if f.view.Rate == 0 {
			usual, err := board.Open(rig.DefaultBoard)
			if err != nil {
				return chart, nil, err
			}
			f.view.Rate = usual.ClockHz
		}
		chart, err = f.view.OfLog(log.Next)
	default:
		f.view.Rate = cmp.Or(f.view.Rate, samples.Rate())
		chart, err = f.view.OfSamples(signals.Words{Source: samples}.Next)
	}
	return chart, []string{file.Name()}, err
}

func (f *plotFlags) chartOfMemory(name string) (chart plot.Chart, inputs []string, err error) {
	source := rig.Source{Symbols: f.symbols, Restore: name}
	switch strings.ToLower(filepath.Ext(name)) {
	case ".out", ".dsk", ".asm", ".obj":
		source.Files, source.Restore = []string{name}, ""
	}
	program, err := rig.Load(source)
	if err != nil {
		return chart, nil, err
	}
	m, err := program.NewMachine()
	if err != nil {
		return chart, nil, err
	}
	memory, err := rig.ParseRange(f.memory, program.Image, m)
	if err != nil {
		return chart, nil, rig.FlagError("memory", f.memory, err)
	}
	return f.view.OfWords(memory.Words(m)), program.Inputs, nil
}

func (f *plotFlags) draw(chart plot.Chart, inputs []string, stdout io.Writer) error {
	if f.output == "" {
		terminalWidth, _, _ := term.GetSize(int(os.Stdout.Fd())) // 0 if it is no terminal
		return chart.WriteText(stdout, cmp.Or(f.width, max(terminalWidth, 0), defaultPlotWidth), f.height)
	}
	picture, err := chart.Encode(f.output)
	if err != nil {
		return err
	}
	if err := outfile.Write(f.output, picture, inputs...); err != nil {
		return err
	}
	_, err = fmt.Fprintf(stdout, "%s: %s\n", f.output, chart.Summary)
	return err
}
