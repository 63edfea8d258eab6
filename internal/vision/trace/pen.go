package trace

import (
	"math"
	"slices"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/vision/curve"
	"github.com/likewise/likewise/internal/vision/raster"
)

// A pen is how most lines of a puzzle are drawn.
type pen struct {
	// width is measured at half the line's depth of tone, so blur adds to it. It is zero if there are no lines.
	width  float64
	colour raster.Colour
	// noise is how far a point that is measured on a line strays from it.
	noise float64
}

// leastNoise is the noise of a point on a clean, anti-aliased line.
const leastNoise = 0.17

// penOf measures the commonest line in the drawings, for a panel whose side is 1, and the noise in pixels.
// The outlines of shapes come before open lines, since filled shapes are taken to have been drawn with them.
func penOf(drawings []*Drawing) pen {
	p := penAlong(drawings, func(*loop, edge) bool { return true })
	for _, chosen := range []func(*loop, edge) bool{
		func(_ *loop, e edge) bool { return balanced(e) },
		func(l *loop, e edge) bool { return balanced(e) && l.outer },
	} {
		if better := penAlong(drawings, chosen); better.width > 0 {
			p.width, p.colour = better.width, better.colour
		}
	}
	p.noise = max(p.noise, wobbleOf(drawings))
	return p
}

func penAlong(drawings []*Drawing, chosen func(*loop, edge) bool) pen {
	var widths, strays []float64
	var colours []raster.Colour
	edges := 0
	for _, d := range drawings {
		for _, l := range d.loops {
			edges += len(l.edges) / 3
			for i := 2; i+2 < len(l.edges); i += 3 {
				a, e, b := l.edges[i-2], l.edges[i], l.edges[i+2]
				if min(a.fall, e.fall, b.fall) > 0 {
					strays = append(strays, math.Abs(a.point(a.near).Lerp(b.point(b.near), 0.5).Sub(e.point(e.near)).Dot(e.normal)))
				}
				if w := e.width(); w > 0 && chosen(l, e) && math.Abs(a.width()-b.width()) < 0.3 && a.normal.Dot(b.normal) > 0.9 {
					widths = append(widths, w/d.side)
					colours = append(colours, d.darkestNear(e.middle()))
				}
			}
		}
	}
	p := pen{colour: raster.Black, noise: max(leastNoise, raster.Quantile(strays, 0.6))}
	if len(widths) > edges/40 {
		p.width, p.colour = raster.Quantile(widths, 0.4), inkOf(colours)
	}
	return p
}

// wobbleOf returns the noise that stands for how far lines stray from true lines and arcs, as they do if drawn by hand.
func wobbleOf(drawings []*Drawing) float64 {
	const (
		length = 0.2  // of the panel's side, along a stretch that is measured
		blend  = 4    // points that are averaged, to remove the steps between pixels
		smooth = 0.93 // the cosine of the turn between those, beyond which there is a corner
		least  = 12   // stretches
		// weight makes the noise so large that a stretch of several such lengths is still fitted as one piece.
		weight, most = 2.6, 0.6
	)
	var strays []float64
	for _, d := range drawings {
		for _, l := range d.loops {
			var points []geom.Vec
			for i := 0; i+2*blend <= len(l.edges) && !l.hollow; i += blend {
				var sum, normal, next geom.Vec
				for j, e := range l.edges[i : i+blend] {
					sum, normal, next = sum.Add(e.point(e.near)), normal.Add(e.normal), next.Add(l.edges[i+blend+j].normal)
				}
				if points = append(points, sum.Times(1.0/blend)); normal.Unit().Dot(next.Unit()) < smooth {
					points = points[:0]
				}
				if float64(blend*len(points)) >= max(length*d.side, 7*blend) {
					arc, line, squares := curve.Arc(points), curve.Line(points), [2]float64{}
					for _, at := range points {
						squares[0], squares[1] = squares[0]+arc.Distance(at)*arc.Distance(at), squares[1]+line.Distance(at)*line.Distance(at)
					}
					strays, points = append(strays, math.Sqrt(min(4*squares[0], squares[1])/float64(len(points)))), points[:0]
				}
			}
		}
	}
	if len(strays) < least {
		return 0
	}
	return min(most, weight*raster.Quantile(strays, 0.3))
}

// balanced reports whether both sides of a line are distinct enough to be placed exactly.
func balanced(e edge) bool { return min(e.fall, e.rise) > 0.4*max(e.fall, e.rise) }

// darkestNear returns the darkest of the four pixels around a point.
func (d *Drawing) darkestNear(at geom.Vec) raster.Colour {
	best := d.index(at)
	for _, off := range [...]geom.Vec{{X: -0.5, Y: -0.5}, {X: 0.5, Y: -0.5}, {X: -0.5, Y: 0.5}, {X: 0.5, Y: 0.5}} {
		if i := d.index(at.Add(off)); d.tone.Pix[i] < d.tone.Pix[best] {
			best = i
		}
	}
	return d.pixels.Pix[best]
}

// inkOf returns the colour of a line from samples along it. The lighter half are mixed with the paper.
func inkOf(colours []raster.Colour) raster.Colour {
	var tones raster.Histogram
	for _, c := range colours {
		tones[toneOf(c)]++
	}
	limit := tones.Quantile(0.4)
	return raster.Median(colours, func(i int) bool { return int(toneOf(colours[i])) <= limit })
}

// matches reports whether a line's width is within noise of the pen's.
func (p pen) matches(width float64) bool {
	return width > 0 && p.width > 0 && math.Abs(width-p.width) < 0.2+p.noise+0.17*p.width
}

// widestOf returns the width from which a stripe is a filled shape, as a share of the panel's side. It is one that few
// stripes are near, so that stripes of one width are all read alike.
func widestOf(drawings []*Drawing) float64 {
	const steps = 12
	step := (widestStripe - widestLine) / steps
	var near [steps]int
	for _, d := range drawings {
		for _, l := range d.loops {
			for i := 1; i < len(l.edges); i++ {
				a, b := l.edges[i-1].width(), l.edges[i].width()
				for j := 0; j < steps && b > widestLine*d.side-1 && math.Abs(a-b) < 0.15; j++ {
					if math.Abs(b-(widestLine+float64(j)*step)*d.side) < 1 {
						near[j]++
					}
				}
			}
		}
	}
	few := 2*slices.Min(near[:]) + 6*len(drawings)
	return widestLine + step*float64(slices.IndexFunc(near[:], func(n int) bool { return n <= few }))
}

// forgetStripes has the edges across a stripe that is wider than a limit keep only their near side.
func (d *Drawing) forgetStripes(limit float64) {
	for _, l := range d.loops {
		for i, e := range l.edges {
			if e.far-e.near > max(limit*d.side, 5) {
				l.edges[i].rise = 0
			}
		}
	}
}
