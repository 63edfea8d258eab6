package sheet

import (
	"context"
	"slices"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/vision/raster"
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
	faintInk = 22 // lets in the palest frames
	// strongInk leaves out the rules of squared paper, watermarks, and print that shows through.
	strongInk = 100
)

// bestAnalysis tries the page as it is. Unless that plainly shows a puzzle, it also tries it without its faint ink,
// and turned.
func bestAnalysis(ctx context.Context, pixels raster.Plane[raster.Colour], opts Options) analysis {
	analyse := func(pixels raster.Plane[raster.Colour], turns, faintest int) analysis {
		layouts, views := findLayouts(ctx, surface{pixels, faintest}.whole(), opts)
		return analysis{pixels, turns, layouts, views}
	}
	best := analyse(pixels, 0, faintInk)
	if best.isPlain() {
		return best
	}
	const margin = 3 // by which another analysis must score more
	if other := analyse(pixels, 0, strongInk); other.score() > best.score()+margin {
		best = other
	}
	for turns := 1; turns < 4 && !best.isPlain() && ctx.Err() == nil; turns++ {
		pixels = turned(pixels)
		if other := analyse(pixels, turns, faintInk); other.isPlain() && other.score() > best.score()+margin {
			best = other
		}
	}
	return best
}

func (a analysis) isPlain() bool { return slices.ContainsFunc(a.layouts, layout.isPlain) }

// score is that of the best puzzle.
func (a analysis) score() float64 {
	if len(a.layouts) == 0 {
		return 0
	}
	return a.layouts[0].score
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
