package sprite

// Template matching: a piece is looked for in another by comparing the colours at its dots.

import (
	"image"
	"math"
	"slices"

	"github.com/likewise/likewise/internal/vision/raster"
)

// edgeSlip is how far, in pixels, the edges of two copies of an object may be apart.
const edgeSlip = 2

// minFree is the share of an object's outline that must show, where it touches others.
const minFree = 0.5

// locate returns the shift that lays all of template on p with the least difference in colour, and the
// share of its dots that then have their colour. The share is 0 if there is no such shift.
func locate(template, p *piece) (shift image.Point, share float64) {
	const maxOff = 0.05 // the share of the dots that may fall off p
	if template.shareInColoursOf(p) < minUnhidden {
		return shift, 0
	}
	dots, least := template.dots(), math.MaxInt
	try := func(by image.Point) {
		total, same, off := 0, 0, 0
		for i, d := range dots {
			c := p.at(d.Add(by))
			if c == raster.Transparent {
				off++
			}
			distance := raster.Distance(c, d.colour)
			if distance <= sameColour {
				same++
			}
			if total += min(distance, sameColour); total >= least || float64(off) > maxOff*float64(len(dots)) || i > 3*same+10 {
				return
			}
		}
		least, shift, share = total, by, float64(same)/float64(len(dots))
	}
	room := p.pixels.Rect.Inset(-2 * edgeSlip)
	from, to := room.Min.Sub(template.pixels.Rect.Min), room.Max.Sub(template.pixels.Rect.Max)
	stride := 1 + int(math.Sqrt(template.mass))/40
	for y := from.Y; y <= to.Y; y += stride {
		for x := from.X; x <= to.X; x += stride {
			try(image.Pt(x, y))
		}
	}
	for by := range pointsOf(image.Rect(1-stride, 1-stride, stride, stride).Add(shift)) {
		try(by)
	}
	return shift, share
}

// shareInColoursOf returns about how much of p has colours that q has too. It quickly rules out most pairs.
func (p *piece) shareInColoursOf(q *piece) float64 {
	const tried = 20 // dots
	dots, found := p.dots()[:min(len(p.dots()), tried)], 0.0
	for _, d := range dots {
		if slices.ContainsFunc(q.dots(), func(other dot) bool { return raster.Within(d.colour, other.colour, sameColour/2) }) {
			found++
		}
	}
	return found / float64(max(len(dots), 1))
}

// peel cuts p into a copy of template, which is neither turned nor scaled, and the rest.
func peel(template, p *piece) (_ cut, ok bool) {
	const (
		minShare   = 0.06 // of p, for either piece
		minVisible = 0.7  // of the template
	)
	if share := template.mass / p.mass; share < minShare || share > 1-minShare {
		return cut{}, false
	}
	shift, visible := locate(template, p)
	if visible < minVisible || freeOutline(template, p, shift) < minFree {
		return cut{}, false
	}
	d := newDivision(p)
	for at := range pointsOf(d.Rect) {
		if p.covers(at) {
			d.set(at, sideOf(template, p, at, shift))
		}
	}
	d.dropSpecks(int(minShare * p.mass / 8))
	c, ok := d.cut(p)
	return c, ok && min(c.pieces[0].mass, c.pieces[1].mass) >= minShare*p.mass
}

// sideOf gives a pixel of p to the first side if the shifted template has it too, and to the second if the
// template has nothing like it nearby.
func sideOf(template, p *piece, at, shift image.Point) uint8 {
	own := p.at(at)
	at = at.Sub(shift)
	if template.covers(at) && raster.Within(own, template.at(at), sameColour/3) {
		return firstSide
	}
	for near := range pointsOf(image.Rect(-1, -1, 2, 2).Add(at)) {
		if c := template.at(near); c != raster.Transparent && (c.Alpha() < 0xff || raster.Within(own, c, sameColour)) {
			return undecided
		}
	}
	return secondSide
}

// freeOutline returns the share of the shifted template's outline beyond which p has nothing.
func freeOutline(template, p *piece, shift image.Point) float64 {
	var free, all float64
	for _, d := range template.dots() {
		for _, step := range steps {
			at := d.Point
			for template.covers(at) {
				at = at.Add(step)
			}
			if at = at.Add(step.Mul(edgeSlip)); template.covers(at) {
				continue
			}
			if all++; !p.covers(at.Add(shift)) {
				free++
			}
		}
	}
	return free / max(all, 1)
}
