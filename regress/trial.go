package regress

import (
	"context"
	"errors"
	"io"
	"strings"

	"github.com/c5xsim/c5xsim/board"
	"github.com/c5xsim/c5xsim/debugger/expr"
	"github.com/c5xsim/c5xsim/debugger/trace"
	"github.com/c5xsim/c5xsim/internal/dosfs"
	"github.com/c5xsim/c5xsim/regress/internal/spec"
	"github.com/c5xsim/c5xsim/toolchain/diag"
)

// trial is one case being run. Its methods return an error if the case itself is wrong, and
// record in the result what the program got wrong.
type trial struct {
	*spec.Case
	*driver
	file   *spec.File
	files  *dosfs.FS
	result *Result
	update bool

	expectations []*expr.Expr
	outputs      []*output
	wiring       board.Wiring
	open         []io.Closer
}

func (t *trial) close() {
	for _, file := range t.open {
		_ = file.Close() // it was only read
	}
}

// diagnose puts an error at the text that caused it, unless it has a place already.
func (t *trial) diagnose(text spec.Text, err error) diag.List {
	at := t.file.Errorf(text.Offset, "")
	if syntax, ok := errors.AsType[*expr.SyntaxError](err); ok && at.Source != "" {
		if start := strings.Index(at.Source[min(at.Pos.Column-1, len(at.Source)):], syntax.Text); start == 1 {
			at.Pos.Column += syntax.Column
		}
	}
	return diagnostics(err, at)
}

// at is diagnose as an error. It passes nil through.
func (t *trial) at(text spec.Text, err error) error {
	if err == nil {
		return nil
	}
	return t.diagnose(text, err)
}

func (t *trial) fail(text spec.Text, format string, args ...any) {
	t.result.Status = Failed
	t.result.Problems = append(t.result.Problems, diag.Errorf(t.file.At(text.Offset), format, args...))
}

func (t *trial) perform(ctx context.Context) error {
	var checker *trace.Checker
	if t.Check {
		checker = trace.NewChecker(t.machine, t.Image())
	}
	end, err := t.prepare(ctx)
	if err == nil && t.result.Status == Passed {
		end = t.pursue(ctx, end.target, t.Limit)
		err = t.judge(end)
	}
	if err != nil {
		return err
	}
	t.gatherWarnings(checker)
	if t.result.Status == Failed {
		t.dropUpdates()
	}
	if t.result.Cycles = t.cycles(); t.result.Status == Failed || t.result.references != nil {
		t.result.Stopped = t.where(end)
	}
	return nil
}

// prepare brings the machine to the case's first instruction and returns its target, or else
// fails the case and returns how the setup ended.
func (t *trial) prepare(ctx context.Context) (end ending, err error) {
	if err := t.parseExpectations(); err != nil {
		return end, err
	}
	for _, step := range t.Setup {
		if end, err = t.takeStep(ctx, step); err != nil || t.result.Status == Failed {
			return end, err
		}
	}
	t.markOrigin()
	if err := t.connectAll(); err != nil {
		return end, err
	}
	end.target, err = t.aim(t.Run.Goal, t.Expression(t.Run.Text))
	return end, t.at(t.Run.Text, err)
}

func (t *trial) parseExpectations() error {
	for _, text := range t.Expect {
		e, err := t.parseExpectation(t.Expression(text))
		if err != nil {
			return t.at(text, err)
		}
		if e.IsConstant() && !strings.Contains(text.Value, "==") && strings.ContainsAny(text.Value, "=<>") {
			t.result.Problems = append(t.result.Problems,
				diag.Warningf(t.file.At(text.Offset), "%s compares only addresses and numbers; the word at a symbol is data[SYMBOL]", e))
		}
		t.expectations = append(t.expectations, e)
	}
	return nil
}

func (t *trial) takeStep(ctx context.Context, step spec.Step) (ending, error) {
	if step.Goal == spec.Assign {
		return ending{}, t.at(step.Text, t.assign(t.Expression(step.Text)))
	}
	target, err := t.aim(step.Goal, t.Expression(step.Text))
	if err != nil {
		return ending{}, t.at(step.Text, err)
	}
	end := t.pursue(ctx, target, t.Limit)
	if !end.reached() {
		t.fail(step.Text, "in the setup, %s", end.miss())
	}
	return end, nil
}

func (t *trial) judge(end ending) error {
	if _, isFault := errors.AsType[*board.Fault](end.Err); end.Err != nil && !isFault {
		return end.Err // an input file is at fault, not the program
	}
	if t.judgeEnding(end); t.result.Status == Failed {
		return nil
	}
	for i, e := range t.expectations {
		if unmet := t.unmet(e); unmet != "" {
			t.fail(t.Expect[i], "%s", unmet)
		}
	}
	return t.judgeOutputs()
}

func (t *trial) judgeEnding(end ending) {
	place := t.Run.Text
	if t.Run.Goal == spec.ToEnd {
		place = t.Name
	}
	switch {
	case t.Fault != nil:
		if unlike := end.unlikeFault(t.Fill(*t.Fault)); unlike != "" {
			t.fail(*t.Fault, "%s", unlike)
		}
	case !end.reached() && end.Reason == board.Cycles:
		t.fail(place, "%s; the key limit raises it", end.miss())
	case !end.reached():
		t.fail(place, "%s", end.miss())
	case t.Stop.Value != "" && t.Stop.Value != end.Reason.String():
		t.fail(t.Stop, "expected the stop to be %s, but it is %s", t.Stop.Value, end.Reason)
	}
}

// gatherWarnings adds what the board noticed. Under check, that and each finding fail the case.
func (t *trial) gatherWarnings(checker *trace.Checker) {
	if checker != nil {
		for _, finding := range checker.Findings(t.files) {
			finding.Severity, t.result.Status = diag.Error, Failed
			t.result.Problems = append(t.result.Problems, finding)
		}
		return
	}
	for _, warning := range t.machine.Warnings() {
		if warning.Kind != board.NotLoaded && (warning.Kind != board.Overrun || t.wiring.In != nil) {
			t.result.Problems = append(t.result.Problems, diag.Warningf(diag.Pos{}, "%s", warning.Message))
		}
	}
}
