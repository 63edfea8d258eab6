package glyph

import (
	"image"
	"math"
	"slices"
	"testing"

	"github.com/likewise/likewise/internal/draw/sketch"
)

// outline returns the sides of a box, in a pen of two pixels.
func outline(x0, y0, x1, y1 int) [][4]int {
	return [][4]int{{x0, y0, x1, y0 + 2}, {x0, y1 - 2, x1, y1}, {x0, y0, x0 + 2, y1}, {x1 - 2, y0, x1, y1}}
}

func TestLoopsAreTidied(t *testing.T) {
	square := read(t, blocks(outline(70, 70, 110, 110)...))[0].Glyphs[0]
	for name, drawn := range map[string][][4]int{
		"overshooting": append(outline(70, 70, 110, 110), [4]int{64, 70, 70, 72}, [4]int{108, 110, 110, 116}),
		"unclosed":     append(outline(70, 70, 110, 110)[1:], [4]int{80, 70, 110, 72}),
		"oblong":       outline(66, 72, 114, 108),
	} {
		patch, ok := read(t, blocks(drawn...))[0].Glyphs[0].Loop()
		if got := likeness(&Glyph{Patch: patch}, square); !ok || got < 0.9 {
			t.Errorf("%s: a loop is %t, with likeness %.3f to a square", name, ok, got)
		}
	}
	for _, shape := range []string{"u", "theta", "e", "x", "s"} {
		ink, g := image.NewAlpha(image.Rect(0, 0, 48, 48)), new(Glyph)
		sketch.Plain(shape).Ink(ink, ink.Rect, 3)
		Patch(g.Patch[:], ink)
		if _, ok := g.Loop(); ok {
			t.Errorf("%s is a loop", shape)
		}
	}
	if _, ok := new(Glyph).Loop(); ok {
		t.Error("a blank is a loop")
	}
}

func TestCarelessDrawingsKeepTheirCells(t *testing.T) {
	for _, c := range []struct {
		name  string
		drawn [][4]int
		want  []int
	}{
		{"side by side at a boundary", slices.Concat(outline(25, 70, 57, 102), outline(61, 80, 80, 99)), []int{3, 4}},
		{"touching across a boundary", slices.Concat(outline(30, 70, 62, 102), outline(62, 76, 88, 102)), []int{3, 4}},
		{"one loop across a boundary", outline(40, 70, 90, 110), []int{4}},
		{"all towards one side", slices.Concat(outline(36, 4, 58, 26), outline(84, 84, 118, 118), outline(154, 150, 178, 176)), []int{0, 4, 8}},
	} {
		p := read(t, blocks(c.drawn...))[0]
		if got := cellsOf(p); !slices.Equal(got, c.want) || math.Abs(p.grid.CellSide()-60) > 1 {
			t.Errorf("%s: found cells %v of %.0f pixels, want %v of 60", c.name, got, p.grid.CellSide(), c.want)
		}
	}
}

func TestDrawingAlongTheBorderIsNoFrame(t *testing.T) {
	p := read(t, blocks(outline(0, 62, 56, 118)...))[0]
	if len(p.Glyphs) != 1 || p.Glyphs[0].ink.Box != image.Rect(0, 62, 56, 118) || p.picture.LineInk != 0 {
		t.Errorf("found %d glyphs, and an edge of strength %d", len(p.Glyphs), p.picture.LineInk)
	}
}
