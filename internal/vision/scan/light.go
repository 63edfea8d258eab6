package scan

import (
	"image"
	"math"
	"slices"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/vision/raster"
)

// directions are those along which light is interpolated. The first four are enough for a rough estimate.
var directions = [...]image.Point{{1, 0}, {0, 1}, {1, 1}, {-1, 1}, {2, 1}, {-2, 1}, {1, 2}, {-1, 2}}

// An estimate is a weighted sum of colours.
type estimate struct{ r, g, b, weight float32 }

// interpolateLight sets the light to the picture on bare paper, and carries it from there across the gaps. Unlike
// [raster.Inpaint], it blends many directions, so that it continues the edge of a shadow at any angle. Far from the
// paper, the light is the picture.
func (p *paper) interpolateLight(directions []image.Point) {
	clear(p.estimates)
	bounds, bare := p.smooth.Bounds(), p.bare.Pix
	for i, known := range bare {
		if !known || p.isSurrounded(i) {
			continue
		}
		from := image.Pt(i%bounds.Max.X, i/bounds.Max.X)
		for _, d := range directions {
			for _, step := range [...]image.Point{d, d.Mul(-1)} {
				stride, gap := step.Y*bounds.Max.X+step.X, 0
				at := from.Add(step)
				for ; at.In(bounds) && !bare[i+(gap+1)*stride]; at = at.Add(step) {
					gap++
				}
				switch length := float32(step.X*step.X + step.Y*step.Y); {
				case !at.In(bounds):
					p.extend(i, stride, gap, length)
				case step == d && gap > 0:
					p.bridge(i, stride, gap, length)
				}
			}
		}
	}
	for i, e := range p.estimates {
		p.light.Pix[i] = p.smooth.Pix[i]
		if e.weight > 0 {
			k := 1 / e.weight
			p.light.Pix[i] = rgb(int(e.r*k+0.5), int(e.g*k+0.5), int(e.b*k+0.5))
		}
	}
}

// isSurrounded reports whether all four neighbours of a pixel are bare. It is not exact at the picture's sides.
func (p *paper) isSurrounded(i int) bool {
	w, bare := p.bare.W, p.bare.Pix
	return i >= w && i+w < len(bare) && bare[i-1] && bare[i+1] && bare[i-w] && bare[i+w]
}

// bridge interpolates over the gap after pixel i. The weight falls with the distance from the ends, and with their
// difference. square is that of a step's length.
func (p *paper) bridge(i, stride, gap int, square float32) {
	const unlike = 5 // levels between the ends that halve the weight
	a, b := p.smooth.Pix[i], p.smooth.Pix[i+(gap+1)*stride]
	mismatch, span := float32(raster.Distance(a, b))/unlike, float32(gap+1)
	trust := 1 / (square * (1 + mismatch*mismatch))
	for n := 1; n <= gap; n++ {
		t := float32(n) / span
		distance := span * t * (1 - t)
		p.estimates[i+n*stride].add(raster.Mix(a, b, int(256*t)), trust/(distance*distance))
	}
}

// extend carries the light of pixel i a short way into a gap that has no other end.
func (p *paper) extend(i, stride, gap int, square float32) {
	const reach, trust = 6 * halo, 0.05
	for n := 1; n <= min(gap, reach); n++ {
		p.estimates[i+n*stride].add(p.smooth.Pix[i], trust/(square*float32(n*n)))
	}
}

func (e *estimate) add(c raster.Colour, weight float32) {
	e.r += weight * float32(uint8(c))
	e.g += weight * float32(uint8(c>>8))
	e.b += weight * float32(uint8(c>>16))
	e.weight += weight
}

func rgb(r, g, b int) raster.Colour { return raster.Black | raster.Colour(r|g<<8|b<<16) }

// ratios returns the least and the greatest ratio of a colour's channels to those of the light.
func ratios(c, light raster.Colour) (least, most float32) {
	ratio := func(i int) float32 { return float32(c.Channel(i)+1) / float32(light.Channel(i)+1) }
	r, g, b := ratio(0), ratio(1), ratio(2)
	return min(r, g, b), max(r, g, b)
}

