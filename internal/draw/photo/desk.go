package photo

import (
	"image"
	"math"
	"math/rand/v2"

	"golang.org/x/image/draw"

	"github.com/likewise/likewise/internal/geom"
)

// A desk is what lies before the camera. Positions on it are from the page's centre, and the page's longer side is 1.
type desk struct {
	Shot
	// front is the page at about the size at which it is seen, and back what shows through it.
	front, back *image.RGBA
	page        image.Rectangle
	// things are in order from the top. sheet is the one that the page is printed on.
	things []*thing
	sheet  *thing
	// grain is a tile of random values, and fibre the map to it from the desk.
	grain [grainSide * grainSide]float64
	fibre geom.Matrix
}

const grainSide = 64

// A thing is a rectangle with round corners.
type thing struct {
	centre, half geom.Vec
	turn         geom.Matrix
	radius       float64
	colour       RGB
}

// distance returns how far a position is outside the thing, or a negative number if it is inside.
func (t *thing) distance(at geom.Vec) float64 {
	at = t.turn.Apply(at.Sub(t.centre))
	x, y := math.Abs(at.X)-t.half.X+t.radius, math.Abs(at.Y)-t.half.Y+t.radius
	if x > 0 && y > 0 {
		return math.Sqrt(x*x+y*y) - t.radius
	}
	return max(x, y) - t.radius
}

func (s Shot) newDesk(page image.Image, toPicture *geom.Homography, rng *rand.Rand) *desk {
	const backSide = 250 // pixels: paper blurs what shows through it
	r := page.Bounds()
	scale := math.Sqrt(toPicture.Near(geom.Centre(r)).Determinant())
	d := &desk{Shot: s, page: r, front: resized(page, min(1, 1.3*scale)), back: resized(page, backSide/geom.LongSide(r))}
	half := geom.VecOf(r.Size()).Times(0.5 / geom.LongSide(r)).Add(geom.V(s.Margin, s.Margin))
	d.sheet = &thing{half: half, turn: geom.Identity, colour: RGB{1 - s.Tint[0], 1 - s.Tint[1], 1 - s.Tint[2]}}
	if s.Thumb {
		const length, width = 0.5, 0.04
		centre := geom.V(math.Copysign(half.X-min(0.8*s.Margin, 0.1)+length, rng.NormFloat64()), between(rng, -0.7, 0.7)*half.Y)
		skin := RGB{0.85, 0.6, 0.5}.times(between(rng, 0.4, 1))
		d.things = append(d.things, &thing{centre, geom.V(length, width), geom.Rotation(between(rng, -5, 5)), width, skin})
	}
	d.things = append(d.things, d.sheet)
	if s.SecondSheet {
		centre := geom.Polar(between(rng, 0.02, 0.15), between(rng, 0, 360))
		d.things = append(d.things, &thing{centre, half, geom.Rotation(between(rng, -15, 15)), 0, d.sheet.colour.times(between(rng, 0.95, 1.02))})
	}
	for range s.Clutter {
		rim, size := geom.OnSquare(rng.Float64()).Times(between(rng, 1.1, 1.5)), geom.V(between(rng, 0.05, 0.3), between(rng, 0.01, 0.12))
		d.things = append(d.things, &thing{
			centre: geom.V(rim.X*half.X, rim.Y*half.Y), half: size, turn: geom.Rotation(between(rng, 0, 180)),
			radius: sometimes(rng, 0.5, 0, min(size.X, size.Y)), colour: RGB{rng.Float64(), rng.Float64(), rng.Float64()},
		})
	}
	for i := range d.grain {
		d.grain[i] = between(rng, -1, 1)
	}
	d.fibre = geom.Matrix{between(rng, 4, 40), 0, 0, between(rng, 40, 250)}.Times(geom.Rotation(between(rng, 0, 180)))
	return d
}

// resized returns a page at some scale, on white.
func resized(page image.Image, scale float64) *image.RGBA {
	size := geom.VecOf(page.Bounds().Size()).Times(scale).Round()
	m := image.NewRGBA(image.Rect(0, 0, max(1, size.X), max(1, size.Y)))
	draw.Draw(m, m.Rect, image.White, image.Point{}, draw.Src)
	if size == page.Bounds().Size() {
		draw.Draw(m, m.Rect, page, page.Bounds().Min, draw.Over)
	} else {
		draw.CatmullRom.Scale(m, m.Rect, page, page.Bounds(), draw.Over, nil)
	}
	return m
}

