package paper

import (
	"errors"
	"fmt"
	"strings"

	"github.com/likewise/likewise/internal/vision/glyph"
	compare "github.com/likewise/likewise/internal/vision/match"
	"github.com/likewise/likewise/internal/world/paper/latent"
)

// Matchers names the paper's four ways to compare two drawings.
var Matchers = []string{"learned", "pixels", "squared", "homography"}

// A matcher gives the distance between two drawings. Up to 1, they count as copies of each other.
type matcher func(a, b *latent.Detection) float64

func newMatcher(m *latent.Model, name string) (matcher, error) {
	switch strings.ToLower(name) {
	case "":
		return bestMatcher(m), nil
	case "learned":
		if m.Reader != latent.PatchReader {
			return nil, errors.New("the learned matcher needs a model with the patch reader")
		}
		return learned, nil
	case "pixels":
		return byInk(compare.Pixels), nil
	case "squared":
		return byInk(compare.Squared), nil
	case "homography":
		return byInk(compare.Homography), nil
	}
	return nil, fmt.Errorf("unknown matcher %q (use %s)", name, strings.Join(Matchers, ", "))
}

func bestMatcher(m *latent.Model) matcher {
	if m.Reader == latent.PatchReader {
		return learned
	}
	return byInk(compare.Homography)
}

func learned(a, b *latent.Detection) float64 {
	return (1 - float64(a.Similarity(b))) / (1 - latent.CopySimilarity)
}

// byInk returns a matcher that compares pixels. It caches its distances, since a
// task asks for each of them again at every tolerance.
func byInk(distance func(a, b *glyph.Glyph) float64) matcher {
	known := map[[2]*glyph.Glyph]float64{}
	return func(a, b *latent.Detection) float64 {
		if a.Glyph == nil || b.Glyph == nil {
			return impossible
		}
		pair := [2]*glyph.Glyph{a.Glyph, b.Glyph}
		if _, ok := known[pair]; !ok {
			known[pair] = distance(a.Glyph, b.Glyph)
		}
		return known[pair]
	}
}
