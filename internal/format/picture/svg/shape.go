package svg

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/likewise/likewise/internal/format/picture/pdf"
	"github.com/likewise/likewise/internal/geom"
)

// outline returns the path of a shape, and whether the element is one.
func (s scope) outline() (p path, isShape bool) {
	switch s.name {
	case "path":
		data := s.own("d")
		if inside, ok := strings.CutPrefix(data, "path("); ok {
			data = strings.Trim(inside, `"')`)
		}
		p, ok := parsePath(data)
		if !ok && data != "none" {
			s.refuse("the path "+quote(data)+", which is invalid or too long,", exportIt)
		}
		return p, true
	case "rect":
		size, radii := s.point("width", "height"), s.radii()
		return roundedRectangle(boxAt(s.point("x", "y"), size), geom.V(min(radii.X, size.X/2), min(radii.Y, size.Y/2))), true
	case "circle":
		r := s.length(s.own("r"), s.diagonal())
		return ellipse(s.point("cx", "cy"), geom.V(r, r)), true
	case "ellipse":
		return ellipse(s.point("cx", "cy"), s.radii()), true
	case "line":
		p.move(s.point("x1", "y1"))
		p.line(s.point("x2", "y2"))
		return p, true
	case "polyline", "polygon":
		points := strings.TrimSpace(s.attr("points"))
		if points == "" {
			return nil, true
		}
		p, ok := parsePath("M" + points)
		if !ok {
			s.refuse("the invalid points "+quote(points), exportIt)
		} else if s.name == "polygon" {
			p.close(p[0].to)
		}
		return p, true
	}
	return nil, false
}

// radii returns rx and ry, each of which stands in for the other.
func (s scope) radii() geom.Vec {
	x, y := s.own("rx"), s.own("ry")
	return geom.V(s.length(cmp.Or(x, y), s.viewport.X), s.length(cmp.Or(y, x), s.viewport.Y))
}

func rectangle(box geom.Box) path { return roundedRectangle(box, geom.Vec{}) }

func roundedRectangle(box geom.Box, radii geom.Vec) (p path) {
	if size := box.Size(); size.X <= 0 || size.Y <= 0 {
		return nil
	}
	if radii.X <= 0 || radii.Y <= 0 {
		radii = geom.Vec{}
	}
	left, top, right, bottom := box.Min.X, box.Min.Y, box.Max.X, box.Max.Y
	p.move(geom.V(left+radii.X, top))
	for _, corner := range [][2]geom.Vec{
		{geom.V(right-radii.X, top), geom.V(right, top+radii.Y)},
		{geom.V(right, bottom-radii.Y), geom.V(right-radii.X, bottom)},
		{geom.V(left+radii.X, bottom), geom.V(left, bottom-radii.Y)},
		{geom.V(left, top+radii.Y), geom.V(left+radii.X, top)},
	} {
		p.line(corner[0])
		p.arc(radii, 0, false, true, corner[1])
	}
	p.close(p[0].to)
	return p
}

func ellipse(centre, radii geom.Vec) (p path) {
	if radii.X <= 0 || radii.Y <= 0 {
		return nil
	}
	across := geom.V(radii.X, 0)
	p.move(centre.Add(across))
	p.arc(radii, 0, false, true, centre.Sub(across))
	p.arc(radii, 0, false, true, centre.Add(across))
	p.close(p[0].to)
	return p
}

// shape paints an outline in the style of s. Gradients and patterns are fitted to box.
func (c *converter) shape(s scope, p path, box geom.Box) {
	if visibility := s.inherited("visibility"); len(p) == 0 || visibility == "hidden" || visibility == "collapse" {
		return
	}
	if s.clipping {
		c.write(p.filled(s.inherited("clip-rule")), "\n")
		return
	}
	var done []string
	for _, step := range append(strings.Fields(s.inherited("paint-order")), "fill", "stroke", "markers") {
		if slices.Contains(done, step) {
			continue
		}
		done = append(done, step)
		switch step {
		case "fill":
			c.paint(s, "fill", box, func() string { return p.filled(s.inherited("fill-rule")) })
		case "stroke":
			if s.strokeWidth() > 0 {
				c.paint(s, "stroke", box, func() string { return s.pen(p) + p.operators() + "S" })
			}
		case "markers":
			c.markers(s, p)
		}
	}
}

// filled returns the operators that fill p. It leaves out straight subpaths, which PDFium would fill with a hairline.
func (p path) filled(rule string) string {
	var kept path
	for len(p) > 0 {
		subpath := p[:cmp.Or(1+slices.IndexFunc(p[1:], func(s segment) bool { return s.operator == 'm' }), len(p))]
		if p = p[len(subpath):]; !subpath.isStraight() {
			kept = append(kept, subpath...)
		}
	}
	return kept.operators() + "f" + evenOdd(rule)
}

// isStraight reports whether all of p, which is not empty, is on one line.
func (p path) isStraight() bool {
	const tolerance = 1e-6 // the sine of an angle
	var direction geom.Vec
	for _, s := range p {
		for _, point := range s.appendPoints(nil) {
			v := point.Sub(p[0].to)
			if direction = cmp.Or(direction, v); math.Abs(direction.Cross(v)) > tolerance*direction.Length()*v.Length() {
				return false
			}
		}
	}
	return true
}

// evenOdd returns the suffix that a fill rule adds to an operator of PDF.
func evenOdd(rule string) string {
	if rule == "evenodd" {
		return "*"
	}
	return ""
}

// strokeUnit returns the unit of a stroke's width and dashes, in user units.
func (s scope) strokeUnit() float64 {
	if s.own("vector-effect") == "non-scaling-stroke" {
		return 1 / s.scale
	}
	return 1
}

func (s scope) strokeWidth() float64 {
	return s.length(cmp.Or(s.inherited("stroke-width"), "1"), s.diagonal()) * s.strokeUnit()
}

// pen returns the operators that set the width, the ends, the corners and the dashes of a stroke.
func (s scope) pen(p path) string {
	index := func(property string, values ...string) float64 { // in PDF's order
		return float64(max(slices.Index(values, s.inherited(property)), 0))
	}
	pen := pdf.Operands(s.strokeWidth()) + "w " +
		pdf.Operands(index("stroke-linecap", "butt", "round", "square")) + "J " +
		pdf.Operands(index("stroke-linejoin", "miter", "round", "bevel")) + "j " +
		pdf.Operands(s.length(cmp.Or(s.inherited("stroke-miterlimit"), "4"), 0)) + "M\n"

	dashes := s.lengths(s.inherited("stroke-dasharray"), s.diagonal())
	if len(dashes) == 0 || slices.Min(dashes) < 0 || slices.Max(dashes) == 0 {
		return pen
	}
	unit := s.strokeUnit()
	if stated := s.length(s.attr("pathLength"), 0); stated > 0 {
		unit = p.length() / stated
	}
	if len(dashes)%2 == 1 {
		dashes = append(dashes, dashes...)
	}
	period := 0.0
	for i := range dashes {
		// PDFium gives a dash of no length, which is how dots are drawn, a tenth of a unit, however large that is.
		dashes[i] = max(dashes[i]*unit, s.strokeWidth()/1000)
		period += dashes[i]
	}
	offset := s.length(s.inherited("stroke-dashoffset"), s.diagonal()) * unit
	return pen + "[" + pdf.Operands(dashes...) + "] " + pdf.Operands(offset-period*math.Floor(offset/period)) + "d\n"
}
