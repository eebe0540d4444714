package expr

import (
	"fmt"
	"slices"
	"strings"

	"github.com/c5xsim/c5xsim/board"
	"github.com/c5xsim/c5xsim/internal/plain"
)

// Mismatch is an expectation that does not hold.
type Mismatch struct {
	Text  string // the expectation
	Found string // the values that were compared, as in "ACC is 0x00000004 (4), not 5"
}

func (e *Mismatch) Error() string { return e.Text + ": " + e.Found }

// Check returns nil if the expression holds, a *Mismatch if it does not, and any other error
// if it cannot be evaluated.
func (e *Expr) Check(m *board.Machine) error {
	e = e.asCondition()
	v, err := e.Eval(m)
	if err != nil || v.True() {
		return err
	}
	return &Mismatch{plain.Text(e.text), plain.Text(strings.Join(slices.Compact(e.explain(m, false)), "; "))}
}

// Holds evaluates the expression as a condition.
func (e *Expr) Holds(m *board.Machine) (bool, error) {
	v, err := e.asCondition().Eval(m)
	return v.True(), err
}

// asCondition takes a lone c or tc for the flag, since an address is no condition.
func (e *Expr) asCondition() *Expr {
	if e.register != nil {
		return e.register
	}
	return e
}

// explain gives the facts that made the expression come out as it did.
func (e *Expr) explain(m *board.Machine, outcome bool) []string {
	switch {
	case e.operator == "!":
		return e.operands[0].explain(m, !outcome)
	case e.operator == "&&" || e.operator == "||":
		var facts []string
		for _, operand := range e.operands {
			if v, err := operand.eval(m); err == nil && v.True() == outcome {
				facts = append(facts, operand.explain(m, outcome)...)
			}
		}
		return facts
	case comparison(e.operator) != nil:
		return []string{e.explainComparison(m, outcome)}
	}
	v, _ := e.eval(m)
	return []string{e.text + " is " + v.String()}
}

func (e *Expr) explainComparison(m *board.Machine, outcome bool) string {
	left, right := e.operands[0], e.operands[1]
	if left.fixed && !right.fixed {
		left, right = right, left
	}
	a, _ := left.eval(m)
	b, _ := right.eval(m)
	if a.Kind == Plain && a.Fraction == 0 {
		a.Fraction = b.Fraction
	}
	found := fmt.Sprintf("%s is %s", left.text, a)
	if !right.literal {
		return fmt.Sprintf("%s and %s is %s", found, right.text, b)
	}
	if e.operator != "==" || outcome {
		return found
	}
	if b.Kind == Plain && a.Bits >= 4 {
		b.Bits = a.Bits
	}
	return fmt.Sprintf("%s, not %s", found, b)
}
