package firmware

import (
	"testing"

	"github.com/c5xsim/c5xsim/regress"
)

func TestDouble(t *testing.T) {
	m := regress.Start(t, "double.asm")
	m.Set("data[x] = -21")
	m.Call("double")
	m.Expect("data[x] == -42")
}

func TestSpecs(t *testing.T) { regress.RunSpecs(t, ".") }
