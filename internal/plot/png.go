package plot

import (
	"bytes"
	"image"
	"image/draw"
	"image/png"
	"math"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"
)

func (p picture) png() ([]byte, error) {
	canvas := image.NewRGBA(image.Rect(0, 0, width, height))
	draw.Draw(canvas, canvas.Rect, image.White, image.Point{}, draw.Src)
	raster := vector.NewRasterizer(width, height)
	for i, s := range p.strokes {
		s.outline(raster)
		if i+1 == len(p.strokes) || p.strokes[i+1].colour != s.colour {
			raster.Draw(canvas, canvas.Rect, image.NewUniform(s.colour), image.Point{})
			raster.Reset(width, height)
		}
	}
	typeface, err := opentype.Parse(goregular.TTF)
	if err != nil {
		return nil, err
	}
	for _, l := range p.labels {
		face, err := opentype.NewFace(typeface, &opentype.FaceOptions{Size: l.size, DPI: 72})
		if err != nil {
			return nil, err
		}
		pen := font.Drawer{Dst: canvas, Src: image.Black, Face: face, Dot: fixed.P(int(l.at.x), int(l.at.y))}
		pen.Dot.X -= pen.MeasureString(l.text) * fixed.Int26_6(l.anchor) / 2
		pen.DrawString(l.text)
	}
	var out bytes.Buffer
	err = png.Encode(&out, canvas)
	return out.Bytes(), err
}

// outline adds a rectangle around each segment. All wind the same way, so overlaps stay filled.
func (s stroke) outline(raster *vector.Rasterizer) {
	for i, to := range s.path[1:] {
		from := s.path[i]
		angle := math.Atan2(to.y-from.y, to.x-from.x)
		dx, dy := math.Sin(angle)*s.width/2, -math.Cos(angle)*s.width/2
		raster.MoveTo(float32(from.x+dx), float32(from.y+dy))
		raster.LineTo(float32(to.x+dx), float32(to.y+dy))
		raster.LineTo(float32(to.x-dx), float32(to.y-dy))
		raster.LineTo(float32(from.x-dx), float32(from.y-dy))
		raster.ClosePath()
	}
}
