package trace

// The panels of a puzzle are drawn with the same few shapes. A shape that one panel shows plainly is looked for in
// the others, and costs less there.

import (
	"cmp"
	"math"
	"slices"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/task/figure"
	"github.com/likewise/likewise/internal/vision/curve"
)

// A known is a shape that some clusters of a puzzle have been read with.
type known struct {
	curve.Shape
	measures measures
	pinches  int
	// side is that of the panel which Shape is from.
	side      float64
	sightings []sighting
}

// A sighting is a cluster that has a shape, and how sure that is, from 0 to 1.
type sighting struct {
	in    *cluster
	trust float64
}

// measures are what congruent shapes have in common. The lengths are shares of the panel's side.
type measures struct {
	corners             int
	root, half, longest float64 // the root of the area, half the perimeter, and the greatest radius
}

func (d *Drawing) measuresOf(path geom.Path) measures {
	area, centre := path.Area()
	m := measures{root: math.Sqrt(math.Abs(area)) / d.side, half: path.Length() / 2 / d.side}
	for i, at := range path.Points {
		m.longest = max(m.longest, at.Distance(centre)/d.side)
		if math.Abs(path.Turn(i)) >= 2*figure.CornerAngle {
			m.corners++
		}
	}
	return m
}

// congruent reports whether two shapes measure the same, to within the noise of a given pixel, once one is scaled.
func (m measures) congruent(o measures, scale, pixel float64) bool {
	same := func(a, b, pixels float64) bool { return math.Abs(a-scale*b) < pixels*pixel+0.012*a }
	return m.corners == o.corners && same(m.root, o.root, 0.8) && same(m.half, o.half, 2) && same(m.longest, o.longest, 1.2)
}

// repeats reports whether two clusters look like copies, so that one is no evidence of how to read the other.
func (c *cluster) repeats(o *cluster) bool {
	a, b := float64(len(c.boundary.edges))/c.side, float64(len(o.boundary.edges))/o.side
	return len(c.inner) == len(o.inner) && len(c.rings) == len(o.rings) && math.Abs(a-b) < 0.012*a
}

// knownShapes returns the shapes that the clusters are now read with, the surest first.
func knownShapes(clusters []*cluster) (all []*known) {
	const (
		most = 24
		// The trust in a shape that stands alone, in one of several that leave no line over, and in any other.
		alone, clean, doubtful = 1, 0.75, 0.35
	)
	add := func(c *cluster, shape curve.Shape, trust float64) {
		m := c.measuresOf(shape.Path)
		i := slices.IndexFunc(all, func(k *known) bool { return m.congruent(k.measures, 1, 1/c.side) })
		if i < 0 {
			i, all = len(all), append(all, &known{Shape: shape, measures: m, pinches: c.pinches(shape.Path), side: c.side})
		}
		if k := all[i]; !slices.ContainsFunc(k.sightings, func(s sighting) bool { return s.in.repeats(c) }) {
			k.sightings = append(k.sightings, sighting{c, trust})
		}
	}
	for _, c := range clusters {
		if c.lone != nil && len(c.inner) > 0 {
			add(c, *c.lone, alone)
		}
	}
	for _, c := range clusters {
		trust := doubtful
		if c.isCovered() {
			trust = clean
		}
		for _, k := range c.chosen {
			switch {
			case !k.whole():
			case k.overruns > 2:
				add(c, k.Shape, doubtful)
			default:
				add(c, k.Shape, trust)
			}
		}
	}
	slices.SortStableFunc(all, func(a, b *known) int { return cmp.Compare(b.trustBesides(nil), a.trustBesides(nil)) })
	return all[:min(len(all), most)]
}

// isCovered reports whether the chosen shapes leave no stroke over.
func (c *cluster) isCovered() bool {
	for i, s := range c.strokes {
		var covered uint32
		for _, k := range c.chosen {
			covered |= k.covers[i]
		}
		if s.share(^covered) > 2*s.negligible() {
			return false
		}
	}
	return true
}

// trustBesides sums the trust that comes from clusters other than a given one and its copies.
func (k *known) trustBesides(c *cluster) (trust float64) {
	for _, s := range k.sightings {
		if c == nil || !s.in.repeats(c) {
			trust += s.trust
		}
	}
	return trust
}

// reconsider reads a cluster again in the light of the known shapes, and reports whether the reading changed.
func (c *cluster) reconsider(shapes []*known) (changed bool) {
	for _, k := range shapes {
		if k.trustBesides(c) > 0 && !slices.Contains(c.sought, k.measures) {
			c.sought = append(c.sought, k.measures)
			c.lookFor(k)
		}
	}
	for _, k := range c.candidates {
		m, trust := c.measuresOf(k.Path), 0.0
		for _, o := range shapes {
			switch sure := min(1, o.trustBesides(c)); {
			case m.congruent(o.measures, 1, 1/c.side):
				trust = max(trust, sure)
			case k.Template.Kind == curve.Free && m.congruent(o.measures, m.root/o.measures.root, 0.5/c.side):
				trust = max(trust, sure/2)
			}
		}
		c.stale = c.stale || trust != k.trust
		k.trust = trust
	}
	if !c.stale {
		return false
	}
	before := c.chosen
	c.choose()
	return len(before) != len(c.chosen) || slices.ContainsFunc(before, func(k *candidate) bool { return !slices.Contains(c.chosen, k) })
}

