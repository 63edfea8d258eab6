package svg

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mazznoer/csscolorparser"
	"golang.org/x/net/html"

	"github.com/likewise/likewise/internal/format/picture/pdf"
	"github.com/likewise/likewise/internal/geom"
)

// paint fills or strokes a shape whose bounds are box. The property is "fill" or "stroke", and draw returns the
// operators that apply the current colour.
func (c *converter) paint(s scope, property string, box geom.Box, draw func() string) {
	opacity := s.opacity(s.inherited(property + "-opacity"))
	value := s.paintValue(property)
	if url, fallback, ok := cutURL(value); ok {
		value = cmp.Or(fallback, "none")
		switch e := s.target(url); {
		case e == nil:
		case e.name == "pattern":
			c.paintPattern(s.template(e), box, opacity, draw())
			return
		case e.name == "linearGradient" || e.name == "radialGradient":
			c.paintGradient(s.template(e), box, opacity, draw())
			return
		default:
			s.refuse("paint of the kind "+e.name, exportIt)
		}
	}
	if strings.EqualFold(value, "none") {
		return
	}
	colour, ok := s.colour(value)
	if !ok {
		s.refuse("the colour "+quote(value), "write it as #rrggbb")
	}
	colour.A *= opacity
	c.paintColour(colour, draw())
}

func (s scope) paintValue(property string) string {
	value := s.inherited(property)
	if other, ok := strings.CutPrefix(value, "context-"); ok && (other == "fill" || other == "stroke") {
		if s.context == nil {
			return "none"
		}
		return s.context.paintValue(other)
	}
	if property == "fill" {
		return cmp.Or(value, "black")
	}
	return cmp.Or(value, "none")
}

func (c *converter) paintColour(colour csscolorparser.Color, operators string) {
	rgb := pdf.Operands(colour.R, colour.G, colour.B)
	c.write("q ")
	if colour.A < 1 {
		c.write(c.state("/ca " + pdf.Operands(colour.A) + "/CA " + pdf.Operands(colour.A)))
	}
	c.write(rgb, "rg ", rgb, "RG\n", operators, " Q\n")
}

// patterned returns operators that paint with one of PDF's patterns. They are in a form, because a pattern is placed
// in the units of the form that uses it.
func (c *converter) patterned(pattern, operators string) string {
	name := c.Resource("Pattern", pattern)
	return c.form("", "/Pattern cs /Pattern CS "+name+"scn "+name+"SCN\n"+operators)
}

func (c *converter) writeFaded(content string, opacity float64) {
	if opacity < 1 {
		content = "q " + c.state("/ca "+pdf.Operands(opacity)) + c.form(isolated, content) + "Q\n"
	}
	c.write(content)
}

// template returns the scope of a gradient or a pattern, with the attributes and children that it takes from those
// that it refers to.
func (s scope) template(e *element) scope {
	whole := *e
	whole.node = &html.Node{Attr: e.node.Attr}
	isElement := func(e *element) bool { return e.name != "" }
	for next, steps := s.target(e.attr("href")), 0; next != nil && steps < maxDepth; next, steps = s.target(next.attr("href")), steps+1 {
		whole.node.Attr = slices.Concat(whole.node.Attr, next.node.Attr)
		if !slices.ContainsFunc(whole.children, isElement) {
			whole.children = next.children
		}
	}
	template := s.definition(e)
	whole.declared = e.declared
	template.element = &whole
	return template
}

func (c *converter) paintPattern(s scope, box geom.Box, opacity float64, operators string) {
	region := s.region(cmp.Or(s.attr("patternUnits"), "objectBoundingBox"), box, "0", "0")
	size := region.Size()
	if !(size.X > 0 && size.Y > 0) {
		return
	}
	// PDFium rounds the step to whole pixels if a tile starts at the origin, and the error adds up. So this one does not.
	tile := boxAt(size, size)
	inside := translation(tile.Min)
	if _, ok := s.viewBox(); ok {
		inside = s.enter(tile)
	} else {
		inside = inside.times(units(s.attr("patternContentUnits"), geom.Box{Max: box.Size()}))
	}
	toUser := s.transform(s.attr("patternTransform")).times(translation(region.Min))
	s.scale *= toUser.scale()
	content := c.layer(func() { c.transformed(s, inside, c.children) })
	entries := "/PatternType 1/PaintType 1/TilingType 1/BBox[" + pdf.Operands(tile.Min.X, tile.Min.Y, tile.Max.X, tile.Max.Y) +
		"]/XStep " + pdf.Operands(size.X) + "/YStep " + pdf.Operands(size.Y) + "/Matrix[" + toUser.operands() + "]"
	c.writeFaded(c.patterned(pdf.Stream(entries, content), operators), opacity)
}
