package trace

import (
	"math"
	"slices"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/vision/raster"
)

// A mark is a point on the middle of a line. The edge of a filled area is taken to have a line of the usual width.
type mark struct {
	at, tangent geom.Vec
	width       float64
	// seen is set if the line has both its sides here, and keeps its width for some way.
	seen bool
	// spur is set if the same face lies on both those sides.
	spur bool
	// solid is the face whose edge this is, if it is a solid.
	solid int
}

// place sets a loop's marks.
func (d *Drawing) place(l *loop) {
	widths, steady := d.widthsAlong(l)
	l.marks = make([]mark, 0, len(l.edges))
	for i, e := range l.edges {
		w := widths[i]
		m := mark{tangent: e.normal.Perpendicular(), width: w, seen: steady[i]}
		whole := e.width() > 0 && math.Abs(e.width()-w) < 0.4+0.2*w
		switch {
		case whole && balanced(e):
			m.at = e.middle()
		case e.rise > 0 && (whole && e.rise > e.fall || e.fall == 0 && e.far < float64(d.band)+2):
			m.at = e.point(e.far - w/2)
		case e.fall > 0:
			m.at = e.point(e.near + w/2)
		default:
			continue
		}
		m.spur = m.seen && int(d.labels.Pix[d.index(e.point(e.far+1.2))]) == l.face
		if last := len(l.marks) - 1; (last < 0 || m.at.Distance(l.marks[last].at) > 0.5) && (m.seen || !l.overshoots(i, m)) {
			l.marks = append(l.marks, m)
		}
	}
}

// overshoots reports whether the mark of edge i is too near to another edge, as it is within the tip of a corner.
func (l *loop) overshoots(i int, m mark) bool {
	n := len(l.edges)
	reach := min(int(2*m.width)+2, n/2)
	for j := -reach; j <= reach; j++ {
		if e := &l.edges[(i+j+n)%n]; e.fall > 0 && e.point(e.near).Distance(m.at) < 0.42*m.width-0.15 {
			return true
		}
	}
	return false
}

// widthsAlong returns the width of the line at each edge of a loop, and whether that is where it was measured.
// It is the pen's, except along a stretch that keeps another width for several times that width, and round the
// corners of such a stretch.
func (d *Drawing) widthsAlong(l *loop) (widths []float64, steady []bool) {
	n := len(l.edges)
	widths, steady = make([]float64, n), make([]bool, n)
	nearest := make([]int, n)
	for i := range widths {
		widths[i], nearest[i] = d.pen.width, n
	}
	for from, count := 0, 0; from < n; from += count {
		var w float64
		w, count = d.stretch(l, from)
		usual := d.pen.matches(w)
		other := slices.ContainsFunc(d.otherPens, func(p pen) bool { return p.matches(w) }) && float64(count) > w/2
		if w == 0 || !l.isLong(from, count, w) && (!usual && !other || count <= 2) {
			continue
		}
		if usual {
			w = d.pen.width
		}
		reach := int(3 * w)
		for j := -reach; j < count+reach; j++ {
			if i, away := ((from+j)%n+n)%n, max(-j, j-count+1, 0); away < nearest[i] {
				widths[i], nearest[i], steady[i] = w, away, away == 0
			}
		}
	}
	return widths, steady
}

// isLong reports whether a stretch of a loop is several times as long as it is wide.
func (l *loop) isLong(from, count int, width float64) bool {
	n := len(l.edges)
	chord := l.edges[from].at.Distance(l.edges[(from+count-1)%n].at)
	return float64(count) > 2*width+4 && (count > n/2 && float64(n) > 12*width || chord > 2.5*width+3)
}

// findOtherPens notes the widths, far from the usual one, that some line of the drawing plainly has.
func (d *Drawing) findOtherPens() {
	const apart = 1.6 // times; where two lines touch, they look like one that is nearly this much wider
	note := func(width float64) {
		if width > 0 && max(width, d.pen.width) > apart*min(width, d.pen.width) &&
			!slices.ContainsFunc(d.otherPens, func(p pen) bool { return p.matches(width) }) {
			d.otherPens = append(d.otherPens, pen{width: width})
		}
	}
	for _, l := range d.loops {
		note(l.pen().width)
		for from, count := 0, 0; from < len(l.edges); from += count {
			var width float64
			if width, count = d.stretch(l, from); width > 2*d.pen.width && l.isLong(from, count, width) {
				note(width)
			}
		}
	}
}

// pen returns the width that a loop has along most of its way, or zero if there is none or the loop is only a few times as long.
func (l *loop) pen() (p pen) {
	widths := l.widths()
	p.width = raster.Quantile(widths, 0.4)
	widths = slices.DeleteFunc(widths, func(w float64) bool { return !p.matches(w) })
	if n := len(l.edges); 5*len(widths) < 2*n || float64(n) < 16*p.width {
		return pen{}
	}
	return p
}

// widths returns the width of the line wherever a loop shows both its sides.
func (l *loop) widths() []float64 {
	widths := make([]float64, 0, len(l.edges))
	for _, e := range l.edges {
		if e.width() > 0 {
			widths = append(widths, e.width())
		}
	}
	return widths
}

// stretch returns the mean width and the number of the edges from a given one on that have about the same width.
func (d *Drawing) stretch(l *loop, from int) (width float64, count int) {
	n := len(l.edges)
	width, count = l.edges[from].width(), 1
	for ; width > 0 && count < n; count++ {
		next := l.edges[(from+count)%n].width()
		if math.Abs(next-width) > 0.25+d.pen.noise+0.04*width && !(d.pen.matches(width) && d.pen.matches(next)) {
			break
		}
		width += (next - width) / float64(count+1)
	}
	return width, count
}

// points returns where the marks are.
func points(marks []mark) []geom.Vec {
	all := make([]geom.Vec, len(marks))
	for i, m := range marks {
		all[i] = m.at
	}
	return all
}

// markNear returns the nearest mark within a distance of up to about 1.5 that runs either way along a direction, or nil.
func (d *Drawing) markNear(at, direction geom.Vec, within float64) (nearest *mark) {
	const parallel = 0.85 // the cosine of an angle within which two directions are one
	i, w := d.index(at), d.marks.W
	if i <= w || i >= len(d.marks.Pix)-w-1 {
		return nil
	}
	for _, row := range [...]int{i - w, i, i + w} {
		for _, m := range d.marks.Pix[row-1 : row+2] {
			if m == nil || math.Abs(m.tangent.Dot(direction)) < parallel {
				continue
			}
			if off := math.Abs(m.at.Sub(at).Cross(m.tangent)); off < within {
				nearest, within = m, off
			}
		}
	}
	return nearest
}
