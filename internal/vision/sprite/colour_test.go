package sprite

import (
	"image"
	"image/color"
	"image/draw"
	"testing"
)

func TestBlackIsABodyOrAnOutline(t *testing.T) {
	black, grey, red := color.NRGBA{A: 255}, color.NRGBA{128, 128, 128, 255}, color.NRGBA{R: 255, A: 255}
	for _, c := range []struct {
		border     int
		fill, want color.NRGBA
	}{{3, grey, grey}, {10, grey, black}, {9, red, red}} {
		m := image.NewRGBA(image.Rect(0, 0, 40, 40))
		draw.Draw(m, m.Rect, image.Black, image.Point{}, draw.Src)
		draw.Draw(m, m.Rect.Inset(c.border), image.NewUniform(c.fill), image.Point{}, draw.Src)
		if got := typicalColour(m); got != c.want {
			t.Errorf("%v in a border of %d: got %v; want %v", c.fill, c.border, got, c.want)
		}
	}
}
