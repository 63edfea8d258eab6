package panel

// A figure has its colours as on white paper. This file converts between those and a picture's own.

import (
	"image"
	"image/color"

	"github.com/likewise/likewise/internal/vision/raster"
)

// nearWhite is the distance in any channel up to which a colour on white paper is taken for that paper.
const nearWhite = 13

// hasWhiteInk reports whether the pictures are white drawings on transparent paper, which would not show on white.
func hasWhiteInk(panels []*panel) bool {
	transparent, inked := 0, 0
	for _, p := range panels {
		for _, c := range p.working.Pix {
			switch {
			case !raster.Within(c.OnWhite(), raster.White, samePaper):
				return false
			case c.Alpha() == 0:
				transparent++
			default:
				inked++
			}
		}
	}
	return transparent > 0 && inked > 0
}

// opaque returns a colour as it shows on white, or on black if the ink is white.
func (p *panel) opaque(c raster.Colour) raster.Colour {
	if p.puzzle.hasWhiteInk {
		return c | raster.Black
	}
	return c.OnWhite()
}

// positive returns a colour of the picture as it would be if the paper were opaque and light.
func (p *panel) positive(c raster.Colour) raster.Colour {
	if c = p.opaque(c); p.negative {
		return inverted(c)
	}
	return c
}

// inverted returns the opaque colour of the same hue and the opposite lightness. It is its own inverse.
func inverted(c raster.Colour) raster.Colour {
	r, g, b := c.Channel(0), c.Channel(1), c.Channel(2)
	shift := 0xff - max(r, g, b) - min(r, g, b)
	return raster.Black | raster.Colour(r+shift) | raster.Colour(g+shift)<<8 | raster.Colour(b+shift)<<16
}

// onPaper returns how an opaque colour of a figure looks in the picture. It undoes [panel.whiten].
func (p *panel) onPaper(c raster.Colour) raster.Colour {
	if c == raster.White {
		if fill, found := p.puzzle.whiteFill(); found {
			return fill
		}
		return p.paper
	}
	paper, tinted := p.positive(p.paper), raster.Black
	for i := range 3 {
		tinted |= raster.Colour((c.Channel(i)*paper.Channel(i)+0x7f)/0xff) << (8 * i)
	}
	if p.negative {
		return inverted(tinted)
	}
	return tinted
}

// findWhiteFill looks for flat areas that are read as white and yet are not the paper, such as white shapes on a
// tinted or transparent sheet.
func (z *puzzle) findWhiteFill() (_ raster.Colour, found bool) {
	const (
		reach = 2     // pixels, over which an area is flat: the halo beside a sharpened line is narrower
		least = 0.002 // the share of a panel
	)
	for _, p := range z.panels {
		var colours []raster.Colour
		paper, inside := p.positive(p.paper), p.inside.Inset(reach)
		for y := inside.Min.Y; y < inside.Max.Y && p.paper != raster.White; y++ {
			for x := inside.Min.X; x < inside.Max.X; x++ {
				c := p.working.At(x, y)
				alike := func(dx, dy int) bool { return raster.Within(c, p.working.At(x+dx, y+dy), nearWhite/4) }
				if !raster.Within(c, p.paper, samePaper) && raster.Within(divide(p.positive(c), paper, 1), raster.White, nearWhite) &&
					alike(-reach, 0) && alike(reach, 0) && alike(0, -reach) && alike(0, reach) {
					colours = append(colours, c)
				}
			}
		}
		if float64(len(colours)) > least*float64(len(p.working.Pix)) {
			return raster.Commonest(colours), true
		}
	}
	return 0, false
}

// recoloured applies a conversion of opaque colours to one that may be translucent.
func recoloured(c color.NRGBA, convert func(raster.Colour) raster.Colour) color.NRGBA {
	to, _ := color.NRGBAModel.Convert(convert(raster.ColourOf(color.RGBA{R: c.R, G: c.G, B: c.B, A: 0xff}))).(color.NRGBA)
	to.A = uint8(int(to.A) * int(c.A) / 0xff)
	return to
}

// pictureOnPaper returns how a picture that was cut from white paper looks on the panel's.
func (p *panel) pictureOnPaper(m *image.RGBA) *image.RGBA {
	if p.paper == raster.White {
		return m
	}
	out := image.NewRGBA(m.Rect)
	for y := m.Rect.Min.Y; y < m.Rect.Max.Y; y++ {
		for x := m.Rect.Min.X; x < m.Rect.Max.X; x++ {
			c, _ := color.NRGBAModel.Convert(m.At(x, y)).(color.NRGBA)
			out.Set(x, y, recoloured(c, p.onPaper))
		}
	}
	return out
}
