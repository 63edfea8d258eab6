package role

import (
	"math"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/task/figure"
)

// A Trait is one respect in which items can differ.
type Trait uint8

// The traits.
const (
	Shape Trait = iota
	Facing
	Size
	Place
	Fill
	Line
	Count
	Depth

	Traits // the number of traits
)

func (t Trait) String() string {
	return [...]string{"shape", "facing", "size", "place", "fill", "line", "count", "depth"}[t]
}

// Noun is the trait's name in a sentence.
func (t Trait) Noun() string {
	return [...]string{"shape", "direction", "size", "place", "shading", "line style", "number", "depth"}[t]
}

// Copy gives dst the value that src has. A shape comes with its facing.
func (t Trait) Copy(dst, src *Item) {
	switch t {
	case Shape, Facing:
		dst.Shape, dst.Kind, dst.Pose, dst.Facing = src.Shape, src.Kind, src.Pose, src.Facing
	case Size:
		dst.Size = src.Size
	case Place:
		dst.Centre, dst.Box = src.Centre, src.Box
	case Fill:
		dst.Fill = src.Fill
	case Line:
		dst.Line = src.Line
	case Count:
		dst.Copies = src.Copies
	case Depth:
		dst.Behind, dst.Before = src.Behind, src.Before
	}
}

// Distance compares two items in one trait. It is 1 at the most by which two drawings of one thing differ.
// If reshaped is set, a is what a rule made of an item of another shape, which leaves its size, place and
// facing partly to the hand that drew it.
func (t Trait) Distance(a, b *Item, pixel float64, reshaped bool) float64 {
	switch t {
	case Shape:
		return shapeDistance(a, b)
	case Facing:
		switch {
		case a.Kind != b.Kind:
			return 0
		case reshaped && a.Kind == figure.Polygon(a.Kind.Sides):
			return min(FacingDistance(a, b, pixel), 1)
		}
		return FacingDistance(a, b, pixel)
	case Size:
		const looseness = 4.5
		if reshaped || a.Kind != b.Kind || inOtherShapes(a, b) {
			return SizeDistance(a.Size, b.Size, pixel) / looseness
		}
		return SizeDistance(a.Size, b.Size, pixel)
	case Place:
		return placeDistance(a, b, reshaped)
	case Fill:
		if !a.Shape.Closed() || !b.Shape.Closed() {
			return 0
		}
		return FillDistance(a, b)
	case Line:
		return a.Line.Distance(b.Line)
	case Count:
		return differ(a.Count() != b.Count())
	}
	return differ(a.Behind != b.Behind && a.Before != b.Before) / 2
}

func differ(yes bool) float64 {
	if yes {
		return figure.Different
	}
	return 0
}

func shapeDistance(a, b *Item) float64 {
	const least, perUnit = 1.2, 0.05 // for different kinds; the unlikeness that adds 1
	alike := a.Kind.Noun == b.Kind.Noun && a.Kind.Sides == b.Kind.Sides
	switch {
	case a.Kind == b.Kind:
		return 0
	case alike && a.Kind.Noun == "star": // stars are drawn fatter or thinner at will
		return 0.8
	case a.Kind.Name == a.Kind.Noun && b.Kind.Name == b.Kind.Noun:
		return figure.Different
	}
	return min(least+figure.Unlikeness(a.Part, b.Part)/perUnit, figure.Different)
}

// placeDistance goes by the centroids or by the centres of the boxes, as people centre shapes either way.
// Groups of the same number must also be arranged alike.
func placeDistance(a, b *Item, reshaped bool) float64 {
	const sizeShare = 0.1
	tolerance := PlaceTolerance
	if reshaped || len(a.Copies) != len(b.Copies) {
		tolerance += sizeShare * b.Size
	}
	d := min(a.Centre.Distance(b.Centre), a.Box.Centre().Distance(b.Box.Centre()))
	if len(a.Copies) != len(b.Copies) { // a group may be filled from its top left
		d = min(d, a.Box.Min.Distance(b.Box.Min))
	}
	if inOtherShapes(a, b) {
		d = min(d, a.Centre.Sub(a.Anchor).Distance(b.Centre.Sub(b.Anchor)))
	}
	if len(a.Copies) == len(b.Copies) {
		for _, at := range a.Copies {
			d = max(d, nearest(at, b.Copies))
		}
	}
	return d / tolerance
}

// inOtherShapes reports whether two items are inside shapes of different kinds, and may have been moved or resized to fit.
func inOtherShapes(a, b *Item) bool {
	const near = 0.15 // a triangle's centroid is this far from the centre of its box, at most
	return a.Around != nil && b.Around != nil && a.Around != b.Around && a.Anchor.Distance(b.Anchor) < near
}

func nearest(at geom.Vec, places []geom.Vec) float64 {
	least := math.Inf(1)
	for _, other := range places {
		least = min(least, at.Distance(other))
	}
	return least
}

// Costs, in nats.
const (
	// WrongCost is that of a trait that is plainly not as a rule says. It is more than
	// that of a rule for one part, so that it pays to explain a difference.
	WrongCost = 9
	// AbsentCost is that of a missing or extra part.
	AbsentCost = 14
)

// Cost converts a distance to nats. It is slight up to 1, and half of WrongCost at 1.7.
func Cost(distance float64) float64 {
	cube := distance * distance * distance
	return WrongCost * cube / (cube + 5)
}
