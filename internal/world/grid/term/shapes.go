package term

import (
	"image"
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/internal/world/grid/piece"
)

// A painter collects the cells that a primitive draws.
type painter struct {
	*Scene
	cells []Cell
}

const (
	// maxCells bounds one drawing: enough to paint the largest grid 256 times over.
	maxCells = 256 * grid.MaxSide * grid.MaxSide
	// overhang is how far beyond the grid a filled box reaches, so that the rim of a box that the edge cuts is not drawn
	// along that edge.
	overhang = 2
)

// dot draws a cell, unless it lies far from any grid. One too many exhausts the scene.
func (p *painter) dot(at image.Point, colour uint8) {
	switch {
	case uint(at.X+grid.MaxSide) >= 3*grid.MaxSide || uint(at.Y+grid.MaxSide) >= 3*grid.MaxSide:
		p.Work += 2
	case len(p.cells) < maxCells:
		p.cells = append(p.cells, cellAt(at, colour))
	default:
		p.Work = max(p.Work, maxSceneWork+1)
	}
}

// put draws a piece.
func (p *painter) put(q piece.Piece) {
	p.cells = appendCells(p.cells, q)
	p.Work += 150 + 8*len(q.Cells)
}

// fill draws the cells of a box for which keep is true. A nil keep fills it all.
func (p *painter) fill(box image.Rectangle, colour uint8, keep func(image.Point) bool) {
	box = box.Intersect(p.canvas.Box().Inset(-overhang))
	p.Work += 2 * grid.Area(box)
	for at := range grid.Points(box) {
		if keep == nil || keep(at) {
			p.dot(at, colour)
		}
	}
}

// some draws the cells of an object for which keep is true.
func (p *painter) some(o *Object, keep func(image.Point) bool) {
	p.Work += 6 * len(o.cells)
	for _, c := range o.cells {
		if keep(c.At()) {
			p.cells = append(p.cells, c)
		}
	}
}

// along makes a primitive that draws for a shape in each of some directions.
func along(draw func(p *painter, o *Object, d image.Point)) function {
	return alongBy(func(p *painter, o *Object, d image.Point, _ int) { draw(p, o, d) }).withoutLastArgument()
}

// alongBy is like along, for a primitive that takes a number too.
func alongBy(draw func(p *painter, o *Object, d image.Point, n int)) function {
	f := drawing3(func(p *painter, s shape, ways directions, n int) {
		for d := range ways.all {
			p.Work += 5 * len(s.cells)
			draw(p, s.Object, d, n)
		}
	})
	f.ByDirection = true
	return f
}

func (f function) withoutLastArgument() function {
	f.Args = f.Args[:len(f.Args)-1]
	return f
}

// reshaping makes a primitive from a function on pieces.
func reshaping(f func(piece.Piece) piece.Piece) function {
	return drawing(func(p *painter, s shape) { p.put(f(s.Piece)) })
}

// tip returns the corner of a box, or the middle of its side, in a direction.
func tip(box image.Rectangle, d image.Point) image.Rectangle {
	m := grid.Middle(box)
	m.Max = m.Min.Add(image.Pt(grid.If(d.X == 0, m.Dx(), 1), grid.If(d.Y == 0, m.Dy(), 1)))
	return m.Add(grid.Aligning(m, box, d))
}

// between returns, on each axis, the span in which two boxes overlap or else the gap between them.
func between(a, b image.Rectangle) image.Rectangle {
	return image.Rect(max(a.Min.X, b.Min.X), max(a.Min.Y, b.Min.Y), min(a.Max.X, b.Max.X), min(a.Max.Y, b.Max.Y))
}

