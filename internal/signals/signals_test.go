package signals

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// makeWAV has an odd-sized chunk before the samples and another after them.
func makeWAV(format wavFormat, extensible bool, samples []byte) []byte {
	chunk := func(id string, body []byte) []byte {
		return slices.Concat([]byte(id), binary.LittleEndian.AppendUint32(nil, uint32(len(body))), body, make([]byte, len(body)&1))
	}
	format.FrameBytes = format.Channels * format.Bits / 8
	var extension []byte
	if extensible {
		extension, _ = binary.Append(nil, binary.LittleEndian, wavExtension{22, format.Bits, 0, format.Encoding})
		extension, format.Encoding = append(extension, make([]byte, 14)...), encodingExtensible
	}
	header, _ := binary.Append(nil, binary.LittleEndian, format)
	return chunk("RIFF", slices.Concat([]byte("WAVE"), chunk("fmt ", append(header, extension...)),
		chunk("LIST", []byte("odd")), chunk("data", samples), chunk("id3 ", []byte("tags"))))
}

func littleEndian[T any](values ...T) []byte {
	data, _ := binary.Append(nil, binary.LittleEndian, values)
	return data
}

func TestWAVEncodings(t *testing.T) {
	want := []int16{0x4000, -0x8000, 0x0100}
	for _, c := range []struct {
		encoding, channels, bits uint16
		data                     []byte
	}{
		{encodingPCM, 1, 8, []byte{0xC0, 0, 0x81}},
		{encodingPCM, 1, 16, littleEndian(want...)},
		{encodingPCM, 2, 16, littleEndian[int16](0x2000, 0x6000, -0x8000, -0x8000, 0x200, 0)},
		{encodingPCM, 1, 24, []byte{0x10, 0, 0x40, 0, 0, 0x80, 0xF0, 0xFF, 0}},
		{encodingPCM, 1, 32, littleEndian[int32](1<<30, -1<<31, 1<<24)},
		{encodingFloat, 1, 32, littleEndian[float32](0.5, -7, 1.0/128)},
		{encodingFloat, 1, 64, littleEndian[float64](0.5, -1, 1.0/128)},
	} {
		for _, extensible := range []bool{false, true} {
			file := makeWAV(wavFormat{Encoding: c.encoding, Channels: c.channels, Bits: c.bits, Rate: 8000}, extensible, c.data)
			if got, rate, err := ReadAll(bytes.NewReader(file), "x"); !slices.Equal(got, want) || rate != 8000 || err != nil {
				t.Errorf("%+v, extensible %v: %v at %v Hz, %v", c, extensible, got, rate, err)
			}
		}
	}
}

func monoWAV(rate uint32, samples ...int16) []byte {
	return makeWAV(wavFormat{Encoding: encodingPCM, Channels: 1, Bits: 16, Rate: rate}, true, littleEndian(samples...))
}

func TestWAVCutShortIsRefused(t *testing.T) {
	file := monoWAV(8000, 1, 2, 3)
	for length := range bytes.Index(file, []byte("id3 ")) {
		if _, _, err := ReadAll(bytes.NewReader(file[:length]), "x.wav"); err == nil || !strings.HasPrefix(err.Error(), "x.wav: error: the WAV file is cut short") {
			t.Errorf("cut at %d: %v", length, err)
		}
	}
}

