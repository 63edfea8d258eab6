package trace

import (
	"cmp"
	"math"
	"slices"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/task/figure"
	"github.com/likewise/likewise/internal/vision/curve"
	"github.com/likewise/likewise/internal/vision/raster"
)

// A cluster is lines and edges that are connected, and the faces that they enclose.
type cluster struct {
	*Drawing
	// boundary runs round the outside, and members are all the loops, with it first.
	boundary *loop
	members  []*loop
	inner    []*face
	box      geom.Box
	// peers are the clusters of the puzzle that have the same place and outline, with this one, if it has a solid.
	peers []*cluster

	// lone is the cluster's outline if it is one shape and nothing else. The rest is then not needed.
	lone *curve.Shape
	// pieces are the lines and arcs that the loops show, and rings the whole circles and ellipses.
	pieces []piece
	rings  []curve.Template
	// bends are the stretches that may be part of a ring, though they were split into several pieces.
	bends [][]geom.Vec
	// strokes are the pieces joined through crossings, and links the places where they meet.
	strokes []*stroke
	links   []link
	// candidates are the closed shapes that the cluster may be made of, and chosen those that it is best made of.
	candidates, chosen []*candidate
	// stale is set if the candidates have changed since the choice.
	stale bool
	// sought are the known shapes that have been looked for, placings counts the places at which they were tried,
	// and proposals those that passed a first test.
	sought              []measures
	placings, proposals int
}

// findClusters groups the loops, outermost first.
func (d *Drawing) findClusters() {
	sets, numbers := raster.NewSets(len(d.loops)), map[*loop]int{}
	for i, l := range d.loops {
		numbers[l] = i
		sets.Join(i, l.neighbour)
		if f := &d.faces[l.face]; f.stripe {
			sets.Join(i, numbers[f.outer])
		}
	}
	of := make([]*cluster, len(d.loops))
	for i, l := range d.loops {
		root := sets.Find(i)
		if root == i {
			of[i] = &cluster{Drawing: d, boundary: l, box: l.box()}
			d.clusters = append(d.clusters, of[i])
		}
		c := of[root]
		c.members = append(c.members, l)
		if f := &d.faces[l.face]; l.outer && !f.stripe {
			c.inner = append(c.inner, f)
		}
	}
	for _, c := range d.clusters {
		for _, l := range c.members {
			l.speck = l == c.boundary && c.isSpeck() || c.boundary.speck
		}
	}
	d.clusters = slices.DeleteFunc(d.clusters, func(c *cluster) bool { return c.boundary.speck })
	slices.SortStableFunc(d.clusters, func(a, b *cluster) int { return cmp.Compare(b.extent(), a.extent()) })
}

// extent is the area of the box round a cluster.
func (c *cluster) extent() float64 {
	size := c.box.Size()
	return size.X * size.Y
}

func (l *loop) box() geom.Box {
	b := geom.Box{Min: l.edges[0].at, Max: l.edges[0].at}
	for i := range l.edges {
		at := l.edges[i].at
		b = geom.Box{Min: geom.V(min(b.Min.X, at.X), min(b.Min.Y, at.Y)), Max: geom.V(max(b.Max.X, at.X), max(b.Max.Y, at.Y))}
	}
	return b
}

// depth is the mean step in tone across a loop.
func (l *loop) depth() (mean float64) {
	for _, e := range l.edges {
		if l.hollow {
			mean += e.rise
		} else {
			mean += e.fall
		}
	}
	return mean / float64(len(l.edges))
}

// isSpeck reports whether a cluster is too small or too faint to be more than dirt or noise.
func (c *cluster) isSpeck() bool {
	const (
		least = 0.014 // of the panel's side, across a mark
		faint = 0.1   // the same across one that is faint
	)
	depth, size := c.boundary.depth(), c.box.Size()
	across := max(size.X, size.Y)
	if len(c.inner) == 0 && across < 2.5*c.faces[c.boundary.face].spacing { // what is left of a pattern
		return true
	}
	if len(c.inner) > 0 && across > faint*c.side/2 {
		return depth < c.contrast/2 || depth < 2*c.contrast && across < faint*c.side && c.contrast > leastContrast
	}
	return across < max(2.5, least*c.side) || depth < c.contrast || depth < 3*c.contrast && across < faint*c.side
}

