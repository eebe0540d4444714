package rig

import (
	"fmt"
	"hash/crc32"
	"io"
	"os"

	"github.com/c5xsim/c5xsim/board"
	"github.com/c5xsim/c5xsim/internal/dosfs"
)

// input is a file that streams into the machine.
type input struct {
	role string // what it is connected to, as "in" or "port 4"
	path string
	file *os.File
	size int64 // 0 for a pipe
}

// OpenInput opens a file by its name in any letter case, or standard input for "-".
func OpenInput(path string) (*os.File, error) {
	if path == "-" {
		return os.Stdin, nil
	}
	file, err := os.Open(path)
	if err == nil {
		return file, nil
	}
	if found, missing := dosfs.Host().Find(path); missing == nil {
		return os.Open(found)
	}
	return nil, err
}

func (r *Rig) open(role, path string) (io.Reader, error) {
	file, err := OpenInput(path)
	if err != nil {
		return nil, err
	}
	in := input{role: role, path: file.Name(), file: file}
	if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
		in.size = info.Size()
	}
	r.inputs = append(r.inputs, in)
	return file, nil
}

func (in input) close() {
	if in.file != os.Stdin {
		_ = in.file.Close() // it was only read
	}
}

// InputRead says how much of the first input file has been read, from 0 to 1; 0 if that is not known.
func (r *Rig) InputRead() float64 {
	if len(r.inputs) == 0 || r.inputs[0].size == 0 {
		return 0
	}
	offset, _ := r.inputs[0].file.Seek(0, io.SeekCurrent) // 0 on failure
	return float64(offset) / float64(r.inputs[0].size)
}

// fingerprint tells a restored machine whether this is the file it was reading.
func (in input) fingerprint() (string, error) {
	if in.size == 0 {
		return "pipe", nil
	}
	sum := crc32.NewIEEE()
	_, err := io.Copy(sum, io.NewSectionReader(in.file, 0, in.size))
	return fmt.Sprintf("%d bytes, CRC-32 %08x", in.size, sum.Sum32()), err
}

// WriteSnapshot writes the whole machine, and which input files it was reading.
func (r *Rig) WriteSnapshot(w io.Writer) error {
	labels := map[string]string{}
	for _, in := range r.inputs {
		var err error
		if labels[in.role], err = in.fingerprint(); err != nil {
			return err
		}
	}
	return r.Machine.Snapshot().Write(w, labels)
}

// resumeInputs has a restored machine go on where it was in the files that it was reading.
// Other files, and pipes, are read from their start.
func (r *Rig) resumeInputs(wiring *board.Wiring) error {
	var same, other string
	for _, in := range r.inputs {
		saved, wasConnected := r.labels[in.role]
		if !wasConnected {
			continue
		}
		now, err := in.fingerprint()
		if err != nil {
			return err
		}
		if now == saved && in.size > 0 {
			same = in.path
		} else {
			other = in.path
		}
	}
	if same != "" && other != "" {
		return fmt.Errorf("the saved machine was reading %s but not %s: give it the same input files to go on, or only new ones", same, other)
	}
	wiring.Resume = same != ""
	return nil
}
