package raster

import (
	"image"
	"image/draw"
	"testing"
)

func TestClosedFillsOnlyNarrowGaps(t *testing.T) {
	m := image.NewRGBA(image.Rect(-5, 0, 80, 50))
	for _, x := range []int{0, 16, 60} {
		draw.Draw(m, image.Rect(x, 5, x+10, 45), image.White, image.Point{}, draw.Src)
	}
	closed := Closed(m, 0x80, 6)
	for x, want := range map[int]Colour{-1: Transparent, 5: White, 13: Black, 26: Transparent, 43: Transparent} {
		if got := At(closed, x, 25); got != want {
			t.Errorf("column %d is %08x, want %08x", x, got, want)
		}
	}
}
