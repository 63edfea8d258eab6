package sprite

// Separate objects keep their distance: each has a square to itself, be it a cell or just room to
// turn. The parts of one object reach into each other's squares. So parts are joined, closest first,
// as long as they do that and are not copies of each other.

import (
	"cmp"
	"math"
	"slices"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/vision/raster"
)

const (
	// The gap between two parts of an object is at most maxGap of the larger. A dot may lie up to
	// dotGap of the larger outside its square, and any part may be cut off by a gap of crack pixels.
	maxGap = 0.25
	dotGap = 0.2
	crack  = 1.5

	// Copies differ in each width by at most copySlack of it, and a pixel.
	copySlack = 0.06

	// An object is at least minObject pixels long, and minShare of the picture. It has 1/weakObject of
	// the contrast of the boldest object, or else 1/weakObject of its area, or else maxSpeck pixels.
	minObject  = 3
	minShare   = 0.008
	weakObject = 4
	maxSpeck   = 144

	// Where scenery was estimated wrongly, a speck may have maxFlaw of the picture's area.
	maxFlaw = 0.002
)

// A part is an object, or one or more of its connected components.
type part struct {
	raster.Component
	hull hull
}

func (c *part) join(d *part) {
	c.Join(d.Component)
	for i, reach := range d.hull {
		c.hull[i] = max(c.hull[i], reach)
	}
}

// A hull approximates a convex hull by how far it reaches in each of 16 directions. Unlike a box, it
// fits a turned object as closely as an upright one.
type hull [16]float64

const halfTurn = len(hull{}) / 2

var directions = func() (d [len(hull{})]geom.Vec) {
	for i := range d {
		d[i].Y, d[i].X = math.Sincos(math.Pi * float64(i) / float64(halfTurn))
	}
	return d
}()

func hullOf(runs []raster.Run) (h hull) {
	for i, d := range directions {
		h[i] = math.Inf(-1)
		for _, r := range runs {
			x := float64(r.X0) + 0.5
			if d.X > 0 {
				x = float64(r.X1) - 0.5
			}
			if reach := x*d.X + (float64(r.Y)+0.5)*d.Y + 0.5; reach > h[i] {
				h[i] = reach
			}
		}
	}
	return h
}

func (h *hull) width(i int) float64 { return h[i%len(h)] + h[(i+halfTurn)%len(h)] }

// side returns the side of the smallest square around h.
func (h *hull) side() float64 {
	side := math.Inf(1)
	for i := range halfTurn / 2 {
		side = min(side, max(h.width(i), h.width(i+halfTurn/2)))
	}
	return side
}

// gap returns the distance between two hulls, which is negative if they overlap,
// and the direction in which it lies.
func (h *hull) gap(other *hull) (gap float64, direction int) {
	gap = math.Inf(-1)
	for i := range h {
		if g := -other[(i+halfTurn)%len(h)] - h[i]; g > gap {
			gap, direction = g, i
		}
	}
	return gap, direction
}

// isCopy reports whether a and b have the same outline, as far as hulls tell.
func isCopy(a, b *part) bool {
	for i := range halfTurn {
		if w := a.hull.width(i); raster.Abs(w-b.hull.width(i)) > copySlack*w+1 {
			return false
		}
	}
	return 4*raster.Abs(a.Area-b.Area) <= a.Area+b.Area
}

// group joins the parts of each object.
func (s *Scene) group(parts []*part) []*part {
	type link struct {
		a, b int
		gap  float64
	}
	// A joined part is larger, and may reach others that its parts did not.
	for joined := true; joined; {
		var links []link
		for i, a := range parts {
			near := a.Box.Inset(-max(a.Box.Dx(), a.Box.Dy()) - 2)
			for j, b := range parts {
				if i == j || !near.Overlaps(b.Box) {
					continue
				}
				if gap, ok := s.belong(a, b); ok {
					links = append(links, link{min(i, j), max(i, j), gap})
				}
			}
		}
		slices.SortStableFunc(links, func(a, b link) int { return cmp.Compare(a.gap, b.gap) })
		joined = false
		for _, l := range links {
			if a, b := parts[l.a], parts[l.b]; a != nil && b != nil {
				if _, ok := s.belong(a, b); ok {
					a.join(b)
					parts[l.b], joined = nil, true
				}
			}
		}
		parts = slices.DeleteFunc(parts, func(c *part) bool { return c == nil })
	}
	return parts
}

