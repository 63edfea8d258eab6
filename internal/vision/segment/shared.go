package segment

// Scenery is a background that one picture alone cannot tell from its objects: a photograph, a texture,
// a drawn landscape. It is what stays the same from picture to picture. The steps are to find the
// pictures that share it, decide which of them show it in each tile (vote.go), take their median, and
// inpaint what none shows (scenery.go).

import (
	"context"
	"image"
	"slices"

	"github.com/likewise/likewise/internal/vision/raster"
)

const (
	// Scenery is sought on a lattice of probesAcross² pixels, in the outer 1/outerPart of the picture on
	// each side, where objects are fewest. It shows at minScenery of them: more than ruled lines do.
	probesAcross = 48
	outerPart    = 6
	minScenery   = 0.12

	// A pattern, such as dots or stars, may show at fewer. But of the squares of that outer part, it
	// shows in minSpread.
	minSpread = 0.8

	// A smooth background is scenery if it also has ink at minInked of them, as a blurred photograph does.
	minInked = 0.015

	// sceneryInk is the least contrast of scenery with a smooth background. It is above JPEG's noise.
	sceneryInk = 10

	// Two pictures have the same scenery if they agree at minAgreement of the probes where one shows it.
	minAgreement = 0.6
)

// probes are places on the lattice.
type probes []image.Point

// outerProbes are those at which scenery is sought.
var outerProbes = func() (outer probes) {
	inner := image.Rect(0, 0, probesAcross, probesAcross).Inset(probesAcross / outerPart)
	for n := range probesAcross * probesAcross {
		if probe := image.Pt(n%probesAcross, n/probesAcross); !probe.In(inner) {
			outer = append(outer, probe)
		}
	}
	return outer
}()

// where returns the probes that keep accepts, given the index of their pixel in p.
func (all probes) where(p *Picture, keep func(i int) bool) probes {
	return slices.DeleteFunc(slices.Clone(all), func(probe image.Point) bool {
		x, y := (2*probe.X+1)*p.Ink.W/(2*probesAcross), (2*probe.Y+1)*p.Ink.H/(2*probesAcross)
		return !keep(y*p.Ink.W + x)
	})
}

func (all probes) areMany() bool { return float64(len(all)) >= minScenery*float64(len(outerProbes)) }

func (all probes) areSpread() bool {
	var isHit [outerPart * outerPart]bool
	squares := 0.0
	for _, probe := range all {
		square := probe.Div(probesAcross / outerPart)
		if hit := &isHit[square.Y*outerPart+square.X]; !*hit {
			*hit, squares = true, squares+1
		}
	}
	return squares >= minSpread*4*(outerPart-1)
}

// reachBorder reports whether minScenery of the lattice's outermost probes are among these.
func (all probes) reachBorder() bool {
	inner, n := image.Rect(0, 0, probesAcross, probesAcross).Inset(1), 0.0
	for _, probe := range all {
		if !probe.In(inner) {
			n++
		}
	}
	return n >= minScenery*4*(probesAcross-1)
}

// isPlain reports whether the background that one picture shows has no bands and no gradient.
func (b *Background) isPlain() bool { return b.uniform && !b.banded }

// sceneryProbes returns the probes that have ink, or that are on a band or a gradient without ruled lines.
func (p *Picture) sceneryProbes() probes {
	varies := !p.Background.isPlain() && len(p.erased[0])+len(p.erased[1]) == 0
	return outerProbes.where(p, func(i int) bool {
		return p.Ink.Pix[i] >= sceneryInk || varies && raster.Contrast(p.Pixels.Pix[i], p.Background.Colour) >= sceneryInk
	})
}

// canBeScenery reports whether these probes of p are enough. On a plain background, a row of objects is
// no scenery, however many pictures have it: that runs off the picture, or lies all round it.
func (p *Picture) canBeScenery(shown probes) bool {
	return shown.areSpread() || shown.areMany() && (!p.Background.isPlain() || shown.reachBorder())
}

// IsShared reports whether the background is scenery that [ShareBackground] estimated.
func (b *Background) IsShared() bool { return b.shared }

// ShareBackground gives those of a task's pictures that show the same scenery a background that is estimated
// from all of them, and measures their ink again. The others are left as they are. The error is the context's.
func ShareBackground(ctx context.Context, pictures []*Picture) error {
	for _, first := range pictures {
		group := first.sharers(pictures)
		if len(group) < 2 || ctx.Err() != nil {
			continue
		}
		for _, p := range group {
			if err := p.unblur(ctx); err != nil {
				return err
			}
		}
		s := estimateScenery(group[:min(len(group), maxVoters)])
		for _, p := range group {
			if ctx.Err() == nil {
				p.adopt(s)
			}
		}
	}
	return ctx.Err()
}

// unblur restores the pixels of a picture in which a fine texture was taken for noise.
func (p *Picture) unblur(ctx context.Context) (err error) {
	if p.isBlurred {
		p.Pixels, err = raster.Read(ctx, p.Source, p.Block)
	}
	return err
}

// sharers returns the pictures that show p's scenery and have no shared background yet. It returns none if
// too little of that is in them all, as when it is a large object that moves.
func (p *Picture) sharers(pictures []*Picture) (group []*Picture) {
	shown := p.sceneryProbes()
	if p.Background.shared || !p.canBeScenery(shown) {
		return nil
	}
	votes := map[image.Point]int{}
	for _, q := range pictures {
		if q.Background.shared || q.Block != p.Block || q.Pixels.Bounds() != p.Pixels.Bounds() {
			continue
		}
		// Noise differs between pictures by as much as it differs from the background.
		agreed := shown.where(p, func(i int) bool {
			return 2*raster.Contrast(p.Pixels.Pix[i], q.Pixels.Pix[i]) < max(int(p.Ink.Pix[i]), sceneryInk)
		})
		if float64(len(agreed)) >= minAgreement*float64(len(shown)) {
			group = append(group, q)
			for _, probe := range agreed {
				votes[probe]++
			}
		}
	}
	// A shape that two pictures happen to share is no scenery if a third has the same background without it.
	const nearlyAll = 0.8
	shown = slices.DeleteFunc(shown, func(probe image.Point) bool { return float64(votes[probe]) < nearlyAll*float64(len(group)) })
	// An example and its output, or a query and its choices, may well share all their objects. So it takes
	// all the pictures to overrule a background that one shows clearly.
	isEverywhere := len(group) == len(pictures) && len(group) > 2
	inked := shown.where(p, func(i int) bool { return p.Ink.Pix[i] >= sceneryInk })
	isClear := p.Background.isPlain() || !inked.areMany()
	// One picture shows a mere gradient better than a vote does. A fine texture only looks like one, once it is blurred.
	isGradient := !p.Background.banded && !p.isBlurred && float64(len(inked)) < minInked*float64(len(outerProbes))
	if !p.canBeScenery(shown) || isGradient && !inked.areSpread() || isClear && !isEverywhere {
		return nil
	}
	return group
}
