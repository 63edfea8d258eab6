package sprite

import (
	"image"
	"math"
	"slices"
	"sync"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/vision/raster"
)

const (
	// opaque is the alpha from which a pixel belongs to an outline.
	opaque = 0x80

	// sameColour is the [raster.Distance] by which two copies of an object may differ at a pixel, away
	// from edges. JPEG stays within it.
	sameColour = 36

	// dotsPerPiece is about how many pixels stand for a piece when it is compared.
	dotsPerPiece = 150
)

// A piece is the visible pixels of one or more objects. It must not be changed.
type piece struct {
	pixels *image.RGBA // where they are in the picture
	moments
	dots func() []dot
}

// A dot is an opaque pixel of a piece.
type dot struct {
	image.Point
	colour raster.Colour
}

func newPiece(pixels *image.RGBA) *piece {
	p := &piece{pixels: pixels, moments: momentsOf(pixels)}
	p.centre = p.centre.Add(geom.VecOf(pixels.Rect.Min))
	p.dots = sync.OnceValue(p.sample)
	return p
}

// at returns a pixel, which is transparent beyond the piece's box.
func (p *piece) at(at image.Point) raster.Colour {
	if !at.In(p.pixels.Rect) {
		return raster.Transparent
	}
	return raster.At(p.pixels, at.X, at.Y)
}

func (p *piece) covers(at image.Point) bool { return p.at(at).Alpha() >= opaque }

// sample spreads dots evenly over p, in such an order that the first few are spread evenly too.
func (p *piece) sample() (dots []dot) {
	const plastic = 1.324717957244746 // its powers give a sequence of low discrepancy
	box := p.pixels.Rect
	for i := range int(dotsPerPiece * float64(box.Dx()*box.Dy()) / max(p.mass, dotsPerPiece)) {
		_, x := math.Modf(float64(i) / plastic)
		_, y := math.Modf(float64(i) / (plastic * plastic))
		if at := box.Min.Add(image.Pt(int(x*float64(box.Dx())), int(y*float64(box.Dy())))); p.covers(at) {
			dots = append(dots, dot{at, p.at(at)})
		}
	}
	return dots
}

// A division gives each pixel of a piece's box to one of two sides, or to neither yet.
type division struct{ *image.Alpha }

const (
	undecided uint8 = iota
	firstSide
	secondSide
)

func newDivision(p *piece) division { return division{image.NewAlpha(p.pixels.Rect)} }

func (d division) side(at image.Point) uint8 { return d.AlphaAt(at.X, at.Y).A }

func (d division) set(at image.Point, side uint8) { d.Pix[d.PixOffset(at.X, at.Y)] = side }

// dropSpecks leaves undecided the regions of either side that have less than the given area.
func (d division) dropSpecks(area int) {
	for _, side := range [...]uint8{firstSide, secondSide} {
		for _, region := range raster.Regions(d.Stride, d.Rect.Dy(), func(i int) bool { return d.Pix[i] == side }) {
			if region.Area >= area {
				continue
			}
			for i := range region.Indices(d.Stride) {
				d.Pix[i] = undecided
			}
		}
	}
}

// steps lead to a pixel's four nearest neighbours.
var steps = [...]image.Point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}

// pointsOf yields the pixels of a box in reading order.
func pointsOf(box image.Rectangle) func(yield func(image.Point) bool) {
	return func(yield func(image.Point) bool) {
		for y := box.Min.Y; y < box.Max.Y; y++ {
			for x := box.Min.X; x < box.Max.X; x++ {
				if !yield(image.Pt(x, y)) {
					return
				}
			}
		}
	}
}

