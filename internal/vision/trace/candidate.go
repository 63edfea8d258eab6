package trace

import (
	"math"
	"math/bits"
	"slices"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/vision/curve"
)

// A candidate is a closed shape that may be one of those that a cluster is drawn with.
type candidate struct {
	curve.Shape
	evidence
	// covers has a bit for each of the samples along each stroke, and then each ring, that the shape passes.
	covers []uint32
	// on lists the covers that are not zero.
	on []int
	// novelty is the price of the shape if it is new, and misfit that of what the picture does not show of it.
	novelty, misfit float64
	// overruns counts the strokes that go on beyond it.
	overruns float64
	pinches  int
	// trust is how sure it is, from 0 to 1, that the puzzle shows the shape elsewhere.
	trust float64
	// hiddenBy remembers which of the hidden points each other candidate would hide.
	hiddenBy map[*candidate]uint64
}

// The prices of description, in units of one exact shape. They are set so that a square with a line across it
// beats two rectangles, and a triangle on a square beats a pentagon with a line across it.
const (
	exactPrice   = 1
	freePrice    = 0.6  // for any other closed shape, besides its pieces
	piecePrice   = 0.25 // for each of those
	linePrice    = 0.8  // for an open stroke
	arcPrice     = 1.3
	gridPrice    = 0.2  // for one that runs from side to side of a shape, and crosses another that does
	overrunPrice = 0.45 // for each stroke that goes on beyond a shape's corner
	hiddenPrice  = 0.2  // for a shape that is partly hidden, besides the share that is
	pinchPrice   = 1.2  // for each place at which a shape touches itself
	knownPrice   = 0.7  // for a shape that the puzzle shows elsewhere
)

// mostCandidates bounds the work on a cluster.
const mostCandidates = 240

// price is what it costs to describe the candidate.
func (k *candidate) price() float64 {
	const detail = 0.12 // the share of its own price that a known shape keeps, so that the plainer of two is chosen
	return k.novelty + k.trust*(knownPrice+detail*(k.novelty-exactPrice)-k.novelty) + k.misfit + overrunPrice*k.overruns*(1-k.trust/2)
}

// propose adds a candidate, unless the picture contradicts it. It may be a copy of a known shape.
func (c *cluster) propose(shape curve.Shape, model *known) {
	if len(shape.Points) < 3 || areaOf(shape.Path) < leastFace || len(c.candidates) >= mostCandidates {
		return
	}
	k := &candidate{Shape: shape, evidence: c.examine(shape.Path), novelty: exactPrice}
	exact := shape.Template.Kind != curve.Free || model != nil && model.Template.Kind != curve.Free
	if k.bare > stray || k.mixed() || k.marked < 0.38 || !k.whole() && !exact && model == nil && !c.behindBeads(k.hidden) {
		return
	}
	if !exact {
		k.novelty = freePrice + piecePrice*float64(len(shape.Pieces))
		if model != nil {
			k.pinches = model.pinches
		} else {
			k.pinches = c.pinches(shape.Path)
		}
		k.misfit = pinchPrice * float64(k.pinches)
	}
	c.admit(k)
}

// admit adds a candidate, unless a cheaper one is the same.
func (c *cluster) admit(k *candidate) {
	if k.whole() {
		k.hidden = nil
	}
	if k.hidden = curve.Thin(k.hidden, 64); k.blank+k.dark > stray {
		k.misfit += hiddenPrice + k.blank + k.dark
	}
	k.misfit += (1 - k.marked) / 4
	i := slices.IndexFunc(c.candidates, func(o *candidate) bool { return resemble(o.Path, k.Path, 1.5) })
	switch {
	case i < 0:
		c.candidates = append(c.candidates, k)
	case k.novelty+k.misfit < c.candidates[i].novelty+c.candidates[i].misfit-0.02:
		c.candidates[i] = k
	default:
		return
	}
	c.cover(k)
	c.stale = true
}

// pinches counts the places at which a closed path touches itself.
func (d *Drawing) pinches(path geom.Path) int {
	const (
		neck  = 0.018 // of the panel's side, across the place where two filled shapes touch
		apart = 9     // times the width of a touch, along the path: the sides of a sharp tip are nearer
	)
	within, length := max(1.5+0.8*d.pen.width, neck*d.side), path.Length()
	var found []geom.Vec
	place := 0.0
	for at, next := range path.Segments() {
		along := 0.0
		for a, b := range path.Segments() {
			near := geom.Nearest(at, a, b)
			if near.Distance(at) < within && math.Abs(math.Remainder(along+a.Distance(near)-place, length)) > apart*within &&
				distanceToOther(near, found) > apart*within/2 {
				found = append(found, at.Lerp(near, 0.4))
			}
			along += a.Distance(b)
		}
		place += at.Distance(next)
	}
	return len(found)
}

