package sprite

// Objects that touch are first read as one. A neck alone does not tell two objects from a mushroom, so the
// rest of the task must bear a cut out. In order of strength, the evidence is that:
//
//  1. part of the piece is a copy of another piece (locate.go);
//  2. the piece has a neck (neck.go), and one side of it is seen elsewhere without the other;
//  3. it has a neck at a change of colour, and lies where other pictures have two objects.

import (
	"cmp"
	"context"
	"image"
	"math"
	"slices"
	"sync"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/vision/raster"
)

const (
	// maxPieces bounds the work of telling objects apart, which is quadratic. A task with more is left as it is.
	maxPieces = 64

	// minPiece is the least area, in pixels, of a piece that can be recognised.
	minPiece = 200

	// maxRounds is how many times a piece may be cut again.
	maxRounds = 3

	// minSharpness is the least sharpness of a cut at a change of colour.
	minSharpness = 0.6
)

// A cluster is what was first read as one object, and the pieces that it has been cut into.
type cluster struct {
	scene  *Scene
	found  found
	pieces []*candidate
}

// A candidate is a piece that may yet be cut.
type candidate struct {
	*piece
	cluster *cluster
	neck    func() (neck, bool)
	cut     func() (cut, bool) // at the neck
	tried   map[*candidate]bool
}

func (g *cluster) newCandidate(p *piece) *candidate {
	c := &candidate{piece: p, cluster: g, tried: map[*candidate]bool{}}
	c.neck = sync.OnceValues(func() (neck, bool) { return findNeck(p) })
	c.cut = sync.OnceValues(func() (cut, bool) {
		if n, ok := c.neck(); ok {
			return n.cut(p)
		}
		return cut{}, false
	})
	return c
}

// split replaces c with the pieces of a cut.
func (c *candidate) split(at cut) {
	g := c.cluster
	i := slices.Index(g.pieces, c)
	g.pieces = slices.Replace(g.pieces, i, i+1, g.newCandidate(at.pieces[0]), g.newCandidate(at.pieces[1]))
}

// clusters are those of one task.
type clusters []*cluster

// separate tells apart the objects that touch in the scenes of one task. The error is the context's.
func separate(ctx context.Context, scenes []*Scene) error {
	var all clusters
	for _, s := range scenes {
		for _, f := range s.found {
			if f.moments.mass >= minPiece && !s.isRuled() {
				all = append(all, &cluster{scene: s, found: f})
			}
		}
	}
	if len(all) > maxPieces {
		return nil
	}
	for _, g := range all {
		g.pieces = []*candidate{g.newCandidate(newPiece(g.found.inPlace()))}
	}
	for range maxRounds {
		peeled := all.splitEach(ctx, all.findCopy)
		if necked := all.splitEach(ctx, all.findProvenNeck); !peeled && !necked {
			break
		}
	}
	for range maxRounds - 1 {
		all.splitEach(ctx, all.findLikelyNeck)
	}
	for _, g := range all {
		if len(g.pieces) > 1 && ctx.Err() == nil {
			g.scene.replace(g, g.complete(all.pieces()))
		}
	}
	return ctx.Err()
}

// pieces lists all the pieces, the largest first.
func (all clusters) pieces() (pieces []*candidate) {
	for _, g := range all {
		pieces = append(pieces, g.pieces...)
	}
	slices.SortStableFunc(pieces, func(a, b *candidate) int { return cmp.Compare(b.mass, a.mass) })
	return pieces
}

// splitEach makes the cuts that find returns, all judged before any is made. It reports whether there were any.
func (all clusters) splitEach(ctx context.Context, find func(c *candidate, others []*candidate) (cut, bool)) bool {
	pieces, cuts := all.pieces(), map[*candidate]cut{}
	for _, c := range pieces {
		if c.mass < 2*minPiece || len(pieces) > 2*maxPieces || ctx.Err() != nil {
			break
		}
		others := slices.DeleteFunc(slices.Clone(pieces), func(o *candidate) bool { return o == c || o.mass < minPiece })
		if at, ok := find(c, others); ok {
			cuts[c] = at
		}
	}
	for c, at := range cuts {
		c.split(at)
	}
	return len(cuts) > 0
}

// isSeenAmong reports whether p is a copy of one of the pieces.
func isSeenAmong(p *piece, pieces []*candidate) bool {
	return slices.ContainsFunc(pieces, func(o *candidate) bool { return isTurnedCopy(p, o.piece) })
}

// findCopy cuts a copy of another piece from c. Without a change of colour, the rest must be known too, and
// be joined at a neck: a bar is not two squares.
func (clusters) findCopy(c *candidate, others []*candidate) (cut, bool) {
	for _, o := range others {
		if c.tried[o] {
			continue
		}
		c.tried[o] = true
		at, ok := peel(o.piece, c.piece)
		if !ok {
			continue
		}
		if at.sharpness >= minSharpness {
			return at, true
		}
		if _, hasNeck := c.neck(); hasNeck && isSeenAmong(at.pieces[1], others) {
			return at, true
		}
	}
	return cut{}, false
}

