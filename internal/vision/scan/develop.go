package scan

import (
	"context"
	"image"
	"math"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/vision/raster"
)

// frame returns the size of the page in pixels, and the map from those to medium pixels.
func frame(s *source, p *paper, toPage *geom.Homography) (image.Point, *geom.Homography) {
	const (
		// A page is enlarged by up to mostZoom to reach ample pixels, since resampling at the same size blurs thin lines.
		mostZoom, ample = 1.5, 2_000_000
		// What is this many times as far away as the sheet's centre is left out: it has no detail, and may reach the horizon.
		farthest = 2.5
	)
	outline := p.extent().Place(geom.Identity.Scaled(float64(s.step)), geom.Vec{})
	_, centre := outline.Area()
	if nearer := geom.V(toPage[6], toPage[7]); nearer != (geom.Vec{}) {
		back := toPage.Depth(centre) * (1 - 1/farthest) / nearer.Dot(nearer)
		outline = outline.Clip(centre.Sub(nearer.Times(back)), nearer.Times(toPage.Depth(centre)))
	}
	box := geom.Bounds(outline.Map(toPage.Apply))
	// At this scale, a pixel at the sheet's centre has the area that it has in the luma.
	scale := s.lumaScale / math.Sqrt(math.Abs(toPage.Near(centre).Determinant()))
	margin := geom.V(1, 1).Times(float64(2*halo*s.step) * s.lumaScale / scale)
	corner, size := box.Min.Sub(margin), box.Size().Add(margin.Times(2))
	pixels := size.X * size.Y * scale * scale
	scale *= min(raster.Clamp(math.Sqrt(ample/pixels), 1, mostZoom), math.Sqrt(maxPixels/pixels))
	return image.Pt(int(size.X*scale), int(size.Y*scale)), toPage.Inverse().Times(geom.Affine(geom.Identity.Scaled(1/scale), corner))
}

// develop returns the page. Only the marks are resampled: the rest is white. black is the lightness of black ink,
// as a share of the paper's.
func develop(ctx context.Context, s *source, p *paper, black float32, size image.Point, toMedium *geom.Homography) (raster.Plane[raster.Colour], error) {
	page, printed := raster.NewPlane[raster.Colour](size.X, size.Y), p.printed()
	light, tones := raster.Smooth(p.light), newToneCurve(black)
	shrink := 1 / float64(s.step)
	for y := range page.H {
		if err := ctx.Err(); err != nil {
			return page, err
		}
		row := page.Row(y)
		for x := range row {
			row[x] = raster.White
			at := toMedium.Apply(geom.PixelCentre(x, y))
			small := at.Times(shrink)
			if small.X >= 0 && small.Y >= 0 && small.X < float64(printed.W) && small.Y < float64(printed.H) &&
				printed.At(int(small.X), int(small.Y)) {
				row[x] = tones.print(bicubic(s.luma, at.Times(s.lumaScale)), bilinear(s.medium, at), bilinear(light, small))
			}
		}
	}
	return page, nil
}

// A toneCurve converts a lightness, in 255ths of the paper's, to that of the page.
type toneCurve [256]uint8

func newToneCurve(black float32) *toneCurve {
	// Tones from white up are paper. Those up to knee keep their lightness, and those between are spread out.
	const knee, white = 0.92, 0.965
	var t toneCurve
	for i := range t {
		v := float32(i) / 0xff
		if v > knee {
			v = knee + (v-knee)*(1-knee)/(white-knee)
		}
		t[i] = uint8(0xff*raster.Clamp((v-black)/(1-black), 0, 1) + 0.5)
	}
	return &t
}

// print returns the colour on white paper of a spot that has some luma and the hue of c, under a light.
func (t *toneCurve) print(lightness float32, c, light raster.Colour) raster.Colour {
	// A tint that is weaker than grey levels is noise, and one of twice that is kept in full.
	const grey = 10
	detail := lightness - float32(luma(c))
	channel := func(i int) float32 {
		return 0xff * (float32(c.Channel(i)) + detail) / float32(max(1, light.Channel(i)))
	}
	r, g, b := channel(0), channel(1), channel(2)
	mean := 0.299*r + 0.587*g + 0.114*b
	tone := func(v float32) raster.Colour { return raster.Colour(t[raster.Clamp(int(v+0.5), 0, 0xff)]) }
	tint := (max(r, g, b)-min(r, g, b))/grey - 1
	if tint <= 0 {
		return raster.Black | 0x010101*tone(mean)
	}
	tint = min(tint, 1)
	return raster.Black | tone(mean+tint*(r-mean)) | tone(mean+tint*(g-mean))<<8 | tone(mean+tint*(b-mean))<<16
}

// bilinear returns the colour at a position in a plane, or just outside it.
func bilinear(p raster.Plane[raster.Colour], at geom.Vec) raster.Colour {
	x, y := raster.Clamp(int(256*at.X)-128, 0, 256*(p.W-1)), raster.Clamp(int(256*at.Y)-128, 0, 256*(p.H-1))
	left, right := x>>8, min(x>>8+1, p.W-1)
	above, below := p.Row(y>>8), p.Row(min(y>>8+1, p.H-1))
	return raster.Mix(raster.Mix(above[left], above[right], x&0xff), raster.Mix(below[left], below[right], x&0xff), y&0xff)
}

// bicubic returns the level at a position in m, whose corner is (0, 0), by the spline of Catmull and Rom.
func bicubic(m *image.Gray, at geom.Vec) (level float32) {
	const taps = 4
	weights := func(at float64, length int) (first int, _ [taps]float32) {
		at = raster.Clamp(at-1.5, 0, float64(length-taps))
		t := float32(at - float64(int(at)))
		return int(at), [taps]float32{((2-t)*t - 1) * t / 2, ((3*t-5)*t*t + 2) / 2, ((4-3*t)*t + 1) * t / 2, (t - 1) * t * t / 2}
	}
	x, across := weights(at.X, m.Rect.Max.X)
	y, down := weights(at.Y, m.Rect.Max.Y)
	for i, weight := range down {
		row := m.Pix[(y+i)*m.Stride+x:][:taps]
		level += weight * (across[0]*float32(row[0]) + across[1]*float32(row[1]) + across[2]*float32(row[2]) + across[3]*float32(row[3]))
	}
	return level
}
