package trace

import (
	"cmp"
	"math"
	"slices"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/task/figure"
	"github.com/likewise/likewise/internal/vision/curve"
)

// The radii up to which a face is a small thing that may lie on a line, as shares of the panel's side.
const (
	smallSolid = 0.11
	smallBead  = 0.085
)

// findSolids tells the dark faces that are filled shapes from those within thick lines, and gives each its rim.
func (d *Drawing) findSolids() {
	striped := make([]float64, len(d.faces)) // the area of each face that thick lines account for
	for _, l := range d.loops {
		for _, m := range l.marks {
			if m.seen && !l.hollow {
				striped[d.labels.Pix[d.index(m.at)]] += max(0.5, m.width/2-float64(d.band)+0.5)
			}
		}
	}
	for i := paper + 1; i < len(d.faces); i++ {
		f := &d.faces[i]
		f.stripe = f.outer.hollow && striped[i] > 0.45*float64(f.Area)
		f.solid = f.outer.hollow && !f.stripe
	}
	for _, l := range d.loops {
		if !l.hollow && l.depth() > 1.5*d.contrast {
			d.findRims(l)
		}
	}
}

// findRims finds the stretches of a loop that follow the edge of a solid.
func (d *Drawing) findRims(l *loop) {
	const tip = 26 // marks round a sharp corner, which are too far from the face to find it
	n, last := len(l.marks), -1
	for i := range l.marks {
		m := &l.marks[i]
		for depth := 0.0; depth <= float64(d.band)+2.5-m.width/2 && m.solid == 0 && !m.seen; depth += 0.5 {
			if label := d.labels.Pix[d.index(m.at.Add(m.tangent.Perpendicular().Times(-depth)))]; d.faces[label].solid {
				m.solid, last = int(label), i
			}
		}
	}
	if last < 0 {
		return
	}
	for i, end, seen := last+1, last+n, 0; i <= end; i++ {
		m := &l.marks[i%n]
		if m.seen {
			seen++
		}
		if m.solid == 0 {
			continue
		}
		for j := last; j < i && m.solid == l.marks[last%n].solid && i-last < tip && seen <= 2; j++ {
			l.marks[j%n].solid = m.solid
		}
		last, seen = i, 0
	}
	for _, run := range cyclicRuns(l.marks, func(a, b mark) bool { return a.solid == b.solid }) {
		if f := &d.faces[run[0].solid]; f.solid {
			f.rim = append(f.rim, run)
		}
	}
}

// cyclicRuns divides the marks of a loop wherever two neighbours do not belong together.
func cyclicRuns(marks []mark, together func(a, b mark) bool) (runs [][]mark) {
	from := 0
	for i := 1; i <= len(marks); i++ {
		if i == len(marks) || !together(marks[i-1], marks[i]) {
			runs, from = append(runs, marks[from:i]), i
		}
	}
	if last := len(runs) - 1; last > 0 && together(marks[len(marks)-1], marks[0]) {
		runs[0] = slices.Concat(runs[last], runs[0])
		return runs[:last]
	}
	return runs
}

// rimPoints returns a solid's outer rim in order, with gaps where lines join it.
func (d *Drawing) rimPoints(f *face) (all []geom.Vec) {
	type stretch struct {
		place float64
		marks []mark
	}
	var stretches []stretch
	for _, run := range f.rim {
		middle := run[len(run)/2].at
		place, distance := f.outer.nearest(middle)
		inner := slices.ContainsFunc(f.holes, func(l *loop) bool { _, to := l.nearest(middle); return to < distance })
		if len(f.outer.edges) < 24 { // too short a loop to tell places apart
			place = middle.Sub(geom.Centre(f.Box)).Angle()
		}
		if trim := min(len(run)/5, int(d.pen.width/2+1.5)); run[0].at.Distance(run[len(run)-1].at) > 1.5 {
			run = run[trim : len(run)-trim] // a line that joins the solid bends the marks beside it
		}
		if !inner {
			stretches = append(stretches, stretch{place, run})
		}
	}
	slices.SortStableFunc(stretches, func(a, b stretch) int { return cmp.Compare(b.place, a.place) })
	for _, s := range stretches {
		all = append(all, points(s.marks)...)
	}
	return all
}

// nearest returns the index of the edge that is nearest to a point, and its distance.
func (l *loop) nearest(at geom.Vec) (index, distance float64) {
	distance = math.Inf(1)
	for i := range l.edges {
		if to := l.edges[i].at.Distance(at); to < distance {
			index, distance = float64(i), to
		}
	}
	return index, distance
}

// small reports whether a face is within a radius, which is a share of the panel's side.
func (d *Drawing) small(f *face, radius float64) bool {
	return f.outer != nil && geom.LongSide(f.Box)/2+float64(d.band) < radius*d.side
}