// findProvenNeck cuts c at its neck, if a side of it is seen apart from the other.
func (clusters) findProvenNeck(c *candidate, others []*candidate) (cut, bool) {
	if _, ok := c.neck(); !ok {
		return cut{}, false
	}
	at, ok := c.cut()
	if !ok {
		return at, false
	}
	var seen [2]bool
	for _, o := range others {
		isCopy := sync.OnceValue(func() bool { return isTurnedCopy(c.piece, o.piece) })
		theirs, hasCut := o.cut()
		if hasCut && isRearranged(at, theirs) {
			return at, true
		}
		for i, p := range at.pieces {
			matches := func(q *piece) bool { return isTurnedCopy(p, q) }
			seen[i] = seen[i] || (matches(o.piece) || hasCut && slices.ContainsFunc(theirs.pieces[:], matches)) && !isCopy()
		}
	}
	return at, seen[0] && seen[1] || (seen[0] || seen[1]) && at.sharpness >= minSharpness
}

// isRearranged reports whether two cuts have the same two different pieces, upright, and in other directions
// from each other. That tells an exchange of places from a mirroring, which the outlines may not.
func isRearranged(a, b cut) bool {
	direction := func(from, to *piece) geom.Vec { return to.centre.Sub(from.centre).Unit() }
	for i, first := range b.pieces {
		second := b.pieces[1-i]
		const cosine = 0.5 // of the least angle between them
		if direction(a.pieces[0], a.pieces[1]).Dot(direction(first, second)) < cosine &&
			isUprightCopy(a.pieces[0], first) && isUprightCopy(a.pieces[1], second) && !isTurnedCopy(first, second) {
			return true
		}
	}
	return false
}

// findLikelyNeck cuts c at its neck, if its cluster is like one that has more pieces, or if its picture lacks an object.
func (all clusters) findLikelyNeck(c *candidate, others []*candidate) (cut, bool) {
	const narrow = 0.7 // the ratio of a neck that is enough for a picture that lacks an object
	n, ok := c.neck()
	if !ok {
		return cut{}, false
	}
	g := c.cluster
	if like := all.mostLike(g); like == nil || len(like.pieces) <= len(g.pieces) && (n.ratio > narrow || !all.lacksObject(c)) {
		return cut{}, false
	}
	at, ok := c.cut()
	return at, ok && at.sharpness >= minSharpness/2 && (len(all.mostLike(g).pieces) > 1 || !isSeenAmong(c.piece, others))
}

// mostLike returns the cluster of another picture whose box is nearest to g's, or nil. It passes over those
// that are as doubtful as g: uncut, with a neck, and a copy of g.
func (all clusters) mostLike(g *cluster) (best *cluster) {
	least := math.Inf(1)
	from, to := g.corners()
	for _, o := range all {
		a, b := o.corners()
		if distance := a.Distance(from) + b.Distance(to); o.scene != g.scene && distance < least {
			best, least = o, distance
		}
	}
	return best
}

// corners returns those of g's box, on its board.
func (g *cluster) corners() (from, to geom.Vec) { return g.scene.board().BoxInCells(g.found.ink.Box) }

// lacksObject reports whether every other picture has more pieces than c's, and c is as large as two of them.
func (all clusters) lacksObject(c *candidate) bool {
	const double = 1.5
	counts := map[*Scene]int{}
	var areas []float64
	for _, g := range all {
		counts[g.scene] += len(g.pieces)
		for _, p := range g.pieces {
			areas = append(areas, p.mass/square(g.scene.side()))
		}
	}
	for s, n := range counts {
		if s != c.cluster.scene && n <= counts[c.cluster.scene] {
			return false
		}
	}
	return c.mass/square(c.cluster.scene.side()) >= double*raster.Quantile(areas, 0.5)
}

// inPlace returns f's pixels where they are in the picture.
func (f found) inPlace() *image.RGBA {
	return &image.RGBA{Pix: f.pixels.Pix, Stride: f.pixels.Stride, Rect: f.pixels.Rect.Add(f.corner)}
}

// replace puts in the place of one object those that it was cut into, from back to front.
func (s *Scene) replace(g *cluster, objects []whole) {
	old := g.found
	s.found = slices.DeleteFunc(s.found, func(f found) bool { return f.cutout == old.cutout })
	for depth, o := range objects {
		f := found{corner: o.pixels.Rect.Min, cluster: g}
		for _, r := range old.ink.Runs {
			for x := r.X0; x < r.X1; x++ {
				from := x
				for x < r.X1 && o.visible.at(image.Pt(x, r.Y)) != raster.Transparent {
					x++
				}
				if x > from {
					f.ink.Add(raster.Run{Y: r.Y, X0: from, X1: x}, s.picture.Ink)
				}
			}
		}
		pixels := &image.RGBA{Pix: o.pixels.Pix, Stride: o.pixels.Stride, Rect: o.pixels.Rect.Sub(f.corner)}
		f.Placed = s.place(newSprite(pixels, old.unit(), lossyEdgeError), f.corner)
		f.depth = depth
		s.found = append(s.found, f)
	}
	s.sort()
}
