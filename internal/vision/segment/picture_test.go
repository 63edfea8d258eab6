package segment

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"
	"testing"

	"github.com/likewise/likewise/internal/geom"
)

func fill(m *image.RGBA, r image.Rectangle, c color.Color) {
	draw.Draw(m, r, image.NewUniform(c), image.Point{}, draw.Src)
}

// ruled draws a board of 40-pixel cells inside a margin of 20. An open one has no frame.
func ruled(columns, rows int, open bool) *image.RGBA {
	m := image.NewRGBA(image.Rect(0, 0, 40*columns+40, 40*rows+40))
	fill(m, m.Rect, color.White)
	board := m.Rect.Inset(19)
	for i := range max(columns, rows) + 1 {
		if !open || i > 0 && i < columns {
			fill(m, image.Rect(19+40*i, 0, 21+40*i, board.Max.Y).Intersect(board), color.Gray{Y: 0x60})
		}
		if !open || i > 0 && i < rows {
			fill(m, image.Rect(0, 19+40*i, board.Max.X, 21+40*i).Intersect(board), color.Gray{Y: 0x60})
		}
	}
	return m
}

// The stages find a grid of any size, and an object across its lines, and can erase that object.
func TestStages(t *testing.T) {
	object := image.Rect(45, 45, 75, 75) // over the first crossing of two lines
	for _, c := range []struct {
		columns, rows int
		open          bool
	}{{2, 2, true}, {2, 3, false}, {3, 3, true}, {7, 4, false}, {10, 10, true}, {24, 24, false}} {
		m := ruled(c.columns, c.rows, c.open)
		fill(m, object, color.RGBA{R: 0xff, A: 0xff})
		p, err := Read(t.Context(), m, Options{Block: 1, MinInk: 6, MinSheet: math.Inf(1)})
		if err != nil {
			t.Fatal(err)
		}
		grid, ok := p.FindGrid(LineStyle{MaxWidth: p.ThinLine(), EndSlack: 0.1}, func(Grid) bool { return true })
		if !ok || grid.Columns != c.columns || grid.Rows != c.rows || grid.Origin.Sub(geom.V(20, 20)).Length() > 1.5 {
			t.Errorf("%+v: found %+v", c, grid.Grid)
			continue
		}
		p.EraseLines(grid)
		components := p.Components(Fringe{})
		if len(components) != 1 || components[0].Box != object {
			t.Errorf("%+v: found %d components, want one in %v", c, len(components), object)
			continue
		}
		if !slices.Equal(p.Erase(components, nil).Pix, ruled(c.columns, c.rows, c.open).Pix) {
			t.Errorf("%+v: erasing the object does not leave the empty board", c)
		}
	}
}
