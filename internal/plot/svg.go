package plot

import (
	"fmt"
	"html"
)

func (p picture) svg() []byte {
	out := fmt.Appendf(nil, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" font-family="sans-serif">
<rect width="100%%" height="100%%" fill="white"/>
`, width, height)
	for _, s := range p.strokes {
		out = fmt.Appendf(out, `<polyline fill="none" stroke="#%02x%02x%02x" stroke-width="%g" stroke-linejoin="round" points="`,
			s.colour.R, s.colour.G, s.colour.B, s.width)
		for _, at := range s.path {
			out = fmt.Appendf(out, "%.1f,%.1f ", at.x, at.y)
		}
		out = append(out, "\"/>\n"...)
	}
	for _, l := range p.labels {
		out = fmt.Appendf(out, "<text x=\"%g\" y=\"%g\" font-size=\"%g\" text-anchor=%q>%s</text>\n",
			l.at.x, l.at.y, l.size, [...]string{"start", "middle", "end"}[l.anchor], html.EscapeString(l.text))
	}
	return append(out, "</svg>\n"...)
}
