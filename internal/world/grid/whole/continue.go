package whole

import (
	"image"

	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/internal/world/grid/piece"
	"github.com/likewise/likewise/internal/world/grid/whole/syntax"
)

// readContinue reads the new size, which may be a multiple of the grid's. With ":over-margin", the rows and columns of
// one colour at the right and bottom are not part of the pattern.
func readContinue(r *syntax.Reader) rule {
	scaled, to, margin := r.Option("times="), readSize(r), r.Option(":over-margin")
	apply := func(g grid.Grid) (grid.Grid, bool) {
		w, h := to.in(g)
		if scaled {
			w, h = w*g.W, h*g.H
		}
		part, ok := g.Crop(grid.If(margin, withoutMargin(g), g.Bounds()))
		if !ok || min(w, h) < 1 || max(w, h) > grid.MaxSide {
			return g, false
		}
		// If the pattern has no period along an axis that grows, it may still repeat diagonally, so look for any shift.
		across, down := period(grid.Transpose.Of(part)), period(part)
		if w > part.W && across == part.W || h > part.H && down == part.H {
			ip := newInpainter(piece.Render(image.Rect(0, 0, w, h), piece.Piece{Grid: part}).Grid)
			motions := ip.motions("shifts")
			ip.fill(motions[:min(len(motions), 2)])
			return ip.Replaced(grid.None, grid.Commonest.In(g)), len(motions) > 0
		}
		return grid.Draw(w, h, func(x, y int) uint8 { return part.At(x%across, y%down) })
	}
	phrase := grid.If(margin, "over its margin ", "") + "to " + to.phrase() + grid.If(scaled, " times the grid's size", " cells")
	return rule{transform: apply, cost: 2 + to.cost() + grid.CostIf(margin, 0.5), work: 800, phrases: []string{phrase}}
}

func withoutMargin(g grid.Grid) image.Rectangle {
	return image.Rectangle{Max: g.ForegroundBox(g.Cells[len(g.Cells)-1]).Max}
}

// period returns the least vertical shift under which the grid matches itself, or its height.
func period(g grid.Grid) int {
	p := 1
	for p < g.H && string(g.Cells[p*g.W:]) != string(g.Cells[:(g.H-p)*g.W]) {
		p++
	}
	return p
}

func induceContinue(c *collector) {
	if c.sameSize && c.all(func(in, _ grid.Grid) bool { return withoutMargin(in) != in.Bounds() }) {
		c.try("times=1*1:over-margin")
	}
	if c.sameSize || !c.all(func(in, out grid.Grid) bool { return in.Bounds().In(out.Bounds()) }) {
		return
	}
	for _, z := range c.sizes(func(_, out int) int { return out }) {
		c.try("%v", z)
		c.try("%v:over-margin", z)
	}
	for _, z := range c.sizes(ratio) {
		c.try("times=%v", z)
		c.try("times=%v:over-margin", z)
	}
}
