// Package role says what each part of a figure is to the others: inside or outside, in front or behind,
// the largest, the black one. Rules name parts by their roles, so that they carry over to another figure.
package role

import (
	"cmp"
	"iter"
	"math"
	"math/bits"
	"slices"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/task/figure"
)

// MaxItems is the most items on a board: as many as a [Set] holds.
const MaxItems = 64

// A Set holds indices of a board's items.
type Set uint64

// Has reports whether item i is in the set.
func (s Set) Has(i int) bool { return s>>i&1 != 0 }

// Len returns the number of items.
func (s Set) Len() int { return bits.OnesCount64(uint64(s)) }

// First returns the lowest index of a set that is not empty.
func (s Set) First() int { return bits.TrailingZeros64(uint64(s)) }

// All yields the indices in order.
func (s Set) All() iter.Seq[int] {
	return func(yield func(int) bool) {
		for s != 0 && yield(s.First()) {
			s &= s - 1
		}
	}
}

// An Item is a part, or a group of like parts, with what is known of it.
type Item struct {
	figure.Part
	Kind *figure.Kind
	// Facing is the pose that turns the kind's model into the part.
	Facing geom.Matrix
	// Box holds the part, or all the parts of a group.
	Box geom.Box
	// Copies has the place of each part of a group, from Centre. It is nil for a part on its own.
	Copies []geom.Vec

	// Container is the index of the smallest item around this one, or -1. Nesting counts the items around it.
	Container, Nesting int
	// Around is the kind of that container, and Anchor its centre.
	Around *figure.Kind
	Anchor geom.Vec
	// Behind counts the layers of overlapping items in front of this one, and Before those behind it.
	Behind, Before int
}

// NewItem sorts a part into its kind.
func NewItem(p figure.Part, kinds *figure.Catalogue) Item {
	item := Item{Part: p, Box: geom.Bounds(p.Paths()...), Container: -1}
	item.Kind, item.Facing = kinds.Sort(p)
	return item
}

// Count returns the number of parts that the item stands for.
func (it *Item) Count() int {
	if it.Copies == nil {
		return 1
	}
	return len(it.Copies)
}

// Posed returns the item turned or mirrored about its centre.
func (it Item) Posed(m geom.Matrix) Item {
	it.Pose, it.Facing = m.Times(it.Pose), m.Times(it.Facing)
	return it
}

// Mapped returns the item turned, mirrored or scaled about the origin, with its place and its hatching.
func (it Item) Mapped(m geom.Matrix) Item {
	scale := math.Sqrt(math.Abs(m.Determinant()))
	it = it.Posed(m.Scaled(1 / scale))
	it.Size, it.Centre, it.Anchor = it.Size*scale, m.Apply(it.Centre), m.Apply(it.Anchor)
	it.Copies = slices.Clone(it.Copies)
	for i, at := range it.Copies {
		it.Copies[i] = m.Apply(at)
	}
	if it.Fill.Pattern == figure.Hatched {
		it.Fill.Angle = math.Mod(m.Apply(geom.Polar(1, it.Fill.Angle)).Angle()+360, 180)
	}
	it.Box = it.Bounds()
	return it
}

// Moved returns the item displaced.
func (it Item) Moved(by geom.Vec) Item {
	it.Centre, it.Box = it.Centre.Add(by), geom.Box{Min: it.Box.Min.Add(by), Max: it.Box.Max.Add(by)}
	return it
}

// Parts returns the parts that the item stands for.
func (it *Item) Parts() figure.Figure {
	parts := slices.Repeat(figure.Figure{it.Part}, it.Count())
	for i, at := range it.Copies {
		parts[i].Centre = it.Centre.Add(at)
	}
	return parts
}

// Bounds works out the item's Box afresh.
func (it *Item) Bounds() geom.Box {
	box := geom.Bounds(it.Paths()...)
	if len(it.Copies) > 0 {
		spread := geom.Bounds(geom.Polyline(it.Copies...))
		box = geom.Box{Min: box.Min.Add(spread.Min), Max: box.Max.Add(spread.Max)}
	}
	return box
}

// Area returns the area of one part, or for a line the area of a narrow strip along it.
func (it *Item) Area() float64 {
	const strip = 0.02
	return it.Shape.Area()*it.Size*it.Size + strip*it.Size
}

// A Board is the items of one panel, from back to front.
type Board []Item

// NewBoard sorts the parts of a figure into kinds, and relates them. There must be at most [MaxItems].
func NewBoard(f figure.Figure, kinds *figure.Catalogue) Board {
	b := make(Board, len(f))
	for i, p := range f {
		b[i] = NewItem(p, kinds)
	}
	return b.Related()
}

// All returns the set of all the items.
func (b Board) All() Set { return Set(1)<<len(b) - 1 }

// Where returns the items for which f holds.
func (b Board) Where(f func(*Item) bool) (s Set) {
	for i := range b {
		if f(&b[i]) {
			s |= 1 << i
		}
	}
	return s
}

// Figure returns the parts of all the items.
func (b Board) Figure() (f figure.Figure) {
	for i := range b {
		f = append(f, b[i].Parts()...)
	}
	return f
}

// Bounds returns the box around a set that is not empty.
func (b Board) Bounds(s Set) geom.Box {
	var corners []geom.Vec
	for i := range s.All() {
		corners = append(corners, b[i].Box.Min, b[i].Box.Max)
	}
	return geom.Bounds(geom.Polyline(corners...))
}

// DrawingOrder returns the items' indices from back to front: those behind first, and a container before what it holds.
func (b Board) DrawingOrder() (order []int) {
	for i := range b {
		at := slices.IndexFunc(order, func(j int) bool { return b[i].Area() > b[j].Area() && b[i].Contains(b[j].Centre) })
		if at < 0 {
			at = len(order)
		}
		order = slices.Insert(order, at, i)
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(b[j].Behind, b[i].Behind) })
	return order
}

// InDrawingOrder returns the items in their [Board.DrawingOrder].
func (b Board) InDrawingOrder() (sorted Board) {
	for _, i := range b.DrawingOrder() {
		sorted = append(sorted, b[i])
	}
	return sorted
}
