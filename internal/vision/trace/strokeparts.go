package trace

import (
	"math"
	"slices"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/task/figure"
)

// smallShape is the radius up to which a closed shape is a mark and not several strokes, as a share of the panel's side.
const smallShape = 0.155

// strokeParts returns a part for each straight segment and smooth curve, and for each shape that is filled or small.
func (c *cluster) strokeParts() (parts []Part) {
	var outlines []Part
	if c.lone != nil {
		outlines = []Part{c.closed(c.lone.Path, c.fillOf())}
	} else {
		outlines = c.outlines()
	}
	around := c.faces[c.boundary.face].fill()
	var whole []geom.Path
	for _, p := range outlines {
		path := p.Paths[0]
		filled := p.Fill.Colour.A > 0 && !sameFill(p.Fill, around, sameColour)
		if path.Closed && (filled || c.within(path, smallShape)) {
			parts, whole = append(parts, p), append(whole, path)
		}
	}
	var paths []geom.Path
	if c.lone != nil && whole == nil {
		paths = atCorners(c.lone.Path)
	}
	for _, ring := range c.rings {
		if path := ring.Path(); !slices.ContainsFunc(whole, func(w geom.Path) bool { return coincide(path, w) }) {
			paths = append(paths, path)
		}
	}
	return c.withLines(parts, c.lines(append(paths, c.chains(c.leftOver(whole), false)...)))
}

// coincide reports whether one path lies along another.
func coincide(a, b geom.Path) bool {
	const samples, within = 12, 2
	return !slices.ContainsFunc(a.Sample(samples), func(at geom.Vec) bool { return b.Distance(at) > within })
}

// atCorners cuts a closed path at its corners.
func atCorners(path geom.Path) (paths []geom.Path) {
	var corners []int
	for i := range path.Points {
		if math.Abs(path.Turn(i)) >= figure.CornerAngle {
			corners = append(corners, i)
		}
	}
	if len(corners) == 0 {
		return []geom.Path{path}
	}
	twice := slices.Concat(path.Points, path.Points)
	corners = append(corners, corners[0]+len(path.Points))
	for i, to := range corners[1:] {
		paths = append(paths, geom.Polyline(twice[corners[i]:to+1]...))
	}
	return paths
}
