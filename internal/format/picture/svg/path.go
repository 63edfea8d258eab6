package svg

import (
	"math"
	"strings"

	"github.com/likewise/likewise/internal/format/picture/pdf"
	"github.com/likewise/likewise/internal/geom"
)

// A path is an outline in the segments that PDF has.
type path []segment

type segment struct {
	operator byte     // PDF's: m moves, l draws a line, c a cubic Bézier curve, and h closes
	from, to geom.Vec // from is to, in a move
	control  [2]geom.Vec
	inArc    bool // it ends inside an arc, where no marker goes
}

// end returns the current point.
func (p path) end() geom.Vec {
	if len(p) == 0 {
		return geom.Vec{}
	}
	return p[len(p)-1].to
}

func (p *path) move(to geom.Vec) { *p = append(*p, segment{operator: 'm', from: to, to: to}) }

func (p *path) line(to geom.Vec) { *p = append(*p, segment{operator: 'l', from: p.end(), to: to}) }

func (p *path) close(start geom.Vec) {
	*p = append(*p, segment{operator: 'h', from: p.end(), to: start})
}

func (p *path) curve(first, second, to geom.Vec) {
	*p = append(*p, segment{operator: 'c', from: p.end(), to: to, control: [2]geom.Vec{first, second}})
}

func (p *path) quadratic(control, to geom.Vec) {
	p.curve(p.end().Lerp(control, 2.0/3), to.Lerp(control, 2.0/3), to)
}

// arc adds a part of an ellipse whose axes are turned by tilt radians, as curves of at most a quarter turn.
func (p *path) arc(radii geom.Vec, tilt float64, isLarge, isClockwise bool, to geom.Vec) {
	from := p.end()
	if from == to {
		return
	}
	if radii.X == 0 || radii.Y == 0 {
		p.line(to)
		return
	}
	// Work where the ellipse is a circle of radius 1, or the least that reaches, and the chord's middle is the origin.
	rx, ry := math.Abs(radii.X), math.Abs(radii.Y)
	half := scaling(1/rx, 1/ry).times(rotation(-tilt)).apply(to.Sub(from).Times(0.5))
	radius := max(1, half.Length())
	centre := geom.V(-half.Y, half.X).Times(math.Sqrt(max(radius*radius/half.Dot(half)-1, 0)))
	if isLarge == isClockwise {
		centre = centre.Times(-1)
	}
	first := half.Times(-1).Sub(centre)
	start, sweep := math.Atan2(first.Y, first.X), 2*math.Asin(min(half.Length()/radius, 1))
	if isLarge {
		sweep = 2*math.Pi - sweep
	}
	const slack = 1e-6 // so that rounding does not split a quarter turn
	parts := min(max(int(math.Ceil(sweep/(math.Pi/2)-slack)), 1), 4)
	step := sweep / float64(parts)
	if !isClockwise {
		step = -step
	}
	fromUnitCircle := translation(from.Lerp(to, 0.5)).times(rotation(tilt)).times(scaling(rx, ry)).
		times(translation(centre)).times(scaling(radius, radius))
	handle := 4.0 / 3 * math.Tan(step/4)
	for i := range parts {
		a := fromUnitCircle.times(rotation(start + step*float64(i)))
		b := a.times(rotation(step))
		p.curve(a.apply(geom.V(1, handle)), b.apply(geom.V(1, -handle)), b.apply(geom.V(1, 0)))
		(*p)[len(*p)-1].inArc = i < parts-1
	}
	(*p)[len(*p)-1].to = to
}

// maxSegments bounds a path. The coast of a detailed map has 100,000.
const maxSegments = 1_000_000