// removeDips takes out of the bare paper the fills whose edges were lost in noise or blur. Each is a small dip in the
// light, with brighter light all round. A shadow is none, since it reaches in from beyond the sheet.
func (p *paper) removeDips() {
	const (
		block     = 3
		rim, deep = 0.965, 0.9 // as shares of the light around
		widest    = 0.25       // as a share of the picture's longer side
	)
	coarse := raster.Shrink(p.light.W, p.light.H, block, p.light.Row)
	filled := filledDips(coarse, func(x, y int) bool { return !p.sheet.At(x*block, y*block) })
	depth := func(i int) float32 {
		least, _ := ratios(coarse.Pix[i], filled.Pix[i])
		return least
	}
	for _, dip := range raster.Regions(coarse.W, coarse.H, func(i int) bool { return depth(i) < rim }) {
		deepest := float32(1)
		for i := range dip.Indices(coarse.W) {
			deepest = min(deepest, depth(i))
		}
		if deepest > deep || geom.LongSide(dip.Box) > widest*geom.LongSide(coarse.Bounds()) {
			continue
		}
		for _, r := range dip.Runs {
			box := r.Bounds().Inset(-1)
			box = image.Rectangle{Min: box.Min.Mul(block), Max: box.Max.Mul(block)}.Intersect(p.bare.Bounds())
			for y := box.Min.Y; y < box.Max.Y; y++ {
				clear(p.bare.Row(y)[box.Min.X:box.Max.X])
			}
		}
	}
}

// filledDips raises each channel of each pixel to the level at which water would run from it to the picture's border
// or to an outlet: the morphological reconstruction by erosion.
func filledDips(p raster.Plane[raster.Colour], isOutlet func(x, y int) bool) raster.Plane[raster.Colour] {
	filled := raster.NewPlane[raster.Colour](p.W, p.H)
	level := make([]int, len(p.Pix))
	for channel := range 3 {
		var inner []int
		for i, c := range p.Pix {
			level[i] = c.Channel(channel)
			if x, y := i%p.W, i/p.W; image.Pt(x, y).In(p.Bounds().Inset(1)) && !isOutlet(x, y) {
				level[i], inner = math.MaxUint8, append(inner, i)
			}
		}
		for changed := true; changed; slices.Reverse(inner) {
			changed = false
			for _, i := range inner {
				if v := max(p.Pix[i].Channel(channel), min(level[i-1], level[i+1], level[i-p.W], level[i+p.W])); v < level[i] {
					level[i], changed = v, true
				}
			}
		}
		for i, v := range level {
			filled.Pix[i] |= raster.Colour(v) << (8 * channel)
		}
	}
	return filled
}

// followFills corrects the light within each fill that a shadow's edge crosses. A fill is of one colour, so what
// varies in it is the light.
func (p *paper) followFills(fills []raster.Component) {
	const (
		uneven  = 1.08 // the ratio of the most light on a fill to the least
		darkest = 0.4  // as a share of the light: a darker fill shows too little of it
	)
	var shares []float32
	for _, fill := range fills {
		shares = shares[:0]
		least, most := math.MaxUint8, 0
		for i := range fill.Indices(p.smooth.W) {
			if light := luma(p.light.Pix[i]); p.sheet.Pix[i] {
				least, most = min(least, light), max(most, light)
				shares = append(shares, float32(luma(p.smooth.Pix[i]))/float32(light+1))
			}
		}
		if len(shares) < fill.Area || float32(most) < uneven*float32(least) {
			continue
		}
		share := raster.Quantile(shares, 0.5)
		if share < darkest {
			continue
		}
		for i := range fill.Indices(p.smooth.W) {
			light := p.light.Pix[i]
			k := raster.Clamp(float32(luma(p.smooth.Pix[i]))/share, float32(least), float32(most)) / float32(max(1, luma(light)))
			scaled := func(channel int) int { return min(int(k*float32(light.Channel(channel))+0.5), math.MaxUint8) }
			p.light.Pix[i] = rgb(scaled(0), scaled(1), scaled(2))
		}
	}
}
