package sketch

import (
	"image"
	"image/color"
	"reflect"
	"testing"

	"github.com/likewise/likewise/internal/task/board"
)

func TestZeroLookIsBlackOnWhite(t *testing.T) {
	img := Look{}.Picture([]Placed{{Plain("square"), 2, 0}, {Drawing{}, 0, 0}}, seeded(1))
	if img.Bounds() != image.Rect(0, 0, 192, 192) {
		t.Fatalf("bounds %v", img.Bounds())
	}
	for p, want := range map[image.Point]uint8{{160, 11}: 0, {160, 32}: 255, {32, 32}: 255, {191, 191}: 255} {
		if got := img.At(p.X, p.Y); got != (color.RGBA{want, want, want, 255}) {
			t.Errorf("%v is %v, want grey %d", p, got, want)
		}
	}
}

func TestStylesDrawObjectsInTheirCells(t *testing.T) {
	for _, s := range Styles {
		for cell := range board.Cells {
			l, o := s.Look(seeded(cell)), board.At("circle", cell)
			objects := []Placed{{Plain(o.Shape), o.X, o.Y}}
			img := l.Picture(objects, seeded(cell)).(*image.RGBA)
			if !reflect.DeepEqual(img, s.Look(seeded(cell)).Picture(objects, seeded(cell))) {
				t.Fatalf("%s differs between runs", s.Name)
			}
			// A blank drawing takes the same draws, so all else is the same.
			empty := l.Picture([]Placed{{}}, seeded(cell)).(*image.RGBA)
			change := image.NewAlpha(img.Rect)
			for i, v := range img.Pix {
				change.Pix[i/4] = max(change.Pix[i/4], max(v, empty.Pix[i])-min(v, empty.Pix[i]))
			}
			r := inkBounds(change, 50)
			index := func(at, size int) int {
				return int((float32(at)/float32(size) - l.Margin) / (1 - 2*l.Margin) * board.Size)
			}
			for _, p := range []image.Point{r.Min, r.Max} {
				if r.Empty() || index(p.X, img.Rect.Dx()) != o.X || index(p.Y, img.Rect.Dy()) != o.Y {
					t.Errorf("%s: %v is at %v in %v", s.Name, o, r, img.Rect)
				}
			}
			if img.Opaque() == (s.Name == "transparent") {
				t.Errorf("%s: opaque is %t", s.Name, img.Opaque())
			}
		}
	}
}

func BenchmarkPicture(b *testing.B) {
	for _, s := range Styles {
		b.Run(s.Name, func(b *testing.B) {
			rng := seeded(2)
			objects := []Placed{{Plain("circle"), 0, 0}, {Plain("g"), 1, 2}, {Scribble(rng), 2, 1}}
			for b.Loop() {
				s.Look(rng).Picture(objects, rng)
			}
		})
	}
}