func (c *cluster) behindBeads(points []geom.Vec) bool {
	return !slices.ContainsFunc(points, func(at geom.Vec) bool {
		_, ok := c.bead(&c.faces[c.labels.Pix[c.index(at)]])
		return !ok
	})
}

// resemble reports whether two paths are within a distance of each other everywhere.
func resemble(a, b geom.Path, within float64) bool {
	if b.Distance(a.Points[0]) > 2*within || a.Distance(b.Points[len(b.Points)/2]) > 2*within {
		return false
	}
	const samples = 24
	return !slices.ContainsFunc(a.Sample(samples), func(at geom.Vec) bool { return b.Distance(at) > within }) &&
		!slices.ContainsFunc(b.Sample(samples), func(at geom.Vec) bool { return a.Distance(at) > within })
}

// samplesPerStroke is the number of bits in a cover.
const samplesPerStroke = 32

// sampled returns the place of one of a stroke's samples.
func (s *stroke) sampled(i int) float64 {
	return s.ends[0] + s.length()*(float64(i)+0.5)/samplesPerStroke
}

// coverOf returns the samples of a stroke that are on a path.
func (c *cluster) coverOf(s *stroke, path geom.Path) (cover uint32) {
	within := c.tolerance() + 0.5
	for i := 0; i < samplesPerStroke; i++ {
		distance := path.Distance(s.at(s.sampled(i)))
		if distance < within {
			cover |= 1 << i
		} else { // the next few cannot be near either
			i += int(min(samplesPerStroke, (distance-within)/s.length()*samplesPerStroke))
		}
	}
	if s.share(cover) < min(0.6*s.length(), 4*within+2) { // the path only crosses it
		return 0
	}
	return cover
}

// share returns the length of some of a stroke's samples.
func (s *stroke) share(samples uint32) float64 {
	return s.length() * float64(bits.OnesCount32(samples)) / samplesPerStroke
}

// cover sets what a candidate covers, and charges it for the strokes that go on beyond it.
func (c *cluster) cover(k *candidate) {
	k.covers = make([]uint32, len(c.strokes)+len(c.rings))
	curved := len(k.Points) > 2*len(k.Pieces) && len(k.Points) > 2*k.Template.Sides+4
	for i, s := range c.strokes {
		cover := c.coverOf(s, k.Path)
		k.covers[i] = cover
		if s.share(cover) < min(10, 0.6*s.length()) || !s.seen || !s.Straight() && !curved {
			continue
		}
		for _, rest := range [...]int{bits.TrailingZeros32(cover), bits.LeadingZeros32(cover)} {
			if s.length()*float64(rest)/samplesPerStroke > 2*s.width+3 {
				k.overruns++
			}
		}
	}
	box := geom.Bounds(k.Path)
	for i, ring := range c.rings {
		if ring.Centre.Distance(box.Centre()) > max(ring.A, ring.B)+box.Size().Length()/2 {
			continue
		}
		var cover uint32
		for j, at := range ring.Path().Sample(samplesPerStroke) {
			if k.Distance(at) < c.tolerance()+0.5 {
				cover |= 1 << j
			}
		}
		switch n := bits.OnesCount32(cover); {
		case n >= samplesPerStroke-2:
			cover = math.MaxUint32
		case n > samplesPerStroke/4 && curved:
			k.overruns += 2
		}
		k.covers[len(c.strokes)+i] = cover
	}
	for i, cover := range k.covers {
		if cover != 0 {
			k.on = append(k.on, i)
		}
	}
}

func exactly(t curve.Template) curve.Shape { return curve.Shape{Path: t.Path(), Template: t} }

