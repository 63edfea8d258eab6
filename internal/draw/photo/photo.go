// Package photo simulates photographs and scans of a printed page, for tests of the code that reads them.
package photo

import (
	"image"
	"math"
	"math/rand/v2"

	"github.com/likewise/likewise/internal/geom"
)

// Of returns a random photograph of a page, and the map from the page's pixels to the photograph's.
// All of the page is in view, though its margins may not be.
func Of(page image.Image, rng *rand.Rand) (image.Image, *geom.Homography) {
	return RandomPhotograph(rng).Take(page, rng)
}

// A Shot is the way in which a page is captured. With only Pixels and Fill set, it gives a clean copy.
type Shot struct {
	// Pixels is the size of the picture, which is 4:3 and lies as the page does.
	Pixels int
	// Fill is the share of the picture's width or height that the page takes up.
	Fill float64
	// Margin is the paper on each side of the page, as a share of the page's longer side.
	Margin float64
	// Roll turns the page clockwise. Yaw and Pitch tilt it about its columns and its rows. All are in degrees.
	Roll, Yaw, Pitch float64
	// Focal is the focal length, as a share of the picture's diagonal. Zero is a scanner, which has no perspective.
	Focal float64

	// Tint is the light that the paper absorbs. Ink and Table are the light that they reflect.
	Tint, Ink, Table RGB
	// Grain is the contrast of the table's texture, and ShowThrough that of the print on the back of the page.
	Grain, ShowThrough float64
	// Clutter is the number of things on the table. Thumb lies over the margin, and SecondSheet below the first.
	Clutter            int
	Thumb, SecondSheet bool

	// Falloff and Vignette are the shares of the light that are lost across the picture and in its corners.
	Falloff, Vignette float64
	// Shadow is the share that is lost in a shadow, and Penumbra the width of its edge, as a share of the diagonal.
	Shadow, Penumbra float64

	// Blur is a standard deviation in pixels, and Sharpen the strength of the unsharp mask that a phone then applies.
	Blur, Sharpen float64
	// Noise is a standard deviation in levels. Quality is that of JPEG, or zero for none.
	Noise   float64
	Quality int
}

// RGB is an amount of red, green and blue, each usually from 0 to 1.
type RGB [3]float64

func grey(v float64) RGB { return RGB{v, v, v} }

func (c RGB) times(k float64) RGB { return RGB{c[0] * k, c[1] * k, c[2] * k} }

func between(rng *rand.Rand, low, high float64) float64 { return low + (high-low)*rng.Float64() }

// sometimes returns a number between low and high with some chance, and otherwise zero.
func sometimes(rng *rand.Rand, chance, low, high float64) float64 {
	if rng.Float64() >= chance {
		return 0
	}
	return between(rng, low, high)
}

// RandomPhotograph returns a shot such as a phone takes in the hand, reduced to between 1 and 2.5 megapixels.
func RandomPhotograph(rng *rand.Rand) Shot {
	exposure, warmth := between(rng, 0.62, 0.97), between(rng, -0.08, 0.2)
	paper := RGB{min(1, 1+warmth), 1 - math.Abs(warmth)*between(rng, 0.2, 0.6), min(1, 1-warmth)}.times(exposure)
	tables := [...]RGB{
		RGB{1, 0.66, 0.4}.times(between(rng, 0.25, 0.8)),
		grey(between(rng, 0.05, 0.5)),
		paper.times(between(rng, 0.8, 1.05)),
		{rng.Float64(), rng.Float64(), rng.Float64()},
	}
	return Shot{
		Pixels: int(between(rng, 1e6, 2.5e6)), Fill: between(rng, 0.6, 0.97), Margin: between(rng, 0.03, 0.1) + sometimes(rng, 0.3, 0.1, 0.6),
		Roll: 6 * rng.NormFloat64(), Yaw: between(rng, -18, 18), Pitch: between(rng, -12, 35), Focal: between(rng, 0.55, 0.85) + sometimes(rng, 0.15, 0.3, 0.8),
		Tint: RGB{1 - paper[0], 1 - paper[1], 1 - paper[2]}, Ink: paper.times(between(rng, 0.04, 0.25)), Table: tables[rng.IntN(len(tables))],
		Grain: sometimes(rng, 0.7, 0.03, 0.3), ShowThrough: sometimes(rng, 0.3, 0.02, 0.08),
		Clutter: int(sometimes(rng, 0.4, 1, 7)), Thumb: rng.IntN(5) == 0, SecondSheet: rng.IntN(5) == 0,
		Falloff: between(rng, 0, 0.3), Vignette: between(rng, 0, 0.25),
		Shadow: sometimes(rng, 0.6, 0.15, 0.5), Penumbra: 0.012 * math.Pow(15, rng.Float64()),
		Blur: between(rng, 0.5, 1.3), Sharpen: sometimes(rng, 0.5, 0.2, 0.8), Noise: between(rng, 1, 6), Quality: 60 + rng.IntN(35),
	}
}

