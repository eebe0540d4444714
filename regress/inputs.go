package regress

import (
	"errors"
	"io"

	"github.com/c5xsim/c5xsim/board"
	"github.com/c5xsim/c5xsim/internal/rig"
	"github.com/c5xsim/c5xsim/internal/signals"
	"github.com/c5xsim/c5xsim/loader"
	"github.com/c5xsim/c5xsim/regress/internal/reference"
	"github.com/c5xsim/c5xsim/regress/internal/spec"
)

// connectAll fills memory, makes the case's assignments, and wires the machine.
func (t *trial) connectAll() error {
	if err := t.connectBoardInputs(); err != nil {
		return err
	}
	for _, series := range t.Inputs {
		if err := t.connectInput(series); err != nil {
			return t.at(series.Target, err)
		}
	}
	for _, text := range t.Set {
		if err := t.assign(t.Expression(text)); err != nil {
			return t.at(text, err)
		}
	}
	for _, text := range t.Interrupts {
		if err := schedule(t.machine, &t.wiring, t.Fill(text)); err != nil {
			return t.at(text, err)
		}
	}
	for _, series := range t.Results {
		if err := t.connectOutput(series); err != nil {
			return t.at(series.Target, err)
		}
	}
	return t.machine.Connect(t.wiring)
}

// connectBoardInputs opens what the board file feeds to ports and pins. A test writes none of
// the board's output files.
func (t *trial) connectBoardInputs() (err error) {
	for _, wire := range t.wires {
		switch {
		case wire.In == "" || err != nil:
		case wire.Port != nil:
			err = t.connectFile(spec.Port, *wire.Port, wire.In, "")
		default:
			err = t.connectFile(spec.Pin, 0, wire.In, "")
		}
	}
	return err
}

func (t *trial) connectInput(series spec.Series) error {
	port, err := t.portOf(series)
	if err != nil {
		return err
	}
	if series.Kind != spec.Memory && series.File.Value != "" {
		return t.at(series.File, t.connectFile(series.Kind, port, t.pathOf(series), t.Fill(t.Channel)))
	}
	words, err := t.wordsOf(series)
	switch {
	case err != nil:
	case series.Kind == spec.Memory:
		err = t.fill(t.Expression(series.Target), words)
	case series.Kind == spec.Samples:
		t.wiring.In = sampleQueue{&queue{words: words}}
	default:
		connect[board.PortSource](&t.wiring.PortsIn, port, &queue{words: words})
	}
	return err
}

func (t *trial) connectFile(kind spec.Kind, port uint16, path, channel string) error {
	file, err := t.openFile(path)
	if err != nil {
		return err
	}
	switch kind {
	case spec.Samples:
		t.wiring.In, err = signals.OpenSamples(file, path, channel)
	case spec.Port:
		var words signals.Words
		words.Source, err = signals.OpenSamples(file, path, channel)
		connect[board.PortSource](&t.wiring.PortsIn, port, words)
	default:
		var pin *signals.PinReader
		pin, err = signals.NewPinReader(file, path)
		t.wiring.BIO = latePin{pin, t.originCycles}
	}
	return err
}

func (t *trial) openFile(path string) (io.Reader, error) {
	file, err := t.files.Open(path)
	if err == nil {
		t.open = append(t.open, file)
	}
	return file, err
}

func (t *trial) pathOf(series spec.Series) string { return t.file.Resolve(t.Fill(series.File)) }

// portOf evaluates the address of a port's series.
func (t *trial) portOf(series spec.Series) (uint16, error) {
	if series.Kind != spec.Port {
		return 0, nil
	}
	return rig.Address(t.Expression(series.Target), t.Image(), nil)
}

// wordsOf evaluates a list, or reads a file that is to fit in memory.
func (t *trial) wordsOf(series spec.Series) (words []uint16, err error) {
	for _, text := range series.Words {
		if words, err = t.appendWords(words, t.Expression(text)); err != nil {
			return nil, t.at(text, err)
		}
	}
	if series.File.Value == "" {
		return words, nil
	}
	reader, err := t.openReference(t.pathOf(series))
	if err == nil {
		words, err = reader.Words(loader.SpaceSize)
	}
	if err == nil && len(words) == 0 {
		err = errors.New("the file holds no words")
	}
	return words, t.at(series.File, err)
}

func (t *trial) openReference(path string) (reference.Reader, error) {
	file, err := t.openFile(path)
	if err != nil {
		return reference.Reader{}, err
	}
	return reference.Open(file, path)
}
