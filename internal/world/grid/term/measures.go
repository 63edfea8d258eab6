package term

import (
	"image"
	"math/bits"

	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/internal/world/grid/piece"
)

var numberTable = []entry{
	{"size", 1.3, "the size of {1}", unary(func(s shape) int { return len(s.cells) })},
	{"width", 2.4, "the width of {1}", unary(func(o *Object) int { return o.W })},
	{"height", 2.4, "the height of {1}", unary(func(o *Object) int { return o.H })},
	{"length", 2.8, "the length of {1}", unary(func(o *Object) int { return max(o.W, o.H) })},
	{"thickness", 2.8, "the thickness of {1}", unary(func(o *Object) int { return min(o.W, o.H) })},
	{"area", 2.6, "the box area of {1}", unary(func(o *Object) int { return len(o.Cells) })},
	{"filled", 2.6, "the number of foreground cells in {1}", unary(func(o *Object) int { return o.filled })},
	{"colours", 2.3, "the number of colours in {1}", unary(countColours)},
	{"colour-area", 2.4, "the number of cells coloured like {1}", unary(func(o *Object) int { return o.scene.counts[o.Major] })},
	{"mark-count", 3, "the number of odd-coloured cells in {1}", unary(func(o *Object) int {
		o.scene.Work += 2 * len(o.Cells)
		return piece.Counts(piece.Render(o.box, o.scene.foreground)).Within(^(1 << o.Major)).Total()
	})},
	{"hole-count", 2.6, "the number of holes in {1}", unary(func(o *Object) int { return o.scene.countParts(o.holes(), grid.Sides) })},
	{"part-count", 3.3, "the number of parts of {1}", unary(func(o *Object) int {
		return o.scene.countParts(o.Replacing(o.scene.Background, piece.Clear), grid.Around)
	})},
	{"corner-count", 4.4, "the number of corners of {1}", unary(func(o *Object) (n int) {
		o.scene.Work += 8 * len(o.cells)
		for _, c := range o.cells {
			for _, d := range grid.Diagonals {
				n += grid.OneIf(!o.Holds(c.At().Add(image.Pt(d.X, 0))) && !o.Holds(c.At().Add(image.Pt(0, d.Y))))
			}
		}
		return n
	})},
	{"neighbour-count", retired, "the number of neighbours of {1}", unary(func(o *Object) int {
		touched := map[*Object]bool{}
		o.contacts(grid.Sides, func(p *Object) { touched[p] = true })
		return len(touched)
	})},
	{"contact-count", retired, "the number of touching sides of {1}", unary(func(o *Object) int { return o.surroundings().contacts })},
	{"x", 3, "the horizontal position of {1}", unary(func(o *Object) int { return o.centre().X })},
	{"y", 3, "the vertical position of {1}", unary(func(o *Object) int { return o.centre().Y })},
	{"bearing", 4.2, "the clockwise bearing of {1}", unary(bearing)},
	{"margin", 2.2, "the distance {2} from {1} to the edge", binary(func(o *Object, ways directions) int {
		least := -1
		for d := range (ways & straight).all {
			if n := grid.Manhattan(grid.Aligning(o.box, o.scene.Input.Bounds(), d)); least < 0 || n < least {
				least = n
			}
		}
		return least
	})},
	{"distance", 2.2, "the distance from {1} to {2}", binary(func(o, p *Object) int {
		gap := grid.Gap(o.box, p.box)
		return max(grid.Abs(gap.X), grid.Abs(gap.Y))
	})},
	{"way-count", retired, "the number of directions that lead {1}", unary(func(d directions) int { return bits.OnesCount8(uint8(d)) })},
	{"plus", 3, "{1} plus {2}", binary(func(a, b int) int { return a + b })},
	{"difference", 2.8, "the difference between {1} and {2}", binary(func(a, b int) int { return grid.Abs(a - b) })},
	{"times", 3.3, "{1} times {2}", binary(func(a, b int) int { return a * b })},
	{"over", 3.5, "{1} divided by {2}", binary(func(a, b int) int { return grid.If(b == 0, -1, a/max(b, 1)) })},
	{"or-zero", retired, "{1}, or else 0", overSubjects(NumberType, func(_ *Scene, out, a, _ []Value) {
		fill(out, func(i int) Value { return max(a[i], 0) })
	}, NumberType)},
	{"at-most", retired, "{1}, but at most {2}", binary(func(a, b int) int { return min(a, b) })},

	{"outline", 1.4, "the shape of {1}", unary(func(o *Object) key { return key(o.Outline()) })},
	{"pattern", 1.8, "the pattern of {1}", unary(func(o *Object) key { return key(o.Hash()) })},
	{"form", 2.2, "the shape, up to turns, of {1}", unary(form)},
}

