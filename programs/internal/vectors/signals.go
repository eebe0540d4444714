package vectors

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"

	"github.com/c5xsim/c5xsim/programs/internal/model"
)

const rate = 8000

func generator(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 50)) }

func signal(length int, at func(n int) int16) []int16 {
	samples := make([]int16, length)
	for n := range samples {
		samples[n] = at(n)
	}
	return samples
}

func tone(hertz, peak float64, length int) []int16 {
	return signal(length, func(n int) int16 { return int16(math.Round(peak * math.Sin(2*math.Pi*hertz*float64(n)/rate))) })
}

func square(peak int16, halfPeriod, length int) []int16 {
	return signal(length, func(n int) int16 { return peak * int16(1-n/halfPeriod%2*2) })
}

func noise(seed uint64, peak, length int) []int16 {
	random := generator(seed)
	return signal(length, func(int) int16 { return int16(int(random.Uint64()%uint64(2*peak+1)) - peak) })
}

func mix(a, b []int16) []int16 { return signal(len(a), func(n int) int16 { return a[n] + b[n] }) }

func forCodec(samples []int16) []int16 {
	return signal(len(samples), func(n int) int16 { return model.Codec(samples[n]) })
}

func points(words []int16) (points []model.Point) {
	for i := 0; i < len(words); i += 2 {
		points = append(points, model.Point{Re: words[i], Im: words[i+1]})
	}
	return points
}

func flatten(points []model.Point) (words []int16) {
	for _, point := range points {
		words = append(words, point.Re, point.Im)
	}
	return words
}

func (f Files) words(path, comment string, words []int16) {
	f[path] = fmt.Appendf(nil, "# %s\n", comment)
	for _, word := range words {
		f[path] = fmt.Appendf(f[path], "%d\n", word)
	}
}

func (f Files) table(path, header string, rows []string) {
	f[path] = []byte(header + "\n" + strings.Join(rows, "\n") + "\n")
}

// wav spells the header out, so that the references owe nothing to the simulator's own writer.
func (f Files) wav(path string, samples []int16) {
	le, size := binary.LittleEndian, uint32(2*len(samples))
	data := append(le.AppendUint32([]byte("RIFF"), 36+size), "WAVEfmt \x10\x00\x00\x00\x01\x00\x01\x00"...)
	data = append(le.AppendUint32(le.AppendUint32(data, rate), 2*rate), "\x02\x00\x10\x00data"...)
	data = le.AppendUint32(data, size)
	for _, sample := range samples {
		data = le.AppendUint16(data, uint16(sample))
	}
	f[path] = data
}
