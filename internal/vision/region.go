package vision

// Flat tiles join into regions, across strokes and rules where both sides
// match. One region is the paper; the others are the insides of solid shapes,
// or a table.

import (
	"image"
	"slices"

	"github.com/likewise/likewise/internal/task/board"
	"github.com/likewise/likewise/internal/vision/raster"
)

const (
	// lightSlope is the change in colour for each tile that a join may cross, up
	// to joinReach tiles. That is also the farthest it may reach over other flat
	// tiles: a rule an eighth of a cell thick, with its two edges.
	lightSlope = 2
	joinReach  = 7

	// minSheet is the least side of a sheet of paper on a table, as a share of
	// the picture's shorter side. It is more than any one glyph.
	minSheet = 0.42
)

// A region is flat tiles that have been joined.
type region struct {
	tiles []image.Point
	box   image.Rectangle
}

func (p *paper) regions(flat []bool, tolerance int) []region {
	forest := raster.NewSets(len(flat))
	for axis := range 2 {
		v := p.View(axis)
		for t := range v.Breadth {
			last, before := -1, -1 // where the last two runs of flat tiles ended
			for s := range v.Length {
				i := v.Index(s, t)
				if !flat[i] {
					continue
				}
				matches := func(end int) bool {
					return end >= 0 && raster.Within(p.Pix[i], p.Pix[v.Index(end, t)], tolerance+lightSlope*min(s-end, joinReach))
				}
				switch {
				case s > 0 && last == s-1:
					forest.Join(i, i-v.Along)
				case matches(last):
					forest.Join(i, v.Index(last, t))
				case s-before <= joinReach && matches(before):
					forest.Join(i, v.Index(before, t))
				}
				if last != s-1 {
					before = last
				}
				last = s
			}
		}
	}
	sizes := make([]int32, len(flat))
	for i := range flat {
		if flat[i] {
			sizes[forest.Find(i)]++
		}
	}
	var regions []region
	numbers := make([]int32, len(flat))
	for y := range p.H {
		for x := range p.W {
			i := y*p.W + x
			if !flat[i] {
				continue
			}
			if sizes[i] > 0 {
				numbers[i] = int32(len(regions))
				regions = append(regions, region{make([]image.Point, 0, sizes[i]), image.Rect(x, y, x, y)})
			}
			r := &regions[numbers[forest.Find(i)]]
			r.tiles = append(r.tiles, image.Pt(x, y))
			r.box.Min.X, r.box.Max.X, r.box.Max.Y = min(r.box.Min.X, x), max(r.box.Max.X, x+1), y+1
		}
	}
	return regions
}

// pickRegion returns the paper: the innermost region that is shaped like a
// sheet, or else the one that spreads widest. Where none spreads beyond a
// glyph's size, as in a tiny crowded picture, it is empty. The paper is split if
// another region is larger than a cell and does not surround it.
func (p *paper) pickRegion(regions []region) (best region, split bool) {
	side := min(p.W, p.H)
	regions = slices.DeleteFunc(regions, func(r region) bool { return longSide(r.box) <= float64(side)/board.Size })
	area := func(r region) int { return r.box.Dx() * r.box.Dy() }
	slices.SortStableFunc(regions, func(a, b region) int { return area(b) - area(a) })
	for _, r := range regions {
		large := float64(min(r.box.Dx(), r.box.Dy())) >= minSheet*float64(side)
		if large && (best.tiles == nil || r.holdsMiddle(p.Bounds()) && (r.isRectangle() || best.avoids(r.box))) {
			split = split || best.tiles != nil && !r.box.In(best.box)
			best = r
		} else {
			split = true
		}
	}
	return best, split
}

// holdsMiddle reports whether r's box holds the middle of the picture, and r has
// no gap down its own middle, as two rows of solid squares would.
func (r region) holdsMiddle(picture image.Rectangle) bool {
	mid := middle(r.box).round()
	return middle(picture).round().In(r.box) &&
		slices.ContainsFunc(r.tiles, func(t image.Point) bool { return t.X == mid.X }) &&
		slices.ContainsFunc(r.tiles, func(t image.Point) bool { return t.Y == mid.Y })
}

// avoids reports whether r keeps out of box, but for the corners that a skew
// would leave: a table does, while paper shows between glyphs.
func (r region) avoids(box image.Rectangle) bool {
	box = box.Inset(int(maxSlope * longSide(box)))
	return !slices.ContainsFunc(r.tiles, func(t image.Point) bool { return t.In(box) })
}

// isRectangle tells a sheet from a huddle of solid glyphs: its four corners
// enclose nearly all of it, and most of its box.
func (r region) isRectangle() bool {
	tiles, box := r.tiles, r.box
	const (
		maxOutside = 0.04 // rounded corners leave less, a huddle of discs more
		minFill    = 0.75 // a square turned by 8° fills this much of its box
	)
	diagonals := [4]image.Point{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}
	corners := [4]image.Point{tiles[0], tiles[0], tiles[0], tiles[0]}
	for _, t := range tiles {
		for i, d := range diagonals {
			if step := t.Sub(corners[i]); step.X*d.X+step.Y*d.Y > 0 {
				corners[i] = t
			}
		}
	}
	cross := func(a, b image.Point) int { return a.X*b.Y - a.Y*b.X }
	outside := 0
	for i, from := range corners {
		side := corners[(i+1)%4].Sub(from)
		slack := 2 * max(abs(side.X), abs(side.Y)) // two tiles
		for _, t := range tiles {
			if cross(side, t.Sub(from)) < -slack {
				outside++
			}
		}
	}
	area := cross(corners[2].Sub(corners[0]), corners[3].Sub(corners[1])) / 2
	return float64(outside) <= maxOutside*float64(len(tiles)) &&
		float64(area) >= minFill*float64((box.Dx()-1)*(box.Dy()-1))
}
