// Package starter writes the small working project that a new user begins with.
package starter

import (
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/c5xsim/c5xsim/internal/outfile"
	"github.com/c5xsim/c5xsim/internal/plain"
)

var (
	//go:embed template/program.asm
	source string
	//go:embed template/program.cmd
	commands string
	//go:embed template/spec.toml
	spec string
)

// Project is the paths of a project's files.
type Project struct{ Source, Commands, Spec string }

// Write makes a project in a folder, with files named after it. It replaces no file.
func Write(folder string) (Project, error) {
	absolute, err := filepath.Abs(folder)
	if err != nil {
		return Project{}, err
	}
	name := filepath.Base(absolute)
	if name != plain.Text(name) || strings.ContainsAny(name, `"\/:*?<>|`) || strings.ContainsAny(name[:1], ".-") {
		return Project{}, fmt.Errorf("%q cannot name a project: choose letters, digits, hyphens and underscores", name)
	}
	stem := filepath.Join(folder, name)
	project := Project{stem + ".asm", stem + ".cmd", stem + ".test.toml"}
	named := strings.NewReplacer(`"program.asm"`, strconv.Quote(name+".asm"), `"program.cmd"`, strconv.Quote(name+".cmd"))
	outputs := []outfile.Output{
		{Path: project.Source, Data: []byte(source)},
		{Path: project.Commands, Data: []byte(commands)},
		{Path: project.Spec, Data: []byte(named.Replace(spec))},
	}
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return Project{}, err
	}
	for _, output := range outputs {
		if _, err := os.Lstat(output.Path); !errors.Is(err, fs.ErrNotExist) {
			return Project{}, fmt.Errorf("%s is there already; nothing was written", output.Path)
		}
	}
	return project, outfile.WriteAll(outputs)
}
