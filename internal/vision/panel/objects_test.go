package panel

import (
	"image"
	"image/color"
	"testing"
)

func TestOnlyFlatColoursOnPlainPaperAreLineArt(t *testing.T) {
	const side = 144
	red, green := color.RGBA{0xe0, 0x20, 0x20, 0xff}, color.RGBA{0x60, 0xc0, 0x60, 0xff}
	shape := image.Rect(40, 40, 100, 100)
	for name, c := range map[string]struct {
		area   image.Rectangle
		colour func(x int) color.RGBA
		want   bool
	}{
		"flat shape":   {shape, func(int) color.RGBA { return red }, true},
		"shaded shape": {shape, func(x int) color.RGBA { return color.RGBA{0xe0, uint8(5 * (x % 40)), 0x20, 0xff} }, false},
		"grass":        {image.Rect(0, 100, side, side), func(int) color.RGBA { return green }, false},
	} {
		m := image.NewRGBA(image.Rect(0, 0, side, side))
		for i := range side * side {
			if m.Set(i%side, i/side, color.White); image.Pt(i%side, i/side).In(c.area) {
				m.Set(i%side, i/side, c.colour(i%side))
			}
		}
		panels, err := Read(t.Context(), m)
		if err != nil {
			t.Fatal(err)
		}
		if p, ok := panels[0].(*panel); !ok || p.isLineArt() != c.want {
			t.Errorf("%s: isLineArt is not %v", name, c.want)
		}
	}
}
