package sheet

import (
	"context"
	"slices"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/vision/raster"
	"github.com/likewise/likewise/internal/vision/scan"
)

// An analysis is the layout of a page that is held one way up.
type analysis struct {
	// pixels are the page after turns quarter turns clockwise.
	pixels  raster.Plane[raster.Colour]
	turns   int
	layouts []layout
	views   []*view
}

// The contrasts from which a pixel is ink.
const (
	usualInk = 22 // lets in pale frames
	// faintInk lets in white cards on an off-white screen, but also the noise of a photograph.
	faintInk = 7
	// strongInk leaves out shadows, the rules of squared paper, watermarks, and print that shows through.
	strongInk = 100
)

// bestAnalysis tries a page with the usual ink. Unless that explains all its figures, it tries more and less ink and,
// if no print shows it to be upright, the page turned.
func bestAnalysis(ctx context.Context, page *scan.Page, opts Options) analysis {
	const margin = 2 // by which a later analysis must score more
	var best analysis
	try := func(pixels raster.Plane[raster.Colour], turns, faintest int) {
		a := analysis{pixels: pixels, turns: turns}
		a.layouts, a.views = findLayouts(ctx, surface{pixels, faintest}.whole(), opts)
		if best.views == nil && turns == 0 || a.score() > best.score()+margin && (turns == 0 || a.isPlain()) {
			best = a
		}
	}
	pixels := page.Pixels
	for _, faintest := range []int{usualInk, strongInk, faintInk} {
		if !best.isComplete() && (faintest >= usualInk || !page.Photographed) {
			try(pixels, 0, faintest)
		}
	}
	for turns := 1; turns < 4 && !best.isUpright() && ctx.Err() == nil; turns++ {
		pixels = turned(pixels)
		try(pixels, turns, usualInk)
	}
	return best
}

func (a analysis) isPlain() bool { return slices.ContainsFunc(a.layouts, layout.isPlain) }

// isUpright reports whether a puzzle's print, or a paragraph, has been read.
func (a analysis) isUpright() bool {
	const leastWords, leastLines = 4, 3
	isProse := func(l line) bool { return count(l.words, (*word).isLegible) >= leastWords }
	return a.isPlain() || len(a.views) > 0 && count(a.views[0].lines, isProse) >= leastLines
}

// isComplete reports whether there are puzzles, and at most one other thing of the size of their figures.
func (a analysis) isComplete() bool {
	return a.isPlain() && len(a.strays(a.likeliestView())) <= 1
}

// score is like [total], but counts even a weak puzzle as more than none.
func (a analysis) score() float64 {
	if len(a.layouts) == 0 {
		return 0
	}
	return a.layouts[0].score + total(a.layouts) - total(a.layouts[:1])
}

// turned returns a picture after a quarter turn clockwise.
func turned(p raster.Plane[raster.Colour]) raster.Plane[raster.Colour] {
	t := raster.NewPlane[raster.Colour](p.H, p.W)
	for y := range p.H {
		for x, c := range p.Row(y) {
			t.Pix[x*t.W+p.H-1-y] = c
		}
	}
	return t
}

// unturn converts a position in the analysis's pixels to one in the page as it was given.
func (a analysis) unturn(at geom.Vec) geom.Vec {
	w, h := float64(a.pixels.W), float64(a.pixels.H)
	for range a.turns {
		at, w, h = geom.V(at.Y, w-at.X), h, w
	}
	return at
}
