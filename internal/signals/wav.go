package signals

import (
	"bufio"
	"encoding/binary"
	"errors"
	"io"
	"math"
	"strconv"
)

const (
	encodingPCM        = 1
	encodingFloat      = 3
	encodingExtensible = 0xFFFE

	// unknownLength and above is what sox and ffmpeg give as the length when writing to a pipe.
	unknownLength = 0x7FFFF000
	maxChannels   = 64
)

type chunkHeader struct {
	ID     [4]byte
	Length uint32
}

// wavFormat is the start of the fmt chunk.
type wavFormat struct {
	Encoding, Channels uint16
	Rate, ByteRate     uint32
	FrameBytes, Bits   uint16
}

// wavExtension follows it under WAVE_FORMAT_EXTENSIBLE, whose GUID starts with the encoding.
type wavExtension struct {
	Length, ValidBits uint16
	Speakers          uint32
	Encoding          uint16
}

type wavReader struct {
	wavFormat
	name        string
	r           *bufio.Reader
	remaining   int64 // bytes of samples; negative if they run to the end of the file
	first, last int   // the channels to mix
	sample      func([]byte) float32
	block       []byte
}

func openWAV(r *bufio.Reader, name, channel string) (*wavReader, error) {
	wav := &wavReader{name: name, r: r}
	if err := wav.findSamples(); errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return nil, fileError(name, "the WAV file is cut short: it ends before its samples begin")
	} else if err != nil {
		return nil, fileError(name, "%v", err)
	}
	if wav.Channels == 0 || wav.Channels > maxChannels || wav.Rate == 0 || wav.FrameBytes != wav.Channels*((wav.Bits+7)/8) {
		return nil, fileError(name, "the WAV is compressed or its header is damaged: %d channels of %d bits in %d bytes, at %d Hz",
			wav.Channels, wav.Bits, wav.FrameBytes, wav.Rate)
	}
	if wav.sample = sampleDecoder(wav.Encoding, wav.FrameBytes/wav.Channels); wav.sample == nil {
		return nil, fileError(name, "WAV encoding %d with %d bits is not supported; save it as PCM or floating point", wav.Encoding, wav.Bits)
	}
	wav.last = int(wav.Channels) - 1
	if channel != "" {
		number, err := strconv.Atoi(channel)
		if err != nil || number < 1 || number > int(wav.Channels) {
			return nil, fileError(name, "there is no channel %q: the file has 1 to %d", channel, wav.Channels)
		}
		wav.first, wav.last = number-1, number-1
	}
	wav.block = make([]byte, blockSize*int(wav.FrameBytes))
	return wav, nil
}

// findSamples reads chunks up to the start of the data chunk's contents.
func (w *wavReader) findSamples() error {
	var riff [12]byte
	if _, err := io.ReadFull(w.r, riff[:]); err != nil {
		return err
	}
	if string(riff[:4]) != "RIFF" || string(riff[8:]) != "WAVE" {
		return errors.New("not a WAV file: it does not begin with RIFF and WAVE")
	}
	for {
		var chunk chunkHeader
		if err := binary.Read(w.r, binary.LittleEndian, &chunk); err != nil {
			return err
		}
		body := io.LimitReader(w.r, int64(chunk.Length)+int64(chunk.Length&1))
		switch string(chunk.ID[:]) {
		case "fmt ":
			if err := w.readFormat(body); err != nil {
				return err
			}
		case "data":
			if w.remaining = int64(chunk.Length); chunk.Length > unknownLength-maxChannels*8 {
				w.remaining = -1
			}
			return nil
		}
		if _, err := io.Copy(io.Discard, body); err != nil {
			return err
		}
	}
}

func (w *wavReader) readFormat(r io.Reader) error {
	if err := binary.Read(r, binary.LittleEndian, &w.wavFormat); err != nil || w.Encoding != encodingExtensible {
		return err
	}
	var extension wavExtension
	err := binary.Read(r, binary.LittleEndian, &extension)
	w.Encoding = extension.Encoding
	return err
}

func sampleDecoder(encoding, bytes uint16) func([]byte) float32 {
	le := binary.LittleEndian
	switch [2]uint16{encoding, bytes} {
	case [2]uint16{encodingPCM, 1}:
		return func(b []byte) float32 { return float32((int(b[0]) - 128) << 8) }
	case [2]uint16{encodingPCM, 2}:
		return func(b []byte) float32 { return float32(int16(le.Uint16(b))) }
	case [2]uint16{encodingPCM, 3}:
		return func(b []byte) float32 { return float32(int16(le.Uint16(b[1:]))) + float32(b[0])/256 }
	case [2]uint16{encodingPCM, 4}:
		return func(b []byte) float32 { return float32(int32(le.Uint32(b))) / 65536 }
	case [2]uint16{encodingFloat, 4}:
		return func(b []byte) float32 { return fromFraction(float64(math.Float32frombits(le.Uint32(b)))) }
	case [2]uint16{encodingFloat, 8}:
		return func(b []byte) float32 { return fromFraction(math.Float64frombits(le.Uint64(b))) }
	}
	return nil
}

// fromFraction clips as a converter would, and makes silence of NaN.
func fromFraction(value float64) float32 {
	if math.IsNaN(value) {
		return 0
	}
	return float32(max(-1, min(1, value)) * fullScale)
}

func (w *wavReader) decode(samples []float32) ([]float32, error) {
	block := w.block
	if w.remaining >= 0 {
		block = block[:min(int64(len(block)), w.remaining)]
	}
	n, err := io.ReadFull(w.r, block)
	frameBytes, sampleBytes := int(w.FrameBytes), int(w.FrameBytes/w.Channels)
	for frame := block[:n]; len(frame) >= frameBytes; frame = frame[frameBytes:] {
		var sum float32
		for channel := w.first; channel <= w.last; channel++ {
			sum += w.sample(frame[channel*sampleBytes:])
		}
		samples = append(samples, sum/float32(w.last-w.first+1))
	}
	w.remaining -= int64(n)
	ended := errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)
	switch {
	case w.remaining == 0, ended && w.remaining < 0:
		return samples, io.EOF
	case ended:
		return samples, fileError(w.name, "the WAV file is cut short: %d bytes of samples are missing", w.remaining)
	case err != nil:
		return samples, fileError(w.name, "%v", err)
	}
	return samples, nil
}
