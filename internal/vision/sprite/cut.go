package sprite

// On a transparent background an object's pixels are its own. On any other, a pixel at its edge is a
// blend of the two, and its alpha is estimated as its ink over the ink just inside it.

import (
	"image"
	"math"

	"github.com/likewise/likewise/internal/vision/raster"
	"github.com/likewise/likewise/internal/vision/segment"
)

// How far, in pixels, a sprite's outline may be from the true one: if its alpha was in the picture,
// if it had to be estimated, and if the picture was also compressed with loss.
const (
	exactEdgeError     = 0.3
	estimatedEdgeError = 0.4
	lossyEdgeError     = 0.5
)

// A cutter cuts sprites out of a picture whose background is final.
type cutter struct {
	*segment.Picture
	ringing uint8 // see [segment.Picture.Ringing]
}

func newCutter(p *segment.Picture) cutter { return cutter{p, p.Ringing()} }

func (p cutter) isLossy() bool { return p.ringing > minInk }

// parts returns the connected components that are more than noise or ringing, largest first. If the picture
// is a board, and not one object or a drawing, it also leaves out frames.
func (p cutter) parts(isBoard bool) (parts []*part) {
	const maxRipple = 4 * raster.RingingReach // its area, in pixels
	level := float64(max(p.Threshold, p.ringing))
	fringe := segment.Fringe{Share: 1.0 / raster.RingingRatio, Reach: raster.RingingReach, MaxInk: p.ringing}
	for _, c := range p.Components(fringe) {
		// The smaller a component is, the further it must stand out.
		isRipple := c.Area <= maxRipple && float64(c.Peak) < level*(1.5+1/math.Sqrt(float64(c.Area)))
		if p.IsClear(c) && !isRipple && (!isBoard || !p.IsFrame(c)) {
			parts = append(parts, &part{c, hullOf(c.Runs)})
		}
	}
	return parts
}

// cut returns c as a sprite whose pixels are each unit wide, and whose corner is that of c's box.
func (p cutter) cut(c raster.Component, unit float64) *Sprite {
	depths := c.Depths(segment.SoftEdge + 1)
	// A paler pixel is partly background, so that noise cannot move a pale outline far.
	solid := min(max(segment.SolidInk, p.ringing), c.Peak)
	dst, row := image.NewRGBA(c.Box), make([]raster.Colour, c.Box.Dx())
	edgeError := exactEdgeError
	for _, r := range c.Runs {
		p.Background.Row(row[:r.X1-r.X0], r.X0, r.Y, 1)
		for i, colour := range p.Pixels.Row(r.Y)[r.X0:r.X1] {
			// Inside an object on scenery, a likeness to the background is chance.
			x, background := r.X0+i, row[i]
			if isOpaque := p.Background.IsShared() && depths.AlphaAt(x, r.Y).A > segment.SoftEdge; background.Alpha() > 0 && !isOpaque {
				alpha := int(p.Ink.At(x, r.Y)) * 0xff / int(max(p.pureInk(depths, x, r.Y, background), solid))
				colour, edgeError = unmix(colour, background, alpha), estimatedEdgeError
			}
			raster.Set(dst, r.X0+i, r.Y, colour)
		}
	}
	if p.isLossy() {
		edgeError = lossyEdgeError
	}
	dst.Rect = dst.Rect.Sub(dst.Rect.Min)
	return newSprite(dst, unit, edgeError)
}

// pureInk returns the ink that a pixel would have if its object covered all of it.
func (p cutter) pureInk(depths *image.Alpha, x, y int, background raster.Colour) uint8 {
	own, depth := p.Ink.At(x, y), depths.Pix[depths.PixOffset(x, y)]
	if depth > segment.SoftEdge {
		return own
	}
	pure := own
	for ny := y - 1; ny <= y+1; ny++ {
		for nx := x - 1; nx <= x+1; nx++ {
			switch deep := depths.Pix[depths.PixOffset(nx, ny)]; {
			case deep == 0:
			case p.isLossy() && deep > depth:
				pure = max(pure, p.pureInk(depths, nx, ny, background))
			case p.Ink.At(nx, ny) <= pure:
			// In a sharp picture a stronger neighbour counts only if the pixel is on the outline and the
			// neighbour is inside, or if the pixel is a weaker blend of the neighbour's colour.
			case p.isLossy(), depth == 1 && deep > depth,
				(depth == 1 || own < p.Ink.At(nx, ny)/2) && raster.IsMix(p.Pixels.At(x, y), background, p.Pixels.At(nx, ny), 1):
				pure = p.Ink.At(nx, ny)
			}
		}
	}
	return pure
}

// unmix returns the colour with the given alpha that looks like c when drawn over background.
func unmix(c, background raster.Colour, alpha int) raster.Colour {
	unmixed := raster.Colour(alpha) << 24
	for i := range 3 {
		unmixed |= raster.Colour(raster.Clamp(c.Channel(i)-(background.Channel(i)*(0xff-alpha)+0x7f)/0xff, 0, alpha)) << (8 * i)
	}
	return unmixed
}
