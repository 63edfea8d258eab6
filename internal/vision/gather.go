package vision

// Pieces are dealt to cells, largest first. One that sits well inside a cell
// belongs there. One near a boundary, or too small to be a glyph, goes with the
// nearest glyph if there is one close by: so a stroke may poke into the next
// cell and an "i" keeps its dot, while a speck on its own is nothing.

import (
	"math"
	"slices"
	"sync"

	"github.com/likewise/likewise/internal/task/board"
	"github.com/likewise/likewise/internal/vision/raster"
)

const (
	// A glyph's longer side is between minGlyph and maxGlyph cells, and at least
	// minGlyphPixels. Anything longer is glyphs that touch.
	minGlyph       = 0.15
	maxGlyph       = 1.25
	minGlyphPixels = 3

	// A piece is well inside a cell within wellInside of its centre, and close
	// to a glyph within closeBy. Both are in cells.
	wellInside = 0.33
	closeBy    = 0.25

	// A piece that is minBody across both ways, and spills no more than maxSpill
	// out of its cell, is no mere stroke of a neighbour. Both are in cells.
	minBody  = 0.25
	maxSpill = 0.12

	// Ink within debrisBand of a rule is doubtful, and goes only with a glyph
	// that it is all but touching. Both are in cells.
	debrisBand = 0.11
	touching   = 0.04

	// A dot has at least minDot of the area of a square as wide as the pen,
	// and 1/weakDot of its glyph's contrast.
	minDot  = 0.5
	weakDot = 3

	// A glyph has at least 1/weakGlyph of the contrast of the task's boldest.
	weakGlyph = 7
)

// isClear reports whether c is stronger than a ripple in the noise.
func (p *Page) isClear(c raster.Piece) bool { return 2*int(c.Peak) >= 3*int(p.faint) }

// strongest returns the contrast of the boldest glyph on the pages that look
// like p, as far as their largest pieces tell.
func (p *Page) strongest() (peak uint8) {
	for _, q := range p.task {
		if len(q.pieces) > 0 && q.scale == p.scale && p.looksLike(q) {
			peak = max(peak, q.pieces[0].Peak)
		}
	}
	return peak
}

// isDebris reports whether c may be left over from a rule or the sheet's edge:
// it keeps close to one boundary of cells, and there is such a thing beside it.
func (p *Page) isDebris(c raster.Piece) bool {
	band, reach := debrisBand, 3
	if int(c.Peak) < p.bold/raster.EchoShare {
		band, reach = clamp(halo/p.frame.cell(), debrisBand, 3*debrisBand), halo // an echo
	}
	from, to := p.frame.cover(c.Box)
	hugs := func(from, to float64) bool {
		boundary := math.Round((from + to) / 2)
		return from > boundary-band && to < boundary+band
	}
	if !hugs(from.x, to.x) && !hugs(from.y, to.y) {
		return false
	}
	around := c.Box.Inset(-reach).Intersect(p.owner.Bounds())
	for y := around.Min.Y; y < around.Max.Y; y++ {
		if slices.Contains(p.owner.Row(y)[around.Min.X:around.Max.X], ownerRule) {
			return true
		}
	}
	return false
}

// isStroke reports whether c could be a glyph by itself.
func (p *Page) isStroke(c raster.Piece, weak uint8) bool {
	return longSide(c.Box) >= max(minGlyph*p.frame.cell(), minGlyphPixels) && p.isClear(c) && c.Peak >= weak
}

func (p *Page) gatherGlyphs() {
	var inner, outer, small []raster.Piece
	strongest := p.strongest()
	for _, c := range p.partTouching() {
		if c.Peak >= strongest/raster.EchoShare {
			p.mark(c, ownerSpeck)
		}
		switch {
		case !p.isStroke(c, strongest/weakGlyph):
			small = append(small, c)
		case p.frame.stray(c.Box) <= wellInside:
			inner = append(inner, c)
		default:
			outer = append(outer, c)
		}
	}
	var cells [board.Cells]*Glyph
	for _, c := range slices.Concat(inner, outer) {
		p.deal(&cells, c)
	}
	p.gatherDots(&cells, small, strongest)
	var all, ignored int
	for _, c := range slices.Concat(inner, outer, small) {
		if r := c.Runs[0]; p.owner.At(r.X0, r.Y) >= ownerGlyph {
			all += c.Area
		} else if p.owner.At(r.X0, r.Y) == ownerSpeck && p.isClear(c) && longSide(c.Box) >= minGlyphPixels && !p.isDebris(c) {
			all, ignored = all+c.Area, ignored+c.Area
		}
	}
	p.ignored = float64(ignored) / float64(max(all, 1))
	for _, g := range cells {
		if g != nil {
			g.cutPatch()
			g.cutout = sync.OnceValue(g.lift)
			p.Glyphs = append(p.Glyphs, g)
		}
	}
}

