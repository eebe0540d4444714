// Package plot draws a signal against time or as a spectrum, in a terminal or as PNG or SVG.
// Signals of any length are summed up as they arrive, in a fixed amount of memory.
package plot

import (
	"errors"
	"math"
	"strconv"
)

// ErrEmpty is the error for drawing a chart of nothing.
var ErrEmpty = errors.New("there is nothing to plot")

// Chart is a curve with its labels.
type Chart struct {
	Title          string
	Summary        string // the figures that a reader would measure off the curve
	XLabel, YLabel string

	points []point // in order of x
	peaks  bool    // only the top of the curve matters
}

type point struct{ x, y float64 }

// span is a range along one axis.
type span struct{ low, high float64 }

func (s span) size() float64 { return s.high - s.low }

// fraction says how far along the span a value lies.
func (s span) fraction(value float64) float64 { return (value - s.low) / s.size() }

func (s span) including(value float64) span { return span{min(s.low, value), max(s.high, value)} }

// bounds returns spans that hold the curve and are never empty.
func (c Chart) bounds() (x, y span) {
	x, y = span{c.points[0].x, c.points[len(c.points)-1].x}, span{c.points[0].y, c.points[0].y}
	for _, p := range c.points {
		y = y.including(p.y)
	}
	if x.size() == 0 {
		x.high++
	}
	if y.size() == 0 {
		y = span{y.low - 1, y.high + 1}
	}
	return x, y
}

// ticks returns at most about count round values within the span.
func (s span) ticks(count int) []float64 {
	rough := s.size() / float64(count)
	step := math.Pow(10, math.Floor(math.Log10(rough)))
	for _, factor := range []float64{1, 2, 5, 10} {
		if step*factor >= rough {
			step *= factor
			break
		}
	}
	var ticks []float64
	for i := range count + 1 {
		if tick := (math.Ceil(s.low/step) + float64(i)) * step; tick <= s.high {
			ticks = append(ticks, tick)
		}
	}
	return ticks
}

// decimal spells a value to some significant digits, without an exponent.
func decimal(value float64, digits int) string {
	if math.Abs(value) >= math.Pow10(digits) {
		return strconv.FormatFloat(value, 'f', 0, 64)
	}
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'g', digits, 64), 64)
	return strconv.FormatFloat(rounded+0, 'f', -1, 64)
}
