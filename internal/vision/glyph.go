package vision

// Pieces are dealt to cells, largest first. One that sits well inside a cell
// belongs there. One near a boundary, or too small to be a glyph, goes with the
// nearest glyph if there is one close by: so a stroke may poke into the next
// cell and an "i" keeps its dot, while a speck on its own is nothing.

import (
	"image"
	"math"
	"slices"
	"sync"

	"github.com/likewise/likewise/internal/board"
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

	// fineSide is the side at which half a pixel is too little for the encoder to notice.
	fineSide = 48

	// minSkew is half a degree. Turning a glyph by less only blurs it.
	minSkew = math.Pi / 360
)

// A Glyph is the drawing in column X and row Y of a page.
type Glyph struct {
	X, Y  int
	Patch [PatchSize * PatchSize]float32 // see [Patch]; upright if the skew is known

	page *Page
	piece
	pen    float64        // in working pixels
	cutout func() *cutout // lifted when first drawn
}

// Side returns g's longer side, in the pixels that it was read at.
func (g *Glyph) Side() float64 { return longSide(g.box) }

func (g *Glyph) owner() owner { return ownerGlyph + owner(g.Y*board.Size+g.X) }

// isClear reports whether c is stronger than a ripple in the noise.
func (p *Page) isClear(c piece) bool { return 2*int(c.peak) >= 3*int(p.faint) }

// strongest returns the contrast of the boldest glyph on the pages that look
// like p, as far as their largest pieces tell.
func (p *Page) strongest() (peak uint8) {
	for _, q := range p.task {
		if len(q.pieces) > 0 && q.scale == p.scale && p.looksLike(q) {
			peak = max(peak, q.pieces[0].peak)
		}
	}
	return peak
}

// isDebris reports whether c may be left over from a rule or the sheet's edge:
// it keeps close to one boundary of cells, and there is such a thing beside it.
func (p *Page) isDebris(c piece) bool {
	band, reach := debrisBand, 3
	if int(c.peak) < p.bold/echoShare {
		band, reach = clamp(halo/p.frame.cell(), debrisBand, 3*debrisBand), halo // an echo
	}
	from, to := p.frame.cover(c.box)
	hugs := func(from, to float64) bool {
		boundary := math.Round((from + to) / 2)
		return from > boundary-band && to < boundary+band
	}
	if !hugs(from.x, to.x) && !hugs(from.y, to.y) {
		return false
	}
	around := c.box.Inset(-reach).Intersect(p.owner.bounds())
	for y := around.Min.Y; y < around.Max.Y; y++ {
		if slices.Contains(p.owner.row(y)[around.Min.X:around.Max.X], ownerRule) {
			return true
		}
	}
	return false
}

// isStroke reports whether c could be a glyph by itself.
func (p *Page) isStroke(c piece, weak uint8) bool {
	return longSide(c.box) >= max(minGlyph*p.frame.cell(), minGlyphPixels) && p.isClear(c) && c.peak >= weak
}

