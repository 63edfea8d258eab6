// Package svg converts an SVG drawing to a page of PDF, for package pdf to draw. The two have the same model of
// painting, so this package resolves what only SVG has (styles, units, references, markers, the layout of text) and
// leaves the pixels to PDFium. It never opens a file or a URL, and what it cannot convert is an error, not left out.
package svg

import (
	"context"
	"errors"
	"fmt"
	"image"
	"strings"

	"github.com/likewise/likewise/internal/geom"
)

const (
	// pixelsPerInch is CSS's definition of the unit px.
	pixelsPerInch = 96
	// pageSide is the longer side of the page of PDF, in points. It is arbitrary, as the page is stretched when drawn.
	pageSide = 1000
)

// A Drawing is an SVG file that is ready to draw.
type Drawing struct {
	PDF     []byte   // one page, of the same shape as Inches; only PDFium need be able to read it
	Inches  geom.Vec // the size that the file states
	ToScale bool     // whether it states that in a unit of paper, and not of a screen
}

// An UnsupportedError reports a part of a valid file that cannot be drawn, or a limit that the file is over.
type UnsupportedError struct {
	Line   int
	What   string
	Remedy string
}

func (e *UnsupportedError) Error() string {
	return fmt.Sprintf("line %d: %s cannot be drawn (%s)", e.Line, e.What, e.Remedy)
}

const exportIt = "export the SVG as PDF or PNG"

// A Decoder decodes a picture that is embedded in a drawing. It refuses one of more than maxPixels.
type Decoder func(data []byte, maxPixels int64) (image.Image, error)

// Convert reads an SVG file, which may be compressed with gzip.
func Convert(ctx context.Context, data []byte, decode Decoder) (Drawing, error) {
	doc, err := parseDocument(data)
	if err != nil {
		return Drawing{}, err
	}
	c := newConverter(ctx, doc, decode)
	root := c.newScope(doc.root, scope{scale: 1})
	viewBox, hasViewBox := root.viewBox()
	size := statedSize(root, viewBox.Size())

	page := geom.Box{Max: size}
	root.viewport = size
	if size == (geom.Vec{}) {
		root.viewport = geom.V(300, 150) // as in a browser
	}
	drawn := c.withEffects(root, func(s scope) extent {
		if hasViewBox {
			s.viewport = viewBox.Size()
			return c.transformed(s, s.fit(viewBox, page), c.children)
		}
		return c.children(s)
	})
	if size == (geom.Vec{}) && len(drawn) > 0 {
		// The margin is for strokes, which an extent leaves out.
		box := drawn.box()
		margin := geom.V(1, 1).Times(max(box.Size().X, box.Size().Y) / 10)
		page = geom.Box{Min: box.Min.Sub(margin), Max: box.Max.Add(margin)}
		size = page.Size()
	}
	content := c.cut(0)
	for _, name := range []string{"background-color", "background"} {
		if colour, ok := root.colour(root.own(name)); ok {
			c.paintColour(colour, rectangle(page).operators()+"f")
		}
	}
	if c.err != nil {
		return Drawing{}, c.err
	}
	if !(size.X > 0 && size.Y > 0) {
		return Drawing{}, errors.New("it has no size")
	}
	k := pageSide / max(size.X, size.Y)
	toPage := transform{k, 0, 0, -k, -k * page.Min.X, k * page.Max.Y} // in PDF, y points up
	_, unit := splitUnit(doc.root.attr("width"))
	return Drawing{
		PDF:     c.File(size.Times(k), toPage.operands()+"cm\n"+c.cut(0)+content),
		Inches:  size.Times(1.0 / pixelsPerInch),
		ToScale: unit != "px" && absoluteUnit(unit) > 1,
	}, nil
}

// statedSize returns the size of the root in px, or zero if it has none. The view box stands in for what is missing.
func statedSize(root scope, viewBox geom.Vec) geom.Vec {
	side := func(name string) float64 {
		if strings.HasSuffix(strings.TrimSpace(root.attr(name)), "%") {
			return 0
		}
		return root.length(root.attr(name), 0)
	}
	switch w, h := side("width"), side("height"); {
	case w > 0 && h > 0:
		return geom.V(w, h)
	case w > 0 && viewBox.X > 0:
		return viewBox.Times(w / viewBox.X)
	case h > 0 && viewBox.Y > 0:
		return viewBox.Times(h / viewBox.Y)
	}
	return viewBox
}
