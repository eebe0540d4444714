// Package linkcli is the linker as a command, which both "c5xsim link" and c5xlnk run.
package linkcli

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/c5xsim/c5xsim/internal/dosfs"
	"github.com/c5xsim/c5xsim/internal/exit"
	"github.com/c5xsim/c5xsim/internal/outfile"
	"github.com/c5xsim/c5xsim/toolchain/link"
)

// Help describes the arguments.
const Help = `Link objects into a program, with the command line of TI's dsplnk.

Each FILE is an object (.obj by default), a library or a command file. Options go
anywhere, in either letter case, here or in a command file. With no arguments the
linker asks for them.

Output:
  -o FILE          name it (default a.out)
  -m FILE          write a map
  -e SYMBOL        entry point (default _c_int0, then _main, then 0)
  -a, -r, -ar      executable (default); to be linked again; both
  -s               leave out symbols and line numbers
  -h, -g SYMBOL    make global symbols static; but keep this one global
  -b               keep repeated debugging types
  -v0, -v1, -v2    COFF version (default 1, or 2 when 1 cannot hold the file)
  -f VALUE         fill holes with this word (default 0)
  --oformat NAME   coff or binary: flat words, low byte first
  --symbols FILE   also write COFF here, to name the addresses of a flat binary

Input:
  -l FILE          a library, looked for in -i folders, C_DIR and this folder
  -i DIR           a folder for the -l options after it
  -u SYMBOL        link the library member that defines this symbol
  -x               search the libraries again until nothing more is found
  -T SCRIPT        a linker script in the style of GNU ld
  -w               warn of sections that SECTIONS does not name
  -q               accepted; there is no banner

C programs:
  -c, -cr          variables are initialized by the program; by the loader
  -stack WORDS     size of .stack (default 1024)
  -heap WORDS      size of .sysmem (default 1024)`

// WantsHelp reports whether the arguments ask for Help. TI's linker has another use for -h, unless it is alone.
func WantsHelp(args []string) bool {
	return slices.Contains(args, "--help") || slices.Contains(args, "-?") || slices.Equal(args, []string{"-h"})
}

// Run links the files that args name and writes the outputs. Warnings and prompts go to stderr.
func Run(args []string, stdin io.Reader, stderr io.Writer) error {
	if len(args) == 0 {
		args = prompt(stdin, stderr)
	}
	if len(args) == 0 {
		return exit.Usagef("no files to link")
	}
	files := dosfs.Host()
	result, err := link.Command(files, args, link.Options{LibraryDirs: link.EnvironmentDirs(os.Getenv)})
	if errors.As(err, new(*link.UsageError)) {
		return exit.Usage(err)
	}
	if err != nil {
		return err
	}
	if err := result.Warnings.Print(stderr); err != nil {
		return err
	}
	made, err := result.Outputs()
	if err != nil {
		return err
	}
	outputs := make([]outfile.Output, len(made))
	for i, output := range made {
		outputs[i] = outfile.Output(output)
	}
	return outfile.WriteAll(outputs, files.Inputs()...)
}

// prompt asks for the arguments as TI's linker does. It returns none if no file is named.
func prompt(stdin io.Reader, stderr io.Writer) []string {
	answers := bufio.NewScanner(stdin)
	ask := func(question string) []string {
		fmt.Fprintf(stderr, "%s : ", question)
		if !answers.Scan() {
			fmt.Fprintln(stderr)
		}
		return strings.Fields(strings.ReplaceAll(answers.Text(), ",", " "))
	}
	args := append(ask("Command files"), ask("Object files [.obj]")...)
	if len(args) == 0 {
		return nil
	}
	if output := ask("Output file [a.out]"); len(output) > 0 {
		args = append(args, "-o", strings.Join(output, " "))
	}
	return append(args, ask("Options")...)
}