// expose returns the desk in even light, given the map from the picture to the page's pixels.
func (d *desk) expose(size image.Point, toPage *geom.Homography) *film {
	k := 1 / geom.LongSide(d.page)
	toDesk := geom.Affine(geom.Identity.Scaled(k), geom.Centre(d.page).Times(-k)).Times(toPage)
	pixel := math.Sqrt(toDesk.Near(geom.VecOf(size).Times(0.5)).Determinant())
	f := &film{size, make([][3]float32, size.X*size.Y)}
	for i := range f.pix {
		c := d.colour(toDesk.Apply(geom.PixelCentre(i%size.X, i/size.X)), pixel, d.things)
		f.pix[i] = [3]float32{float32(c[0]), float32(c[1]), float32(c[2])}
	}
	return f
}

// colour returns the colour of some things and the table at a position. pixel is the width of an edge.
func (d *desk) colour(at geom.Vec, pixel float64, things []*thing) RGB {
	// Under a lamp, each thing darkens a strip around it.
	const strip, darkness = 0.004, 0.2
	if len(things) == 0 {
		return d.Table.times(1 + d.Grain*d.texture(at))
	}
	top, distance := things[0].colour, things[0].distance(at)
	cover := min(max(0.5-distance/pixel, 0), 1)
	if things[0] == d.sheet && cover > 0 {
		top = d.printed(at)
	}
	if cover == 1 {
		return top
	}
	below := d.colour(at, pixel, things[1:])
	if d.Focal > 0 && distance < strip {
		below = below.times(1 - darkness*(1-distance/strip))
	}
	return mix(below, top, cover)
}

func mix(a, b RGB, t float64) RGB {
	return RGB{a[0] + t*(b[0]-a[0]), a[1] + t*(b[1]-a[1]), a[2] + t*(b[2]-a[2])}
}

// texture returns value noise, from -1 to 1.
func (d *desk) texture(at geom.Vec) float64 {
	at = d.fibre.Apply(at)
	x, y := math.Floor(at.X), math.Floor(at.Y)
	row := func(y int) float64 {
		values := d.grain[y&(grainSide-1)*grainSide:]
		left, right := values[int(x)&(grainSide-1)], values[int(x+1)&(grainSide-1)]
		return left + (at.X-x)*(right-left)
	}
	above := row(int(y))
	return above + (at.Y-y)*(row(int(y)+1)-above)
}

// printed returns the colour of the sheet at a position.
func (d *desk) printed(at geom.Vec) (c RGB) {
	at = at.Times(geom.LongSide(d.page))
	x, y := at.X/float64(d.page.Dx())+0.5, at.Y/float64(d.page.Dy())+0.5
	front, through := sample(d.front, x, y), 1.0
	if d.ShowThrough > 0 {
		through -= d.ShowThrough * (1 - sample(d.back, 1-x, 1-y)[1])
	}
	for i := range c {
		c[i] = through * (d.Ink[i] + front[i]*(d.sheet.colour[i]-d.Ink[i]))
	}
	return c
}

// sample interpolates a picture at a position from 0 to 1 along each axis. All is white around it.
func sample(m *image.RGBA, x, y float64) RGB {
	if x < 0 || y < 0 || x > 1 || y > 1 {
		return grey(1)
	}
	x, y = max(0, x*float64(m.Rect.Max.X)-0.5), max(0, y*float64(m.Rect.Max.Y)-0.5)
	left, top := int(x), int(y)
	at := func(x, y int) RGB {
		pix := m.Pix[min(y, m.Rect.Max.Y-1)*m.Stride+4*min(x, m.Rect.Max.X-1):]
		return RGB{float64(pix[0]), float64(pix[1]), float64(pix[2])}
	}
	x, y = x-float64(left), y-float64(top)
	return mix(mix(at(left, top), at(left+1, top), x), mix(at(left, top+1), at(left+1, top+1), x), y).times(1.0 / 0xff)
}
