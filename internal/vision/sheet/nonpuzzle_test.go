package sheet

import (
	"fmt"
	"image"
	"image/color"
	"strings"
	"testing"
)

func TestPrintInRowsIsNoPuzzle(t *testing.T) {
	t.Parallel()
	s := randomStyle(t, seeded(1))
	s.ink, s.text = color.Gray{}, 18
	row := func(gap int, around piece, texts string) piece {
		var cells []piece
		for text := range strings.FieldsSeq(texts) {
			cells = append(cells, over(around, s.print(text), 0.5, 0.5))
		}
		return stack(horizontal, gap, 0, cells...)
	}
	cell, bubble := border(image.Pt(80, 56), 2, 0, 0, color.Black), border(image.Pt(36, 36), 1.5, 18, 0, color.Black)
	var bubbles []piece
	for i := range 3 {
		bubbles = append(bubbles, stack(horizontal, 20, 0.5, s.print(fmt.Sprintf("%d.", i+1)), row(18, bubble, "A B C D E")))
	}
	for name, content := range map[string]piece{
		"a key":           stack(vertical, -2, 0, row(-2, cell, "1 2 3 4 5 6"), row(-2, cell, "C B D A D E")),
		"bubbles to fill": stack(vertical, 20, 0, bubbles...),
	} {
		page := render(over(space(900, 400), content, 0.5, 0.5), color.White)
		if got := find(t, page, Options{}).Puzzles; len(got) > 0 {
			t.Errorf("%s: found %d puzzles, want none", name, len(got))
		}
	}
}

func TestShapesOnACoverAreNoPuzzle(t *testing.T) {
	t.Parallel()
	s := randomStyle(t, seeded(1))
	s.ink, s.text = color.Gray{}, 24
	shapes := stack(horizontal, 50, 0.5, arrow(80, 70, color.Black), border(image.Pt(80, 80), 80, 40, 0, color.Black), arrow(80, 50, color.Black), arrow(80, 80, color.Black))
	for _, c := range []struct {
		title      string
		inDocument bool
		want       int
	}{{"Shapes and patterns", true, 0}, {"Shapes and patterns", false, 1}, {"Find the odd one out", true, 1}} {
		page := render(padded(stack(vertical, 40, 0.5, s.print(c.title), shapes), 60), color.White)
		if got := find(t, page, Options{InDocument: c.inDocument}).Puzzles; len(got) != c.want {
			t.Errorf("%+v: found %d puzzles", c, len(got))
		}
	}
}
