package segment

// A panel is a second background that lies on the first: a white tile that was pasted in with its
// object, a board on a page, the dark squares of a chequerboard, or the grass below a sky. Until it
// is found, it is one large component of ink.

import (
	"image"

	"github.com/likewise/likewise/internal/vision/raster"
)

const (
	// A panel that is a board spans minBoard of the picture both ways, and fills minBoardFill of its box.
	minBoard     = 0.75
	minBoardFill = 0.97

	// Any other panel, unless it is a white tile, runs along minBorder of the picture's border.
	minBorder = 0.2

	// A panel shows its own colour over at least minPlain of its area. Objects may hide the rest.
	minPlain = 0.4

	// minTile is the side, in pixels, of the smallest tile that has room for an object.
	minTile = 12

	// SoftEdge is how many pixels deep anti-aliasing and blur may mix two colours at an edge.
	SoftEdge = 2

	// SolidInk is the contrast from which a pixel is surely not background.
	SolidInk = 24
)

// AddPanels makes panels part of the background, so that the objects on them become components of
// their own. If tilesOnly is set, the picture shows one object and no board, so only white tiles count.
func (p *Picture) AddPanels(tilesOnly bool) {
	w, h := p.Ink.W, p.Ink.H
	for _, c := range p.Components(Fringe{}) {
		size := c.Box.Size()
		if min(size.X, size.Y) < minTile/2 || !p.IsClear(c) {
			continue
		}
		onBorder := p.borderLength(c)
		isWide := float64(size.X) >= minBoard*float64(w) && float64(size.Y) >= minBoard*float64(h)
		isBoard := isWide && float64(c.Area) >= minBoardFill*float64(size.X*size.Y)
		isBorder := float64(onBorder) >= minBorder*float64(2*(w+h))
		// Saving as JPEG turns transparency black. Only its place then tells a tile from a white object.
		isTile := (p.Background.Colour.Alpha() == 0 || onBorder >= minTile || isWide) && p.hasWhiteRim(c)
		if !isTile && (tilesOnly || !isBoard && !isBorder) {
			continue
		}
		colour := raster.White
		if !isTile {
			var colours []raster.Colour
			for _, r := range c.Runs {
				colours = append(colours, p.Pixels.Row(r.Y)[r.X0:r.X1]...)
			}
			colour = raster.Commonest(colours)
		}
		// An area with nothing on it must reach right across the picture, or it is a shape in a corner.
		plain, holdsObject := p.contents(c, colour)
		isBand := !tilesOnly && isBorder && (size.X == w || size.Y == h)
		if isTile && holdsObject || plain >= minPlain && (holdsObject || isBand) {
			p.addPanel(c, colour)
			p.Background.banded = p.Background.banded || isBand && !isTile
		}
	}
}

// borderLength counts c's pixels on the picture's border, where it is thicker than a frame's line.
func (p *Picture) borderLength(c raster.Component) (n int) {
	w, h := p.Ink.W, p.Ink.H
	depth := min(int(p.ThinLine()), w-1, h-1)
	count := func(i, inwards int) {
		for d := range depth + 1 {
			j := i + d*inwards
			if p.Ink.Pix[j] <= p.Threshold || d > 1 && raster.Contrast(p.Pixels.Pix[j], p.Pixels.Pix[i+inwards]) > SolidInk {
				return
			}
		}
		n++
	}
	for _, r := range c.Runs {
		for x := r.X0; x < r.X1 && r.Y == 0; x++ {
			count(x, w)
		}
		for x := r.X0; x < r.X1 && r.Y == h-1; x++ {
			count(r.Y*w+x, -w)
		}
		if r.X0 == 0 {
			count(r.Y*w, 1)
		}
		if r.X1 == w {
			count(r.Y*w+w-1, -1)
		}
	}
	return n
}

// hasWhiteRim reports whether over three quarters of c's runs start and end in white.
func (p *Picture) hasWhiteRim(c raster.Component) bool {
	var runs, whites int
	isWhite := func(x, y int) bool { return raster.Contrast(p.Pixels.At(x, y), raster.White) <= p.MinInk }
	for _, r := range c.Runs {
		if from, to := r.X0+SoftEdge, r.X1-1-SoftEdge; to-from >= minTile/2 {
			runs++
			if isWhite(from, r.Y) && isWhite(to, r.Y) {
				whites++
			}
		}
	}
	return 4*whites > 3*runs
}

// contents returns the share of c that has the given colour, and whether another lies well inside it.
func (p *Picture) contents(c raster.Component, colour raster.Colour) (plain float64, holdsObject bool) {
	inset := max(min(c.Box.Dx(), c.Box.Dy())/16, SoftEdge+1)
	mask := image.NewAlpha(c.Box)
	c.Paint(mask, 0, 1)
	isInside := func(x, y int) bool {
		for corner := range 4 {
			if mask.AlphaAt(x+inset*(corner%2*2-1), y+inset*(corner/2*2-1)).A == 0 {
				return false
			}
		}
		return true
	}
	for _, r := range c.Runs {
		for x := r.X0; x < r.X1; x++ {
			if raster.Contrast(p.Pixels.At(x, r.Y), colour) <= 2*int(p.Threshold) {
				plain++
			} else if !holdsObject && isInside(x, r.Y) {
				holdsObject = true
			}
		}
	}
	return plain / float64(c.Area), holdsObject
}

// addPanel makes colour the background under c. Along c's edge, any blend of the two backgrounds is
// background too.
func (p *Picture) addPanel(c raster.Component, colour raster.Colour) {
	const overshoot = 1.1 // sharpening and JPEG exaggerate an edge
	b := &p.Background
	if b.pixels.Pix == nil {
		panels := raster.NewPlane[raster.Colour](p.Ink.W, p.Ink.H)
		for y := range panels.H {
			b.Row(panels.Row(y), 0, y, 1)
		}
		b.pixels = panels
	}
	depths := c.Depths(SoftEdge + 1)
	for _, r := range c.Runs {
		pixels, background, ink := p.Pixels.Row(r.Y), b.pixels.Row(r.Y), p.Ink.Row(r.Y)
		for x := r.X0; x < r.X1; x++ {
			if depths.AlphaAt(x, r.Y).A <= SoftEdge && raster.IsMix(pixels[x], background[x], colour, overshoot) {
				background[x] = pixels[x]
			} else {
				background[x] = colour
			}
			ink[x] = uint8(raster.Contrast(pixels[x], background[x]))
		}
	}
}
