package glyph

// Without inner ruled lines, only the glyphs show where the board lies on its sheet. Each choice of
// margins has a cost, in nats, for how far it leaves the glyphs from the centres of cells, and for
// being unusual: no margin is free, equal margins are cheap, and unequal ones cost more. Glyphs that
// are off centre, but each inside a ninth of the sheet, may just be carelessly placed. Pages that look
// alike pool their glyphs.

import (
	"image"
	"math"
	"slices"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/task/board"
	"github.com/likewise/likewise/internal/vision/raster"
)

const (
	// Margins are tried in steps of marginStep of the sheet.
	marginStep  = 0.01
	marginSteps = 46

	// The prior is that a glyph lies usualOffset of the sheet from its cell's centre. It has the
	// weight of priorGlyphs observed glyphs.
	usualOffset = 0.02
	priorGlyphs = 3

	// These are in nats: for having a margin, for each unit of its breadth, for unequal margins along
	// an axis, and for a glyph that hangs a whole cell out of its own.
	marginCost   = 2
	breadthCost  = 8
	unevenCost   = 3.5
	overhangCost = 40

	// A careful writer keeps a glyph's centre within carefulRoom of the sheet. A careless one uses all
	// the room in the cell, and carelessOut of a cell more.
	carefulRoom = 3 * usualOffset
	carelessOut = 0.05

	// Two components are one glyph's strokes if their joint box is at most maxGrowth
	// times the larger; two glyphs side by side make at least twice that.
	maxGrowth = 1.7

	// alikeBackground is the [raster.Distance] within which two pages have the same background.
	alikeBackground = 40
)

// A span is a glyph's centre and half its size along one axis, as shares of the
// sheet.
type span struct{ centre, half float64 }

// positions holds where the glyphs of some pages lie on their sheets, and how large they are.
type positions struct {
	xs, ys []span
	sizes  []float64 // each glyph's longer side
}

// mayBeCareless reports whether the glyphs differ in size, as a careless writer's do.
func (c *positions) mayBeCareless() bool {
	const even = 1.15
	return len(c.sizes) > 0 && slices.Max(c.sizes) > even*slices.Min(c.sizes)
}

// margins are the shares of the sheet before and after the board on one axis.
type margins struct{ before, after float64 }

func (m margins) pitch() float64 { return (1 - m.before - m.after) / board.Size }

// placeBoards narrows the grid of each page that has no inner ruled lines from its sheet to its board.
func placeBoards(pages []*Page) {
	for _, p := range pages {
		if p.placed {
			continue
		}
		var group []*Page
		var glyphs positions
		for _, q := range pages {
			if !q.placed && p.laidOutLike(q) {
				group = append(group, q)
				glyphs.add(q)
			}
		}
		x, y := glyphs.fitMargins(p.grid.Aspect())
		for _, q := range group {
			q.grid.Origin = q.grid.ToPixels(geom.V(x.before, y.before).Times(board.Size))
			q.grid.Right = q.grid.Right.Times(board.Size * x.pitch())
			q.grid.Down = q.grid.Down.Times(board.Size * y.pitch())
			q.placed = true
		}
	}
}

// laidOutLike reports whether p and q look alike and have sheets of the same proportions.
func (p *Page) laidOutLike(q *Page) bool {
	const maxStretch = 0.05
	return p.looksLike(q) && math.Abs(p.grid.Aspect()/q.grid.Aspect()-1) < maxStretch
}

// looksLike reports whether p and q have the same background colour.
func (p *Page) looksLike(q *Page) bool {
	return raster.Distance(p.picture.Background.Colour, q.picture.Background.Colour) <= alikeBackground
}

// glyphBoxes returns the boxes of p's glyphs, as far as they can be told without cells.
func (p *Page) glyphBoxes() (boxes []image.Rectangle) {
	cell, weak := p.grid.CellSide(), p.strongest()/weakGlyph
	for _, c := range p.withLoopsSplit() {
		if !p.isStroke(c, weak) || geom.LongSide(c.Box) > maxGlyph*cell {
			continue
		}
		i := slices.IndexFunc(boxes, func(b image.Rectangle) bool {
			return geom.LongSide(b.Union(c.Box)) <= min(maxGrowth*max(geom.LongSide(b), geom.LongSide(c.Box)), cell)
		})
		if i >= 0 {
			boxes[i] = boxes[i].Union(c.Box)
		} else if len(boxes) < board.Cells {
			boxes = append(boxes, c.Box)
		}
	}
	return boxes
}

