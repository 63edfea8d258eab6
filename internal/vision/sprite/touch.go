package sprite

// Objects that touch are first read as one. A seam (seam.go) alone does not tell two objects from a mushroom,
// so the rest of the task must bear a cut out. In order of strength, the evidence is that:
//
//  1. part of the piece is a copy of another piece (locate.go);
//  2. one side of a seam is seen elsewhere without the other;
//  3. it has a seam, and lies where another picture has two objects.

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

	// minUnhidden is the least share of an object that shows, if another is in front of it.
	minUnhidden = 0.65

	// maxWidth is the width of a seam between two round objects that overlap by a third.
	maxWidth = 0.45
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
	seams   func() []*seam
	// isRepeated reports that another picture has it whole.
	isRepeated bool
	tried      map[*candidate]bool // as templates
}

func (g *cluster) newCandidate(p *piece) *candidate {
	return &candidate{piece: p, cluster: g, seams: sync.OnceValue(func() []*seam { return findSeams(p) }), tried: map[*candidate]bool{}}
}

// isCut reports whether c has been cut from other pieces.
func (c *candidate) isCut() bool { return len(c.cluster.pieces) > 1 }

// clearSeams returns the few seams at which two objects are likely to touch.
func (c *candidate) clearSeams() []*seam {
	const few = 5
	seams := c.seams()[:min(len(c.seams()), few)]
	return slices.DeleteFunc(slices.Clone(seams), func(s *seam) bool { return s.width > maxWidth })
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
	all.findWholeCopies()
	for range maxRounds {
		peeled := all.splitEach(ctx, all.findCopy)
		if parted := all.splitEach(ctx, all.findProvenSeam); !peeled && !parted {
			break
		}
	}
	for range maxRounds - 1 {
		all.splitEach(ctx, all.findLikelySeam)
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
	slices.SortStableFunc(pieces, func(a, b *candidate) int { return byMass(b, a) })
	return pieces
}

// findWholeCopies sets isRepeated.
func (all clusters) findWholeCopies() {
	pieces := all.pieces()
	for _, c := range pieces {
		for _, o := range pieces {
			if !c.isRepeated && o.cluster.scene != c.cluster.scene && c.isWholeCopyOf(o) {
				c.isRepeated, o.isRepeated = true, true
			}
		}
	}
}

// explain reports whether c needs no cut to account for it: it is repeated, and no objects are known to touch.
func (all clusters) explain(c *candidate) bool {
	return c.isRepeated && !slices.ContainsFunc(all, func(g *cluster) bool { return len(g.pieces) > 1 })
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
	return slices.ContainsFunc(pieces, func(o *candidate) bool { return p.isCopyOf(o.piece) })
}

// findCopy cuts a copy of another piece from c. Without a change of colour, the rest must be known too, and
// be joined at a seam: a bar is not two squares.
func (clusters) findCopy(c *candidate, others []*candidate) (cut, bool) {
	for _, o := range others {
		// What another object hides of a copy is no object.
		if c.tried[o] || o.isCut() && o.mass > minUnhidden*c.mass {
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
		if len(c.clearSeams()) > 0 && (isSeenAmong(at.pieces[1], others) || isPartOf(o.piece, at.pieces[1])) {
			return at, true
		}
	}
	return cut{}, false
}

// findProvenSeam cuts c at the seam whose sides are best seen apart from each other, if one is.
func (all clusters) findProvenSeam(c *candidate, others []*candidate) (best cut, ok bool) {
	if all.explain(c) || len(c.clearSeams()) == 0 || c.matchesCutPiece(others) {
		return best, false
	}
	others = slices.DeleteFunc(others, func(o *candidate) bool {
		return o.cluster.scene == c.cluster.scene || c.shareInColoursOf(o.piece) < minSeamShare || o.isWholeCopyOf(c) || isPartOf(c.piece, o.piece)
	})
	// Scenery that clings to two copies makes them differ, so it takes more to show that they have parts.
	const guessed = 0.6 // their agreement
	isDoubtful := c.cluster.scene.IsOnScenery() && slices.ContainsFunc(others, func(o *candidate) bool { return c.agreesWith(o.piece, guessed) })
	const margin = 0.03 // by which a less clear seam must be better seen
	var chosen *seam
	var proof [2]sighting
	for _, s := range c.clearSeams() {
		if len(others) == 0 {
			break
		}
		at, isCut := s.cut()
		var seen [2]sighting
		for i := 0; i < len(seen) && isCut; i++ {
			for _, o := range others {
				if next := o.sight(at.pieces[i]); next.share > seen[i].share {
					seen[i] = next
				}
			}
		}
		isEnough := min(seen[0].share, seen[1].share) > 0 || at.sharpness >= minSharpness && !c.isCut()
		if isDoubtful {
			isEnough = seen[0].in != nil && seen[1].in != nil && geom.VecOf(seen[0].shift.Sub(seen[1].shift)).Length() > 4*edgeSlip
		}
		if isEnough && seen[0].share+seen[1].share > proof[0].share+proof[1].share+margin {
			chosen, proof = s, seen
		}
	}
	if chosen == nil {
		return best, false
	}
	d := chosen.divide(c.piece)
	d.correct(c.piece, proof)
	return d.cut(c.piece)
}

// A sighting is one side of a seam, as it is seen elsewhere.
type sighting struct {
	share float64 // of the side
	// in has it, shifted by shift. It is nil if the side is seen only in another pose.
	in    *piece
	shift image.Point
}

// correct gives each pixel to the only side whose sighting has it too.
func (d division) correct(p *piece, seen [2]sighting) {
	for at := range pointsOf(d.Rect) {
		has := func(s sighting) bool {
			return s.in != nil && raster.Within(p.at(at), s.in.at(at.Add(s.shift)), sameColour/3)
		}
		switch side := d.side(at); {
		case !p.covers(at):
		case has(seen[0]) && has(seen[1]):
			d.set(at, undecided)
		case has(seen[0]):
			d.set(at, firstSide)
		case has(seen[1]):
			d.set(at, secondSide)
		case side != undecided && seen[side-firstSide].in != nil:
			d.set(at, undecided)
		}
	}
	d.dropSpecks(int(minSeamShare * p.mass / 10))
}

// matchesCutPiece reports whether c and another piece are copies, of which one was cut out and may lack a part.
// Then c is one object.
func (c *candidate) matchesCutPiece(others []*candidate) bool {
	return slices.ContainsFunc(others, func(o *candidate) bool {
		small, large := slices.MinFunc([]*candidate{c, o}, byMass), slices.MaxFunc([]*candidate{o, c}, byMass)
		return (c.isCut() || o.isCut()) && (c.isCopyOf(o.piece) || small.mass > minUnhidden*large.mass && isPartOf(small.piece, large.piece))
	})
}

// isWholeCopyOf reports whether c is other, perhaps in another pose or colour. Between pieces that are whole and of one
// size, that takes a close agreement, as two objects that change places may look like their mirror image.
func (c *candidate) isWholeCopyOf(other *candidate) bool {
	if c.hasOutlineOf(other.piece) {
		return true
	}
	const (
		rough    = 0.7
		sameSize = 0.7 // as a ratio of areas
	)
	needed := exactAgreement
	if c.isCut() || other.isCut() || min(c.mass, other.mass) < sameSize*max(c.mass, other.mass) {
		needed = rough
	}
	return c.agreesWith(other.piece, needed)
}

// sight looks for p in c as it is, and else in any pose as c itself or one side of its clearest seam.
func (c *candidate) sight(p *piece) sighting {
	if shift, same := locate(p, c.piece); same >= minAgreement && freeOutline(p, c.piece, shift) >= minFree {
		return sighting{same, c.piece, shift}
	}
	pieces := []*piece{c.piece}
	if seams := c.clearSeams(); len(seams) > 0 {
		if at, ok := seams[0].cut(); ok {
			pieces = append(pieces, at.pieces[:]...)
		}
	}
	if slices.ContainsFunc(pieces, p.isCopyOf) {
		return sighting{share: minAgreement}
	}
	return sighting{}
}

// findLikelySeam cuts c if the cluster most like its own has more pieces, or if its picture lacks an object.
func (all clusters) findLikelySeam(c *candidate, others []*candidate) (cut, bool) {
	const longRow = 1.3 // a piece with this many times the area of the others may be several
	g, like := c.cluster, all.mostLike(c.cluster)
	switch {
	case like == nil, all.explain(c), c.matchesCutPiece(others):
	case len(like.pieces) > len(g.pieces) && c == slices.MaxFunc(g.pieces, byMass) && len(c.seams()) > 0:
		if s := slices.MinFunc(c.seams(), func(a, b *seam) int { return cmp.Compare(like.doubt(a, c), like.doubt(b, c)) }); s.width <= 2*maxWidth {
			return s.cut()
		}
	case len(like.pieces) > 1 && c.mass > longRow*slices.MaxFunc(like.pieces, byMass).mass:
		// It may be a longer row of copies.
		for _, s := range c.clearSeams() {
			if at, ok := s.cut(); ok && (isPartOf(at.pieces[0], at.pieces[1]) || isPartOf(at.pieces[1], at.pieces[0])) {
				return at, true
			}
		}
	case all.lacksObject(c) && len(c.clearSeams()) > 0 && !isSeenAmong(c.piece, others):
		at, ok := c.clearSeams()[0].cut()
		return at, ok && at.sharpness >= minSharpness/2
	}
	return cut{}, false
}

func byMass(a, b *candidate) int { return cmp.Compare(a.mass, b.mass) }

func isPartOf(p, q *piece) bool {
	_, same := locate(p, q)
	return same >= minAgreement
}

// doubt returns that of a seam of c, which is more if its sides do not lie as two of g's pieces do.
func (g *cluster) doubt(s *seam, c *candidate) float64 {
	const usual = 0.2 // how far they may be, over the size of the cluster
	from, to := g.corners()
	miss := 0.0
	for _, centre := range s.centres {
		least := math.Inf(1)
		for _, p := range g.pieces {
			least = min(least, c.cluster.scene.board().ToCells(centre).Distance(g.scene.board().ToCells(p.centre)))
		}
		miss += least / from.Distance(to)
	}
	return s.doubt * (1 + square(miss/usual))
}

// mostLike returns the cluster of another picture whose box is nearest to g's, or nil. Of those that are
// nearly as near, it takes the one with most pieces.
func (all clusters) mostLike(g *cluster) (best *cluster) {
	const slack = 0.15 // of g's size, for each piece
	least := 0.5       // of g's size: any further is not like it
	from, to := g.corners()
	for _, o := range all {
		a, b := o.corners()
		distance := (a.Distance(from)+b.Distance(to))/from.Distance(to) - slack*float64(min(len(o.pieces), 2))
		if o.scene != g.scene && distance < least {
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
		var f found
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
		s.setPixels(&f, o.pixels)
		f.cluster, f.depth = g, depth
		s.found = append(s.found, f)
	}
	s.sort()
}