// RandomScan returns a shot such as a poor scanner takes: small, blurred and crooked.
func RandomScan(rng *rand.Rand) Shot {
	lids := [...]float64{0.05, 0.55, 1}
	return Shot{
		Pixels: int(between(rng, 4e5, 1e6)), Fill: between(rng, 0.85, 0.97), Margin: between(rng, 0.02, 0.1),
		Roll: between(rng, -3, 3) + sometimes(rng, 0.4, -12, 12),
		Tint: grey(sometimes(rng, 0.6, 0.02, 0.15)), Ink: grey(between(rng, 0, 0.2)), Table: grey(lids[rng.IntN(len(lids))]),
		ShowThrough: sometimes(rng, 0.3, 0.02, 0.08), Falloff: sometimes(rng, 0.4, 0, 0.1),
		Blur: between(rng, 0.5, 1.1), Noise: sometimes(rng, 0.7, 1, 8), Quality: int(sometimes(rng, 0.7, 50, 95)),
	}
}

// Take returns the picture of a page, and the map from the page's pixels to the picture's.
func (s Shot) Take(page image.Image, rng *rand.Rand) (image.Image, *geom.Homography) {
	const wide = 4.0 / 3
	short := math.Sqrt(float64(s.Pixels) / wide)
	size := geom.V(wide*short, short).Round()
	if page.Bounds().Dy() > page.Bounds().Dx() {
		size.X, size.Y = size.Y, size.X
	}
	toPicture := s.view(page.Bounds(), geom.VecOf(size), rng)
	f := s.newDesk(page, toPicture, rng).expose(size, toPicture.Inverse())
	s.light(f, rng)
	return s.record(f, rng), toPicture
}

// view returns the map from a page to a picture, through a pinhole that faces the picture's centre.
func (s Shot) view(page image.Rectangle, size geom.Vec, rng *rand.Rand) *geom.Homography {
	sinYaw, cosYaw := math.Sincos(s.Yaw * math.Pi / 180)
	sinPitch, cosPitch := math.Sincos(s.Pitch * math.Pi / 180)
	tilt := &geom.Homography{cosYaw, -sinYaw * sinPitch, 0, 0, cosPitch, 0, 0, 0, 1}
	if s.Focal > 0 {
		focal := s.Focal * size.Length()
		tilt[6], tilt[7] = -sinYaw/focal, -cosYaw*sinPitch/focal
	}
	lens := geom.Affine(geom.Identity, size.Times(0.5)).Times(tilt)
	offset := geom.V(between(rng, -1, 1)*size.X, between(rng, -1, 1)*size.Y).Times((1 - s.Fill) / 4)
	reach := size.Times(s.Fill / 2).Add(geom.V(math.Abs(offset.X), math.Abs(offset.Y)))
	// The page is moved away until its corners are within reach of the centre.
	for scale := size.Length() / geom.LongSide(page); ; scale *= 0.99 {
		turn := geom.Rotation(s.Roll).Scaled(scale)
		h, fits := lens.Times(geom.Affine(turn, offset.Sub(turn.Apply(geom.Centre(page))))), true
		for _, corner := range [...]image.Point{page.Min, page.Max, {page.Min.X, page.Max.Y}, {page.Max.X, page.Min.Y}} {
			at := h.Apply(geom.VecOf(corner)).Sub(size.Times(0.5))
			fits = fits && math.Abs(at.X) <= reach.X && math.Abs(at.Y) <= reach.Y
		}
		if fits {
			return h
		}
	}
}