func (c *positions) add(p *Page) {
	for _, b := range p.glyphBoxes() {
		from, to := p.grid.BoxInCells(b)
		centre, half := from.Add(to).Times(0.5/board.Size), to.Sub(from).Times(0.5/board.Size)
		c.xs, c.ys = appendNew(c.xs, span{centre.X, half.X}), appendNew(c.ys, span{centre.Y, half.Y})
		c.sizes = append(c.sizes, 2*max(half.X, half.Y))
	}
}

// appendNew leaves out a span that is there already. A glyph that is copied from picture to picture
// has the same offset each time, which is no new evidence.
func appendNew(spans []span, s span) []span {
	const same = marginStep / 2
	if slices.ContainsFunc(spans, func(old span) bool {
		return math.Abs(old.centre-s.centre) < same && math.Abs(old.half-s.half) < same
	}) {
		return spans
	}
	return append(spans, s)
}

// fitMargins returns the cheapest margins for a sheet of the given aspect.
func (c *positions) fitMargins(aspect float64) (x, y margins) {
	xs, ys := c.xs, c.ys
	least := carefulCost(xs, x) + carefulCost(ys, y)
	if c.mayBeCareless() {
		least = min(least, carelessCost(xs)+carelessCost(ys))
	}
	if least <= marginCost {
		return x, y
	}
	// Equal margins are the same share along both axes, or the same in pixels, or they leave a square
	// board.
	for i := range marginSteps * 2 / 3 {
		m := float64(i) * marginStep
		wide := max(aspect, 1/aspect)
		for _, other := range []float64{m, m / wide, (1 - (1-2*m)/wide) / 2} {
			mx, my := margins{other, other}, margins{m, m}
			if aspect < 1 {
				mx, my = my, mx
			}
			if cost := marginCost + breadthCost*m + carefulCost(xs, mx) + carefulCost(ys, my); cost < least {
				least, x, y = cost, mx, my
			}
		}
	}
	if least <= marginCost+unevenCost {
		return x, y
	}
	mx, costX := fitAxis(xs)
	my, costY := fitAxis(ys)
	if marginCost+unevenCost+costX+costY < least {
		return mx, my
	}
	return x, y
}

// fitAxis returns the cheapest margins of any kind along one axis.
func fitAxis(spans []span) (best margins, least float64) {
	least = math.Inf(1)
	for i := range marginSteps {
		for j := range marginSteps {
			m := margins{float64(i) * marginStep, float64(j) * marginStep}
			cost := breadthCost * max(m.before, m.after)
			if i != j {
				cost += unevenCost
			}
			if cost >= least || board.Size*m.pitch() < minSheet {
				continue
			}
			cost += carefulCost(spans, m)
			if cost < least {
				best, least = m, cost
			}
		}
	}
	return best, least
}

// carelessCost is what [carefulCost] would be for a board with no margin, whose glyphs were
// put anywhere in their cells, or a little outside.
func carelessCost(spans []span) (cost float64) {
	const pitch = 1.0 / board.Size
	for _, s := range spans {
		offset := math.Abs(math.Mod(s.centre/pitch, 1) - 0.5)
		out := max(offset+s.half/pitch-0.5-carelessOut, 0)
		cost += math.Log(max((pitch-2*s.half)/carefulRoom, 1)) + overhangCost*out*out
	}
	return cost
}

// carefulCost is the negative log-likelihood of the glyphs' offsets under Student's t distribution,
// which learns from the glyphs themselves how carefully they were placed.
func carefulCost(spans []span, m margins) float64 {
	pitch := m.pitch()
	var squares, overhang float64
	for _, s := range spans {
		at := (s.centre - m.before) / pitch
		offset := math.Abs(at - math.Floor(raster.Clamp(at, 0, board.Size-1)) - 0.5)
		out := max(offset+s.half/pitch-0.5, 0)
		squares, overhang = squares+offset*offset, overhang+out*out
	}
	squares *= pitch * pitch / (priorGlyphs * usualOffset * usualOffset)
	return float64(len(spans)+priorGlyphs)/2*math.Log1p(squares) + overhangCost*overhang
}
