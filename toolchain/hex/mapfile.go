package hex

import (
	"cmp"
	"fmt"

	"github.com/c5xsim/c5xsim/internal/plain"
)

func (c *converter) mapHeading() {
	c.Map = fmt.Appendf(c.Map, "INPUT FILE: %s\n", plain.Text(c.Input))
}

func (c *converter) mapRange(r *Range) {
	memWidth, romWidth := c.widths(r)
	c.Map = fmt.Appendf(c.Map, "\nRANGE %s  Page=%d  Memory Width=%d  ROM Width=%d", plain.Text(cmp.Or(r.Name, "(all)")), r.Page, memWidth, romWidth)
	if r.Length != 0 {
		c.Map = fmt.Appendf(c.Map, "  %08x..%08x", r.Origin, r.end()-1)
	}
	if c.Image {
		c.Map = fmt.Appendf(c.Map, "  FILL=%04x", *cmp.Or(r.Fill, c.Fill, new(Value)))
	}
	c.Map = append(c.Map, '\n')
}

func (c *converter) mapLine(address uint32, size int, what string) {
	c.Map = fmt.Appendf(c.Map, "  %08x..%08x  %s\n", address, int(address)+size-1, plain.Text(what))
}

func (p *piece) describe() string {
	if p.boot {
		return fmt.Sprintf("BOOT TABLE  %s  dest=%04x  size=%04x", p.name, p.load, len(p.words)-2)
	}
	return p.name
}

func (c *converter) addFile(file File) {
	c.Files = append(c.Files, file)
	c.Map = fmt.Appendf(c.Map, "  OUTPUT FILE: %s  (%s)\n", plain.Text(file.Name), file.Contents)
}
