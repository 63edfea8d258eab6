package scan

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"

	"github.com/likewise/likewise/internal/draw/lineart"
	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/vision/raster"
)

// A worksheet is a page for tests: a line like one of text, and rows of filled figures, usually in frames.
type worksheet struct {
	*image.RGBA
	// spots are places of known colour, well away from edges.
	spots []spot
	// strokes are places on thin lines.
	strokes []geom.Vec
}

type spot struct {
	at     geom.Vec
	colour raster.Colour
}

var fills = [...]color.NRGBA{
	{0, 0, 0, 0xff}, {0x80, 0x80, 0x80, 0xff}, {0xc0, 0xc0, 0xc0, 0xff}, {0xdd, 0xdd, 0xdd, 0xff}, {0xff, 0xff, 0xff, 0xff},
	{0xff, 0xf0, 0xa0, 0xff}, {0xc0, 0xe0, 0xff, 0xff}, {0xd0, 0x30, 0x30, 0xff},
}

func newWorksheet(rng *rand.Rand) *worksheet {
	const side, pitch, top = 150.0, 180.0, 90.0
	columns, rows := 4+rng.IntN(2), 2+rng.IntN(3)
	w := &worksheet{RGBA: image.NewRGBA(image.Rect(0, 0, columns*pitch, top+rows*pitch))}
	for i := range w.Pix {
		w.Pix[i] = 0xff
	}
	canvas := lineart.Canvas{Picture: w.RGBA}
	paint := func(p geom.Path, c color.NRGBA, width float64) {
		canvas.Paint(lineart.Mark{Paths: []geom.Path{p}, Colour: c, Width: width})
	}
	for x := 20.0; x < float64(columns-1)*pitch; x += float64(14 + 8*(rng.IntN(5)/4)) {
		paint(geom.Arc(0, float64(200+rng.IntN(160))).Place(geom.Matrix{5, 0, 0, 7}, geom.V(x, 40)), fills[0], 2)
		if rng.IntN(2) == 0 {
			paint(geom.Polyline(geom.V(x-5, 47), geom.V(x-5, 25)), fills[0], 2)
		}
	}
	framed, frameInk := rng.IntN(4) > 0, fills[rng.IntN(3)]
	if !framed {
		paint(geom.Polyline(geom.V(20, top+pitch), geom.V(float64(columns)*pitch-20, top+pitch)), frameInk, 2)
	}
	for i := range columns * rows {
		centre := geom.V(0, top).Add(geom.PixelCentre(i%columns, i/columns).Times(pitch))
		if framed {
			paint(geom.Regular(4).Place(geom.Rotation(45).Scaled(side/math.Sqrt2), centre), frameInk, 2)
			w.strokes = append(w.strokes, centre.Add(geom.V(side/2, 0)), centre.Add(geom.V(0, side/2)))
		}
		shape := geom.Regular([...]int{3, 4, 5, 6, 48}[rng.IntN(5)]).Place(geom.Rotation(45*float64(rng.IntN(8))).Scaled(side*0.38), centre)
		fill := fills[rng.IntN(len(fills))]
		paint(shape, fill, 0)
		if rng.IntN(4) > 0 {
			paint(shape, fills[0], 2.5)
		}
		w.spots = append(w.spots, spot{centre, raster.ColourOf(fill)}, spot{centre.Add(geom.V(side, side).Times(0.4)), raster.White})
	}
	return w
}

// A result compares a flattened picture with the worksheet that it shows.
type result struct {
	// slant is the greatest slope of the page's rows and columns at its corners, in degrees.
	slant float64
	// stretch is the greatest error of the aspect ratio there, as a share.
	stretch float64
	// stain is the greatest error in a channel of a spot's colour, and faded the lightness of the palest stroke.
	stain, faded int
	// dirt is the share of the pixels that are not white, though the worksheet has no print near them.
	dirt float64
}

func (w *worksheet) compare(p *Page, toPicture *geom.Homography) (r result) {
	h := p.toSource.Inverse().Times(toPicture)
	for i := range 4 {
		m := h.Near(geom.V(float64(i%2*w.Rect.Dx()), float64(i/2*w.Rect.Dy())))
		r.slant = max(r.slant, math.Abs(m.Apply(geom.V(1, 0)).Angle()), math.Abs(m.Apply(geom.V(0, 1)).Angle()-90))
		r.stretch = max(r.stretch, math.Abs(m[0]/m[3]-1))
	}
	around := func(at geom.Vec, reach int) (colours []raster.Colour) {
		centre := h.Apply(at).Round()
		box := image.Rectangle{Min: centre, Max: centre}.Inset(-reach).Intersect(p.Pixels.Bounds())
		for y := box.Min.Y; y < box.Max.Y; y++ {
			colours = append(colours, p.Pixels.Row(y)[box.Min.X:box.Max.X]...)
		}
		return colours
	}
	for _, s := range w.spots {
		r.stain = max(r.stain, raster.Distance(s.colour, raster.Median(around(s.at, 4), func(int) bool { return true })))
	}
	for _, at := range w.strokes {
		darkest := 0xff
		for _, c := range around(at, 3) {
			darkest = min(darkest, luma(c))
		}
		r.faded = max(r.faded, darkest)
	}
	back := h.Inverse()
	for i, c := range p.Pixels.Pix {
		if c != raster.White && !w.hasPrintNear(back.Apply(geom.PixelCentre(i%p.Pixels.W, i/p.Pixels.W)).Round()) {
			r.dirt += 1 / float64(len(p.Pixels.Pix))
		}
	}
	return r
}

func (w *worksheet) hasPrintNear(at image.Point) bool {
	const reach = 6
	for d := range 2*reach + 1 {
		for _, way := range [...]image.Point{{1, 0}, {0, 1}, {1, 1}, {1, -1}} {
			if q := at.Add(way.Mul(raster.Outwards(d))); q.In(w.Rect) && raster.At(w.RGBA, q.X, q.Y) != raster.White {
				return true
			}
		}
	}
	return false
}
