package sprite

// On a transparent ground an object's pixels are its own. On any other, a pixel
// at its edge is a mix, whose share of the object is its ink over the ink just
// inside it.

import "image"

// solidInk is the contrast from which a pixel is wholly the object's. Paler ones
// are partly ground, so that noise cannot move a pale outline far.
const solidInk = 24

// cut lifts c off the ground, and returns where its corner was.
func (p *page) cut(c *piece) (*image.RGBA, image.Point) {
	soft := uint8(1)
	if p.isLossy() {
		soft++
	}
	depths := c.depths(soft + 1)
	around := depths.neighbours()
	inks := newField(depths.Rectangle)
	for _, r := range c.runs {
		copy(inks.values[inks.index(r.x0, r.y):], p.ink[r.y*p.w:][r.x0:r.x1])
	}
	// pure returns the strongest ink on the way in from the value at i.
	var pure func(i int) uint8
	pure = func(i int) uint8 {
		ink, depth := inks.values[i], depths.values[i]
		if depth > soft {
			return ink
		}
		var inside, beside uint8
		for _, step := range around {
			if depths.values[i+step] > depth {
				inside = max(inside, pure(i+step))
			}
			beside = max(beside, inks.values[i+step])
		}
		if inside == 0 {
			return max(ink, beside)
		}
		return max(ink, inside)
	}

	solid := min(max(solidInk, p.echo), c.peak)
	dst := image.NewRGBA(c.box.Sub(c.box.Min))
	for _, r := range c.runs {
		for x := r.x0; x < r.x1; x++ {
			px, ground := p.pixels[r.y*p.w+x], p.ground[r.y*p.w+x]
			if i := inks.index(x, r.y); ground[3] > 0 {
				px = unmix(px, ground, int(inks.values[i])*0xff/int(max(pure(i), solid)))
			}
			copy(dst.Pix[dst.PixOffset(x-c.box.Min.X, r.y-c.box.Min.Y):], px[:])
		}
	}
	return dst, c.box.Min
}

// unmix returns the pixel of the given alpha that looks like c over ground.
func unmix(c, ground pixel, alpha int) pixel {
	for i := range 3 {
		c[i] = uint8(clamp(int(c[i])-(int(ground[i])*(0xff-alpha)+0x7f)/0xff, 0, alpha))
	}
	c[3] = uint8(alpha)
	return c
}
