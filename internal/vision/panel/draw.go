package panel

import (
	"image"
	"image/color"
	"image/draw"
	"slices"
	"sync"

	"github.com/likewise/likewise/internal/draw/lineart"
	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/task/figure"
	"github.com/likewise/likewise/internal/vision/raster"
)

func (p *panel) Draw(f figure.Figure) image.Image {
	if picture := p.erased(f); picture != nil {
		return p.drawOn(picture, 1, f)
	}
	full := func() *image.RGBA {
		picture := image.NewRGBA(p.source.Bounds())
		draw.Draw(picture, picture.Rect, p.source, picture.Rect.Min, draw.Src)
		return p.drawOn(p.blank(picture, p.block), 1, f)
	}
	if p.block < deferredBlock || p.puzzle.scenes() != nil {
		return full()
	}
	reduced := p.drawOn(p.blank(raster.Picture(p.working), 1), p.block, f)
	return &deferred{bounds: p.source.Bounds(), full: sync.OnceValue(full), reduced: reduced, block: p.block}
}

// blank puts plain paper inside the frame of a picture, which is some times the working size.
func (p *panel) blank(picture *image.RGBA, times int) *image.RGBA {
	inside := image.Rectangle{Min: p.inside.Min.Mul(times), Max: p.inside.Max.Mul(times)}.Add(picture.Rect.Min)
	draw.Draw(picture, inside, image.NewUniform(p.paper), image.Point{}, draw.Src)
	return picture
}

// drawOn draws a figure on a picture that is the source reduced by a factor.
func (p *panel) drawOn(picture *image.RGBA, reduction int, f figure.Figure) *image.RGBA {
	scale := 1 / float64(reduction)
	canvas := lineart.Canvas{
		Picture: picture,
		Centre:  p.toSource(geom.Vec{}).Sub(geom.VecOf(p.source.Bounds().Min)).Times(scale).Add(geom.VecOf(picture.Rect.Min)),
		Unit:    p.unit * float64(p.block) * scale,
		Style:   lineart.Usual,
		Palette: func(c color.NRGBA) color.NRGBA { return recoloured(c, p.onPaper) },
	}
	if slices.ContainsFunc(f, func(part figure.Part) bool { return part.Fill.Pattern != figure.Plain }) {
		if spacing, width := p.puzzle.traced().Pattern(); spacing > 0 {
			canvas.Style.Spacing, canvas.Style.Width = spacing/p.unit, width/p.unit
		}
	}
	canvas.Draw(p.repainted(f))
	return picture
}

// missed draws a figure, and returns the share of the ink, in that or in the picture, that the other lacks.
// A line may be a pixel out of place.
func (p *panel) missed(f figure.Figure) float64 {
	const tolerance = 40 // in each channel
	theirs := p.puzzle.traced().Plain(p.index)
	if p.zoom() > 1 {
		theirs = raster.Shrink(theirs.W, theirs.H, int(p.zoom()), theirs.Row)
	}
	drawn := image.NewRGBA(theirs.Bounds())
	for i := range drawn.Pix {
		drawn.Pix[i] = 0xff
	}
	canvas := lineart.Canvas{Picture: drawn, Centre: p.centre, Unit: p.unit, Style: lineart.Usual}
	canvas.Draw(plain(f))
	ours := planeOf(drawn)
	shaded := slices.DeleteFunc(slices.Clone(f), func(p figure.Part) bool { return p.Fill.Colour.A == 0 || p.Fill.Colour == figure.White })
	const mostShaded = 32 // parts, since each pixel is tried in each
	shaded = shaded[:min(len(shaded), mostShaded)]
	ink, wrong := 0, 0
	for y := 1; y < ours.H-1; y++ {
		for i := y*ours.W + 1; i < (y+1)*ours.W-1; i++ {
			a, b := theirs.Pix[i], ours.Pix[i]
			if a&b == raster.White || raster.Within(a, raster.White, tolerance/2) && raster.Within(b, raster.White, tolerance/2) {
				continue
			}
			ink++
			alike := raster.Within(a, b, tolerance) || amid(a, ours, i, tolerance) && amid(b, theirs, i, tolerance)
			if !alike && !inOverlap(shaded, p.fromPixels(geom.PixelCentre(i%ours.W, y))) {
				wrong++
			}
		}
	}
	return float64(wrong) / float64(max(ink, 1))
}

// inOverlap reports whether a point is in two of the shaded parts, whose colours mix if they are translucent.
func inOverlap(shaded figure.Figure, at geom.Vec) bool {
	contains := func(p figure.Part) bool { return p.Contains(at) }
	first := slices.IndexFunc(shaded, contains)
	return first >= 0 && slices.ContainsFunc(shaded[first+1:], contains)
}

// plain returns a figure without its patterns and dashes, whose marks need not be where the picture has them.
func plain(f figure.Figure) figure.Figure {
	f = slices.Clone(f)
	for i := range f {
		if f[i].Line.Dashed = false; f[i].Fill.Pattern != figure.Plain {
			f[i].Fill = figure.Fill{Colour: figure.White}
		}
	}
	return f
}

// amid reports whether each channel of a colour is within the range of the 3×3 pixels around index i.
func amid(c raster.Colour, m raster.Plane[raster.Colour], i, tolerance int) bool {
	for channel := range 3 {
		low, high := 0xff, 0
		for _, row := range [...]int{i - m.W, i, i + m.W} {
			for _, near := range m.Pix[row-1 : row+2] {
				low, high = min(low, near.Channel(channel)), max(high, near.Channel(channel))
			}
		}
		if v := c.Channel(channel); v < low-tolerance-(high-low)/2 || v > high+tolerance {
			return false
		}
	}
	return true
}
