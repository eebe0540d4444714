package plot

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/dsp/fourier"
)

const (
	frameSize = 8192
	floorDB   = -140
)

// Spectrum averages the power of a signal over overlapping frames (Welch's method).
type Spectrum struct {
	// Rate is in samples a second. If it is 0, frequencies are shown as fractions of the rate.
	Rate float64
	// FullScale is the amplitude of a sine that reads 0 dB.
	FullScale float64

	frame  []float64
	frames int
	power  []float64

	fft      *fourier.FFT
	window   []float64
	windowed []float64
	bins     []complex128
}

// Add appends a sample.
func (s *Spectrum) Add(value float64) {
	if s.frame = append(s.frame, value); len(s.frame) == frameSize {
		s.transform()
		s.frame = s.frame[:copy(s.frame, s.frame[frameSize/2:])]
	}
}

// transform adds the frame's power, without its mean, which would hide the low frequencies.
func (s *Spectrum) transform() {
	if s.fft == nil {
		s.fft, s.window = fourier.NewFFT(frameSize), hann(len(s.frame))
		s.windowed, s.power = make([]float64, frameSize), make([]float64, frameSize/2+1)
	}
	mean := 0.0
	for i, value := range s.frame {
		mean += value * s.window[i]
	}
	for i, value := range s.frame {
		s.windowed[i] = (value - mean) * s.window[i] * 2 / s.FullScale
	}
	s.bins = s.fft.Coefficients(s.bins, s.windowed)
	for i, bin := range s.bins {
		s.power[i] += real(bin)*real(bin) + imag(bin)*imag(bin)
	}
	s.frames++
}

// hann returns a window whose weights sum to 1.
func hann(size int) []float64 {
	window := make([]float64, size)
	for i := range window {
		window[i] = (1 - math.Cos(2*math.Pi*(float64(i)+0.5)/float64(size))) / float64(size)
	}
	return window
}

// Chart ends the signal and returns its spectrum.
func (s *Spectrum) Chart(title string) Chart {
	chart := Chart{Title: title, XLabel: "frequency (Hz)", YLabel: "dB of full scale", peaks: true}
	if s.frames == 0 && len(s.frame) > 1 {
		s.transform()
	}
	if s.frames == 0 {
		return chart
	}
	rate, unit := s.Rate, "Hz"
	if rate == 0 {
		rate, unit, chart.XLabel = 1, "of the sample rate", "frequency / sample rate"
	}
	levels := make([]float64, len(s.power))
	for i, power := range s.power {
		levels[i] = max(floorDB, 10*math.Log10(power/float64(s.frames)))
		chart.points = append(chart.points, point{float64(i) * rate / frameSize, levels[i]})
	}
	chart.Summary = "no signal"
	if bin, level := findPeak(levels); level > floorDB {
		chart.Summary = fmt.Sprintf("peak %.1f dB at %s %s", math.Round(level*10)/10+0, decimal(bin*rate/frameSize, 4), unit)
	}
	return chart
}

// findPeak fits a parabola through the highest level and its neighbours.
func findPeak(levels []float64) (bin, level float64) {
	top := slices.Index(levels, slices.Max(levels))
	if top == 0 || top == len(levels)-1 {
		return float64(top), levels[top]
	}
	before, at, after := levels[top-1], levels[top], levels[top+1]
	offset := (before - after) / (2 * (before - 2*at + after))
	return float64(top) + offset, at - (before-after)*offset/4
}

// SpectrumOf charts the spectrum of values. Rate and fullScale are as in Spectrum.
func SpectrumOf(title string, values []float64, rate, fullScale float64) Chart {
	spectrum := Spectrum{Rate: rate, FullScale: fullScale}
	for _, value := range values {
		spectrum.Add(value)
	}
	return spectrum.Chart(title)
}
