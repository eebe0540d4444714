package install

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/c5xsim/c5xsim/internal/checkout"
)

const module, version = "github.com/c5xsim/c5xsim", "v0.99.0"

// shell runs commands with some settings of the environment.
type shell struct {
	*testing.T
	env []string
}

func (s shell) run(dir, program string, args ...string) string {
	s.Helper()
	command := exec.CommandContext(s.Context(), program, args...)
	command.Dir, command.Env = dir, append(os.Environ(), s.env...)
	output, err := command.CombinedOutput()
	if err != nil {
		s.Fatalf("%s %s: %v\n%s", program, strings.Join(args, " "), err, output)
	}
	return strings.TrimSpace(string(output))
}

func (s shell) write(dir string, files fs.FS) string {
	s.Helper()
	if err := os.CopyFS(dir, files); err != nil {
		s.Fatal(err)
	}
	return dir
}

// tryCommands uses the installed commands in an empty folder.
func (s shell) tryCommands(bin string) {
	dir, c5xsim := s.TempDir(), filepath.Join(bin, "c5xsim")
	s.run(dir, c5xsim, "new", "demo")
	dir = filepath.Join(dir, "demo")
	s.run(dir, c5xsim, "test")
	s.run(dir, filepath.Join(bin, "c5xasm"), "demo.asm")
	s.run(dir, filepath.Join(bin, "c5xlnk"), "demo.obj", "demo.cmd", "-o", "demo.out")
	for _, board := range []string{"c50", "dsk50"} {
		s.run(dir, c5xsim, "run", "demo.out", "--board", board, "--expect", "data[result] == 3250")
	}
}

func skipIfShort(t *testing.T) {
	if testing.Short() {
		t.Skip("it compiles the project")
	}
}

func TestInstallFromAClone(t *testing.T) {
	skipIfShort(t)
	bin := t.TempDir()
	s := shell{t, []string{"GOBIN=" + bin}}
	s.run("../..", "go", "install", "./cmd/...")
	s.tryCommands(bin)
}

// servedModule returns a shell whose go command finds the project, and its dependencies, only in
// proxies that are folders. It has a module cache of its own, so the made-up version goes nowhere.
func servedModule(t *testing.T) shell {
	skipIfShort(t)
	s, project := shell{T: t}, checkout.Files(t, "../..")
	var archive bytes.Buffer
	zipped := zip.NewWriter(&archive)
	for name, file := range project {
		w, err := zipped.Create(module + "@" + version + "/" + name)
		if err == nil {
			_, err = w.Write(file.Data)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := zipped.Close(); err != nil {
		t.Fatal(err)
	}
	const versions = module + "/@v/"
	proxy := s.write(t.TempDir(), fstest.MapFS{
		versions + "list":            {Data: []byte(version + "\n")},
		versions + version + ".info": {Data: []byte(`{"Version":"` + version + `"}`)},
		versions + version + ".mod":  project["go.mod"],
		versions + version + ".zip":  {Data: archive.Bytes()},
	})
	s.run("../..", "go", "list", "-deps", "./cmd/...") // brings the dependencies into the usual cache
	downloads := filepath.Join(s.run(".", "go", "env", "GOMODCACHE"), "cache", "download")
	toolchain := filepath.Join(s.run(".", "go", "env", "GOROOT"), "bin")
	t.Setenv("PATH", toolchain+string(filepath.ListSeparator)+os.Getenv("PATH"))
	s.env = []string{
		"GOPROXY=" + fileURL(proxy) + "," + fileURL(downloads), "GOSUMDB=off", "GOPRIVATE=", "GONOPROXY=", "GOTOOLCHAIN=local",
		"GOMODCACHE=" + t.TempDir(), "GOFLAGS=-modcacherw -trimpath", "GOWORK=off",
	}
	return s
}

func fileURL(path string) string {
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}).String()
}

func TestServedModule(t *testing.T) {
	served := servedModule(t)
	t.Run("installs", func(t *testing.T) {
		bin := t.TempDir()
		s := shell{t, append(served.env, "GOBIN="+bin)}
		s.run(t.TempDir(), "go", "install", module+"/cmd/...@"+version)
		s.tryCommands(bin)
		if got := s.run(bin, filepath.Join(bin, "c5xsim"), "--version"); !strings.Contains(got, version) {
			t.Errorf("--version says %q, not %s", got, version)
		}
	})
	t.Run("is imported", func(t *testing.T) {
		s := shell{t, served.env}
		dir := s.write(t.TempDir(), os.DirFS("testdata/user"))
		s.run(dir, "go", "mod", "init", "example.com/firmware")
		s.run(dir, "go", "get", module+"/regress@"+version)
		if got := s.run(dir, "go", "test", "-v", "-vet=off"); !strings.Contains(got, "--- PASS: TestSpecs/") {
			t.Errorf("no spec ran:\n%s", got)
		}
	})
}
