package glyph

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/likewise/likewise/internal/geom"
)

// slowPatch weighs every source pixel against every patch pixel.
func slowPatch(ink *image.Alpha) []float64 {
	box := inkBox(ink)
	step := geom.LongSide(box) / patchFill
	overlap := func(i, lo, hi, pixel int) float64 {
		mid, half := float64(lo+hi)/2+(float64(i)+0.5-PatchSize/2)*step, max(step, 1)/2
		return max(0, min(mid+half, float64(pixel+1))-max(mid-half, float64(pixel)))
	}
	dst := make([]float64, PatchSize*PatchSize)
	for y := box.Min.Y - 1; y <= box.Max.Y; y++ {
		for row := range PatchSize {
			wy := overlap(row, box.Min.Y, box.Max.Y, y)
			for x := box.Min.X - 1; x <= box.Max.X && wy > 0; x++ {
				for col := range PatchSize {
					dst[row*PatchSize+col] += wy * overlap(col, box.Min.X, box.Max.X, x) * float64(ink.AlphaAt(x, y).A)
				}
			}
		}
	}
	peak := slices.Max(dst)
	for i := range dst {
		dst[i] /= peak
	}
	return dst
}

func randomInk(rng *rand.Rand, w, h int) *image.Alpha {
	ink := image.NewAlpha(image.Rect(0, 0, w, h).Add(image.Pt(rng.IntN(9)-4, rng.IntN(9)-4)))
	for range 1 + rng.IntN(w+h) {
		ink.Pix[rng.IntN(len(ink.Pix))] = uint8(1 + rng.IntN(255))
	}
	return ink
}

func TestPatchMatchesSlowTwin(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	got := make([]float32, PatchSize*PatchSize)
	for range 60 {
		ink := randomInk(rng, 1+rng.IntN(160), 1+rng.IntN(60))
		Patch(got, ink)
		for i, want := range slowPatch(ink) {
			if !(math.Abs(float64(got[i])-want) < 1e-3) {
				t.Fatalf("ink %v: pixel %d is %v, want %v", ink.Rect, i, got[i], want)
			}
		}
	}
}

func TestPatchOfBlankInk(t *testing.T) {
	for _, side := range []int{0, 20} {
		got := slices.Repeat([]float32{1}, PatchSize*PatchSize)
		Patch(got, image.NewAlpha(image.Rect(0, 0, side, side)))
		if peak := slices.Max(got); peak != 0 {
			t.Errorf("side %d: peak is %v, want 0", side, peak)
		}
	}
}

func TestPatchDoesNotAllocate(t *testing.T) {
	ink, dst := randomInk(rand.New(rand.NewPCG(1, 2)), 64, 64), make([]float32, PatchSize*PatchSize)
	if n := testing.AllocsPerRun(10, func() { Patch(dst, ink) }); n != 0 {
		t.Errorf("%v allocations, want 0", n)
	}
}

func BenchmarkPatch(b *testing.B) {
	ink, dst := randomInk(rand.New(rand.NewPCG(1, 2)), 40, 40), make([]float32, PatchSize*PatchSize)
	for b.Loop() {
		Patch(dst, ink)
	}
}
