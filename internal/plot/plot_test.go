package plot

import (
	"bytes"
	"encoding/xml"
	"errors"
	"image/png"
	"io"
	"math"
	"slices"
	"strings"
	"testing"
)

func sine(count int, period, amplitude float64) []float64 {
	values := make([]float64, count)
	for i := range values {
		values[i] = amplitude * math.Sin(2*math.Pi*float64(i)/period)
	}
	return values
}

func TestSpectrumFindsTheTone(t *testing.T) {
	for _, count := range []int{256, 50000} {
		if got := SpectrumOf("", sine(count, 8, 16384), 8000, 32768).Summary; got != "peak -6.0 dB at 1000 Hz" {
			t.Errorf("%d samples: %s", count, got)
		}
	}
	if got := SpectrumOf("", []float64{5, 5, 5}, 0, 32768).Summary; got != "no signal" {
		t.Errorf("a constant: %s", got)
	}
}

func TestHeldSquareWave(t *testing.T) {
	held := HeldSpectrum{Clock: 20e6, FullScale: 4 / math.Pi}
	for cycle := 0; cycle < 3e6; cycle += 10 {
		held.Add(float64(cycle), float64(cycle/1000%2*2))
	}
	if got := held.Chart("").Summary; got != "peak 0.0 dB at 10000 Hz" {
		t.Error(got)
	}
}

func TestLongWaveformKeepsItsSpike(t *testing.T) {
	values := make([]float64, 1e6)
	values[765432] = -9
	chart := WaveformOf("", values, 0)
	if len(chart.points) > 2*maxBuckets+2 || !slices.Contains(chart.points, point{765432, -9}) {
		t.Errorf("%d points, without the spike", len(chart.points))
	}
	if series := chart.series(60); slices.Min(series[0]) != -9 {
		t.Errorf("the terminal loses the spike: %v", series)
	}
}

func TestTerminalShowsFastWavesAsEnvelopes(t *testing.T) {
	for period, want := range map[float64]int{2000: 1, 7.3: 2} {
		if got := len(WaveformOf("", sine(8000, period, 1), 0).series(68)); got != want {
			t.Errorf("period %v: %d curves, want %d", period, got, want)
		}
	}
}

func TestEveryFormat(t *testing.T) {
	const title = "<script>&\x1b[2J\xff"
	for _, values := range [][]float64{{3}, {3, 3}, sine(100, 25, 1e-3)} {
		chart := WaveformOf(title, values, 8000)
		var text strings.Builder
		if err := chart.WriteText(&text, 80, 20); err != nil || strings.Contains(text.String(), "\x1b") || !strings.Contains(text.String(), "time (ms)") {
			t.Errorf("text: %v\n%s", err, &text)
		}
		svg, _ := chart.Encode("x.svg")
		var parsed struct {
			Text []string `xml:"text"`
		}
		if err := xml.Unmarshal(svg, &parsed); err != nil || parsed.Text[0] != `<script>&\x1b[2J\xff` {
			t.Errorf("SVG: %v, %q", err, parsed.Text)
		}
		encoded, _ := chart.Encode("x.PNG")
		if config, err := png.DecodeConfig(bytes.NewReader(encoded)); err != nil || config.Width != width {
			t.Errorf("PNG: %v, %+v", err, config)
		}
	}
	if err := WaveformOf("", nil, 0).WriteText(io.Discard, 80, 20); !errors.Is(err, ErrEmpty) {
		t.Errorf("no values: %v", err)
	}
}
