// Package vectors makes the input and reference files of the programs' specs. Every expected
// value comes from the model package, and none from the simulator.
package vectors

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/c5xsim/c5xsim/programs/internal/model"
)

// Files holds the contents of files by their paths under programs.
type Files map[string][]byte

// All makes every file.
func All() Files {
	files := Files{}
	for _, add := range []func(){files.fir, files.biquad, files.fft, files.lms, files.dtmf, files.echo, files.arith, files.crc, files.overlay} {
		add()
	}
	return files
}

// filterInput has a tone to pass and one to stop, and then a square wave that makes a filter clip.
func filterInput(length int) []int16 {
	return slices.Concat(mix(tone(400, 12000, length), tone(3000, 12000, length)), square(math.MaxInt16, 20, 120), noise(1, 20000, 80))
}

func (f Files) fir() {
	input := filterInput(600)
	f.wav("fir/input.wav", input)
	f.wav("fir/expected.wav", forCodec(model.FIR(input)))
	input = filterInput(40)
	f.words("fir/kit-input.txt", "400 Hz and 3 kHz, a square wave at full scale, and noise", input)
	f.words("fir/kit-expected.txt", "kit-input.txt cut to 14 bits, filtered, and cut again", forCodec(model.FIR(forCodec(input))))
}

func (f Files) biquad() {
	input := filterInput(100)
	f.words("biquad/input.txt", "400 Hz and 3 kHz, a square wave at full scale, and noise", input)
	f.words("biquad/expected.txt", "input.txt, filtered", model.Biquad(input))
}

func (f Files) fft() {
	signal := noise(2, 23000, 128)
	f.words("fft/noise.txt", "64 complex points", signal)
	f.words("fft/noise-fft.txt", "their FFT, in the program's arithmetic", flatten(model.FFT(points(signal))))
	f.words("fft/noise-dft.txt", "their DFT, by its definition and in floating point", flatten(model.DFT(points(signal))))
	var wave []model.Point
	for _, sample := range square(16000, 8, 64) {
		wave = append(wave, model.Point{Re: sample})
	}
	f.words("fft/square-fft.txt", "the FFT of the program's own square wave", flatten(model.FFT(wave)))
}

func (f Files) lms() {
	sent := noise(3, 20000, 500)
	echo := make([]int16, len(sent))
	for n := 11; n < len(sent); n++ {
		echo[n] = sent[n-3]/2 - sent[n-11]/4
	}
	errors, weights := model.LMS(sent, echo)
	f.words("lms/sent.txt", "noise", sent)
	f.words("lms/echo.txt", "half of it 3 samples late, less a quarter of it 11 samples late", echo)
	f.words("lms/errors.txt", "what is left of the echo", errors)
	f.words("lms/weights.txt", "the weights at the end", weights)
}

func (f Files) dtmf() {
	press := func(key rune, blocks int) []int16 {
		tones, index := model.DTMFTones(), strings.IndexRune(model.Keypad, key)
		return mix(tone(tones[index/4], 9000, blocks*model.DTMFBlock), tone(tones[4+index%4], 9000, blocks*model.DTMFBlock))
	}
	pause := noise(4, 300, model.DTMFBlock)
	var call []int16
	for _, key := range model.Keypad {
		call = append(call, press(key, 1)...)
	}
	call = slices.Concat(call, pause, press('5', 2), pause, press('5', 1), tone(697, 9000, model.DTMFBlock), tone(1336, 9000, model.DTMFBlock), pause)
	f.wav("dtmf/keys.wav", call)
	block := mix(press('8', 1), noise(5, 8000, model.DTMFBlock))
	f.words("dtmf/eight.txt", "one block of the key 8, in noise", block)
	f.words("dtmf/powers.txt", "its power at each of the eight tones", model.Goertzel(block))
}

func (f Files) echo() {
	input := make([]int16, 2*model.EchoDelay+300)
	copy(input[20:], mix(tone(440, 24000, 250), noise(6, 4000, 250)))
	copy(input[model.EchoDelay+120:], tone(440, 30000, 250))
	f.wav("echo/input.wav", input)
	f.wav("echo/expected.wav", model.Echo(input))
}

func (f Files) arith() {
	dividends := append([]int16{0, 1, -1, 100, -100, 100, -100, 32767, -32768, -32768, 32767, 6}, noise(7, 32767, 60)...)
	divisors := slices.Concat([]int16{5, 1, 1, 7, 7, -7, -7, 1, 1, 32767, -32767, 7}, noise(8, 300, 40), noise(9, 32767, 20))
	var rows []string
	for i, dividend := range dividends {
		if divisor := divisors[i]; divisor != 0 {
			quotient, remainder := model.Divide(dividend, divisor)
			rows = append(rows, fmt.Sprintf("%d,%d,%d,%d", dividend, divisor, quotient, remainder))
		}
	}
	f.table("arith/divide.csv", "dividend,divisor,quotient,remainder", rows)

	squares, random := []uint32{0, 1, 2, 3, 4, 65535, 65536, 1<<31 - 1, 1 << 31, 65535*65535 - 1, 65535 * 65535, math.MaxUint32}, generator(10)
	for shift := range 32 {
		squares = append(squares, random.Uint32()>>shift)
	}
	rows = nil
	for _, square := range squares {
		rows = append(rows, fmt.Sprintf("%d,%d", square, model.Root(square)))
	}
	f.table("arith/sqrt.csv", "square,root", rows)
}

func (f Files) crc() {
	var rows []string
	for _, length := range []int{0, 1, 2, 3, 8, 21} {
		random, message := generator(uint64(length)), make([]byte, max(1, length))
		for i := range message {
			message[i] = byte(random.Uint32())
		}
		bytes := strings.ReplaceAll(strings.Trim(fmt.Sprintf("%d", message), "[]"), " ", ", ")
		rows = append(rows, fmt.Sprintf("%d,%q,0x%08x", length, bytes, model.CRC(message[:length])))
	}
	f.table("crc/messages.csv", "length,bytes,crc", rows)
}

func (f Files) overlay() {
	samples := noise(11, 32767, 64)
	energy, peak := model.Measure(samples)
	f.words("overlay/noise.txt", "64 samples", samples)
	f.words("overlay/measures.txt", "their energy, high word first, and their peak", []int16{int16(energy >> 16), int16(energy), int16(peak)})
}