var truthTable = []entry{
	{"not", 0.2, "it is not so that {1}", unary(func(a bool) bool { return !a })},
	{"and", 2.2, "{1} and {2}", binary(func(a, b bool) bool { return a && b })},
	{"or", 3, "{1} or {2}", binary(func(a, b bool) bool { return a || b })},
	{"is", 0.2, "{1} is {2}", binary(func(a, b colour) bool { return a == b })},
	{"equal", 1, "{1} is {2}", binary(func(a, b int) bool { return a == b })},
	{"at-least", 1.5, "{1} is at least {2}", binary(func(a, b int) bool { return a >= b })},
	{"same", 1.3, "{1} is {2}", binary(func(a, b key) bool { return a == b })},
	{"odd", 2.4, "{1} is odd", unary(func(n int) bool { return n%2 == 1 })},
	{"exists", 1.5, "there is {1}", unary(func(shape) bool { return true })},
	{"on-border", 2.6, "{1} touches the edge", unary(func(o *Object) bool {
		g := o.scene.Input // the border of a single row or column is just its ends
		margin := image.Pt(grid.OneIf(g.W > 1), grid.OneIf(g.H > 1))
		return !o.box.In(image.Rectangle{Min: margin, Max: g.Size().Sub(margin)})
	})},
	{"in-corner", 4.2, "{1} is in a corner", unary(inCorner)},
	{"spanning", 4, "{1} spans the grid", unary(func(o *Object) bool { return o.W == o.scene.Input.W || o.H == o.scene.Input.H })},
	{"central", retired, "{1} is in the middle", unary(func(o *Object) bool { return grid.DoubledCentre(o.scene.Input.Bounds()).Div(2).In(o.box) })},
	{"solid", 3, "{1} is a solid rectangle", unary((*Object).solid)},
	{"square", 3.8, "{1} has a square box", unary(func(o *Object) bool { return o.W == o.H })},
	{"symmetric", 4, "the shape of {1} is symmetric", unary(func(o *Object) bool {
		o.scene.Work += 3 * len(o.Cells)
		mask := o.Painted(0).Grid
		return grid.FlipX.IsSymmetryOf(mask) || grid.FlipY.IsSymmetryOf(mask)
	})},
	{"mirrored", 4.2, "the pattern of {1} is symmetric", unary(func(o *Object) bool {
		o.scene.Work += 5 * len(o.Cells)
		return grid.FlipX.IsSymmetryOf(o.Grid) || grid.FlipY.IsSymmetryOf(o.Grid) || grid.Transpose.IsSymmetryOf(o.Grid) || grid.Antitranspose.IsSymmetryOf(o.Grid)
	})},
	{"has", 2, "{1} has {2}", binary(func(o *Object, c colour) bool { return o.palette>>c&1 != 0 })},
	{"touches", 2.2, "{1} touches {2}", binary(func(o *Object, c colour) bool { return o.surroundings().touched[c] > 0 })},
	{"sees", retired, "{1} is in line with {2}", binary(func(o *Object, c colour) bool { return o.surroundings().seen>>c&1 != 0 })},
	{"faces", 2.4, "{1} is in line with {2}", binary(faces)},
	{"within", 2.2, "{1} lies within the box of {2}", binary(func(o, p *Object) bool { return o != p && o.box.In(p.box) })},
	{"lies", 2, "{1} lies {2} from {3}", ternary(func(o *Object, ways directions, p *Object) bool {
		d, _ := ways.single()
		g := grid.Gap(p.box, o.box)
		return g.X*d.X+g.Y*d.Y > 0
	})},
}

