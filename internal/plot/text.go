package plot

import (
	"fmt"
	"io"
	"math"

	"github.com/guptarohit/asciigraph"

	"github.com/c5xsim/c5xsim/internal/plain"
)

const (
	labelColumns = 12
	labelRows    = 5
)

// WriteText draws the chart in about the given number of columns and rows.
func (c Chart) WriteText(w io.Writer, columns, rows int) error {
	if len(c.points) == 0 {
		return ErrEmpty
	}
	x, y := c.bounds()
	graph := asciigraph.PlotMany(c.series(max(columns-labelColumns, 16)),
		asciigraph.Height(max(rows-labelRows, 4)),
		asciigraph.LowerBound(y.low), asciigraph.UpperBound(y.high),
		asciigraph.YAxisValueFormatter(y.label), asciigraph.XAxisValueFormatter(x.label),
		asciigraph.XAxisRange(x.low, x.high), asciigraph.Caption(c.YLabel+" against "+c.XLabel))
	_, err := fmt.Fprintf(w, "%s: %s\n%s\n", plain.Text(c.Title), c.Summary, graph)
	return err
}

// label spells a value finely enough to tell apart hundredths of the span.
func (s span) label(value float64) string {
	places := max(0, 2-int(math.Floor(math.Log10(s.size()))))
	return decimal(math.Round(value*math.Pow10(places))/math.Pow10(places), 12)
}

// series gives a value for each column. A curve that swings too fast for the columns to follow
// becomes its upper and lower envelopes, as picking single values would draw a false wave.
func (c Chart) series(columns int) [][]float64 {
	x, y := c.bounds()
	middle, low, high := make([]float64, columns), make([]float64, columns), make([]float64, columns)
	next, travel, shown := 0, 0.0, 0.0
	for i := range columns {
		at := x.low + x.size()*float64(i)/float64(columns-1)
		middle[i] = c.valueAt(at)
		reach := span{middle[i], middle[i]}
		for ; next < len(c.points) && c.points[next].x <= at+x.size()/float64(2*(columns-1)); next++ {
			reach = reach.including(c.points[next].y)
			travel += math.Abs(c.points[next].y - c.points[max(0, next-1)].y)
		}
		low[i], high[i] = reach.low, reach.high
		shown += math.Abs(middle[i] - middle[max(0, i-1)])
	}
	switch {
	case c.peaks:
		return [][]float64{high}
	case travel > 1.5*shown+y.size()/4:
		return [][]float64{low, high}
	}
	return [][]float64{middle}
}

func (c Chart) valueAt(x float64) float64 {
	before := c.points[0]
	for _, after := range c.points {
		if after.x > x {
			return before.y + (after.y-before.y)*span{before.x, after.x}.fraction(x)
		}
		before = after
	}
	return before.y
}
