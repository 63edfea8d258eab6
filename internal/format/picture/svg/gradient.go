package svg

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mazznoer/csscolorparser"

	"github.com/likewise/likewise/internal/format/picture/pdf"
	"github.com/likewise/likewise/internal/geom"
)

type stop struct {
	offset float64
	colour csscolorparser.Color
}

func (c *converter) paintGradient(s scope, box geom.Box, opacity float64, operators string) {
	stops := c.stops(s)
	if len(stops) == 0 {
		return
	}
	if last := stops[len(stops)-1].colour; !slices.ContainsFunc(stops, func(s stop) bool { return s.colour != last }) {
		last.A *= opacity
		c.paintColour(last, operators)
		return
	}
	if method := s.attr("spreadMethod"); method == "repeat" || method == "reflect" {
		s.refuse("a gradient that repeats", exportIt)
	}
	choice := cmp.Or(s.attr("gradientUnits"), "objectBoundingBox")
	if choice == "objectBoundingBox" {
		s.viewport = geom.V(1, 1)
	}
	toUser := units(choice, box).times(s.transform(s.attr("gradientTransform")))
	if toUser.scale() == 0 {
		return
	}
	shade := func(channels func(csscolorparser.Color) string) string {
		return c.patterned("<</PatternType 2/Matrix["+toUser.operands()+"]/Shading<</ColorSpace/DeviceRGB/Extend[true true]"+
			s.gradientShape()+"/Function"+ramp(stops, channels)+">>>>", operators)
	}
	content := shade(func(c csscolorparser.Color) string { return pdf.Operands(c.R, c.G, c.B) })
	if slices.ContainsFunc(stops, func(s stop) bool { return s.colour.A < 1 }) { // PDF's gradients are opaque
		content = c.masked(content, "Luminosity", shade(func(c csscolorparser.Color) string { return pdf.Operands(c.A, c.A, c.A) }))
	}
	c.writeFaded(content, opacity)
}

// stops returns the stops of a gradient, in order, and with one at each end.
func (c *converter) stops(gradient scope) (stops []stop) {
	offset := 0.0
	for _, e := range gradient.children {
		if e.name != "stop" || !c.admit(e) {
			continue
		}
		s := c.newScope(e, gradient)
		colour, ok := s.colour(cmp.Or(s.own("stop-color"), "black"))
		if !ok {
			s.refuse("the colour "+quote(s.own("stop-color")), "write it as #rrggbb")
		}
		colour.A *= s.opacity(s.own("stop-opacity"))
		offset = min(max(offset, s.length(s.attr("offset"), 1)), 1)
		stops = append(stops, stop{offset, colour})
	}
	if len(stops) == 0 {
		return nil
	}
	return slices.Concat([]stop{{0, stops[0].colour}}, stops, []stop{{1, stops[len(stops)-1].colour}})
}

// gradientShape returns the entries of a shading that say where it starts and ends.
func (s scope) gradientShape() string {
	x := func(values ...string) float64 { return s.length(cmp.Or(values...), s.viewport.X) }
	y := func(values ...string) float64 { return s.length(cmp.Or(values...), s.viewport.Y) }
	if s.name == "linearGradient" {
		return "/ShadingType 2/Coords[" + pdf.Operands(x(s.attr("x1")), y(s.attr("y1")), x(s.attr("x2"), "100%"), y(s.attr("y2"))) + "]"
	}
	cx, cy := cmp.Or(s.attr("cx"), "50%"), cmp.Or(s.attr("cy"), "50%")
	return "/ShadingType 3/Coords[" +
		pdf.Operands(x(s.attr("fx"), cx), y(s.attr("fy"), cy), s.length(s.attr("fr"), s.diagonal())) +
		pdf.Operands(x(cx), y(cy), s.length(cmp.Or(s.attr("r"), "50%"), s.diagonal())) + "]"
}

// ramp returns the PDF function that goes from each stop to the next.
func ramp(stops []stop, channels func(csscolorparser.Color) string) string {
	var functions strings.Builder
	var bounds []float64
	for i, to := range stops[1:] {
		if from := stops[i]; to.offset > from.offset {
			functions.WriteString("<</FunctionType 2/Domain[0 1]/N 1/C0[" + channels(from.colour) + "]/C1[" + channels(to.colour) + "]>>")
			bounds = append(bounds, from.offset)
		}
	}
	return "<</FunctionType 3/Domain[0 1]/Functions[" + functions.String() + "]/Bounds[" + pdf.Operands(bounds[1:]...) +
		"]/Encode[" + strings.Repeat("0 1 ", len(bounds)) + "]>>"
}
