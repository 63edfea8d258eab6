package segment

import (
	"image"
	"math"
	"slices"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/vision/raster"
)

// A line is on a boundary of cells if it is within boundarySlack of a cell. One that does not run
// the length of the board must be within fadedSlack.
const (
	boundarySlack = 0.2
	fadedSlack    = 0.05
)

// EraseLines takes out of the ink one line for each boundary of g's cells, and all the long lines
// that lie off the board. A reader may first divide g into the cells that it knows are there.
func (p *Picture) EraseLines(g RuledGrid) {
	for axis, lines := range g.lines {
		v := p.Ink.View(axis)
		// In these, X runs along the lines and Y across them.
		size, inCells := geom.V(float64(g.Columns), float64(g.Rows)), g.ToCells
		if axis == raster.Vertical {
			size = transpose(size)
			inCells = func(at geom.Vec) geom.Vec { return transpose(g.ToCells(transpose(at))) }
		}
		var done []float64 // the boundaries that have their line
		for _, l := range lines {
			from := inCells(geom.V(float64(l.from), l.at(float64(l.from))))
			to := inCells(geom.V(float64(l.to), l.at(float64(l.to))))
			across := (from.Y + to.Y) / 2
			boundary, slack := math.Round(across), fadedSlack
			if max(math.Abs(from.X), math.Abs(to.X-size.X)) <= endSlack {
				slack = boundarySlack
			}
			onBoundary := math.Abs(across-boundary) <= slack && !slices.Contains(done, boundary)
			if (onBoundary || across < 0 || across > size.Y) && !l.isEdge && !slices.Contains(p.erased[axis], l) {
				done = append(done, boundary)
				p.erased[axis] = append(p.erased[axis], l)
				p.LineInk = max(p.LineInk, l.strength)
				p.eraseLine(v, &l)
			}
		}
	}
	for axis, lines := range p.erased {
		for _, l := range lines {
			p.eraseRinging(p.Ink.View(axis), &l)
		}
	}
}

func transpose(v geom.Vec) geom.Vec { return geom.V(v.Y, v.X) }

// eraseLine takes l out of the ink, except where an object crosses it, or covers it with a stronger or
// a different colour.
func (p *Picture) eraseLine(v raster.View, l *line) {
	level := max(p.Threshold, uint8(strokeEdge*float64(l.strength)))
	stronger := l.strength*3/2 + p.Noise
	if l.width < 2 {
		stronger += l.strength / 2 // a hairline is darker where it falls on one pixel than on two
	}
	reach, colour := int(l.width)+3, p.lineColour(v, l)
	for s := max(l.from-2, 0); s < min(l.to+2, v.Length); s++ {
		// The ink across the line runs from lo to hi, and the line itself from from to to.
		centre := l.centre(v, s)
		t := int(math.Floor(centre))
		if p.inkAt(v, s, t) <= level {
			if p.inkAt(v, s, t-1) < p.inkAt(v, s, t+1) {
				t++
			} else {
				t--
			}
		}
		lo, hi := t, t+1
		for lo > t-reach && p.inkAt(v, s, lo-1) > level {
			lo--
		}
		for hi <= t+reach && p.inkAt(v, s, hi) > level {
			hi++
		}
		from, to := int(math.Round(centre-l.width/2)), int(math.Round(centre+l.width/2))
		thin := float64(hi-lo) <= l.width+1.5
		switch {
		case thin: // the line alone, or with a pale object
			from, to = min(from, lo)-1, max(to, hi)+1
		case lo < from-1 && hi > to+1: // an object across it, or one on each side
			shows := func(t int) bool { return raster.Contrast(p.Pixels.Pix[v.Index(s, t)], colour) <= SolidInk }
			if !shows(int(centre)) || shows(from-2) || shows(to+1) {
				continue
			}
		case from-lo > hi-to: // an object against its near side
			to = max(to, hi) + 1
		default: // an object against its far side
			from = min(from, lo) - 1
		}
		alone := thin && max(p.inkAt(v, s, from-1), p.inkAt(v, s, to)) <= max(p.Threshold, level/2)
		for t := max(from, 0); t < min(to, v.Breadth); t++ {
			i := v.Index(s, t)
			if int(p.Ink.Pix[i]) <= stronger && (alone || raster.IsMix(p.Pixels.Pix[i], p.Background.At(v.Point(s, t)), colour, 2)) {
				p.Ink.Pix[i], p.ruled.Pix[i] = 0, true
			}
		}
	}
}

// lineColour returns the commonest colour along l, where it has about its typical strength.
func (p *Picture) lineColour(v raster.View, l *line) raster.Colour {
	const samples = 64
	var colours []raster.Colour
	for i := range samples {
		s := l.from + i*(l.to-l.from)/samples
		if t := int(l.centre(v, s)); raster.Abs(int(p.inkAt(v, s, t))-l.strength) < l.strength/2 {
			colours = append(colours, p.Pixels.Pix[v.Index(s, t)])
		}
	}
	return raster.Commonest(colours)
}

// eraseRinging clears the weak ink that compression or resampling left beside l, if there is some all along it.
func (p *Picture) eraseRinging(v raster.View, l *line) {
	reach := int(l.width/2) + raster.RingingReach + 1
	eachWeak := func(step int, visit func(offset int, ink *uint8)) {
		for s := l.from; s < l.to; s += step {
			first := int(l.centre(v, s)) - reach
			for t := max(first, 0); t <= min(first+2*reach, v.Breadth-1); t++ {
				if i := v.Index(s, t); !p.ruled.Pix[i] && int(p.Ink.Pix[i]) <= l.strength/raster.RingingRatio {
					visit(t-first, &p.Ink.Pix[i])
				}
			}
		}
	}
	var all raster.Histogram
	byOffset := make([][]uint8, 2*reach+1)
	eachWeak(raster.RingingReach+1, func(offset int, ink *uint8) {
		all[*ink]++
		byOffset[offset] = append(byOffset[offset], *ink)
	})
	// JPEG scatters ripples, of up to four times the upper quartile. Resampling leaves an even one,
	// parallel to the line.
	ringing := 4 * all.Quantile(0.75)
	for _, inks := range byOffset {
		if 2*len(inks)*(raster.RingingReach+1) > l.to-l.from {
			ringing = max(ringing, 2*int(raster.Quantile(inks, 0.5)))
		}
	}
	if ringing > int(p.Threshold) {
		eachWeak(1, func(_ int, ink *uint8) {
			if int(*ink) <= ringing {
				*ink = 0
			}
		})
	}
}

// TouchesLine reports whether box holds a pixel of an erased line, or of the sheet's surround.
func (p *Picture) TouchesLine(box image.Rectangle) bool {
	box = box.Intersect(p.ruled.Bounds())
	for y := box.Min.Y; y < box.Max.Y; y++ {
		if slices.Contains(p.ruled.Row(y)[box.Min.X:box.Max.X], true) {
			return true
		}
	}
	return false
}
