package trace

import (
	"cmp"
	"math"
	"slices"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/vision/curve"
)

// A piece is a line or arc that a loop follows between corners and junctions.
type piece struct {
	curve.Piece
	width float64
	// seen is set if it is a line, and not just an edge. Minor is set if it is the edge of a small solid.
	seen, minor bool
}

// register notes each line of the cluster in the drawing's marks, from one side only, and returns those stretches.
func (c *cluster) register() (stretches [][]mark) {
	const same = 0.75 // pixels between the marks from the two sides of one line
	loops := slices.Clone(c.members)
	slices.SortStableFunc(loops[1:], func(a, b *loop) int { return len(b.marks) - len(a.marks) })
	for _, l := range loops {
		if l.hollow || l.outer && c.faces[l.face].Area < leastFace {
			continue
		}
		n, first := len(l.marks), l.sharpest()
		run := make([]mark, 0, n)
		for i := range n {
			m := &l.marks[(first+i)%n]
			twin := c.markNear(m.at, m.tangent, same)
			repeated := twin != nil && twin.tangent.Dot(m.tangent) < 0
			if len(run) > 0 && (repeated || c.isMinor(*m) != c.isMinor(run[0])) {
				stretches, run = append(stretches, run), run[len(run):]
			}
			if !repeated {
				c.marks.Pix[c.index(m.at)], run = m, append(run, *m)
			}
		}
		if len(run) > 0 {
			stretches = append(stretches, run)
		}
	}
	return stretches
}

// isMinor reports whether a mark is on the edge of a small solid.
func (d *Drawing) isMinor(m mark) bool {
	f := &d.faces[m.solid]
	return f.solid && d.small(f, smallSolid) && len(d.shapeOf(f).Points) > 0
}

// sharpest returns the mark at which a loop turns most, which is the end of a line if it has one.
func (l *loop) sharpest() (index int) {
	const reach = 4
	n, least := len(l.marks), math.Inf(1)
	for i := range l.marks {
		if span := l.marks[(i+reach)%n].at.Distance(l.marks[(i+reach*n-reach)%n].at); span < least {
			index, least = i, span
		}
	}
	return index
}

// findPieces splits the cluster's lines into pieces, longest first.
func (c *cluster) findPieces() {
	const leastMarks = 4
	for _, stretch := range c.register() {
		if len(stretch) < leastMarks || c.isDot(stretch[0].solid) {
			continue
		}
		from := 0
		split := curve.Split(geom.Polyline(points(stretch)...), c.pen.noise)
		if !c.isMinor(stretch[0]) {
			c.bends = append(c.bends, bendsOf(split)...)
		}
		for _, fitted := range split {
			marks := stretch[from : from+len(fitted.Points)]
			from += len(marks) - 1
			p, seen := piece{Piece: fitted, width: marks[len(marks)/2].width, minor: c.isMinor(marks[0])}, 0
			for _, m := range marks {
				if m.seen {
					seen++
				}
			}
			p.seen = 3*seen > len(marks)
			if len(marks) > leastMarks+1 {
				p.Points = p.Points[1 : len(marks)-1]
			}
			if len(marks) >= leastMarks {
				c.pieces = append(c.pieces, p)
			}
		}
	}
	slices.SortStableFunc(c.pieces, func(a, b piece) int { return cmp.Compare(len(b.Points), len(a.Points)) })
	c.pieces = c.pieces[:min(len(c.pieces), 3*mostStrokes)]
}

// bendsOf returns the points of each run of pieces that turns one way without a sharp corner, as an ellipse does.
func bendsOf(pieces []curve.Piece) (bends [][]geom.Vec) {
	const sharp, least = 50, 25 // degrees at one joint, and in all
	var run []geom.Vec
	turned := 0.0
	for i, p := range pieces {
		run, turned = append(run, p.Points...), turned+p.Sweep()
		if i+1 < len(pieces) {
			q := pieces[i+1]
			if bend := p.Tangent(p.End()).AngleTo(q.Tangent(q.Start())); math.Abs(bend) < sharp && (bend+q.Sweep())*turned >= 0 {
				turned += bend
				continue
			}
		}
		if math.Abs(turned) > least {
			bends = append(bends, run)
		}
		run, turned = nil, 0
	}
	return bends
}

// tolerance is how far a piece may be from a line that it is part of.
func (d *Drawing) tolerance() float64 { return 0.45 + 2*d.pen.noise + d.side/1200 }

// findRings finds whole circles and ellipses, each from one arc or two, and takes their pieces.
func (c *cluster) findRings() {
	const (
		mostArcs = 16
		samples  = 12 // of each arc
	)
	var arcs [][]geom.Vec
	for _, p := range c.pieces {
		if !p.Straight() && !p.minor && len(p.Points) > samples/2 && len(arcs) < mostArcs {
			arcs = append(arcs, curve.Thin(p.Points, samples))
		}
	}
	slices.SortStableFunc(c.bends, func(a, b []geom.Vec) int { return len(b) - len(a) })
	for _, bend := range c.bends[:min(len(c.bends), mostArcs/2)] {
		if len(bend) > samples {
			arcs = append(arcs, curve.Thin(bend, samples))
		}
	}
	for i, a := range arcs {
		if circle := curve.Arc(a); !c.onRing(a) {
			c.tryRing(curve.Template{Kind: curve.Ellipse, Centre: circle.Centre, A: math.Abs(circle.Radius), B: math.Abs(circle.Radius)})
		}
		for _, b := range arcs[i:] {
			if c.onRing(a) || c.onRing(b) {
				continue
			}
			if t, ok := curve.Conic(slices.Concat(a, b)); ok {
				c.tryRing(t)
			}
		}
	}
	c.pieces = slices.DeleteFunc(c.pieces, func(p piece) bool { return c.onRing(p.Points) })
}

// onRing reports whether nearly all the points are on one of the rings.
func (c *cluster) onRing(points []geom.Vec) bool {
	return slices.ContainsFunc(c.rings, func(t curve.Template) bool {
		distance, off := t.Distances(), 0
		for _, at := range points {
			if math.Abs(distance(at)) > c.tolerance() {
				off++
			}
		}
		return 8*off <= len(points)
	})
}

// tryRing fits an ellipse to the marks near it, and keeps it if a line runs all the way round.
func (c *cluster) tryRing(t curve.Template) {
	if t.B < 2.5 || t.A > c.side {
		return
	}
	var meanSquare float64
	for _, least := range [...]float64{0.4, 0.5, 0.6} {
		near, share := c.marksAlong(t.Path())
		if share < least {
			return
		}
		t, meanSquare = t.Refine(near)
	}
	t = t.Round()
	e, slack := c.examine(t.Path()), curve.Slack(t.A, c.pen.noise)+c.pen.noise/2
	if e.whole() && meanSquare < slack*slack && (e.seen > 0.3 || e.dark < 0.05) && !c.onRing(curve.Thin(t.Path().Points, 16)) {
		c.rings = append(c.rings, t)
	}
}

// marksAlong returns the marks that are near a closed path, and the share of it that has one.
func (d *Drawing) marksAlong(path geom.Path) (near []geom.Vec, share float64) {
	const samples = 64
	for at, direction := range walk(path, samples) {
		if m := d.markNear(at, direction, 1.6); m != nil {
			near = append(near, m.at)
		}
	}
	return near, float64(len(near)) / samples
}
