package figure

import (
	"fmt"
	"math"
	"slices"
	"sync"

	"github.com/likewise/likewise/internal/geom"
)

// MaxSides is the most sides of a regular polygon that has a name.
const MaxSides = 12

// regularity is how much the radii of a circle or regular polygon may differ, as a share of the largest.
const regularity = 0.07

var polygonNames = map[int]string{3: "triangle", 4: "square", 5: "pentagon", 6: "hexagon", 7: "heptagon", 8: "octagon", 9: "nonagon", 10: "decagon", 12: "dodecagon", 11: "hendecagon"}

// standardKinds lists the circle, the line, and then the regular polygons from the triangle on, each standing on a side.
var standardKinds = sync.OnceValue(func() []*Kind {
	kind := func(name string, sides, turns int, path geom.Path) *Kind {
		symmetry := Symmetry{Turns: turns, Mirror: geom.Reflection(90)}
		return &Kind{Name: name, Noun: name, Model: NewPart(path).Shape, Sides: sides, symmetry: func() Symmetry { return symmetry }}
	}
	kinds := []*Kind{kind("circle", 0, 0, geom.Circle()), kind("line", 1, 2, geom.Polyline(geom.V(-1, 0), geom.V(1, 0)))}
	for n := 3; n <= MaxSides; n++ {
		kinds = append(kinds, kind(polygonNames[n], n, n, geom.Regular(n).Place(geom.Rotation(180+180/float64(n)), geom.Vec{})))
	}
	return kinds
})

// Polygon returns the kind of the regular polygon, or nil if there is none with that many sides.
func Polygon(sides int) *Kind {
	if sides < 3 || sides > MaxSides {
		return nil
	}
	return standardKinds()[sides-1]
}

// standardKind recognises a circle, a line or a regular polygon.
func standardKind(s *Shape) (_ sorting, ok bool) {
	if len(s.Paths) != 1 || s.Picture != nil {
		return sorting{}, false
	}
	path := s.Paths[0]
	if !path.Closed {
		return sorting{standardKinds()[1], geom.Rotation(path.Points[0].Angle())}, len(path.Points) == 2
	}
	var sides []float64
	for a, b := range path.Segments() {
		if a.Length() < 1-regularity {
			return sorting{}, false
		}
		sides = append(sides, a.Distance(b))
	}
	straight, curved := s.Sides()
	if straight == 0 && curved == 1 {
		return sorting{standardKinds()[0], geom.Identity}, true
	}
	k := Polygon(straight)
	if k == nil || curved > 0 || slices.Min(sides) < (1-1.5*regularity)*slices.Max(sides) {
		return sorting{}, false
	}
	var mean geom.Vec // of the corners' directions, with the period stretched to a full turn
	for _, at := range path.Points {
		mean = mean.Add(geom.Polar(1, float64(straight)*(at.Angle()-k.Model.Paths[0].Points[0].Angle())))
	}
	return sorting{k, geom.Rotation(mean.Angle() / float64(straight))}, true
}

// describe returns the noun and the number of sides of a shape that has no standard kind.
func describe(s *Shape) (noun string, sides int) {
	straight, curved := s.Sides()
	switch {
	case s.Picture != nil:
		return "object", 0
	case len(s.Paths) == 2 && straight == 2 && curved == 0:
		return "cross", 0
	case len(s.Paths) != 1:
		return "shape", 0
	case !s.Closed() && curved > 0:
		return "curve", 0
	case !s.Closed():
		return "bent line", straight
	case curved == 0:
		return describePolygon(s.Paths[0])
	case straight == 0 && curved == 1 && isEllipse(s):
		return "oval", 0
	}
	return "shape", 0
}

func describePolygon(path geom.Path) (noun string, sides int) {
	const slack = 8 // degrees
	n, right, alternating := len(path.Points), 0, 0
	for i := range n {
		if math.Abs(math.Abs(path.Turn(i))-90) < slack {
			right++
		}
		if path.Turn(i)*path.Turn((i+1)%n) < 0 && math.Abs(path.Turn(i)-path.Turn((i+2)%n)) < 3*slack {
			alternating++
		}
	}
	switch {
	case n == 3:
		return "triangle", n
	case n == 4 && right == n:
		return "rectangle", n
	case n >= 6 && alternating == n:
		return "star", n / 2
	case n > 6:
		return "shape", n
	}
	return fmt.Sprintf("%d-sided shape", n), n
}

// isEllipse reports whether a smooth closed shape has the area of the ellipse with its least and greatest radius.
func isEllipse(s *Shape) bool {
	const slack = 0.04
	return math.Abs(s.Area()/(math.Pi*s.Paths[0].Distance(geom.Vec{}))-1) < slack
}