// findCandidates proposes the rings, the faces, the cycles of strokes, and exact shapes that strokes may be part of.
func (c *cluster) findCandidates() {
	c.priceStrokes()
	for _, ring := range c.rings {
		c.admit(&candidate{Shape: exactly(ring), novelty: exactPrice, evidence: c.examine(ring.Path())})
	}
	if len(c.strokes) == 0 {
		return
	}
	for _, cycle := range c.cycles() {
		pieces := curve.Sharpen(c.piecesOf(cycle), true)
		if !crossesItself(curve.Join(pieces, true)) {
			c.propose(curve.Close(pieces, c.pen.noise), nil)
		}
	}
	if len(c.inner) == 0 {
		return
	}
	for _, f := range c.inner {
		if f.Area > 3*leastFace && len(c.candidates) < 2*mostCycles {
			c.propose(*c.shapeOf(f), nil)
		}
	}
	if along := c.withoutDents(c.boundary.marks); len(along) > 8 {
		c.propose(curve.Fit(geom.Polygon(along...), c.pen.noise), nil)
	}
	for _, t := range c.completions() {
		c.proposeNear(t)
	}
}

// closeLeftOvers proposes the closed paths among the strokes that no chosen shape covers, which the search for
// cycles may have had no room for, and chooses again.
func (c *cluster) closeLeftOvers() {
	var paths []geom.Path
	for _, k := range c.chosen {
		paths = append(paths, k.Path)
	}
	for _, path := range c.chains(c.leftOver(paths), true) {
		if path.Closed && !crossesItself(path) {
			c.propose(c.refit(path), nil)
		}
	}
	if c.stale {
		c.choose()
	}
}

// refit returns a closed path as pieces, or as the exact shape that it is.
func (d *Drawing) refit(path geom.Path) curve.Shape {
	return curve.Fit(geom.Polygon(path.Sample(max(8, int(path.Length())))...), d.pen.noise)
}

// proposeNear proposes an exact shape, once it is fitted to the marks near it.
func (c *cluster) proposeNear(t curve.Template) {
	if t.A > c.side || c.examine(t.Path().Place(geom.Identity.Scaled(0.95), t.Centre.Times(0.05))).bare > 2*stray {
		return
	}
	var meanSquare float64
	for range 2 {
		near, share := c.marksAlong(t.Path())
		if share < 0.35 {
			return
		}
		t, meanSquare = t.Refine(near)
	}
	if slack := curve.Slack(t.A, c.pen.noise) + c.pen.noise/2; meanSquare < slack*slack {
		c.propose(exactly(t.Round()), nil)
	}
}

// completions returns the circle of each arc, the ellipse of each smooth pair, and the regular polygons and the
// rectangle of each corner.
func (c *cluster) completions() (all []curve.Template) {
	for _, s := range c.strokes {
		if !s.Straight() && s.length() > s.Radius {
			all = append(all, curve.Template{Kind: curve.Circle, Centre: s.Centre, A: s.Radius})
		}
	}
	for _, l := range c.links {
		a, b := c.strokes[l.sides[0].stroke], c.strokes[l.sides[1].stroke]
		switch {
		case !l.corner():
		case l.smooth:
			if t, ok := curve.Conic(slices.Concat(a.Points, b.Points)); ok {
				all = append(all, t)
			}
		case a.Straight() && b.Straight():
			all = append(all, polygonsAt(l.at, a.at(a.ends[1-l.sides[0].end]).Sub(l.at), b.at(b.ends[1-l.sides[1].end]).Sub(l.at))...)
		}
	}
	return all
}

// polygonsAt returns the exact shapes that have a corner with two given sides, of which one may be cut short.
func polygonsAt(corner, u, v geom.Vec) (all []curve.Template) {
	const (
		tolerance = 3.5 // degrees
		mostSides = 8
	)
	angle := math.Abs(u.AngleTo(v))
	sides := math.Round(360 / (180 - angle))
	if sides < 3 || sides > mostSides || math.Abs(180-360/sides-angle) > tolerance {
		return nil
	}
	radius := max(u.Length(), v.Length()) / 2 / math.Sin(math.Pi/sides)
	inwards := u.Unit().Add(v.Unit()).Unit()
	all = append(all, curve.Template{Kind: curve.Regular, Sides: int(sides), Centre: corner.Add(inwards.Times(radius)), Angle: inwards.Angle() + 180, A: radius})
	if sides == 4 && math.Abs(u.Length()-v.Length()) > 3 {
		all = append(all, curve.Template{Kind: curve.Rectangle, Centre: corner.Add(u.Lerp(v, 0.5)), Angle: u.Angle(), A: u.Length() / 2, B: v.Length() / 2})
	}
	return all
}
