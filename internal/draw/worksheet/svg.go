package worksheet

import (
	"bytes"
	"fmt"
	"html"

	"github.com/likewise/likewise/internal/draw/lineart"
)

// SVG returns the page with an index. Its text is in the Go font if the viewer has that, and else in one of like width.
func (d *Document) SVG(page int) []byte {
	var c svgCanvas
	fmt.Fprintf(&c, `<svg xmlns="http://www.w3.org/2000/svg" width="%[1]gmm" height="%[2]gmm" viewBox="0 0 %[1]g %[2]g"`+
		` font-family="Go, Helvetica, Arial, sans-serif" stroke-linecap="round" stroke-linejoin="round">
<title>%[3]s</title>
<rect width="%[1]g" height="%[2]g" fill="#ffffff"/>
`, d.size.X, d.size.Y, html.EscapeString(d.title))
	d.draw(&c, page)
	c.WriteString("</svg>\n")
	return c.Bytes()
}

type svgCanvas struct{ bytes.Buffer }

func (c *svgCanvas) mark(m lineart.Mark) {
	colour := fmt.Sprintf("#%02x%02x%02x", m.Colour.R, m.Colour.G, m.Colour.B)
	if m.Width > 0 {
		fmt.Fprintf(c, `<path fill="none" stroke="%s" stroke-width="%.3f" d="`, colour, m.Width)
	} else {
		fmt.Fprintf(c, `<path fill="%s" d="`, colour)
	}
	for _, path := range m.Paths {
		command := 'M'
		for _, at := range path.Points {
			fmt.Fprintf(c, "%c%.2f %.2f", command, at.X, at.Y)
			command = 'L'
		}
		if path.Closed {
			c.WriteByte('Z')
		}
	}
	c.WriteString("\"/>\n")
}

var svgAnchors = map[anchor]string{start: "start", middle: "middle", end: "end"}

func (c *svgCanvas) text(l label) {
	fmt.Fprintf(c, `<text x="%.2f" y="%.2f" font-size="%.2f" font-weight="%s" text-anchor="%s">%s</text>`+"\n",
		l.at.X, l.at.Y, l.points*point, l.weight, svgAnchors[l.anchor], html.EscapeString(l.words))
}
