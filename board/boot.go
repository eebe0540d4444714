package board

import (
	"embed"
	"fmt"

	"github.com/c5xsim/c5xsim/loader"
	"github.com/c5xsim/c5xsim/toolchain"
)

//go:embed boot.asm boot.cmd
var bootSource embed.FS

// bootROM assembles the imitation of the boot loader, which starts at the reset vector.
func bootROM(hostPort bool) []image {
	define := "HOSTPORT=0"
	if hostPort {
		define = "HOSTPORT=1"
	}
	built, err := toolchain.Build(bootSource, []string{"boot.asm", "boot.cmd"}, toolchain.Options{Defines: []string{define}})
	if err != nil {
		panic(fmt.Sprintf("the embedded boot loader does not build: %v", err))
	}
	loaded, _ := loader.FromCOFF(built.File)
	return []image{{bank: onChipROM, words: loaded.Segments[0].Words}}
}