// shapeOf returns a face's outline, which has no points if the face is only a gap or a blot where lines meet.
// Lines that end within the face, and dots on its edge, do not dent it.
func (d *Drawing) shapeOf(f *face) *curve.Shape {
	if f.shape != nil {
		return f.shape
	}
	f.shape = new(curve.Shape)
	var along []geom.Vec
	switch {
	case f.stripe:
	case f.solid:
		along = d.rimPoints(f)
		const shown = 0.45 // the least share of a solid's outline that is not hidden by lines
		hidden := len(along) < 8 || float64(len(along)) < shown*geom.Polygon(along...).Length()
		switch {
		case hidden && float64(f.Area) < 9*d.pen.width*d.pen.width+4*leastFace:
			along = nil
		case hidden || d.misses(f, geom.Polygon(along...)):
			along = points(f.outer.marks)
		}
	case f.Area >= leastFace:
		along = d.withoutDents(f.outer.marks)
		if f.texture.Pattern != figure.Plain {
			along = d.withoutDents(withoutStubs(f.outer.marks))
		}
	}
	if len(along) < 8 {
		return f.shape
	}
	shape := curve.Fit(geom.Polygon(along...), d.noiseOn(f))
	if blot := d.pen.width + 0.3; !f.solid || 2*areaOf(shape.Path)/shape.Length() > 0.9*blot {
		*f.shape = shape
	}
	return f.shape
}

// noiseOn returns how far the marks round a face stray. A pattern leaves them uneven.
func (d *Drawing) noiseOn(f *face) float64 {
	if f.texture.Pattern != figure.Plain {
		return 2 * d.pen.noise
	}
	return d.pen.noise
}

// misses reports whether an outline leaves out part of a face, or takes in much more than its edge and its holes.
func (d *Drawing) misses(f *face, outline geom.Path) bool {
	const samples = 16
	own := make([]geom.Vec, len(f.outer.edges))
	for i, e := range f.outer.edges {
		own[i] = e.at
	}
	outside := func(at geom.Vec) bool { return !outline.Contains(at) && outline.Distance(at) > 1.5 }
	return slices.ContainsFunc(curve.Thin(own, samples), outside) ||
		areaOf(outline) > areaOf(geom.Polygon(own...))+float64(d.band+1)*outline.Length()
}

// leastFace is the area in pixels below which a face is only a gap where lines meet.
const leastFace = 5

// withoutDents returns the points of a loop, but for those on spurs and dots.
func (d *Drawing) withoutDents(marks []mark) (kept []geom.Vec) {
	n := len(marks)
	dented := make([]bool, n)
	for i, m := range marks {
		if m.spur || d.isDot(m.solid) {
			for j, reach := 0, int(m.width)+1; j <= 2*reach; j++ {
				dented[((i+j-reach)%n+n)%n] = true
			}
		}
	}
	for i, m := range marks {
		if !dented[i] {
			kept = append(kept, m.at)
		}
	}
	return kept
}

// withoutStubs returns the marks of a loop, but for those on what is left of a pattern that was erased beside it.
func withoutStubs(marks []mark) []mark {
	return slices.DeleteFunc(slices.Clone(marks), func(m mark) bool { return !m.seen && m.solid == 0 })
}

// isDot reports whether a face is a small solid circle.
func (d *Drawing) isDot(label int) bool {
	f := &d.faces[label]
	return f.solid && d.small(f, smallSolid) && d.shapeOf(f).Template.Kind == curve.Circle
}

// bead returns a face's shape if it is small and regular, so that a line which heads for its centre goes on behind it.
func (d *Drawing) bead(f *face) (_ curve.Template, ok bool) {
	if !d.small(f, smallBead) {
		return curve.Template{}, false
	}
	t := d.shapeOf(f).Template
	return t, t.Kind == curve.Circle || t.Kind == curve.Regular && t.Sides > 3 && (f.solid || d.neighbours(f) <= 2)
}

// neighbours counts the faces that have a line in common with a face.
func (d *Drawing) neighbours(f *face) int {
	var labels []int32
	for _, e := range f.outer.edges {
		if label := d.beyond(e); e.width() > 0 && label != 0 && !slices.Contains(labels, label) {
			labels = append(labels, label)
		}
	}
	return len(labels)
}

func areaOf(p geom.Path) float64 {
	area, _ := p.Area()
	return math.Abs(area)
}

// withoutBlots returns the outline of a large face without the short pieces that the ink of a junction gives it.
func (d *Drawing) withoutBlots(shape curve.Shape) geom.Path {
	blot := 2*d.pen.width + 2
	pieces := slices.DeleteFunc(slices.Clone(shape.Pieces), func(p curve.Piece) bool { return geom.Polyline(p.Points...).Length() < blot })
	if shape.Template.Kind != curve.Free || len(pieces) == len(shape.Pieces) || len(pieces) < 2 || shape.Length() < 12*blot {
		return shape.Path
	}
	if clean := curve.Close(curve.Sharpen(pieces, true), d.pen.noise); resemble(clean.Path, shape.Path, d.pen.width+1) {
		return clean.Path
	}
	return shape.Path
}
