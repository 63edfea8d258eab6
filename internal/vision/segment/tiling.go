package segment

import (
	"image"
	"iter"
	"slices"

	"github.com/likewise/likewise/internal/vision/raster"
)

// A tiling divides pictures of one size into square tiles, which are numbered in reading order.
type tiling struct {
	picture image.Rectangle
	side    int // in pixels
	w, h    int // in tiles
}

func newTiling(picture image.Rectangle, side int) tiling {
	return tiling{picture, side, (picture.Dx() + side - 1) / side, (picture.Dy() + side - 1) / side}
}

// tileOf returns the tile that holds the pixel with index i.
func (g tiling) tileOf(i int) int { return i/g.picture.Dx()/g.side*g.w + i%g.picture.Dx()/g.side }

// indices yields the index of each pixel of tile t.
func (g tiling) indices(t int) iter.Seq[int] {
	corner := image.Pt(t%g.w, t/g.w).Mul(g.side)
	return indicesIn(image.Rect(0, 0, g.side, g.side).Add(corner), g.picture)
}

// around yields t and the tiles that touch it.
func (g tiling) around(t int) iter.Seq[int] {
	return indicesIn(image.Rect(-1, -1, 2, 2).Add(image.Pt(t%g.w, t/g.w)), image.Rect(0, 0, g.w, g.h))
}

// erode returns the tiles of a set that have no neighbour outside it.
func (g tiling) erode(set []bool) []bool {
	inner := slices.Clone(set)
	for t, in := range set {
		if in {
			continue
		}
		for near := range g.around(t) {
			inner[near] = false
		}
	}
	return inner
}

// indicesIn yields the indices of the part of box that is in a plane.
func indicesIn(box, plane image.Rectangle) iter.Seq[int] {
	return func(yield func(int) bool) {
		for y := max(box.Min.Y, 0); y < min(box.Max.Y, plane.Max.Y); y++ {
			for x := max(box.Min.X, 0); x < min(box.Max.X, plane.Max.X); x++ {
				if !yield(y*plane.Max.X + x) {
					return
				}
			}
		}
	}
}

// difference returns the mean contrast between two pictures in tile t.
func (g tiling) difference(a, b raster.Plane[raster.Colour], t int) int {
	var total, n int
	for i := range g.indices(t) {
		if n++; a.Pix[i] != b.Pix[i] {
			total += raster.Contrast(a.Pix[i], b.Pix[i])
		}
	}
	return total / n
}

// describe returns each tile's mean colour, and its texture: the mean contrast of its pixels with that.
func (g tiling) describe(p raster.Plane[raster.Colour]) (means raster.Plane[raster.Colour], texture raster.Plane[uint8]) {
	means, texture = raster.Shrink(p.W, p.H, g.side, p.Row), raster.NewPlane[uint8](g.w, g.h)
	for t, mean := range means.Pix {
		var total, n int
		for i := range g.indices(t) {
			total, n = total+raster.Contrast(p.Pix[i], mean), n+1
		}
		texture.Pix[t] = uint8(total / n)
	}
	return means, texture
}
