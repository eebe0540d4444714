package plot

import "slices"

// rateChanges is how many changes of a held signal set the rate at which it is sampled.
const rateChanges = 1024

// HeldSpectrum is the spectrum of a signal that keeps each value until the next, as the
// converter on a port does. It samples the signal evenly, taking the mean over each period.
type HeldSpectrum struct {
	// Clock is in cycles a second.
	Clock float64
	// FullScale is the amplitude of a sine that reads 0 dB.
	FullScale float64

	early    []point // the changes before the period is chosen
	period   float64
	last     point
	left     float64 // cycles until the current period ends
	area     float64
	spectrum Spectrum
}

// Add appends a value. The cycle must not decrease.
func (h *HeldSpectrum) Add(cycle, value float64) {
	if h.period > 0 {
		h.advance(point{cycle, value})
		return
	}
	if len(h.early) == 0 || value != h.last.y {
		h.early = append(h.early, point{cycle, value})
	}
	if h.last = (point{cycle, value}); len(h.early) == rateChanges {
		h.choosePeriod()
	}
}

// choosePeriod shows many harmonics of a square wave, and of other signals the first image.
func (h *HeldSpectrum) choosePeriod() {
	samplesPerChange := 16.0
	if slices.ContainsFunc(h.early, func(p point) bool { return p.y != h.early[0].y && p.y != h.early[1].y }) {
		samplesPerChange = 2
	}
	h.period = max(1, (h.last.x-h.early[0].x)/float64(max(1, len(h.early)-1))/samplesPerChange)
	h.spectrum = Spectrum{Rate: h.Clock / h.period, FullScale: h.FullScale}
	changes := append(h.early, h.last)
	h.last, h.left = changes[0], h.period
	for _, change := range changes {
		h.advance(change)
	}
}

func (h *HeldSpectrum) advance(next point) {
	// A long pause holds no frequencies, so it is cut short.
	cycles := min(next.x-h.last.x, 2*frameSize*h.period)
	for ; cycles >= h.left; h.left, h.area = h.period, 0 {
		cycles -= h.left
		h.spectrum.Add((h.area + h.left*h.last.y) / h.period)
	}
	h.left -= cycles
	h.area += cycles * h.last.y
	h.last = next
}

// Chart ends the signal and returns its spectrum.
func (h *HeldSpectrum) Chart(title string) Chart {
	if h.period == 0 && len(h.early) > 0 {
		h.choosePeriod()
	}
	return h.spectrum.Chart(title)
}
