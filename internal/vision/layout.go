package vision

// Without inner rules, only the glyphs show where the board lies on its sheet.
// Each choice of margins is charged for how far it leaves them from the centres
// of cells, and for being unusual: no margin is free, an even one is cheap and
// an uneven one is dear. Glyphs that are off centre but each inside a ninth of the
// sheet may just be carelessly placed. Pages that look alike pool their glyphs.

import (
	"image"
	"math"
	"slices"

	"github.com/likewise/likewise/internal/task/board"
	"github.com/likewise/likewise/internal/vision/raster"
)

const (
	// Margins are tried in steps of marginStep of the sheet.
	marginStep  = 0.01
	marginSteps = 46

	// Before any glyph is seen, glyphs are taken to stray from their centres by
	// usualStray of the sheet, with the weight of priorGlyphs glyphs.
	usualStray  = 0.02
	priorGlyphs = 3

	// Charges are in nats: for a margin at all, for each unit of its breadth, for
	// an uneven one along an axis, and for a glyph that hangs a whole cell out.
	marginCharge   = 2
	breadthCharge  = 8
	unevenCharge   = 3.5
	overhangCharge = 40

	// A careful hand keeps a glyph's centre within carefulRoom of the sheet. A
	// careless one uses all the room in the cell, and carelessOut of a cell more.
	carefulRoom = 3 * usualStray
	carelessOut = 0.05

	// Two pieces are one glyph's strokes if their joint box is at most maxGrowth
	// times the larger; two glyphs side by side make at least twice that.
	maxGrowth = 1.7

	// alikePaper is the distance within which two pages have the same paper.
	alikePaper = 40
)

// A span is a glyph's centre and half its size along one axis, as shares of the
// sheet.
type span struct{ centre, half float64 }

// A census holds what the glyphs of some pages say about their board.
type census struct {
	xs, ys []span
	sizes  []float64 // each glyph's longer side
}

// mayBeCareless reports whether the glyphs differ in size, as those of a careless hand do.
func (c *census) mayBeCareless() bool {
	const even = 1.15
	return len(c.sizes) > 0 && slices.Max(c.sizes) > even*slices.Min(c.sizes)
}

// margins are the shares of the sheet before and after the board on one axis.
type margins struct{ before, after float64 }

func (m margins) pitch() float64 { return (1 - m.before - m.after) / board.Size }

// layOut narrows the frame of each page that has no inner rules from its sheet
// to its board.
func layOut(pages []*Page) {
	for _, p := range pages {
		if p.placed {
			continue
		}
		var group []*Page
		var glyphs census
		for _, q := range pages {
			if !q.placed && p.laidOutLike(q) {
				group = append(group, q)
				glyphs.add(q)
			}
		}
		x, y := glyphs.fitMargins(p.frame.aspect())
		for _, q := range group {
			f := q.frame
			q.frame = frame{
				origin: f.place(vec{x.before, y.before}.times(board.Size)),
				right:  f.right.times(board.Size * x.pitch()),
				down:   f.down.times(board.Size * y.pitch()),
			}
			q.placed = true
		}
	}
}

func (f frame) aspect() float64 { return f.right.length() / f.down.length() }

func (p *Page) laidOutLike(q *Page) bool {
	const maxStretch = 0.05
	return p.looksLike(q) && math.Abs(p.frame.aspect()/q.frame.aspect()-1) < maxStretch
}

func (p *Page) looksLike(q *Page) bool {
	return raster.Distance(p.paper.usual, q.paper.usual) <= alikePaper
}

// glyphBoxes returns the boxes of p's glyphs, as far as they can be told without cells.
func (p *Page) glyphBoxes() (boxes []image.Rectangle) {
	cell, weak := p.frame.cell(), p.strongest()/weakGlyph
	for _, c := range p.withLoopsParted() {
		if !p.isStroke(c, weak) || longSide(c.Box) > maxGlyph*cell {
			continue
		}
		i := slices.IndexFunc(boxes, func(b image.Rectangle) bool {
			return longSide(b.Union(c.Box)) <= min(maxGrowth*max(longSide(b), longSide(c.Box)), cell)
		})
		if i >= 0 {
			boxes[i] = boxes[i].Union(c.Box)
		} else if len(boxes) < board.Cells {
			boxes = append(boxes, c.Box)
		}
	}
	return boxes
}

func (c *census) add(p *Page) {
	for _, b := range p.glyphBoxes() {
		from, to := p.frame.cover(b)
		centre, half := from.add(to).times(0.5/board.Size), to.sub(from).times(0.5/board.Size)
		c.xs, c.ys = appendNew(c.xs, span{centre.x, half.x}), appendNew(c.ys, span{centre.y, half.y})
		c.sizes = append(c.sizes, 2*max(half.x, half.y))
	}
}

// appendNew leaves out a span that is there already. A glyph that is copied from
// picture to picture strays the same way each time, which proves nothing more.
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
func (c *census) fitMargins(aspect float64) (x, y margins) {
	xs, ys := c.xs, c.ys
	least := misfit(xs, x) + misfit(ys, y)
	if c.mayBeCareless() {
		least = min(least, scatter(xs)+scatter(ys))
	}
	if least <= marginCharge {
		return x, y
	}
	// Even margins are the same share along both axes, or the same in pixels, or
	// they leave a square board.
	for i := range marginSteps * 2 / 3 {
		m := float64(i) * marginStep
		wide := max(aspect, 1/aspect)
		for _, other := range []float64{m, m / wide, (1 - (1-2*m)/wide) / 2} {
			mx, my := margins{other, other}, margins{m, m}
			if aspect < 1 {
				mx, my = my, mx
			}
			if cost := marginCharge + breadthCharge*m + misfit(xs, mx) + misfit(ys, my); cost < least {
				least, x, y = cost, mx, my
			}
		}
	}
	if least <= marginCharge+unevenCharge {
		return x, y
	}
	mx, costX := fitAxis(xs)
	my, costY := fitAxis(ys)
	if marginCharge+unevenCharge+costX+costY < least {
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
			cost := breadthCharge * max(m.before, m.after)
			if i != j {
				cost += unevenCharge
			}
			if cost >= least || board.Size*m.pitch() < minSheet {
				continue
			}
			cost += misfit(spans, m)
			if cost < least {
				best, least = m, cost
			}
		}
	}
	return best, least
}

// scatter is what [misfit] would be for a board with no margin, whose glyphs were
// put anywhere in their cells, or a little outside.
func scatter(spans []span) (cost float64) {
	const pitch = 1.0 / board.Size
	for _, s := range spans {
		stray := math.Abs(math.Mod(s.centre/pitch, 1) - 0.5)
		out := max(stray+s.half/pitch-0.5-carelessOut, 0)
		cost += math.Log(max((pitch-2*s.half)/carefulRoom, 1)) + overhangCharge*out*out
	}
	return cost
}

// misfit is the negative log-likelihood of spans under Student's t, which
// learns from the glyphs themselves how carefully they were placed.
func misfit(spans []span, m margins) float64 {
	pitch := m.pitch()
	var squares, overhang float64
	for _, s := range spans {
		at := (s.centre - m.before) / pitch
		stray := math.Abs(at - math.Floor(clamp(at, 0, board.Size-1)) - 0.5)
		out := max(stray+s.half/pitch-0.5, 0)
		squares, overhang = squares+stray*stray, overhang+out*out
	}
	squares *= pitch * pitch / (priorGlyphs * usualStray * usualStray)
	return float64(len(spans)+priorGlyphs)/2*math.Log1p(squares) + overhangCharge*overhang
}
