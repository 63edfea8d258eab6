package vision

// Without inner rules, only the glyphs show where the board lies on its sheet.
// Each choice of margins is charged for how far it leaves them from the centres
// of cells, and for being unusual: no margin is free, an even one is cheap and
// an uneven one is dear. Pages that look alike pool their glyphs.

import (
	"image"
	"math"
	"slices"

	"github.com/likewise/likewise/internal/board"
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

	// Two pieces are one glyph's strokes if their joint box is at most maxGrowth
	// times the larger; two glyphs side by side make at least twice that.
	maxGrowth = 1.7

	// alikePaper is the distance within which two pages have the same paper.
	alikePaper = 40
)

// A span is a glyph's centre and half its size along one axis, as shares of the
// sheet.
type span struct{ centre, half float64 }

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
		var xs, ys []span
		for _, q := range pages {
			if !q.placed && p.laidOutLike(q) {
				group = append(group, q)
				xs, ys = q.appendSpans(xs, ys)
			}
		}
		x, y := fitMargins(xs, ys, p.frame.aspect())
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

func (p *Page) looksLike(q *Page) bool { return distance(p.paper.usual, q.paper.usual) <= alikePaper }

// appendSpans adds p's glyphs, as far as they can be told without cells.
func (p *Page) appendSpans(xs, ys []span) (_, _ []span) {
	cell, weak := p.frame.cell(), p.strongest()/weakGlyph
	var boxes []image.Rectangle
	for _, c := range p.pieces {
		if !p.isStroke(c, weak) || longSide(c.box) > maxGlyph*cell {
			continue
		}
		i := slices.IndexFunc(boxes, func(b image.Rectangle) bool {
			return longSide(b.Union(c.box)) <= min(maxGrowth*max(longSide(b), longSide(c.box)), cell)
		})
		if i >= 0 {
			boxes[i] = boxes[i].Union(c.box)
		} else if len(boxes) < board.Cells {
			boxes = append(boxes, c.box)
		}
	}
	for _, b := range boxes {
		from, to := p.frame.cover(b)
		centre, half := from.add(to).times(0.5/board.Size), to.sub(from).times(0.5/board.Size)
		xs, ys = appendNew(xs, span{centre.x, half.x}), appendNew(ys, span{centre.y, half.y})
	}
	return xs, ys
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
func fitMargins(xs, ys []span, aspect float64) (x, y margins) {
	least := misfit(xs, x) + misfit(ys, y)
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
			if cost += misfit(spans, m); cost < least {
				best, least = m, cost
			}
		}
	}
	return best, least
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
