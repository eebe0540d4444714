package board

import (
	"errors"
	"fmt"
	"slices"
	"unsafe"

	"github.com/c5xsim/c5xsim/cpu"
	"github.com/c5xsim/c5xsim/mem"
)

// Snapshot is a machine at one moment between runs. It never changes.
type Snapshot struct {
	board   *Description
	cpu     cpu.State
	memory  *mem.Snapshot
	state   state
	tally   tally
	devices [][]byte
}

// Snapshot copies the machine. It shares unchanged memory with the snapshot before.
func (m *Machine) Snapshot() *Snapshot {
	m.previous = m.memory.Snapshot(m.previous)
	s := &Snapshot{board: m.board, cpu: m.CPU.Save(), memory: m.previous, state: m.state.clone(), tally: m.tally}
	for _, device := range m.statefulDevices() {
		s.devices = append(s.devices, device.State())
	}
	return s
}

// Board returns the board that the snapshot was taken on.
func (s *Snapshot) Board() *Description { return s.board }

// Cycle is the machine's count of cycles in the snapshot.
func (s *Snapshot) Cycle() uint64 { return s.cpu.Cycles }

// Size is roughly the bytes that the snapshot added to those of the one before it.
func (s *Snapshot) Size() int { return int(unsafe.Sizeof(*s)) + s.memory.Size() }

// Restore makes a fresh start from a snapshot of any machine on the same board. The wiring, the
// journal and the warnings go; symbols, breakpoints and devices stay. So does the code that the
// CPU has decoded, which makes this the quick way to run one program many times.
func (m *Machine) Restore(s *Snapshot) error {
	if err := m.become(s); err != nil {
		return err
	}
	m.warnings, m.inputs.recording, m.delivered = warnings{}, false, s.tally.outputs
	err := m.plug(Wiring{})
	m.reschedule()
	return err
}

// Rewind goes back, or forward again, to a snapshot taken since Record and the last Connect.
// Running from there reads the same inputs from the journal, and repeats no output or warning.
func (m *Machine) Rewind(s *Snapshot) error {
	samePort := func(a, b portCursor) bool { return a.Address == b.Address }
	if !slices.EqualFunc(s.state.PortsTaken, m.state.PortsTaken, samePort) {
		return errors.New("the machine has been rewired since that moment")
	}
	if err := m.become(s); err != nil {
		return err
	}
	m.timetable.plan(m.state.Unseen, m.board.interrupts, m.wiring.Interrupts)
	m.agenda.due[bioChange] = Never
	m.reschedule()
	return nil
}

func (m *Machine) become(s *Snapshot) error {
	devices := m.statefulDevices()
	switch {
	case !m.board.sameHardware(s.board) || !m.memory.Fits(s.memory):
		return fmt.Errorf("the machine was saved on board %s, whose chip, memory or serial wiring differs from that of %s", s.board.Name, m.board.Name)
	case len(s.devices) > 0 && len(devices) != len(s.devices):
		return fmt.Errorf("the machine was saved with %d devices of its own, and this one has %d", len(s.devices), len(devices))
	}
	for i, state := range s.devices {
		if err := devices[i].SetState(state); err != nil {
			return err
		}
	}
	m.CPU.Restore(s.cpu, s.memory)
	m.state, m.tally, m.previous, m.stop = s.state.clone(), s.tally, s.memory, Stop{}
	m.CPU.SetHostOnly(m.board.chip.hostPort && !m.state.Host.Shared)
	return nil
}

// Clone returns a separate machine in the same state and with the same symbols. It has no
// wiring, devices or breakpoints.
func (m *Machine) Clone() (*Machine, error) {
	clone, err := New(m.board)
	if err != nil {
		return nil, err
	}
	s := m.Snapshot()
	s.devices, clone.symbols = nil, m.symbols
	return clone, clone.Restore(s)
}