// findLone sets the cluster's lone shape, if it has no line but its boundary.
func (c *cluster) findLone() {
	large := 0
	var inner *face
	for _, f := range c.inner {
		if f.Area >= leastFace {
			large++
		}
		if inner == nil || f.Area > inner.Area {
			inner = f
		}
	}
	if c.boundary.hollow {
		if large == 1 && len(c.shapeOf(inner).Points) > 0 && inner.outer.follows(inner.shape.Path, 1.6+c.pen.width/3) {
			c.lone = inner.shape
		}
		return
	}
	size := c.box.Size()
	if inner == nil && max(size.X, size.Y) < 2*c.pen.width+4 && max(size.X, size.Y) < 1.5*min(size.X, size.Y) {
		dot := curve.Template{Kind: curve.Circle, Centre: c.box.Centre(), A: max(0.5, (size.X+size.Y)/4-c.pen.width/2)}
		c.lone = &curve.Shape{Path: dot.Path(), Template: dot}
		return
	}
	if len(c.boundary.marks) < 5 || c.hasSpurs(inner != nil && inner.solid) {
		return
	}
	if large > 1 && !c.slivers(inner) {
		return
	}
	shape := curve.Fit(geom.Polygon(points(c.boundary.marks)...), c.noiseOn(&c.faces[c.boundary.face]))
	if inner != nil && c.faces[c.boundary.face].texture.Pattern != figure.Plain && len(c.shapeOf(inner).Points) > 0 && large == 1 {
		shape = *inner.shape // the inside of its line has no stubs of the pattern
	}
	if shape.Template.Kind == curve.Free && (inner == nil || inner.solid) && (slices.ContainsFunc(shape.Pieces, bulges) || c.pinches(shape.Path) > 0) {
		return
	}
	if inner == nil || inner.solid || inner.outer.follows(shape.Path, 1.6+c.pen.width/3) && !c.hasSolidBesides(inner) {
		c.lone = &shape
	}
}

// hasSpurs reports whether lines stick out of the cluster's shape, or into it. The sharp tip of a solid is as
// narrow as a line for a short way.
func (c *cluster) hasSpurs(solid bool) bool {
	spurs := 0
	for _, l := range c.members {
		for _, run := range cyclicRuns(l.marks, func(a, b mark) bool { return a.spur == b.spur }) {
			if run[0].spur && !l.hollow && (!solid || float64(len(run)) > 1.7*run[0].width) {
				spurs += len(run)
			}
		}
	}
	return spurs > 5+len(c.boundary.marks)/30
}

// slivers reports whether the faces but one are all specks of it, cut off in its corners.
func (c *cluster) slivers(main *face) bool {
	return !slices.ContainsFunc(c.inner, func(f *face) bool {
		return f != main && (f.Area > 4*leastFace || f.solid != main.solid && f.Area >= leastFace || 8*f.Area > main.Area)
	})
}

func (c *cluster) hasSolidBesides(main *face) bool {
	return slices.ContainsFunc(c.inner, func(f *face) bool { return f != main && f.solid && len(c.shapeOf(f).Points) > 0 })
}

// bulges reports whether a piece is so much of a circle that it may be a disc which touches the rest.
func bulges(p curve.Piece) bool { return p.Sweep() < -215 }

// follows reports whether nearly all a loop's marks are within a distance of a path.
func (l *loop) follows(path geom.Path, within float64) bool {
	off := 0
	for i := 0; i < len(l.marks); i += 2 {
		if path.Distance(l.marks[i].at) > within {
			off++
		}
	}
	return float64(off) <= math.Max(1, float64(len(l.marks))/100)
}
