package sprite

// On a transparent ground an object's pixels are its own. On any other, a pixel
// at its edge is a mix, whose share of the object is its ink over the ink just
// inside it.

import "image"

const (
	// solidInk is the contrast from which a pixel is wholly the object's. Paler
	// ones are partly ground, so that noise cannot move a pale outline far.
	solidInk = 24

	// softEdge is how many pixels deep an edge may be blurred.
	softEdge = 2
)

// cut lifts c off the ground, and returns where its corner was.
func (p *page) cut(c *piece) (*image.RGBA, image.Point) {
	depths := c.depths(softEdge + 1)
	solid := min(max(solidInk, p.echo), c.Peak)
	dst := image.NewRGBA(c.Box.Sub(c.Box.Min))
	for _, r := range c.Runs {
		for x := r.X0; x < r.X1; x++ {
			i := r.Y*p.w + x
			px := p.pixels[i]
			if p.ground[i][3] > 0 {
				px = unmix(px, p.ground[i], int(p.ink[i])*0xff/int(max(p.pureInk(depths, x, r.Y), solid)))
			}
			*(*pixel)(dst.Pix[dst.PixOffset(x-c.Box.Min.X, r.Y-c.Box.Min.Y):]) = px
		}
	}
	return dst, c.Box.Min
}

// doubt returns how far, in pixels, c's outline may be from the true one. Alpha
// that had to be guessed makes it further, and JPEG further still.
func (p *page) doubt(c *piece) float64 {
	switch r := c.Runs[0]; {
	case p.isLossy():
		return 0.5
	case p.ground[r.Y*p.w+r.X0][3] > 0:
		return 0.4
	}
	return 0.3
}

// pureInk returns the ink that a pixel would have if its object covered it.
func (p *page) pureInk(depths field, x, y int) uint8 {
	i, depth := y*p.w+x, depths.at(x, y)
	pure := p.ink[i]
	if depth > softEdge {
		return pure
	}
	for ny := y - 1; ny <= y+1; ny++ {
		for nx := x - 1; nx <= x+1; nx++ {
			n, deep := ny*p.w+nx, depths.at(nx, ny)
			switch {
			case deep == 0:
			case p.isLossy() && deep > depth:
				pure = max(pure, p.pureInk(depths, nx, ny))
			case p.ink[n] <= pure:
			// Without blur, only a thin coat of a neighbour's colour is a mix, unless
			// it lies outside that neighbour.
			case p.isLossy(), depth == 1 && deep > depth,
				(depth == 1 || p.ink[i] < p.ink[n]/2) && isMix(p.pixels[i], p.ground[i], p.pixels[n], 1):
				pure = p.ink[n]
			}
		}
	}
	return pure
}

// unmix returns the pixel of the given alpha that looks like c over ground.
func unmix(c, ground pixel, alpha int) pixel {
	for i := range 3 {
		c[i] = uint8(clamp(int(c[i])-(int(ground[i])*(0xff-alpha)+0x7f)/0xff, 0, alpha))
	}
	c[3] = uint8(alpha)
	return c
}