// parsePath reads the attribute d.
func parsePath(data string) (p path, ok bool) {
	s := scanner{rest: data}
	var command, previous byte  // previous is in upper case
	var start, control geom.Vec // of the subpath, and the last control point
	for s.more() && len(p) < maxSegments {
		if c := s.rest[0]; c >= 'A' {
			command, s.rest = c, s.rest[1:]
		} else if previous == 'Z' {
			return nil, false
		}
		at, upper := p.end(), command&^('a'-'A')
		if len(p) == 0 && upper != 'M' {
			return nil, false
		}
		var origin geom.Vec
		if command != upper {
			origin = at
		}
		point := func() geom.Vec { return origin.Add(geom.V(s.number(), s.number())) }
		mirrored := func(after string) geom.Vec { // the first control point of a smooth curve
			if strings.IndexByte(after, previous) < 0 {
				return at
			}
			return control.Lerp(at, 2)
		}
		switch upper {
		case 'M':
			start = point()
			p.move(start)
			command -= 'M' - 'L' // what further points mean
		case 'L':
			p.line(point())
		case 'H':
			p.line(geom.V(origin.X+s.number(), at.Y))
		case 'V':
			p.line(geom.V(at.X, origin.Y+s.number()))
		case 'C':
			first := point()
			control = point()
			p.curve(first, control, point())
		case 'S':
			first := mirrored("CS")
			control = point()
			p.curve(first, control, point())
		case 'Q':
			control = point()
			p.quadratic(control, point())
		case 'T':
			control = mirrored("QT")
			p.quadratic(control, point())
		case 'A':
			p.arc(geom.V(s.number(), s.number()), s.number()*math.Pi/180, s.flag(), s.flag(), point())
		case 'Z':
			p.close(start)
		default:
			return nil, false
		}
		previous = upper
	}
	return p, !s.failed && s.rest == ""
}

func (p path) transformed(t transform) path {
	mapped := make(path, len(p))
	for i, s := range p {
		s.from, s.to, s.control = t.apply(s.from), t.apply(s.to), [2]geom.Vec{t.apply(s.control[0]), t.apply(s.control[1])}
		mapped[i] = s
	}
	return mapped
}

// operators returns the path in the syntax of PDF.
func (p path) operators() string {
	var text []byte
	for i, s := range p {
		if i > 0 && p[i-1].operator == 'h' && s.operator != 'm' {
			text = append(text, pdf.Operands(s.from.X, s.from.Y)+"m\n"...)
		}
		if s.operator == 'h' && p[i-1].operator == 'm' { // a dot, which PDFium draws only as a line
			s.operator = 'l'
		}
		if s.operator == 'c' {
			text = append(text, pdf.Operands(s.control[0].X, s.control[0].Y, s.control[1].X, s.control[1].Y)...)
		}
		if s.operator != 'h' {
			text = append(text, pdf.Operands(s.to.X, s.to.Y)...)
		}
		text = append(text, s.operator, '\n')
	}
	return string(text)
}

// An extent is the corners of the bounding box of what has been drawn, without strokes. It is empty if nothing has.
type extent []geom.Vec

func (e extent) box() geom.Box {
	if len(e) == 0 {
		return geom.Box{}
	}
	return geom.Bounds(geom.Polyline(e...))
}

// with returns the extent that also holds more points.
func (e extent) with(more ...geom.Vec) extent {
	if len(more) == 0 {
		return e
	}
	box := extent(append(more[:len(more):len(more)], e...)).box()
	return extent{box.Min, geom.V(box.Max.X, box.Min.Y), box.Max, geom.V(box.Min.X, box.Max.Y)}
}

func (e extent) transformed(t transform) extent {
	return extent(nil).with(geom.Polyline(e...).Map(t.apply).Points...)
}

func (p path) extent() extent {
	var points []geom.Vec
	for _, s := range p {
		points = s.appendPoints(points)
	}
	return extent(nil).with(points...)
}

func (p path) length() (length float64) {
	for _, s := range p {
		length += geom.Polyline(s.appendPoints([]geom.Vec{s.from})...).Length()
	}
	return length
}

// appendPoints adds points along the segment, up to its end.
func (s segment) appendPoints(points []geom.Vec) []geom.Vec {
	const samples = 8 // of a curve; those of a circle then miss its box by 0.5% of the radius at most
	for i := 1; s.operator == 'c' && i < samples; i++ {
		t := float64(i) / samples
		a, b, c := s.from.Lerp(s.control[0], t), s.control[0].Lerp(s.control[1], t), s.control[1].Lerp(s.to, t)
		points = append(points, a.Lerp(b, t).Lerp(b.Lerp(c, t), t))
	}
	return append(points, s.to)
}
