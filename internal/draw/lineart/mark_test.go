package lineart

import (
	"image/color"
	"math"
	"testing"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/task/figure"
)

// Patterns may start elsewhere, so only the amount of ink is compared, and that none is outside the shape.
func TestMarksDrawWhatDrawDoes(t *testing.T) {
	const side = 300
	for name, fill := range map[string]figure.Fill{
		"none":          {},
		"grey":          {Colour: color.NRGBA{128, 128, 128, 0xff}},
		"hatched":       {Colour: figure.Black, Pattern: figure.Hatched, Angle: 30},
		"cross-hatched": {Colour: figure.Black, Pattern: figure.CrossHatched},
		"dotted":        {Colour: figure.Black, Pattern: figure.Dotted},
	} {
		star := figure.NewPart(geom.Star(5, 0.5))
		star.Size, star.Fill, star.Line = 0.45, fill, figure.Line{Colour: figure.Black, Width: 0.014, Dashed: name == "none"}
		drawn, marked := NewCanvas(side), NewCanvas(side)
		drawn.Draw(figure.Figure{star})
		for _, m := range Usual.Marks(figure.Figure{star}, marked.Centre, side) {
			marked.Paint(m)
		}
		var want, got, outside float64
		outline := star.Paths()[0]
		for i := range side * side {
			ink := float64(0xff - marked.Picture.Pix[4*i])
			want, got = want+float64(0xff-drawn.Picture.Pix[4*i]), got+ink
			if at := geom.PixelCentre(i%side, i/side).Sub(marked.Centre).Times(1.0 / side); !star.Contains(at) && outline.Distance(at) > star.Line.Width {
				outside += ink
			}
		}
		if math.Abs(got-want) > 0.08*want || outside > 0 {
			t.Errorf("%s: %.0f of ink, of which %.0f is outside, want %.0f", name, got, outside, want)
		}
	}
}
