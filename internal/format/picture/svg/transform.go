package svg

import (
	"math"
	"strings"

	"github.com/likewise/likewise/internal/format/picture/pdf"
	"github.com/likewise/likewise/internal/geom"
)

// A transform is an affine map, in the order that SVG and PDF share: x' = ax + cy + e and y' = bx + dy + f.
type transform struct{ a, b, c, d, e, f float64 }

var identity = transform{a: 1, d: 1}

func translation(by geom.Vec) transform { return transform{1, 0, 0, 1, by.X, by.Y} }

func scaling(x, y float64) transform { return transform{a: x, d: y} }

func rotation(radians float64) transform {
	sin, cos := math.Sincos(radians)
	return transform{a: cos, b: sin, c: -sin, d: cos}
}

// unitTo maps the unit square to a box.
func unitTo(box geom.Box) transform {
	return translation(box.Min).times(scaling(box.Size().X, box.Size().Y))
}

// times returns the map that applies u and then t.
func (t transform) times(u transform) transform {
	origin := t.apply(geom.V(u.e, u.f))
	return transform{t.a*u.a + t.c*u.b, t.b*u.a + t.d*u.b, t.a*u.c + t.c*u.d, t.b*u.c + t.d*u.d, origin.X, origin.Y}
}

func (t transform) apply(p geom.Vec) geom.Vec {
	return geom.V(t.a*p.X+t.c*p.Y+t.e, t.b*p.X+t.d*p.Y+t.f)
}

// about returns t with its fixed point moved from the origin to centre.
func (t transform) about(centre geom.Vec) transform {
	return translation(centre).times(t).times(translation(centre.Times(-1)))
}

// scale returns the factor by which lengths grow, as a geometric mean over directions.
func (t transform) scale() float64 { return math.Sqrt(math.Abs(t.a*t.d - t.b*t.c)) }

func (t transform) operands() string { return pdf.Operands(t.a, t.b, t.c, t.d, t.e, t.f) }

// transform reads a list of transforms, in the syntax of SVG or of CSS.
func (s scope) transform(list string) transform {
	all := identity
	for item := range strings.SplitSeq(list, ")") {
		name, arguments, _ := strings.Cut(item, "(")
		if name = strings.TrimFunc(name, isSeparator); name == "" || name == "none" {
			continue
		}
		t, ok := s.oneTransform(name, arguments)
		if !ok {
			s.refuse("the transform "+quote(list), exportIt)
		}
		all = all.times(t)
	}
	return all
}

func (s scope) oneTransform(name, arguments string) (_ transform, ok bool) {
	words := strings.FieldsFunc(arguments, isSeparator)
	n, isPlain := parseNumbers(arguments)
	switch {
	case isPlain && name == "matrix" && len(n) == 6:
		return transform{n[0], n[1], n[2], n[3], n[4], n[5]}, true
	case isPlain && name == "scale" && (len(n) == 1 || len(n) == 2):
		return scaling(n[0], n[len(n)-1]), true
	case isPlain && name == "rotate" && len(n) == 3:
		return rotation(n[0] * math.Pi / 180).about(geom.V(n[1], n[2])), true
	case isPlain && name == "translate" && len(n) == 2:
		return translation(geom.V(n[0], n[1])), true
	case name == "translate" && len(words) == 2:
		return translation(geom.V(s.length(words[0], s.viewport.X), s.length(words[1], s.viewport.Y))), true
	case len(words) != 1:
		return identity, false
	}
	switch word := words[0]; name {
	case "translate", "translateX":
		return translation(geom.V(s.length(word, s.viewport.X), 0)), true
	case "translateY":
		return translation(geom.V(0, s.length(word, s.viewport.Y))), true
	case "scaleX":
		return scaling(s.length(word, 1), 1), true
	case "scaleY":
		return scaling(1, s.length(word, 1)), true
	case "rotate":
		return rotation(s.angle(word)), true
	case "skewX":
		return transform{a: 1, c: math.Tan(s.angle(word)), d: 1}, true
	case "skewY":
		return transform{a: 1, b: math.Tan(s.angle(word)), d: 1}, true
	}
	return identity, false
}

// ownTransform returns the element's transform, about its origin. The element's extent is that before the transform.
func (s scope) ownTransform(drawn extent) transform {
	for _, name := range []string{"rotate", "scale", "translate"} {
		if value := s.own(name); value != "" && value != "none" && value != s.attr(name) {
			s.refuse("the CSS property "+name, exportIt)
		}
	}
	list := s.own("transform")
	if list == "" {
		return identity
	}
	box := geom.Box{Max: s.viewport}
	if kind := s.own("transform-box"); kind != "" && kind != "view-box" {
		box = drawn.box()
	}
	s.viewport = box.Size() // what percentages are of
	x, y := "0", "0"
	if words := strings.Fields(s.own("transform-origin")); len(words) > 0 {
		x, y = words[0], append(words, "center")[1]
		if x == "top" || x == "bottom" || y == "left" || y == "right" {
			x, y = y, x
		}
		percent := strings.NewReplacer("left", "0%", "top", "0%", "center", "50%", "right", "100%", "bottom", "100%")
		x, y = percent.Replace(x), percent.Replace(y)
	}
	return s.transform(list).about(box.Min.Add(geom.V(s.length(x, s.viewport.X), s.length(y, s.viewport.Y))))
}

func (s scope) viewBox() (_ geom.Box, ok bool) {
	n, ok := parseNumbers(strings.ReplaceAll(s.attr("viewBox"), "px", ""))
	if !ok || len(n) != 4 || n[2] <= 0 || n[3] <= 0 {
		return geom.Box{}, false
	}
	return boxAt(geom.V(n[0], n[1]), geom.V(n[2], n[3])), true
}

func boxAt(corner, size geom.Vec) geom.Box { return geom.Box{Min: corner, Max: corner.Add(size)} }

// fit maps a view box into a viewport, as the element's preserveAspectRatio says.
func (s scope) fit(viewBox, viewport geom.Box) transform {
	how := s.attr("preserveAspectRatio")
	x, y := viewport.Size().X/viewBox.Size().X, viewport.Size().Y/viewBox.Size().Y
	switch {
	case strings.Contains(how, "none"):
	case strings.Contains(how, "slice"):
		x, y = max(x, y), max(x, y)
	default:
		x, y = min(x, y), min(x, y)
	}
	share := func(axis string) float64 { // of the room that is left, which goes before the view box
		switch {
		case strings.Contains(how, axis+"Min"):
			return 0
		case strings.Contains(how, axis+"Max"):
			return 1
		}
		return 0.5
	}
	room := viewport.Size().Sub(geom.V(x*viewBox.Size().X, y*viewBox.Size().Y))
	corner := viewport.Min.Add(geom.V(room.X*share("x"), room.Y*share("Y")))
	return translation(corner).times(scaling(x, y)).times(translation(viewBox.Min.Times(-1)))
}
