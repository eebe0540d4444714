// Package report says how a run ended and what state it left, for people and as JSON.
package report

import (
	"encoding/json"
	"io"

	"github.com/c5xsim/c5xsim/board"
	"github.com/c5xsim/c5xsim/debugger/trace"
	"github.com/c5xsim/c5xsim/internal/rig"
	"github.com/c5xsim/c5xsim/loader"
	"github.com/c5xsim/c5xsim/mem"
)

// Report is the end of a run.
type Report struct {
	Machine *board.Machine
	Image   *loader.Image
	Stop    board.Stop
	Missed  string // where the run was meant to stop, if it did not get there
	Dumps   []rig.Range
	Profile *trace.Profile // may be nil
}

type jsonReport struct {
	Stop         string            `json:"stop"`
	Fault        string            `json:"fault,omitempty"`
	Cycles       uint64            `json:"cycles"`
	Instructions uint64            `json:"instructions"`
	Seconds      float64           `json:"seconds"`
	Symbol       string            `json:"symbol,omitempty"`
	File         string            `json:"file,omitempty"`
	Line         int               `json:"line,omitempty"`
	Registers    map[string]uint32 `json:"registers"`
	Memory       []jsonDump        `json:"memory"`
}

type jsonDump struct {
	Space   string   `json:"space"`
	Address uint16   `json:"address"`
	Words   []uint16 `json:"words"`
}

// WriteJSON writes one object on one line.
func (r *Report) WriteJSON(w io.Writer) error {
	m := r.Machine
	line, _ := r.Image.LineAt(m.CPU.PC, m.Peek)
	out := jsonReport{
		Stop: r.Stop.Reason.String(), Cycles: m.CPU.Cycles, Instructions: m.CPU.Instructions, Seconds: r.seconds(),
		Symbol: r.Image.NameAt(mem.Program, m.CPU.PC, m.Peek), File: line.File, Line: line.Line,
		Registers: map[string]uint32{}, Memory: []jsonDump{},
	}
	if r.Stop.Err != nil {
		out.Fault = r.Stop.Err.Error()
	}
	for _, register := range board.Registers() {
		out.Registers[register.String()] = m.Get(register)
	}
	for _, dump := range r.Dumps {
		out.Memory = append(out.Memory, jsonDump{dump.Space.String(), dump.Address, dump.Words(m)})
	}
	return json.NewEncoder(w).Encode(out)
}

// seconds is how long the real chip would have taken.
func (r *Report) seconds() float64 { return float64(r.Machine.CPU.Cycles) / r.Machine.Board().ClockHz }
