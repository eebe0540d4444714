// Command bench times c5xsim through each of its interfaces, and prints the tables of
// docs/performance.md. Run it from the project's root:
//
//	go run ./bench [-runs N] [core|doors|reverse|startup|audio|cases|scaling]...
//	go run ./bench pgo
//
// The second form rewrites cmd/c5xsim/default.pgo.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
)

// bench is a scratch folder with the built commands in it.
type bench struct {
	folder string
	runs   int
}

func main() {
	b := new(bench)
	flag.IntVar(&b.runs, "runs", 9, "time each job this many times")
	flag.Parse()
	b.folder = must(os.MkdirTemp("", "c5xbench"))
	defer os.RemoveAll(b.folder)
	if flag.Arg(0) == "pgo" {
		b.writeProfile()
		return
	}
	goBuild(b.folder+string(filepath.Separator), "./cmd/c5xsim")
	for _, section := range []struct {
		name string
		run  func()
	}{
		{"core", b.core}, {"doors", b.doors}, {"reverse", b.reverse}, {"startup", b.startup},
		{"audio", b.audio}, {"cases", b.cases}, {"scaling", b.scaling},
	} {
		if flag.NArg() == 0 || slices.Contains(flag.Args(), section.name) {
			fmt.Printf("\n## %s\n\n", section.name)
			section.run()
		}
	}
}

func goBuild(output, source string) {
	build := exec.Command("go", "build", "-o", output, source)
	build.Stderr = os.Stderr
	check(build.Run())
}

func (b *bench) path(name string) string { return filepath.Join(b.folder, name) }

// write puts a file in the scratch folder, and returns its path.
func (b *bench) write(name, text string) string {
	check(os.WriteFile(b.path(name), []byte(text), 0o600))
	return b.path(name)
}

func check(err error) {
	if err != nil {
		log.Panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}
