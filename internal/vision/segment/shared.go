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

	// sceneryInk is the least contrast of scenery with a smooth background. It is above JPEG's noise.
	sceneryInk = 10

	// Two pictures have the same scenery if they agree at minAgreement of the probes where one shows it.
	minAgreement = 0.6
)

// HasScenery reports whether p may need [ShareBackground]: it has much ink near its sides, or has bands
// or a gradient, and no ruled lines.
func (p *Picture) HasScenery() bool {
	probes, all := p.sceneryProbes()
	return float64(len(probes)) >= minScenery*float64(all)
}

// sceneryProbes returns the indices of the probes that may show scenery, and the number of all probes.
func (p *Picture) sceneryProbes() (probes []int, all int) {
	const margin = probesAcross / outerPart
	b, inner := &p.Background, image.Rect(0, 0, probesAcross, probesAcross).Inset(margin)
	varies := (b.banded || !b.uniform) && len(p.erased[0])+len(p.erased[1]) == 0
	for n := range probesAcross * probesAcross {
		probe := image.Pt(n%probesAcross, n/probesAcross)
		if probe.In(inner) {
			continue
		}
		x, y := (2*probe.X+1)*p.Ink.W/(2*probesAcross), (2*probe.Y+1)*p.Ink.H/(2*probesAcross)
		all++
		if p.Ink.At(x, y) >= sceneryInk || varies && raster.Contrast(p.Pixels.At(x, y), b.Colour) >= sceneryInk {
			probes = append(probes, y*p.Ink.W+x)
		}
	}
	return probes, all
}

// isSmooth reports whether p's scenery is only a gradient, so that its own ink is all objects.
func (p *Picture) isSmooth() bool {
	probes, all := p.sceneryProbes()
	inked := slices.DeleteFunc(probes, func(i int) bool { return p.Ink.Pix[i] < sceneryInk })
	return !p.Background.banded && float64(len(inked)) < minScenery*float64(all)
}

// IsShared reports whether the background is scenery that [ShareBackground] estimated.
func (b *Background) IsShared() bool { return b.shared }

// ShareBackground gives the pictures that show the same scenery a background that is estimated from all
// of them, and measures their ink again. The others are left as they are. The error is the context's.
func ShareBackground(ctx context.Context, pictures []*Picture) error {
	for rest := slices.Clone(pictures); len(rest) > 1 && ctx.Err() == nil; {
		group := rest[0].sharers(rest[1:])
		rest = slices.DeleteFunc(rest[1:], func(p *Picture) bool { return slices.Contains(group, p) })
		if len(group) < 2 {
			continue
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

// sharers returns p and those of the others that show its scenery. It returns none if too little of
// that is in them all, as when it is a large object that moves.
func (p *Picture) sharers(others []*Picture) []*Picture {
	probes, all := p.sceneryProbes()
	group, votes := []*Picture{p}, make([]int, len(probes))
	for _, q := range others {
		if q.Block != p.Block || q.Pixels.Bounds() != p.Pixels.Bounds() {
			continue
		}
		var agreed []int
		for n, i := range probes {
			// Noise differs between pictures by as much as it differs from the background.
			if 2*raster.Contrast(p.Pixels.Pix[i], q.Pixels.Pix[i]) < max(int(p.Ink.Pix[i]), sceneryInk) {
				agreed = append(agreed, n)
			}
		}
		if float64(len(agreed)) >= minAgreement*float64(len(probes)) {
			group = append(group, q)
			for _, n := range agreed {
				votes[n]++
			}
		}
	}
	// A shape that two pictures happen to share is no scenery if a third has the same background without it.
	const nearlyAll = 0.8
	votes = slices.DeleteFunc(votes, func(n int) bool { return float64(n) < nearlyAll*float64(len(group)-1) })
	if float64(len(votes)) < minScenery*float64(all) {
		return nil
	}
	return group
}
