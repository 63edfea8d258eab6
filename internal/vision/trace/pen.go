package trace

import (
	"math"

	"github.com/likewise/likewise/internal/geom"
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
func penOf(drawings []*Drawing) pen {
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
				if w := e.width(); w > 0 && balanced(e) && math.Abs(a.width()-b.width()) < 0.3 && a.normal.Dot(b.normal) > 0.9 {
					widths = append(widths, w/d.side)
					colours = append(colours, d.darkestNear(e.point(e.near+w/2)))
				}
			}
		}
	}
	p := pen{colour: raster.Black, noise: max(leastNoise, raster.Quantile(strays, 0.6))}
	if len(widths) > edges/25 {
		p.width, p.colour = raster.Quantile(widths, 0.4), inkOf(colours)
	}
	return p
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

// A mark is a point on the middle of a line. The edge of a filled area is taken to have a line of the usual width.
type mark struct {
	at, tangent geom.Vec
	// width is that of the line, and seen says whether both its sides were found.
	width float64
	seen  bool
}

// place sets a loop's marks.
func (d *Drawing) place(l *loop) {
	widths := d.widthsAlong(l)
	n := len(l.edges)
	for i, e := range l.edges {
		w := widths[i]
		m := mark{tangent: e.normal.Perpendicular(), width: w, seen: e.width() > 0 && math.Abs(e.width()-w) < 0.4+0.2*w}
		switch {
		case m.seen && balanced(e):
			m.at = e.point((e.near + e.far) / 2)
		case e.rise > 0 && (m.seen && e.rise > e.fall || e.fall == 0 && e.far < band+2):
			m.at = e.point(e.far - w/2)
		case e.fall > 0:
			m.at = e.point(e.near + w/2)
		default:
			continue
		}
		// Within a sharp corner, the points from its two sides overshoot each other.
		overshoots := false
		for j := -min(int(2*w)+2, n/2); j <= min(int(2*w)+2, n/2) && !m.seen && !overshoots; j++ {
			o := l.edges[(i+j+n)%n]
			overshoots = o.fall > 0 && o.point(o.near).Distance(m.at) < 0.42*w-0.15
		}
		if last := len(l.marks) - 1; !overshoots && (last < 0 || m.at.Distance(l.marks[last].at) > 0.5) {
			l.marks = append(l.marks, m)
		}
	}
}

// widthsAlong returns the width of the line at each edge of a loop. It is the pen's, except along a stretch that
// keeps another width for several times that width, and round the corners of such a stretch.
func (d *Drawing) widthsAlong(l *loop) []float64 {
	n := len(l.edges)
	widths, nearest := make([]float64, n), make([]int, n)
	for i := range widths {
		widths[i], nearest[i] = d.pen.width, n
	}
	for from := 0; from < n; {
		w, count := l.edges[from].width(), 1
		for ; w > 0 && count < n; count++ {
			next := l.edges[(from+count)%n].width()
			if math.Abs(next-w) > 0.25+d.pen.noise+0.04*w {
				break
			}
			w += (next - w) / float64(count+1)
		}
		first, last := l.edges[from], l.edges[(from+count-1)%n]
		usual := math.Abs(w-d.pen.width) < 0.35+0.2*d.pen.width
		long := float64(count) > 3*w+4 && (count > n/2 && float64(n) > 12*w || first.at.Distance(last.at) > 2.5*w+3)
		if w > 0 && (usual && count > 3 || long) {
			if usual {
				w = d.pen.width
			}
			reach := int(3 * w)
			for j := -reach; j < count+reach; j++ {
				if i, away := ((from+j)%n+n)%n, max(-j, j-count+1, 0); away < nearest[i] {
					widths[i], nearest[i] = w, away
				}
			}
		}
		from += count
	}
	return widths
}

// points returns where the marks are.
func points(marks []mark) []geom.Vec {
	all := make([]geom.Vec, len(marks))
	for i, m := range marks {
		all[i] = m.at
	}
	return all
}
