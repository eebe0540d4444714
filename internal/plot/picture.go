package plot

import (
	"fmt"
	"image/color"
	"path/filepath"
	"strings"

	"github.com/c5xsim/c5xsim/internal/plain"
)

// The picture's size and the edges of the graph within it, in pixels.
const (
	width, height = 1000, 520
	left, right   = 84, width - 36
	top, bottom   = 76, height - 56
)

// A picture is what PNG and SVG both draw.
type picture struct {
	strokes []stroke
	labels  []label
}

type stroke struct {
	path   []point
	width  float64
	colour color.RGBA
}

type label struct {
	text   string
	at     point // on the baseline
	size   float64
	anchor anchor
}

// anchor is how many halves of a label lie to the left of its point.
type anchor uint8

const (
	start anchor = iota
	middle
	end
)

// Encode returns the chart as PNG or SVG, whichever the file name ends in.
func (c Chart) Encode(fileName string) ([]byte, error) {
	if len(c.points) == 0 {
		return nil, ErrEmpty
	}
	if err := CheckName(fileName); err != nil {
		return nil, err
	}
	if strings.EqualFold(filepath.Ext(fileName), ".png") {
		return c.picture().png()
	}
	return c.picture().svg(), nil
}

// CheckName returns the error that Encode would for a file name.
func CheckName(fileName string) error {
	if extension := strings.ToLower(filepath.Ext(fileName)); extension != ".png" && extension != ".svg" {
		return fmt.Errorf("%s: a picture's name must end in .png or .svg", fileName)
	}
	return nil
}

func (c Chart) picture() picture {
	grid, frame, curve := color.RGBA{226, 229, 233, 255}, color.RGBA{110, 116, 124, 255}, color.RGBA{20, 95, 190, 255}
	x, y := c.bounds()
	y = span{y.low - y.size()/20, y.high + y.size()/20}
	place := func(p point) point {
		return point{left + (right-left)*x.fraction(p.x), bottom - (bottom-top)*y.fraction(p.y)}
	}
	p := picture{labels: []label{
		{plain.Text(c.Title), point{width / 2, 28}, 18, middle},
		{c.YLabel, point{left, top - 10}, 14, start},
		{c.Summary, point{right, top - 10}, 14, end},
		{c.XLabel, point{(left + right) / 2, height - 14}, 14, middle},
	}}
	for _, tick := range x.ticks(10) {
		at := float64(int(place(point{x: tick}).x)) + 0.5
		p.strokes = append(p.strokes, stroke{[]point{{at, top}, {at, bottom}}, 1, grid})
		p.labels = append(p.labels, label{x.label(tick), point{at, bottom + 20}, 13, middle})
	}
	for _, tick := range y.ticks(9) {
		at := float64(int(place(point{y: tick}).y)) + 0.5
		p.strokes = append(p.strokes, stroke{[]point{{left, at}, {right, at}}, 1, grid})
		p.labels = append(p.labels, label{y.label(tick), point{left - 8, at + 4}, 13, end})
	}
	var path []point
	for i, value := range c.points {
		if i == 0 || value != c.points[i-1] {
			path = append(path, place(value))
		}
	}
	const l, r, t, b = left - 0.5, right + 0.5, top - 0.5, bottom + 0.5
	p.strokes = append(p.strokes, stroke{[]point{{l, t}, {r, t}, {r, b}, {l, b}, {l, t}}, 1, frame}, stroke{path, 1.5, curve})
	return p
}
