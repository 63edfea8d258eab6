package sprite

// A panel is a second ground on top of the first: a white tile that was pasted
// with its object, a board on a page, a letterbox. At first it shows as one big
// piece of ink.

import "image"

const (
	// A board spans minBoard of the picture both ways, and fills minFill of its box.
	minBoard = 0.75
	minFill  = 0.97

	// A panel shows its own colour over at least minPlain of it.
	minPlain = 0.4

	// Objects run along less than minBorder of the picture's border.
	minBorder = 0.2

	// minPanel is the least side, in pixels, that has room for an object inside.
	minPanel = 12
)

// findPanels adds panels to the ground: white tiles and, in a picture of a whole
// scene, the other kinds.
func (p *page) findPanels(scene bool) {
	for _, c := range p.findPieces() {
		size := c.Box.Size()
		if min(size.X, size.Y) < minPanel/2 {
			continue
		}
		along := p.alongBorder(c)
		isWide := float64(size.X) >= minBoard*float64(p.w) && float64(size.Y) >= minBoard*float64(p.h)
		isBoard := scene && isWide && float64(c.Area) >= minFill*float64(size.X*size.Y)
		isSurround := scene && float64(along) >= minBorder*float64(2*(p.w+p.h))
		// JPEG turns transparency to black, where only its place tells a tile.
		isTile := (p.ground[0][3] == 0 || along >= minPanel || isWide) && p.hasWhiteRim(c)
		if !isBoard && !isSurround && !isTile {
			continue
		}
		colour := white
		if !isTile {
			var colours []pixel
			for _, r := range c.Runs {
				colours = append(colours, p.pixels[r.Y*p.w:][r.X0:r.X1]...)
			}
			colour = commonest(colours)
		}
		if plain, holds := p.survey(c, colour); isTile && holds || plain >= minPlain && (holds || isSurround) {
			p.layPanel(c, colour)
		}
	}
}

// alongBorder counts c's pixels on the picture's border, where it reaches further
// in than a rule would.
func (p *page) alongBorder(c *piece) (n int) {
	depth := min(p.ruleWidth(), p.w-1, p.h-1)
	count := func(i, inwards int) {
		for d := range depth + 1 {
			if p.ink[i+d*inwards] <= p.faint || d > 1 && contrast(p.pixels[i+d*inwards], p.pixels[i+inwards]) > solidInk {
				return
			}
		}
		n++
	}
	for _, r := range c.Runs {
		for x := r.X0; x < r.X1 && r.Y == 0; x++ {
			count(x, p.w)
		}
		for x := r.X0; x < r.X1 && r.Y == p.h-1; x++ {
			count(r.Y*p.w+x, -p.w)
		}
		if r.X0 == 0 {
			count(r.Y*p.w, 1)
		}
		if r.X1 == p.w {
			count(r.Y*p.w+p.w-1, -1)
		}
	}
	return n
}

// hasWhiteRim reports whether most of c's rows start and end in white.
func (p *page) hasWhiteRim(c *piece) bool {
	var rows, whites int
	for _, r := range c.Runs {
		if from, to := r.Y*p.w+r.X0+softEdge, r.Y*p.w+r.X1-1-softEdge; to-from >= minPanel/2 {
			rows++
			if max(contrast(p.pixels[from], white), contrast(p.pixels[to], white)) <= minInk {
				whites++
			}
		}
	}
	return 4*whites > 3*rows
}

// survey returns the share of c that has the given colour, and whether anything
// else lies well inside it.
func (p *page) survey(c *piece, colour pixel) (plain float64, holds bool) {
	inset := max(min(c.Box.Dx(), c.Box.Dy())/16, 3)
	inner := c.Box.Inset(inset)
	for _, r := range c.Runs {
		for x := r.X0; x < r.X1; x++ {
			if contrast(p.pixels[r.Y*p.w+x], colour) <= 2*p.faint {
				plain++
			} else if x >= r.X0+inset && x < r.X1-inset && image.Pt(x, r.Y).In(inner) {
				holds = true
			}
		}
	}
	return plain / float64(c.Area), holds
}

// layPanel makes colour the ground under c. Along its edge, any mix of the two
// grounds is ground too.
func (p *page) layPanel(c *piece, colour pixel) {
	depths := c.depths(softEdge + 1)
	for _, r := range c.Runs {
		for x := r.X0; x < r.X1; x++ {
			i := r.Y*p.w + x
			if depths.at(x, r.Y) <= softEdge && isMix(p.pixels[i], p.ground[i], colour, 1.1) {
				p.setGround(i, p.pixels[i])
			} else {
				p.setGround(i, colour)
			}
		}
	}
}

// isMix reports whether c lies on the way from a to b, or up to most times as far.
func isMix(c, a, b pixel, most float64) bool {
	const slack = 20
	var along, length float64
	for i := range c {
		d := float64(b[i]) - float64(a[i])
		along, length = along+d*(float64(c[i])-float64(a[i])), length+d*d
	}
	share := clamp(along/max(length, 1), 0, most)
	for i := range c {
		if abs(float64(c[i])-float64(a[i])-share*(float64(b[i])-float64(a[i]))) > slack {
			return false
		}
	}
	return true
}
