package vision

// Glyphs that touch make one piece. It is parted if it is two loops, one on each
// side of a boundary of cells, or else if it is too long for one glyph.

import (
	"image"
	"math"
	"slices"

	"github.com/likewise/likewise/internal/board"
)

// partTouching returns p's pieces, with those of several glyphs parted.
func (p *Page) partTouching() []piece {
	var pieces []piece
	for _, c := range p.pieces {
		switch loops := p.partLoops(c); {
		case loops != nil:
			pieces = append(pieces, loops...)
		case p.fitsGlyph(c.box):
			pieces = append(pieces, c)
		default:
			pieces = append(pieces, p.split(c, cellAt)...)
		}
	}
	slices.SortStableFunc(pieces, largestFirst)
	return pieces
}

func (p *Page) fitsGlyph(box image.Rectangle) bool {
	return float64(box.Dx()) <= maxGlyph*p.frame.right.length() && float64(box.Dy()) <= maxGlyph*p.frame.down.length()
}

// partLoops returns the two loops that c is, or nil. Either may spill out of its
// cell, so the cut is tried at some places around the boundary, nearest first.
func (p *Page) partLoops(c piece) []piece {
	const cuts = 3 // on each side
	from, to := p.frame.cover(c.box)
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
	return nil
}

// split deals c's pixels to as many parts as the board has cells, by their
// positions in cells, and returns the parts that get any.
func (p *Page) split(c piece, partAt func(vec) int) []piece {
	var parts [board.Cells]piece
	for _, r := range c.runs {
		part := func(x int) int { return partAt(p.frame.locate(vec{float64(x) + 0.5, float64(r.y) + 0.5})) }
		for x := r.x0; x < r.x1; {
			from, home := x, part(x)
			for x < r.x1 && part(x) == home {
				x++
			}
			parts[home].add(run{r.y, from, x}, p.ink)
		}
	}
	return slices.DeleteFunc(parts[:], func(c piece) bool { return c.area == 0 })
}

func (p *Page) isLoop(c piece) bool {
	ink := image.NewAlpha(c.box)
	for _, r := range c.runs {
		copy(ink.Pix[ink.PixOffset(r.x0, r.y):], p.ink.row(r.y)[r.x0:r.x1])
	}
	patch := newPlane[float32](PatchSize, PatchSize)
	Patch(patch.pix, ink)
	return findLoop(patch) != nil
}
