package cpu_test

import (
	"bytes"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/c5xsim/c5xsim/board"
	"github.com/c5xsim/c5xsim/cpu"
	"github.com/c5xsim/c5xsim/mem"
)

// conformanceCase is one line of a file in testdata/conformance, whose README defines the fields.
type conformanceCase struct {
	Name          string
	Chip          string
	Origin, Until number
	Words         []number
	Set           assignments
	Data, Prog    assignments
	IO            assignments
	Expect        assignments
	ExpectData    assignments
	ExpectProg    assignments
	ExpectIO      assignments
	Cycles        *number
}

// number is a JSON number, or a string with a decimal or hexadecimal integer.
type number uint32

func (n *number) UnmarshalJSON(text []byte) error {
	value, err := strconv.ParseUint(string(bytes.Trim(text, `"`)), 0, 32)
	*n = number(value)
	return err
}

// assignments is a JSON object in source order, since a register may follow one of its fields.
type assignments []assignment

type assignment struct {
	key   string // a register name or an address
	value number
}

func (list *assignments) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	_, err := decoder.ReadToken()
	for err == nil && decoder.PeekKind() != '}' {
		var next assignment
		if err = json.UnmarshalDecode(decoder, &next.key); err == nil {
			err = json.UnmarshalDecode(decoder, &next.value)
		}
		*list = append(*list, next)
	}
	if err == nil {
		_, err = decoder.ReadToken()
	}
	return err
}

func (a assignment) parseAddress(t *testing.T) uint16 {
	address, err := strconv.ParseUint(a.key, 0, 16)
	requireNoError(t, err)
	return uint16(address)
}

func (a assignment) lookupRegister(t *testing.T) board.Register {
	register, found := board.LookupRegister(a.key)
	if !found {
		t.Fatalf("unknown register %q", a.key)
	}
	return register
}

func requireNoError(t testing.TB, err error) {
	if err != nil {
		t.Helper()
		t.Fatal(err)
	}
}

// forEachStoredCase decodes the files lazily, so that a failure ends the test early.
func forEachStoredCase(t *testing.T, visit func(*conformanceCase)) {
	paths, err := filepath.Glob("testdata/conformance/*.jsonl")
	requireNoError(t, err)
	for _, path := range paths {
		text, err := os.ReadFile(path)
		requireNoError(t, err)
		for line := range bytes.Lines(text) {
			var c conformanceCase
			requireNoError(t, json.Unmarshal(line, &c, json.MatchCaseInsensitiveNames(true)))
			visit(&c)
		}
	}
}

// machinePool holds one machine for each chip, with its power-on snapshot.
type machinePool map[string]pooledMachine

type pooledMachine struct {
	machine *board.Machine
	powerOn *board.Snapshot
}

// loadCase returns a machine in the case's initial state, with no traces.
func (pool machinePool) loadCase(t *testing.T, c *conformanceCase) *board.Machine {
	if _, found := pool[c.Chip]; !found {
		description, err := board.Open(c.Chip)
		requireNoError(t, err)
		m, err := board.New(description)
		requireNoError(t, err)
		pool[c.Chip] = pooledMachine{m, m.Snapshot()}
	}
	m := pool[c.Chip].machine
	m.CPU.DiscardTraces()
	requireNoError(t, m.Restore(pool[c.Chip].powerOn))
	for _, a := range c.Set {
		m.Set(a.lookupRegister(t), uint32(a.value))
	}
	for space, words := range [...]assignments{mem.Program: c.Prog, mem.Data: c.Data, mem.IO: c.IO} {
		for _, a := range words {
			m.Poke(mem.Space(space), a.parseAddress(t), uint16(a.value))
		}
	}
	for i, word := range c.Words {
		m.Poke(mem.Program, uint16(c.Origin)+uint16(i), uint16(word))
	}
	m.Set(board.Register(cpu.PC), uint32(c.Origin))
	return m
}

// runAndCheck runs the case to its end address, and fails the test on any difference.
func (c *conformanceCase) runAndCheck(t *testing.T, m *board.Machine, mode string) {
	const cycleLimit = 1 << 20
	var differences []string
	compare := func(name string, actual uint32, expected number) {
		if actual != uint32(expected) {
			differences = append(differences, fmt.Sprintf("%s = %#x, expected %#x", name, actual, expected))
		}
	}
	if stop := m.Run(t.Context(), board.Goal{Cycle: cycleLimit, Until: []uint16{uint16(c.Until)}}); stop.Reason != board.Until {
		differences = append(differences, fmt.Sprintf("stop reason %v (%v) at %#04x", stop.Reason, stop.Err, m.CPU.PC))
	}
	for _, a := range c.Expect {
		compare(a.key, m.Get(a.lookupRegister(t)), a.value)
	}
	for space, words := range [...]assignments{mem.Program: c.ExpectProg, mem.Data: c.ExpectData, mem.IO: c.ExpectIO} {
		for _, a := range words {
			compare(mem.Space(space).String()+":"+a.key, uint32(m.Peek(mem.Space(space), a.parseAddress(t))), a.value)
		}
	}
	if c.Cycles != nil {
		compare("cycles", uint32(m.CPU.Cycles), *c.Cycles)
	}
	if differences != nil {
		t.Fatalf("%s (%s): %s", c.Name, mode, strings.Join(differences, "; "))
	}
}