func TestWAVRoundTripKeepsTheLastRate(t *testing.T) {
	file, err := os.Create(filepath.Join(t.TempDir(), "x.WAV"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	var pipe bytes.Buffer
	for _, w := range []io.Writer{file, &pipe} {
		wav := NewSampleWriter(w, file.Name())
		if err := errors.Join(wav.Put(-5, 15432.1), wav.Put(7, 11574.07), wav.Close()); err != nil {
			t.Fatal(err)
		}
	}
	written, _ := os.ReadFile(file.Name())
	for wantRate, data := range map[float64][]byte{11574: written, 15432: pipe.Bytes()} {
		if got, rate, err := ReadAll(bytes.NewReader(data), "x"); !slices.Equal(got, []int16{-5, 7}) || rate != wantRate || err != nil {
			t.Errorf("got %v at %v Hz, %v; want %v Hz", got, rate, err, wantRate)
		}
	}
}

func tone(hertz, rate float64, i int) float64 {
	return 20000 * math.Sin(2*math.Pi*hertz*float64(i)/rate)
}

func toneWAV(hertz float64, rate int) []byte {
	samples := make([]int16, rate)
	for i := range samples {
		samples[i] = int16(math.Round(tone(hertz, float64(rate), i)))
	}
	return monoWAV(uint32(rate), samples...)
}

func TestResampling(t *testing.T) {
	for _, c := range []struct {
		from                   int
		to, hertz, gain, error float64
	}{
		{44100, 8000, 1000, 1, 3},
		{8000, 46296.3, 3000, 1, 4},
		{48000, 11574.07, 7000, 0, 4}, // would alias
		{11574, 11574, 5700, 1, 0.5},
	} {
		source, err := OpenSamples(bytes.NewReader(toneWAV(c.hertz, c.from)), "x", "")
		if err != nil {
			t.Fatal(err)
		}
		count, worst := 0, 0.0
		for ; ; count++ {
			got, err := source.Next(c.to)
			if err != nil {
				break
			}
			if count > 200 && count < int(c.to)-200 {
				worst = max(worst, math.Abs(float64(got)-c.gain*tone(c.hertz, c.to, count)))
			}
		}
		if math.Abs(float64(count)-c.to) > 1 || worst > c.error {
			t.Errorf("%+v: %d samples, off by up to %.1f", c, count, worst)
		}
	}
}

func TestTextSamples(t *testing.T) {
	for text, want := range map[string][]int16{
		"1\n-2\n65535\n0x8000\n0FFh\n0.5q15\n1q15\n010\n": {1, -2, -1, -32768, 255, 16384, 32767, 10},
		"Take 2\nsample\n0\n1\n0.5\n-1\n":                 {0, 32767, 16384, -32768},
		"1\n0\n-1\n":                                      {1, 0, -1},
		"1.0\n0.0\n":                                      {32767, 0},
		"1.0\n1.5E+02\n−3\n":                              {1, 150, -3},
		"x;\n0,5;\n;\n-0,25;\n":                           {16384, -8192},
		"cycle,value\n10,5\n20,65535\n":                   {5, -1},
	} {
		if got, _, err := ReadAll(strings.NewReader(text), "x"); !slices.Equal(got, want) || err != nil {
			t.Errorf("%q reads as %v, %v; want %v", text, got, err, want)
		}
	}
}

func TestBadText(t *testing.T) {
	for text, want := range map[string]string{
		"0,5\n0,25\n":    "x:1: error: the row has 2 columns",
		"5\n65536\n":     "x:2: error: 65536 is not a 16-bit word",
		"500\n1.234\n":   "x:2: error: 1.234 does not fit",
		"0.5\n100\n":     "x:2: error: 100 does not fit",
		"5\nNaN\n":       `x:2: error: "NaN" is not a number`,
		"5\n1.5q15\n":    `x:2: error: "1.5q15" is not a number`,
		"only words\n":   "x: error: the file holds no numbers",
		"\"1,234\"\n5\n": "x:1: error: 1,234 could mean",
	} {
		if _, _, err := ReadAll(strings.NewReader(text), "x"); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", text, err, want)
		}
	}
}

func TestPinLevels(t *testing.T) {
	for text, want := range map[string]string{"5 1\n4 0\n": "at or after cycle 5", "5,1\n6,2\n": "0 or 1", "5 1\n6\n": "two columns"} {
		pin, err := NewPinReader(strings.NewReader(text), "x")
		if err != nil {
			t.Fatal(err)
		}
		if cycle, high, err := pin.Next(); cycle != 5 || !high || err != nil {
			t.Errorf("%q starts %v, %v, %v", text, cycle, high, err)
		}
		if _, _, err := pin.Next(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", text, err, want)
		}
	}
}

func FuzzOpen(f *testing.F) {
	f.Add(monoWAV(44100, 1, 2, 3))
	f.Add([]byte("sep=;\ntitle\n\"x\";\n0,5;\n1Fh;\n0.5q15"))
	f.Add([]byte("cycle,value\r\n1,2\r\n3,4"))
	f.Fuzz(func(t *testing.T, data []byte) {
		samples, log, err := Open(bytes.NewReader(data), "x", "")
		for i := 0; err == nil && i < 1000; i++ {
			if log != nil {
				_, _, err = log.Next()
			} else {
				_, err = samples.Next(8000)
			}
		}
		if err != nil && !errors.Is(err, io.EOF) && !strings.HasPrefix(err.Error(), "x:") {
			t.Errorf("the error does not name the file: %v", err)
		}
	})
}

func BenchmarkResample(b *testing.B) {
	file := toneWAV(1000, 44100)
	for b.Loop() {
		source, err := OpenSamples(bytes.NewReader(file), "x", "")
		for err == nil {
			_, err = source.Next(8000)
		}
	}
}
