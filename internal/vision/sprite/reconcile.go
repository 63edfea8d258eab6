package sprite

// An object that was cut from scenery, or from another object, has an outline that is partly a guess. Two copies
// of it would then pass for different objects. So one is laid on the other, and both get the same pixels.

import (
	"context"
	"image"
	"math"
	"slices"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/vision/raster"
)

// A specimen is one of a task's objects.
type specimen struct {
	*piece
	scene *Scene
	index int // in the scene's found
}

func (s specimen) isCut() bool { return s.scene.found[s.index].cluster != nil }

func (s specimen) isGuessed() bool { return s.isCut() || s.scene.IsOnScenery() }

// A likeness is a copy of an object, and how the object is laid on it.
type likeness struct {
	specimen
	matrix geom.Matrix
	shift  geom.Vec
}

// reconcile gives each object with a guessed outline the pixels of its best copy in the scenes of one task.
// The error is the context's.
func reconcile(ctx context.Context, scenes []*Scene) error {
	var all []specimen
	for _, s := range scenes {
		for i, f := range s.found {
			if f.moments.mass >= minPiece {
				all = append(all, specimen{&piece{pixels: f.inPlace()}, s, i})
			}
		}
	}
	if len(all) > 2*maxPieces || !slices.ContainsFunc(all, specimen.isGuessed) {
		return nil
	}
	for i := range all {
		all[i].piece = newPiece(all[i].pixels)
	}
	merit := func(s specimen) float64 {
		if s.isGuessed() {
			return s.mass
		}
		return math.MaxInt32 + s.mass
	}
	slices.SortStableFunc(all, func(a, b specimen) int { return int(merit(b) - merit(a)) })
	for len(all) > 0 && ctx.Err() == nil {
		model, copies := all[0], []likeness(nil)
		all = slices.DeleteFunc(all[1:], func(s specimen) bool {
			if !s.isGuessed() {
				return false
			}
			l, ok := align(model, s)
			if ok {
				copies = append(copies, l)
			}
			return ok
		})
		if model.scene.IsOnScenery() && len(copies) > 0 {
			model.piece = model.trimmed(copies)
			model.setPixels(model.pixels)
		}
		for _, l := range copies {
			l.setPixels(l.of(model.piece))
		}
	}
	for _, s := range scenes {
		s.sort()
	}
	return ctx.Err()
}

// align lays an object on another, and reports whether they are copies, apart from their outlines.
func align(model, other specimen) (l likeness, ok bool) {
	const (
		minRough   = 0.35 // the agreement from which a closer look is taken
		minOverall = 0.5  // the agreement that follows
		minSame    = 0.8  // the share of their middle that has one colour
	)
	a, b := model.piece, other.piece
	if b.shareInColoursOf(a) < minRough {
		return l, false
	}
	var best similarity
	most := 0.0
	// Scenery that clings to the smaller makes it seem larger.
	for _, scale := range [...]float64{0, -0.2} {
		for _, mirrored := range [...]bool{false, true} {
			for _, s := range (similarity{mirrored, [4]float64{0, scale}}).bestTurns(a, b, 3) {
				if s.agreement(a, b, dotsPerPiece) < minRough {
					continue
				}
				if s, score := s.polish(a, b); score > most {
					best, most = s, score
				}
			}
		}
		if most >= minAgreement {
			break
		}
	}
	if best.agreement(a, b, dotsPerPiece) < minOverall || most == 0 {
		return l, false
	}
	m, centre := best.matrix(a, b)
	l = likeness{specimen: other, matrix: snapped(m)}
	l.shift = centre.Sub(l.matrix.Apply(a.centre))
	var same, both float64
	for _, d := range a.dots() {
		// Scenery clings to the edge, while a real difference may be anywhere.
		isInner := geom.VecOf(d.Point).Distance(a.centre) < math.Hypot(a.major, a.minor)
		if at := l.place(d.Point); isInner && b.covers(at) {
			if both++; b.hasNear(at, d.colour) {
				same++
			}
		}
	}
	return l, same >= minSame*both
}

// polish is a slower and finer [similarity.refine]. It returns a score from 0 to 1 that falls with every difference.
func (s similarity) polish(a, b *piece) (similarity, float64) {
	const maxPasses = 4 // at each step
	best := s.closeness(a, b)
	for step := 1.0; step > 0.05; step /= 2 {
		for pass, last := 0, 0.0; pass < maxPasses && best > last; pass++ {
			last = best
			for next := range s.neighbours(step) {
				if score := next.closeness(a, b); score > best {
					s, best = next, score
				}
			}
		}
	}
	return s, best
}

// snapped returns the nearest matrix of whole numbers, if m is that but for errors of measurement.
func snapped(m geom.Matrix) geom.Matrix {
	const slack = 0.025
	whole := m
	for i, v := range m {
		if whole[i] = math.Round(v); math.Abs(v-whole[i]) > slack {
			return m
		}
	}
	return whole
}

// place returns the pixel of the copy that a pixel of the object is laid on.
func (l likeness) place(at image.Point) image.Point {
	return l.matrix.Apply(geom.PixelCentre(at.X, at.Y)).Add(l.shift).Sub(geom.V(0.5, 0.5)).Round()
}

// of returns the object's pixels, laid on the copy.
func (l likeness) of(p *piece) *image.RGBA {
	m := transform(atOrigin(p.pixels), l.matrix)
	centre := l.matrix.Apply(geom.Centre(p.pixels.Rect)).Add(l.shift)
	m.Rect = m.Rect.Add(centre.Sub(geom.Centre(m.Rect)).Round())
	return cropped(m)
}

// hasNear reports whether p has a colour at a pixel, or beside it.
func (p *piece) hasNear(at image.Point, c raster.Colour) bool {
	return raster.Within(p.at(at), c, sameColour) ||
		slices.ContainsFunc(steps[:], func(step image.Point) bool { return raster.Within(p.at(at.Add(step)), c, sameColour) })
}

// trimmed returns p without the scenery that clings to it, which its copies lack.
func (p *piece) trimmed(copies []likeness) *piece {
	m := crop(p.pixels, p.pixels.Rect)
	for at := range pointsOf(m.Rect) {
		if slices.ContainsFunc(copies, func(l likeness) bool { return !l.isCut() && l.at(l.place(at)) == raster.Transparent }) {
			raster.Set(m, at.X, at.Y, raster.Transparent)
		}
	}
	if trimmed := newPiece(cropped(m)); trimmed.mass >= p.mass/2 {
		return trimmed
	}
	return p
}

// setPixels gives s other pixels, which are where they lie in its picture.
func (s specimen) setPixels(m *image.RGBA) { s.scene.setPixels(&s.scene.found[s.index], m) }

func (s *Scene) setPixels(f *found, m *image.RGBA) {
	sprite := newSprite(atOrigin(m), 1/s.side(), lossyEdgeError)
	if f.Sprite != nil {
		sprite.cluster, sprite.depth = f.cluster, f.depth
	}
	f.Placed, f.corner = s.place(sprite, m.Rect.Min), m.Rect.Min
}

// atOrigin returns m's pixels with their corner at (0, 0).
func atOrigin(m *image.RGBA) *image.RGBA {
	return &image.RGBA{Pix: m.Pix, Stride: m.Stride, Rect: m.Rect.Sub(m.Rect.Min)}
}
