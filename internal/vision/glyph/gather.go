package glyph

// Components are assigned to cells, largest first. One that lies well inside a cell belongs there. One
// near a boundary, or too small to be a glyph, joins the nearest glyph if that is close by. So a
// stroke may reach into the next cell and an "i" keeps its dot, while a speck on its own is dropped.

import (
	"image"
	"math"
	"slices"
	"sync"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/task/board"
	"github.com/likewise/likewise/internal/vision/raster"
	"github.com/likewise/likewise/internal/vision/segment"
)

const (
	// A glyph's longer side is between minGlyph and maxGlyph cells, and at least
	// minGlyphPixels. Anything longer is glyphs that touch.
	minGlyph       = 0.15
	maxGlyph       = 1.25
	minGlyphPixels = 3

	// A component is well inside a cell within wellInside of its centre, and close
	// to a glyph within closeBy. Both are in cells.
	wellInside = 0.33
	closeBy    = 0.25

	// A component that is minBody across both ways, and spills no more than maxSpill out of its cell,
	// is a drawing of its own and not a stroke of its neighbour. Both are in cells.
	minBody  = 0.25
	maxSpill = 0.12

	// Ink within remnantBand of an erased line may be left over from it, so it joins only a glyph that
	// is within touching. Both are in cells.
	remnantBand = 0.11
	touching    = 0.04

	// A dot has at least minDot of the area of a square as wide as the pen,
	// and 1/weakDot of its glyph's contrast.
	minDot  = 0.5
	weakDot = 3

	// A glyph has at least 1/weakGlyph of the contrast of the task's boldest.
	weakGlyph = 7
)

// offCentre returns how far the centre of a box is from that of the nearest cell, in cells.
func (p *Page) offCentre(box image.Rectangle) float64 {
	at := p.grid.ToCells(geom.Centre(box))
	cell := p.grid.CellAt(at)
	d := at.Sub(geom.PixelCentre(cell%board.Size, cell/board.Size))
	return max(math.Abs(d.X), math.Abs(d.Y))
}

// strongest returns the contrast of the boldest glyph on the pages that look
// like p, as far as their largest components tell.
func (p *Page) strongest() (peak uint8) {
	for _, q := range p.task {
		if len(q.components) > 0 && q.picture.Block == p.picture.Block && p.looksLike(q) {
			peak = max(peak, q.components[0].Peak)
		}
	}
	return peak
}

// isLineRemnant reports whether c may be left over from a ruled line or the sheet's edge: it keeps
// close to one boundary between cells, and such a line was erased beside it.
func (p *Page) isLineRemnant(c raster.Component) bool {
	band, reach := remnantBand, 3
	if int(c.Peak) < p.picture.LineInk/raster.RingingRatio {
		band, reach = raster.Clamp(segment.Halo/p.grid.CellSide(), remnantBand, 3*remnantBand), segment.Halo // as weak as ringing, which reaches further
	}
	from, to := p.grid.BoxInCells(c.Box)
	hugs := func(from, to float64) bool {
		boundary := math.Round((from + to) / 2)
		return from > boundary-band && to < boundary+band
	}
	return (hugs(from.X, to.X) || hugs(from.Y, to.Y)) && p.picture.TouchesLine(c.Box.Inset(-reach))
}

// isStroke reports whether c could be a glyph by itself.
func (p *Page) isStroke(c raster.Component, weak uint8) bool {
	return geom.LongSide(c.Box) >= max(minGlyph*p.grid.CellSide(), minGlyphPixels) && p.picture.IsClear(c) && c.Peak >= weak
}

// gatherGlyphs sets p's glyphs and strays.
func (p *Page) gatherGlyphs() {
	var inner, outer, small []raster.Component
	strongest := p.strongest()
	for _, c := range p.splitTouching() {
		switch {
		case !p.isStroke(c, strongest/weakGlyph):
			small = append(small, c)
		case p.offCentre(c.Box) <= wellInside:
			inner = append(inner, c)
		default:
			outer = append(outer, c)
		}
	}
	var cells [board.Cells]*Glyph
	for _, c := range slices.Concat(inner, outer) {
		if g := p.glyphForStroke(&cells, c); g != nil && c.Peak >= g.ink.Peak/raster.RingingRatio {
			g.ink.Join(c)
		} else {
			p.strays = append(p.strays, c)
		}
	}
	speck := p.speckArea(&cells, small, strongest)
	for _, c := range small {
		if g := p.glyphForDot(&cells, c); g != nil && c.Area > speck {
			g.ink.Join(c)
		} else {
			p.strays = append(p.strays, c)
		}
	}
	// What is as weak as JPEG ringing is erased with the glyph beside it.
	p.strays = slices.DeleteFunc(p.strays, func(c raster.Component) bool { return c.Peak < strongest/raster.RingingRatio })
	p.Glyphs = slices.DeleteFunc(cells[:], func(g *Glyph) bool { return g == nil })
	for _, g := range p.Glyphs {
		g.cutPatch()
		g.cutout = sync.OnceValue(g.lift)
	}
}

