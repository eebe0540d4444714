package signals

import (
	"encoding/binary"
	"errors"
	"io"
	"math"
	"strconv"
)

// defaultRate goes in a WAV's header when the program sets up no rate.
const defaultRate = 8000

// SampleWriter writes a file of samples. Close finishes the format, but closes nothing beneath.
type SampleWriter interface {
	Put(sample int16, rate float64) error
	Close() error
}

// NewSampleWriter writes a 16-bit WAV if name ends in .wav, and else a number a line. A WAV gets
// the last sample's rate if w can seek, and else the first's. Writes are small, so buffer w.
func NewSampleWriter(w io.Writer, name string) SampleWriter {
	if hasWAVName(name) {
		return &wavWriter{w: w, name: name, rate: defaultRate}
	}
	return &textWriter{w: w}
}

type textWriter struct {
	w    io.Writer
	line []byte
}

func (t *textWriter) Put(sample int16, _ float64) error {
	t.line = append(strconv.AppendInt(t.line[:0], int64(sample), 10), '\n')
	_, err := t.w.Write(t.line)
	return err
}

func (*textWriter) Close() error { return nil }

type wavWriter struct {
	w      io.Writer
	name   string
	rate   float64
	length uint32 // in bytes
	sample [2]byte
}

func (w *wavWriter) Put(sample int16, rate float64) error {
	if rate > 0 {
		w.rate = rate
	}
	if w.length == 0 {
		if err := w.writeHeader(unknownLength); err != nil {
			return err
		}
	}
	if w.length += 2; w.length >= unknownLength {
		return fileError(w.name, "the WAV file would pass 2 GB; write text instead")
	}
	binary.LittleEndian.PutUint16(w.sample[:], uint16(sample))
	_, err := w.w.Write(w.sample[:])
	return err
}

func (w *wavWriter) Close() error {
	if w.length > 0 && w.rewind() != nil {
		return nil // a pipe keeps the header of unknown length
	}
	return w.writeHeader(w.length)
}

func (w *wavWriter) rewind() error {
	seeker, ok := w.w.(io.Seeker)
	if !ok {
		return errors.ErrUnsupported
	}
	_, err := seeker.Seek(0, io.SeekStart)
	return err
}

func (w *wavWriter) writeHeader(length uint32) error {
	type id = [4]byte
	rate := uint32(max(1, math.Round(w.rate)))
	return binary.Write(w.w, binary.LittleEndian, struct {
		RIFF        chunkHeader
		Kind        id
		FormatChunk chunkHeader
		Format      wavFormat
		Data        chunkHeader
	}{
		chunkHeader{id([]byte("RIFF")), 36 + length}, id([]byte("WAVE")),
		chunkHeader{id([]byte("fmt ")), 16}, wavFormat{encodingPCM, 1, rate, 2 * rate, 2, 16},
		chunkHeader{id([]byte("data")), length},
	})
}

// PortWriter writes what a program sends to a port. Close finishes the format.
type PortWriter interface {
	Put(value uint16, cycle uint64) error
	Close() error
}

// NewPortWriter writes a log or, if name ends in .wav, a sample for each write at their mean
// rate. The clock is in cycles a second.
func NewPortWriter(w io.Writer, name string, clock float64) (PortWriter, error) {
	if hasWAVName(name) {
		return &portWAV{SampleWriter: NewSampleWriter(w, name), clock: clock}, nil
	}
	return NewLogWriter(w)
}

type portWAV struct {
	SampleWriter
	clock         float64
	first, writes uint64
}

func (p *portWAV) Put(value uint16, cycle uint64) error {
	if p.writes == 0 {
		p.first = cycle
	}
	rate := p.clock * float64(p.writes) / float64(max(1, cycle-p.first))
	p.writes++
	return p.SampleWriter.Put(int16(value), rate)
}
