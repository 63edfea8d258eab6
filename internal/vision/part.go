package vision

// Glyphs that touch make one piece. It is parted if it is two loops, one on each
// side of a boundary of cells, or else if it is too long for one glyph.

import (
	"image"
	"math"
	"slices"

	"github.com/likewise/likewise/internal/task/board"
	"github.com/likewise/likewise/internal/vision/raster"
)

// partTouching returns p's pieces, with those of several glyphs parted.
func (p *Page) partTouching() []raster.Piece {
	var pieces []raster.Piece
	for _, c := range p.withLoopsParted() {
		if p.fitsGlyph(c.Box) {
			pieces = append(pieces, c)
		} else {
			pieces = append(pieces, p.split(c, cellAt)...)
		}
	}
	slices.SortStableFunc(pieces, raster.LargestFirst)
	return pieces
}

// withLoopsParted returns p's pieces, with two in place of each that is two loops.
func (p *Page) withLoopsParted() (pieces []raster.Piece) {
	for _, c := range p.pieces {
		pieces = append(pieces, p.partLoops(c)...)
	}
	return pieces
}

func (p *Page) fitsGlyph(box image.Rectangle) bool {
	return float64(box.Dx()) <= maxGlyph*p.frame.right.length() && float64(box.Dy()) <= maxGlyph*p.frame.down.length()
}

// partLoops returns the two loops that c is, or else c. Either may spill out of
// its cell, so the cut is tried at some places around the boundary, nearest first.
func (p *Page) partLoops(c raster.Piece) []raster.Piece {
	const cuts = 3 // on each side
	from, to := p.frame.cover(c.Box)
	for _, axis := range []vec{{1, 0}, {0, 1}} {
		low, high := from.dot(axis), to.dot(axis)
		boundary := clamp(math.Round((low+high)/2), 1, board.Size-1)
		if reach := []float64{boundary - low, high - boundary}; slices.Min(reach) < minBody || slices.Max(reach) > maxGlyph {
			continue
		}
		for i := range 2*cuts + 1 {
			cut := boundary + float64(zigzag(i))*maxSpill/cuts
			parts := p.split(c, func(at vec) int {
				if at.dot(axis) < cut {
					return 0
				}
				return 1
			})
			if len(parts) == 2 && p.isLoop(parts[0]) && p.isLoop(parts[1]) {
				return parts
			}
		}
	}
	return []raster.Piece{c}
}

// split deals c's pixels to as many parts as the board has cells, by their
// positions in cells, and returns the parts that get any.
func (p *Page) split(c raster.Piece, partAt func(vec) int) []raster.Piece {
	var parts [board.Cells]raster.Piece
	for _, r := range c.Runs {
		part := func(x int) int { return partAt(p.frame.locate(vec{float64(x) + 0.5, float64(r.Y) + 0.5})) }
		for x := r.X0; x < r.X1; {
			from, home := x, part(x)
			for x < r.X1 && part(x) == home {
				x++
			}
			parts[home].Add(raster.Run{Y: r.Y, X0: from, X1: x}, p.ink)
		}
	}
	return slices.DeleteFunc(parts[:], func(c raster.Piece) bool { return c.Area == 0 })
}

func (p *Page) isLoop(c raster.Piece) bool {
	ink := image.NewAlpha(c.Box)
	for _, r := range c.Runs {
		copy(ink.Pix[ink.PixOffset(r.X0, r.Y):], p.ink.Row(r.Y)[r.X0:r.X1])
	}
	patch := raster.NewPlane[float32](PatchSize, PatchSize)
	Patch(patch.Pix, ink)
	return findLoop(patch) != nil
}
