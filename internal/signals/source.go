// Package signals reads and writes the files on the far side of a board: samples as WAV or
// text, words for I/O ports, levels for pins, and waveforms as VCD. All of them are streamed.
package signals

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"math"
	"path/filepath"
	"strings"

	"github.com/c5xsim/c5xsim/toolchain/diag"
)

const (
	fullScale  = 1 << 15
	blockSize  = 2048 // samples decoded at a time
	readBuffer = 32 << 10
)

// A decoder appends some samples, scaled to 16 bits, or returns why there are no more.
type decoder func(samples []float32) ([]float32, error)

// Source is a file of samples being read.
type Source struct {
	rate     float64
	decode   decoder
	end      error     // why decode has no more
	window   []float32 // the samples around position
	position float64   // of the next sample in window
	filter   lowPass
}

// OpenSamples starts to read a WAV or text file, which errors call name. Channel picks a channel
// or column by its number from 1, or a column by its heading; "" mixes a WAV's channels.
func OpenSamples(r io.Reader, name, channel string) (*Source, error) {
	buffered := bufio.NewReaderSize(r, readBuffer)
	if isWAV(buffered, name) {
		wav, err := openWAV(buffered, name, channel)
		if err != nil {
			return nil, err
		}
		return &Source{rate: float64(wav.Rate), decode: wav.decode}, nil
	}
	column, err := openColumn(buffered, name, channel)
	if err != nil {
		return nil, err
	}
	return &Source{decode: column.decode}, nil
}

// isWAV reports whether a file is to be read as a WAV, by its first bytes or else by its name.
func isWAV(r *bufio.Reader, name string) bool {
	magic, _ := r.Peek(4)
	return bytes.Equal(magic, []byte("RIFF")) || hasWAVName(name)
}

func hasWAVName(name string) bool { return strings.EqualFold(filepath.Ext(name), ".wav") }

// Rate returns the file's samples a second, or 0 for text, which has no rate.
func (s *Source) Rate() float64 { return s.rate }

// Next returns the next sample of a stream with the given rate, or io.EOF. Samples pass unchanged
// if either rate is 0 or both round to the same whole number, which is all that a WAV can hold.
func (s *Source) Next(rate float64) (int16, error) {
	if s.rate != 0 && rate > 0 && math.Round(rate) != s.rate {
		return s.resample(s.rate / rate)
	}
	s.position = math.Ceil(s.position)
	if !s.cover(0) {
		return 0, s.end
	}
	s.position++
	return saturate(s.window[int(s.position)-1]), nil
}

// cover brings the samples within reach of position into the window, as far as the file has
// them. It reports whether position itself lies in the file.
func (s *Source) cover(reach int) bool {
	for s.end == nil && s.position+float64(reach) >= float64(len(s.window)) {
		if spent := int(min(s.position-float64(reach), float64(len(s.window)))); spent > len(s.window)/2 {
			s.window = s.window[:copy(s.window, s.window[spent:])]
			s.position -= float64(spent)
		}
		s.window, s.end = s.decode(s.window)
	}
	return s.position < float64(len(s.window))
}

func saturate(sample float32) int16 {
	return int16(math.Floor(float64(max(-fullScale, min(fullScale-1, sample))) + 0.5))
}

// ReadAll reads a whole WAV or text file at its own rate.
func ReadAll(r io.Reader, name string) (samples []int16, rate float64, err error) {
	source, err := OpenSamples(r, name, "")
	if err != nil {
		return nil, 0, err
	}
	for {
		sample, err := source.Next(0)
		if errors.Is(err, io.EOF) {
			return samples, source.rate, nil
		}
		if err != nil {
			return nil, 0, err
		}
		samples = append(samples, sample)
	}
}

func fileError(name, format string, args ...any) error {
	return diag.Errorf(diag.Pos{File: name}, format, args...)
}
