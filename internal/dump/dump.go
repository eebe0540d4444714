// Package dump shows what an object file, a linked file, a .dsk file or a library holds, in
// the manner of objdump.
package dump

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/c5xsim/c5xsim/internal/dosfs"
	"github.com/c5xsim/c5xsim/internal/plain"
	"github.com/c5xsim/c5xsim/internal/sourcefile"
	"github.com/c5xsim/c5xsim/internal/textfile"
	"github.com/c5xsim/c5xsim/loader"
	"github.com/c5xsim/c5xsim/toolchain/archive"
	"github.com/c5xsim/c5xsim/toolchain/coff"
	"github.com/c5xsim/c5xsim/toolchain/diag"
)

// Options choose the parts to show.
type Options struct {
	FileHeader, Sections, Symbols, Relocations, Contents bool

	Code      bool // the sections that hold code
	AllCode   bool // every section, as code
	Source    bool // with the code, its source lines
	Positions bool // with the code, its file names and line numbers

	Only       []string // the sections to show; none means all
	SourceDirs []string
}

// printer writes one COFF file.
type printer struct {
	*bufio.Writer
	Options
	file    *coff.File
	sources *sourcefile.Finder
}

// File shows one file. It goes on past a library's damaged members, and returns their errors.
func File(out io.Writer, files *dosfs.FS, name string, options Options) error {
	data, err := files.ReadFile(name)
	if err != nil {
		return err
	}
	p := printer{Writer: bufio.NewWriterSize(out, 64<<10), Options: options, sources: sourcefile.NewFinder(options.SourceDirs, []string{name})}
	if archive.Is(data) {
		err = p.library(name, data)
	} else {
		err = p.single(name, data)
	}
	return errors.Join(err, p.Flush())
}

func fileError(name string, err error) error {
	if err == nil {
		return nil
	}
	return diag.Errorf(diag.Pos{File: name}, "%v", err)
}

func (p *printer) single(name string, data []byte) (err error) {
	p.file, err = coff.Parse(data)
	if errors.Is(err, coff.ErrNotCOFF) {
		image, err := loader.Read(name, data)
		if err != nil {
			return err
		}
		p.file = image.COFF()
		return p.show(name, "starter kit program")
	}
	for _, only := range p.Only {
		if err == nil && p.file.Section(only) == nil {
			err = fmt.Errorf("there is no section %s", only)
		}
	}
	if err != nil {
		return fileError(name, err)
	}
	return p.show(name, describe(p.file))
}

func (p *printer) library(name string, data []byte) error {
	library, err := archive.Parse(data)
	if err != nil {
		return fileError(name, err)
	}
	fmt.Fprintf(p, "%s: library of %d members\n", plain.Text(name), len(library.Members))
	var problems []error
	for _, member := range library.Members {
		title := name + "(" + member.Name + ")"
		p.WriteByte('\n')
		if p.file, err = coff.Parse(member.Data); err == nil {
			problems = append(problems, p.show(title, describe(p.file)))
		} else if _, notText := textfile.Decode(member.Data); notText == nil {
			fmt.Fprintf(p, "%s: text, %d bytes\n", plain.Text(title), len(member.Data))
		} else {
			problems = append(problems, fileError(title, err))
		}
	}
	return errors.Join(problems...)
}

func describe(file *coff.File) string {
	kind, chip := "object file", "TMS320C2x"
	if file.Executable() {
		kind = "linked file"
	}
	if file.Flags&coff.FlagC5x != 0 {
		chip = "TMS320C5x"
	} else if file.Flags&coff.FlagC2xx != 0 {
		chip = "TMS320C2xx"
	}
	return fmt.Sprintf("%s %s for the %s", file.Version, kind, chip)
}

func (p *printer) show(name, kind string) error {
	fmt.Fprintf(p, "%s: %s\n", plain.Text(name), kind)
	for _, part := range []struct {
		wanted bool
		print  func()
	}{{p.FileHeader, p.fileHeader}, {p.Sections, p.sections}, {p.Symbols, p.symbols}, {p.Relocations, p.relocations}, {p.Contents, p.contents}} {
		if part.wanted {
			part.print()
		}
	}
	if p.Code || p.AllCode || p.Source || p.Positions {
		return fileError(name, p.code())
	}
	return nil
}

// chosen yields the sections to show, with their indices.
func (p *printer) chosen(yield func(int, *coff.Section) bool) {
	for i, section := range p.file.Sections {
		if p.isChosen(section) && !yield(i, section) {
			return
		}
	}
}

func (p *printer) isChosen(section *coff.Section) bool {
	return len(p.Only) == 0 || section != nil && slices.Contains(p.Only, section.Name)
}
