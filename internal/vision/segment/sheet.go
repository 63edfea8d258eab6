package segment

// A table under a sheet of paper, or bars beside it, differ from the background, so they show as ink
// that reaches in from the picture's border. Where that ink stops along a straight line, the line is
// an edge of the sheet.

import (
	"math"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/vision/raster"
)

const (
	// edgeProbes is at how many places along a side the depth of the ink is measured.
	edgeProbes = 40

	// An edge agrees with minOnEdge of the probes. Background shows beyond it at no more than
	// maxBeyond of them, which allows for pale streaks in wood.
	minOnEdge = 0.6
	maxBeyond = 0.06
)

// CutSurround finds the edges of the sheet, and erases all ink beyond them.
func (p *Picture) CutSurround() {
	for axis := range p.edges {
		for side := range 2 {
			if edge, ok := p.findEdge(p.Ink.View(axis), side); ok {
				p.edges[axis][side] = edge
			}
		}
	}
	for axis := range p.edges {
		v, ends := p.Ink.View(axis), &p.edges[1-axis]
		for side := range 2 {
			edge := &p.edges[axis][side]
			t := edge.at(float64(v.Length) / 2)
			edge.from, edge.to = max(int(ends[0].at(t)), 0), min(int(ends[1].at(t)), v.Length)
			if !edge.isEdge {
				continue
			}
			for s := range v.Length {
				depth := edge.at(float64(s) + 0.5)
				if side == 1 {
					depth = float64(v.Breadth) - depth
				}
				for d := range min(int(depth+edge.width/2+1.5), v.Breadth) {
					i := v.Index(s, inward(v, side, d))
					p.Ink.Pix[i], p.ruled.Pix[i] = 0, true
				}
			}
			p.LineInk = max(p.LineInk, edge.strength)
			p.eraseRinging(v, edge)
		}
	}
}

// inward returns the position that is depth pixels in from one side of v.
func inward(v raster.View, side, depth int) int {
	if side == 0 {
		return depth
	}
	return v.Breadth - 1 - depth
}

// findEdge looks for an edge of the sheet on one side of v.
func (p *Picture) findEdge(v raster.View, side int) (edge line, ok bool) {
	var probes, deep []geom.Vec // X is the position along the side, and Y the depth
	var strengths []int
	limit := int(max(1-p.MinSheet, 0) * float64(v.Breadth))
	for i := range edgeProbes {
		s := (2*i + 1) * v.Length / (2 * edgeProbes)
		depth, strength := p.probe(v, s, side, limit)
		if depth == limit {
			continue // this probe passes beside the sheet
		}
		probe := geom.V(float64(s)+0.5, float64(depth))
		probes = append(probes, probe)
		if depth > 0 {
			deep, strengths = append(deep, probe), append(strengths, strength)
		}
	}
	if len(deep) < edgeProbes/4 {
		return edge, false
	}

	edge = medianLine(deep)
	slack := 1 + float64(v.Breadth)/300
	var on, beyond float64
	for _, probe := range probes {
		switch miss := probe.Y - max(edge.at(probe.X), 0); {
		// Background right at the border rules out even the thinnest frame: the ink elsewhere may be a
		// drawing.
		case miss < -slack, probe.Y == 0 && miss <= -1:
			beyond++
		case miss <= slack:
			on++
		}
	}
	if n := float64(len(probes)); math.Abs(edge.slope) > maxSlope || on < minOnEdge*n || beyond > maxBeyond*n {
		return edge, false
	}
	// A thin edge is the line of a frame, and the board reaches to that line's middle.
	if depth := edge.at(float64(v.Length) / 2); depth > 0 && depth < thinLine*float64(v.Breadth) {
		edge.offset, edge.width = edge.offset-depth/2, depth
	}
	if side == 1 {
		edge.offset, edge.slope = float64(v.Breadth)-edge.offset, -edge.slope
	}
	edge.isEdge, edge.strength = true, raster.Quantile(strengths, 0.5)
	return edge, true
}

// probe returns how deep ink reaches in from one side at s, up to limit, and its mean strength. It
// passes over gaps of one pixel, and stops where the ink falls to a third, which is blur or ringing.
func (p *Picture) probe(v raster.View, s, side, limit int) (depth, strength int) {
	ink := func(depth int) int { return int(p.inkAt(v, s, inward(v, side, depth))) }
	for total := 0; depth < limit; depth++ {
		level := max(int(p.Threshold), strength/3)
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
func medianLine(points []geom.Vec) line {
	var values []float64
	for i, a := range points {
		for _, b := range points[min(i+len(points)/4, len(points)):] {
			if b.X > a.X {
				values = append(values, (b.Y-a.Y)/(b.X-a.X))
			}
		}
	}
	slope := raster.Quantile(values, 0.5)
	values = values[:0]
	for _, a := range points {
		values = append(values, a.Y-slope*a.X)
	}
	return line{offset: raster.Quantile(values, 0.5), slope: slope}
}
