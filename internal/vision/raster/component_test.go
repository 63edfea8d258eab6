package raster

import (
	"image"
	"math/rand/v2"
	"slices"
	"testing"
)

// flood is the slow twin of Connect. It returns the area of the component at a pixel, and wipes it out.
func flood(ink Plane[uint8], at image.Point) (area int) {
	if !at.In(ink.Bounds()) || ink.At(at.X, at.Y) == 0 {
		return 0
	}
	ink.Row(at.Y)[at.X] = 0
	for i := range 9 {
		area += flood(ink, at.Add(image.Pt(i%3-1, i/3-1)))
	}
	return area + 1
}

func TestConnectMatchesSlowTwin(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 200 {
		ink := NewPlane[uint8](1+rng.IntN(20), 1+rng.IntN(20))
		var runs []Run
		for i := range ink.Pix {
			if rng.IntN(5) < 3 {
				continue
			}
			ink.Pix[i] = 1
			if x, y := i%ink.W, i/ink.W; x > 0 && ink.Pix[i-1] > 0 {
				runs[len(runs)-1].X1++
			} else {
				runs = append(runs, Run{y, x, x + 1})
			}
		}
		components := Connect(runs, ink)
		for _, c := range components {
			if want := flood(ink, c.Runs[0].Bounds().Min); c.Area != want {
				t.Fatalf("the component in %v has %d pixels, want %d", c.Box, c.Area, want)
			}
		}
		if slices.Contains(ink.Pix, 1) || !slices.IsSortedFunc(components, LargestFirst) {
			t.Fatalf("the components %v leave ink out, or are not largest first", components)
		}
	}
}
