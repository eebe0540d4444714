package board

import (
	"bufio"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/c5xsim/c5xsim/board/internal/serial"
	"github.com/c5xsim/c5xsim/cpu"
	"github.com/c5xsim/c5xsim/mem"
)

// A saved machine is one line that gives the version, and then a savedMachine as gzipped JSON.
const (
	saveHeading = "c5xsim machine %d\n"
	saveVersion = 1
	// MaxSavedBytes is the most that a saved machine may unpack to.
	MaxSavedBytes = 64 << 20
)

type savedMachine struct {
	BoardName, BoardFile string
	Labels               map[string]string
	CPU                  cpu.State
	Board                state
	Devices              [][]byte
	Memory               []byte
}

// Write saves the snapshot with its board file, and with labels of the caller's own.
func (s *Snapshot) Write(w io.Writer, labels map[string]string) error {
	memory, err := s.memory.MarshalBinary()
	if err != nil {
		return err
	}
	if _, err := fmt.Fprintf(w, saveHeading, saveVersion); err != nil {
		return err
	}
	packed, _ := gzip.NewWriterLevel(w, gzip.BestSpeed) // fails only for a bad level
	saved := savedMachine{s.board.Name, s.board.text, labels, s.cpu, s.state, s.devices, memory}
	return errors.Join(json.NewEncoder(packed).Encode(saved), packed.Close())
}

// ReadSnapshot is the inverse of Write. It opens none of the files that the board file names.
func ReadSnapshot(r io.Reader) (*Snapshot, map[string]string, error) {
	buffered := bufio.NewReader(r)
	heading, _ := buffered.ReadSlice('\n')
	var version int
	if _, err := fmt.Sscanf(string(heading), saveHeading, &version); err != nil {
		return nil, nil, errors.New("this is not a machine saved by c5xsim")
	} else if version != saveVersion {
		return nil, nil, fmt.Errorf("the machine was saved in format %d, and this c5xsim reads format %d", version, saveVersion)
	}
	saved, err := unpack(buffered)
	var s *Snapshot
	if err == nil {
		s, err = saved.snapshot()
	}
	if err != nil {
		return nil, nil, fmt.Errorf("the saved machine is damaged: %w", err)
	}
	return s, saved.Labels, nil
}

func unpack(r io.Reader) (saved savedMachine, err error) {
	packed, err := gzip.NewReader(r)
	var text []byte
	if err == nil {
		text, err = io.ReadAll(io.LimitReader(packed, MaxSavedBytes+1))
	}
	switch {
	case errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF):
		return saved, errors.New("it is cut short")
	case err != nil:
		return saved, err
	case len(text) > MaxSavedBytes:
		return saved, fmt.Errorf("it unpacks to more than the limit of %d MB", MaxSavedBytes>>20)
	}
	return saved, json.Unmarshal(text, &saved)
}

func (saved *savedMachine) snapshot() (*Snapshot, error) {
	d, err := parse("its board file", []byte(saved.BoardFile), nil)
	if err != nil {
		return nil, errors.New(err.Error()) // not a diagnostic: the user has no such file
	}
	d.Name = saved.BoardName
	s := &Snapshot{board: d, cpu: saved.CPU, memory: new(mem.Snapshot), state: saved.Board, devices: saved.Devices}
	m, err := New(d)
	if err != nil {
		return nil, err
	}
	const mostBytesPerCell = 3
	if len(saved.Memory) > mostBytesPerCell*len(m.memory.Cells) {
		return nil, errors.New("it has more memory than its board")
	}
	if err := s.memory.UnmarshalBinary(saved.Memory); err != nil {
		return nil, err
	}
	if !m.memory.Fits(s.memory) {
		return nil, errors.New("its memory is not its board's")
	}
	m.state = s.state
	m.CPU.Restore(s.cpu, nil)
	if !m.isPossible() {
		return nil, errors.New("no run could have left its peripherals as they are")
	}
	return s, nil
}

// isPossible checks what a run relies on: above all, that no event is long overdue.
func (m *Machine) isPossible() bool {
	s, now := &m.state, m.CPU.Cycles
	isOdd := func(r Schedule) bool { return !r.isValid() || r.At < now }
	isOddRate := func(r rateRun) bool { return r.Rate <= 0 || r.Rate > m.board.ClockHz }
	switch {
	case now > maxCycle, s.Unseen < now, s.Unseen > now+1,
		s.Timer.Since > now, s.Timer.Pulses > now, s.CodecOrigin > now,
		s.Ports[0].Kind != serial.Standard, s.Ports[1].Kind != m.board.chip.secondPort,
		!s.Ports[0].IsPossible(now), !s.Ports[1].IsPossible(now),
		slices.ContainsFunc(s.Raised, isOdd), slices.ContainsFunc(s.Rates, isOddRate):
		return false
	}
	m.tout = s.Timer.Output()
	return !m.board.serial.codec || s.Codec.IsPossible(m.masterTicks(now), m.outsidePort().isFramed())
}
