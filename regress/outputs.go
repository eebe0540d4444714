package regress

import (
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/c5xsim/c5xsim/board"
	"github.com/c5xsim/c5xsim/internal/signals"
	"github.com/c5xsim/c5xsim/regress/internal/reference"
	"github.com/c5xsim/c5xsim/regress/internal/spec"
	"github.com/c5xsim/c5xsim/toolchain/diag"
)

// output is a stream or a block of memory on its way to a verdict.
type output struct {
	spec.Series
	reference.Comparison
	path   string // of the reference, if it is a file
	isNew  bool   // an update is to make the file
	length int    // of the reference for a block
}

func (t *trial) connectOutput(series spec.Series) error {
	out := &output{Series: series, Tolerance: t.Tolerance}
	port, err := t.portOf(series)
	if err == nil {
		err = t.openExpected(out)
	}
	if err != nil {
		return err
	}
	t.outputs = append(t.outputs, out)
	switch series.Kind {
	case spec.Samples:
		out.Unit, out.Want.Timed, t.wiring.Out = "sample", false, sampleCheck{&out.Comparison}
	case spec.Port:
		if out.Unit = "word"; t.wiring.PortsOut[port] != nil {
			return fmt.Errorf("port %d is named twice", port)
		}
		connect[board.PortSink](&t.wiring.PortsOut, port, portCheck{&out.Comparison, t.originCycles})
	case spec.Pin:
		out.Unit, out.Tolerance = "level", 0
		out.Put(signals.Level(t.machine.Level(board.XF)), 0)
		t.wiring.Listener = func(event board.Event) {
			if event.Kind == board.PinChanged && event.Pin == board.XF {
				out.Put(event.Value, event.Cycle-t.originCycles)
			}
		}
	}
	return nil
}

func (t *trial) openExpected(out *output) (err error) {
	if out.File.Value != "" {
		out.path = locate(t.files, t.pathOf(out.Series))
		info, err := os.Stat(out.path)
		out.isNew = errors.Is(err, fs.ErrNotExist) || err == nil && info.Mode().IsRegular() && info.Size() == 0
		if t.update {
			out.Recording = new(reference.Recording)
		}
	}
	switch {
	case out.isNew && !t.update:
		return t.at(out.File, fmt.Errorf("the reference %s is missing or empty; --update writes it from the program's output", out.path))
	case out.isNew:
		out.Want = reference.List(nil)
		out.Want.Timed = out.Kind == spec.Pin && !reference.IsWAVName(out.path) || out.Kind == spec.Port && reference.IsLogName(out.path)
	case out.path != "" && out.Kind != spec.Memory:
		out.Want, err = t.openReference(out.path)
		return t.at(out.File, err)
	default:
		var words []uint16
		words, err = t.wordsOf(out.Series)
		out.Want, out.length = reference.List(words), len(words)
	}
	return err
}

func (t *trial) judgeOutputs() error {
	for _, out := range t.outputs {
		if out.Kind == spec.Memory {
			block, err := t.sized(t.Expression(out.Target), out.length)
			if err == nil && block.Count == 0 {
				err = errors.New(`a new reference needs the block's length, as in "data:y:64"`)
			}
			if err != nil {
				return t.at(out.Target, err)
			}
			t.compareBlock(block, &out.Comparison)
		}
		difference, err := out.Finish()
		switch {
		case err != nil:
			return t.at(out.File, err)
		case difference == "" && !out.isNew:
		case out.Recording != nil:
			problem := diag.Errorf(t.file.At(out.Target.Offset), "%s", out.describe(difference))
			t.result.references = append(t.result.references, referenceUse{out.path, problem, out.Recording, t.result})
		default:
			t.fail(out.Target, "%s", out.describe(difference))
		}
	}
	return nil
}

func (out *output) describe(difference string) string {
	what := out.Target.Value
	switch out.Kind {
	case spec.Port:
		what = "port " + what
	case spec.Memory:
		what = "memory"
	}
	switch {
	case out.isNew:
		return what + " has no reference yet"
	case out.path != "":
		return fmt.Sprintf("%s differs from %s: %s", what, out.path, difference)
	}
	return what + " differs: " + difference
}

// dropUpdates keeps the output of a case that has failed out of its references.
func (t *trial) dropUpdates() {
	refuse(t.result.references, "the case fails in other ways too")
	t.result.references = nil
}