func (p *Page) gatherGlyphs() {
	var inner, outer, small []piece
	strongest := p.strongest()
	for _, c := range p.partTouching() {
		if c.peak >= strongest/echoShare {
			p.mark(c, ownerSpeck)
		}
		switch {
		case !p.isStroke(c, strongest/weakGlyph):
			small = append(small, c)
		case p.frame.stray(c.box) <= wellInside:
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
	for _, g := range cells {
		if g != nil {
			// Patch crops at whole pixels, so a small glyph is enlarged first, or
			// its copies would sit differently in their patches.
			Patch(g.Patch[:], turn(g.mask(), -p.frame.skew(), max(1, math.Floor(fineSide/g.Side()))))
			g.cutout = sync.OnceValue(g.lift)
			p.Glyphs = append(p.Glyphs, g)
		}
	}
}

// deal adds a stroke to a glyph, starts a glyph with it, or drops it.
func (p *Page) deal(cells *[board.Cells]*Glyph, c piece) {
	from, to := p.frame.cover(c.box)
	home, stray := cellAt(from.add(to).times(0.5)), p.frame.stray(c.box)
	g, near := cells[home], p.nearest(cells, c, closeBy)
	switch {
	case p.isDebris(c):
		if g = p.nearest(cells, c, touching); g == nil {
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
		g = &Glyph{X: home % board.Size, Y: home / board.Size, page: p, pen: c.penWidth()}
		cells[home] = g
	}
	if c.peak >= g.peak/echoShare {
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
func (p *Page) gatherDots(cells *[board.Cells]*Glyph, small []piece, strongest uint8) {
	const strewn = 4 // specks on their own; fewer may be chance
	var specks []int
	for _, c := range small {
		if c.peak >= strongest/weakDot && p.isClear(c) && p.nearest(cells, c, closeBy) == nil && !p.isDebris(c) {
			specks = append(specks, c.area)
		}
	}
	speck := 0
	if len(specks) >= strewn {
		// Two may touch and, where there are hundreds, so may several.
		speck = max(2*quantile(specks, 0.9), quantile(specks, 0.995)+1)
	}
	for _, c := range small {
		if c.area <= speck {
			break
		}
		reach := closeBy
		if p.isDebris(c) {
			reach = touching
		}
		g := p.nearest(cells, c, reach)
		if g == nil || c.peak < g.peak/weakDot {
			continue
		}
		// Soft edges add a pixel to the pen, and a solid shape tells nothing of it.
		if pen := min(g.pen-1, maxPen*p.frame.cell()); float64(c.area) >= minDot*pen*pen {
			g.take(c)
		}
	}
}

// nearest returns the closest glyph within reach that c could be part of, or nil.
func (p *Page) nearest(cells *[board.Cells]*Glyph, c piece, reach float64) *Glyph {
	var best *Glyph
	least, home := math.Inf(1), cellAt(p.frame.locate(middle(c.box)))
	for _, g := range cells {
		if g == nil {
			continue
		}
		both := g.box.Union(c.box)
		gap := float64(max(both.Dx()-g.box.Dx()-c.box.Dx(), both.Dy()-g.box.Dy()-c.box.Dy()))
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

func (g *Glyph) take(c piece) {
	g.runs = append(g.runs, c.runs...)
	g.box, g.area, g.peak = g.box.Union(c.box), g.area+c.area, max(g.peak, c.peak)
	g.page.mark(c, g.owner())
}

func (p *Page) mark(c piece, o owner) {
	for _, r := range c.runs {
		for x := r.x0; x < r.x1; x++ {
			p.owner.pix[r.y*p.owner.w+x] = o
		}
	}
}

// penWidth is the median length of a run. Most runs cut across a stroke, since
// a stroke that lies along the rows has few.
func (c *piece) penWidth() float64 {
	var lengths histogram
	for _, r := range c.runs {
		lengths[min(r.x1-r.x0, 0xff)]++
	}
	return float64(min(lengths.quantile(0.3), c.box.Dy()))
}

// mask returns g's ink at the working size, with its soft edge.
func (g *Glyph) mask() *image.Alpha {
	p := g.page
	m := image.NewAlpha(g.box.Inset(-1).Intersect(p.ink.bounds()))
	floor := min(p.noise/2, int(g.peak)/2)
	var levels [256]uint8
	for ink := floor; ink <= int(g.peak); ink++ {
		levels[ink] = uint8(0xff * (ink - floor) / (int(g.peak) - floor))
	}
	own := g.owner()
	for _, r := range g.runs {
		around := image.Rect(r.x0-1, r.y-1, r.x1+1, r.y+2).Intersect(m.Rect)
		for y := around.Min.Y; y < around.Max.Y; y++ {
			dst, ink := m.Pix[m.PixOffset(around.Min.X, y):], p.ink.row(y)[around.Min.X:]
			for x, o := range p.owner.row(y)[around.Min.X:around.Max.X] {
				if o == own || o == ownerPaper {
					dst[x] = levels[ink[x]]
				}
			}
		}
	}
	return m
}

// turn returns m rotated clockwise by angle and enlarged by scale, or m itself
// if that would change next to nothing.
func turn(m *image.Alpha, angle, scale float64) *image.Alpha {
	w, h := float64(m.Rect.Dx()), float64(m.Rect.Dy())
	if math.Abs(angle) < minSkew && math.Abs(scale-1)*max(w, h) < 1 {
		return m
	}
	sin, cos := math.Sincos(angle)
	size := vec{w*cos + h*math.Abs(sin), h*cos + w*math.Abs(sin)}.times(scale).round().Add(image.Pt(2, 2))
	dst := image.NewAlpha(image.Rectangle{Max: size})
	// A pixel is the mean of n×n bilinear samples, so shrinking drops no stroke.
	n := int(math.Ceil(1 / scale))
	right, down := vec{cos, -sin}.times(1/scale/float64(n)), vec{sin, cos}.times(1/scale/float64(n))
	origin := middle(m.Rect).sub(vec{0.5, 0.5}).
		sub(right.times(float64(size.X*n-1) / 2)).sub(down.times(float64(size.Y*n-1) / 2))
	alpha := func(x, y int) float64 { return float64(m.AlphaAt(x, y).A) }
	for y := range size.Y {
		for x := range size.X {
			var total float64
			for j := range n {
				for i := range n {
					at := origin.add(right.times(float64(x*n + i))).add(down.times(float64(y*n + j)))
					left, top := math.Floor(at.x), math.Floor(at.y)
					u, v, sx, sy := at.x-left, at.y-top, int(left), int(top)
					total += (1-v)*((1-u)*alpha(sx, sy)+u*alpha(sx+1, sy)) + v*((1-u)*alpha(sx, sy+1)+u*alpha(sx+1, sy+1))
				}
			}
			dst.Pix[y*dst.Stride+x] = uint8(total/float64(n*n) + 0.5)
		}
	}
	return dst
}
