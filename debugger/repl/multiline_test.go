package repl_test

import (
	"os"
	"strings"
	"testing"

	"github.com/c5xsim/c5xsim/debugger"
	"github.com/c5xsim/c5xsim/debugger/repl"
	"github.com/c5xsim/c5xsim/internal/rig"
	"github.com/c5xsim/c5xsim/toolchain/diag"
)

func TestFailedRestartPrintsOneLinePerDiagnostic(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("script.gdb", []byte("restart\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	buildError := diag.List{diag.Errorf(diag.Pos{File: "a.asm", Line: 1}, "first"), diag.Errorf(diag.Pos{File: "a.asm", Line: 2}, "second\x1b")}
	const diagnostics = "a.asm:1: error: first\na.asm:2: error: second\\x1b\n"
	for command, expected := range map[string]string{
		"restart":           diagnostics,
		"source script.gdb": "script.gdb:1:1: error: the command failed with these diagnostics:\n    1 | restart\n      | ^\n" + diagnostics,
	} {
		program, err := rig.Load(rig.Source{})
		if err != nil {
			t.Fatal(err)
		}
		machine, err := program.NewMachine()
		if err != nil {
			t.Fatal(err)
		}
		var output strings.Builder
		session := repl.New(debugger.New(machine, program.Image), repl.Options{
			Out: &output, Reload: func() (repl.Target, error) { return repl.Target{}, buildError },
		})
		if err := session.ReadCommands(t.Context(), strings.NewReader(command+"\n")); err != nil {
			t.Fatal(err)
		}
		if actual := output.String(); actual != expected {
			t.Errorf("%s printed %q, expected %q", command, actual, expected)
		}
	}
}
