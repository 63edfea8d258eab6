package segment

// Flat tiles join into regions, also across a stroke or a ruled line if the colours on its two sides
// match. One region is the background. The others are the insides of solid shapes, or a table.

import (
	"cmp"
	"image"
	"slices"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/vision/raster"
)

const (
	// Two tiles match if they differ by up to lightSlope for each tile between them, counting at most
	// joinReach. A join may also skip other flat tiles within joinReach, which is the width of the
	// thickest ruled line with its two edges.
	lightSlope = 2
	joinReach  = 7

	// minRegion is the least length of the background's region, as a share of the picture's shorter side.
	minRegion = 0.42

	// A region that is splitShare as long as the smallest sheet is too large for an object.
	splitShare = 0.8
)

// A region is flat tiles that have been joined.
type region struct {
	tiles []image.Point
	box   image.Rectangle
}

// regions joins the flat tiles.
func (b *Background) regions(flat []bool, tolerance int) []region {
	p, forest := b.tiles, raster.NewSets(len(flat))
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

// pickRegion returns the innermost region that is shaped like a sheet and at least sheet tiles wide,
// or else the widest. It is empty if all are small, as in a tiny crowded picture. split reports another
// region that is too large for an object and does not surround the chosen one, as a shadow would leave.
func (b *Background) pickRegion(regions []region, sheet float64) (best region, split bool) {
	picture := b.tiles.Bounds()
	area := func(r region) int { return r.box.Dx() * r.box.Dy() }
	slices.SortStableFunc(regions, func(a, b region) int { return cmp.Or(area(b)-area(a), len(b.tiles)-len(a.tiles)) })
	for _, r := range regions {
		switch {
		case best.tiles == nil && geom.LongSide(r.box) >= minRegion*geom.ShortSide(picture):
			best = r
		case geom.ShortSide(r.box) >= sheet && r.holdsMiddle(picture) && (r.isRectangle() || best.avoids(r.box)):
			split = split || !r.box.In(best.box)
			best = r
		case geom.LongSide(r.box) > splitShare*sheet:
			split = true
		}
	}
	return best, split
}

// holdsMiddle reports whether r's box holds the middle of the picture, and r has
// no gap down its own middle, as two rows of solid squares would.
func (r region) holdsMiddle(picture image.Rectangle) bool {
	mid := geom.Centre(r.box).Round()
	return geom.Centre(picture).Round().In(r.box) &&
		slices.ContainsFunc(r.tiles, func(t image.Point) bool { return t.X == mid.X }) &&
		slices.ContainsFunc(r.tiles, func(t image.Point) bool { return t.Y == mid.Y })
}

// avoids reports whether r has no tile inside box, apart from the corners that a skewed sheet leaves.
// A table has none under the sheet, while a background shows between objects.
func (r region) avoids(box image.Rectangle) bool {
	box = box.Inset(int(maxSlope * geom.LongSide(box)))
	return !slices.ContainsFunc(r.tiles, func(t image.Point) bool { return t.In(box) })
}

// isRectangle tells a sheet from a cluster of solid objects: the quadrilateral of its four outermost
// corners holds nearly all its tiles, and fills most of its box.
func (r region) isRectangle() bool {
	tiles, box := r.tiles, r.box
	const (
		maxOutside = 0.04 // rounded corners leave less, a cluster of discs more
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
		slack := 2 * max(raster.Abs(side.X), raster.Abs(side.Y)) // two tiles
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