// grow gives each undecided pixel to the side that is nearest, where a change of colour counts as a long way.
// So the sides meet at an edge if there is one. This is Dijkstra's algorithm, with a bucket for each distance.
func (d division) grow(p *piece) {
	const (
		noise  = 6 // the change of colour that costs nothing
		weight = 2 // pixels, for each unit of colour beyond that
	)
	type offer struct {
		at   image.Point
		side uint8
	}
	var buckets [weight*0xff + 2][]offer
	waiting := 0
	spread := func(from image.Point, distance int) {
		for _, step := range steps {
			if to := from.Add(step); to.In(d.Rect) && d.side(to) == undecided {
				i := (distance + 1 + weight*max(raster.Distance(p.at(from), p.at(to))-noise, 0)) % len(buckets)
				buckets[i], waiting = append(buckets[i], offer{to, d.side(from)}), waiting+1
			}
		}
	}
	for at := range pointsOf(d.Rect) {
		if d.side(at) != undecided {
			spread(at, 0)
		}
	}
	for distance := 1; waiting > 0; distance++ {
		bucket := &buckets[distance%len(buckets)]
		for _, o := range *bucket {
			if d.side(o.at) == undecided {
				d.set(o.at, o.side)
				spread(o.at, distance)
			}
		}
		waiting -= len(*bucket)
		*bucket = (*bucket)[:0]
	}
}

// moveFragments gives a small part of one side to the other, if it is joined to that.
func (d division) moveFragments(p *piece) {
	const maxShare = 0.15 // of the side's largest part
	pixel := func(i int) image.Point { return d.Rect.Min.Add(image.Pt(i%d.Stride, i/d.Stride)) }
	for _, side := range [...]uint8{firstSide, secondSide} {
		other := firstSide + secondSide - side
		parts := raster.Regions(d.Stride, d.Rect.Dy(), func(i int) bool { return d.Pix[i] == side && p.at(pixel(i)) != raster.Transparent })
		for _, part := range parts {
			isJoined := func(i int) bool {
				return slices.ContainsFunc(steps[:], func(step image.Point) bool {
					return d.side(pixel(i).Add(step)) == other && p.at(pixel(i).Add(step)) != raster.Transparent
				})
			}
			if float64(part.Area) > maxShare*float64(parts[0].Area) || !slices.ContainsFunc(slices.Collect(part.Indices(d.Stride)), isJoined) {
				continue
			}
			for i := range part.Indices(d.Stride) {
				d.Pix[i] = other
			}
		}
	}
}

// A cut is two pieces that touch or lie close together.
type cut struct {
	pieces [2]*piece
	length int // of their common edge, in pixels
	// sharpness is the share of that edge across which the colour changes, or 1 if there is none.
	sharpness float64
}

// cut completes the division, and returns its two sides. It fails if one is empty.
func (d division) cut(p *piece) (c cut, ok bool) {
	const reach = 2 // pixels to either side of an edge, beyond its blur
	d.grow(p)
	d.moveFragments(p)
	var boxes [2]image.Rectangle
	sharp := 0
	for at := range pointsOf(d.Rect) {
		side := d.side(at)
		if side == undecided || p.at(at) == raster.Transparent {
			continue
		}
		boxes[side-firstSide] = boxes[side-firstSide].Union(image.Rectangle{at, at.Add(image.Pt(1, 1))})
		for _, step := range steps {
			if next := at.Add(step); side == firstSide && d.side(next) == secondSide && p.covers(at) && p.covers(next) {
				c.length++
				if !raster.Within(p.at(at.Sub(step.Mul(reach-1))), p.at(at.Add(step.Mul(reach))), sameColour/2) {
					sharp++
				}
			}
		}
	}
	c.sharpness = float64(sharp+1) / float64(c.length+1)
	for i, box := range boxes {
		pixels := image.NewRGBA(box)
		for at := range pointsOf(box) {
			if d.side(at) == firstSide+uint8(i) {
				raster.Set(pixels, at.X, at.Y, p.at(at))
			}
		}
		if c.pieces[i] = newPiece(pixels); len(c.pieces[i].dots()) == 0 {
			return c, false
		}
	}
	return c, true
}