// deal adds a stroke to a glyph, starts a glyph with it, or drops it.
func (p *Page) deal(cells *[board.Cells]*Glyph, c raster.Piece) {
	from, to := p.frame.cover(c.Box)
	home, stray := cellAt(from.add(to).times(0.5)), p.frame.stray(c.Box)
	g, near := cells[home], p.nearest(cells, c, closeBy)
	switch {
	case p.isDebris(c):
		g = p.nearest(cells, c, touching)
		if g == nil {
			return
		}
	case stray <= wellInside, stray < 0.5 && g != nil && cellAt(from) == cellAt(to): // it stays at home
	case stray < 0.5 && isBody(from, to): // as does one that is a drawing in its own right
	case near != nil:
		g = near
	case stray > 0.5:
		return // a caption, off the board
	}
	if g == nil {
		g = &Glyph{X: home % board.Size, Y: home / board.Size, page: p, pen: penWidth(c)}
		cells[home] = g
	}
	if c.Peak >= g.ink.Peak/raster.EchoShare {
		g.take(c)
	}
}

// isBody reports whether a box, in cells, is broad both ways and all but inside one cell.
func isBody(from, to vec) bool {
	size, spill := to.sub(from), vec{maxSpill, maxSpill}
	return min(size.x, size.y) >= minBody && cellAt(from.add(spill)) == cellAt(to.sub(spill))
}

// gatherDots gives glyphs the small pieces close to them, unless the page is
// strewn with specks as large.
func (p *Page) gatherDots(cells *[board.Cells]*Glyph, small []raster.Piece, strongest uint8) {
	const strewn = 4 // specks on their own; fewer may be chance
	var specks []int
	for _, c := range small {
		if c.Peak >= strongest/weakDot && p.isClear(c) && p.nearest(cells, c, closeBy) == nil && !p.isDebris(c) {
			specks = append(specks, c.Area)
		}
	}
	speck := 0
	if len(specks) >= strewn {
		// Two may touch and, where there are hundreds, so may several.
		speck = max(2*quantile(specks, 0.9), quantile(specks, 0.995)+1)
	}
	for _, c := range small {
		if c.Area <= speck {
			break
		}
		reach := closeBy
		if p.isDebris(c) {
			reach = touching
		}
		g := p.nearest(cells, c, reach)
		if g == nil || c.Peak < g.ink.Peak/weakDot {
			continue
		}
		// Soft edges add a pixel to the pen, and a solid shape tells nothing of it.
		if pen := min(g.pen-1, maxPen*p.frame.cell()); float64(c.Area) >= minDot*pen*pen {
			g.take(c)
		}
	}
}

// nearest returns the closest glyph within reach that c could be part of, or nil.
func (p *Page) nearest(cells *[board.Cells]*Glyph, c raster.Piece, reach float64) *Glyph {
	var best *Glyph
	least, home := math.Inf(1), cellAt(p.frame.locate(middle(c.Box)))
	for _, g := range cells {
		if g == nil {
			continue
		}
		both := g.ink.Box.Union(c.Box)
		gap := float64(max(both.Dx()-g.ink.Box.Dx()-c.Box.Dx(), both.Dy()-g.ink.Box.Dy()-c.Box.Dy()))
		cost := max(gap, 0)
		if g.Y*board.Size+g.X != home {
			cost = 2*cost + 1 // a near tie goes to the piece's own cell
		}
		if gap < reach*p.frame.cell() && cost < least && p.fitsGlyph(both) {
			best, least = g, cost
		}
	}
	return best
}

func (g *Glyph) take(c raster.Piece) {
	g.ink.Join(c)
	g.page.mark(c, g.owner())
}

func (p *Page) mark(c raster.Piece, o owner) {
	for _, r := range c.Runs {
		for x := r.X0; x < r.X1; x++ {
			p.owner.Pix[r.Y*p.owner.W+x] = o
		}
	}
}

// penWidth is the median length of a run. Most runs cut across a stroke, since
// a stroke that lies along the rows has few.
func penWidth(c raster.Piece) float64 {
	var lengths raster.Histogram
	for _, r := range c.Runs {
		lengths[min(r.X1-r.X0, 0xff)]++
	}
	return float64(min(lengths.Quantile(0.3), c.Box.Dy()))
}
