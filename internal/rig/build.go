package rig

import (
	"os"
	"slices"

	"github.com/c5xsim/c5xsim/internal/dosfs"
	"github.com/c5xsim/c5xsim/loader"
	"github.com/c5xsim/c5xsim/toolchain"
)

func (p *Program) build(files *dosfs.FS, names []string, source Source) (*loader.Image, error) {
	options := toolchain.EnvironmentOptions(os.Getenv)
	options.Defines = source.Defines
	options.IncludeDirs = slices.Concat(source.IncludeDirs, options.IncludeDirs)
	built, err := toolchain.Build(files, names, options)
	if err != nil {
		return nil, err
	}
	p.Warnings = append(p.Warnings, built.Warnings...)
	return loader.FromCOFF(built.File)
}
