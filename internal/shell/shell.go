// Package shell spells the words of a command that is printed for users to paste.
package shell

import (
	"strings"

	"github.com/c5xsim/c5xsim/internal/plain"
)

// Word quotes text, in a way that every system's shell reads if it can.
func Word(text string) string {
	text = plain.Text(text)
	switch {
	case !strings.ContainsAny(text, " \t'\"`$\\!&|;<>()[]{}*?#~^%,"):
		return text
	case !strings.ContainsAny(text, "\"`$!") && !strings.HasSuffix(text, `\`) && !strings.Contains(text, `\\`):
		return `"` + text + `"`
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
