package vision

// A table or a letterbox differs from the paper, so it shows up as ink that
// reaches in from the picture's border. Where it stops along a straight line,
// that line is an edge of the sheet, and all beyond it is cut away.

import (
	"math"

	"github.com/likewise/likewise/internal/vision/raster"
)

const (
	// edgeProbes is how many places along a side are sounded for depth.
	edgeProbes = 40

	// An edge agrees with minOnEdge of the probes, and paper shows beyond it at
	// no more than maxBeyond of them, which allows for pale streaks in wood.
	minOnEdge = 0.6
	maxBeyond = 0.06

	// thinEdge is the share of the picture under which an edge is the line of a
	// frame, and the board reaches to that line's middle.
	thinEdge = 0.02
)

// cutSheet returns the sheet's two edges along each axis. The picture's own
// border stands in, with no strength, for an edge that is not seen.
func (p *Page) cutSheet() (edges [2][2]line) {
	size := p.src.Bounds().Size()
	for axis, breadth := range []int{size.Y, size.X} {
		for side := range 2 {
			edges[axis][side] = p.findEdge(p.ink.View(axis), side, float64(breadth)/float64(p.scale))
		}
	}
	for axis := range edges {
		v := p.ink.View(axis)
		for side, edge := range edges[axis] {
			if edge.strength == 0 {
				continue
			}
			for s := range v.Length {
				depth := edge.at(float64(s) + 0.5)
				if side == 1 {
					depth = float64(v.Breadth) - depth
				}
				for d := range min(int(depth+edge.width/2+1.5), v.Breadth) {
					i := v.Index(s, inward(v, side, d))
					p.ink.Pix[i], p.owner.Pix[i] = 0, ownerRule
				}
			}
			p.bold = max(p.bold, edge.strength)
			p.clearEcho(v, &edge)
		}
	}
	return edges
}

// inward returns the position that is depth pixels in from one side of v.
func inward(v raster.View, side, depth int) int {
	if side == 0 {
		return depth
	}
	return v.Breadth - 1 - depth
}

// findEdge looks for an edge on one side of v, whose exact breadth is given.
func (p *Page) findEdge(v raster.View, side int, breadth float64) line {
	border := line{offset: float64(side) * breadth, to: v.Length}
	var probes, deep []vec // position along the side, and depth
	var strengths []int
	limit := int((1 - minSheet) * float64(v.Breadth))
	for i := range edgeProbes {
		s := (2*i + 1) * v.Length / (2 * edgeProbes)
		depth, strength := p.sound(v, s, side, limit)
		if depth == limit {
			continue // this probe passes beside the sheet
		}
		probe := vec{float64(s) + 0.5, float64(depth)}
		probes = append(probes, probe)
		if depth > 0 {
			deep, strengths = append(deep, probe), append(strengths, strength)
		}
	}
	if len(deep) < edgeProbes/4 {
		return border
	}

	edge := medianLine(deep)
	slack := 1 + float64(v.Breadth)/300
	var on, beyond float64
	for _, probe := range probes {
		switch miss := probe.y - max(edge.at(probe.x), 0); {
		// Bare paper at the border is no part of a frame, however thin: a drawing may run along there.
		case miss < -slack, probe.y == 0 && miss <= -1:
			beyond++
		case miss <= slack:
			on++
		}
	}
	if n := float64(len(probes)); math.Abs(edge.slope) > maxSlope || on < minOnEdge*n || beyond > maxBeyond*n {
		return border
	}
	if depth := edge.at(float64(v.Length) / 2); depth > 0 && depth < thinEdge*breadth {
		edge.offset, edge.width = edge.offset-depth/2, depth
	}
	if side == 1 {
		edge.offset, edge.slope = float64(v.Breadth)-edge.offset, -edge.slope
	}
	edge.to, edge.strength = v.Length, quantile(strengths, 0.5)
	return edge
}

// sound returns how deep ink reaches in from one side at s, up to limit, and how
// strong it is. It passes over a single gap, and stops short of blur and echo.
func (p *Page) sound(v raster.View, s, side, limit int) (depth, strength int) {
	ink := func(depth int) int { return int(p.inkAt(v, s, inward(v, side, depth))) }
	for total := 0; depth < limit; depth++ {
		level := max(int(p.faint), strength/3)
		if ink(depth) <= level && (depth == 0 || ink(depth+1) <= level) {
			break
		}
		total += ink(depth)
		strength = total / (depth + 1)
	}
	return depth, strength
}

// medianLine fits a line to points in order of x, ignoring outliers, by the
// method of Theil and Sen.
func medianLine(points []vec) line {
	var values []float64
	for i, a := range points {
		for _, b := range points[min(i+len(points)/4, len(points)):] {
			if b.x > a.x {
				values = append(values, (b.y-a.y)/(b.x-a.x))
			}
		}
	}
	slope := quantile(values, 0.5)
	values = values[:0]
	for _, a := range points {
		values = append(values, a.y-slope*a.x)
	}
	return line{offset: quantile(values, 0.5), slope: slope}
}