// shapeTable holds the primitives that draw in or around a shape. They draw in its commonest colour unless they say
// otherwise.
var shapeTable = []entry{
	{"box", 1.9, "the filled box of {1}", drawing(func(p *painter, s shape) { p.fill(s.box, s.Major, nil) })},
	{"invert", 2.2, "the rest of the box of {1}", drawing(func(p *painter, s shape) {
		p.fill(s.box, s.Major, func(at image.Point) bool { return !s.Holds(at) })
	})},
	{"rim", 2.8, "the rim of the box of {1}", drawing(func(p *painter, s shape) {
		inside := s.box.Inset(1)
		p.fill(s.box, s.Major, func(at image.Point) bool { return !at.In(inside) })
	})},
	{"shrink", 2.8, "the inside of the box of {1}", drawing(func(p *painter, s shape) { p.fill(s.box.Inset(1), s.Major, nil) })},
	{"grow", 1.8, "the box of {1} widened by {2}", drawing2(func(p *painter, s shape, n int) { p.fill(s.box.Inset(-n), s.Major, nil) })},
	{"holes", 2, "the holes of {1}", drawing(func(p *painter, s shape) { p.put(s.holes()) })},
	{"halo", 1, "the cells next to {1} {2}", drawing2(func(p *painter, s shape, ways directions) {
		for i, d := range slices.Backward(grid.Around) {
			for _, c := range grid.If(ways>>i&1 != 0, s.cells, nil) {
				if at := c.At().Add(d); !s.Holds(at) {
					p.dot(at, c.Colour)
				}
				p.Work += 4
			}
		}
	})},
	{"interior", 2.3, "the interior of {1}", drawing(func(p *painter, s shape) { p.some(s.Object, s.encloses) })},
	{"border", 2.8, "the outermost cells of {1}", drawing(func(p *painter, s shape) {
		p.some(s.Object, func(at image.Point) bool { return !s.encloses(at) })
	})},
	{"centre", 2.7, "the centre of {1}", drawing(func(p *painter, s shape) { p.fill(grid.Middle(s.box), s.Major, nil) })},
	{"tip", 1.6, "the tip of {1} {2}", along(func(p *painter, o *Object, d image.Point) { p.fill(tip(o.box, d), o.Major, nil) })},
	{"side", 2, "the side of {1} that faces {2}", along(func(p *painter, o *Object, d image.Point) {
		p.some(o, func(at image.Point) bool { return !o.Holds(at.Add(d)) })
	})},
	{"half", 2.8, "the half of {1} {2}", along(func(p *painter, o *Object, d image.Point) {
		p.some(o, func(at image.Point) bool {
			from := at.Mul(2).Sub(o.centre())
			return from.X*d.X+from.Y*d.Y > 0
		})
	})},
	{"beyond", 3.2, "everything past {1} {2}", along(func(p *painter, o *Object, d image.Point) {
		p.fill(p.Frame, o.Major, func(at image.Point) bool {
			gap := grid.Signs(grid.Gap(o.box, grid.Cell(at)))
			return (d.X == 0 || gap.X == d.X) && (d.Y == 0 || gap.Y == d.Y)
		})
	})},
	{"hull", 2.8, "the gaps between the cells of {1}", reshaping(func(q piece.Piece) piece.Piece { return q.Between(grid.Sides[1:3], true) })},
	{"blocks", 3.3, "the solid squares of side {2} in {1}", drawing2(func(p *painter, s shape, n int) {
		if 2 <= n && n <= 4 {
			p.put(s.Blocks(n))
		}
	})},
	{"flood", 3, "the background that {1} touches", drawing(flood)},
	{"rings", 4.5, "every other ring around {1}", drawing(func(p *painter, s shape) {
		p.fill(grid.If(len(p.Subjects) <= maxSources, p.Frame, image.Rectangle{}), s.Major, func(at image.Point) bool {
			g := grid.Gap(s.box, grid.Cell(at))
			return g != image.Point{} && max(grid.Abs(g.X), grid.Abs(g.Y))%2 == 0
		})
	})},
	{"swap", retired, "{1} with its colours exchanged", drawing(func(p *painter, s shape) {
		for _, c := range s.cells {
			p.dot(c.At(), grid.If(c.Colour == s.Major, s.Minor, s.Major))
		}
	})},
	{"paint", retired, "{1} in {2}", drawing2(func(p *painter, s shape, c colour) { p.put(s.Painted(c)) })},
	{"overlap", 2.2, "the part of {1} on {2}", drawing2(func(p *painter, s, mask shape) { p.some(s.Object, mask.Holds) })},
	{"except", 2.8, "the part of {1} off {2}", drawing2(func(p *painter, s, mask shape) {
		p.some(s.Object, func(at image.Point) bool { return !mask.Holds(at) })
	})},
	{"inside", 2.4, "the part of {1} in the box of {2}", drawing2(func(p *painter, s shape, o *Object) {
		p.some(s.Object, func(at image.Point) bool { return at.In(o.box) })
	})},
	{"cross", retired, "the rows and columns of {1}", drawing(func(p *painter, s shape) {
		p.fill(p.Frame, s.Major, func(at image.Point) bool {
			gap := grid.Gap(s.box, grid.Cell(at))
			return gap.X == 0 || gap.Y == 0
		})
	})},
	{"box-with", 2.5, "the box around {1} and {2}", drawing2(func(p *painter, o, other *Object) { p.fill(o.box.Union(other.box), o.Major, nil) })},
	{"between", 2.4, "the box between {1} and {2}", drawing2(func(p *painter, o, other *Object) { p.fill(between(o.box, other.box), o.Major, nil) })},
	{"bridge", retired, "a bridge from {1} to {2}", drawing2(func(p *painter, o, other *Object) {
		if faces(o, other) {
			g := grid.Gap(o.box, other.box)
			box, margin := between(o.box, other.box), image.Pt(grid.OneIf(g.X == 0), grid.OneIf(g.Y == 0))
			p.fill(image.Rectangle{Min: box.Min.Add(margin), Max: box.Max.Sub(margin)}, o.Major, nil)
		}
	})},
	{"crossings", retired, "where the rows of {1} meet the others' columns", drawing(func(p *painter, o *Object) {
		for _, other := range grid.If(len(p.Subjects)*len(p.Subjects) <= maxPairs, p.Subjects, nil) {
			if g := grid.Gap(o.box, other.box); g.X != 0 && g.Y != 0 {
				p.fill(image.Rect(other.box.Min.X, o.box.Min.Y, other.box.Max.X, o.box.Max.Y), o.Major, nil)
			}
		}
	})},

	{"canvas", retired, "a grid as wide as {1} and as high as {2}", drawing2(func(p *painter, w, h int) {
		if max(w, h) <= grid.MaxSide {
			p.put(piece.Solid(image.Rect(0, 0, w, h), p.Background))
		}
	})},
	{"cell", 2, "the cell in column {1} and row {2}", drawing2(func(p *painter, x, y int) { p.dot(p.Frame.Min.Add(image.Pt(x, y)), p.Background) })},
	{"tally", 2.8, "as many cells as {1}", drawing(func(p *painter, n int) {
		for i := range min(n, grid.Area(p.Frame)) {
			p.dot(p.Frame.Min.Add(image.Pt(i%p.Frame.Dx(), i/p.Frame.Dx())), p.Background)
		}
	})},
	{"band", 2.2, "the line of cells {2} in from the edge {1}", drawing2(func(p *painter, ways directions, n int) {
		p.fill(p.Frame, p.Background, func(at image.Point) bool {
			depth := grid.MaxSide
			for d := range (ways & straight).all {
				depth = min(depth, grid.Manhattan(grid.Aligning(grid.Cell(at), p.Frame, d)))
			}
			return depth == n
		})
		p.Work += 15 * grid.Area(p.Frame)
	})},
}

// maxSources is the most subjects for which a pattern that covers the whole grid is drawn.
const maxSources = 6

// encloses reports whether the object holds all eight neighbours of a cell. In a grid of one row or column, only the
// neighbours along it count.
func (o *Object) encloses(at image.Point) bool {
	o.scene.Work += 10
	return !slices.ContainsFunc(grid.Around, func(d image.Point) bool {
		return !o.Holds(at.Add(d)) && (d.X == 0 || o.scene.Input.W > 1) && (d.Y == 0 || o.scene.Input.H > 1)
	})
}

func flood(p *painter, s shape) {
	var done []*Object
	regions := p.segment(spaces)
	p.Work += 25 * len(s.cells)
	for _, c := range s.cells {
		p.Work += len(done)
		for _, d := range grid.Sides {
			// Skip a large region among many objects: it is the space around them all, and slow to draw for each.
			if r := p.owner(regions, c.At().Add(d)); r != nil && len(r.cells)*len(p.Subjects) <= maxPairs && !slices.Contains(done, r) {
				done = append(done, r)
				p.fill(r.box, s.Major, r.Holds)
			}
		}
	}
}
