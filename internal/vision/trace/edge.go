package trace

import (
	"math"

	"github.com/likewise/likewise/internal/geom"
)

// An edge is the profile of tone across a loop at one point, going away from its face.
type edge struct {
	at, normal geom.Vec
	// near is the distance at which the tone falls, and far that at which it rises again.
	near, far float64
	// fall and rise are the sizes of those steps, or zero if there is none.
	fall, rise float64
}

// width returns the width of the dark stripe that the profile crosses, or zero if it lacks a side.
func (e edge) width() float64 {
	if e.fall == 0 || e.rise == 0 {
		return 0
	}
	return e.far - e.near
}

func (e edge) point(distance float64) geom.Vec { return e.at.Add(e.normal.Times(distance)) }

func (e edge) middle() geom.Vec { return e.point((e.near + e.far) / 2) }

// measure gives a loop an edge at about every pixel along a contour.
func (d *Drawing) measure(l *loop, cracks []geom.Vec) {
	rough := geom.Polygon(smooth(cracks)...)
	points := rough.Sample(max(4, int(rough.Length())))
	n, falls := len(points), 0
	reach := min(2, (n-1)/3)
	l.edges = make([]edge, n)
	for i, at := range points {
		normal := points[(i+n-reach)%n].Sub(points[(i+reach)%n]).Unit().Perpendicular()
		if l.edges[i] = d.probe(at, normal); l.edges[i].fall > 0 {
			falls++
		}
	}
	l.hollow = l.face != paper && 2*falls < n
}

// smooth averages each point of a closed path with its neighbours.
func smooth(points []geom.Vec) []geom.Vec {
	n := len(points)
	smoothed := make([]geom.Vec, n)
	for i, at := range points {
		smoothed[i] = at.Lerp(points[(i+n-1)%n].Lerp(points[(i+1)%n], 0.5), 0.5)
	}
	return smoothed
}

// probe finds where the tone is half way down into a line, and half way up out of it.
func (d *Drawing) probe(at, normal geom.Vec) edge {
	const (
		step   = 0.5 // pixels between samples
		behind = 4   // samples before the loop
		slope  = 5   // samples over which blur spreads an edge
	)
	var profile [80]float64
	n := min(len(profile)-slope, behind+3+int(max(widestStripe*d.side, 7)/step))
	sample := func(i int) float64 {
		profile[i] = d.toneAt(at.Add(normal.Times(float64(i-behind) * step)))
		return profile[i]
	}
	crossing := func(from int, level float64) float64 {
		i := from
		for (profile[i+1] > level) == (profile[from] > level) {
			i++
		}
		return (float64(i-behind) + (level-profile[i])/(profile[i+1]-profile[i])) * step
	}
	top := behind
	for i := behind; i >= 0 && sample(i) >= profile[top]-2; i-- {
		if profile[i] > profile[top] {
			top = i
		}
	}
	e, bottom, end := edge{at: at, normal: normal}, behind, behind+1
	for ; end < n && sample(end) < profile[bottom]+max(0.7*d.contrast, (profile[top]-profile[bottom])/12); end++ {
		if profile[end] < profile[bottom] {
			bottom = end
		}
	}
	low := profile[top]
	for _, t := range profile[behind:min(end, behind+slope+2)] {
		low = math.Min(low, t)
	}
	if profile[top]-low >= 0.6*d.contrast {
		e.fall, e.near = profile[top]-low, crossing(top, (profile[top]+low)/2)
	}
	if end < n {
		for last := end + slope; end < last && sample(end+1) > profile[end]; {
			end++
		}
		e.rise, e.far = profile[end]-profile[bottom], crossing(bottom, (profile[end]+profile[bottom])/2)
	}
	return e
}
