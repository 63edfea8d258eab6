package trace

import (
	"math"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/vision/curve"
)

// A span is a stroke from one place to another.
type span struct {
	stroke   int
	from, to float64
}

// piecesOf returns the lines and arcs of spans.
func (c *cluster) piecesOf(spans []span) []curve.Piece {
	pieces := make([]curve.Piece, len(spans))
	for i, s := range spans {
		pieces[i] = c.strokes[s.stroke].between(s.from, s.to)
	}
	return pieces
}

// Bounds on the search for cycles.
const (
	// mostOverruns counts the corners of a cycle at which a stroke goes on beyond it.
	mostOverruns = 4
	mostCycles   = 80
	mostSteps    = 20000
)

// A cycleSearch finds closed paths along strokes by depth-first search. A path never turns where two strokes cross.
type cycleSearch struct {
	*cluster
	// exits holds each stroke's links, with the stroke as their first side.
	exits [][]link
	used  []bool
	path  []span
	// first is the link by which the path must return to its first stroke.
	first link
	steps int
	found [][]span
}

// cycles returns the closed paths along the strokes, from those with the fewest overruns.
func (c *cluster) cycles() [][]span {
	s := cycleSearch{cluster: c, exits: make([][]link, len(c.strokes)), used: make([]bool, len(c.strokes))}
	for _, l := range c.links {
		for range l.sides {
			s.exits[l.sides[0].stroke] = append(s.exits[l.sides[0].stroke], l)
			l.sides[0], l.sides[1] = l.sides[1], l.sides[0]
		}
	}
	for overruns := range mostOverruns + 1 {
		for _, exits := range s.exits {
			for _, s.first = range exits {
				if s.first.sides[1].stroke > s.first.sides[0].stroke {
					s.extend(s.first.sides[0], overruns)
				}
			}
		}
	}
	return s.found
}

// extend goes on along a stroke from a place, with exactly so many overruns to come. A cycle is found once: from
// its lowest stroke, and forwards along that.
func (s *cycleSearch) extend(entry contact, overruns int) {
	if s.steps++; s.steps > mostSteps || len(s.found) >= mostCycles {
		return
	}
	const shortest = 2.5 // pixels along a stroke
	start := s.first.sides[0].stroke
	s.used[entry.stroke] = true
	for _, l := range s.exits[entry.stroke] {
		exit, next := l.sides[0], l.sides[1]
		length := exit.place - entry.place
		if math.Abs(length) < shortest || entry.stroke == start && length < 0 || exit.end != midway && exit.end == entry.end {
			continue
		}
		left := overruns
		if !l.corner() {
			left--
		}
		s.path = append(s.path, span{entry.stroke, entry.place, exit.place})
		switch {
		case left < 0:
		case next == s.first.sides[0] && exit == s.first.sides[1]:
			if left == 0 {
				s.found = append(s.found, append([]span(nil), s.path...))
			}
		case next.stroke > start && !s.used[next.stroke]:
			s.extend(next, left)
		}
		s.path = s.path[:len(s.path)-1]
	}
	s.used[entry.stroke] = false
}

// crossesItself reports whether two segments of a closed path cross.
func crossesItself(path geom.Path) bool {
	p, n := path.Points, len(path.Points)
	for i := range n {
		a, b := p[i], p[(i+1)%n]
		for j := i + 2; j < n && (i > 0 || j < n-1); j++ {
			c, d := p[j], p[(j+1)%n]
			if b.Sub(a).Cross(c.Sub(a))*b.Sub(a).Cross(d.Sub(a)) < 0 && d.Sub(c).Cross(a.Sub(c))*d.Sub(c).Cross(b.Sub(c)) < 0 {
				return true
			}
		}
	}
	return false
}