// belong reports whether a and b are parts of one object, and how far apart they are.
func (s *Scene) belong(a, b *part) (gap float64, ok bool) {
	gap, direction := a.hull.gap(&b.hull)
	sideA, sideB := a.hull.side(), b.hull.side()
	large, small := max(sideA, sideB), min(sideA, sideB)
	if isCopy(a, b) {
		return gap, false
	}
	if cellA, cellB := s.cellOf(a), s.cellOf(b); cellA >= 0 && cellB >= 0 {
		return gap, cellA == cellB
	}
	// spare is the room between each part and the side of its square.
	spare := max(sideA-a.hull.width(direction)+sideB-b.hull.width(direction), 0) / 2
	return gap, gap <= max(min(spare+dotGap*large*square(1-small/large), maxGap*large), crack)
}

// joinLoneObjects joins objects that lie close together where most other pictures have just one. Copies are
// otherwise kept apart, but the two prints of a pair of paws are then one object.
func joinLoneObjects(scenes []*Scene) {
	const (
		most    = 2.0 / 3 // of the pictures
		slack   = 0.15    // how far the corners of two boxes may be, over their diagonal
		maxMany = 4       // objects
	)
	var lone []*Scene
	for _, s := range scenes {
		if len(s.found) == 1 {
			lone = append(lone, s)
		}
	}
	for _, s := range scenes {
		if len(s.found) < 2 || len(s.found) > maxMany || s.isRuled() {
			continue
		}
		all, isClose := &part{hull: hullOf(s.found[0].ink.Runs)}, true
		for _, f := range s.found {
			next := &part{f.ink, hullOf(f.ink.Runs)}
			gap, _ := all.hull.gap(&next.hull)
			isClose = isClose && gap <= 2*maxGap*next.hull.side()
			all.join(next)
		}
		from, to := s.board().BoxInCells(all.Box)
		alike := 0.0
		for _, other := range lone {
			if a, b := other.board().BoxInCells(other.found[0].ink.Box); max(a.Distance(from), b.Distance(to)) <= slack*from.Distance(to) {
				alike++
			}
		}
		if isClose && alike >= most*float64(len(scenes)) {
			f := found{ink: all.Component}
			s.setPixels(&f, cropped(s.Foreground().Pixels))
			s.found = []found{f}
			s.sort()
		}
	}
}

// cellOf returns the number of the ruled cell that holds all of c, or -1.
func (s *Scene) cellOf(c *part) int {
	from, to := s.grid.ToCells(geom.VecOf(c.Box.Min).Add(geom.V(1, 1))), s.grid.ToCells(geom.VecOf(c.Box.Max).Sub(geom.V(1, 1)))
	onBoard := min(from.X, from.Y) >= 0 && to.X < float64(s.grid.Columns) && to.Y < float64(s.grid.Rows)
	if !s.isRuled() || !onBoard || s.grid.CellAt(from) != s.grid.CellAt(to) {
		return -1
	}
	return s.grid.CellAt(from)
}

// dropSpecks removes the parts that are too small or too faint to be objects.
func (s *Scene) dropSpecks(parts []*part) []*part {
	if len(parts) == 0 {
		return nil
	}
	weight := func(c *part) int { return int(c.Peak) * min(c.Area, maxSpeck) }
	boldest := slices.MaxFunc(parts, func(a, b *part) int { return weight(a) - weight(b) })
	least := max(minObject, minShare*geom.ShortSide(s.picture.Ink.Bounds()))
	leastArea := 0.0
	if s.IsOnScenery() {
		largest := slices.MaxFunc(parts, func(a, b *part) int { return a.Area - b.Area })
		leastArea = min(maxFlaw*square(geom.ShortSide(s.picture.Ink.Bounds())), float64(largest.Area)/square[float64](weakObject))
	}
	return slices.DeleteFunc(parts, func(c *part) bool {
		return geom.LongSide(c.Box) < least || float64(c.Area) < leastArea ||
			c.Peak < boldest.Peak/weakObject && c.Area < min(boldest.Area/weakObject, maxSpeck)
	})
}
