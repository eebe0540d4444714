package plot

import (
	"errors"
	"io"
)

const wordFullScale = 1 << 15

// View says how to chart a stream of 16-bit words.
type View struct {
	Title      string
	Spectrum   bool
	Unsigned   bool
	Rate       float64 // samples a second, which may be 0, or for a log cycles a second
	First, End uint64  // the samples or cycles to chart; End is just after the last
}

// collector is a chart in the making.
type collector interface {
	Add(x, y float64)
	Chart(title string) Chart
}

// evenSpectrum is a Spectrum as a collector.
type evenSpectrum struct{ Spectrum }

func (s *evenSpectrum) Add(_, y float64) { s.Spectrum.Add(y) }

// OfWords charts evenly spaced words.
func (v View) OfWords(words []uint16) Chart {
	chart := v.ofSamples()
	for i := v.First; i < min(v.End, uint64(len(words))); i++ {
		chart.Add(float64(i), v.value(words[i]))
	}
	return chart.Chart(v.Title)
}

// OfSamples charts evenly spaced words, which next returns until io.EOF.
func (v View) OfSamples(next func() (uint16, error)) (Chart, error) {
	var count uint64
	return v.collect(v.ofSamples(), func() (uint64, uint16, error) {
		word, err := next()
		count++
		return count - 1, word, err
	})
}

func (v View) ofSamples() collector {
	if v.Spectrum {
		return &evenSpectrum{Spectrum{Rate: v.Rate, FullScale: wordFullScale}}
	}
	return &Waveform{Rate: v.Rate}
}

// OfLog charts words that each stay until the cycle of the next, which next returns until io.EOF.
func (v View) OfLog(next func() (cycle uint64, word uint16, err error)) (Chart, error) {
	if v.Spectrum {
		return v.collect(&HeldSpectrum{Clock: v.Rate, FullScale: wordFullScale}, next)
	}
	return v.collect(&Waveform{Held: true}, next)
}

func (v View) collect(chart collector, next func() (uint64, uint16, error)) (Chart, error) {
	for {
		x, word, err := next()
		switch {
		case errors.Is(err, io.EOF), err == nil && x >= v.End:
			return chart.Chart(v.Title), nil
		case err != nil:
			return Chart{}, err
		case x >= v.First:
			chart.Add(float64(x), v.value(word))
		}
	}
}

func (v View) value(word uint16) float64 {
	if v.Unsigned {
		return float64(word)
	}
	return float64(int16(word))
}
