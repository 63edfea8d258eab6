package role

import (
	"math"
	"slices"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/task/figure"
)

// probes is the number of points of an item's outline that are tested against another item.
const probes = 12

// Related fills in, in place, how the items nest and overlap.
func (b Board) Related() Board {
	covers := make([]Set, len(b)) // the items that each partly hides
	for i := range b {
		it := &b[i]
		it.Container, it.Around, it.Nesting, it.Behind, it.Before = -1, nil, 0, 0, 0
		var points []geom.Vec
		for j := range b {
			other := &b[j]
			if j == i || other.Copies != nil || !other.Shape.Closed() || it.Centre.Distance(other.Centre) > it.Size+other.Size {
				continue
			}
			if points == nil {
				points = it.probes()
			}
			inside := 0
			for _, at := range points {
				if other.Contains(at) {
					inside++
				}
			}
			switch {
			case inside >= len(points)-1 && other.Area() > it.Area():
				it.Nesting++
				if it.Container < 0 || other.Area() < b[it.Container].Area() {
					it.Container, it.Around, it.Anchor = j, other.Kind, other.Centre
				}
			case inside > 0 && j > i && other.Fill.Colour.A == 0xff && it.Shape.Closed() && !other.IsMark():
				covers[j] |= 1 << i
			}
		}
	}
	for j := range b {
		for i := range covers[j].All() {
			b[j].Before = max(b[j].Before, b[i].Before+1)
		}
	}
	for j := range slices.Backward(b) {
		for i := range covers[j].All() {
			b[i].Behind = max(b[i].Behind, b[j].Behind+1)
		}
	}
	return b
}

// probes returns points a little inside the item's outline, so that an item which only touches another is not in it.
func (it *Item) probes() (points []geom.Vec) {
	const shrink = 0.88
	if it.Copies != nil {
		for _, at := range it.Copies {
			points = append(points, it.Centre.Add(at), it.Centre.Add(at))
		}
		return points
	}
	for _, path := range it.Shape.Paths {
		for _, at := range path.Sample(max(3, probes/len(it.Shape.Paths))) {
			points = append(points, it.Pose.Apply(at).Times(shrink*it.Size).Add(it.Centre))
		}
	}
	return points
}

// markSize is the largest size of a dot or other small mark.
const markSize = 0.085

// IsMark reports whether the item is small enough to be a mark on something else.
func (it *Item) IsMark() bool { return it.Size <= markSize }

// Grouped returns the board with each set of like parts, in the same container, as one item.
func (b Board) Grouped(pixel float64) (grouped Board) {
	var taken Set
	for i := range b {
		if taken.Has(i) {
			continue
		}
		first := b[i]
		like := b.Where(func(it *Item) bool { return it.Container == first.Container && Alike(it, &first, pixel) }) &^ taken
		taken |= like
		if like.Len() > 1 {
			first.Box = b.Bounds(like)
			first.Centre = first.Box.Centre().Add(b[i].Centre.Sub(b[i].Box.Centre()))
			for j := range like.All() {
				first.Copies = append(first.Copies, b[j].Centre.Sub(first.Centre))
			}
		}
		grouped = append(grouped, first)
	}
	return grouped.Related()
}

// Alike reports whether two items differ only in their places.
func Alike(a, b *Item, pixel float64) bool {
	return a.Kind == b.Kind && max(FacingDistance(a, b, pixel), SizeDistance(a.Size, b.Size, pixel), FillDistance(a, b), a.Line.Distance(b.Line)) <= 1
}

// The distances below are 1 at the most by which two drawings of one thing differ.

// FacingDistance compares the facings of two items of one kind.
func FacingDistance(a, b *Item, pixel float64) float64 {
	return min(math.Abs(a.Kind.Symmetry().Turn(a.Facing, b.Facing))/AngleTolerance(min(a.Size, b.Size), pixel), figure.Different)
}

// AngleTolerance is how exactly, in degrees, the direction of something of a size can be measured.
func AngleTolerance(size, pixel float64) float64 {
	const least, most, pixels = 4, 16, 0.7
	return min(least+pixels*pixel/size*180/math.Pi, most)
}

// SizeDistance compares two sizes.
func SizeDistance(a, b, pixel float64) float64 {
	const share, pixels = 0.055, 0.6
	return math.Abs(a-b) / (share*max(a, b) + pixels*pixel)
}

// FillDistance compares the fills of two items. A picture's typical colour is less exact than a plain one.
func FillDistance(a, b *Item) float64 {
	const manyColours = 2.5
	if a.Shape.Picture != nil || b.Shape.Picture != nil {
		return a.Fill.Distance(b.Fill) / manyColours
	}
	return a.Fill.Distance(b.Fill)
}

// PlaceTolerance is how far apart two places may be, and count as one.
const PlaceTolerance = 0.035
