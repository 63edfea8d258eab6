package trace

// Where neighbouring cells of a grid or a pie are black, the lines between them cannot be seen. They are taken from
// the panels that show them, so that each cell is a part in every panel.

import (
	"math"
	"slices"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/vision/curve"
)

// from converts a position in another drawing to the same place in this one.
func (d *Drawing) from(o *Drawing, at geom.Vec) geom.Vec {
	return at.Sub(geom.Centre(o.tone.Bounds())).Times(d.side / o.side).Add(geom.Centre(d.tone.Bounds()))
}

// findPeers sets the clusters that are in the same place as this one, and have the same outline.
func (c *cluster) findPeers(clusters []*cluster) {
	const within = 2.5 // pixels
	for _, o := range clusters {
		if c.from(o.Drawing, o.box.Min).Distance(c.box.Min) < within && c.from(o.Drawing, o.box.Max).Distance(c.box.Max) < within &&
			c.hasOutlineOf(o, within) {
			c.peers = append(c.peers, o)
		}
	}
}

// hasOutlineOf reports whether nearly all of another cluster's boundary is within a distance of this one's.
func (c *cluster) hasOutlineOf(o *cluster, within float64) bool {
	const samples = 24
	off, edges := 0, o.boundary.edges
	for i := 0; i < samples && off < 2; i++ {
		if _, distance := c.boundary.nearest(c.from(o.Drawing, edges[i*len(edges)/samples].at)); distance > within {
			off++
		}
	}
	return off < 2
}

// hiddenLines returns the straight lines of peers that run through the cluster's solids, and that nearly all may have.
func (c *cluster) hiddenLines() (lines []geom.Path) {
	const least = 3 // peers, with the cluster itself
	if len(c.peers) < least {
		return nil
	}
	for _, o := range c.peers {
		for _, s := range o.strokes {
			if !s.Straight() || s.length() < 4*s.width {
				continue
			}
			line := geom.Polyline(c.from(o.Drawing, s.at(s.ends[0])), c.from(o.Drawing, s.at(s.ends[1])))
			if slices.ContainsFunc(lines, func(l geom.Path) bool { return coincide(line, l) }) {
				continue
			}
			if e := c.examine(line); !e.whole() || e.dark*line.Length() < 2*s.width+2 {
				continue
			}
			lacking := 0
			for _, p := range c.peers {
				if !p.examine(line.Map(func(at geom.Vec) geom.Vec { return p.from(c.Drawing, at) })).whole() {
					lacking++
				}
			}
			if 5*lacking <= len(c.peers) {
				lines = append(lines, line)
			}
		}
	}
	return lines
}

// addLines makes each line a stroke, together with those that it overlaps or continues.
func (c *cluster) addLines(lines []geom.Path) {
	for _, line := range lines {
		s := newStroke(piece{Piece: curve.Line(line.Points), width: c.pen.width, seen: true})
		c.strokes = slices.DeleteFunc(c.strokes, func(o *stroke) bool {
			a, b := o.at(o.ends[0]), o.at(o.ends[1])
			from, to := min(s.place(a), s.place(b)), max(s.place(a), s.place(b))
			if !o.Straight() || max(s.Distance(a), s.Distance(b)) > 2*c.tolerance() || from > s.ends[1]+o.width+2 || to < s.ends[0]-o.width-2 {
				return false
			}
			s.ends = [2]float64{min(s.ends[0], from), max(s.ends[1], to)}
			return true
		})
		s.thin, s.far = s.ends, [2]float64{s.ends[0] - s.width, s.ends[1] + s.width}
		c.strokes = append(c.strokes, s)
	}
}

// divide returns a face's outline, or those of the cells that hidden lines cut a solid into. They must be as large as
// cells that can be seen, since a line may also run behind a shape.
func (c *cluster) divide(f *face) []geom.Path {
	whole := []geom.Path{c.withoutBlots(*c.shapeOf(f))}
	if !f.solid {
		return whole
	}
	cells := whole
	for _, s := range c.strokes {
		for i := 0; i < len(cells) && s.Straight() && len(cells) < mostStrokes; i++ {
			if a, b, ok := cut(cells[i], s.at(s.far[0]), s.at(s.far[1])); ok {
				cells = slices.Concat(cells[:i], cells[i+1:], []geom.Path{a, b})
				i--
			}
		}
	}
	cells = slices.DeleteFunc(slices.Clone(cells), func(cell geom.Path) bool {
		_, centre := cell.Area()
		return len(cells) > 1 && !c.faces[c.labels.Pix[c.index(centre)]].solid
	})
	if len(cells) < 2 || slices.ContainsFunc(cells, func(cell geom.Path) bool { return !c.hasCell(areaOf(cell)) }) {
		return whole
	}
	for i, cell := range cells {
		cells[i] = c.withoutBlots(c.refit(cell))
	}
	return cells
}

// hasCell reports whether the cluster or a peer has a face of about a given area, up to the middle of its lines.
func (c *cluster) hasCell(area float64) bool {
	return slices.ContainsFunc(c.peers, func(p *cluster) bool {
		return slices.ContainsFunc(p.inner, func(f *face) bool {
			return !f.solid && math.Abs(areaOf(geom.Polygon(points(f.outer.marks)...))*c.side*c.side/p.side/p.side/area-1) < 0.15
		})
	})
}

// cut divides a closed path along the first stretch of a segment that runs through it from side to side.
func cut(path geom.Path, from, to geom.Vec) (a, b geom.Path, ok bool) {
	const (
		away  = 1.5 // pixels from the path, beyond which the segment does not run along it
		slack = 3   // pixels by which the segment may stop short
	)
	way, length := to.Sub(from).Unit(), from.Distance(to)
	at := func(t float64) geom.Vec { return from.Add(way.Times(t)) }
	// meeting follows the segment for as long as it nears the path.
	meeting := func(t, step float64) float64 {
		for path.Contains(at(t)) && path.Distance(at(t)) > away || path.Distance(at(t+step)) < path.Distance(at(t))-0.05 {
			t += step
		}
		return t
	}
	for t := 0.0; t < length; t++ {
		if !path.Contains(at(t)) || path.Distance(at(t)) < 2*away {
			continue
		}
		start, end := meeting(t, -0.5), meeting(t, 0.5)
		if start > -slack && end < length+slack {
			points, i := withPoint(path.Points, at(start))
			first := points[i]
			points, j := withPoint(points, at(end))
			i = slices.Index(points, first)
			i, j = min(i, j), max(i, j)
			a, b = geom.Polygon(slices.Clone(points[i:j+1])...), geom.Polygon(slices.Concat(points[j:], points[:i+1])...)
			return a, b, min(areaOf(a), areaOf(b)) > 4*leastFace
		}
		t = end
	}
	return a, b, false
}

// withPoint returns a polygon that has a point at or very near a given place on it, and that point's index.
func withPoint(points []geom.Vec, at geom.Vec) (_ []geom.Vec, index int) {
	const same = 2.5 // pixels
	least, nearest := math.Inf(1), at
	for i, p := range points {
		if near := geom.Nearest(at, p, points[(i+1)%len(points)]); near.Distance(at) < least {
			index, least, nearest = i, near.Distance(at), near
		}
	}
	for _, i := range [...]int{index, (index + 1) % len(points)} {
		if math.Abs(geom.Polygon(points...).Turn(i)) > 15 && points[i].Distance(nearest) < same || points[i].Distance(nearest) < 0.3 {
			return points, i
		}
	}
	return slices.Insert(slices.Clone(points), index+1, nearest), index + 1
}
