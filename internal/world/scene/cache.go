package scene

import (
	"context"
	"image/color"
	"math"
	"slices"

	"github.com/likewise/likewise/internal/search"
	"github.com/likewise/likewise/internal/vision/sprite"
)

// A spritePair is a sprite, resized to an extent unless that is zero, and a target to compare it with.
type spritePair struct {
	sprite *sprite.Sprite
	extent float64
	target *sprite.Sprite
}

// A comparison holds the poses in which a sprite looks like a target.
type comparison struct {
	fits []sprite.Fit
	// The least distances: by outline, by colours, and by both together.
	form, paint, both float64
	margin            float64 // the part of a distance that noise can account for
	posed             bool    // the sprite fits well only in a changed pose
}

// A cache holds the comparisons of sprites and colours, for all the readings of a task.
type cache struct {
	comparisons   map[spritePair]*comparison
	colourMatches map[color.NRGBA]*colourMatch
	// Once timeIsUp, sprites that have not been compared yet count as unlike, which ends all work soon.
	timeIsUp func() bool
	// grace cuts short the runs on raw latents.
	grace *search.Grace
}

const (
	// graceSteps is how many objects may go through a step once time is up, some 100 ms' worth.
	graceSteps = 1 << 13
	// maxComparisons bounds a cache to some 60 MB. Past it, comparisons are made again.
	maxComparisons = 1 << 17
)

func newCache(ctx context.Context) cache {
	return cache{map[spritePair]*comparison{}, map[color.NRGBA]*colourMatch{}, func() bool { return ctx.Err() != nil }, search.NewGrace(ctx, graceSteps)}
}

func (m cache) compare(s *sprite.Sprite, extent float64, target *sprite.Sprite) *comparison {
	key := spritePair{s, extent, target}
	if l := m.comparisons[key]; l != nil {
		return l
	}
	if extent != 0 {
		s = s.Resized(extent)
	}
	l := &comparison{form: math.Inf(1), paint: math.Inf(1), both: math.Inf(1)}
	if m.timeIsUp() {
		return l
	}
	l.fits, l.margin = sprite.Fits(s, target), nearMargin+pixelNoise/min(s.Pixels(), target.Pixels())
	for _, f := range l.fits {
		l.form, l.paint, l.both = min(l.form, f.Form), min(l.paint, f.Paint), min(l.both, f.Form+f.Paint)
	}
	l.posed = !slices.ContainsFunc(l.fits, func(f sprite.Fit) bool { return f.Pose == sprite.Pose{} && f.Form <= l.form+nearMargin })
	if len(m.comparisons) == maxComparisons {
		clear(m.comparisons)
	}
	m.comparisons[key] = l
	return l
}

// isCopy reports whether b is a, unchanged.
func (m cache) isCopy(a, b *sprite.Sprite) bool {
	const sameSize = 1.3 // a ratio of extents, under the √2 of the smallest step in size
	if max(a.Extent/b.Extent, b.Extent/a.Extent) > sameSize {
		return false
	}
	return slices.ContainsFunc(m.compare(a, 0, b).fits, func(f sprite.Fit) bool {
		return f.Pose == sprite.Pose{} && f.Form <= closeMatch && f.Paint <= samePaint
	})
}
