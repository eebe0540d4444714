package rig

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/c5xsim/c5xsim/board"
	"github.com/c5xsim/c5xsim/internal/signals"
)

// Wiring says which files and events to connect. The path "-" is standard input or output.
type Wiring struct {
	In, Out           string
	Channel           string   // of In and PortsIn: a number from 1 or a column's heading
	PortsIn, PortsOut []string // PORT=FILE
	PinsIn, PinsOut   []string // PIN=FILE
	Interrupts        []string // as ParseSchedule reads them
	VCD               string
	VCDTimer          bool // the VCD shows TOUT even where it is a codec's clock
}

// connect opens every input before any output, so that no output can replace one.
func (r *Rig) connect(options Wiring, boardWires []board.Wire) error {
	wires, err := r.parseWires(options)
	if err != nil {
		return err
	}
	wires = append(wires, boardWires...)
	for _, text := range options.Interrupts {
		schedules, err := ParseSchedule(text)
		if err != nil {
			return FlagError("interrupt", text, err)
		}
		r.wiring.Interrupts = append(r.wiring.Interrupts, schedules...)
	}
	r.wiring.PortsIn, r.wiring.PortsOut = map[uint16]board.PortSource{}, map[uint16]board.PortSink{}
	if err := r.connectInputs(options, wires); err != nil {
		return err
	}
	if err := r.connectOutputs(options, wires); err != nil {
		return err
	}
	return r.Rewire(func(*board.Wiring) {})
}

func (r *Rig) parseWires(options Wiring) (wires []board.Wire, err error) {
	for _, flag := range []struct {
		name  string
		specs []string
	}{{"port-in", options.PortsIn}, {"port-out", options.PortsOut}, {"pin-in", options.PinsIn}, {"pin-out", options.PinsOut}} {
		first := len(wires)
		for _, spec := range flag.specs {
			wire, err := r.parseWire(flag.name, spec)
			if err == nil && isWired(wires[first:], wire) {
				err = errors.New("it is connected twice")
			}
			if err != nil {
				return nil, FlagError(flag.name, spec, err)
			}
			wires = append(wires, wire)
		}
	}
	return wires, nil
}

func (r *Rig) parseWire(flag, spec string) (wire board.Wire, err error) {
	kind, direction, _ := strings.Cut(flag, "-")
	target, path, _ := strings.Cut(spec, "=")
	if path == "" {
		return wire, fmt.Errorf("expected %s=FILE", strings.ToUpper(kind))
	}
	pin := "bio"
	if direction == "in" {
		wire.In = path
	} else {
		wire.Out, pin = path, "xf"
	}
	if kind == "port" {
		wire.Port = new(uint16)
		*wire.Port, err = Address(target, r.Image, nil)
	} else if wire.Pin = pin; !strings.EqualFold(target, pin) {
		err = fmt.Errorf("the %sput pin is %s", direction, strings.ToUpper(pin))
	}
	return wire, err
}

// role names a wire's port or pin.
func role(wire board.Wire) string {
	if wire.Port == nil {
		return wire.Pin
	}
	return fmt.Sprintf("port %d", *wire.Port)
}

// isWired reports whether one of the wires connects the same thing in the same direction.
func isWired(wires []board.Wire, wire board.Wire) bool {
	return slices.ContainsFunc(wires, func(other board.Wire) bool {
		return role(other) == role(wire) && (other.In != "" && wire.In != "" || other.Out != "" && wire.Out != "")
	})
}

func (r *Rig) connectInputs(options Wiring, wires []board.Wire) error {
	if options.In != "" {
		file, err := r.open("in", options.In)
		if err != nil {
			return err
		}
		if r.wiring.In, err = signals.OpenSamples(file, options.In, options.Channel); err != nil {
			return err
		}
	}
	for i, wire := range wires {
		if wire.Out = ""; wire.In == "" || isWired(wires[:i], wire) {
			continue
		}
		file, err := r.open(role(wire), wire.In)
		switch {
		case err != nil:
		case wire.Port != nil:
			var words signals.Words
			words.Source, err = signals.OpenSamples(file, wire.In, options.Channel)
			r.wiring.PortsIn[*wire.Port] = words
		default:
			r.wiring.BIO, err = signals.NewPinReader(file, wire.In)
		}
		if err != nil {
			return err
		}
	}
	return r.resumeInputs(&r.wiring)
}

func (r *Rig) connectOutputs(options Wiring, wires []board.Wire) error {
	if options.Out != "" {
		out, err := r.create(options.Out)
		if err != nil {
			return err
		}
		samples := signals.NewSampleWriter(out.file, options.Out)
		r.wiring.Out, out.finish, out.isResult = samples, samples.Close, true
	}
	for i, wire := range wires {
		if wire.In = ""; wire.Out == "" || isWired(wires[:i], wire) {
			continue
		}
		if err := r.connectLog(wire); err != nil {
			return err
		}
	}
	if options.VCD == "" {
		return nil
	}
	return r.connectVCD(options)
}

func (r *Rig) connectLog(wire board.Wire) error {
	out, err := r.create(wire.Out)
	if err != nil {
		return err
	}
	out.isResult = true
	if wire.Port != nil {
		port, err := signals.NewPortWriter(out.file, wire.Out, r.Board.ClockHz)
		r.wiring.PortsOut[*wire.Port], out.finish = port, port.Close
		return err
	}
	log, err := signals.NewLogWriter(out.file)
	if err != nil {
		return err
	}
	// A listener cannot fail, but the file remembers a failed write until Commit.
	r.listen(func(event board.Event) {
		if event.Kind == board.PinChanged && event.Pin == board.XF {
			_ = log.Put(event.Value, event.Cycle)
		}
	})
	return log.Put(signals.Level(r.Machine.Level(board.XF)), r.Machine.CPU.Cycles)
}

func (r *Rig) connectVCD(options Wiring) error {
	out, err := r.create(options.VCD)
	if err != nil {
		return err
	}
	r.wiring.TOUT = options.VCDTimer || !r.Board.TimerClocksCodec()
	vcd, err := signals.NewVCD(r.Machine, r.wiring.TOUT)
	if err != nil {
		return err
	}
	r.listen(vcd.Add)
	out.finish, out.discard = func() error { return vcd.Finish(out.file) }, vcd.Discard
	return nil
}

func (r *Rig) listen(listener func(board.Event)) {
	earlier := r.wiring.Listener
	if r.wiring.Listener = listener; earlier != nil {
		r.wiring.Listener = func(event board.Event) { earlier(event); listener(event) }
	}
}
