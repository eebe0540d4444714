// Package asmcli is the assembler's command line, which c5xasm and "c5xsim asm" share.
package asmcli

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"path"
	"runtime/debug"
	"strings"

	"github.com/c5xsim/c5xsim/internal/dosfs"
	"github.com/c5xsim/c5xsim/internal/exit"
	"github.com/c5xsim/c5xsim/internal/outfile"
	"github.com/c5xsim/c5xsim/loader"
	"github.com/c5xsim/c5xsim/toolchain/asm"
	"github.com/c5xsim/c5xsim/toolchain/diag"
)

// Run assembles what the arguments name. Command is how the user calls it. The error is for exit.Report.
func Run(command string, args []string, stdout, stderr io.Writer) error {
	r, err := parse(args)
	if err != nil {
		return exit.Usage(err)
	}
	if r.help {
		_, err := fmt.Fprintf(stdout, "Usage: %s %s\n       %[1]s A.asm B.asm ... [-options]\n\n%[3]s\n", command, Synopsis, Help)
		return err
	}
	// Nearly all that the assembler allocates is needed to the end, so collecting often only costs time.
	defer debug.SetGCPercent(debug.SetGCPercent(400))
	files := dosfs.Host()
	r.FS, r.IncludeDirs = files, append(r.IncludeDirs, asm.EnvironmentDirs()...)
	for i, name := range r.sources {
		r.sources[i] = r.sourceName(files, name)
	}
	results, failure := asm.Files(r.sources, r.Options)
	var outputs []outfile.Output
	var diagnostics diag.List
	for i, result := range results {
		diagnostics = append(diagnostics, result.Diagnostics...)
		made, err := r.outputs(r.sources[i], result)
		if err != nil {
			diagnostics, failure = append(diagnostics, diag.Errorf(diag.Pos{File: r.sources[i]}, "%v", err)), err
		}
		outputs = append(outputs, made...)
	}
	if err := errors.Join(diagnostics.Print(stderr), outfile.WriteAll(outputs, files.Inputs()...)); err != nil {
		return err
	}
	if failure != nil {
		return exit.ErrReported
	}
	return nil
}

// sourceName adds the default extension and finds the file's folder as it is spelt on disk.
func (r *request) sourceName(files *dosfs.FS, name string) string {
	extension := ".asm"
	if r.absolute {
		extension = ".abs"
	}
	for _, candidate := range []string{dosfs.WithExtension(name, extension), name} {
		if found, err := files.Find(candidate); err == nil {
			return path.Join(path.Dir(found), path.Base(dosfs.Slash(candidate)))
		}
	}
	return dosfs.WithExtension(name, extension)
}

// outputs encodes what one source made. A listing is written even after errors, which it shows.
func (r *request) outputs(source string, result *asm.Result) ([]outfile.Output, error) {
	var outputs []outfile.Output
	if result.Listing != nil {
		outputs = append(outputs, outfile.Output{Path: outputName(r.listing, source, ".lst"), Data: result.Listing})
	}
	if result.Object == nil || r.absolute {
		return outputs, nil
	}
	object := outfile.Output{Path: outputName(r.object, source, ".obj")}
	if result.DSK {
		object.Path = outputName(r.object, source, ".dsk")
	}
	var err error
	if hasExtension(object.Path, ".dsk") {
		object.Data, err = encodeDSK(path.Base(object.Path), result)
	} else {
		object.Data, err = result.Object.Bytes()
	}
	if err != nil {
		return outputs, err
	}
	return append(outputs, object), nil
}

func outputName(given, source, extension string) string {
	if given == "-" || strings.HasPrefix(given, "/dev/") {
		return given
	}
	stem := strings.TrimSuffix(source, path.Ext(source))
	return dosfs.WithExtension(cmp.Or(dosfs.Slash(given), stem+extension), extension)
}

func encodeDSK(title string, result *asm.Result) ([]byte, error) {
	image, err := loader.FromCOFF(result.Object)
	if err != nil {
		return nil, err
	}
	var text bytes.Buffer
	err = loader.WriteDSK(&text, strings.ToUpper(title), image)
	return text.Bytes(), err
}
