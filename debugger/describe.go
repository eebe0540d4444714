package debugger

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/c5xsim/c5xsim/debugger/expr"
	"github.com/c5xsim/c5xsim/internal/plain"
	"github.com/c5xsim/c5xsim/mem"
)

// Title gives "Breakpoint 1" or "Read watchpoint 2".
func (b *Breakpoint) Title() string {
	kind := b.Kind.String()
	if b.Temporary {
		kind = "temporary " + kind
	}
	return fmt.Sprintf("%s%s %d", strings.ToUpper(kind[:1]), kind[1:], b.ID)
}

// Subject says what a breakpoint waits for.
func (d *Debugger) Subject(b *Breakpoint) string {
	switch spec := plain.Text(b.Spec); {
	case b.Kind == OnInterrupt:
		return cmp.Or(strings.ToUpper(spec), "any") + " interrupt"
	case b.Kind == AtCycle:
		return "cycle " + spec
	case b.Range.Words > 0 && !strings.EqualFold(spec, b.Range.String()):
		return spec + ", " + b.Range.String()
	default:
		return spec
	}
}

// Describe says why the machine stopped, or returns "" if a motion simply arrived.
func (d *Debugger) Describe(stop Stop) string {
	switch stop.Reason {
	case Triggered:
		var texts []string
		for _, hit := range stop.Hits {
			texts = append(texts, d.DescribeHit(hit))
		}
		return strings.Join(texts, "\n")
	case Halted:
		return "The program has halted: it is waiting, and nothing is left that could interrupt it."
	case InputEnded:
		return "The input is used up."
	case Paused:
		return "Interrupted."
	case Faulted:
		return "Fault: " + plain.Text(stop.Err.Error())
	case StartOfHistory:
		return "No more reverse-execution history."
	case Refused:
		return plain.EscapeMultiline(stop.Err.Error())
	}
	return ""
}

// DescribeHit says what set a breakpoint off. For a watchpoint that takes several lines.
func (d *Debugger) DescribeHit(hit Hit) string {
	b := hit.Breakpoint
	switch b.Kind {
	case AtCode:
		return b.Title()
	case OnInterrupt:
		return fmt.Sprintf("%s: %s interrupt", b.Title(), hit.Interrupt)
	case AtCycle:
		return b.Title() + ": " + d.Subject(b)
	}
	what, verb := plain.Text(b.Spec), "changed"
	if word := hit.Word; word.Words > 0 {
		if what, verb = word.String()+d.bracketedName(word.Space, word.Address), "read"; hit.Write {
			verb = "written"
		}
	}
	text := fmt.Sprintf("%s: %s, %s at %s\n", b.Title(), what, verb, d.FormatAddress(mem.Program, hit.By))
	if !hit.Write {
		return text + "Value = " + d.watchedText(b, hit.New)
	}
	return text + "Old value = " + d.watchedText(b, hit.Old) + "\nNew value = " + d.watchedText(b, hit.New)
}

func (d *Debugger) watchedText(b *Breakpoint, value expr.Value) string {
	if b.watched == nil {
		return value.String()
	}
	return d.Format(Variable{Value: value, Expr: b.watched}, expr.Format{})
}
