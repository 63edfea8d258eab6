package main

import (
	"image"
	"math/rand/v2"

	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/internal/world/grid/piece"
)

// A style is what the inputs of one task have in common.
type style struct {
	*rand.Rand
	background uint8
	colours    []uint8 // the others, in a random order
	side       int     // about that of a grid
	backdrop   func(*style, grid.Grid)
	kinds      []kind
	gap        int // the least between objects
}

// A kind is a sort of object that each input has.
type kind struct {
	outline  func(r *rand.Rand, w, h int) func(x, y int) bool
	side     int  // the most
	most     int  // in one grid
	colour   int  // an index of the style's colours, or -1 for any
	marks    int  // the most cells in a second colour
	copies   bool // the objects of a grid have one shape
	turned   bool // each is turned at random
	onBorder bool
	nested   bool // it lies within the box of an earlier object
	partial  bool // copies after the first keep only their marks, or some of their cells
}

func pick[T any](r *rand.Rand, items ...T) T { return items[r.IntN(len(items))] }

func oneIn(r *rand.Rand, n int) bool { return r.IntN(n) == 0 }

func between(r *rand.Rand, least, most int) int { return least + r.IntN(max(most-least, 0)+1) }

func newStyle(r *rand.Rand) *style {
	s := &style{Rand: r, side: pick(r, 5, 7, 9, 10, 11, 12, 14, 16, 20), gap: pick(r, 0, 1, 1, 1, 2)}
	s.background = uint8(pick(r, 0, r.IntN(grid.Colours)))
	for _, c := range r.Perm(grid.Colours) {
		if uint8(c) != s.background {
			s.colours = append(s.colours, uint8(c))
		}
	}
	if oneIn(r, 3) {
		s.backdrop = pick(r, (*style).wall, (*style).wall, (*style).panels, (*style).frame, (*style).noise, (*style).noise, (*style).stripes)
	}
	for i := range pick(r, 1, 1, 1, 2, 2, 3) {
		k := kind{
			outline: pick(r, solid, solid, hollow, hollow, blob, blob, blob, symmetric, bar, corner, cup, plus, slope),
			side:    min(pick(r, 1, 2, 3, 4, 4, 5, 6, 8), s.side/2+1), most: pick(r, 1, 2, 3, 4, 4, 6), colour: pick(r, i, -1),
			marks: pick(r, 0, 0, 0, 0, 1, 1, 4), copies: oneIn(r, 4), turned: oneIn(r, 2), onBorder: oneIn(r, 8), nested: i > 0 && oneIn(r, 4),
		}
		if k.partial = k.copies && oneIn(r, 2); k.nested || oneIn(r, 6) {
			k.side, k.marks = 1, 0
		}
		s.kinds = append(s.kinds, k)
	}
	return s
}

// input draws a grid in the style.
func (s *style) input() grid.Grid {
	w := between(s.Rand, s.side-1, s.side+3)
	g := grid.Filled(w, pick(s.Rand, w, between(s.Rand, s.side-2, s.side+2)), s.background)
	if s.backdrop != nil {
		s.backdrop(s, g)
	}
	var boxes []image.Rectangle
	for _, k := range s.kinds {
		var first piece.Piece
		hosts := boxes
		for i := range between(s.Rand, (k.most+1)/2, k.most) {
			p := s.object(k)
			switch {
			case i == 0:
				first = p
			case k.partial && k.marks > 0:
				p = first.Only(piece.Counts(first).Rarest())
			case k.partial:
				p = first.Where(func(image.Point) bool { return !oneIn(s.Rand, 3) })
			case k.copies:
				p = grid.If(k.marks > 0, first, first.Painted(s.colourOf(k)))
			}
			if k.turned {
				p = p.Turned(grid.Pose(s.IntN(8)))
			}
			if box, ok := s.place(g, k, p.Tight(), hosts); ok {
				boxes = append(boxes, box)
			}
		}
	}
	return g
}

func (s *style) colourOf(k kind) uint8 {
	return s.colours[grid.If(k.colour < 0, s.IntN(len(s.colours)-2), k.colour)]
}

func (s *style) object(k kind) piece.Piece {
	w, h := between(s.Rand, (k.side+1)/2, k.side), between(s.Rand, (k.side+1)/2, k.side)
	holds, colour := k.outline(s.Rand, w, h), s.colourOf(k)
	var cells []image.Point
	p := piece.Solid(image.Rect(0, 0, w, h), piece.Clear)
	for at := range grid.Points(p.Box()) {
		if holds(at.X, at.Y) {
			p.Dot(at, colour)
			cells = append(cells, at)
		}
	}
	mark := s.colours[len(s.colours)-2-grid.If(k.colour < 0, 0, s.IntN(3))]
	if k.marks > 1 && min(w, h) > 2 && len(cells) == w*h {
		p.Fill(p.Box().Inset(1), mark)
		return p
	}
	for range min(between(s.Rand, min(k.marks, 1), k.marks), len(cells)/2) {
		p.Dot(pick(s.Rand, cells...), mark)
	}
	return p
}