// glyphForStroke returns the glyph that a stroke belongs to, which it may start, or nil if there is none.
func (p *Page) glyphForStroke(cells *[board.Cells]*Glyph, c raster.Component) *Glyph {
	from, to := p.grid.BoxInCells(c.Box)
	home, off := p.grid.CellAt(from.Add(to).Times(0.5)), p.offCentre(c.Box)
	onBoard, inOneCell := off < 0.5, p.grid.CellAt(from) == p.grid.CellAt(to)
	if p.isLineRemnant(c) {
		return p.nearest(cells, c, touching)
	}
	if staysHome := off <= wellInside || onBoard && (cells[home] != nil && inOneCell || p.isBody(from, to)); !staysHome {
		if near := p.nearest(cells, c, closeBy); near != nil || off > 0.5 {
			return near // off the board and near no glyph, it is a caption
		}
	}
	if cells[home] == nil {
		cells[home] = &Glyph{X: home % board.Size, Y: home / board.Size, page: p, pen: penWidth(c)}
	}
	return cells[home]
}

// isBody reports whether a box, in cells, is broad both ways and almost inside one cell.
func (p *Page) isBody(from, to geom.Vec) bool {
	size, spill := to.Sub(from), geom.V(maxSpill, maxSpill)
	return min(size.X, size.Y) >= minBody && p.grid.CellAt(from.Add(spill)) == p.grid.CellAt(to.Sub(spill))
}

// speckArea returns the area up to which a small component is dirt, going by those that are near no
// glyph. It is 0 on a clean page.
func (p *Page) speckArea(cells *[board.Cells]*Glyph, small []raster.Component, strongest uint8) int {
	const minSpecks = 4 // fewer may be chance
	var areas []int
	for _, c := range small {
		if c.Peak >= strongest/weakDot && p.picture.IsClear(c) && p.nearest(cells, c, closeBy) == nil && !p.isLineRemnant(c) {
			areas = append(areas, c.Area)
		}
	}
	if len(areas) < minSpecks {
		return 0
	}
	// Two specks may touch and, where there are hundreds, so may several.
	return max(2*raster.Quantile(areas, 0.9), raster.Quantile(areas, 0.995)+1)
}

// glyphForDot returns the glyph that a small component is a dot of, or nil.
func (p *Page) glyphForDot(cells *[board.Cells]*Glyph, c raster.Component) *Glyph {
	reach := closeBy
	if p.isLineRemnant(c) {
		reach = touching
	}
	g := p.nearest(cells, c, reach)
	if g == nil || c.Peak < g.ink.Peak/weakDot {
		return nil
	}
	// Soft edges add a pixel to the pen's width, and a solid shape has no pen to go by.
	if pen := min(g.pen-1, maxPen*p.grid.CellSide()); float64(c.Area) < minDot*pen*pen {
		return nil
	}
	return g
}

// nearest returns the closest glyph within reach that c could be part of, or nil.
func (p *Page) nearest(cells *[board.Cells]*Glyph, c raster.Component, reach float64) *Glyph {
	var best *Glyph
	least, home := math.Inf(1), p.grid.CellAt(p.grid.ToCells(geom.Centre(c.Box)))
	for _, g := range cells {
		if g == nil {
			continue
		}
		both := g.ink.Box.Union(c.Box)
		gap := float64(max(both.Dx()-g.ink.Box.Dx()-c.Box.Dx(), both.Dy()-g.ink.Box.Dy()-c.Box.Dy()))
		distance := max(gap, 0)
		if g.Y*board.Size+g.X != home {
			distance = 2*distance + 1 // a near tie goes to the component's own cell
		}
		if gap < reach*p.grid.CellSide() && distance < least && p.fitsGlyph(both) {
			best, least = g, distance
		}
	}
	return best
}

// penWidth estimates the width of c's strokes from its shorter runs. Most runs cut across a stroke,
// since a stroke that lies along the rows has few.
func penWidth(c raster.Component) float64 {
	var lengths raster.Histogram
	for _, r := range c.Runs {
		lengths[min(r.X1-r.X0, 0xff)]++
	}
	return float64(min(lengths.Quantile(0.3), c.Box.Dy()))
}