var colourTable = []entry{
	{"background", 0.8, "the background's colour", ofScene(func(sc *Scene) colour { return sc.Background })},
	{"colour", 0.7, "the colour of {1}", unary(func(o *Object) colour { return o.Major })},
	{"minor", 1.9, "the rarest colour of {1}", unary(func(o *Object) colour { return o.Minor })},
	{"majority", 3, "the commonest colour of {1}", unary(func(o *Object) colour {
		o.scene.Work += len(o.Cells)
		return piece.Counts(o.Piece).Commonest()
	})},
	{"commonest", 2.8, "the commonest colour", ofScene(func(sc *Scene) colour { return sc.counts.Commonest() })},
	{"scarcest", 2.8, "the rarest colour", ofScene(func(sc *Scene) colour { return sc.counts.Rarest() })},
	{"other", 3.2, "the colour that {1} lacks", unary(func(o *Object) colour { return o.scene.counts.Within(^o.palette).CommonestBut(grid.None) })},
	{"other-of", 2.2, "the colour of {2} that {1} lacks", binary(func(o, p *Object) colour {
		return o.scene.counts.Within(p.palette &^ o.palette).CommonestBut(grid.None)
	})},
	{"surround", 3.2, "the colour around {1}", unary(func(o *Object) colour { return o.surroundings().touched.CommonestBut(grid.None) })},
	{"edge", 2.8, "the colour at the edge {2} from {1}", binary(func(o *Object, ways directions) colour {
		d, single := ways.single()
		if !single {
			return grid.None
		}
		return o.scene.canvas.Colour(o.scene.last(tip(o.box, d).Min, d))
	})},
}

func countColours(o *Object) int { return bits.OnesCount16(o.palette) }

func (sc *Scene) countParts(p piece.Piece, steps []image.Point) int {
	sc.Work += 100 + 20*len(p.Cells)
	return len(p.Components(piece.Clear, steps, false))
}

func (o *Object) holes() piece.Piece {
	if min(o.W, o.H) < 3 || o.solid() {
		return piece.Piece{}
	}
	o.scene.Work += 20 * len(o.Cells)
	return o.Holes(o.Major)
}

// inCorner reports whether the object's box touches exactly one corner of the grid.
func inCorner(o *Object) bool {
	return (o.box.Min.X == 0) != (o.box.Max.X == o.scene.Input.W) && (o.box.Min.Y == 0) != (o.box.Max.Y == o.scene.Input.H)
}

// form is a hash of the object's shape that is the same in every pose.
func form(o *Object) key {
	least, mask := o.Outline(), o.Painted(0).Grid
	for pose := grid.FlipX; pose < grid.Poses; pose++ {
		least = min(least, pose.Of(mask).Hash())
	}
	o.scene.Work += 300 + 15*len(o.Cells)
	return key(grid.Mix(least))
}

// bearing grows as the object's centre goes clockwise around the grid's. It is -1 at the centre itself.
func bearing(o *Object) int {
	const quarter = 1000
	d := o.centre().Sub(grid.DoubledCentre(o.scene.Input.Bounds()))
	if d == (image.Point{}) {
		return -1
	}
	down := quarter * d.Y / grid.Manhattan(d)
	return grid.If(d.X >= 0, quarter+down, 3*quarter-down)
}

// surroundings describe what lies beyond the sides of an object's cells.
type surroundings struct {
	touched  grid.Histogram // the colours next to it
	seen     grid.Palette   // the first foreground in each straight line from it
	contacts int            // the sides at which it touches other foreground
	pull     image.Point    // the sum of the steps across those sides
}

func (o *Object) surroundings() (s surroundings) {
	sc := o.scene
	sc.Work += 25 * len(o.cells)
	for _, c := range o.cells {
		for _, d := range grid.Sides {
			next := c.At().Add(d)
			if !sc.has(next) || o.Holds(next) {
				continue
			}
			s.touched[sc.canvas.Colour(next)]++
			if end := sc.firstHit(c.At(), d); sc.has(end) && !o.Holds(end) {
				s.seen |= 1 << sc.canvas.Colour(end)
			}
			if sc.Occupied(next) {
				s.contacts, s.pull = s.contacts+1, s.pull.Add(d)
			}
		}
	}
	return s
}