// place draws an object where there is room for it, if it finds any.
func (s *style) place(g grid.Grid, k kind, p piece.Piece, hosts []image.Rectangle) (image.Rectangle, bool) {
	const tries = 20
	for try := range tries * grid.OneIf(len(p.Cells) > 0) {
		within, nested := g.Bounds().Inset(grid.OneIf(try < tries/4 && !k.onBorder)), k.nested && len(hosts) > 0
		if nested {
			within = pick(s.Rand, hosts...).Inset(grid.OneIf(try < tries/2))
		}
		at := image.Pt(between(s.Rand, within.Min.X, within.Max.X-p.W), between(s.Rand, within.Min.Y, within.Max.Y-p.H))
		p = p.Moved(at.Sub(p.Corner))
		if k.onBorder && !nested {
			p = p.Moved(grid.Aligning(p.Box(), within, pick(s.Rand, grid.Sides...)))
		}
		around := p.Box().Inset(-grid.If(try < tries/2, s.gap, min(s.gap, 1))).Intersect(g.Bounds())
		if p.Box().In(within) && (nested || g.HistogramIn(around)[s.background] == grid.Area(around) || try == tries-1 && s.backdrop != nil) {
			(&piece.Piece{Grid: g}).Put(p)
			return p.Box(), true
		}
	}
	return image.Rectangle{}, false
}

// Backdrops are drawn before the objects, in colours that no object has, but for noise and stripes.

func (s *style) backdropColour() uint8 { return s.colours[len(s.colours)-1] }

func (s *style) wall(g grid.Grid) {
	x, y := pick(s.Rand, 0, g.W/2, s.IntN(g.W)), pick(s.Rand, g.H-1, g.H/2, s.IntN(g.H))
	g.Fill(pick(s.Rand, image.Rect(x, 0, x+1, g.H), image.Rect(0, y, g.W, y+1)), s.backdropColour())
}

func (s *style) panels(g grid.Grid) {
	w, h := g.W/between(s.Rand, 2, 3)+1, g.H/between(s.Rand, 1, 3)+1
	for at := range grid.Points(g.Bounds()) {
		if at.X%w == w-1 || at.Y%h == h-1 {
			g.Set(at.X, at.Y, s.backdropColour())
		}
	}
}

func (s *style) frame(g grid.Grid) {
	box := g.Bounds().Inset(s.IntN(g.H/4 + 1))
	g.Fill(box, s.backdropColour())
	g.Fill(box.Inset(1), s.background)
}

func (s *style) noise(g grid.Grid) {
	// These depend on the style alone, so that all its grids are alike.
	sparseness, colours := 2+2*int(s.colours[0]), 1+int(s.colours[1])%3
	for i := range g.Cells {
		if oneIn(s.Rand, sparseness) {
			g.Cells[i] = s.colours[len(s.colours)-1-s.IntN(colours)]
		}
	}
}

// stripes are bars that stand on one edge.
func (s *style) stripes(g grid.Grid) {
	for x := s.IntN(2); x < g.W; x += 2 + s.gap/2 {
		g.Fill(image.Rect(x, between(s.Rand, 1, g.H-1), x+1, g.H), grid.If(s.gap == 1, pick(s.Rand, s.colours...), s.backdropColour()))
	}
}

// Outlines say which cells of a box an object has.

func solid(*rand.Rand, int, int) func(x, y int) bool { return func(_, _ int) bool { return true } }

func hollow(_ *rand.Rand, w, h int) func(x, y int) bool {
	return func(x, y int) bool { return min(x, y, w-1-x, h-1-y) == 0 }
}

func cup(r *rand.Rand, w, h int) func(x, y int) bool {
	lip := r.IntN(2)
	return func(x, y int) bool { return min(x, y, w-1-x) == 0 || lip == 1 && y == h-1 && x != w/2 }
}

func bar(*rand.Rand, int, int) func(x, y int) bool { return func(_, y int) bool { return y == 0 } }

func corner(*rand.Rand, int, int) func(x, y int) bool { return func(x, y int) bool { return x*y == 0 } }

func plus(_ *rand.Rand, w, h int) func(x, y int) bool {
	return func(x, y int) bool { return x == w/2 || y == h/2 }
}

func slope(r *rand.Rand, _, _ int) func(x, y int) bool {
	filled := oneIn(r, 2)
	return func(x, y int) bool { return x == y || filled && x < y }
}

// blob is the cells of a random walk.
func blob(r *rand.Rand, w, h int) func(x, y int) bool {
	at, steps := image.Pt(w/2, h/2), pick(r, grid.Sides, grid.Sides, grid.Around)
	cells := map[image.Point]bool{at: true}
	for range 2 * w * h {
		if next := at.Add(pick(r, steps...)); next.In(image.Rect(0, 0, w, h)) {
			at, cells[next] = next, true
		}
	}
	return func(x, y int) bool { return cells[image.Pt(x, y)] }
}

func symmetric(r *rand.Rand, w, h int) func(x, y int) bool {
	half := blob(r, w, h)
	return func(x, y int) bool { return half(x, y) || half(w-1-x, y) }
}