// Bounds on the placings of known shapes: those that are tried in a cluster, those that are proposed there,
// and those of one shape among them.
const mostTries, mostProposals, mostPlacings = 40000, 120, 16

// lookFor proposes a known shape where it was in its own panel, and wherever its longest side lies along a stroke.
func (c *cluster) lookFor(k *known) {
	const probes = 12
	model := k.Place(geom.Identity.Scaled(c.side/k.side), geom.V(Margin, Margin).Times(1-c.side/k.side))
	box := c.box
	if k.measures.root*c.side > max(box.Size().X, box.Size().Y) {
		return
	}
	var points, directions []geom.Vec
	for at, direction := range walk(model, probes) {
		points, directions = append(points, at), append(directions, direction)
	}
	var tried []geom.Path
	for _, o := range c.candidates {
		if c.measuresOf(o.Path).congruent(k.measures, 1, 1/c.side) {
			tried = append(tried, o.Path)
		}
	}
	// In a tangle of lines, half of any shape can be found by chance.
	allowed := probes / 2
	if len(c.strokes) > 2*probes {
		allowed = probes / 4
	}
	fresh := mostPlacings
	try := func(turn geom.Matrix, shift geom.Vec) {
		if c.placings++; c.placings > mostTries || c.proposals > mostProposals || fresh == 0 {
			return
		}
		missing := 0
		for i, at := range points {
			if at = turn.Apply(at).Add(shift); c.markNear(at, turn.Apply(directions[i]), 1.5) == nil {
				if missing++; missing > allowed || c.isOutside(at) {
					return
				}
			}
		}
		placed := model.Place(turn, shift)
		if !slices.ContainsFunc(tried, func(p geom.Path) bool { return resemble(p, placed, 1) }) {
			tried, fresh, c.proposals = append(tried, placed), fresh-1, c.proposals+1
			c.propose(curve.Shape{Path: c.aligned(placed), Pieces: k.Pieces}, k)
		}
	}
	try(geom.Identity, geom.Vec{})
	from, to := longestSide(model)
	side := to.Sub(from)
	for i, s := range c.strokes {
		if !s.Straight() || side.Length() < 6 || s.far[1]-s.far[0] < 0.4*side.Length() {
			continue
		}
		for _, way := range [...]geom.Vec{s.Direction, s.Direction.Times(-1)} {
			turn := geom.Rotation(side.AngleTo(way))
			for _, pose := range [...]geom.Matrix{turn, turn.Times(geom.Reflection(side.Angle()))} {
				for _, at := range c.stops(i) {
					try(pose, at.Sub(pose.Apply(from)))
					try(pose, at.Sub(pose.Apply(to)))
				}
			}
		}
	}
}

// isOutside reports whether a point is on the face that surrounds the cluster, and clear of its lines.
func (c *cluster) isOutside(at geom.Vec) bool {
	for _, off := range [...]geom.Vec{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}} {
		if label := int(c.labels.Pix[c.index(at.Add(off))]); label != c.boundary.face && label != paper {
			return false
		}
	}
	return true
}

// stops returns the ends of a stroke, and the places between them where others meet it.
func (c *cluster) stops(stroke int) []geom.Vec {
	s := c.strokes[stroke]
	stops := []geom.Vec{s.at(s.ends[0]), s.at(s.ends[1])}
	for _, l := range c.links {
		if (l.sides[0].stroke == stroke || l.sides[1].stroke == stroke) && distanceToOther(l.at, stops) > 1.5 {
			stops = append(stops, l.at)
		}
	}
	return stops
}

func longestSide(path geom.Path) (from, to geom.Vec) {
	for a, b := range path.Segments() {
		if a.Distance(b) > from.Distance(to) {
			from, to = a, b
		}
	}
	return from, to
}

// aligned moves a path onto the marks near it, by the method of iterative closest points.
func (d *Drawing) aligned(path geom.Path) geom.Path {
	const rounds, samples = 4, 48
	for range rounds {
		var shift geom.Vec
		var count, torque, inertia float64
		centre := geom.Bounds(path).Centre()
		for at, direction := range walk(path, samples) {
			if m := d.markNear(at, direction, 1.6); m != nil {
				normal, arm := direction.Perpendicular(), at.Sub(centre)
				off := normal.Times(m.at.Sub(at).Dot(normal))
				shift, count = shift.Add(off), count+1
				torque, inertia = torque+arm.Cross(off), inertia+arm.Dot(arm)
			}
		}
		if count == 0 {
			break
		}
		// A mark tells only the distance across its line, which is on average half of the error.
		turn := geom.Rotation(1.5 * torque / inertia * 180 / math.Pi)
		path = path.Place(turn, centre.Sub(turn.Apply(centre)).Add(shift.Times(1.5/count)))
	}
	return path
}
