package programs

import (
	"testing"

	"github.com/c5xsim/c5xsim/regress"
)

func TestSpecs(t *testing.T) { regress.RunSpecs(t, ".") }
