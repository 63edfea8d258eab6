package trace

import (
	"iter"

	"github.com/likewise/likewise/internal/geom"
)

// walk yields n points that are evenly spaced along a path, each with its direction.
func walk(path geom.Path, n int) iter.Seq2[geom.Vec, geom.Vec] {
	return func(yield func(at, direction geom.Vec) bool) {
		step := path.Length() / float64(n)
		next := step / 2
		for a, b := range path.Segments() {
			length := a.Distance(b)
			for ; next < length; next += step {
				if !yield(a.Lerp(b, next/length), b.Sub(a).Times(1/length)) {
					return
				}
			}
			next -= length
		}
	}
}

// under returns the face at a point of a path, or nil if the point is on a line or an edge, or next to one.
func (d *Drawing) under(at, direction geom.Vec) *face {
	const reach = 0.7 // pixels to each side
	side := direction.Perpendicular().Times(reach)
	label := d.labels.Pix[d.index(at)]
	if label == 0 || d.faces[label].stripe || d.labels.Pix[d.index(at.Add(side))] == 0 || d.labels.Pix[d.index(at.Sub(side))] == 0 {
		return nil
	}
	return &d.faces[label]
}

// Evidence is what a picture shows along a path. The numbers are shares of its length.
type evidence struct {
	// marked is along the middle of a line or an edge, and seen along that of a line.
	marked, seen float64
	// left and right are along edges that are darker on that side.
	left, right float64
	// dark is within solids, and bare on the face that surrounds the cluster.
	dark, bare float64
	// shown are points on lines, and hidden those on other faces, where the path may be behind something.
	shown, hidden []geom.Vec
	// blank is the share of the hidden points.
	blank float64
}

// stray is the share of a path that may miss its line.
const stray = 0.03

// whole reports whether there is ink all along the path.
func (e evidence) whole() bool { return e.bare+e.blank <= stray }

// mixed reports whether the path has no line, and follows the edges of areas both inside and outside it.
func (e evidence) mixed() bool { return e.seen < 0.1 && min(e.left, e.right) > 0.12 }

func (c *cluster) examine(path geom.Path) (e evidence) {
	n := min(max(int(path.Length()/2), 8), 128)
	share := 1 / float64(n)
	for at, direction := range walk(path, n) {
		m := c.markNear(at, direction, c.tolerance()+0.3)
		switch f := c.under(at, direction); {
		case m != nil:
			e.marked += share
			e.shown = append(e.shown, at)
			switch {
			case m.seen:
				e.seen += share
			case m.tangent.Dot(direction) > 0:
				e.left += share
			default:
				e.right += share
			}
		case f == nil:
		case f.solid:
			e.dark += share
		case f == &c.faces[c.boundary.face] || f.outer == nil:
			if e.bare += share; e.bare > 2*stray {
				return e
			}
		default:
			e.blank += share
			e.hidden = append(e.hidden, at)
		}
	}
	return e
}
