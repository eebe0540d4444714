package plot

import "fmt"

// maxBuckets is a few for each pixel across a picture.
const maxBuckets = 4096

// bucket stands for consecutive points by the two extremes among them.
type bucket struct{ low, high point }

func (b bucket) merge(other bucket) bucket {
	if other.low.y < b.low.y {
		b.low = other.low
	}
	if other.high.y > b.high.y {
		b.high = other.high
	}
	return b
}

// Waveform collects a signal to draw against time.
type Waveform struct {
	// Rate is how many units of x pass in a second. If it is 0, x is shown as it is.
	Rate float64
	// Held says that x counts cycles, and that each value stays until the next, as a port's does.
	Held bool

	buckets []bucket
	shift   int // a bucket takes 1<<shift points
	points  int
	values  int
	last    point
}

// Add appends a value. X must not decrease.
func (w *Waveform) Add(x, y float64) {
	if w.Held && w.values > 0 && y != w.last.y {
		w.addPoint(point{x, w.last.y})
	}
	w.addPoint(point{x, y})
	w.values++
}

func (w *Waveform) addPoint(p point) {
	if w.points>>w.shift == maxBuckets {
		for i := range maxBuckets / 2 {
			w.buckets[i] = w.buckets[2*i].merge(w.buckets[2*i+1])
		}
		w.buckets = w.buckets[:maxBuckets/2]
		w.shift++
	}
	if index := w.points >> w.shift; index < len(w.buckets) {
		w.buckets[index] = w.buckets[index].merge(bucket{p, p})
	} else {
		w.buckets = append(w.buckets, bucket{p, p})
	}
	w.points++
	w.last = p
}

// Chart returns the signal so far.
func (w *Waveform) Chart(title string) Chart {
	chart := Chart{Title: title, XLabel: "sample", YLabel: "value"}
	if w.values == 0 {
		return chart
	}
	noun, scale := "samples", 1.0
	if w.Held {
		noun, chart.XLabel = "writes", "cycle"
	} else if w.Rate > 0 {
		noun = fmt.Sprintf("samples at %s Hz", decimal(w.Rate, 6))
		chart.XLabel, scale = "time (s)", 1/w.Rate
		if w.last.x*scale < 1 {
			chart.XLabel, scale = "time (ms)", 1000/w.Rate
		}
	}
	all := w.buckets[0]
	for _, b := range append(w.buckets, bucket{w.last, w.last}) {
		first, second := b.low, b.high
		if second.x < first.x || second.x == first.x && len(chart.points) > 0 && chart.points[len(chart.points)-1].y == second.y {
			first, second = second, first
		}
		chart.points = append(chart.points, point{first.x * scale, first.y}, point{second.x * scale, second.y})
		all = all.merge(b)
	}
	chart.Summary = fmt.Sprintf("%d %s, from %s to %s", w.values, noun, decimal(all.low.y, 5), decimal(all.high.y, 5))
	return chart
}

// WaveformOf charts evenly spaced values against time, or against their index if rate is 0.
func WaveformOf(title string, values []float64, rate float64) Chart {
	waveform := Waveform{Rate: rate}
	for i, value := range values {
		waveform.Add(float64(i), value)
	}
	return waveform.Chart(title)
}
