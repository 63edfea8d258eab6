package raster

import (
	"image"
	"math/rand/v2"
	"testing"
)

func TestShrinkMatchesSlowTwin(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 5))
	for block := 1; block <= MaxBlock; block++ {
		src := NewPlane[Colour](1+rng.IntN(40), 1+rng.IntN(40))
		for i := range src.Pix {
			src.Pix[i] = Colour(rng.Uint32()) | 0xff00
		}
		got := Shrink(src.W, src.H, block, src.Row)
		for i, c := range got.Pix {
			box := image.Rect(0, 0, block, block).Add(image.Pt(i%got.W, i/got.W).Mul(block)).Intersect(src.Bounds())
			n := box.Dx() * box.Dy()
			for channel := range 4 {
				total := n / 2
				for j := range n {
					total += src.At(box.Min.X+j%box.Dx(), box.Min.Y+j/box.Dx()).Channel(channel)
				}
				if c.Channel(channel) != total/n {
					t.Fatalf("block %d: channel %d is %d, want %d", block, channel, c.Channel(channel), total/n)
				}
			}
		}
	}
}

func TestColourArithmeticMatchesSlowTwin(t *testing.T) {
	rng := rand.New(rand.NewPCG(6, 6))
	for range 1000 {
		a, b := Colour(rng.Uint32()), Colour(rng.Uint32())
		d := 0
		for i := range 4 {
			d = max(d, a.Channel(i)-b.Channel(i), b.Channel(i)-a.Channel(i))
		}
		if Distance(a, b) != d || !Within(a, b, d) || Within(a, b, d-1) {
			t.Fatalf("distance or within disagrees that %08x and %08x are %d apart", a, b, d)
		}
		a |= 0xff000000
		if got, want := a.Plus(b), a.Shift(NoNoise, b&0xffffff|NoNoise&0xff000000, 0xff); got != want {
			t.Fatalf("%08x plus %08x is %08x, want %08x", a, b, got, want)
		}
	}
}
